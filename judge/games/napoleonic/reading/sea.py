"""Reads the orders to fleets and transports."""

from judge.games.napoleonic.board import of_kind
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.forces import Sail, Ship
from judge.games.napoleonic.orders.standing import Follow
from judge.games.napoleonic.reading.land import nation_of_party, party_in
from judge.games.napoleonic.reading.parsed import Line
from judge.rules.orders import Illegal


def read_sail(line: Line) -> Order:
    route, search = line.places(), line.clause.child("patrols")
    nation = line.nation_at(route[0], "squadron")
    if len(route) == 1 and search is None:
        raise Illegal("Give the fleet's start and then each step, with dashes between.")
    is_the_only_one = line.clause.has("SQUADRON") and (
        sum(p.nation == nation for p in of_kind(line.board.at(route[0]), "squadron")) == 1
    )
    count = line.count() if line.clause.has("NUMBER") or is_the_only_one else None
    allies = tuple(dict.fromkeys(ally for ally in line.clause.all("NATION") if ally != nation))
    return Sail(route, count, line.count(within=search) if search else 0, allies, nation=nation)


def read_patrol(line: Line) -> Order:
    route = line.places()
    return Sail(route, None, line.count(), nation=line.nation_at(route[0], "squadron"))


def read_ship(line: Line) -> Order:
    party = party_in(line)
    return Ship(party, line.places(), nation=nation_of_party(line, party))


def read_follow(line: Line) -> Order:
    nation, count = line.nation(), int(line.clause.get("NUMBER"))
    if nation != line.board.sea_power:
        raise Illegal(f"Only {line.board.sea_power} follows raiders to the Indies.")
    return Follow(count, nation=nation)
