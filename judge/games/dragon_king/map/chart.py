"""Where everything falls on the map, which is the same from phase to phase."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache

from judge.games.dragon_king.map.board import Board
from judge.rules.maps.hexes import Hexside, around, grid_point, hexside
from judge.rules.maps.scene import WIDTH, Label, Line, LineKind, Path, Place, Point, Region, Terrain

_MARGIN = 14
_LARGEST_RADIUS = 70
_SYMBOL_SCALE = 0.019
"""For each unit of a hex's radius, so that a counter is about as wide as its hex."""
# Where things stand in the hex of a city or henge, in half hexes below its centre.
ABOVE_A_PLACE, PLACE, NAME = -0.6, 0.2, 0.92

GROUND: Mapping[str, Terrain] = {
    "clear": "land",
    "woods": "forest",
    "rough": "hills",
    "mountain": "mountains",
    "swamp": "marsh",
    "desert": "desert",
    "sea": "sea",
}


class Chart:
    def __init__(self, board: Board) -> None:
        self._board = board
        downs = [grid_point(at)[1] for at in board.terrain]
        self._top = min(downs)
        across = 1.5 * board.columns + 0.5
        self.radius = min(_LARGEST_RADIUS, (WIDTH - 2 * _MARGIN) / across)
        self.scale = min(1, _SYMBOL_SCALE * self.radius)
        self._left = (WIDTH - across * self.radius) / 2 + self.radius
        self._half = self.radius * math.sqrt(3) / 2
        self.height = round(2 * _MARGIN + self._half * (max(downs) - self._top + 2))
        self.regions = tuple(
            Region((self.outline(at),), GROUND[terrain], edge="grid")
            for at, terrain in board.terrain.items()
        )
        self.lines = (*self._edges(), *self._roads())
        self.bridges = tuple(
            Place(self._middle(side), "bridge", scale=0.8 * self.scale)
            for side in sorted(board.bridges, key=sorted)
        )
        self.references = tuple(map(self._reference, board.terrain))

    def spot(self, at: str, lower: float = 0) -> Point:
        """The hex's centre, or so many half hexes below it."""
        column, down = grid_point(at)
        x = self._left + 1.5 * self.radius * column
        return round(x, 1), round(_MARGIN + self._half * (down - self._top + 1 + lower), 1)

    def has_place(self, at: str) -> bool:
        return self._board.name(at) != at

    def corner(self, at: str, side: int) -> Point:
        """At the left or the right of the hex, clear of its counters."""
        lower, aside = (PLACE, 0.8) if self.has_place(at) else (0, 1.12)
        x, y = self.spot(at, lower)
        return x + side * aside * self.radius, y

    def outline(self, at: str) -> Path:
        """Clockwise, so that side n faces neighbour n."""
        x, y = self.spot(at)
        turns = (math.pi * (corner - 2) / 3 for corner in range(6))
        return tuple(
            (round(x + self.radius * math.cos(t), 1), round(y + self.radius * math.sin(t), 1))
            for t in turns
        )

    def _reference(self, at: str) -> Label:
        x, y = self.spot(at, -0.66)
        beside_road = 0.36 * self.radius * self._board.is_road(at, around(at)[0])
        return Label(at, (x - beside_road, y), "reference")

    def _middle(self, side: Hexside) -> Point:
        (x1, y1), (x2, y2) = map(self.spot, side)
        return (x1 + x2) / 2, (y1 + y2) / 2

    def _edges(self) -> Iterator[Line]:
        for at in filter(self._board.is_land, self._board.terrain):
            corners = self.outline(at)
            for side, other in enumerate(around(at)):
                if kind := self._edge(at, other):
                    yield Line((corners[side], corners[(side + 1) % 6]), kind)

    def _edge(self, at: str, other: str) -> LineKind | None:
        board = self._board
        if not board.is_land(other):
            return "coast"
        if other < at:
            return None
        if hexside(at, other) in board.rivers:
            return "river"
        return "ridge" if hexside(at, other) in board.hexsides else None

    def _roads(self) -> Iterator[Line]:
        for start, ends in self._board.roads.items():
            yield from (Line((self.spot(start), self.spot(e)), "road") for e in ends if start < e)


@lru_cache(maxsize=8)
def chart_of(board: Board) -> Chart:
    return Chart(board)
