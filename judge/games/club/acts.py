"""The effects that are more than a change to a counter."""

from collections.abc import Sequence
from typing import Any

from judge.games.club import changes
from judge.games.club import events as happened
from judge.games.club.play import Play
from judge.games.club.state import Clash, Party
from judge.games.club.values import Thing


def act(play: Play, name: str, side: str | None, why: str, given: Sequence[Any]) -> dict[str, Any]:
    """Returns the army or unit that it has made, under the name by which later effects know it."""
    first: Any = given[0] if given else None
    match name:
        case "raise" | "raise_neutral":
            owner = None if name == "raise_neutral" else given[1].name if given[1] else side
            return {"army": first and raise_by_rule(play, owner, first.name, why)}
        case "recruit":
            return {"unit": _recruit(play, side, first, given[1], why)}
        case "remove":
            for thing in first:
                changes.remove(play, thing, "rule", why)
        case "move" if first and given[1] and first.name in play.world.things["army"]:
            _move(play, first.name, given[1].name, why)
        case "attack" | "reinforce" if side and first:
            declare(play, side, first.name, is_help=name == "reinforce")
        case "challenge" if side and first:
            challenge(play, side, first.name, "")
        case "ally" if side and first:
            _offer(play, side, first.name)
        case "leave" if side:
            _leave(play, side)
        case "move" | "attack" | "reinforce" | "challenge" | "ally" | "leave":
            pass  # There is nobody for it to act on.
        case _:
            play.signals[name] = why, first
            if name in ("fight again", "dice decide", "stop"):
                play.tell(happened.Signalled(why, name, audience=play.witnesses(side)))
    return {}


def raise_by_rule(play: Play, side: str | None, place: str, why: str) -> Thing:
    army = changes.raise_army(play, side, place, why)
    play.fire("army raised", **play.names_of(army))
    return army


def _recruit(play: Play, side: str | None, kind: str, army: Thing | None, why: str) -> Thing | None:
    types = play.scenario.rosters.types if play.scenario.rosters else {}
    meant = next((each for each in types if each.casefold() == kind.casefold()), None)
    if meant is None or side is None:
        return None
    armies = [army.name] if army else play.owned("army", side)
    joins = next((each for each in armies if each in play.world.things["army"]), None)
    return changes.recruit(play, side, meant, joins, why)


def _move(play: Play, army: str, place: str, why: str) -> None:
    side, path = play.army_owner(army), (play.where(army), place)
    play.put("army", army, at=place, came_from=path[0])
    play.tell(happened.Retreated(army, side, path, "rule", why, audience=play.witnesses(side)))


def declare(
    play: Play, side: str, place: str, *, is_help: bool = False, is_by_default: bool = False
) -> None:
    sides = (play.world.helpers if is_help else play.world.attacks).setdefault(place, [])
    if side not in sides:
        sides.append(side)
        audience = play.witnesses(side)
        play.tell(happened.Attacks(side, place, is_by_default, is_help, audience=audience))


def challenge(play: Play, side: str, enemy: str, stake: str) -> None:
    """Two sides that challenge each other for nothing in particular play one game."""
    fixtures = play.world.fixtures
    if side != enemy and (stake or not any({*each.sides} == {side, enemy} for each in fixtures)):
        parties = [Party(side, [side], is_attacking=True), Party(enemy, [enemy])]
        fixtures.append(Clash("challenge", parties, stake=stake))
        play.tell(happened.Paired(side, enemy, True, stake, audience=play.witnesses(side, enemy)))


def _offer(play: Play, side: str, other: str) -> None:
    """An alliance is made when each has offered it, in the same turn or the next."""
    world = play.world
    if not any(offer[:2] == (other, side) for offer in world.offers):
        world.offers.append((side, other, world.turn))
        play.tell(happened.Alliance("offered", side, (other,), audience=play.only(side, other)))
        return
    world.offers = [offer for offer in world.offers if offer[:2] != (other, side)]
    joined = [members for members in world.alliances if side in members or other in members]
    members = [s for s in play.live_sides if s in (side, other) or any(s in m for m in joined)]
    if len(members) > (play.scenario.largest_alliance or len(members)):
        play.tell(happened.Alliance("full", side, (other,), audience=play.only(side, other)))
        return
    world.alliances = [*(each for each in world.alliances if each not in joined), members]
    play.tell(happened.Alliance("made", members[0], tuple(members[1:])))


def _leave(play: Play, side: str) -> None:
    for members in play.world.alliances:
        if side in members:
            members.remove(side)
            play.tell(happened.Alliance("left", side, tuple(members)))
    play.world.alliances = [members for members in play.world.alliances if members[1:]]
