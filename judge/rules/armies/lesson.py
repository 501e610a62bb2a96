"""Examples for a welcome, from its reader's own corner of the board."""

from typing import NamedTuple

from judge.rules.armies.board import Unit, berth
from judge.rules.armies.holdings import Holdings


class Lesson(NamedTuple):
    """Any of the last three is None on a board that has no such thing."""

    mover: Unit
    to: str
    """Where the mover can go."""
    helper: Unit
    """It can go there too. It is one of the seat's own if there is such a one."""
    convoy: tuple[str, str, str] | None
    """A sea, and two of its shores."""
    port: str | None
    two_coasts: tuple[str, str] | None
    """Where a fleet is, and a coast that it must name."""


def lesson(holdings: Holdings, seat: str) -> Lesson:
    board, own = holdings.scenario, holdings.units_of(seat)
    # Before the first builds, the examples are of the units that it might have.
    own = own or [Unit(seat, city, "A") for city in holdings.cities_of(seat) or board.homes(seat)]
    away = board.distances(None, (unit.space for unit in own))
    nearest = sorted(away, key=lambda space: (away[space], space))
    moves = [(u, to) for u in own for to in board.landings(u) if to not in board.coasts]
    moves.sort(key=lambda move: move[1] in holdings.occupants)
    pairs = ((a, to, b) for a, to in moves for b in own if b != a and to in board.landings(b))
    mover, to = moves[0] if moves else (own[0], own[0].space)
    beside = next((each for each in board.reach(mover.kind, to) if each != mover.space), to)
    mover, to, helper = next(pairs, (mover, to, Unit(seat, beside, mover.kind)))
    seas = (space for space in nearest if board.terrain[space] == "sea")
    shores = ((sea, [x for x in nearest if _is_a_shore(holdings, sea, x)]) for sea in seas)
    splits = (
        (origin, berth(space, coast))
        for space in nearest
        for origin in board.reach("F", space)
        if space in board.coasts and board.terrain[origin] == "sea"
        for coast in board.landings(Unit(seat, origin, "F"))[space][1:]
    )
    return Lesson(
        mover,
        to,
        helper,
        next(((sea, found[0], found[1]) for sea, found in shores if found[1:]), None),
        next((x for x in nearest if x in board.cities and board.terrain[x] == "coast"), None),
        next(splits, None),
    )


def _is_a_shore(holdings: Holdings, sea: str, space: str) -> bool:
    board, unit = holdings.scenario, holdings.unit_at(space)
    has_a_fleet = unit is not None and unit.kind == "F"
    return board.terrain[space] == "coast" and space in board.reach("F", sea) and not has_a_fleet
