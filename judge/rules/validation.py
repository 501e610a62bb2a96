"""Checks what people write in TOML, JSON and options against a type, with errors in plain words."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from judge.rules.faults import UNREAD, Faults, Keys
from judge.rules.toml_text import read_past_faults
from judge.rules.wording import hint, listing, nearest

T = TypeVar("T")

_SWITCHES = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_WORDS: dict[type[inspect.Type], str] = {
    inspect.BoolType: "yes or no",
    inspect.StrType: "text in quotes",
    inspect.StructType: "a table of keys",
    inspect.DictType: "a table of keys",
    inspect.ListType: "a list",
    inspect.VarTupleType: "a list",
    inspect.TupleType: "a list",
    inspect.FrozenSetType: "a list",
}
_type_info: Callable[[type], inspect.Type] = cache(inspect.type_info)


def parse_toml(text: str) -> dict[str, Any]:
    with Faults() as faults:
        return read_past_faults(text, faults)


def convert(data: object, kind: type[T], noun: str = "key") -> T:
    """Build `kind` from plain data. Numbers, switches and choices may be given as text."""
    with Faults() as faults:
        return _Shaper(faults, noun).build(data, kind)


def read_toml(text: str, kind: type[T], faults: Faults) -> T:
    """Build `kind` in spite of the faults, which are noted, so that its sense can be checked too.

    A misspelt key is taken for the one that was meant. Any other faulty value has a stand-in, and
    `faults.is_read` says which. A fault that quotes a stand-in's text is dropped.
    """
    return _Shaper(faults, "key").build(read_past_faults(text, faults), kind)


class _Shaper:
    def __init__(self, faults: Faults, noun: str) -> None:
        self.faults, self.noun = faults, noun
        self.lacks_a_section = False

    def build(self, data: object, kind: type[T]) -> T:
        while True:
            data = self._check(data, _type_info(kind), ())
            if self.lacks_a_section:
                self.faults.refuse()
            try:
                return msgspec.convert(data, kind, strict=False)
            except msgspec.ValidationError as error:
                message, keys = _with_keys(str(error), data, kind)
            if not self.faults.is_read(*keys):
                self.faults.refuse()
            self.faults.add(message.replace("`$.", "`"))
            if not keys:
                self.faults.refuse()
            table: Any = data
            for key in keys[:-1]:
                table = table[key]
            table[keys[-1]] = UNREAD

    def _check(self, value: object, expected: inspect.Type, keys: Keys) -> object:
        if value == UNREAD and self.faults:
            return self._stand_in(expected, keys)
        match expected, value:
            case inspect.AnyType(), _:
                return value
            case inspect.Metadata(type=inner), _:
                return self._check(value, inner, keys)
            case inspect.UnionType(types=types), _:
                others = [each for each in types if not isinstance(each, inspect.NoneType)]
                if isinstance(others[0], inspect.IntType) and str(value).lower() == "none":
                    return None
                if value is None or len(others) > 1:
                    return value
                return self._check(value, others[0], keys)
            case inspect.StructType() as struct, Mapping() as table:
                return self._check_struct(table, struct, keys)
            case inspect.DictType(value_type=each), Mapping() as table:
                return {key: self._check(item, each, (*keys, key)) for key, item in table.items()}
            case inspect.CollectionType(item_type=each), list() | tuple() as items:
                return [self._check(item, each, (*keys, n)) for n, item in enumerate(items)]
            case inspect.TupleType(item_types=types), list() as items if len(items) == len(types):
                return [self._check(items[n], each, (*keys, n)) for n, each in enumerate(types)]
        if (plain := _scalar(value, expected)) is not None:
            return plain
        shown = f'"{value}"' if isinstance(value, str) else str(value).lower()
        subject = f"{_path(keys)} is" if keys else "found"
        self.faults.add(f"{subject} {shown[:60]}, but {describe(expected)} was expected.")
        return self._stand_in(expected, keys)

    def _check_struct(
        self, table: Mapping[str, object], struct: inspect.StructType, keys: Keys
    ) -> dict[str, object]:
        fields = {field.encode_name: field for field in struct.fields}
        checked: dict[str, Any] = {}
        strays = []
        for key, value in table.items():
            meant = key if key in fields else nearest(key, fields)
            if meant == key:
                checked[key] = self._check(value, fields[key].type, (*keys, key))
                continue
            self.faults.add(f'unknown {self.noun} "{_path((*keys, key))}". {hint(key, fields)}')
            if meant and meant not in table:
                checked[meant] = self._guess(value, fields[meant].type, (*keys, meant))
            elif meant and isinstance(value, Mapping) and isinstance(table[meant], Mapping):
                strays.append((meant, value))
            else:
                self.faults.mark_unread((*keys, key))
        # One heading of many was misspelt, as in [inlnad.York].
        for meant, value in strays:
            if isinstance(fields[meant].type, inspect.DictType):
                checked[meant] |= self._check(value, fields[meant].type, (*keys, meant))
        for key, field in fields.items():
            if field.required and key not in checked:
                path = _path((*keys, key))
                self.faults.add(f"{path} is missing: {describe(field.type)} was expected.")
                checked[key] = self._stand_in(field.type, (*keys, key))
        return checked

    def _guess(self, value: object, expected: inspect.Type, keys: Keys) -> object:
        is_table = isinstance(value, Mapping) and isinstance(
            expected, inspect.StructType | inspect.DictType
        )
        if is_table:
            return self._check(value, expected, keys)
        # The key is only a guess, so that its value does not fit is not worth telling.
        checked = _Shaper(trial := Faults(), self.noun)._check(value, expected, keys)
        return self._stand_in(expected, keys) if trial else checked

    def _stand_in(self, expected: inspect.Type, keys: Keys) -> object:
        self.faults.mark_unread(keys)
        if not keys or (len(keys) == 1 and isinstance(expected, inspect.DictType)):
            # Without a whole section, every name that refers to it would seem unknown.
            self.lacks_a_section = True
        return _any_value(expected)


def _any_value(expected: inspect.Type) -> object:
    match expected:
        case inspect.Metadata(type=inner):
            return _any_value(inner)
        case inspect.UnionType(types=types):
            return None if expected.includes_none else _any_value(types[0])
        case inspect.StructType(fields=fields):
            return {field.encode_name: _any_value(field.type) for field in fields if field.required}
        case inspect.DictType():
            return {}
        case inspect.TupleType(item_types=types):
            return [_any_value(each) for each in types]
        case inspect.CollectionType(item_type=each, min_length=least):
            return [_any_value(each)] * (least or isinstance(each, inspect.StrType))
        case inspect.LiteralType(values=choices):
            return choices[0]
        case inspect.IntType(ge=least, gt=above) | inspect.FloatType(ge=least, gt=above):
            return least if least is not None else (above or 0) + 1
        case inspect.BoolType():
            return False
    return UNREAD


def _with_keys(message: str, data: object, kind: type) -> tuple[str, Keys]:
    """msgspec writes `[...]` for a table's key. Find which, by trying parts of the table."""
    complaint, at, path = message.rpartition("`$")
    if not at or "`key` in" in complaint:
        return message, ()
    part: Any = (whole := deepcopy(data))

    def fails_with(table: dict[str, Any], items: list[tuple[str, Any]]) -> bool:
        table.clear()
        table.update(items)
        try:
            msgspec.convert(whole, kind, strict=False)
        except msgspec.ValidationError as error:
            return str(error) == message
        return False

    def culprit(table: dict[str, Any]) -> str:
        items = list(table.items())
        first = bisect_left(range(1, len(items)), True, key=lambda n: fails_with(table, items[:n]))
        fails_with(table, items[: first + 1])
        return items[first][0]

    keys: list[str | int] = []
    for field, index in re.findall(r"\.([^.\[`]+)|\[([0-9]+|\.\.\.)\]", path):
        keys.append(culprit(part) if index == "..." else field or int(index))
        if index == "...":
            path = path.replace("[...]", f".{keys[-1]}", 1)
        part = part[keys[-1]]
    return complaint + at + path, tuple(keys)


