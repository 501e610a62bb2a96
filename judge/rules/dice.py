"""Dice that anyone can check: each roll follows from a seed and the roll's label alone."""

import hashlib
import hmac
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from judge.errors import Refusal

T = TypeVar("T")


class Roll(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    sides: int
    value: int


class RepeatedDiceLabel(ValueError):
    """Its name says what is wrong, since logs and mail do not show an error's message."""


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode("ascii")).hexdigest()


def roll_value(seed: str, label: str, sides: int) -> int:
    digest = hmac.digest(seed.encode("ascii"), label.encode(), "sha256")
    return 1 + int.from_bytes(digest, "big") % sides


def derive_seed(text: str, purpose: str) -> str:
    """A predictable seed, for tests and demonstrations."""
    return hashlib.sha256(f"{purpose}\n{text}".encode(errors="replace")).hexdigest()


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """A name as it appears in labels and ids: `King's Lynn` is `kings-lynn`."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "-".join(re.findall(r"[^\W_]+", re.sub(r"['\u0300-\u036f]", "", letters)))


class Dice:
    """The dice of one phase. `rolls` lists what has been rolled so far."""

    def __init__(self, seed: str, hidden: "Dice | None" = None) -> None:
        self._seed = seed
        self._hidden = hidden
        self._rolls: dict[str, Roll] = {}

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return tuple(self._rolls.values())

    @property
    def hidden(self) -> "Dice":
        """Dice whose seed is revealed only at the end. Their labels must be unique for good."""
        if self._hidden is None:
            raise ValueError("these dice have no hidden seed")
        return self._hidden

    def roll(self, sides: int, label: str) -> int:
        if label in self._rolls:
            raise RepeatedDiceLabel(
                f"{label!r} was rolled twice in one phase. Put the seat or place in the label."
            )
        self._rolls[label] = Roll(label, sides, self._value(sides, label))
        return self._rolls[label].value

    def throw(self, count: int, label: str) -> tuple[int, ...]:
        """A handful of six-sided dice, labelled `label/1`, `label/2` and so on."""
        return tuple(self.roll(6, f"{label}/{die}") for die in range(1, count + 1))

    def choose(self, items: Sequence[T], label: str) -> T:
        return items[0] if len(items) == 1 else items[self.roll(len(items), label) - 1]

    def shuffle(self, items: Iterable[T], label: str) -> list[T]:
        """Roll `label/1` picks the first from all the items, `label/2` from the rest, and so on."""
        left = list(items)
        return [
            left.pop(self.choose(range(len(left)), f"{label}/{place}"))
            for place in range(1, len(left) + 1)
        ]

    def _value(self, sides: int, label: str) -> int:
        return roll_value(self._seed, label, sides)


class LoadedDice(Dice):
    """Takes its values from the front of a list, and from the seed once that is empty."""

    def __init__(self, values: list[int], seed: str, hidden: Dice | None = None) -> None:
        super().__init__(seed, hidden)
        self._values = values

    def _value(self, sides: int, label: str) -> int:
        if not self._values:
            return super()._value(sides, label)
        value = self._values.pop(0)
        if not 1 <= value <= sides:
            raise Refusal(f"the die for {label} has {sides} sides, so it cannot show {value}.")
        return value
