"""Reads the orders that spend gold or arrange units. `sheet.review` checks what they add up to."""

from judge.games.dragon_king.economy.building import open_cities
from judge.games.dragon_king.figures import (
    ARMY_LIMIT,
    CASTER_COSTS,
    CONQUEST_SURCHARGE,
    FREE_ARMIES,
    GARRISON_POINTS,
)
from judge.games.dragon_king.orders import BuildArmy, BuildFleet, BuildUnits, Garrison, Rebuild
from judge.games.dragon_king.reading.parsed import hexes_in, units_in
from judge.games.dragon_king.troops import GARRISON_KINDS, TROOPS
from judge.games.dragon_king.view import View
from judge.rules.orders import Illegal
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Built
from judge.rules.wording import listing


def read_buy(view: View, clause: Clause) -> Built:
    if not clause.children("item"):
        raise Illegal('Name the unit that takes the upgrade, as in "Elite Foot Spellcaster".')
    name, city = clause.find("ARMY"), None
    army = view.army(view.seat, name)
    if name is None:
        city = _city(view, clause, open_cities(view, view.seat))
    elif army and view.stage != "muster" and hexes_in(view, clause) not in ([], [army.at]):
        raise Illegal(f"{name} is in {view.scenario.label(army.at)}. Give the city or the army.")
    at = view.scenario.hex_of[city] if city else army.at if army else ""
    extra = CONQUEST_SURCHARGE * view.is_conquered(at)
    return tuple(BuildUnits(*_item(item), city, name, extra) for item in clause.children("item"))


def read_wish_list(view: View, clause: Clause) -> Built:
    """`Red: 2 Scouts`. After the muster it might only describe the army."""
    if view.stage != "muster":
        items = ", ".join("{} {}".format(*_item(item)) for item in clause.children("item"))
        raise Illegal("To buy units, write BUILD.", f"BUILD {items} FOR {clause.get('ARMY')}")
    return read_buy(view, clause)


def read_raise_army(view: View, clause: Clause) -> Built:
    free, unused = view.stage == "muster", view.unused_armies(view.seat)
    name = clause.find("ARMY")
    if free and name not in FREE_ARMIES:
        raise Illegal(
            f"You start with two armies, {listing(FREE_ARMIES)}, and can raise more from turn 1. "
            "Name one of them to choose its city."
        )
    if name is None and not unused:
        raise Illegal("You have an army of every name, and can raise no more.")
    return BuildArmy(name or unused[0], _city(view, clause, open_cities(view, view.seat)), free)


def read_launch(view: View, clause: Clause) -> Built:
    ports = [city.name for city in view.cities_of(view.seat) if city.port]
    count, free = _count(clause), view.stage == "muster"
    if free and count > 1:
        raise Illegal("You start with one fleet, and can build more from turn 1.")
    return (BuildFleet(_city(view, clause, ports), free),) * count


def read_rebuild(view: View, clause: Clause) -> Built:
    troops = clause.child("troops")
    enlisted = [(f, unit) for f in view.forces_of(view.seat) if f.army for unit in f.units]
    orders = []
    for force, unit in units_in(view, troops) if troops else enlisted:
        if not force.army:
            raise Illegal(f"{unit.id} is loose, and only units in an army can rebuild.")
        if unit.is_whole and troops and troops.has("UNIT"):
            raise Illegal(f"{unit.id} is already at its full strength of {unit.sp}.")
        if not unit.is_whole:
            meaning = (
                f"Brings {unit.id} ({unit.kind}) from {unit.sp} to {unit.rebuilt_sp} strength, "
                f"for {unit.rebuilding_cost} gold."
            )
            orders.append(Rebuild(unit.id, meaning))
    if not orders:
        whose = troops.get("ARMY") if troops else "your armies"
        raise Illegal(f"No unit of {whose} is below full strength.")
    return tuple(orders)


def read_garrison(view: View, clause: Clause) -> Built:
    if view.stage != "muster":
        kind = view.garrisons[str(view.seat)]
        raise Illegal(f"Garrisons are chosen once, in the muster. Yours are {kind}.")
    kind = clause.get("TROOP")
    if kind not in GARRISON_KINDS:
        raise Illegal(
            f"A garrison has {GARRISON_POINTS} points, and {kind} cost {TROOPS[kind].cost}. "
            f"Choose {listing(GARRISON_KINDS, 'or')}."
        )
    return Garrison(kind)


def read_disband(view: View, clause: Clause) -> Built:
    troops = clause.child("troops")
    unit = (troops and troops.find("UNIT")) or "U3"
    raise Illegal(
        "Nothing can be disbanded or sold, and nothing costs gold to keep. An army can leave a "
        f'unit behind as it marches, with "ASSIGN {unit} TO LOOSE".'
    )


def _count(clause: Clause) -> int:
    count = int(clause.find("NUMBER") or clause.find("COUNT") or 1)
    if not 1 <= count <= ARMY_LIMIT:
        raise Illegal(f"Build from 1 to {ARMY_LIMIT} at a time.")
    return count


def _item(item: Clause) -> tuple[int, str]:
    casters = [name for name in CASTER_COSTS if item.has(name.upper())]
    if len(casters) > 1:
        raise Illegal("A unit can be a Spellcaster or a Wizardling, but not both.")
    wings = ["Flying"] if item.has("FLYING") else []
    return _count(item), " ".join((*wings, item.get("TROOP"), *casters))


def _city(view: View, clause: Clause, choices: list[str]) -> str:
    if named := hexes_in(view, clause):
        return view.scenario.name(named[0])
    if len(choices) == 1:
        return choices[0]
    if not choices:
        raise Illegal("You have no city where that can be built.")
    army = ", or FOR and an army that is in one" if clause.rule == "buy" else ""
    raise Illegal(f"Where? End the line with AT {listing(choices, 'or')}{army}.")
