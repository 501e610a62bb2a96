"""Troops by sea, from port to port in one go."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from judge.games.napoleonic.board import Board, Piece, of_kind
from judge.games.napoleonic.causes import Thwarted, Unplayable, cause
from judge.games.napoleonic.events import Marched
from judge.games.napoleonic.land.command import may_go
from judge.games.napoleonic.land.encounter import arrive
from judge.games.napoleonic.land.mustering import armies, is_free, muster
from judge.games.napoleonic.land.reactions import Advance
from judge.games.napoleonic.orders.forces import Ship
from judge.games.napoleonic.play import Play, body
from judge.games.napoleonic.sea.contact import guardian
from judge.rules.causes import Cause
from judge.rules.paths import paths

_HANDFUL = 2
_LONG_HAUL = 6


class Convoys:
    """One nation's shipments in one play, which share its limits."""

    def __init__(self, play: Play, nation: str) -> None:
        self._play, self._nation = play, nation
        self._armies = self._pieces = self._zones = 0

    def ship(self, order: Ship) -> None:
        play, nation, port = self._play, self._nation, order.route[-1]
        column = order.party.general or f"convoy {self._pieces}"
        pieces = muster(play, nation, order.party, order.route[0], column, "ship")
        if pieces[0].travel or not is_free(pieces[0], "ship"):
            raise Unplayable(cause("second_voyage"))
        given = order.route[1:] if order.route[0] == pieces[0].place else order.route
        route = sea_route(play, nation, (pieces[0].place, *given))
        check_landing(play, nation, pieces, route)
        load = (self._armies + armies(play, pieces), self._pieces + len(pieces))
        zones = max(self._zones, len(route) - 2)
        _check_range(play, nation, *load, zones)
        play.purses[nation].pay(len(route) - 1, order, pieces[0].name)
        (self._armies, self._pieces), self._zones = load, zones
        play.tell(Marched(body(pieces), route, len(route) - 1, "ship"))
        play.put(pieces, port)
        for piece in pieces:
            piece.travel = "ship"
        commander = pieces[0] if pieces[0].name else None
        arrive(play, Advance(nation, pieces, commander, port, route[0], by_sea=True))


def sea_route(b: Board, nation: str, given: tuple[str, ...]) -> tuple[str, ...]:
    """As it is given if it names the zones, and otherwise the shortest that is open."""
    scenario, start, end = b.scenario, given[0], given[-1]
    for place in (start, end):
        if place not in scenario.duchies or not scenario.waters[place]:
            raise Unplayable(cause("not_port_to_port", place=place))
    if start == end or any(place not in scenario.zones for place in given[1:-1]):
        raise Unplayable(cause("bad_voyage"))

    def onward(at: str) -> tuple[str, ...]:
        return scenario.waters[at] if at == start or at in scenario.zones else ()

    def safely(at: str) -> Iterator[str]:
        return (to for to in onward(at) if not _obstacle(b, nation, at, to))

    def covered(at: str) -> Iterator[str]:
        uncovered = _is_opposed(b, nation, end) and not b.controls(nation, at)
        return (to for to in safely(at) if not (to == end and uncovered))

    found = (paths(start, ways).get(end) for ways in (covered, safely, onward))
    route = given if given[2:] else next(filter(None, found), given)
    scenario.check_sailing(route)
    for at, to in pairwise(route):
        if obstacle := _obstacle(b, nation, at, to):
            raise Thwarted(obstacle)
    return route


def _obstacle(b: Board, nation: str, start: str, end: str) -> Cause | None:
    theirs = b.fleet_dice(b.enemies(nation, end, "squadron"))
    ours = b.fleet_dice(b.friends(nation, end, "squadron"))
    if theirs and theirs >= ours:
        return cause("transports_outgunned", place=end, theirs=theirs, ours=ours)
    if port := guardian(b, nation, start, end):
        return cause("transports_under_guns", port=port)
    return None


def _is_opposed(b: Board, nation: str, port: str) -> bool:
    return b.is_hostile(nation, port) or bool(b.enemies(nation, port))


def check_landing(b: Board, nation: str, pieces: Sequence[Piece], route: Sequence[str]) -> None:
    zone, port = route[-2:]
    if not b.may_enter(nation, port):
        raise Unplayable(cause("neutral_port", port=port, nation=nation))
    for general in of_kind(pieces, "general"):
        if not may_go(b, general.name, port):
            raise Unplayable(cause("too_far_for_him", general=general.name, port=port))
    if _is_opposed(b, nation, port):
        if not of_kind(pieces, "division"):
            raise Unplayable(cause("landing_alone", port=port))
        if b.enemies(nation, port, "squadron"):
            raise Thwarted(cause("fleet_in_port", port=port))
        if not b.controls(nation, zone):
            raise Thwarted(cause("landing_uncovered", port=port, zone=zone))


def _check_range(b: Board, nation: str, armies: int, pieces: int, zones: int) -> None:
    record = b.scenario.nations[nation]
    if record.maritime:
        fits = pieces <= _HANDFUL or (zones <= _LONG_HAUL and armies <= (2 if zones == 1 else 1))
        limits = cause("maritime_range", zones=_LONG_HAUL)
    else:
        reach = max((special.cp for special in record.specials.values()), default=0)
        fits = (armies, zones) == (1, 1) or (pieces <= _HANDFUL and zones <= reach)
        limits = cause("ordinary_range", zones=reach)
    if not fits:
        raise Unplayable(cause("beyond_range", nation=nation, limits=limits))
