"""A formula that has been checked, and what it is worked out with."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from judge.games.club.formulas.syntax import Node
from judge.games.club.values import Counter, Thing, Type

if TYPE_CHECKING:
    from judge.games.club.facts import Facts

ANYBODY = "*"
"""Stands for the side whose secret it is, where that is no one side's."""


class Failure(Exception):
    """A formula cannot be worked out. The message completes "the formula ..."."""


class Occasion(NamedTuple):
    """Why something is being worked out or done."""

    why: str = ""
    """The name of the rule, order or card."""
    label: str = ""
    """Starts the label of each roll."""
    is_secret: bool = False


@dataclass(slots=True)
class Evaluation:
    """One working-out of a formula."""

    facts: "Facts"
    names: dict[str, Any]
    occasion: Occasion = field(default_factory=Occasion)
    notes: dict[int, Any] | None = None
    """The value of each part, by the id of its node, if the working is to be shown."""
    secrets: set[str] = field(default_factory=set)
    """The sides whose secrets have been read."""
    has_rolled: bool = False

    def roll(self, sides: int) -> int:
        self.has_rolled = True
        return self.facts.roll(sides, self.occasion)

    def read(self, thing: Thing, counter: Counter) -> Any:
        if self.notes is not None and self.facts.is_secret(counter):
            is_its_owners = counter.seen_by != "umpire" and self.facts.owner(thing)
            self.secrets.add(is_its_owners or ANYBODY)
        return self.facts.get(thing, counter.key)


Run = Callable[[Evaluation], Any]


class Part(NamedTuple):
    """A formula, or a part of one."""

    type: Type
    run: Run
    literal: str | None = None
    """Text that was written out, which can stand for the side or place of that name."""
    choices: Collection[str] | None = None
    holder: "tuple[Part, Counter] | None" = None
    """Whose counter it is, if it is one."""


@dataclass(frozen=True, eq=False)
class Formula:
    source: str
    where: str
    """Its place in the file, as in `line 12, in rules.Income`."""
    tree: Node
    part: Part


@dataclass(frozen=True)
class Scope:
    """The names that a formula may use, besides those that are the same everywhere."""

    names: Mapping[str, Type] = field(default_factory=dict)
    subjects: tuple[str, ...] = ()
    """Those of them whose counters need no dot. The first that has one gives it."""
    choices: Mapping[str, Collection[str]] = field(default_factory=dict)
    has_dice: bool = False
    signals: tuple[str, ...] = ()
    """The effects that make sense only here."""

    def plus(self, subject: str | None = None, **names: Type) -> "Scope":
        subjects = (subject, *self.subjects) if subject else self.subjects
        return Scope({**self.names, **names}, subjects, self.choices, self.has_dice, self.signals)

    def with_dice(self, *signals: str) -> "Scope":
        return Scope(self.names, self.subjects, self.choices, True, signals)

    def among(self, **choices: Collection[str]) -> "Scope":
        known = {**self.choices, **choices}
        return Scope(self.names, self.subjects, known, self.has_dice, self.signals)
