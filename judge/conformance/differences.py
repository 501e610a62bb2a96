"""Says where two values that should be equal first differ."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import asdict


def first_difference(one: object, other: object, path: str = "") -> str:
    """Such as `state.gold.North: 11 against 13`. Empty if they are equal."""
    if one == other:
        return ""
    if type(one) is type(other):
        ones, others = _parts(one), _parts(other)
        for key in {**ones, **others}:
            inner = f"{path}.{key}" if path else str(key)
            if found := first_difference(ones.get(key, ...), others.get(key, ...), inner):
                return found
    return f"{path}{': ' if path else ''}{_shown(one)} against {_shown(other)}"


def _parts(value: object) -> Mapping[object, object]:
    if isinstance(value, Struct):
        return dict(asdict(value).items())
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    return value if isinstance(value, Mapping) else {}


def _shown(value: object) -> str:
    return "nothing" if value is ... else repr(value)[:120]
