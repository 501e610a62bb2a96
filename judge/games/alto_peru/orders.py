"""The two political decisions, as values. Each is for one battle, and counts only if it is won."""

from typing import ClassVar, Literal

from msgspec import Struct

from judge.games.alto_peru.figures import NEEDED
from judge.rules.wording import listing

Deed = Literal["TAKE", "FORCE", "SEIZE", "NONE"]

_SEIZING_ROLLS = listing(range(1, NEEDED["SEIZE"] + 1), "or")
_DEED_MEANINGS: dict[Deed, str] = {
    "TAKE": "take an uncontrolled token",
    "FORCE": f"try to make an enemy token uncontrolled (1 to {NEEDED['FORCE']} on a die)",
    "SEIZE": f"try to seize an enemy token ({_SEIZING_ROLLS} on a die)",
    "NONE": "take no political action",
}


class _Decision(Struct, frozen=True, tag=True):
    group: ClassVar[None] = None


class Action(_Decision, frozen=True):
    choices: tuple[Deed, ...]
    key: ClassVar[str] = "action"

    @property
    def text(self) -> str:
        return f"ACTION {' ELSE '.join(self.choices)}"

    @property
    def meaning(self) -> str:
        first, *others = (_DEED_MEANINGS[deed] for deed in self.choices)
        fallbacks = (f" If there is no such token, you {other}." for other in others)
        return f"As the winner, you {first}.{''.join(fallbacks)}"


class _Proclamation(_Decision, frozen=True):
    key: ClassVar[str] = "proclamation"


class Proclaim(_Proclamation, frozen=True):
    minimum: int = 1

    @property
    def text(self) -> str:
        return "PROCLAIM" if self.minimum == 1 else f"PROCLAIM IF {self.minimum}"

    @property
    def meaning(self) -> str:
        condition = f" if your capital is {self.minimum} or more" if self.minimum > 1 else ""
        return f"As the winner, you make a proclamation{condition}."


class Refrain(_Proclamation, frozen=True):
    @property
    def text(self) -> str:
        return "NO PROCLAMATION"

    @property
    def meaning(self) -> str:
        return "As the winner, you make no proclamation, and the war goes on."


Order = Action | Proclaim | Refrain

DEFAULT_ACTION = Action(("TAKE", "FORCE"))
