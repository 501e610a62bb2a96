"""Checks what people write in TOML, JSON and options against a type, with errors in plain words."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping
from copy import deepcopy
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from judge.errors import Refusal
from judge.rules.paths import steps_from
from judge.rules.wording import hint, listing

T = TypeVar("T")

_SWITCHES = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_STRAIGHT_QUOTES = str.maketrans({"“": '"', "”": '"', "\N{NO-BREAK SPACE}": " "})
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
_KEY_LINE = re.compile(r"\s*(?:(\[+)(?P<table>[^\]\"=]+)(\]+)|(?P<key>[^\[\]\"=#,{]+)=)")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+|'[^']*'")
_type_info: Callable[[type], inspect.Type] = cache(inspect.type_info)


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refusal("its brackets are nested too deeply") from None
    except ValueError as error:
        # Word processors curl the quotes.
        straightened = text.translate(_STRAIGHT_QUOTES)
        if straightened != text:
            return parse_toml(straightened)
        raise Refusal(f"not valid TOML: {error}. {_toml_cure(text, error)}") from None


def _toml_cure(text: str, error: ValueError) -> str:
    at = re.search(r"at line ([0-9]+)", str(error))
    if at and (found := _KEY_LINE.match(text.split("\n")[int(at[1]) - 1])):
        names = [name.strip() for name in (found["table"] or found["key"]).split(".")]
        quoted = [name if _BARE_KEY.fullmatch(name) else f'"{name}"' for name in names]
        if all(names) and quoted != names:
            key = ".".join(quoted)
            line = f"{found[1]}{key}{found[3]}" if found["table"] else f"{key} = ..."
            return f"Put a name with spaces, accents or marks in quotes: {line[:100]}"
    if str(error).startswith(("Cannot declare", "Cannot overwrite")):
        return "Each name may be given only once."
    return 'Lines look like key = "text".'


def convert(data: object, kind: type[T], noun: str = "key") -> T:
    """Build `kind` from plain data. Numbers, switches and choices may be given as text."""
    checked = _check(data, _type_info(kind), "", noun)
    try:
        return msgspec.convert(checked, kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(_with_keys(str(error), checked, kind).replace("`$.", "`")) from None


def _with_keys(message: str, data: object, kind: type) -> str:
    """msgspec writes `[...]` for a table's key. Find which, by trying parts of the table."""
    complaint, at, path = message.rpartition("`$")
    if "[...]" not in path:
        return message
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

    for field, index in re.findall(r"\.([^.\[`]+)|\[([0-9]+|\.\.\.)\]", path):
        if index == "...":
            key = culprit(part)
            path, part = path.replace("[...]", f".{key}", 1), part[key]
        else:
            part = part[field or int(index)]
    return complaint + at + path


def _check(value: object, expected: inspect.Type, path: str, noun: str) -> object:
    match expected, value:
        case inspect.AnyType(), _:
            return value
        case inspect.Metadata(type=inner), _:
            return _check(value, inner, path, noun)
        case inspect.UnionType(types=types), _:
            others = [each for each in types if not isinstance(each, inspect.NoneType)]
            if isinstance(others[0], inspect.IntType) and str(value).lower() == "none":
                return None
            if value is None or len(others) > 1:
                return value
            return _check(value, others[0], path, noun)
        case inspect.StructType() as struct, Mapping() as table:
            return _check_struct(table, struct, path, noun)
        case inspect.DictType(value_type=each), Mapping() as table:
            return {key: _check(item, each, _join(path, key), noun) for key, item in table.items()}
        case inspect.CollectionType(item_type=each), list() | tuple() as items:
            return [_check(item, each, path, noun) for item in items]
    plain = _scalar(value, expected)
    if plain is None:
        shown = f'"{value}"' if isinstance(value, str) else str(value).lower()
        subject = f"{path} is" if path else "found"
        raise Refusal(f"{subject} {shown[:60]}, but {describe(expected)} was expected.")
    return plain


def _check_struct(
    table: Mapping[str, object], struct: inspect.StructType, path: str, noun: str
) -> dict[str, object]:
    fields = {field.encode_name: field for field in struct.fields}
    for key in table:
        if key not in fields:
            raise Refusal(f'unknown {noun} "{_join(path, key)}". {hint(key, fields)}')
    for key, field in fields.items():
        if field.required and key not in table:
            raise Refusal(f"{_join(path, key)} is missing: {describe(field.type)} was expected.")
    return {
        key: _check(value, fields[key].type, _join(path, key), noun) for key, value in table.items()
    }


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


def _join(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


def check_links(links: Mapping[str, Collection[str]]) -> None:
    """Refuse a map with an unknown name, a one-way border or a place that cannot be reached."""
    for place, neighbours in links.items():
        for other in neighbours:
            if other not in links:
                raise Refusal(f'{place} borders "{other}", which is unknown. {hint(other, links)}')
            if place not in links[other]:
                raise Refusal(f"{place} lists {other}, but {other} does not list {place}.")
    check_reachable(links)


def check_reachable(links: Mapping[str, Collection[str]]) -> None:
    """Refuse a map of two-way links that is in pieces, naming places cut off from the largest."""
    pieces: list[set[str]] = []
    for place in reversed(list(links)):
        if not any(place in piece for piece in pieces):
            pieces.insert(0, set(steps_from(place, links.__getitem__)))
    if len(pieces) > 1:
        cut_off = sorted(set(links) - max(pieces, key=len))
        raise Refusal(f"{listing(cut_off[:8])} cannot be reached from the rest of the map.")
