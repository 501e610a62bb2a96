"""Reads retreats, builds and removals, which may be written before they are due."""

from judge.games.heptarchy.orders import Build, Remove, Retreat
from judge.games.heptarchy.parsed import kind_of, pick_unit, wrong_kind
from judge.games.heptarchy.reach import can_arrive
from judge.games.heptarchy.retreats import refuges
from judge.games.heptarchy.state import View
from judge.games.heptarchy.winter import building_sites, surplus
from judge.rules.board import Kind
from judge.rules.orders import Entry, Note
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Illegal
from judge.rules.validation import listing


def read_plan(view: View, seat: str, clause: Clause) -> tuple[Entry | Note, ...]:
    if clause.rule == "retreat":
        return (_retreat(view, seat, clause.need("unit"), clause),)
    if clause.rule == "waive":
        raise Illegal("A build cannot be waived in Heptarchy: units are made to equal cities.")
    if clause.rule == "remove" and _is_beaten(view, seat, clause):
        raise Illegal("A beaten unit must retreat if it can. It cannot be disbanded instead.")
    if view.season == "Spring":
        raise Illegal("Units are built and removed in Winter. You can order it from Fall on.")
    if clause.rule == "remove":
        order: Build | Remove = _remove(view, seat, clause.need("unit"))
        proviso = "It applies only if you then have too many units, and one of them is there."
    else:
        order = _build(view, seat, clause if clause.rule == "build" else clause.need())
        proviso = "It applies only if you then have a build left, and the city is yours and empty."
    return (order,) if view.season == "Winter" else (order, Note(proviso))


def read_retreating_move(view: View, seat: str, clause: Clause) -> Retreat:
    return _retreat(view, seat, clause.need("unit", "typed_unit"), clause)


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


def _retreat(view: View, seat: str, named: Clause, clause: Clause) -> Retreat:
    space = named.get("PLACE")
    if view.stage == "adjustments":
        raise Illegal("Nothing moves in Winter.")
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
    unit = pick_unit(named, view.at_risk(seat), what)
    order = retreat_order(view, space, clause, unit.kind)
    open_spaces = refuges(view, unit)
    if not set(order.choices) & set(open_spaces):
        raise Illegal(
            f"A retreat needs an empty space. {unit.text} can go to "
            f"{listing(open_spaces, 'or') or 'nowhere'}."
        )
    return order


def _is_beaten(view: View, seat: str, clause: Clause) -> bool:
    space = clause.need("unit").get("PLACE")
    return any(each.unit.power == seat and each.unit.space == space for each in view.dislodged)


def _build(view: View, seat: str, clause: Clause) -> Build:
    space, kind, homes = clause.get("PLACE"), kind_of(clause), view.scenario.homes(seat)
    if space not in homes:
        raise Illegal(f"You build only in your home cities: {listing(homes)}.", unlikely=True)
    if view.season == "Winter":
        _check_building_site(view, seat, space)
    if not view.scenario.can_hold("F", space):
        if kind == "F":
            raise Illegal(f"{space} is inland.", Build("A", space).text)
        return Build("A", space)
    if kind is None:
        raise Illegal(f'An army or a fleet? Write "BUILD A {space}" or "BUILD F {space}".')
    return Build(kind, space)


def _check_building_site(view: View, seat: str, space: str) -> None:
    if surplus(view, seat) <= 0:
        raise Illegal(f"You have no build: {_count(view, seat)}.")
    if space not in (sites := building_sites(view, seat)):
        fault = "is occupied" if view.cities.get(space) == seat else "is no longer yours"
        raise Illegal(f"{space} {fault}. You can build in {listing(sites, 'or') or 'no city'}.")


def _remove(view: View, seat: str, named: Clause) -> Remove:
    if view.season != "Winter":
        return Remove(kind_of(named), named.get("PLACE"))
    unit = pick_unit(named, view.units_of(seat))
    if surplus(view, seat) >= 0:
        raise Illegal(f"You have no unit to remove: {_count(view, seat)}.")
    order = Remove(unit.kind, unit.space)
    if mistake := wrong_kind(named, unit):
        raise Illegal(mistake, order.text, unlikely=True)
    return order


def _count(view: View, seat: str) -> str:
    return f"your cities number {len(view.cities_of(seat))}, your units {len(view.units_of(seat))}"
