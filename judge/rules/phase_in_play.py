"""A phase as it is being played, for a game whose `resolve` has many steps."""

from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from judge.rules.dice import Dice
from judge.rules.events import Event

State = TypeVar("State", bound=Struct)


class PhaseInPlay(Generic[State]):
    """The state so far, what has happened, and the dice."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.events: list[Event] = []

    def tell(self, *events: Event) -> None:
        self.events += events

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)
