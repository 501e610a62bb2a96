"""Raising divisions, generals, squadrons and fortresses, and bringing back the scattered."""

from collections.abc import Mapping, Sequence
from typing import Literal

from judge.games.napoleonic.board import Board, Piece, of_kind
from judge.games.napoleonic.causes import Thwarted, Unplayable, cause
from judge.games.napoleonic.events import Fortified, Recruited
from judge.games.napoleonic.land import command
from judge.games.napoleonic.land.command import Occasion
from judge.games.napoleonic.land.encounter import arrive
from judge.games.napoleonic.land.reactions import Advance
from judge.games.napoleonic.orders.forces import Build
from judge.games.napoleonic.play import Play, body
from judge.games.napoleonic.scenario.file import REGROUPING

DIVISION_CP = 2
SQUADRON_CP = 4
MANOEUVRE_CP = 0.5
FORTRESS_CP = 3
STRONGEST_FORTRESS = 4
_NEXT_STRENGTH: Mapping[int, Literal[2, 3, 4]] = {0: 2, 2: 3, 3: 4, 4: 4}


def depot(b: Board, nation: str) -> str | None:
    """Its capital, or else the nearest home duchy that it holds with no enemy in it."""
    capitals, distance = b.scenario.capitals[nation], b.scenario.distance
    if b.holder(capitals[0]) == nation and not b.enemies(nation, capitals[0]):
        return capitals[0]
    homes = [p for p in b.held_by(nation) if b.is_home(nation, p) and not b.enemies(nation, p)]
    return min(homes, key=lambda p: (p not in capitals, distance(capitals[0], p), p), default=None)


def scattered(b: Board, nation: str) -> list[Piece]:
    return [piece for piece in b.at(REGROUPING) if piece.nation == nation]


def price_of_squadron(b: Board) -> float:
    return SQUADRON_CP if b.world.stage == "round" else SQUADRON_CP / 2


def build(play: Play, order: Build) -> None:
    nation, place = order.nation, order.place
    if not play.is_friendly(nation, place):
        raise Thwarted(cause("not_friendly", place=place, nation=nation))
    if play.enemies(nation, place):
        raise Thwarted(cause("enemy_present", place=place))
    if order.regroup:
        _regroup(play, order)
    elif order.what == "fortress":
        _fortify(play, order)
    elif order.what == "squadron":
        _lay_down(play, order)
    else:
        _raise(play, order)


def _raise(play: Play, order: Build) -> None:
    nation, place = order.nation, order.place
    in_round = play.world.stage == "round"
    if not in_round and place not in (*play.scenario.capitals[nation], depot(play, nation)):
        raise Unplayable(cause("not_the_depot", nation=nation, depot=depot(play, nation)))
    if order.general:
        _check_general(play, order)
        cp = command.price_of_general(play, order.general)
    else:
        check_own_colour(play, nation, place)
        _check_limit(play, order)
        cp = DIVISION_CP * order.count
    play.purses[nation].pay(cp, order)
    play.world.absent.pop(order.general, None)
    pieces = [
        play.add(nation, "general" if order.general else "division", place, order.general)
        for _ in range(order.count)
    ]
    play.tell(Recruited(body(pieces), place, "raised", cp))
    appear(play, pieces)


def _lay_down(play: Play, order: Build) -> None:
    nation, place = order.nation, order.place
    check_own_colour(play, nation, place)
    if not play.scenario.duchies[place].port:
        raise Unplayable(cause("not_a_port", place=place))
    if order.count > 1 or of_kind(play.at(place), "hull"):
        raise Unplayable(cause("shipyard_busy"))
    _check_limit(play, order)
    cp = price_of_squadron(play)
    play.purses[nation].pay(cp, order)
    play.tell(Recruited(body([play.add(nation, "hull", place)]), place, "laid down", cp))


def launch(play: Play, nation: str) -> None:
    """Each costs one manoeuvre, from the reinforcements."""
    for hull in of_kind(play.pieces(nation), "hull"):
        if play.purses[nation].left >= MANOEUVRE_CP:
            play.purses[nation].pay(MANOEUVRE_CP, None)
            hull.kind = "squadron"
            play.tell(Recruited(body([hull]), hull.place, "launched", MANOEUVRE_CP))


def check_own_colour(play: Play, nation: str, place: str) -> None:
    if not play.may_recruit(nation, place):
        raise Unplayable(cause("not_its_colour", nation=nation, place=place))


