"""Finds the words in a scene that the drawer does not know."""

from collections.abc import Iterator, Sequence
from typing import get_args

from judge.rules.maps import scene as parts
from judge.rules.wording import hint

_WORDS = {
    "sides": {"colour": parts.Colour},
    "regions": {"terrain": parts.Terrain, "edge": parts.LineKind},
    "lines": {"kind": parts.LineKind},
    "arrows": {"kind": parts.ArrowKind},
    "places": {"icon": parts.Icon},
    "counters": {"icon": parts.Icon},
    "marks": {"kind": parts.MarkKind},
    "labels": {"style": parts.LabelStyle},
}


def undrawable(scene: parts.Scene) -> Iterator[str]:
    yield from _unknown(scene, "backdrop", get_args(parts.Terrain))
    sides = [side.name for side in scene.sides]
    for layer, fields in _WORDS.items():
        for part in getattr(scene, layer):
            yield from _unknown(part, "side", sides)
            for field, words in fields.items():
                yield from _unknown(part, field, get_args(words))


def _unknown(part: object, field: str, known: Sequence[str]) -> Iterator[str]:
    word = getattr(part, field, None)
    if word is not None and word not in known:
        advice = hint(str(word), known) if known else "List it in the scene's sides."
        yield f'a {type(part).__name__} with the unknown {field} "{word}" ({advice})'
