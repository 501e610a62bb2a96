"""A game's state as JSON, and the bringing up to date of what its earlier versions stored.

The scenario is left out of a state, since a campaign stores it once.
"""

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import inspect

from judge.errors import GameFault, Refusal
from judge.rules.events import plain
from judge.rules.game import AnyGame
from judge.rules.installed.blame import defined_at, fault

FORMAT = 2

Stored = Literal["state", "scenario"]


def version_of(game: AnyGame, what: Stored) -> int:
    return len(getattr(game, f"{what}_upgrades", ())) + 1


def upgraded(game: AnyGame, what: Stored, version: int, stored: Any, *more: Any) -> Any:
    """What was stored at `version`, after each of the game's later steps."""
    if version > version_of(game, what):
        raise Refusal(
            f"This campaign was saved by a newer version of the game {game.name}. "
            "Upgrade this one to go on."
        )
    for step in getattr(game, f"{what}_upgrades", ())[version - 1 :]:
        try:
            stored, before = step(deepcopy(stored), *more), stored
            if type(stored) is not type(before):
                raise TypeError(f"the step must return a {type(before).__name__}")
        except Exception as error:
            complaint = f"{type(error).__name__} in `{what}_upgrades`"
            raise fault(game.name, complaint, defined_at(step), error) from error
    return stored


def state_as_json(state: msgspec.Struct) -> dict[str, Any]:
    names = _stored_names(type(state))
    return dict(plain({names[f]: getattr(state, f) for f in names if f != "scenario"}))


def dump_state(game: AnyGame, state: msgspec.Struct) -> dict[str, Any]:
    return {"format": FORMAT, "version": version_of(game, "state"), "state": state_as_json(state)}


def load_state(game: AnyGame, scenario: Any, snapshot: dict[str, Any]) -> Any:
    if snapshot["format"] > FORMAT:
        raise Refusal("This campaign was saved by a newer judge. Upgrade this one to go on.")
    fields, names = snapshot["state"], _stored_names(game.state_type)
    if snapshot["format"] == 1:
        # Format 1 has the top level's names as they are in Python.
        fields = {names.get(name, name): value for name, value in fields.items()}
    fields = upgraded(game, "state", snapshot.get("version", 1), fields, scenario)
    try:
        whole = fields | {names["scenario"]: scenario}
        state = msgspec.convert(whole, game.state_type, str_keys=True)
    except msgspec.ValidationError as error:
        raise _misfit(game, str(error)) from error
    if state_as_json(state) != fields:
        for path in _unknown_fields(fields, _type_info(game.state_type), "$"):
            raise _misfit(game, f"Object contains unknown field `{path}`")
    return state


def _misfit(game: AnyGame, why: str) -> GameFault:
    # Other messages may quote the state, which has secrets.
    is_discreet = why.startswith(("Object missing", "Object contains", "Expected `"))
    why = why.replace("`$.", "`")
    return GameFault(
        f"a stored position does not fit {game.state_type.__name__} in the game {game.name}"
        f"{f': {why}' if is_discreet else ''}. Give a new field a default, and for any other "
        "change add a step to `state_upgrades`",
        "" if is_discreet else why,
    )


def _stored_names(kind: type[msgspec.Struct]) -> dict[str, str]:
    return dict(zip(kind.__struct_fields__, kind.__struct_encode_fields__, strict=True))


_type_info: Callable[[type], inspect.Type] = cache(inspect.type_info)


def _unknown_fields(data: Any, kind: inspect.Type, path: str) -> Iterator[str]:
    """Those that msgspec passes over in silence, unless every class tells it not to."""
    parts: list[tuple[Any, inspect.Type, str]] = []
    match kind, data:
        case inspect.Metadata(type=inner), _:
            parts = [(data, inner, path)]
        case inspect.UnionType(types=types), _:
            parts = [(data, each, path) for each in types]
        case inspect.DictType(value_type=each), dict():
            parts = [(value, each, f"{path}[...]") for value in data.values()]
        case inspect.CollectionType(item_type=each), list():
            parts = [(item, each, f"{path}[...]") for item in data]
        case inspect.TupleType(item_types=types), list():
            parts = [(item, each, f"{path}[...]") for item, each in zip(data, types, strict=False)]
        case object(fields=fields), dict() | list():
            known = {field.encode_name: field.type for field in fields}
            for name, value in _by_name(data, kind, list(known)).items():
                if name in known:
                    parts.append((value, known[name], f"{path}.{name}"))
                else:
                    yield f"{path}.{name}"
    for part in parts:
        yield from _unknown_fields(*part)


def _by_name(data: Any, kind: inspect.Type, names: list[str]) -> dict[str, Any]:
    """The fields of an object, less its tag. None if it is of another class in the same union."""
    tag_field = getattr(kind, "tag_field", None)
    if isinstance(data, list) != getattr(kind, "array_like", type(kind) is inspect.NamedTupleType):
        return {}
    if isinstance(data, list):
        keys = [*filter(None, [tag_field]), *names, *map(str, range(len(data)))]
        data = dict(zip(keys, data, strict=False))
    if tag_field in data and data[tag_field] != getattr(kind, "tag", None):
        return {}
    return {name: value for name, value in data.items() if name != tag_field}
