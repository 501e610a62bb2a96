"""Orders, and what can be said about a line that was meant as one."""

from collections.abc import Iterable
from typing import Any, Literal, Protocol

from msgspec import Struct

from judge.rules.causes import Cause


class Order(Protocol):
    @property
    def text(self) -> str:
        """The canonical form. Read again in the same phase, it gives an equal order."""

    @property
    def meaning(self) -> str:
        """What it does, in plain sentences."""

    @property
    def key(self) -> str | None:
        """A later order with the same key replaces this one. None lets it be given twice."""

    @property
    def group(self) -> str | None:
        """For orders that form a list: a letter replaces every list that it mentions."""


class Problem(Struct, frozen=True):
    """Why a line cannot be followed."""

    reason: str
    suggestion: str | None = None
    """A line that could be sent instead."""
    unlikely: bool = False
    """True if the seat has no such piece, which makes any other reading of the line likelier."""
    alternatives: tuple[str, ...] = ()
    """More such lines, which are no less likely."""

    @property
    def choices(self) -> tuple[str, ...]:
        return (*filter(None, [self.suggestion]), *self.alternatives)


class Unread(Problem, frozen=True):
    """The words only look like a line of the grammar."""

    is_a_name: bool = False
    """They would be one, but for a name that is not known."""


class Illegal(Exception):
    """Raised where an order cannot be followed. Whoever reads or plays it takes the problem."""

    def __init__(
        self, reason: str | Cause, suggestion: str | None = None, unlikely: bool = False
    ) -> None:
        """One that can be raised in play has a cause, since an event will keep it."""
        self.reason = reason
        self._advice = suggestion, unlikely

    @property
    def problem(self) -> Problem:
        return Problem(str(self.reason), *self._advice)


class Note(Struct, frozen=True):
    """Something that the receipt should say about a line that was accepted."""

    text: str


class Remark(Struct, frozen=True):
    """What `review` finds in a whole sheet.

    missing: the seat still owes this decision; `text` says what silence will do.
    warning: legal, but probably not what was meant.
    note: worth knowing and nothing to put right, such as what the orders cost.
    refused: `order` cannot stand beside those before it, and is taken off the sheet.
    """

    kind: Literal["missing", "warning", "note", "refused"]
    text: str
    order: str | None = None


class Reading(Struct, frozen=True):
    """How a line, or one part of it, was read. With no entries and no problem, it is chat."""

    typed: str
    entries: "tuple[Entry, ...]" = ()
    problem: Problem | None = None
    notes: tuple[str, ...] = ()


class Named(Reading, frozen=True):
    """No order, though it has one of the game's names in it."""


def entries_in(readings: Iterable[Reading]) -> list[Any]:
    return [entry for reading in readings for entry in reading.entries]


class Entry(Protocol):
    """Anything that a line can say: an order, a claim about a battle, a cancellation."""

    @property
    def text(self) -> str: ...

    @property
    def meaning(self) -> str: ...
