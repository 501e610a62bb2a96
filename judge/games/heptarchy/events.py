"""What can happen in Heptarchy. `templates/heptarchy/events.txt` words each of these."""

from typing import Literal

from judge.games.heptarchy.state import Combatant
from judge.rules.battles.battle import How
from judge.rules.board import Unit
from judge.rules.events import Event

Chosen = Literal["ordered", "forced", "default"]
ConvoyFault = Literal["not standing", "not authorised", "pinned", "already carried"]


class KingdomActs(Event, frozen=True):
    kingdom: str


class _Obeyed(Event, frozen=True):
    order: str


class Moved(_Obeyed, frozen=True):
    unit: Unit
    to: str
    convoyed: bool


class Attacked(_Obeyed, frozen=True):
    unit: Unit
    defender: Unit
    convoyed: bool


class Withdrew(_Obeyed, frozen=True):
    defender: Unit
    points: tuple[int, int] | None
    """The mover's and the defender's, if it withdrew because it was outnumbered."""


class Blocked(_Obeyed, frozen=True):
    space: str
    by: Literal["own unit", "battle"]


class Pinned(_Obeyed, frozen=True):
    by: str


class Stood(_Obeyed, frozen=True):
    unordered: bool


class Supported(_Obeyed, frozen=True):
    result: Literal["counted", "no battle", "own kingdom", "cut"]


class Converted(_Obeyed, frozen=True):
    into: Unit


class ConvoyFailed(_Obeyed, frozen=True):
    fault: ConvoyFault


class BattleArose(Event, frozen=True):
    attacker: Combatant
    defender: Combatant
    naval: bool


class DiceThrown(Event, frozen=True):
    attacker: Combatant
    defender: Combatant
    throws: tuple[tuple[int, int], ...]


class BattleEnded(Event, frozen=True):
    winner: Unit
    loser: Unit
    drawn: bool
    how: How


class RetreatsBegan(Event, frozen=True):
    pass


class Retreated(Event, frozen=True):
    unit: Unit
    to: str
    chosen: Chosen


class Destroyed(Event, frozen=True):
    unit: Unit


class WinterCame(Event, frozen=True):
    year: int


class CityTaken(Event, frozen=True):
    city: str
    kingdom: str
    previous: str | None


class Counted(Event, frozen=True):
    kingdom: str
    cities: int
    units: int


class Eliminated(Event, frozen=True):
    kingdom: str


class AdjustmentsBegan(Event, frozen=True):
    pass


class Built(Event, frozen=True):
    unit: Unit
    chosen: Chosen


class BuildsLapsed(Event, frozen=True):
    kingdom: str
    count: int


class Removed(Event, frozen=True):
    unit: Unit
    chosen: Chosen