def _scalar(value: object, expected: inspect.Type) -> object:
    """The value as the type wants it, or None if it is of another kind."""
    text = str(value).strip().lower()
    match expected:
        case inspect.BoolType():
            return _SWITCHES.get(text)
        case inspect.LiteralType(values=choices):
            return next((choice for choice in choices if str(choice).lower() == text), None)
        case inspect.IntType(ge=least, le=most):
            if not re.fullmatch(r"-?[0-9]{1,18}", text):
                return None
            too_small = least is not None and int(text) < least
            return None if too_small or (most is not None and int(text) > most) else int(text)
        case inspect.FloatType(ge=least, le=most):
            return _number(text, least, most)
        case inspect.StrType():
            return value if isinstance(value, str) else None
        case inspect.StructType() | inspect.DictType() | inspect.CollectionType():
            return None
    return value


def _number(text: str, least: float | None, most: float | None) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return (
        number if (least is None or least <= number) and (most is None or number <= most) else None
    )


def describe(expected: inspect.Type) -> str:
    match expected:
        case inspect.Metadata(type=inner, extra_json_schema=extra):
            return str((extra or {}).get("description") or describe(inner))
        case inspect.UnionType(types=(first, inspect.NoneType())):
            return describe(first)
        case inspect.LiteralType(values=choices):
            return listing((f'"{choice}"' for choice in choices), "or")
        case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most):
            noun = "a whole number" if isinstance(expected, inspect.IntType) else "a number"
            start = "" if least is None else f" from {least}"
            return f"{noun}{start}" + ("" if most is None else f" up to {most}")
    return _WORDS.get(type(expected), "a value")


def _path(keys: Keys) -> str:
    """A table in a list goes by its number. A plain value is known by what it says."""
    named = keys[:-1] if isinstance(keys[-1], int) else keys
    return (
        ".".join(f"#{key + 1}" if isinstance(key, int) else str(key) for key in named) or "an item"
    )
