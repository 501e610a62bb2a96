"""A battle, what is said about it, and how it came out."""

from collections.abc import Mapping, Sequence
from typing import Literal, Protocol, TypeVar

from msgspec import Struct

from judge.rules.dice import Dice
from judge.rules.events import Event

Value = bool | int | str
Fields = Mapping[str, Value]
Act = Literal["report", "agree", "dispute", "concede", "dice", "postpone"]
How = Literal["agreed", "unanswered", "conceded", "ruled", "diced"]

# Every report has this field. It holds the name of a side, or DRAW.
WINNER = "winner"
DRAW = "draw"


class Side(Struct, frozen=True):
    name: str
    """What follows WINNER in a report: a kingdom, say, or a lord."""
    seat: str
    aliases: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()
    """More seats that fight on this side. Any of them can speak for it."""

    @property
    def seats(self) -> tuple[str, ...]:
        return self.seat, *self.allies


class Field(Struct, frozen=True):
    """One fact that a report must give, besides the winner."""

    name: str
    title: str
    """Completes "The report still needs ...", as in "Percy's losses"."""
    owner: str | None = None
    """The seat that this fact is about. Its own word needs no confirming."""
    default: Value | None = None
    """Without one, the report is incomplete until somebody gives the field."""
    is_asked: bool = False
    """Its default is too easily taken by oversight. Both sides are asked, and the report waits as
    an unanswered one does, unless somebody gives such a field or sends AGREE.
    """
    is_for_a_win: bool = False
    """After a draw it is not asked."""


class Battle(Struct, frozen=True):
    id: str
    """Never used again in the campaign, and fit for dice labels."""
    name: str
    """What follows BATTLE in a report. Unique among the open battles."""
    attacker: Side
    defender: Side
    fields: tuple[Field, ...] = ()
    aliases: tuple[str, ...] = ()
    others: tuple[Side, ...] = ()
    """In a battle of three sides or more, each is against all the rest."""
    if_unplayed: Literal["dice", "void", "next turn"] = "dice"
    """Unless it is diced, `resolve` gets no report of it."""
    is_casual: bool = False
    """Its sides may play it if they like. Until one reports it, nobody is briefed or awaited."""

    @property
    def sides(self) -> tuple[Side, ...]:
        return self.attacker, self.defender, *self.others

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(seat for side in self.sides for seat in side.seats)

    def side_of(self, seat: str) -> Side:
        return next((side for side in self.sides if seat in side.seats), self.defender)

    def opponents(self, seat: str) -> list[Side]:
        return [side for side in self.sides if side is not self.side_of(seat)]

    def opponent(self, seat: str) -> Side:
        """The first, if there are several."""
        return self.opponents(seat)[0]

    def seats_but(self, seat: str) -> tuple[str, ...]:
        """Everybody else at the table, opponents first."""
        foes = (each for side in self.opponents(seat) for each in side.seats)
        return (*foes, *(each for each in self.side_of(seat).seats if each != seat))

    def missing_from(self, fields: Fields) -> tuple[str, ...]:
        """The titles of what a report must have, and these fields lack."""
        required = {field.name: field.title for field in self.fields if field.default is None}
        needed = {WINNER: "the winner"} | required
        return tuple(dict.fromkeys(title for name, title in needed.items() if name not in fields))


class Claim(Struct, frozen=True, forbid_unknown_fields=True):
    """One line about a battle."""

    battle: str
    act: Act
    text: str
    meaning: str
    fields: dict[str, Value] = {}
    presumed: tuple[str, ...] = ()
    """Those of the fields that give way to what the writer has already said of them."""


class Report(Struct, frozen=True, forbid_unknown_fields=True):
    """A battle's result. One conceded unfought has only the winner and the fields' defaults."""

    fields: dict[str, Value]
    how: How

    @property
    def winner(self) -> str:
        return str(self.fields[WINNER])

    @property
    def is_to_be_diced(self) -> bool:
        """Such a one is among a phase's inputs, but is never given to `resolve`."""
        return WINNER not in self.fields


BY_DICE = Report({}, "diced")
"""For a battle that is to be diced, though it would not be if it were only unplayed."""

CONCEDED = "conceded/"
"""With a side's name, a field of such a report: the dice are only for the other sides."""


State = TypeVar("State", contravariant=True)


class Tabletop(Protocol[State]):
    """The part of a game that sends battles to the table.

    It may also have `fight_for_figures` and `swapped`: see docs/own-game-reference.md.
    """

    def battles(self, state: State, /) -> Sequence[Battle]:
        """The open battles, in the order they arose. Empty unless this is a phase of battles."""

    def fight(
        self, state: State, battle: Battle, dice: Dice, /
    ) -> tuple[dict[str, Value], Sequence[Event]]:
        """The dice formula: a full report's fields. `battle` lacks any side that has conceded."""

    def report_lines(self, battle: Battle, fields: Fields, /) -> Sequence[str]:
        """The lines that would report these fields, apart from the winner."""
