"""Keeps track of which parts of the map are taken."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from judge.rules.maps.scene import Path, Point, Shape

_CELL = 64
_ROW = 3

Spans = list[tuple[float, float]]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, at: Point, width: float, height: float) -> "Box":
        return cls(at[0] - width / 2, at[1] - height / 2, at[0] + width / 2, at[1] + height / 2)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, other: "Box") -> bool:
        left, top, right, bottom = self
        return left <= other[0] and top <= other[1] and other[2] <= right and other[3] <= bottom

    def meets(self, other: "Box") -> bool:
        left, top, right, bottom = self
        return left <= other[2] and top <= other[3] and other[0] <= right and other[1] <= bottom

    def nearest(self, to: Point) -> Point:
        return min(max(to[0], self.left), self.right), min(max(to[1], self.top), self.bottom)

    def distance(self, to: Point) -> float:
        (x, y), (left, top, right, bottom) = to, self
        across = left - x if x < left else x - right if x > right else 0
        return math.hypot(across, top - y if y < top else y - bottom if y > bottom else 0)


def bounds(paths: Iterable[Path]) -> Box:
    xs, ys = zip(*([point for path in paths for point in path] or [(0, 0)]), strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


class Room:
    def __init__(self, frame: Box) -> None:
        self.frame = frame
        self._cells: dict[tuple[int, int], list[Box]] = defaultdict(list)

    def take(self, box: Box) -> None:
        for cell in _cells(box):
            self._cells[cell].append(box)

    def is_free(self, box: Box) -> bool:
        left, top, right, bottom = box
        frame = self.frame
        if left < frame.left or top < frame.top or right > frame.right or bottom > frame.bottom:
            return False
        for cell in _cells(box):
            for other in self._cells.get(cell, ()):
                if left < other[2] and other[0] < right and top < other[3] and other[1] < bottom:
                    return False
        return True


class Interior:
    """A shape cut into rows, which quickly tell how much of a box is outside it."""

    def __init__(self, shape: Shape) -> None:
        crossings, area = defaultdict(list), 0.0
        for ring in shape:
            rows = [math.ceil(y / _ROW) for _, y in ring]
            corners = zip(ring, ring[1:] + ring[:1], rows, rows[1:] + rows[:1], strict=True)
            for (x1, y1), (x2, y2), one, other in corners:
                area += (x1 * y2 - x2 * y1) / 2
                for row in range(one, other) if one < other else range(other, one):
                    crossings[row].append(x1 + (x2 - x1) * (row * _ROW - y1) / (y2 - y1))
        self.area = abs(area)
        self._spans = {
            row: list(zip(xs[::2], xs[1::2], strict=False))
            for row, unsorted in crossings.items()
            for xs in [sorted(unsorted)]
        }

    def share_outside(self, box: Box) -> float:
        left, top, right, bottom = box
        return share_outside(self.spans_across(top, bottom), left, right)

    def spans_across(self, top: float, bottom: float) -> Spans:
        """What is inside the shape, along the top, the middle and the foot of a box."""
        rows = (round(y / _ROW) for y in (top + _ROW, (top + bottom) / 2, bottom - _ROW))
        return [span for row in rows for span in self._spans.get(row, ())]


def share_outside(spans: Spans, left: float, right: float) -> float:
    inside = 0.0
    for start, end in spans:
        if start < right and left < end:
            inside += (right if right < end else end) - (left if left > start else start)
    return 1 - inside / (3 * (right - left))


@lru_cache(maxsize=2048)
def interior(shape: Shape) -> Interior:
    return Interior(shape)


@cache
def offsets() -> tuple[tuple[float, float, float], ...]:
    """Steps to try from a point, as (length, across, down), the shortest first."""
    steps = {
        (x * pitch, y * pitch)
        for pitch, reach in ((6, 5), (12, 7), (24, 12))
        for x in range(-reach, reach + 1)
        for y in range(-reach, reach + 1)
    }
    return tuple(sorted((math.hypot(x, y), x, y) for x, y in steps))


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = box
    columns = range(int(left // _CELL), int(right // _CELL) + 1)
    return product(columns, range(int(top // _CELL), int(bottom // _CELL) + 1))
