"""Occupation, sieges and flooding."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from judge.games.napoleonic.board import Board, Piece, of_kind
from judge.games.napoleonic.cards.armed import battle_cards
from judge.games.napoleonic.causes import Thwarted, Unplayable, cause
from judge.games.napoleonic.events import Captured, Flooded, Marched, Occupied, Stormed, terms
from judge.games.napoleonic.land.command import Occasion, holds_ground, with_all_they_can_lead
from judge.games.napoleonic.land.sides import fire, side, steady, suffer
from judge.games.napoleonic.orders.forces import Sluice, Take
from judge.games.napoleonic.play import Play, body


def can_be_taken(b: Board, nation: str, place: str) -> bool:
    return b.is_hostile(nation, place) or (b.holder(place) is None and b.may_enter(nation, place))


def occupation_cost(b: Board, nation: str, place: str) -> int:
    owner = b.owner(place)
    is_enemy_home = b.is_home(owner, place) and b.at_war(nation, owner)
    return b.scenario.nations[owner].occupation_cost if owner and is_enemy_home else 1


def seize(play: Play, nation: str, place: str, cp: int = 0) -> None:
    owner = play.owner(place)
    liberated = owner is not None and not play.at_war(nation, owner)
    play.world.occupied.pop(place, None)
    if not liberated:
        play.world.occupied[place] = nation
    play.tell(Occupied(nation, place, cp, liberated))
    play.world.fortresses.pop(place, None)
    if place in play.world.works:
        play.world.works.remove(place)
    if lost := play.enemies(nation, place, "division") + play.enemies(nation, place, "hull"):
        play.tell(Captured(body(lost), place))
        play.remove(lost)
    if fleet := play.enemies(nation, place, "squadron"):
        zone = play.scenario.waters[place][0]
        play.tell(Marched(body(fleet), (place, zone), 0, "sail"))
        play.put(fleet, zone)


def occupy(play: Play, order: Take, general: Piece, pieces: Sequence[Piece]) -> None:
    nation, place = order.nation, order.place
    _check_worth_taking(play, nation, place)
    if play.fortress(place):
        raise Unplayable(cause("needs_siege", place=place))
    if not holds_ground(play, pieces):
        raise Unplayable(cause("occupying_alone", general=general.name))
    if place != general.place:
        _check_next_door(play, nation, general, place)
    cp = occupation_cost(play, nation, place)
    play.purses[nation].pay(cp, order, general.name)
    seize(play, nation, place, cp)


def _check_worth_taking(play: Play, nation: str, place: str) -> None:
    if not can_be_taken(play, nation, place):
        raise Unplayable(cause("no_war", nation=nation, place=place, holder=play.holder(place)))


def _check_next_door(play: Play, nation: str, general: Piece, place: str) -> None:
    routes = play.scenario.routes
    if general.place not in routes[place]:
        raise Unplayable(cause("too_far", general=general.name, at=general.place, place=place))
    if (terrain := play.terrain(general.place, place)) in ("marsh", "strait"):
        raise Unplayable(cause("occupying_across", place=place, terrain=terrain))
    if play.enemies(nation, place):
        raise Thwarted(cause("defended", place=place))
    for near in routes[place]:
        if holds_ground(play, play.enemies(nation, near)):
            raise Thwarted(cause("covered_by_army", near=near, place=place))


def besiege(play: Play, order: Take, general: Piece, pieces: Sequence[Piece]) -> None:
    nation, place = order.nation, order.place
    _check_worth_taking(play, nation, place)
    if not play.fortress(place):
        raise Unplayable(cause("no_fortress", place=place))
    if general.place != place:
        raise Unplayable(cause("not_there", general=general.name, at=general.place, place=place))
    if not of_kind(pieces, "division"):
        raise Unplayable(cause("no_besiegers", general=general.name, place=place))
    if general.held_up:
        raise Thwarted(cause("siege_after_battle", general=general.name, place=place))
    play.begin_siege(nation, place)
    generals = play.scenario.generals

    def worth(piece: Piece) -> tuple[int, bool]:
        return generals[piece.name].staff_dice if piece.name else 1, not piece.name

    rest = sorted((piece for piece in pieces if piece is not general), key=worth, reverse=True)
    army = with_all_they_can_lead(play, [general], rest, 1)
    storm(play, nation, army, general, play.fortress(place))


def storm(
    play: Play, nation: str, army: Sequence[Piece], general: Piece | None, strength: int
) -> None:
    place = army[0].place
    holder = str(play.holder(place))
    besiegers = side(play, army, general, Occasion(place, "attacking", None, (holder,)), holder)
    duchy = play.scenario.duchies.get(place)
    supplied = duchy is not None and any(play.controls(holder, zone) for zone in duchy.port)
    besiegers.lasting[cause("supplied_by_sea")] = -supplied
    besiegers.opening, cards = battle_cards(play, "siege", place, [nation], [holder])
    repeats = play.stance(army, "REPEAT") != "NEVER"
    result: Literal["falls", "again", "stands"] = "falls" if play.is_rehearsal else "again"
    while result == "again":
        before = besiegers.left
        blow = fire(play, nation, besiegers.pool(play), "siege", place, nation)
        walls = terms({cause("for_fortress"): strength} | cards)
        answer = fire(play, holder, walls, "siege", place, "fortress")
        besiegers.opening, cards = {}, {}
        ignored = steady(play, besiegers, answer.disrupts)
        disrupts = answer.disrupts + sum(ignored.values())
        answer = replace(answer, disrupts=disrupts, traits=terms(ignored))
        suffer(play, besiegers, answer.kills, disrupts)
        if blow.kills >= strength and besiegers.left:
            result = "falls"
        elif not (repeats and blow.kills > answer.kills + disrupts and besiegers.fit):
            result = "stands"
        lost = body((piece for piece in before if not piece.place), nation)
        play.tell(Stormed(place, strength, blow, answer, lost, result))
    if result == "falls":
        seize(play, nation, place)


def work_sluices(play: Play, order: Sluice) -> None:
    place, flooded = order.place, play.world.flooded
    if play.holder(place) != order.nation:
        raise Unplayable(cause("not_its_sluices", holder=play.holder(place), place=place))
    if (place in flooded) == order.flood:
        raise Unplayable(cause("sluices_set", place=place, flooded=order.flood))
    (flooded.append if order.flood else flooded.remove)(place)
    play.tell(Flooded(place, order.flood))
