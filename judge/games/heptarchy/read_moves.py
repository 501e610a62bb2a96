"""Reads the orders of a movement season."""

from msgspec.structs import replace

from judge.games.heptarchy.orders import (
    Authorize,
    Convert,
    Convoy,
    Move,
    Nerve,
    Stand,
    Support,
    UnitOrder,
)
from judge.games.heptarchy.reach import can_arrive, ferries, support_reach
from judge.games.heptarchy.read_plans import retreat_order
from judge.games.heptarchy.view import View
from judge.rules.armies.board import KIND_NAMES, Unit
from judge.rules.armies.orders import IF_BEATEN
from judge.rules.armies.parsed import (
    kind_of,
    named,
    other_unit,
    pick_unit,
    why_no_move,
    wrong_kind,
    wrong_owner,
)
from judge.rules.orders import Entry, Illegal, Note
from judge.rules.reading.grammar import Clause
from judge.rules.wording import listing


def read_unit_order(view: View, seat: str, clause: Clause) -> tuple[Entry | Note, ...]:
    wanted = named(clause.need("unit", "typed_unit"))
    unit = pick_unit(wanted, view.units_of(seat))
    order, *notes = _READERS[clause.rule](view, unit, clause)
    if mistake := wrong_kind(wanted, unit):
        raise Illegal(mistake, order.text, unlikely=True)
    if fallback := clause.child("fallback"):
        battlefield = clause.get("PLACE") if clause.rule == "move" else unit.space
        return (order, retreat_order(view, battlefield, fallback, unit.kind), *notes, IF_BEATEN)
    return (order, *notes)


def read_authorize(view: View, seat: str, clause: Clause) -> Authorize:
    armies = [unit for unit in view.units_of(seat) if unit.kind == "A"]
    army, to = pick_unit(named(clause.need("unit")), armies, "army"), clause.get("PLACE")
    if not ferries(view, army, to):
        raise Illegal(f"No fleet is placed to carry an army from {army.space} to {to}.")
    return Authorize(army.space, to, _nerve(clause))


Read = tuple[UnitOrder] | tuple[UnitOrder, Note]


def _move(view: View, unit: Unit, clause: Clause) -> Read:
    to, reach = clause.get("PLACE"), view.scenario.reach(unit.kind, unit.space)
    if to == unit.space:
        return (Stand(unit),)
    by_sea = clause.child("route") is not None
    if to in reach and not by_sea:
        return (Move(unit, to, _nerve(clause)),)
    if fleets := ferries(view, unit, to):
        fleet = min(fleets, key=lambda fleet: fleet.power != unit.power)
        needs = f'"{Convoy(fleet, unit.space, to).text}"'
        if fleet.power != unit.power:
            needs += f' from {fleet.power}, and "{Authorize(unit.space, to).text}" from you'
        note = f"In Heptarchy a convoyed army stands. To reach {to} by sea it needs {needs}."
        return Stand(unit, _nerve(clause)), Note(note)
    if by_sea and to in reach:
        raise Illegal(f"No fleet is placed to carry it to {to}.", Move(unit, to).text)
    raise Illegal(why_no_move(view, unit, to))


def _stand(view: View, unit: Unit, clause: Clause) -> Read:
    nerve = _nerve(clause)
    if nerve == "FIGHT":
        return (Stand(unit),)
    if unit.kind == "F":
        raise Illegal("Only a unit that moves or is convoyed can withdraw.", Stand(unit).text)
    return Stand(unit, nerve), Note("If it is attacked where it stands, it must still fight.")


