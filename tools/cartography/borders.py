"""Checks that what a map shows is what its scenario says."""

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations

import shapely
from shapely import Geometry

from judge.rules.armies.board import Board
from judge.rules.maps.geometry import Geometry as Outlines
from judge.rules.maps.scene import Shape

SHORTEST_BORDER = 10
NARROWEST_GAP = 5
"""In the map's units. A border or a gap any smaller would be lost to the eye."""

Pair = tuple[str, str]


def solid(shape: Shape) -> Geometry:
    return shapely.build_area(shapely.MultiLineString([ring + ring[:1] for ring in shape]))


def border_faults(outlines: Outlines, borders: Collection[Pair]) -> Iterator[str]:
    """Regions must plainly touch where the pairs say so, and plainly not touch elsewhere."""
    solids = {name: solid(area.shape) for name, area in outlines.areas.items()}
    for (a, one), (b, other) in combinations(solids.items(), 2):
        if (a, b) in borders or (b, a) in borders:
            if (length := (one.boundary & other.boundary).length) < SHORTEST_BORDER:
                yield f"{a} and {b} should touch, but share {length:.0f} units of border"
        elif one.dwithin(other, NARROWEST_GAP):
            x, y = shapely.shortest_line(one, other).coords[0]
            yield f"{a} and {b} should not touch, but do at {x:.0f}, {y:.0f}"


def board_faults(outlines: Outlines, board: Board) -> Iterator[str]:
    """As `border_faults`; and two provinces meet on the shore just where a fleet may pass."""
    if strangers := outlines.areas.keys() ^ board.terrain.keys():
        yield f"only the map or only the scenario has {', '.join(sorted(strangers))}"
        return
    borders = {(a, b) for a in board.terrain for b in board.borders(a)}
    yield from border_faults(outlines, borders)
    solids = {name: solid(area.shape) for name, area in outlines.areas.items()}
    for a, b in sorted(borders):
        if a < b and "sea" not in (board.terrain[a], board.terrain[b]):
            meets = _meet_on_the_shore(a, b, solids, board)
            if meets != (b in board.reach("F", a)):
                yield f"{a} and {b} should {'not ' * meets}meet on the shore"


def _meet_on_the_shore(a: str, b: str, solids: Mapping[str, Geometry], board: Board) -> bool:
    border = solids[a] & solids[b]
    return any(border.intersects(solids[s]) for s in board.borders(a) if board.terrain[s] == "sea")
