"""Where an army goes when it is beaten, or will not fight."""

from collections.abc import Collection
from typing import Any

from judge.games.club import changes
from judge.games.club import events as happened
from judge.games.club.armies import ground
from judge.games.club.armies.ways import Ways
from judge.games.club.facts import Facts
from judge.games.club.obeying import fail, take_orders
from judge.games.club.play import Play
from judge.games.club.values import Thing


def refuges(play: Facts, army: str, start: str, barred: Collection[str | None]) -> list[str]:
    """The best first: as ordered, where it came from, friendly land, and then nearest home."""
    assert play.scenario.armies is not None
    side, ways = play.army_owner(army), Ways(play, play.scenario.armies)
    plans = play.world.plans.get(side or "", [])
    wishes = [p for o in plans if (o.kind, o.army) == ("retreat", army) for p in o.names]
    home = side and play.of("side", side, "home")
    came_from = play.of("army", army, "moved") and play.of("army", army, "came_from")

    def is_open(place: str) -> bool:
        is_held = ground.is_hostile(play, place, side) and ground.is_defended(play, place)
        return (
            place not in barred
            and bool(ways.cost(army, start, place))
            and not (ground.foes_at(play, place, side) or is_held)
            and ground.has_room(play, place, army, play.armies_at(place))
        )

    def rank(place: str) -> tuple[Any, ...]:
        wish = (*wishes, place).index(place)
        distance = play.steps_from(home).get(place, 0) if home else 0
        return wish, place != came_from, ground.is_hostile(play, place, side), distance

    return sorted(filter(is_open, play.scenario.board.links[start]), key=rank)


def refuges_in_sight(facts: Facts, army: str) -> list[str]:
    """As far as its side can tell beforehand."""
    known = facts.world.known.get(facts.army_owner(army) or "")
    enemies = [each.place for each in known.sightings if each.is_in_sight] if known else []
    return refuges(facts, army, facts.where(army), enemies)


def retreat(
    play: Play, army: str, how: Any, barred: Collection[str | None], enemy: str | None
) -> None:
    """With nowhere to go, it is destroyed."""
    assert play.scenario.armies is not None
    side, path = play.army_owner(army), [play.where(army)]
    for _ in range(play.scenario.armies.retreat if how == "beaten" else 1):
        path += refuges(play, army, path[-1], [*barred, *path])[:1]
    if side:
        for order in take_orders(play, side, lambda o: o.army == army and o.kind == "retreat"):
            if path[1:] and set(order.names).isdisjoint(path[1:]):
                fail(play, side, order, happened.cause("no_refuge", places=list(order.names)))
    if not path[1:]:
        changes.remove(play, Thing("army", army), "trapped", enemy=enemy)
        return
    play.put("army", army, at=path[-1], came_from=path[-2], retreated=True)
    play.tell(happened.Retreated(army, side, tuple(path), how, audience=play.witnesses(side)))
