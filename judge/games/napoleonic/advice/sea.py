"""A caretaker at sea: hunt the weak, hold the zones, and carry an army to the war."""

from collections.abc import Iterator

from judge.games.napoleonic.advice.counsel import Counsel
from judge.games.napoleonic.advice.land import armies_of, can_beat, prize
from judge.games.napoleonic.board import of_kind
from judge.games.napoleonic.causes import Unplayable
from judge.games.napoleonic.land.ground import can_be_taken
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.forces import Build, Party, Sail, Ship, Take
from judge.games.napoleonic.sea.transport import check_landing, sea_route


def cruise(c: Counsel) -> Iterator[Order]:
    b, nation = c.b, c.nation
    stations = [p for p, force in b.world.forces.get(nation, {}).items() if force.squadrons]
    stations = [place for place in stations if place in b.scenario.waters]
    if not (stations and c.foes and c.chance(35, "cruise")):
        return
    place = c.pick(stations, "station")
    fleet = [piece for piece in of_kind(b.at(place), "squadron") if piece.nation == nation]
    if b.enemies(nation, place, "squadron"):
        yield Sail((place,), None, 2, nation=nation)
    elif onward := b.scenario.waters[place]:
        to = c.pick(onward, "course")
        enemy = b.fleet_dice(b.enemies(nation, to, "squadron"))
        at_sea = to in b.scenario.zones
        if b.fleet_dice(fleet) >= enemy and (at_sea or enemy or fleet[0].damage):
            yield Sail((place, to), None, 2 if enemy and at_sea else 0, nation=nation)


def expedition(c: Counsel, points: int) -> list[Order]:
    """For an army in a port with nothing to take on its own shore."""
    b, nation, scenario = c.b, c.nation, c.b.scenario
    prizes = [place for place in scenario.duchies if can_be_taken(b, nation, place)]
    for army in armies_of(c):
        start, divisions = army[0].place, len(of_kind(army, "division"))
        if divisions < 3 or not scenario.waters[start]:
            continue
        if any(scenario.distance(start, place) < len(scenario.duchies) for place in prizes):
            continue
        ports = [place for place in prizes if scenario.waters[place] and prize(c, place, divisions)]
        for port in sorted(ports, key=lambda place: -prize(c, place, divisions)):
            try:
                route = sea_route(b, nation, (start, port))
                check_landing(b, nation, army, route)
            except Unplayable:
                continue
            if len(route) <= points and can_beat(c, army, None, port):
                name = army[0].name
                take = Take("SIEGE" if b.fortress(port) else "OCCUPY", name, port, nation=nation)
                return [Ship(Party(name), (start, port), nation=nation), take]
    return []


def lay_down(c: Counsel) -> list[Order]:
    b = c.b
    ports = b.home_ports(c.nation)
    if ports and b.room_for(c.nation, "squadron") and c.chance(30, "shipyard"):
        return [Build("squadron", c.pick(ports, "port"), nation=c.nation)]
    return []
