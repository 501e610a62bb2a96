"""Arrows. Each kind has a line and a head of its own, so that colour need not tell them apart."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from judge.reports.maps.markup import element, number, trace
from judge.reports.maps.palette import INK, Livery
from judge.reports.maps.room import Box, bounds
from judge.reports.maps.stamps import Stamp
from judge.rules.maps.scene import ArrowKind, Path, Point

_STEP = 4
_BOW = 0.14
_FEWEST_STEPS = 6
_HEAD = 16
"""No head reaches further than this from the line."""


class _Style(NamedTuple):
    width: float
    dashes: str | None
    head: str
    """Points along the x axis, with its tip at the origin."""
    neck: int = 3
    """How many steps of the line the head covers."""


_STYLES: dict[ArrowKind, _Style] = {
    "move": _Style(3.5, None, "M0 0L-16 8-13 0-16-8Z"),
    "attack": _Style(7, None, "M0 0L-19 12-16 0-19-12Z"),
    "support": _Style(3, "0.1 7.5", "M0 0A5.5 5.5 0 1 0-11 0A5.5 5.5 0 1 0 0 0Z", 2),
    "transport": _Style(3.5, "11 9", "M0 0L-16 8-13 0-16-8Z"),
    "retreat": _Style(2.5, "3 7", "M0 0L-9 8V2L-16 8V-8L-9-2V-8Z", 4),
    "failed": _Style(2, None, "M0-9V9H-4V-9Z", 1),
}


def course(path: Path, start: Sequence[Box], end: Sequence[Box]) -> Path:
    """The curve of an arrow in short steps, clear of the boxes at its ends if it is long enough."""
    points = _stepped(_rounded(path))
    first, last = 0, len(points) - 1
    while last - first > _FEWEST_STEPS and any(box.distance(points[last]) < 3 for box in end):
        last -= 1
    while last - first > _FEWEST_STEPS and any(box.distance(points[first]) < 1 for box in start):
        first += 1
    return points[first : last + 1]


def arrow_stamp(points: Path, kind: ArrowKind, livery: Livery) -> Stamp:
    return Stamp(arrow(points, kind, livery), bounds([points]).grown(_HEAD))


def arrow(points: Path, kind: ArrowKind, livery: Livery) -> str:
    width, dashes, head, neck = _STYLES[kind]
    if len(points) <= neck:
        return ""
    (x, y), (from_x, from_y) = points[-1], points[-1 - neck]
    turn = math.degrees(math.atan2(y - from_y, x - from_x))
    shaft = trace([points[:-neck]])
    strokes = (
        element("path", d=shaft, fill="none", stroke=ink, stroke_width=w, stroke_dasharray=dashes)
        for ink, w in ((INK, width + 2.6), (livery.colour, width))
    )
    transform = f"translate({number(x)} {number(y)}) rotate({number(turn)})"
    tip = element("path", d=head, fill=livery.colour, stroke=INK, stroke_width=1.4)
    return "".join(strokes) + element("g", tip, transform=transform)


def _rounded(path: Path) -> Path:
    """A single leg bows to its right, so that opposite arrows do not hide one another."""
    if len(path) == 2:
        (x1, y1), (x2, y2) = path
        bend = ((x1 + x2) / 2 - (y2 - y1) * _BOW, (y1 + y2) / 2 + (x2 - x1) * _BOW)
        path = (path[0], bend, path[1])
    for _ in range(3):
        cuts = (_between(a, b, share) for a, b in pairwise(path) for share in (0.25, 0.75))
        path = (path[0], *cuts, path[-1])
    return path


def _stepped(path: Path) -> Path:
    points = []
    ahead = 0.0
    for a, b in pairwise(path):
        length = math.dist(a, b)
        while ahead < length:
            points.append(_between(a, b, ahead / length))
            ahead += _STEP
        ahead -= length
    return tuple(points)


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
