"""The events of retreats and of Winter. Each game's `events.txt` words them in its own way."""

from typing import Literal

from judge.rules.armies.board import Unit
from judge.rules.events import Event

Chosen = Literal["ordered", "forced", "default"]


class RetreatsBegan(Event, frozen=True):
    pass


class Retreated(Event, frozen=True):
    unit: Unit
    to: str
    chosen: Chosen


class WinterCame(Event, frozen=True):
    year: int


class CityTaken(Event, frozen=True):
    city: str
    power: str
    previous: str | None


class Counted(Event, frozen=True):
    power: str
    cities: int
    units: int


class Eliminated(Event, frozen=True):
    power: str


class AdjustmentsBegan(Event, frozen=True):
    pass


class Built(Event, frozen=True):
    unit: Unit
    chosen: Chosen


class BuildsLapsed(Event, frozen=True):
    power: str
    count: int


class Removed(Event, frozen=True):
    unit: Unit
    chosen: Chosen
