"""The passes at sea: each fleet makes one manoeuvre in turn, and then the transports sail."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from judge.games.napoleonic.board import Piece, of_kind, surviving
from judge.games.napoleonic.causes import Thwarted, Unplayable, cause
from judge.games.napoleonic.events import Marched
from judge.games.napoleonic.land.recruiting import MANOEUVRE_CP
from judge.games.napoleonic.orders.forces import Sail, Ship, Take
from judge.games.napoleonic.passes import Formation, take_turns
from judge.games.napoleonic.play import Go, Play, body
from judge.games.napoleonic.sea.contact import enter_port, enter_zone, has_berth, patrol, stand_out
from judge.games.napoleonic.sea.indies import besiege_island, land_on_island, overseas
from judge.games.napoleonic.sea.transport import Convoys


def sail_all(play: Play, goes: Sequence[Go]) -> None:
    at_sea = sorted(goes, key=lambda go: play.sea_power not in (go.nation, go.before))
    fleets: list[Formation] = []
    for go in at_sea:
        with play.during(go):
            for order in play.ordered(go.nation, Sail):
                name, route = f"fleet {len(fleets)}", order.route
                fleets.append(Formation(go, name, {route[0]}, {*route}, _voyage(play, order, name)))
    take_turns(play, goes, fleets)
    for go in at_sea:
        with play.during(go):
            _carry_troops(play, go.nation)


def _carry_troops(play: Play, nation: str) -> None:
    convoys = Convoys(play, nation)
    for order in play.ordered(nation, Ship):
        with play.trying(order):
            play.check_has_played(nation)
            if order.route[-1] in play.scenario.islands:
                land_on_island(play, order)
            else:
                convoys.ship(order)
    for siege in play.ordered(nation, Take):
        if siege.place in play.scenario.islands:
            with play.trying(siege):
                play.check_has_played(nation)
                besiege_island(play, siege)


def _voyage(play: Play, order: Sail, name: str) -> Iterator[None]:
    with play.trying(order):
        play.check_has_played(order.nation)
        fleet = _assemble(play, order, name)
        if order.route[0] in play.scenario.islands.values():
            yield from overseas(play, order, fleet)
            return
        yield from _follow_route(play, order, fleet)
        zone = order.route[-1]
        if order.patrols and zone not in play.scenario.zones:
            raise Unplayable(cause("patrol_in_port", place=zone))
        for _ in range(order.patrols):
            if not (enemy := play.enemies(order.nation, zone, "squadron")):
                raise Thwarted(cause("nothing_to_find", zone=zone))
            _pay(play, order, ships := _under_way(fleet, zone))
            if patrol(play, ships, enemy):
                return
            yield


def _follow_route(play: Play, order: Sail, fleet: list[Piece]) -> Iterator[None]:
    """A fleet never waits in a port where it has no berth, so its next step comes at once."""
    play.scenario.check_sailing(order.route)
    steps = pairwise(order.route)
    for start, end in steps:
        _manoeuvre(play, order, _under_way(fleet, start), end)
        if end in play.scenario.duchies and not has_berth(play, order.nation, end):
            try:
                if onward := next(steps, None):
                    _manoeuvre(play, order, _under_way(fleet, end), onward[1])
            finally:
                stand_out(play, fleet, end, start)
        yield


def _assemble(play: Play, order: Sail, name: str) -> list[Piece]:
    nation, start = order.nation, order.route[0]
    here = of_kind(play.at(start), "squadron")
    free = [piece for piece in here if not (piece.shaken or piece.column)]
    own = sorted((piece for piece in free if piece.nation == nation), key=lambda p: p.damage)
    if not own and any(p.nation == nation and p.column for p in here):
        raise Unplayable(cause("fleet_has_orders", place=start))
    if len(own) < (order.count or 0):
        play.refuse_in_rehearsal(cause("few_squadrons", nation=nation, place=start, free=len(own)))
    fleet = own[: order.count]
    if not fleet:
        raise Unplayable(cause("no_free_squadron", nation=nation, place=start))
    for ally in order.allies:
        if not play.allied(nation, ally):
            raise Unplayable(cause("not_on_your_side", name=ally))
        if not play.consents(ally, nation):
            raise Thwarted(cause("no_consent", nation=ally, to=nation))
        if not (consorts := [piece for piece in free if piece.nation == ally]):
            play.refuse_in_rehearsal(cause("no_free_squadron", nation=ally, place=start))
        fleet += consorts
    for piece in fleet:
        piece.column = name
    return fleet


def _under_way(fleet: list[Piece], place: str) -> list[Piece]:
    ships = [piece for piece in surviving(fleet) if piece.place == place and not piece.shaken]
    if not ships:
        raise Thwarted(cause("fleet_beaten", place=place))
    return ships


def _pay(play: Play, order: Sail, fleet: list[Piece]) -> float:
    cp = MANOEUVRE_CP * len({piece.nation for piece in fleet})
    play.purses[order.nation].pay(cp, order)
    return cp


def _manoeuvre(play: Play, order: Sail, fleet: list[Piece], to: str) -> None:
    nation, start = order.nation, fleet[0].place
    is_port = to in play.scenario.duchies
    if is_port and not (play.may_enter(nation, to) or play.enemies(nation, to, "squadron")):
        raise Unplayable(cause("neutral_port", port=to, nation=nation))
    play.tell(Marched(body(fleet), (start, to), _pay(play, order, fleet), "sail"))
    play.put(fleet, to)
    if play.is_rehearsal:
        return
    if is_port:
        enter_port(play, nation, fleet)
    else:
        enter_zone(play, nation, fleet, start)
