"""What a caretaker weighs before it gives orders: which cities to keep, and which to make for."""

from collections.abc import Sequence

from judge.rules.armies.board import KIND_NAMES, Unit
from judge.rules.armies.holdings import Holdings
from judge.rules.dice import Dice, slug

UNREACHABLE = 99


class Planner:
    def __init__(self, holdings: Holdings, seat: str | None, dice: Dice) -> None:
        self._holdings = holdings
        self._board = holdings.scenario
        self._dice = dice
        self.own = dice.shuffle(holdings.units_of(seat), "units")
        self.enemies = {unit.space: unit for unit in holdings.units if unit.power != seat}
        self.goals = sorted(self._board.cities - set(holdings.cities_of(seat)))
        self.steps = {kind: self._board.distances(kind, self.goals) for kind in KIND_NAMES}
        self.claimed: dict[str, Unit] = {}
        """The unit of ours that means to end the season in each space."""
        self._leaving: set[Unit] = set()

    def send(self, unit: Unit, to: str) -> None:
        self.claimed[to] = unit
        if to != unit.space:
            self._leaving.add(unit)

    def must_stay(self, unit: Unit) -> bool:
        """On a city that Winter will make ours, or as a rule on one that an enemy could enter."""
        at_stake = (
            self._holdings.season == "Fall"
            and unit.space in self._board.cities
            and self.is_threatened(unit.space)
        )
        guards = at_stake and self._dice.roll(3, f"guard/{slug(unit.space)}") > 1
        return unit.space in self.goals or guards

    def is_threatened(self, space: str) -> bool:
        return any(space in self._board.landings(enemy) for enemy in self.enemies.values())

    def is_free(self, space: str) -> bool:
        """Whether no unit of ours is going there, or may stay there."""
        staying = any(unit.space == space and unit not in self._leaving for unit in self.own)
        return space not in self.claimed and not staying

    def open_goals(self, unit: Unit) -> list[str]:
        reach = self._board.landings(unit)
        return [space for space in reach if space in self.goals and self.is_free(space)]

    def empty_goal(self, unit: Unit) -> str | None:
        empty = [space for space in self.open_goals(unit) if space not in self.enemies]
        return self.pick(unit, empty, "seize") if empty else None

    def next_step(self, unit: Unit) -> str | None:
        """A free space that is no further than its own from a city to take."""
        free = [space for space in self._board.landings(unit) if self.is_free(space)]
        best = min((self.distance(unit, space) for space in free), default=UNREACHABLE + 1)
        if best > self.distance(unit, unit.space):
            return None
        return self.pick(unit, [s for s in free if self.distance(unit, s) == best], "advance")

    def landfall(self, army: Unit, shores: Sequence[str]) -> str | None:
        """The best of the shores that the army cannot march to, if it is a gain."""
        nearer = [
            space
            for space in shores
            if self.is_free(space) and space not in self._board.landings(army)
            if self.distance(army, space) < self.distance(army, army.space)
        ]
        return min(nearer, key=lambda space: self.distance(army, space), default=None)

    def distance(self, unit: Unit, space: str) -> int:
        return self.steps[unit.kind].get(space, UNREACHABLE)

    def pick(self, unit: Unit, spaces: Sequence[str], purpose: str) -> str:
        return self._dice.choose(spaces, f"{purpose}/{slug(unit.space)}")
