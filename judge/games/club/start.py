"""How sides come into a campaign: with what the file gives them, by a deal, or by a draft."""

from collections.abc import Sequence

from judge.errors import Refusal
from judge.games.club import changes
from judge.games.club.armies.upkeep import muster
from judge.games.club.battles.fixtures import camps
from judge.games.club.facts import side_called
from judge.games.club.legality import on_offer
from judge.games.club.obeying import take_orders
from judge.games.club.play import Play
from judge.games.club.scenario import Scenario
from judge.games.club.values import Stored, key_of


def side_at_the_start(scenario: Scenario, side: str) -> dict[str, Stored]:
    """Its counters are copied, so that a later change to their start leaves it alone."""
    counters, entry = scenario.counters["side"].values(), scenario.sides.get(side)
    starts = {c.key: c.start for c in counters if c.origin != "judge" and not c.is_computed}
    return starts | dict(entry.values if entry else {})


def set_out(play: Play, seats: Sequence[str]) -> None:
    scenario, things = play.scenario, play.world.things
    for side in scenario.sides or seats:
        if key_of(side) in ("draw", key_of(scenario.battle.neutrals)):
            raise Refusal(f'"{side}" has a meaning of its own here, so it cannot name a side.')
        things["side"][side] = side_at_the_start(scenario, side)
    if circling := play.side_in_a_circle():
        raise Refusal(f"The overlords of {circling} go round in a circle. Remove one.")
    for name, place in scenario.board.places.items():
        if owner := place.values.get("owner"):
            play.put("place", name, owner=owner)
    for side in play.live_sides:
        if "home" in scenario.counters["side"] and play.of("side", side, "home") is None:
            values = {
                place: play.of("place", place, "value") for place in play.owned("place", side)
            }
            play.put("side", side, home=max(values, key=values.__getitem__, default=None))
    if scenario.track:
        if len(camps(play)) != 2:
            raise Refusal(
                "A ladder or a tree is for two sides, or two teams. Give each side a team."
            )
        play.put("campaign", "", step=scenario.track.start)
    for name, force in scenario.armies.forces.items() if scenario.armies else ():
        side = str(force.values.get("owner") or "")
        changes.raise_army(play, side or None, str(force.values["at"]), "", name, force.values)
        for kind, called in force.units:
            changes.recruit(play, side, kind, name, "", called)


def deal(play: Play, sides: Sequence[str], count: int) -> None:
    for _ in range(count):
        for side in sides:
            if free := _apart(play, side):
                changes.take_place(play, play.choose(free, "deal", side), side, "dealt")


def draft(play: Play) -> None:
    """In a diced order that turns round each time. Silence leaves a pick to the dice."""
    order = play.shuffled(play.live_sides, "draft")
    picks = {side: take_orders(play, side, lambda each: each.kind == "pick") for side in order}
    for number in range(play.scenario.start.draft):
        for side in order[:: -1 if number % 2 else 1]:
            free = _apart(play, side)
            wished = [place for pick in picks[side] for place in pick.names if place in free]
            if free:
                place = wished[0] if wished else play.choose(free, "draft", side)
                changes.take_place(play, place, side, "drafted" if wished else "dealt")


def _apart(play: Play, side: str) -> list[str]:
    """The places on offer that are as far from the others' as the file asks, or as can be."""
    free, board = on_offer(play, side), play.scenario.board
    others = [p for p in play.world.things["place"] if play.place_owner(p) not in (None, side)]
    for steps in range(0 if play.owned("place", side) else play.scenario.start.apart - 1, 0, -1):
        near = set(board.within(others, steps))
        if far := [place for place in free if place not in near]:
            return far
    return free


def take_up(play: Play, sides: Sequence[str], *, is_late: bool) -> None:
    """Once they have their places: their armies and units, and the rules for the start."""
    rosters = play.scenario.rosters
    for side in sides:
        muster(play, side)
        for kind in rosters.start if rosters else ():
            changes.recruit(play, side, kind, next(iter(play.owned("army", side)), None), "")
        if is_late:
            play.fire("start", side=side_called(side))
    if not is_late:
        play.fire("start")
    for side in sides if play.scenario.armies else ():
        for place in [*play.owned("place", side), *map(play.where, play.owned("army", side))]:
            play.put("place", place, explored=True)
