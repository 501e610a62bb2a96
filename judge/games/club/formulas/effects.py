"""What a rule, an order or a card does, as values. `judge.games.club.doing` carries them out."""

from dataclasses import dataclass

from judge.games.club.formulas.formula import Formula
from judge.games.club.values import Counter, Number

Text = tuple[str | Formula, ...]
"""Words, with the formulas that stood in braces among them."""


@dataclass(frozen=True)
class Change:
    target: Formula
    counter: Counter
    sign: str
    """One of = + - *."""
    value: Formula


@dataclass(frozen=True)
class Let:
    name: str
    value: Formula


@dataclass(frozen=True)
class Provided:
    condition: Formula
    effects: "Effects"


@dataclass(frozen=True)
class ForEach:
    items: Formula
    item_names: tuple[str, ...]
    effects: "Effects"


@dataclass(frozen=True)
class Say:
    text: Text
    is_to_all: bool


@dataclass(frozen=True)
class Row:
    """Of a table, or a card of a deck."""

    name: str
    text: Text
    effects: "Effects"
    lowest: Number | None = None
    highest: Number | None = None
    copies: int = 1

    def covers(self, total: Number) -> bool:
        is_high_enough = self.lowest is None or self.lowest <= total
        return is_high_enough and (self.highest is None or total < self.highest + 1)


@dataclass(frozen=True)
class RollOn:
    table: str
    roll: Formula
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Draw:
    deck: str
    cards: tuple[Row, ...]
    is_kept: bool


@dataclass(frozen=True)
class Act:
    """Any other: one of `statements.ACTS`."""

    name: str
    arguments: tuple[Formula | None, ...]


Effect = Change | Let | Provided | ForEach | Say | RollOn | Draw | Act
Effects = tuple[Effect, ...]
