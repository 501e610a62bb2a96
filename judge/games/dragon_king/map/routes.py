"""What a march costs, how far it gets, and the best way from one hex to another."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from judge.games.dragon_king.figures import FOOT_MOVE
from judge.games.dragon_king.map.board import Board
from judge.games.dragon_king.troops import Unit
from judge.rules.paths import cheapest_first, nearest_first

_COSTS = {"clear": 1, "desert": 1, "woods": 2, "rough": 2, "mountain": 2, "swamp": 2}
_DETOUR = 2
"""The turns that a chosen route will spend to keep clear of a hex that would stop it."""


class Gait(NamedTuple):
    move: int = FOOT_MOVE
    mounted: bool = False
    flying: bool = False


class _Progress(NamedTuple):
    halted: bool = False
    spent: int = 0
    off_road: bool = False


_Way = tuple[int, _Progress, tuple[str, ...]]
"""The whole turns taken, the progress in the last, and the hexes."""


def gait_of(units: Iterable[Unit]) -> Gait:
    """The slowest Move, and the dearest cost for each hex. With no units, that of foot."""
    troops = [unit.troop for unit in units]
    if not troops:
        return Gait()
    return Gait(
        min(troop.move for troop in troops),
        any(troop.mounted and not troop.flying for troop in troops),
        all(troop.flying for troop in troops),
    )


def by_road(board: Board, way: Sequence[str]) -> bool:
    return all(board.is_road(*step) for step in pairwise(way))


def costs(board: Board, gait: Gait, way: Sequence[str], bonus: int = 0) -> list[int]:
    """The cost of each step that can be taken this turn. The way starts where the force is."""
    paid, so_far = [], _Progress()
    for start, end in pairwise(way):
        after = _step(board, gait, so_far, start, end, bonus)
        if after is None:
            break
        paid.append(after.spent - so_far.spent)
        so_far = after
    return paid


def route(
    board: Board, gait: Gait, start: str, goal: str, shunned: Collection[str] = ()
) -> list[str] | None:
    """The hexes after `start` that reach the goal in the fewest turns, then the fewest points."""

    def onward(way: _Way) -> Iterator[_Way]:
        turns, so_far, hexes = way
        for there in board.land_around[here := hexes[-1]]:
            if there not in hexes:
                delay = _DETOUR if there in shunned and there != goal else 0
                if after := _step(board, gait, so_far, here, there):
                    yield turns + delay, after, (*hexes, there)
                elif after := _step(board, gait, _Progress(), here, there):
                    yield turns + delay + 1, after, (*hexes, there)

    first: _Way = (0, _Progress(), (start,))
    ways = cheapest_first(first, onward, lambda way: (way[2][-1], way[1].off_road))
    return next((list(hexes[1:]) for _, _, hexes in ways if hexes[-1] == goal), None)


def sea_route(board: Board, start: str, goals: Collection[str]) -> list[str] | None:
    """The sea hexes after `start` that lead soonest to one of the goals."""
    ways = nearest_first(start, board.sea_around.__getitem__)
    return next((list(way[1:]) for way in ways if way[-1] in goals), None)


@lru_cache(maxsize=1 << 15)
def _step(
    board: Board, gait: Gait, so_far: _Progress, start: str, end: str, bonus: int = 0
) -> _Progress | None:
    """None if the step must wait for another turn. A turn's first step never does."""
    road, terrain = board.is_road(start, end), board.terrain[end]
    if road or gait.flying:
        cost, halts = 1, False
    elif board.is_unbridged(start, end):
        return None if so_far.spent else _Progress(True, gait.move, True)
    elif terrain == "swamp" and board.terrain[start] != "swamp":
        cost, halts = 1, True
    else:
        cost, halts = _COSTS[terrain] + (terrain == "mountain" and gait.mounted), False
    after = _Progress(halts, so_far.spent + cost, so_far.off_road or not road)
    allowance = gait.move + bonus + (not after.off_road)
    return None if so_far.halted or (so_far.spent and after.spent > allowance) else after
