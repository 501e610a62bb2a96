"""Reads the orders to build, march, occupy and besiege."""

from typing import Literal

from judge.games.napoleonic.board import of_kind
from judge.games.napoleonic.land.recruiting import depot
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.forces import Build, Group, Hold, Move, Party, Ride, Sluice, Take
from judge.games.napoleonic.reading.parsed import Line
from judge.rules.orders import Illegal
from judge.rules.reading.grammar import Clause
from judge.rules.wording import listing


def read_build(line: Line) -> Order:
    clause, b = line.clause, line.board
    general, place = clause.find("GENERAL") or "", clause.find("PLACE")
    if general:
        nation = line.nation_of(general)
    else:
        duchy = place and line.duchy(place)
        nation = line.nation(lambda each: duchy and b.may_recruit(each, duchy))
    if not (place := place or depot(b, nation)):
        raise Illegal(f"{nation} holds no home duchy. Say where, with AT.")
    what: Literal["division", "squadron", "fortress", "general"] = "division"
    is_fort = clause.has("FORT") or clause.has("FORTIFY")
    if general or is_fort or clause.has("SQUADRONS"):
        what = "general" if general else "fortress" if is_fort else "squadron"
    if what == "fortress" and clause.has("REGROUP"):
        raise Illegal("Only pieces can regroup.", f"BUILD FORT AT {place}")
    return Build(
        what, line.duchy(place), line.count(), general, clause.has("REGROUP"), nation=nation
    )


def party_in(line: Line) -> Party:
    general = line.clause.find("GENERAL") or line.clause.find("OWN")
    if general is None:
        return Party(divisions=line.count())
    escorts = line.clause.children("escort")
    others = [name for each in escorts for name in each.all("GENERAL") if name != general]
    sizes = [int(number) for each in escorts for number in each.all("NUMBER")]
    sizes += [0 for each in escorts if each.has("ALONE")]
    if len(sizes) + sum(len(each.all("ALL")) for each in escorts) > 1:
        raise Illegal("Give one number of divisions, for the whole force.")
    everybody = any(each.has("ALL") for each in escorts)
    return Party(
        general, tuple(dict.fromkeys(others)), "ALL" if everybody else min(sizes, default=None)
    )


def nation_of_party(line: Line, party: Party) -> str:
    if party.general:
        return line.nation_of(party.general)
    if len(line.places()) < 2:
        raise Illegal("Say where the divisions start, after FROM, and then each duchy on the way.")
    return line.nation_at(line.places()[0], "division")


def read_move(line: Line) -> Order | tuple[Order, ...]:
    party, route = party_in(line), line.places()
    if zone := next((place for place in route if place in line.board.scenario.zones), None):
        raise Illegal(f"{zone} is not a duchy. Troops cross the sea with SHIP.")
    order = Move(party, route, nation=nation_of_party(line, party))
    if then := line.clause.child("then"):
        if not party.general:
            raise Illegal("Only a general can occupy or besiege. Send the move by itself.")
        place = line.duchy(then.find("PLACE") or route[-1])
        return order, Take(_verb(then), party.general, place, nation=order.nation)
    return order


def read_hold(line: Line) -> Order | tuple[Order, ...]:
    if berth := line.clause.find("BERTH"):
        nation = line.nation_at(berth, "squadron")
        if all(p.nation != nation for p in of_kind(line.board.at(berth), "squadron")):
            raise Illegal(f"{nation} has no fleet at {berth}. Name the place where it starts.")
        return Hold(berth=berth, nation=nation)
    generals, place = dict.fromkeys(line.clause.all("OWN")), line.clause.find("PLACE")
    for general in generals:
        piece = line.board.general(general)
        if place and piece and piece.place != place:
            raise Illegal(
                f'{general} is at {piece.place}, not {place}. Write "HOLD {general}" to keep him '
                "there, or give him a MOVE: he stays wherever it ends."
            )
    return tuple(Hold(general, nation=line.nation_of(general)) for general in generals)


def read_ride(line: Line) -> Order:
    general = line.clause.get("GENERAL")
    return Ride(general, line.places(), nation=line.nation_of(general))


def read_group(line: Line) -> Order:
    party = party_in(line)
    return Group(party, nation=line.nation_of(party.general))


def read_take(line: Line) -> Order:
    general, place = line.clause.find("GENERAL"), line.clause.find("PLACE")
    if not place:
        who = "" if general else "Only a general can occupy or besiege. Name him. "
        raise Illegal(f"{who}Name the duchy after {_verb(line.clause)}.")
    if place in line.view.scenario.islands:
        return Take("SIEGE", "", place, nation=line.nation())
    general = general or _only_general_at(line, line.duchy(place))
    return Take(_verb(line.clause), general, line.duchy(place), nation=line.nation_of(general))


def _only_general_at(line: Line, place: str) -> str:
    here = of_kind(line.board.at(place), "general")
    names = [piece.name for piece in here if piece.nation in line.view.nations]
    if len(names) != 1:
        which = f": {listing(names, 'or')}" if names else ""
        raise Illegal(f"Which general? Start the line with his name{which}.")
    return names[0]


def _verb(clause: Clause) -> Literal["OCCUPY", "SIEGE"]:
    return "OCCUPY" if clause.has("OCCUPY") else "SIEGE"


def read_flood(line: Line) -> Order:
    b, flooding = line.board, line.clause.has("FLOOD")
    places = [name for name, duchy in b.scenario.duchies.items() if duchy.floods]
    place = line.clause.find("PLACE") or next(iter(places), "")
    if place not in places:
        raise Illegal(f"Only {listing(places) or 'a duchy with dikes'} can be flooded.")
    if flooding != (b.world.stage == "round"):
        raise Illegal("FLOOD is an order for a round, and DRAIN for an interphase.")
    return Sluice(place, flooding, nation=line.nation(lambda nation: b.holder(place) == nation))
