"""What each side sees through the fog, and what it remembers."""

import math
from collections.abc import Iterable
from functools import cache
from itertools import islice

from msgspec.structs import replace

from judge.games.club import couriers
from judge.games.club import events as happened
from judge.games.club.play import Play
from judge.games.club.scenario import Sight
from judge.games.club.state import Knowledge, Sighting
from judge.games.club.values import Stored
from judge.rules.paths import rings


def first_knowledge(play: Play) -> Knowledge:
    """The owners that the file gives are in the rule book, unless the map is unexplored."""
    sight, places = play.scenario.sight, play.scenario.board.places
    given = {} if sight and sight.is_unexplored else places
    return Knowledge({p: {"owner": o} for p in given if (o := places[p].values.get("owner"))})


def look(play: Play, passed: Iterable[tuple[str, str]] = ()) -> None:
    """`passed` are places that armies have marched through, each with the army's side."""
    sight = play.scenario.sight
    if sight is None:
        return
    lookout, ways = _Lookout(play, sight), list(passed)
    for side in play.live_sides:
        mates = play.confidants(side)
        lookout.report(side, [place for whose, place in ways if whose in mates])


def exchange_reports(play: Play) -> None:
    """At the end of a turn: couriers leave for the rest of each team, and others arrive."""
    sight, world = play.scenario.sight, play.world
    if sight is None:
        return
    for side in play.live_sides if sight.couriers else ():
        own = [_sighting(play, army, "exact") for army in play.owned("army", side)]
        seen = [each for each in world.known[side].sightings if each.is_in_sight]
        news = [replace(each, is_in_sight=False) for each in (*own, *seen)]
        for mate in play.team(side) if news else ():
            if mate != side:
                couriers.send_sightings(play, side, mate, news)
    for dispatch in couriers.deliver(play):
        known = world.known[dispatch.to]
        others = [each for each in dispatch.sightings if each.side != dispatch.to]
        known.sightings = _latest([*others, *known.sightings])


class _Lookout:
    def __init__(self, play: Play, sight: Sight) -> None:
        self._play, self._sight = play, sight
        self._is_blocked = cache(self._blocks)
        self._of = cache(self._seen_by)
        counters = play.scenario.counters["place"]
        self._public = {key for key in counters if counters[key].seen_by == "all"}
        self._public -= {"explored", "supplied"}

    def report(self, side: str, passed: list[str]) -> None:
        play, turn = self._play, self._play.world.turn
        known = play.world.known.setdefault(side, first_knowledge(play))
        mates = play.confidants(side)
        visible = set(passed).union(*map(self._of, mates))
        places = [place for place in play.scenario.board.places if place in visible]
        new = {p: play.of("place", p, "kind") for p in places if p not in known.seen}
        if self._sight.is_unexplored and turn and any(new.values()):
            play.tell(
                happened.Explored(side, {p: k for p, k in new.items() if k}, audience=(side,))
            )
        # A side knows of it when it loses a place, though it may no longer see there.
        lost = [p for p, values in known.places.items() if values.get("owner") in mates]
        for place in (*places, *lost):
            if place in visible:
                known.places[place] = self._as_it_is(place)
            else:
                known.places[place] = known.places[place] | {"owner": play.place_owner(place)}
        known.places = {p: known.places[p] for p in sorted(known.places) if known.places[p]}
        known.seen |= dict.fromkeys(places, turn)
        known.in_sight = [place for place in places if any(place in self._of(m) for m in mates)]
        self._note_armies(side, known, mates)

    def _note_armies(self, side: str, known: Knowledge, mates: list[str]) -> None:
        play, in_sight = self._play, set(known.in_sight)
        held = {play.where(army) for mate in mates for army in play.owned("army", mate)}
        seen = _latest(
            _sighting(play, army, self._sight.detail)
            for army in play.world.things["army"]
            if play.where(army) in in_sight and play.army_owner(army) not in mates
            if play.where(army) in held or not self._is_hidden(army)
        )
        before = [replace(each, turn=play.world.turn) for each in known.sightings]
        if news := tuple(each for each in seen if each not in before):
            play.tell(happened.Spotted(side, news, audience=(side,)))
        oldest = play.world.turn - self._sight.remember
        old = (replace(s, is_in_sight=False) for s in known.sightings if s.turn >= oldest)
        # Where its own army stands, an old sighting with no name could only mislead.
        known.sightings = _latest([*(s for s in old if s.name or s.place not in held), *seen])

    def _is_hidden(self, army: str) -> bool:
        hidden = self._sight.hidden
        return bool(hidden and self._play.for_army(hidden, army))

    def _as_it_is(self, place: str) -> dict[str, Stored]:
        own = self._play.world.things["place"].get(place, {})
        return {key: own[key] for key in sorted(own) if key in self._public}

    def _seen_by(self, side: str) -> set[str]:
        play, sight, found = self._play, self._sight, set()
        for army in play.owned("army", side):
            found |= self._around(play.where(army), play.for_army(sight.of_armies, army))
        for place in play.owned("place", side):
            steps = play.for_place(sight.of_places, place) if sight.of_places else 0
            found |= self._around(place, steps)
        return found

    def _around(self, start: str, steps: float) -> set[str]:
        links = self._play.scenario.board.links

        def onward(place: str) -> Iterable[str]:
            return () if place != start and self._is_blocked(place) else links[place]

        near = islice(rings([start], onward), max(0, min(int(steps), len(links))) + 1)
        return {place for ring in near for place in ring}

    def _blocks(self, place: str) -> bool:
        blocked = self._sight.blocked
        return bool(blocked and self._play.for_place(blocked, place))


def _sighting(play: Play, army: str, detail: str) -> Sighting:
    seen = Sighting(play.army_owner(army), play.where(army), play.world.turn, is_in_sight=True)
    size = round(play.army_points(army))
    if detail == "exact":
        return replace(seen, name=army, size=size)
    return replace(seen, size=size, is_rough=True) if detail == "rough" else seen


def _latest(sightings: Iterable[Sighting]) -> list[Sighting]:
    """One for each army that is known by name, and else for each side's force in each place."""
    found: dict[tuple[str, ...], Sighting] = {}
    for each in sorted(sightings, key=lambda sighting: sighting.turn):
        key = (each.side or "", each.name, "" if each.name else each.place)
        if (other := found.get(key)) and other.is_in_sight and each.is_in_sight and not each.name:
            each = replace(each, size=each.size + other.size)
        found[key] = each
    return [
        replace(s, size=_rounded(s.size)) if s.is_rough else s for _, s in sorted(found.items())
    ]


def _rounded(size: int) -> int:
    """To one figure."""
    return round(size, -int(math.log10(size))) if size else 0
