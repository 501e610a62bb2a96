"""Reads retreats, builds and removals, which may be written before they are due."""

from judge.games.heptarchy.reach import can_arrive
from judge.games.heptarchy.retreats import refuges
from judge.games.heptarchy.view import View
from judge.rules.armies.board import Kind
from judge.rules.armies.orders import IF_BEATEN, Retreat
from judge.rules.armies.parsed import named, pick_unit
from judge.rules.armies.read_adjustments import read_adjustment
from judge.rules.armies.read_unnamed import check_no_removal_is_due, retreating_unit
from judge.rules.orders import Entry, Illegal, Note
from judge.rules.reading.grammar import Clause
from judge.rules.wording import listing


def read_plan(view: View, seat: str, clause: Clause) -> tuple[Entry | Note, ...]:
    if clause.rule in ("retreat", "bare_retreat"):
        order = read_retreat(view, seat, clause)
        return (order,) if view.stage == "retreats" else (order, IF_BEATEN)
    if clause.rule == "waive":
        raise Illegal("A build cannot be waived in Heptarchy: units are made to equal cities.")
    if clause.rule in ("remove", "bare_remove") and _is_beaten(view, seat, clause):
        raise Illegal("A beaten unit must retreat if it can. It cannot be disbanded instead.")
    if clause.rule == "bare_remove":
        check_no_removal_is_due(view, seat)
        return ()
    return read_adjustment(view, seat, clause)


def retreat_order(view: View, space: str, clause: Clause, kind: Kind | None) -> Retreat:
    reach = view.scenario.reach(kind, space) if kind else view.scenario.borders(space)
    choices = tuple(dict.fromkeys(clause.all("PLACE")))
    for choice in choices:
        if choice not in reach:
            raise Illegal(
                f"A unit beaten in {space} cannot retreat to {choice}. "
                f"It could go to {listing(reach, 'or') or 'nowhere'}."
            )
    return Retreat(space, choices)


def read_retreat(view: View, seat: str, clause: Clause) -> Retreat:
    if view.stage == "adjustments":
        raise Illegal("Nothing moves in Winter.")
    subject = clause.child("unit", "typed_unit")
    wanted = named(subject) if subject else retreating_unit(view, view.at_risk(seat), clause)
    space = wanted.space
    if view.stage == "movement":
        own = view.units_of(seat)
        if not any(unit.space == space or can_arrive(view, unit, space) for unit in own):
            raise Illegal(
                f"No unit of yours can fight in {space} this season. "
                "A retreat names the space of the battle, and then where to go.",
                unlikely=True,
            )
        return retreat_order(view, space, clause, None)
    what = "unit in battle" if view.stage == "battles" else "beaten unit"
    unit = pick_unit(wanted, view.at_risk(seat), what)
    order = retreat_order(view, space, clause, unit.kind)
    open_spaces = refuges(view, unit)
    if not set(order.choices) & set(open_spaces):
        raise Illegal(
            f"A retreat needs an empty space. {unit.text} can go to "
            f"{listing(open_spaces, 'or') or 'nowhere'}."
        )
    return order


def _is_beaten(view: View, seat: str, clause: Clause) -> bool:
    spaces = {each.unit.space for each in view.dislodged if each.unit.power == seat}
    subject = clause.child("unit")
    return subject.get("PLACE") in spaces if subject else bool(view.at_risk(seat))
