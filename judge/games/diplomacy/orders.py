"""Diplomacy's orders, as values."""

from functools import cached_property
from typing import ClassVar

from msgspec import Struct

from judge.rules.armies.board import COAST_NAMES, Unit, berth, same_unit
from judge.rules.armies.conditions.plans import Conditional
from judge.rules.armies.orders import Build, OrderToUnit, Remove, Retreat, describe


def _spelt_out(space: str, coast: str) -> str:
    return f"the {COAST_NAMES[coast]} of {space}" if coast else space


class Hold(OrderToUnit, frozen=True):
    @cached_property
    def text(self) -> str:
        return f"{self.unit.text} HOLD"

    @property
    def meaning(self) -> str:
        return f"{self.subject} holds."


class Move(OrderToUnit, frozen=True):
    to: str
    coast: str = ""
    by_convoy: bool = False
    """True of every move beyond the unit's neighbours, and of any other that asks for it."""

    @cached_property
    def arrived(self) -> Unit:
        return same_unit(self.unit.power, self.to, self.unit.kind, self.coast)

    @cached_property
    def text(self) -> str:
        via = " VIA CONVOY" if self.by_convoy else ""
        return f"{self.unit.text} - {berth(self.to, self.coast)}{via}"

    @property
    def meaning(self) -> str:
        via = ", if fleets convoy it all the way" if self.by_convoy else ""
        return f"{self.subject} moves to {_spelt_out(self.to, self.coast)}{via}."


class Support(OrderToUnit, frozen=True):
    helped: Unit
    to: str | None = None
    """None supports it where it stands."""
    coast: str = ""
    """Without one, a move to any coast is supported."""

    @property
    def into(self) -> str:
        return self.to or self.helped.space

    def fits(self, move: Move | None) -> bool:
        """Whether it is for what the helped unit does, which is None if that is no move."""
        if move is None:
            return self.to is None
        return self.to == move.to and self.coast in ("", move.coast)

    @cached_property
    def text(self) -> str:
        move = f" - {berth(self.to, self.coast)}" if self.to else ""
        return f"{self.unit.text} S {self.helped.text}{move}"

    @property
    def meaning(self) -> str:
        helped = describe(self.helped.kind, self.helped.space)
        whose = "your" if self.helped.power == self.unit.power else f"{self.helped.power}'s"
        deed = f"moves to {_spelt_out(self.to, self.coast)}" if self.to else "does not move"
        return f"{self.subject} supports {whose} {helped}, if that {deed}."


class Convoy(OrderToUnit, frozen=True):
    army: Unit
    to: str

    @cached_property
    def text(self) -> str:
        return f"{self.unit.text} C {self.army.text} - {self.to}"

    @property
    def meaning(self) -> str:
        whose = "your" if self.army.power == self.unit.power else f"{self.army.power}'s"
        return f"{self.subject} convoys {whose} army from {self.army.space} to {self.to}."


class Disband(OrderToUnit, frozen=True, tag=True):
    """For a dislodged unit, in place of a retreat."""

    @cached_property
    def key(self) -> str:
        return f"retreat/{self.unit.space}"

    @cached_property
    def text(self) -> str:
        return f"DISBAND {self.unit.text}"

    @property
    def meaning(self) -> str:
        return f"{self.subject} is disbanded, and does not retreat."


class Waive(Struct, frozen=True, tag=True):
    key: ClassVar[str] = "waive"
    group: ClassVar[str] = "build"

    @property
    def text(self) -> str:
        return "WAIVE"

    @property
    def meaning(self) -> str:
        return "Gives up any build that you do not order this Winter."


UnitOrder = Move | Support | Hold | Convoy
UNIT_ORDERS = frozenset({Move, Support, Hold, Convoy})
"""`isinstance` is slow to say no of a Struct, so the busiest loops compare types instead."""


class ConditionalPlan(Conditional, frozen=True, tag=True):
    plan: Retreat | Disband | Build | Remove | Waive  # type: ignore[misc]


Plan = Retreat | Disband | Build | Remove | Waive | ConditionalPlan
Order = UnitOrder | Plan
