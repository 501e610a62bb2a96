"""What a game tells the second reader: the shapes of a seat's orders, and words for them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from judge.rules.reading.names import Names

NUMBER = "number"
"""The kind of name that every game has."""


class Slot(Struct, frozen=True, eq=False):
    """A name or a number in an order."""

    name: str
    kind: str
    after: str = "_"
    """The cues that may come just before it, with spaces between. `_` is none. The shape
    allows each of them anywhere.
    """
    among: Collection[str] | None = None
    """The values that it can have, if not all of its kind."""
    unsaid: Literal["never", "optional", "recalled", "implied"] = "never"
    """If it is left out: a heading may give an optional one, and the last order a recalled one.
    An implied one is who or what is being spoken of, or else the only one `among` those that fits.
    """
    many: str = ""
    """For a list: what may stand between its names, such as `, and then or to`."""
    leads: bool = False
    """With no cue just before it, it must come before the verb, as in "Wales won"."""


class Step(NamedTuple):
    label: str
    """A cue, or the name of a slot."""
    word: str
    """The first that was typed for it."""
    value: str = ""


class Match(Struct, frozen=True):
    """What a sentence gave for one shape."""

    values: Mapping[str, Any]
    """Text for each slot, a tuple for a list, and None for one that was left out."""
    cues: frozenset[str]
    earlier: Sequence[Any]
    """The orders on file and then this letter's, and its claims about battles."""
    in_letter: Sequence[Any] = ()
    """Those of `earlier` that are this letter's."""
    is_guess: bool = False
    """An implied slot has only been tried, since nothing said what it is."""
    steps: Sequence[Step] = ()
    """For a shape that is read `in_turn`: its cues and names, in the order typed."""

    @property
    def filed(self) -> int:
        return len(self.earlier) - len(self.in_letter)

    def __getitem__(self, slot: str) -> Any:
        return self.values[slot]

    def has(self, cue: str) -> bool:
        return cue in self.cues


Written = str | Sequence[str] | None


class Shape(Struct, frozen=True):
    write: str | Callable[[Match], Written]
    """Canonical text with `{slot}` in it, or a function that gives one line or several. That gives
    none if nothing need be filed, None if the words do not fit after all, or raises `Illegal`.
    """
    slots: tuple[Slot, ...] = ()
    """Where two of one kind have no cue before them, they come in this order."""
    needs: str = ""
    """The cues that must be there, with spaces between. `a|b` is either."""
    allows: str = ""
    """Other cues that may be there. Any word but these, the slots' and filler rules it out."""
    each: str = ""
    """Slots that may come several times, as in "2 foot and 3 horse". Each time is written apart."""
    unless: str = ""
    """Cues that rule the shape out, even where their words could be filler."""
    in_turn: bool = False
    """`write` goes through `Match.steps`. A name goes to the first slot that can have it, however
    often it comes, and the longest phrase gives the first of its cues that `allows` lists.
    """


class Spot(NamedTuple):
    """A stretch of text that is one name, which no list could hold."""

    start: int
    end: int
    kind: str
    """Empty for one that can be passed over."""
    value: str


class Phrasebook(Struct, frozen=True):
    names: Mapping[str, Names] = {}
    """By kind."""
    shapes: Sequence[Shape] = ()
    words: Mapping[str, str] = {}
    """Phrases for the game's own cues, and more for the shared ones, as in `english.toml`."""
    headings: Collection[str] = ()
    """The kinds of name that can stand over the lines beneath."""
    ahead: Mapping[str, tuple[str, ...]] = {}
    """For a later season, how the orders begin that the game takes ahead of it."""
    is_reporting: bool = False
    """The seat has a battle to report, so the past tense is no sign of chat."""
    governing: Collection[str] = ()
    """Those of them that change what a report's figures mean, as "Casualties" does. One stays in
    force under other headings, and in a line that is not read it bars the reports beneath.
    """
    spots: Callable[[str], Sequence[Spot]] | None = None
    """Finds them in a sentence, in order."""
