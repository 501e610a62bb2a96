"""Finds the places and units that a parsed order names."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from judge.rules.armies.board import Kind, Unit, split_berth
from judge.rules.armies.holdings import Holdings
from judge.rules.armies.orders import a_unit
from judge.rules.orders import Illegal
from judge.rules.reading.grammar import Clause, Leaf
from judge.rules.reading.pieces import Pieces
from judge.rules.wording import listing

_COASTS = {"NORTH": "nc", "EAST": "ec", "SOUTH": "sc", "WEST": "wc"}


class Place(NamedTuple):
    space: str
    coast: str = ""


class Named(NamedTuple):
    """A unit as an order describes it, which may be wrongly."""

    space: str
    kind: Kind | None
    power: str | None


def places(clause: Clause) -> list[Place]:
    found = []
    for part in clause.parts:
        if isinstance(part, Leaf):
            if part.terminal == "PLACE":
                found.append(Place(*split_berth(part.value)))
        elif part.rule == "shore":
            coast = next(code for terminal, code in _COASTS.items() if part.has(terminal))
            found.append(Place(split_berth(part.get("PLACE"))[0], coast))
    return found


def kind_of(clause: Clause) -> Kind | None:
    """The kind of unit that a clause names, if it names one."""
    for part in (clause.child("kind") or clause).parts:
        if isinstance(part, Leaf) and part.terminal.endswith(("ARMY", "FLEET")):
            return "A" if part.terminal.endswith("ARMY") else "F"
    return None


def named(clause: Clause) -> Named:
    return Named(places(clause)[0].space, kind_of(clause), clause.find("POWER"))


def pick_unit(wanted: Named, candidates: Sequence[Unit], what: str = "unit") -> Unit:
    """The one of a power's own units that is meant."""
    for unit in candidates:
        if unit.space == wanted.space:
            return unit
    have = f" You have {listing(unit.text for unit in candidates)}." if candidates else ""
    raise Illegal(f"You have no {what} in {wanted.space}.{have}", unlikely=True)


def own_pieces(holdings: Holdings, seat: str | None, beaten: Iterable[Unit]) -> Pieces:
    own = {unit.space for unit in (*holdings.units, *beaten) if unit.power == seat}
    return Pieces(own, ("PLACE",), holdings.scenario.places)


def own_examples(holdings: Holdings, seat: str | None, stage: str, form: str) -> list[str]:
    """A move, if units can move now, and the first order on the seat's form."""
    units = holdings.units_of(seat) if stage == "movement" else []
    reach = holdings.scenario.reach
    moves = [f"{u.text} - {to}" for u in units if u.kind == "A" for to in reach("A", u.space)]
    return [*moves[-1:], *[line for line in form.splitlines() if line[0] != "#"][:1]]


def other_unit(holdings: Holdings, wanted: Named) -> Unit:
    """The unit, of any power, that is to be supported or convoyed."""
    unit = holdings.unit_at(wanted.space)
    if unit is None:
        raise Illegal(f"There is no unit in {wanted.space}.")
    return unit


def wrong_kind(wanted: Named, unit: Unit) -> str | None:
    """A sentence to say so, if a fleet is called an army or an army a fleet."""
    if wanted.kind in (None, unit.kind):
        return None
    return f"The unit in {unit.space} is {a_unit(unit.kind)}."


def wrong_owner(wanted: Named, unit: Unit) -> str | None:
    if wanted.power in (None, unit.power):
        return None
    return f"{unit.text} belongs to {unit.power}, not {wanted.power}."


def check_writer(power: str | None, seat: str) -> None:
    if power not in (None, seat):
        raise Illegal(f"You play {seat}, not {power}.", unlikely=True)


def no_order(unit: Named, stay: str) -> Illegal:
    text = f"{unit.kind} {unit.space} {stay}"
    return Illegal(f'This names a unit but gives it no order. To stay, write "{text}".')


def not_now(accepted: str) -> Illegal:
    return Illegal(
        f"No unit can be given that order now. I can take only {accepted}; "
        "send your moves when the next season opens."
    )


def why_no_move(holdings: Holdings, unit: Unit, to: str) -> str:
    """Why the unit cannot cross a border into the space, and where it can go instead."""
    board = holdings.scenario
    if to in board.impassable:
        fault = f"{to} is impassable."
    elif not board.can_hold(unit.kind, to):
        fault = "An army cannot put to sea." if unit.kind == "A" else f"{to} is inland."
    elif to in board.reach(unit.kind, unit.space):
        fault = f"{unit.text} is on the wrong coast for {to}."
    elif to in board.borders(unit.space):
        fault = f"{unit.space} and {to} share no stretch of coast for a fleet to follow."
    else:
        fault = f"{unit.space} does not border {to}."
    return f"{fault} It can move to {listing(board.landings(unit), 'or') or 'nowhere'}."
