"""What each step costs an army, and the cheapest way to its goal."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from judge.games.club.facts import Facts
from judge.games.club.scenario import Armies
from judge.games.club.values import Number, Thing
from judge.rules.paths import cheapest_first

_Way = tuple[Number, int, str, str]
"""Its cost, its steps, where it ends, and the place before that."""


class Ways:
    """By the facts that it is given: a side plans by what it knows."""

    def __init__(self, facts: Facts, rules: Armies) -> None:
        self._facts, self._rules, self._board = facts, rules, facts.scenario.board
        self._of_places: dict[str, Number] = {}

    def speed(self, army: str, *, is_forced: bool = False) -> Number:
        speed: Number = self._facts.for_army(self._rules.speed, army)
        return speed + self._rules.forced_march * (is_forced and speed > 0)

    def names(self, army: str, origin: str, place: str) -> dict[str, Any]:
        return self._facts.names_of(Thing("army", army)) | {
            "origin": Thing("place", origin),
            "place": Thing("place", place),
            "route": self._board.links[origin][place],
            "downstream": (origin, place) in self._board.downstream,
        }

    def cost(self, army: str, origin: str, place: str) -> Number:
        """Nothing, for a step that it cannot take."""
        if self._rules.cost:
            cost: Number = self._facts.value(self._rules.cost, self.names(army, origin, place))
            return max(cost, 0)
        if (route := self._board.links[origin][place]) in self._rules.routes:
            return max(self._rules.routes[route], 0)
        if place not in self._of_places:
            self._of_places[place] = max(self._facts.of("place", place, "cost"), 0)
        return self._of_places[place]

    def way(self, army: str, stops: Sequence[str]) -> list[str] | None:
        """The places after its own, through each stop in turn. None if there is no way."""
        path: list[str] = []
        for start, goal in pairwise([self._facts.where(army), *stops]):
            before: dict[str, str] = {}
            if all(place != goal for _, place in self._from(army, start, before)):
                return None
            leg = [goal]
            while leg[-1] != start:
                leg.append(before[leg[-1]])
            path += reversed(leg[:-1])
        return path

    def nearest_first(self, army: str) -> Iterator[tuple[Number, str]]:
        return self._from(army, self._facts.where(army), {})

    def in_one_turn(self, army: str) -> list[str]:
        speed, here, found = self.speed(army), self._facts.where(army), []
        for cost, place in self.nearest_first(army):
            if cost > speed:
                break
            found.append(place)
        steps = (p for p in self._board.links[here] if speed > 0 and self.cost(army, here, p))
        return list(dict.fromkeys([*found[1:], *steps]))

    def _from(self, army: str, start: str, before: dict[str, str]) -> Iterator[tuple[Number, str]]:
        """Each place and its cost, the cheapest first. `before` gains the place before each."""

        def onward(way: _Way) -> Iterator[_Way]:
            so_far, steps, here, _ = way
            for place in self._board.links[here]:
                if place not in before and (cost := self.cost(army, here, place)):
                    yield so_far + cost, steps + 1, place, here

        first: _Way = (0, 0, start, "")
        for cost, _, place, previous in cheapest_first(first, onward, lambda way: way[2]):
            before[place] = previous
            yield cost, place
