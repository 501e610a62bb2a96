"""Keeps track of which parts of the map are taken."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from judge.rules.maps.scene import Point, Shape

_CELL = 64
_ROW = 3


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
        return not (self.distance(other[:2]) or self.distance(other[2:]))

    def meets(self, other: "Box") -> bool:
        return not other.distance(self.nearest(other.centre))

    def nearest(self, to: Point) -> Point:
        return min(max(to[0], self.left), self.right), min(max(to[1], self.top), self.bottom)

    def distance(self, to: Point) -> float:
        return math.dist(to, self.nearest(to))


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
        crossings = defaultdict(list)
        for ring in shape:
            for (x1, y1), (x2, y2) in zip(ring, ring[1:] + ring[:1], strict=True):
                for row in range(math.ceil(min(y1, y2) / _ROW), math.ceil(max(y1, y2) / _ROW)):
                    crossings[row].append(x1 + (x2 - x1) * (row * _ROW - y1) / (y2 - y1))
        self._spans = {
            row: list(zip(xs[::2], xs[1::2], strict=False))
            for row, unsorted in crossings.items()
            for xs in [sorted(unsorted)]
        }

    def share_outside(self, box: Box) -> float:
        left, top, right, bottom = box
        inside = sum(
            min(right, end) - max(left, start)
            for y in (top + _ROW, (top + bottom) / 2, bottom - _ROW)
            for start, end in self._spans.get(round(y / _ROW), ())
            if start < right and left < end
        )
        return 1 - inside / (3 * (right - left))


@lru_cache(maxsize=512)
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
    for column in range(int(box[0] // _CELL), int(box[2] // _CELL) + 1):
        for row in range(int(box[1] // _CELL), int(box[3] // _CELL) + 1):
            yield column, row
