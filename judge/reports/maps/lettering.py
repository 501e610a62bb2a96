"""Finds room for a label: near its point, inside its region, and off the arrows if it can."""

import math
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from judge.reports.maps.markup import element, trace
from judge.reports.maps.palette import BROWN_INK, INK, PAPER, SEA, SEA_INK
from judge.reports.maps.room import Box, Room, interior, offsets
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


class Lettered(Struct, frozen=True):
    label: Label
    setting: Setting
    box: Box
    outside: float
    """The share of it that is not in its region, which is all of it if it has none."""
    on_an_arrow: bool

    @property
    def markup(self) -> str:
        style, lines = self.setting.type, self.setting.lines
        x, pitch = self.box.centre[0], style.size * _LEADING
        halo = SEA if self.label.style == "water" else PAPER
        on_lines = self.outside > 0.01 and self.label.style != "reference"
        needed = on_lines or self.on_an_arrow or self.label.style == "reference"
        return "".join(
            style.set(text, (x, self.box.top + pitch * (row + 0.5)), halo=halo if needed else None)
            for row, text in enumerate(lines)
        )

    @property
    def pointer(self) -> str:
        if self.outside < 0.6 or self.box.distance(self.label.at) <= _NEAR:
            return ""
        outline = trace([(self.box.nearest(self.label.at), self.label.at)])
        return element("path", d=outline, stroke=INK, stroke_width=1.2)


def letter(label: Label, room: Room, arrows: Room) -> Lettered | None:
    """The label's best place in what room is left, if it has one."""
    region = interior(label.within) if label.within else None
    steps = offsets()[:1] if label.style == "reference" else offsets()
    best, least = None, math.inf
    for setting in _settings(label):
        width = max(map(setting.type.width, setting.lines)) + 4
        height = setting.type.size * _LEADING * len(setting.lines)
        for length, across, down in steps:
            cost = setting.cost + length / 2
            if cost >= least:
                break
            box = Box.around((label.at[0] + across, label.at[1] + down), width, height)
            outside = region.share_outside(box) if region else 1
            cost += outside * _WHOLLY_OUTSIDE if region else box.distance(label.at)
            if cost >= least or not room.is_free(box):
                continue
            crossed = not arrows.is_free(box)
            cost += crossed * _ON_AN_ARROW
            if cost < least:
                best, least = Lettered(label, setting, box, outside, crossed), cost
    return best


@lru_cache(maxsize=2048)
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
