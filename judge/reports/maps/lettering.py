"""Finds room for a label: near its point, inside its region, and off the arrows if it can."""

import math
from collections.abc import Iterator
from copy import copy
from functools import lru_cache
from heapq import heappop, heappush, merge
from itertools import tee
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from judge.reports.maps.palette import BROWN_INK, PAPER, SEA, SEA_INK
from judge.reports.maps.room import Box, Room, Spans, interior, offsets, share_outside
from judge.reports.maps.stamps import Stamp
from judge.reports.maps.typeface import Type
from judge.rules.maps.scene import Label, LabelStyle

_TYPES: dict[LabelStyle, Type] = {
    "name": Type("Medium", 19),
    "major": Type("Bold", 20),
    "water": Type("Italic", 20, SEA_INK, 0.5),
    "area": Type("Bold", 26, BROWN_INK, 3),
    "note": Type("Italic", 20),
    "reference": Type("Medium", 13, BROWN_INK),
}
_WIDEST = 1000
_LEADING = 1.04
_SMALLER = 0.88
_NEAR = 40
"""A label that is further than this from its point, and outside its region, gets a pointer."""

# What each fault costs, in units of distance from the label's point.
_WHOLLY_OUTSIDE = 260
_ON_AN_ARROW = 36
_TWO_LINES = 8
_SHRUNK = 18
_SHORTENED = 30


class Setting(Struct, frozen=True):
    """One way to write a label."""

    lines: tuple[str, ...]
    type: Type
    cost: float

    @property
    def width(self) -> float:
        return max(map(self.type.width, self.lines)) + 4

    @property
    def height(self) -> float:
        return self.type.size * _LEADING * len(self.lines)


_Place = tuple[float, Setting, Box, float]
"""Its cost comes first, and last the share of it that is outside the label's region."""


class Lettered(Struct, frozen=True):
    label: Label
    setting: Setting
    box: Box
    outside: float
    """The share of it that is not in its region, which is all of it if it has none."""
    on_an_arrow: bool

    @property
    def stamp(self) -> Stamp:
        needs_a_halo = self.outside > 0.01 or self.on_an_arrow or self.label.style == "reference"
        halo = SEA if self.label.style == "water" else PAPER
        return _written(self.setting, halo if needs_a_halo else None).shifted(*self.box.centre)

    @property
    def is_adrift(self) -> bool:
        return self.outside >= 0.6 and self.box.distance(self.label.at) > _NEAR


def letter(label: Label, room: Room, arrows: Room) -> Lettered | None:
    """The label's best place in what room is left, if it has one."""
    best, least = None, math.inf
    for cost, setting, box, outside in copy(_places(label)):
        if cost >= least:
            break
        if room.is_free(box):
            crossed = not arrows.is_free(box)
            if (cost := cost + crossed * _ON_AN_ARROW) < least:
                best, least = Lettered(label, setting, box, outside, crossed), cost
    return best


@lru_cache(maxsize=4096)
def _places(label: Label) -> Iterator[_Place]:
    """Where it might stand on an empty board, the best first. Its copies share what is found."""
    return tee(merge(*(_places_for(label, s) for s in _settings(label)), key=itemgetter(0)), 1)[0]


def _places_for(label: Label, setting: Setting) -> Iterator[_Place]:
    """A place costs at least its distance, so none further off need be tried before it is given."""
    region = interior(label.within) if label.within else None
    (x, y), width, height = label.at, setting.width, setting.height
    spans: dict[float, Spans] = {}
    waiting: list[tuple[float, int, float]] = []
    steps = offsets()[:1] if label.style == "reference" else offsets()

    def cheapest() -> _Place:
        cost, number, outside = heappop(waiting)
        _, across, down = steps[number]
        return cost, setting, Box.around((x + across, y + down), width, height), outside

    for number, (length, across, down) in enumerate(steps):
        cost = setting.cost + length / 2
        while waiting and waiting[0][0] <= cost:
            yield cheapest()
        if region is None:
            gap = math.hypot(max(abs(across) - width / 2, 0), max(abs(down) - height / 2, 0))
            heappush(waiting, (cost + gap, number, 1))
            continue
        if down not in spans:
            spans[down] = region.spans_across(y + down - height / 2, y + down + height / 2)
        outside = share_outside(spans[down], x + across - width / 2, x + across + width / 2)
        heappush(waiting, (cost + outside * _WHOLLY_OUTSIDE, number, outside))
    while waiting:
        yield cheapest()


@lru_cache(maxsize=4096)
def _written(setting: Setting, halo: str | None) -> Stamp:
    style, pitch = setting.type, setting.type.size * _LEADING
    markup = "".join(
        style.set(text, (0, pitch * (row + 0.5) - setting.height / 2), halo=halo)
        for row, text in enumerate(setting.lines)
    )
    return Stamp(markup, Box.around((0, 0), setting.width, setting.height).grown(style.size / 3))


def _settings(label: Label) -> list[Setting]:
    style = _TYPES[label.style]
    style = replace(style, size=style.size * label.scale)
    settings = [
        Setting(lines, replace(style, size=style.size * size), wording + shrinking + wrapping)
        for text, wording in ((label.text, 0), (label.short, _SHORTENED))
        if text.strip()
        for size, shrinking in ((1, 0), (_SMALLER, _SHRUNK))
        for lines in _wrappings(text.upper() if label.style == "area" else text, style)
        for wrapping in [_TWO_LINES * (len(lines) - 1)]
    ]
    return sorted(settings, key=lambda setting: setting.cost)


def _wrappings(text: str, style: Type) -> Iterator[tuple[str, ...]]:
    text = style.cut(text, _WIDEST)
    yield (text,)
    words = text.split()
    splits = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    if splits:
        yield min(splits, key=lambda lines: max(map(style.width, lines)))
