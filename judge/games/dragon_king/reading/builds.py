"""Reads the orders that spend gold or arrange units. `sheet.review` checks what they add up to."""

from judge.errors import Refusal
from judge.games.dragon_king.catalogue import wishes_in
from judge.games.dragon_king.economy.building import open_cities
from judge.games.dragon_king.figures import (
    ARMY_LIMIT,
    CONQUEST_SURCHARGE,
    FREE_ARMIES,
    GARRISON_POINTS,
)
from judge.games.dragon_king.orders import BuildArmy, BuildFleet, BuildUnits, Garrison, Rebuild
from judge.games.dragon_king.reading.parsed import hexes_in, units_in
from judge.games.dragon_king.reading.titles import checked_title
from judge.games.dragon_king.troops import STOCK_UPGRADES, TroopType
from judge.games.dragon_king.view import View
from judge.rules.orders import Illegal
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Built
from judge.rules.wording import listing


def read_buy(view: View, clause: Clause) -> Built:
    if not (items := clause.children("item")):
        raise Illegal('Name the unit that takes the upgrade, as in "Elite Foot Spellcaster".')
    name, city = clause.find("ARMY"), None
    army = view.army(view.seat, name)
    if name is None:
        city = _city(view, clause, open_cities(view, view.seat))
    elif army and view.stage != "muster" and hexes_in(view, clause) not in ([], [army.at]):
        raise Illegal(f"{name} is in {view.scenario.label(army.at)}. Give the city or the army.")
    at = view.scenario.hex_of[city] if city else army.at if army else ""
    extra = CONQUEST_SURCHARGE * view.is_conquered(at)
    titles = [_title(view, item) for item in items]
    if clause.has("TITLE"):
        if items[1:]:
            raise Illegal("Which unit has that name? Put it in quotes, straight after its kind.")
        titles = [_title(view, clause)]
    return tuple(
        BuildUnits(_count(item), _troop(view, item), city, name, extra, title)
        for item, title in zip(items, titles, strict=True)
    )


def read_wish_list(view: View, clause: Clause) -> Built:
    """`Red: 2 Scouts`. After the muster it might only describe the army."""
    if view.stage != "muster":
        items = ", ".join(f"{_count(i)} {_troop(view, i).name}" for i in clause.children("item"))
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
    city = _city(view, clause, open_cities(view, view.seat))
    return BuildArmy(name or unused[0], city, free, _title(view, clause))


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
    kind, catalogue = clause.get("TROOP"), view.scenario.catalogue
    if kind not in catalogue.garrison_kinds:
        raise Illegal(
            f"A garrison has {GARRISON_POINTS} points, and {kind} cost "
            f"{catalogue.sorts[kind].cost}. Choose {listing(catalogue.garrison_kinds, 'or')}."
        )
    return Garrison(kind, catalogue.guards(kind))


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


def _troop(view: View, item: Clause) -> TroopType:
    stock = [(name, None) for name in STOCK_UPGRADES if item.has(name.upper())]
    others = (wish for text in item.all("EXTRA") for wish in wishes_in(text))
    try:
        return view.scenario.catalogue.fitted(item.get("TROOP"), [*stock, *others])
    except Refusal as refusal:
        raise Illegal(str(refusal)) from None


def _title(view: View, clause: Clause) -> str:
    return checked_title(view, clause.find("TITLE") or "")


def _city(view: View, clause: Clause, choices: list[str]) -> str:
    if named := hexes_in(view, clause):
        return view.scenario.name(named[0])
    if len(choices) == 1:
        return choices[0]
    if not choices:
        raise Illegal("You have no city where that can be built.")
    army = ", or FOR and an army that is in one" if clause.rule == "buy" else ""
    raise Illegal(f"Where? End the line with AT {listing(choices, 'or')}{army}.")
