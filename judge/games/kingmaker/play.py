"""A phase as it is being played: the state so far, what has happened, and the dice."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import Any, TypeVar

from msgspec.structs import replace

from judge.games.kingmaker.events import Change
from judge.games.kingmaker.state import Lord, State
from judge.rules.dice import slug
from judge.rules.phase_in_play import PhaseInPlay

T = TypeVar("T")


class Play(PhaseInPlay[State]):
    def lord(self, name: str) -> Lord:
        return self.state.lord(name)

    def change_lord(self, name: str, **fields: Any) -> None:
        before = self.state.lords
        after = (replace(lord, **fields) if lord.name == name else lord for lord in before)
        self.change(lords=tuple(after))

    def d100(self, *label: str) -> int:
        return self.dice.roll(100, "/".join(map(slug, label)))


def look_up(table: Sequence[tuple[int, T]], roll: int) -> T:
    """Each row of a table gives the highest roll that it covers."""
    return next(result for highest, result in table if roll <= highest)


def rounded(value: Fraction) -> int:
    """To the nearest whole number, and halves up."""
    return floor(value + Fraction(1, 2))


def changed_by(points: int, percent: int) -> Change:
    return Change(points, percent, rounded(Fraction(points * (100 + percent), 100)))
