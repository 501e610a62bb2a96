"""Reads retreats, builds and removals, which may be written before they are due."""

from collections.abc import Sequence

from judge.games.diplomacy.convoys import can_be_carried
from judge.games.diplomacy.orders import Disband, Waive
from judge.games.diplomacy.parsed import Gist
from judge.games.diplomacy.view import View
from judge.rules.armies.board import Unit, berth, split_berth
from judge.rules.armies.orders import IF_BEATEN, Retreat
from judge.rules.armies.parsed import (
    Named,
    Place,
    pick_unit,
    why_no_move,
    wrong_kind,
    wrong_owner,
)
from judge.rules.armies.read_adjustments import check_build_is_due, check_season, read_adjustment
from judge.rules.armies.read_unnamed import (
    check_no_removal_is_due,
    retreating_unit,
    which_to_remove,
)
from judge.rules.orders import Entry, Illegal, Note
from judge.rules.reading.phrase import Slip
from judge.rules.wording import listing


def read_plan(view: View, seat: str, gist: Gist) -> tuple[Entry | Note, ...]:
    clause = gist.clause
    if clause.rule in ("retreat", "bare_retreat"):
        return read_retreat(view, seat, gist)
    if clause.rule == "bare_remove":
        check_no_removal_is_due(view, seat)
        if len(beaten := [each.unit for each in view.dislodged_of(seat)]) > 1:
            raise which_to_remove(beaten, "DISBAND")
        return tuple(map(Disband, beaten))
    if clause.rule == "waive":
        check_season(view)
        check_build_is_due(view, seat)
        return (Waive(),)
    if clause.rule == "remove" and view.stage == "retreats":
        wanted, beaten = gist.units[0], [each.unit for each in view.dislodged_of(seat)]
        if view.season == "Spring" or wanted.space in (unit.space for unit in beaten):
            unit = pick_unit(wanted, beaten, "dislodged unit")
            return Disband(unit), *slips(wanted, unit)
    return read_adjustment(view, seat, clause)


def read_retreat(view: View, seat: str, gist: Gist) -> tuple[Entry | Note, ...]:
    """A retreat, or a move written when retreats are due."""
    if view.stage == "adjustments":
        raise Illegal("Nothing moves in Winter.")
    dislodged, choices = {beaten.unit: beaten for beaten in view.dislodged_of(seat)}, gist.places
    wanted = gist.units[0] if gist.units else retreating_unit(view, list(dislodged), gist.clause)
    if view.stage == "movement":
        unit = pick_unit(wanted, view.units_of(seat))
        return retreat_order(view, unit, choices), *slips(wanted, unit), IF_BEATEN
    beaten = dislodged[pick_unit(wanted, list(dislodged), "dislodged unit")]
    refuges = view.refuges(beaten)
    can_go = f"It can go to {listing(refuges, 'or') or 'nowhere'}, or disband."
    if gist.by_sea:
        raise Illegal(f"A retreat is to a neighbouring space, and never by convoy. {can_go}")
    for space, _ in choices:
        if space not in view.scenario.landings(beaten.unit):
            raise Illegal(f"{beaten.unit.text} cannot reach {space}. {can_go}")
    order = retreat_order(view, beaten.unit, choices)
    if not set(order.choices).intersection(refuges):
        raise Illegal(
            f"{_why_closed(view, beaten.unit, split_berth(order.choices[0])[0])} {can_go}"
        )
    return order, *slips(wanted, beaten.unit)


def retreat_order(view: View, unit: Unit, choices: Sequence[Place]) -> Retreat:
    for space, _ in choices:
        if space not in view.scenario.landings(unit):
            raise Illegal(f"That is no retreat. {why_no_move(view, unit, space)}")
    berths = [berth(choice.space, landing_coast(view, unit, choice)) for choice in choices]
    return Retreat(unit.space, tuple(dict.fromkeys(berths)))


def landing_coast(view: View, unit: Unit, to: Place) -> str:
    """Which of a neighbour's coasts is meant. It need be named only if there is a choice."""
    coasts = view.scenario.landings(unit)[to.space]
    if len(coasts) == 1 and not (coasts[0] and to.coast):
        return coasts[0]
    if to.coast in coasts:
        return to.coast
    berths = listing((berth(to.space, coast) for coast in coasts), "or")
    if to.coast:
        raise Illegal(f"{unit.text} cannot reach {berth(*to)}, but only {berths}.")
    raise Illegal(f"{unit.text} can reach more than one coast of {to.space}. Write {berths}.")


def slips(wanted: Named, unit: Unit) -> tuple[Note, ...]:
    """A wrong kind or owner does not spoil an order, since a space holds only one unit."""
    mistake = wrong_kind(wanted, unit) or wrong_owner(wanted, unit)
    return (Slip(mistake),) if mistake else ()


def _why_closed(view: View, beaten: Unit, space: str) -> str:
    """The position keeps no record of the moves, but it usually allows only one of the causes."""
    if space in view.occupants:
        return f"{space} is occupied."
    attacker = view.unit_at(beaten.space)
    if attacker and space not in view.scenario.landings(attacker):
        return f"{space} was left empty by a standoff."
    rivals = [
        unit
        for unit in (*view.units, *(each.unit for each in view.dislodged))
        if unit != attacker
        if space in view.scenario.landings(unit) or can_be_carried(view, unit, space)
    ]
    if len(rivals) < 2:
        return f"The attack came from {space}."
    return f"{space} is barred by the attack from there or by a standoff: the result says which."
