"""Lays out the chart of each side's fortunes. `templates/record/index.html` draws it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter

from msgspec import Struct

from judge.reports.maps.palette import liveries
from judge.rules.maps.scene import Side

WIDTH, HEIGHT = 520, 300
LEFT, RIGHT, TOP, BOTTOM = 36, 370, 14, 270
_LABEL_HEIGHT = 17


class Line(Struct):
    name: str
    colour: str
    points: list[tuple[float, float]]
    score: float
    label_y: float


class Chart(Struct, frozen=True):
    lines: list[Line]
    levels: list[tuple[float, int]]
    ticks: list[tuple[float, str]]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT
    bottom: int = BOTTOM


def chart(series: Sequence[tuple[str, Mapping[str, float]]], sides: Sequence[Side]) -> Chart:
    """Each line ends at its side's name and wears its colour on the map."""
    names = list(dict.fromkeys(name for _, scores in series for name in scores))
    known = {side.name for side in sides}
    worn = liveries([*sides, *(Side(name) for name in names if name not in known)])
    values = [0, 1, *(value for _, scores in series for value in scores.values())]
    step = _round_step((max(values) - min(values)) / 5)
    low, high = math.floor(min(values) / step) * step, math.ceil(max(values) / step) * step

    def x(index: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * index / max(len(series) - 1, 1), 1)

    def y(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low), 1)

    lines = []
    for place, name in enumerate(names):
        # Set a little apart, so that sides with equal scores do not hide each other.
        shift = 1.5 * (place - (len(names) - 1) / 2)
        scored = [(index, each[name]) for index, (_, each) in enumerate(series) if name in each]
        points = [(x(index), y(score) + shift) for index, score in _corners(scored)]
        lines.append(Line(name, worn[name].colour, points, scored[-1][1], points[-1][1]))
    _spread(lines)
    every = math.ceil(len(series) / 5)
    ticks = [(x(index), code) for index, (code, _) in enumerate(series) if index % every == 0]
    return Chart(lines, [(y(level), level) for level in range(low, high + 1, step)], ticks)


def _corners(scored: list[tuple[int, float]]) -> Iterator[tuple[int, float]]:
    """The two ends of each level stretch."""
    for _, level in groupby(scored, key=itemgetter(1)):
        first, *rest = level
        yield from (first, *rest[-1:])


def _round_step(rough: float) -> int:
    power: int = 10 ** max(0, math.floor(math.log10(rough)))
    return next(each * power for each in (1, 2, 5, 10) if each * power >= rough)


def _spread(lines: list[Line]) -> None:
    ordered = sorted(lines, key=lambda line: line.label_y)
    floor = float(TOP)
    for line in ordered:
        line.label_y = floor = max(line.label_y, floor)
        floor += _LABEL_HEIGHT
    ceiling = float(HEIGHT - 10)
    for line in reversed(ordered):
        line.label_y = ceiling = min(line.label_y, ceiling)
        ceiling -= _LABEL_HEIGHT
