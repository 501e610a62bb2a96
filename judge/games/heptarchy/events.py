"""What can happen in Heptarchy. `templates/heptarchy/events.txt` words each of these."""

from typing import Literal

from judge.games.heptarchy.state import Combatant
from judge.rules.armies.board import Unit
from judge.rules.battles.battle import How
from judge.rules.events import Event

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


class Destroyed(Event, frozen=True):
    unit: Unit
