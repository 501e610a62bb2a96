"""Reads the orders of a movement season. Only an order that could succeed is legal."""

from judge.games.diplomacy.convoys import can_be_carried, is_link, is_voyage, route
from judge.games.diplomacy.orders import Convoy, Hold, Move, Support, UnitOrder
from judge.games.diplomacy.parsed import Gist
from judge.games.diplomacy.read_plans import landing_coast, retreat_order, slips
from judge.games.diplomacy.view import View
from judge.rules.armies.board import Unit
from judge.rules.armies.orders import IF_BEATEN
from judge.rules.armies.parsed import Place, other_unit, pick_unit, why_no_move
from judge.rules.orders import Entry, Illegal, Note
from judge.rules.wording import listing

_Read = tuple[UnitOrder, *tuple[Note, ...]]


def read_unit_order(view: View, seat: str, gist: Gist) -> tuple[Entry | Note, ...]:
    wanted = gist.units[0]
    unit = view.unit_at(wanted.space)
    if unit is None or unit.power != seat:
        unit = pick_unit(wanted, view.units_of(seat))
    read = _READERS[gist.clause.rule](view, unit, gist) + slips(wanted, unit)
    return (*read, retreat_order(view, unit, gist.fallback), IF_BEATEN) if gist.fallback else read


def _hold(view: View, unit: Unit, gist: Gist) -> _Read:
    return (Hold(unit),)


def _move(view: View, unit: Unit, gist: Gist) -> _Read:
    to = gist.places[-1]
    if gist.by_sea:
        return _voyage(view, unit, to, [stop.space for stop in gist.places[:-1]])
    if to.space in view.scenario.landings(unit):
        return (Move(unit, to.space, landing_coast(view, unit, to)),)
    if to.space == unit.space:
        if unit.coast and to.coast not in ("", unit.coast):
            raise Illegal("A fleet cannot go straight from one coast of a space to another.")
        return (Hold(unit),)
    if can_be_carried(view, unit, to.space):
        return (Move(unit, to.space, by_convoy=True),)
    reason = why_no_move(view, unit, to.space)
    if is_voyage(view.scenario, unit, to.space):
        reason += " No chain of fleets at sea could convoy it there."
    raise Illegal(reason)


def _voyage(view: View, army: Unit, to: Place, seas: list[str]) -> _Read:
    board = view.scenario
    direct = Move(army, to.space).text if to.space in board.landings(army) else None
    if army.kind != "A" or any(board.terrain[sea] != "sea" for sea in seas):
        raise Illegal("A unit moves one space, unless it is an army convoyed over seas.", direct)
    if not can_be_carried(view, army, to.space):
        raise Illegal(f"No chain of fleets at sea could convoy {army.text} to {to.space}.", direct)
    order = Move(army, to.space, by_convoy=True)
    if not seas:
        return (order,)
    if route(board, view.manned_seas & set(seas), army.space, to.space):
        return order, Note("It takes any route on which fleets convoy it.")
    return order, Note("The seas that you name are no chain of fleets, but any route will do.")


def _support(view: View, unit: Unit, gist: Gist) -> _Read:
    wanted, move = gist.units[1], gist.places
    to = move[0] if move else Place(wanted.space)
    if unit.space in (wanted.space, to.space):
        raise Illegal("A unit cannot support itself, or a move into its own space.")
    if to.space not in (reach := view.scenario.landings(unit)):
        raise Illegal(
            f"{unit.text} cannot move to {to.space}, so it cannot support there. "
            f"It can support into {listing(reach, 'or') or 'nowhere'}."
        )
    helped = other_unit(view, wanted)
    if to.space != helped.space:
        return _support_of_move(view, unit, helped, to), *slips(wanted, helped)
    order = Support(unit, helped)
    # The DATC takes this for a convoy back to where it began (6.A.5), which is illegal.
    if move and helped.kind == "A" and view.scenario.terrain[to.space] == "coast":
        raise Illegal("An army cannot move, or be convoyed, to its own space.", order.text)
    return order, *slips(wanted, helped)


def _support_of_move(view: View, unit: Unit, mover: Unit, to: Place) -> Support:
    if coasts := view.scenario.landings(mover).get(to.space):
        is_exact = to.coast and coasts != ("",)
        return Support(unit, mover, to.space, landing_coast(view, mover, to) if is_exact else "")
    if not can_be_carried(view, mover, to.space):
        raise Illegal(f"{mover.text} cannot get to {to.space} this season.")
    if not route(view.scenario, view.manned_seas - {unit.space}, mover.space, to.space):
        raise Illegal(
            f"{mover.text} needs this fleet to convoy it, and a fleet cannot do both.",
            Convoy(unit, mover, to.space).text,
        )
    return Support(unit, mover, to.space)


def _convoy(view: View, unit: Unit, gist: Gist) -> _Read:
    board, wanted, to = view.scenario, gist.units[1], gist.places[0].space
    if board.terrain[unit.space] != "sea":
        raise Illegal("Only a fleet at sea can convoy.")
    army, seas = other_unit(view, wanted), view.manned_seas
    if army.kind != "A":
        raise Illegal(f"The unit in {army.space} is a fleet, and only armies are convoyed.")
    if not can_be_carried(view, army, to):
        raise Illegal(f"No chain of fleets at sea could convoy {army.text} to {to}.")
    if not is_link(board, seas, unit.space, army.space, to):
        raise Illegal(
            f"No route from {army.space} to {to} needs {unit.text}. "
            f"One runs through {listing(route(board, seas, army.space, to))}."
        )
    return Convoy(unit, army, to), *slips(wanted, army)


_READERS = {"move": _move, "hold": _hold, "support": _support, "convoy": _convoy}
