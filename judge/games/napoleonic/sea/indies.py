"""Raiders in the Indies, their hunters, and the islands that they work from."""

from collections.abc import Iterator
from itertools import groupby

from judge.games.napoleonic.board import Board, Piece, of_kind
from judge.games.napoleonic.cards.deck import discard_at_random
from judge.games.napoleonic.causes import Thwarted, Unplayable, cause
from judge.games.napoleonic.events import Marched
from judge.games.napoleonic.land.command import Occasion, commander_of
from judge.games.napoleonic.land.ground import storm
from judge.games.napoleonic.land.mustering import muster
from judge.games.napoleonic.land.recruiting import MANOEUVRE_CP, depot
from judge.games.napoleonic.orders.forces import Sail, Ship, Take
from judge.games.napoleonic.orders.standing import Follow
from judge.games.napoleonic.play import Play, body
from judge.games.napoleonic.politics.borders import on_board, scatter
from judge.games.napoleonic.sea.battle import home_port
from judge.games.napoleonic.sea.contact import is_blockaded, patrol

_LANDING_PARTY = 2
_ISLAND_STRENGTH = 1
_HOMECOMING_CP = 1


def raiders(b: Board) -> int:
    return sum(p.nation == b.emperor for zone in b.scenario.islands.values() for p in b.at(zone))


def _free_squadrons(play: Play, nation: str) -> list[Piece]:
    """Those that are neither blockaded nor overseas: the sound first, and those in port first."""
    free = [
        piece
        for piece in of_kind(on_board(play, nation), "squadron")
        if play.scenario.waters[piece.place] and not is_blockaded(play, nation, piece.place)
    ]
    return sorted(free, key=lambda piece: (piece.damage, piece.place in play.scenario.zones))


def _send(play: Play, pieces: list[Piece], to: str, cp: float = 0) -> None:
    """The price is for them all, and is told with the first to go."""
    for place, group in groupby(pieces, key=lambda piece: piece.place):
        party = list(group)
        is_fleet = party[0].kind == "squadron"
        play.tell(Marched(body(party), (place, to), cp, "sail" if is_fleet else "ship"))
        play.put(party, to)
        cp = 0


def raid(play: Play) -> None:
    emperor, britain = play.emperor, play.sea_power
    if not (play.at_war(emperor, britain) and _free_squadrons(play, emperor)):
        raise Thwarted(cause("cannot_raid", nation=emperor, foe=britain))
    escort = next((order.count for order in play.standing(britain, Follow)), 1)
    sailings = zip(play.scenario.islands.values(), _free_squadrons(play, emperor), strict=False)
    for zone, raider in sailings:
        _send(play, [raider], zone)
        _send(play, hunters := _free_squadrons(play, britain)[:escort], zone)
        if not hunters:
            discard_at_random(play, britain, 1)


def overseas(play: Play, order: Sail, fleet: list[Piece]) -> Iterator[None]:
    """A fleet in the Indies either comes home, or hunts one squadron at a time."""
    nation, zone, port = order.nation, order.route[0], order.route[-1]
    if order.route[1:]:
        if order.route[2:] or order.patrols or port not in play.home_ports(nation):
            raise Unplayable(cause("not_straight_home", zone=zone, nation=nation))
        play.purses[nation].pay(_HOMECOMING_CP, order)
        _send(play, fleet, port, _HOMECOMING_CP)
        return
    for hunter in fleet[: order.patrols]:
        if not (enemy := play.enemies(nation, zone, "squadron")):
            return
        play.purses[nation].pay(MANOEUVRE_CP, order)
        patrol(play, [hunter], enemy[:1])
        yield


def _check_supported(play: Play, nation: str, island: str, troops: int) -> None:
    zone = play.scenario.islands[island]
    if not play.is_hostile(nation, island):
        raise Unplayable(cause("island_not_hostile", island=island, nation=nation))
    if troops > _LANDING_PARTY:
        raise Unplayable(cause("island_full", island=island, room=_LANDING_PARTY))
    if not play.controls(nation, zone) or len(play.friends(nation, zone, "squadron")) < troops:
        raise Thwarted(cause("island_unsupported", zone=zone))


def land_on_island(play: Play, order: Ship) -> None:
    nation, island = order.nation, order.route[-1]
    column = order.party.general or island
    pieces = muster(play, nation, order.party, order.route[0], column, "ship")
    if not play.scenario.waters[pieces[0].place]:
        raise Unplayable(cause("not_a_port", place=pieces[0].place))
    _check_supported(play, nation, island, len(pieces) + len(play.at(island)))
    play.purses[nation].pay(len(pieces), order)
    _send(play, pieces, island, len(pieces))


def besiege_island(play: Play, order: Take) -> None:
    nation, island = order.nation, order.place
    if not (troops := play.friends(nation, island)):
        raise Unplayable(cause("island_empty", nation=nation, island=island))
    _check_supported(play, nation, island, len(troops))
    play.begin_siege(nation, island)
    storm(play, nation, troops, commander_of(play, troops, Occasion()), _ISLAND_STRENGTH)


def bring_home(play: Play, nation: str) -> None:
    """Between turns, for one price. With no reinforcements or no home, they are scattered."""
    islands, purse, due = play.scenario.islands, play.purses[nation], _HOMECOMING_CP
    for places, find_home in ((islands.values(), home_port), (islands.keys(), depot)):
        if not (pieces := [p for place in places for p in play.at(place) if p.nation == nation]):
            continue
        if (home := find_home(play, nation)) and purse.left >= due:
            purse.pay(due, None)
            _send(play, pieces, home, due)
            due = 0
        else:
            scatter(play, pieces)
