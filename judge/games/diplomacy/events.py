"""What can happen in a season. `templates/diplomacy/events.txt` words these, and Winter's."""

from typing import Literal

from judge.games.diplomacy.contest import Struggle
from judge.rules.armies.board import Unit
from judge.rules.events import Event

SupportResult = Literal["given", "unmatched", "cut", "against its own", "stranded"]
ConvoyResult = Literal["carried", "spare", "unmatched", "marched", "dislodged", "broken", "paradox"]


class PowerActs(Event, frozen=True):
    power: str


class _Obeyed(Event, frozen=True):
    order: str
    unit: Unit


class Held(_Obeyed, frozen=True):
    unordered: bool


class _Tried(_Obeyed, frozen=True):
    to: str
    """With its coast, if a fleet needs one."""
    route: tuple[str, ...]
    """The seas of its convoy."""


class Moved(_Tried, frozen=True):
    struggle: Struggle


class Bounced(_Tried, frozen=True):
    struggle: Struggle


class Stranded(_Tried, frozen=True):
    why: Literal["no convoy", "dislodged", "paradox"]
    lost: tuple[str, ...] = ()
    """The seas of its route from which fleets were dislodged."""


class Supported(_Obeyed, frozen=True):
    helped: Unit
    into: str
    result: SupportResult
    cutter: Unit | None = None


class Convoyed(_Obeyed, frozen=True):
    result: ConvoyResult


class DislodgementsBegan(Event, frozen=True):
    pass


class DrivenOut(Event, frozen=True):
    unit: Unit
    by: Unit
    refuges: tuple[str, ...]
    """With none, it is destroyed."""
    origin: str | None
    """Where the attack came from, if it could otherwise have gone there."""
    standoffs: tuple[str, ...]


class Disbanded(Event, frozen=True):
    unit: Unit
    why: Literal["ordered", "no order"]


class RetreatsCollided(Event, frozen=True):
    space: str
    units: tuple[Unit, ...]


class BuildsWaived(Event, frozen=True):
    power: str
    count: int
    ordered: bool


class RemovedInDisorder(Event, frozen=True):
    unit: Unit
    distance: int | None
    """In moves, from the nearest centre that its power owns. None if there is no way to one."""
