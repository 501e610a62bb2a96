"""The map's inks, and the colour and initials that tell the sides apart."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, cycle

from msgspec import Struct

from judge.rules.maps.scene import Colour, Side

INK = "#2a2118"
PAPER = "#fbf5e4"
LAND = "#f1e6c4"
SEA = "#c3dde6"
SEA_INK = "#24566f"
BROWN_INK = "#6f5a3c"
BLOOD = "#b3201a"
GILT = "#f0d58c"
YELLOW = "#ffd84a"

COLOURS: dict[Colour, str] = {
    "red": "#c32a0f",
    "blue": "#2f3fcb",
    "gold": "#f3dd27",
    "green": "#4dac5a",
    "purple": "#502577",
    "white": "#ffffff",
    "black": "#171927",
    "sky": "#6acdfb",
    "orange": "#e7861a",
    "pink": "#eca2b6",
    "brown": "#642a19",
    "teal": "#246e5e",
}
"""Kept apart under each of the three kinds of colour-blindness, which a test simulates."""


class Livery(Struct, frozen=True):
    colour: str
    initials: str

    @property
    def ink(self) -> str:
        """Dark or white, whichever reads better on the colour."""
        red, green, blue = _channels(self.colour)
        return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 130 else "#ffffff"

    @property
    def tint(self) -> str:
        return mix(self.colour, PAPER, 0.6 if self.ink == INK else 0.42)


NEUTRAL = Livery(PAPER, "")
Liveries = dict[str | None, Livery]


def liveries(sides: Sequence[Side]) -> Liveries:
    """A side that is named after a colour wears it. Past twelve sides, only initials differ."""
    granted: dict[str, str] = {}
    for side in sides:
        named = next((name for name in COLOURS if name == side.name.lower()), None)
        if (wish := side.colour or named) and COLOURS[wish] not in granted.values():
            granted[side.name] = COLOURS[wish]
    spare = cycle([c for c in COLOURS.values() if c not in granted.values()] or COLOURS.values())
    worn: Liveries = {None: NEUTRAL}
    for side, initials in zip(sides, _initials([side.name for side in sides]), strict=True):
        worn[side.name] = Livery(granted.get(side.name) or next(spare), initials)
    return worn


@lru_cache(maxsize=1024)
def mix(colour: str, base: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(base), strict=True)
    return "#" + bytes(round(a * share + b * (1 - share)) for a, b in pairs).hex()


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def _initials(names: Sequence[str]) -> list[str]:
    # Power A and Power B are A and B.
    if all(re.fullmatch(r"Power \w", name) for name in names):
        names = [name[-1] for name in names]
    firsts = [_letters(name)[:1].upper() for name in names]
    chosen: list[str] = []
    for name, first in zip(names, firsts, strict=True):
        choices = iter([first]) if first and firsts.count(first) == 1 else _pairs(name, first)
        chosen.append(next(choice for choice in choices if choice not in chosen))
    return chosen


def _pairs(name: str, first: str) -> Iterator[str]:
    yield from (first + _letters(word)[0].upper() for word in name.split()[1:] if _letters(word))
    yield from (first + letter.lower() for letter in _letters(name)[1:])
    yield from (f"{first}{number}" for number in count(1))


def _letters(name: str) -> str:
    """Only those that the font is sure to have, so that no two sides both show a question mark."""
    return "".join(c for c in name if c.isalnum() and (c < "\u0180" or "\u0391" <= c <= "\u045f"))
