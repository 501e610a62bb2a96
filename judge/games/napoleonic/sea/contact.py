"""How fleets find, catch and slip past one another."""

from collections.abc import Sequence
from typing import Literal

from judge.games.napoleonic.board import Board, Piece, largest_contingent, surviving
from judge.games.napoleonic.causes import cause
from judge.games.napoleonic.events import Attempt, Marched
from judge.games.napoleonic.land.reactions import attempt
from judge.games.napoleonic.land.sides import battery_dice
from judge.games.napoleonic.play import Play, body, odds_met
from judge.games.napoleonic.sea.battle import bombard, run_for_port, sea_battle
from judge.rules.causes import Cause

_STRAIT_GUNS = 4
_WATCHED_STRAIT_BONUS = 2
_ISLAND_BONUS = 2


def is_blockaded(b: Board, nation: str, port: str) -> bool:
    zones = b.scenario.duchies[port].port if port in b.scenario.duchies else ()
    return any(b.controls(foe.nation, z) for z in zones for foe in b.enemies(nation, z, "squadron"))


def guardian(b: Board, nation: str, start: str, end: str) -> str | None:
    """The enemy's port that guards the way between two zones."""
    for name, duchy in b.scenario.duchies.items():
        if duchy.strait and {start, end} == set(duchy.port) and b.is_hostile(nation, name):
            return name
    return None


def roll_at_sea(
    play: Play, kind: Attempt, fleet: Sequence[Piece], zone: str, modifiers: dict[Cause, int]
) -> bool:
    """A fleet has the seamanship that more than half of its squadrons share."""
    skills = [play.scenario.nations[piece.nation].seamanship for piece in fleet]
    skill = next((each for each in skills if 2 * skills.count(each) > len(skills)), 0)
    return attempt(play, kind, fleet, (zone,), {cause("for_seamanship"): skill} | modifiers)


def _wants(
    play: Play,
    fleet: Sequence[Piece],
    reaction: Literal["FLEET INTERCEPT", "FLEET EVADE"],
    foe: Sequence[Piece],
) -> bool:
    ours, theirs = play.fleet_dice(fleet), play.fleet_dice(foe)
    more, fewer = (ours, theirs) if reaction == "FLEET INTERCEPT" else (theirs, ours)
    stance = play.stance(fleet, reaction)
    return more > fewer if stance is None else odds_met(stance, more, fewer)


def evades(play: Play, fleet: Sequence[Piece], foe: Sequence[Piece]) -> bool | None:
    """None if it does not try."""
    if not _wants(play, fleet, "FLEET EVADE", foe):
        return None
    zone = fleet[0].place
    island = play.scenario.zones[zone].island
    based = island is not None and play.holder(island) == play.owner(island) == fleet[0].nation
    modifiers = {cause("for", name=island): _ISLAND_BONUS * based}
    return roll_at_sea(play, "evade", fleet, zone, modifiers)


def enter_zone(play: Play, nation: str, fleet: list[Piece], start: str) -> None:
    zone = fleet[0].place
    if port := guardian(play, nation, start, zone):
        _run_the_strait(play, nation, fleet, port)
    fleet, enemy = surviving(fleet), play.enemies(nation, zone, "squadron")
    if fleet and enemy and not fleet[0].shaken and _wants(play, enemy, "FLEET INTERCEPT", fleet):
        blockade = start in play.scenario.duchies and _was_blockaded(play, enemy, fleet)
        if roll_at_sea(play, "intercept", enemy, zone, {cause("for_blockade"): blockade}):
            _give_battle(play, fleet, enemy, start, None)


def _was_blockaded(b: Board, enemy: Sequence[Piece], leaving: Sequence[Piece]) -> bool:
    """Whether the enemy controlled the zone before this fleet came out into it."""
    others = [
        p for p in b.friends(leaving[0].nation, enemy[0].place, "squadron") if p not in leaving
    ]
    return b.fleet_dice(enemy) > b.fleet_dice(others)


def _run_the_strait(play: Play, nation: str, fleet: list[Piece], port: str) -> None:
    fires = play.scenario.duchies[port].strait == "fires"
    if fires:
        bombard(play, fleet, port, _STRAIT_GUNS)
    fleet = surviving(fleet)
    guards = [piece for piece in play.enemies(nation, port, "squadron") if not piece.shaken]
    if not (fleet and guards and _wants(play, guards, "FLEET INTERCEPT", fleet)):
        return
    zone = fleet[0].place
    if fires or roll_at_sea(
        play, "intercept", guards, zone, {cause("for", name=port): _WATCHED_STRAIT_BONUS}
    ):
        play.put(guards, zone)
        _give_battle(play, fleet, guards, None, port)
        play.put(surviving(guards), port)


def _give_battle(
    play: Play, fleet: list[Piece], enemy: list[Piece], start: str | None, enemy_start: str | None
) -> None:
    """The moving fleet has been intercepted. It may evade, and otherwise it is the attacker."""
    evaded = evades(play, fleet, enemy)
    if evaded:
        return
    if sea_battle(play, fleet, enemy, fleet if evaded is False else ()):
        run_for_port(play, enemy, enemy_start)
    else:
        run_for_port(play, fleet, start)


def patrol(play: Play, fleet: list[Piece], enemy: list[Piece]) -> bool:
    """Whether it came to a battle."""
    if not roll_at_sea(play, "patrol", fleet, fleet[0].place, {}):
        return False
    evaded = evades(play, enemy, fleet)
    if not evaded:
        won = sea_battle(play, fleet, enemy, enemy if evaded is False else ())
        run_for_port(play, enemy if won else fleet)
    return not evaded


def enter_port(play: Play, nation: str, fleet: list[Piece]) -> None:
    port = fleet[0].place
    if play.is_hostile(nation, port):
        bombard(play, fleet, port, battery_dice(play, port))
    fleet, enemy = surviving(fleet), play.enemies(nation, port, "squadron")
    if not (fleet and enemy):
        return
    is_at_home = play.is_friendly(largest_contingent(enemy), port)
    if sea_battle(play, fleet, enemy):
        run_for_port(play, enemy, port if is_at_home else None)
    else:
        run_for_port(play, fleet)


def stand_out(play: Play, fleet: Sequence[Piece], port: str, zone: str) -> None:
    """Whatever is still in a port where it has no berth goes back to sea, free."""
    if staying := [piece for piece in fleet if piece.place == port]:
        play.tell(Marched(body(staying), (port, zone), 0, "sail"))
        play.put(staying, zone)


def has_berth(b: Board, nation: str, port: str) -> bool:
    return b.may_enter(nation, port) and not b.is_hostile(nation, port)
