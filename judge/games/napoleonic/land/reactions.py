"""What forces do by their standing orders when an enemy comes near."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.games.napoleonic.board import Piece, of_kind
from judge.games.napoleonic.causes import cause
from judge.games.napoleonic.events import Attempt, Attempted, Retreated, Scattered, Sheltered, terms
from judge.games.napoleonic.land import command
from judge.games.napoleonic.land.attrition import hardships, waste
from judge.games.napoleonic.land.command import Occasion
from judge.games.napoleonic.land.sides import Side, array, kill
from judge.games.napoleonic.play import Play, body, odds_met
from judge.games.napoleonic.scenario.file import REGROUPING, Terrain
from judge.rules.causes import Cause

ATTEMPT_NEEDS = 9
ROOM_INSIDE = 2
_DEFAULT_ODDS_TO_WITHDRAW = 1.5


class Advance(NamedTuple):
    """A force that has just entered a duchy."""

    nation: str
    pieces: list[Piece]
    commander: Piece | None
    place: str
    origin: str | None = None
    """None if it was raised there."""
    terrain: Terrain | None = None
    by_sea: bool = False

    @property
    def is_landing(self) -> bool:
        return self.by_sea or self.terrain == "strait"


def attempt(
    play: Play,
    kind: Attempt,
    pieces: Sequence[Piece],
    route: tuple[str, ...],
    modifiers: dict[Cause, int],
) -> bool:
    who = body(pieces)
    rolls = play.roll(2, kind, *route, who.nation)
    succeeded = sum(rolls) + sum(modifiers.values()) >= ATTEMPT_NEEDS
    play.tell(Attempted(kind, who, route, rolls, terms(modifiers), succeeded))
    return succeeded


def _modifiers(play: Play, force: Side, start: str, end: str) -> dict[Cause, int]:
    terrain, chief = play.terrain(start, end), force.commander
    unwieldy = chief is not None and command.armies_in(play, chief, force.pieces) != 1
    return {
        cause("for_rating", general=chief and chief.name): force.rating,
        cause("into_friendly_ground"): play.is_friendly(force.nation, end),
        cause("from_ground_not_held"): -(not play.is_friendly(force.nation, start)),
        cause("across", terrain=terrain): -(terrain in ("pass", "marsh", "strait")),
        cause("unwieldy"): -(unwieldy or command.is_multinational(force.pieces)),
    }


def _rated_afield(play: Play, force: Side, advance: Advance) -> Side:
    """Ratings that need a battle, such as for defending, do not count on the road."""
    if force.commander is None:
        return force
    occasion = Occasion(foes=command.foes_in(advance.pieces, advance.commander))
    rating = command.battle_rating(play, force.commander.name, occasion)
    return Side(force.pieces, force.commander, rating)


# Interception


def intercept(play: Play, advance: Advance) -> bool:
    willing = sorted(_interceptors(play, advance), key=lambda force: -force.dice(play))
    for force in willing:
        assert force.commander
        start, name = force.commander.place, force.commander.name
        modifiers = _modifiers(play, _rated_afield(play, force, advance), start, advance.place)
        modifiers[cause("for_skill", general=name)] = play.scenario.generals[name].intercept
        modifiers[cause("against_mixed_force")] = command.is_multinational(advance.pieces)
        if attempt(play, "intercept", force.left, (start, advance.place), modifiers):
            _shift(play, force, start, advance.place, [])
            return True
    return False


def _interceptors(play: Play, advance: Advance) -> Iterator[Side]:
    place = advance.place
    for start in play.scenario.routes[place]:
        ready = [
            piece
            for piece in play.enemies(advance.nation, start)
            if not piece.fought
            and piece.travel not in ("ride", "ship")
            and play.may_enter(piece.nation, place)
            and (piece.kind == "division" or command.may_go(play, piece.name, place))
        ]
        if not command.is_army(ready):
            continue
        # Those with other orders stay behind, unless they have been told to intercept.
        idle = [
            piece
            for piece in ready
            if (piece.name or piece.column) not in play.marching
            or _is_eager(play, play.general(piece.name or piece.column))
        ]
        if (army := _marshalled(play, idle)) and not play.is_closed(army[0].nation, start, place):
            there = play.enemies(advance.nation, place)
            terrain = advance.terrain
            them, us = array(play, advance.pieces, advance.commander, army + there, place, terrain)
            stance = play.stance(army, "INTERCEPT")
            if stance is None:
                stance = 1.0 if play.is_friendly(army[0].nation, place) else "NEVER"
            if odds_met(stance, us.dice(play), them.dice(play)):
                yield Side(army, army[0], command.battle_rating(play, army[0].name, Occasion()))


def _is_eager(play: Play, general: Piece | None) -> bool:
    return general is not None and play.stance([general], "INTERCEPT") not in (None, "NEVER")


def _marshalled(play: Play, pieces: Sequence[Piece]) -> list[Piece]:
    """The army or group that these pieces can send, its commander first. Empty if none."""
    keen = [p for p in pieces if p.kind == "division" or play.stance([p], "INTERCEPT") != "NEVER"]
    if not (chief := command.commander_of(play, keen, Occasion())):
        return []
    pool = [
        piece
        for piece in sorted(keen, key=lambda piece: piece.kind != "general")
        if piece is not chief
        and play.consents(piece.nation, chief.nation)
        and (piece.kind == "division" or command.will_serve(play, piece.name, chief.name))
    ]
    army = command.with_all_they_can_lead(play, [chief], pool, len(pieces))
    return army if command.is_army(army) else []


# Falling back


def shelter(play: Play, defenders: Sequence[Piece], place: str) -> None:
    garrison = [p for p in of_kind(defenders, "division") if play.is_friendly(p.nation, place)]
    if not (garrison and play.fortress(place)):
        return
    stance = play.stance(defenders, "SHELTER")
    is_small = len(defenders) == len(garrison) <= ROOM_INSIDE
    room = ROOM_INSIDE - sum(piece.inside for piece in play.at(place))
    if room > 0 and (stance == "ALWAYS" or (stance is None and is_small)):
        for piece in garrison[:room]:
            piece.inside = True
        play.tell(Sheltered(body(garrison[:room]), place))


def leave_shelter(play: Play) -> None:
    for piece in play.pieces():
        if piece.inside and not play.enemies(piece.nation, piece.place):
            piece.inside = False


def withdraw(play: Play, advance: Advance, attacker: Side, defender: Side) -> str | bool | None:
    """Where the defender went, or False if he failed, or None if he did not try."""
    alone = not of_kind(defender.pieces, "division")
    stance = play.stance(defender.left, "WITHDRAW")
    if stance is None:
        stance = "ALWAYS" if alone else _DEFAULT_ODDS_TO_WITHDRAW
    refuge = _refuge(play, defender, advance)
    if refuge is None or not odds_met(stance, attacker.dice(play), defender.dice(play)):
        return None
    modifiers = _modifiers(play, _rated_afield(play, defender, advance), advance.place, refuge)
    if chief := defender.commander:
        modifiers[cause("for_skill", general=chief.name)] = play.scenario.generals[chief.name].evade
    modifiers[cause("lone_general")] = alone
    if not attempt(play, "withdraw", defender.left, (advance.place, refuge), modifiers):
        return False
    _shift(play, defender, advance.place, refuge, [])
    return refuge


def retreat(play: Play, loser: Side, advance: Advance, *, attacked: bool) -> None:
    if not loser.left:
        return
    nation, place, origin = loser.nation, advance.place, advance.origin
    refuge = origin if attacked and origin else _refuge(play, loser, advance)
    if attacked and advance.by_sea:
        ports = (p for p in play.refuges(nation) if play.scenario.waters[p])
        safe = (p for p in ports if play.is_friendly(nation, p) and not play.enemies(nation, p))
        refuge = next(safe, origin)
    play.tell(Retreated(body(loser.left, nation), place, refuge))
    if refuge is None:
        for piece in loser.left:
            kill(play, piece)
    else:
        bad = [] if play.is_friendly(nation, refuge) else [cause("unfriendly_retreat")]
        repulsed = [cause("landing_repulsed")] if attacked and advance.is_landing else []
        _shift(play, loser, place, refuge, bad + repulsed)


def _refuge(play: Play, force: Side, advance: Advance) -> str | None:
    nation, start, scenario = force.nation, advance.place, play.scenario
    goals = [*play.refuges(nation), scenario.capitals[nation][0]]

    def is_open(place: str) -> bool:
        is_enemy_fortress = play.fortress(place) and play.is_hostile(nation, place)
        return (
            (place != advance.origin or advance.by_sea)
            and play.may_enter(nation, place)
            and not play.enemies(nation, place)
            and not play.is_closed(nation, start, place)
            and not (is_enemy_fortress and not play.friends(nation, place))
        )

    def rank(place: str) -> tuple[bool, int, int, str]:
        listed = goals.index(place) if place in goals[:-1] else len(goals)
        distance = scenario.distance(goals[0], place)
        return not play.is_friendly(nation, place), listed, distance, place

    return min(filter(is_open, scenario.routes[start]), key=rank, default=None)


def _shift(play: Play, force: Side, start: str, end: str, causes: list[Cause]) -> None:
    pieces = force.left
    play.put(pieces, end)
    for piece in pieces:
        piece.shaken = True
        if piece.name and not command.may_go(play, piece.name, end):
            play.tell(Scattered(body([piece]), start))
            play.put([piece], REGROUPING)
    by_land = end in play.scenario.routes[start]
    waste(play, pieces, (hardships(play, force.nation, start, end) if by_land else []) + causes)
