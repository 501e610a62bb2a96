"""What can happen in a club's campaign. `templates/club/events.txt` words each of these.

`why` is the name that the file gives to a rule, an order or a card. Figures are as they are shown.
"""

from typing import Literal

from msgspec import Struct, field

from judge.games.club.formulas.working import Working
from judge.games.club.state import Sighting
from judge.rules.battles.battle import How
from judge.rules.causes import Cause, causes_of
from judge.rules.events import Event

cause = causes_of("club")
Halt = Literal["", "met", "halted", "pinned", "full", "barred", "lost", "held", "found", "stopped"]


class TurnBegan(Event, frozen=True):
    title: str
    has_new_rules: bool = False


class OrderOfPlay(Event, frozen=True):
    sides: tuple[str, ...]
    how: str


class Joined(Event, frozen=True):
    side: str


class Changed(Event, frozen=True):
    why: str
    thing: str
    side: str | None
    counter: str
    before: str
    after: str
    sign: str = "="
    amount: str = ""
    working: Working = ()
    is_at_a_bound: bool = False


class UnitChange(Struct, frozen=True):
    unit: str
    before: str
    after: str
    working: Working


class UnitsChanged(Event, frozen=True):
    why: str
    side: str | None
    counter: str
    changes: tuple[UnitChange, ...]


class Taken(Event, frozen=True):
    place: str
    side: str | None
    loser: str | None
    how: Literal["dealt", "drafted", "unopposed", "battle", "siege", "rule", "out"]
    why: str = ""


class Said(Event, frozen=True):
    why: str
    words: str


class Signalled(Event, frozen=True):
    why: str
    what: str


class Tested(Event, frozen=True):
    why: str
    who: str
    working: Working
    holds: bool


class Rolled(Event, frozen=True):
    why: str
    table: str
    who: str
    working: Working
    total: str
    words: str


class Drew(Event, frozen=True):
    why: str
    deck: str
    who: str
    card: str
    """Empty for those who may not see it."""
    words: str
    is_kept: bool


class Ordered(Event, frozen=True):
    why: str
    side: str
    order: str


class OrderFailed(Event, frozen=True):
    side: str
    order: str
    reason: Cause


class Attacks(Event, frozen=True):
    side: str
    place: str
    is_by_default: bool = False
    is_help: bool = False


class Alliance(Event, frozen=True):
    what: Literal["offered", "made", "left", "full"]
    side: str
    others: tuple[str, ...]


class Paired(Event, frozen=True):
    side: str
    enemy: str | None
    """None is a bye."""
    is_a_challenge: bool = False
    stake: str = ""


class Fielded(Struct, frozen=True):
    name: str
    sides: tuple[str, ...]
    points: str
    working: Working
    stand_in: str | None
    supports: tuple[str, ...]


class BattleArose(Event, frozen=True):
    name: str
    place: str | None
    parties: tuple[Fielded, ...]
    measure: str


class Throw(Struct, frozen=True):
    party: str
    working: Working
    total: str


class BattleDiced(Event, frozen=True):
    name: str
    throws: tuple[Throw, ...]
    figures: tuple[Throw, ...] = ()


class BattleEnded(Event, frozen=True):
    name: str
    place: str | None
    parties: dict[str, tuple[str, ...]]
    seats: tuple[str | None, ...]
    winner: str | None
    how: How | Literal["rule"]
    result: str = ""
    figures: dict[str, str] = field(default_factory=dict)
    why: str = ""


class BattleOff(Event, frozen=True):
    name: str
    how: Literal["rule", "void", "next turn"]
    why: str = ""


class Stepped(Event, frozen=True):
    step: str


class Raised(Event, frozen=True):
    why: str
    kind: str
    name: str
    side: str | None
    place: str | None
    """For a unit, its army."""


class Removed(Event, frozen=True):
    why: str
    kind: str
    name: str
    side: str | None
    place: str | None
    how: Literal["rule", "lost", "trapped", "excess", "unpaid", "merged", "disbanded", "out"]


class Transferred(Event, frozen=True):
    side: str
    units: tuple[str, ...]
    army: str


class Marched(Event, frozen=True):
    army: str
    side: str | None
    path: tuple[str, ...]
    halt: Halt = ""
    spent: str = ""
    speed: str = ""


class Retreated(Event, frozen=True):
    army: str
    side: str | None
    path: tuple[str, ...]
    how: Literal["beaten", "drawn", "unwilling", "rule"]
    why: str = ""


class Supported(Event, frozen=True):
    army: str
    side: str | None
    path: tuple[str, str]
    is_cut: bool


class Besieged(Event, frozen=True):
    place: str
    side: str
    holder: str | None
    turns: int
    most: str


class Supplied(Event, frozen=True):
    army: str
    side: str | None
    is_supplied: bool


class Spotted(Event, frozen=True):
    by: str
    sightings: tuple[Sighting, ...]
    source: str | None = None
    """The side whose courier brought word of them."""


class Explored(Event, frozen=True):
    by: str
    kinds: dict[str, str]


class Heard(Event, frozen=True):
    by: str
    place: str
    sides: tuple[str, ...]
    winner: str | None
    when: str


class Message(Event, frozen=True):
    to: str
    sender: str | None
    """None is the umpire."""
    words: str
    when: str = ""


class SideOut(Event, frozen=True):
    side: str


class Scored(Event, frozen=True):
    side: str
    measure: str
    score: str
    working: Working