def _check_limit(play: Play, order: Build) -> None:
    room = play.room_for(order.nation, "squadron" if order.what == "squadron" else "division")
    if order.count > room:
        raise Unplayable(cause("force_limit", nation=order.nation, room=room, kind=order.what))


def _check_general(play: Play, order: Build) -> None:
    name, absence = order.general, play.world.absent.get(order.general)
    if piece := play.general(name):
        place = None if piece.place == REGROUPING else piece.place
        raise Unplayable(cause("raised_already", general=name, place=place))
    if name not in command.for_hire(play, order.nation):
        enters = play.scenario.generals[name].enters
        raise Unplayable(cause("not_for_hire", general=name, absence=absence, enters=enters))
    _check_home(play, order)


def _check_home(play: Play, order: Build) -> None:
    if not play.is_home(order.nation, order.place):
        raise Unplayable(cause("not_home", nation=order.nation, place=order.place))
    if order.general:
        command.check_may_go(play, order.general, order.place)


def _regroup(play: Play, order: Build) -> None:
    nation, place = order.nation, order.place
    waiting = [
        p for p in scattered(play, nation) if (p.kind, p.name) == (order.what, order.general)
    ]
    if len(waiting) < order.count:
        if order.general:
            raise Unplayable(cause("not_scattered", general=order.general))
        raise Unplayable(cause("few_scattered", nation=nation, count=len(waiting), kind=order.what))
    _check_home(play, order)
    if order.what == "squadron" and not play.scenario.duchies[place].port:
        raise Unplayable(cause("not_a_port", place=place))
    play.purses[nation].pay(order.count, order)
    pieces = waiting[: order.count]
    play.put(pieces, place)
    play.tell(Recruited(body(pieces), place, "regrouped", order.count))
    if order.what != "squadron":
        appear(play, pieces)


def appear(play: Play, pieces: Sequence[Piece]) -> None:
    """In a round, new troops may be intercepted like any that arrive."""
    if play.world.stage == "round":
        commander = command.commander_of(play, pieces, Occasion())
        arrive(play, Advance(pieces[0].nation, list(pieces), commander, pieces[0].place))


def _fortify(play: Play, order: Build) -> None:
    nation, place = order.nation, order.place
    if play.world.stage == "round":
        raise Unplayable(cause("fortifying_in_round"))
    if (holder := play.holder(place)) != nation:
        raise Unplayable(cause("not_its_duchy", place=place, holder=holder, nation=nation))
    if place in play.world.works or play.fortress(place) == STRONGEST_FORTRESS:
        raise Unplayable(cause("cannot_fortify", place=place))
    play.purses[nation].pay(FORTRESS_CP, order)
    play.world.works.append(place)
    play.tell(Fortified(nation, place, _NEXT_STRENGTH[play.fortress(place)], ready=False))


def finish_fortresses(play: Play) -> None:
    for place in play.world.works:
        level = play.world.fortresses[place] = _NEXT_STRENGTH[play.fortress(place)]
        play.tell(Fortified(str(play.holder(place)), place, level, ready=True))
    play.world.works.clear()


def free_reinforcements(play: Play, nation: str) -> None:
    """Generals who come back for nothing, and the divisions that some raise where they stand."""
    for name, general in play.scenario.generals.items():
        if play.service(name) != nation:
            continue
        if play.world.absent.get(name) == "returning" and (home := depot(play, nation)):
            del play.world.absent[name]
            play.tell(Recruited(body([play.add(nation, "general", home, name)]), home, "free"))
        piece = play.general(name) if general.levy else None
        if piece and piece.place in play.scenario.duchies and play.room_for(nation, "division"):
            at_home = ("home",) if play.is_home(nation, piece.place) else ()
            if general.levy in (*play.scenario.duchies[piece.place].regions, *at_home):
                division = play.add(nation, "division", piece.place)
                play.tell(Recruited(body([division]), piece.place, "free"))


def default_builds(b: Board, nation: str, points: float) -> list[Build]:
    """What silence buys at the capital: the scattered first, as they are cheaper."""
    place, left = depot(b, nation), int(max(0, points))
    if place is None:
        return []
    back = min(left, len(of_kind(scattered(b, nation), "division")))
    new = min((left - back) // DIVISION_CP, b.room_for(nation, "division"))
    return [
        Build("division", place, count, regroup=regroup, nation=nation)
        for count, regroup in ((back, True), (new, False))
        if count
    ]