def _support(view: View, unit: Unit, clause: Clause) -> Read:
    helped = clause.need("helped")
    origin, space = helped.get("PLACE"), clause.find("PLACE") or helped.get("PLACE")
    if origin == unit.space or space == unit.space:
        raise Illegal("A unit cannot support itself, or a move into its own space.")
    if space not in (reach := support_reach(view, unit)):
        raise Illegal(
            f"The {KIND_NAMES[unit.kind]} in {unit.space} cannot support into {space}. "
            f"It can support into {listing(reach, 'or')}."
        )
    order = Support(unit, helped_kind=None, origin=None, space=space, points=view.aid_in(space))
    if origin == space:
        return (_support_in_place(view, order, helped),)
    mover = _other_unit(view, helped)
    if not can_arrive(view, mover, space):
        raise Illegal(f"{mover.text} cannot get to {space} this season.")
    order = replace(order, helped_kind=mover.kind, origin=origin)
    if mistake := wrong_kind(named(helped), mover):
        raise Illegal(mistake, order.text)
    return (order,)


def _support_in_place(view: View, order: Support, helped: Clause) -> Support:
    """A support that names only a space: for an own unit that fights there, else for its holder."""
    holder = view.unit_at(order.space)
    possible = [
        unit
        for unit in view.units_of(order.unit.power)
        if unit != order.unit and can_arrive(view, unit, order.space)
    ] + ([holder] if holder else [])
    kind, kingdom = kind_of(helped), helped.find("POWER")
    fitting = [u for u in possible if kind in (None, u.kind) and kingdom in (None, u.power)]
    if not fitting:
        if holder is None:
            raise Illegal(
                f"{order.space} is empty, and no such unit of yours can get there. To support a "
                f"foreign unit's move, name it: {order.unit.text} S A ... - {order.space}."
            )
        raise Illegal(
            f"The unit there is {holder.power}'s {holder.text}.",
            replace(order, helped_kind=holder.kind).text,
        )
    kinds = {unit.kind for unit in fitting}
    return replace(order, helped_kind=kinds.pop() if len(kinds) == 1 else None)


def _convoy(view: View, unit: Unit, clause: Clause) -> Read:
    if unit.kind != "F":
        raise Illegal("Only a fleet can convoy.")
    helped, to = clause.need("helped"), clause.get("PLACE")
    army = _other_unit(view, helped)
    if army.kind != "A":
        raise Illegal(f"The unit in {army.space} is a fleet, and only armies are convoyed.")
    if unit not in ferries(view, army, to):
        board = view.scenario
        coasts = [space for space in board.reach("F", unit.space) if board.can_hold("A", space)]
        raise Illegal(
            "A convoy is one fleet, carrying an army between two coasts that it touches. "
            f"{unit.text} touches {listing(coasts) or 'none'}."
        )
    order = Convoy(unit, army.space, to)
    if mistake := wrong_kind(named(helped), army):
        raise Illegal(mistake, order.text)
    if army.power == unit.power:
        return (replace(order, nerve=_nerve(clause)),)
    if _nerve(clause) != "FIGHT":
        raise Illegal(f"Only {army.power} can say whether its army withdraws.", order.text)
    return order, Note(f'{army.power} must send "{Authorize(army.space, to).text}" this season.')


def _convert(view: View, unit: Unit, clause: Clause) -> Read:
    if view.scenario.terrain[unit.space] != "coast" or unit.space not in view.scenario.cities:
        lack = "is inland" if view.scenario.terrain[unit.space] == "inland" else "has no city"
        raise Illegal(f"Units convert only in a coastal city, and {unit.space} {lack}.")
    if kind_of(clause) == unit.kind:
        raise Illegal(f"{unit.text} is one already, so converting would make it the other kind.")
    return (Convert(unit),)


def _other_unit(view: View, helped: Clause) -> Unit:
    unit = other_unit(view, named(helped))
    if mistake := wrong_owner(named(helped), unit):
        raise Illegal(mistake)
    return unit


def _nerve(clause: Clause) -> Nerve:
    withdrawal = clause.child("withdrawal")
    if withdrawal is None or withdrawal.has("FIGHT"):
        return "FIGHT"
    return "WITHDRAW IF OUTNUMBERED" if withdrawal.has("OUTNUMBERED") else "WITHDRAW"


_READERS = {
    "move": _move,
    "stand": _stand,
    "support": _support,
    "convoy": _convoy,
    "convert": _convert,
}
