"""The orders that may be written before they are due, and the root of those given to a unit."""

from functools import cached_property
from typing import ClassVar

from msgspec import Struct

from judge.rules.armies.board import KIND_NAMES, Kind, Unit, berth
from judge.rules.orders import Note

IF_BEATEN = Note("The retreat applies only if a unit of yours is beaten there this season.")


def describe(kind: Kind | None, space: str) -> str:
    return f"{KIND_NAMES[kind] if kind else 'unit'} in {space}"


def a_unit(kind: Kind) -> str:
    return "an army" if kind == "A" else "a fleet"


class OrderToUnit(Struct, frozen=True, dict=True):
    unit: Unit
    group: ClassVar[None] = None

    @cached_property
    def key(self) -> str:
        return f"unit/{self.unit.space}"

    @property
    def subject(self) -> str:
        return f"The {describe(self.unit.kind, self.unit.space)}"


class Retreat(Struct, frozen=True, tag=True):
    space: str
    choices: tuple[str, ...]
    """Each with its coast, where a fleet needs one."""
    group: ClassVar[None] = None

    @property
    def key(self) -> str:
        return f"retreat/{self.space}"

    @property
    def text(self) -> str:
        return f"RETREAT {self.space} TO {' ELSE '.join(self.choices)}"

    @property
    def meaning(self) -> str:
        where = ", or failing that to ".join(self.choices)
        return f"Your beaten unit in {self.space} retreats to {where}."


class Build(Struct, frozen=True, tag=True, omit_defaults=True):
    kind: Kind
    space: str
    coast: str = ""
    group: ClassVar[str] = "build"

    @property
    def key(self) -> str:
        return f"build/{self.space}"

    @property
    def text(self) -> str:
        return f"BUILD {self.kind} {berth(self.space, self.coast)}"

    @property
    def meaning(self) -> str:
        return f"Builds {a_unit(self.kind)} in {berth(self.space, self.coast)} this Winter."


class Remove(Struct, frozen=True, tag=True):
    kind: Kind | None
    space: str
    group: ClassVar[str] = "remove"

    @property
    def key(self) -> str:
        return f"remove/{self.space}"

    @property
    def text(self) -> str:
        return f"REMOVE {self.kind} {self.space}" if self.kind else f"REMOVE {self.space}"

    @property
    def meaning(self) -> str:
        return f"Removes your {describe(self.kind, self.space)} this Winter."
