"""Finds the seat's own pieces in a parsed line."""

from judge.games.dragon_king.figures import ARMY_OR_FLEET_COST
from judge.games.dragon_king.orders import Troops
from judge.games.dragon_king.state import Fleet, Force
from judge.games.dragon_king.troops import Unit
from judge.games.dragon_king.view import View
from judge.rules.orders import Illegal
from judge.rules.reading.grammar import Clause, Leaf
from judge.rules.wording import listing


def hexes_in(view: View, clause: Clause, terminal: str = "PLACE") -> list[str]:
    return [view.scenario.hex_of[name] for name in clause.all(terminal)]


def origin_in(view: View, clause: Clause) -> str | None:
    return next(iter(hexes_in(view, clause, "ORIGIN")), None)


def own_army(view: View, name: str) -> Force:
    if army := view.army(view.seat, name):
        return army
    armies = listing(force.army for force in view.forces_of(view.seat) if force.army)
    raise Illegal(f"You have no {name} army. Yours: {armies or 'none'}.", unlikely=True)


def own_unit(view: View, name: str) -> tuple[Force, Unit]:
    found = view.find_unit(name)
    if found is None or found[0].seat != view.seat:
        raise Illegal(f"{name} is not one of your units.", unlikely=True)
    return found


def own_fleet(view: View, name: str) -> Fleet:
    fleet = view.fleet(name)
    if fleet is None or fleet.seat != view.seat:
        yours = listing(each.id for each in view.fleets_of(view.seat)) or "none"
        raise Illegal(f"{name} is not one of your fleets. Yours: {yours}.", unlikely=True)
    return fleet


def units_in(view: View, troops: Clause) -> list[tuple[Force, Unit]]:
    """Each unit that is named, or that is in the army named."""
    if troops.find("KINGDOM") not in (None, view.seat):
        raise Illegal(f"You give orders only to {view.seat}.")
    if troops.has("ARMY"):
        army = own_army(view, troops.get("ARMY"))
        return [(army, unit) for unit in army.units]
    return [own_unit(view, name) for name in dict.fromkeys(troops.all("UNIT"))]


def units_of_kind(view: View, kind: str, origin: str | None) -> Clause:
    """The `troops` that a kind of unit stands for. Loose ones come first."""
    own = [force for force in view.forces_of(view.seat) if origin in (None, force.at)]
    holding = [force for force in own if any(unit.troop.sort == kind for unit in force.units)]
    forces = [force for force in holding if not force.army] or holding
    if not forces:
        where = f" in {view.scenario.label(origin)}" if origin else ""
        raise Illegal(f"You have no {kind}{where}.", unlikely=True)
    found = [(force, u.id) for force in forces for u in force.units if u.troop.sort == kind]
    if forces[1:]:
        choices = listing((f"{unit} in {view.scenario.label(f.at)}" for f, unit in found), "or")
        raise Illegal(f"Which {kind}? Give the number: {choices}.", unlikely=True)
    return Clause("troops", tuple(Leaf("UNIT", unit) for _, unit in found))


def force_in(view: View, troops: Clause) -> Force:
    """The one force that the named troops are in."""
    forces = [force for force, _ in units_in(view, troops)]
    if troops.has("ARMY"):
        return own_army(view, troops.get("ARMY"))
    if any(force != forces[0] for force in forces):
        raise Illegal("Those units are not together. Give each group a line of its own.")
    return forces[0]


def troops_ashore(view: View, named: Clause | None, origin: str | None) -> Troops:
    """The troops that an order names, or else those at its origin."""
    if named is None:
        assert origin is not None
        here = view.force_at(view.seat, origin)
        if here is None and view.owners.get(origin) != view.seat:
            raise Illegal(f"You have no troops in {view.scenario.label(origin)}.", unlikely=True)
        return Troops(origin, here.army if here else None)
    if (army := named.find("ARMY")) and _may_be_raised(view, army, named):
        return Troops("", army)
    force = force_in(view, named)
    units = tuple(unit.id for unit in force.units if unit.id in named.all("UNIT"))
    if force.aboard:
        raise Illegal(f'{force.name} must land first: write "SAIL {force.aboard} LAND" and a hex.')
    if origin not in (None, force.at):
        raise Illegal(f"{force.name} is in {view.scenario.label(force.at)}, not {origin}.")
    return Troops(force.at, None, units, force.army) if units else Troops(force.at, force.army)


def _may_be_raised(view: View, army: str, named: Clause) -> bool:
    """Whether the same letter does raise it is for the review of the sheet."""
    is_ours = named.find("KINGDOM") in (None, view.seat)
    can_pay = view.gold[str(view.seat)] >= ARMY_OR_FLEET_COST
    return is_ours and can_pay and army in view.unused_armies(view.seat)
