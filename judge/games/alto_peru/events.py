"""What can happen in Alto Peru. `templates/alto-peru/events.txt` words each of these."""

from msgspec import Struct

from judge.games.alto_peru.orders import Deed
from judge.games.alto_peru.state import BreakPoint, Capital
from judge.rules.battles.battle import How
from judge.rules.causes import Cause, causes_of
from judge.rules.events import Event

cause = causes_of("alto-peru")


class BattleOpened(Event, frozen=True):
    battle: int
    break_points: dict[str, BreakPoint]


class DiceThrown(Event, frozen=True):
    battle: int
    sides: tuple[str, str]
    rolls: tuple[int, ...]
    broken: str
    break_point: int


class LossesDiced(Event, frozen=True):
    battle: int
    sides: tuple[str, str]
    rolls: tuple[int, ...]
    limits: dict[str, int]
    losses: dict[str, int]
    """Only those that were not reported."""


class BattleEnded(Event, frozen=True):
    battle: int
    winner: str | None
    """None is a draw."""
    losses: dict[str, int]
    how: How


class Shift(Struct, frozen=True):
    side: str
    before: int
    change: int
    after: int


class DemoralisationChanged(Event, frozen=True):
    winner_lost: int
    loser_lost: int
    shifts: tuple[Shift, ...]
    """The winner's and the loser's, or none if the loser lost no more than the winner."""


class Acted(Event, frozen=True):
    side: str
    deed: Deed
    skipped: tuple[Deed, ...]
    """Earlier choices, for which there was no token."""
    by_default: bool
    roll: int | None
    needed: int | None
    succeeded: bool
    tokens: dict[str, int]
    uncontrolled: int


class NoActionPossible(Event, frozen=True):
    side: str


class CapitalCounted(Event, frozen=True):
    side: str
    capital: Capital


class Proclaimed(Event, frozen=True):
    side: str
    capital: Capital
    roll: int
    succeeded: bool


class Refrained(Event, frozen=True):
    side: str
    capital: int
    minimum: int | None
    """The capital that the order asked for, if there was an order to proclaim."""
    by_default: bool


class LastTokenLost(Event, frozen=True):
    winner: str
    loser: str


class OrderLapsed(Event, frozen=True):
    order: str
    reason: Cause
