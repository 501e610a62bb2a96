"""Heptarchy's orders, as values."""

from typing import ClassVar, Literal

from msgspec import Struct

from judge.rules.armies.board import Kind
from judge.rules.armies.conditions.plans import Conditional
from judge.rules.armies.orders import Build, OrderToUnit, Remove, Retreat, describe
from judge.rules.wording import count_of

Nerve = Literal["FIGHT", "WITHDRAW", "WITHDRAW IF OUTNUMBERED"]

_NERVE_MEANINGS: dict[Nerve, str] = {
    "FIGHT": "",
    "WITHDRAW": " If a foreign unit is there, it stays put instead of fighting.",
    "WITHDRAW IF OUTNUMBERED": " If a foreign unit there has more points, it stays put.",
}


def _suffix(nerve: Nerve) -> str:
    return "" if nerve == "FIGHT" else f" {nerve}"


class Move(OrderToUnit, frozen=True):
    to: str
    nerve: Nerve = "FIGHT"

    @property
    def text(self) -> str:
        return f"{self.unit.text} - {self.to}{_suffix(self.nerve)}"

    @property
    def meaning(self) -> str:
        return f"{self.subject} moves to {self.to}.{_NERVE_MEANINGS[self.nerve]}"


class Stand(OrderToUnit, frozen=True):
    nerve: Nerve = "FIGHT"
    """Matters only if the army is convoyed onto a foreign unit."""

    @property
    def text(self) -> str:
        return f"{self.unit.text} STAND{_suffix(self.nerve)}"

    @property
    def meaning(self) -> str:
        if self.nerve == "FIGHT":
            return f"{self.subject} stands."
        return f"{self.subject} stands, and may be convoyed ashore.{_NERVE_MEANINGS[self.nerve]}"


class Support(OrderToUnit, frozen=True, kw_only=True):
    helped_kind: Kind | None
    origin: str | None
    """Where the helped unit starts, if it is named by its move."""
    space: str
    points: int | None
    """What it adds. None at sea, where a support adds to the roll instead."""

    @property
    def text(self) -> str:
        kind = f"{self.helped_kind} " if self.helped_kind else ""
        move = f"{self.origin} - " if self.origin else ""
        return f"{self.unit.text} S {kind}{move}{self.space}"

    @property
    def meaning(self) -> str:
        helped = describe(self.helped_kind, self.origin or self.space)
        going = f" going to {self.space}" if self.origin else ""
        bonus = count_of(self.points, "more point") if self.points else "+1 to its roll"
        convoy = " A supporting army cannot be convoyed." if self.unit.kind == "A" else ""
        return (
            f"{self.subject} stays and supports the {helped}{going}: {bonus}, "
            f"if it fights there this season.{convoy}"
        )


class Convoy(OrderToUnit, frozen=True):
    army: str
    to: str
    nerve: Nerve = "FIGHT"

    @property
    def text(self) -> str:
        return f"{self.unit.text} C A {self.army} - {self.to}{_suffix(self.nerve)}"

    @property
    def meaning(self) -> str:
        return (
            f"{self.subject} stays, and carries the army in {self.army} to {self.to}."
            + _NERVE_MEANINGS[self.nerve]
        )


class Convert(OrderToUnit, frozen=True):
    @property
    def text(self) -> str:
        return f"{self.unit.text} CONVERT"

    @property
    def meaning(self) -> str:
        return f"{self.subject} becomes {'a fleet' if self.unit.kind == 'A' else 'an army'}."


class Authorize(Struct, frozen=True):
    army: str
    to: str
    nerve: Nerve = "FIGHT"
    group: ClassVar[None] = None

    @property
    def key(self) -> str:
        return f"authorize/{self.army}"

    @property
    def text(self) -> str:
        return f"AUTHORIZE A {self.army} - {self.to}{_suffix(self.nerve)}"

    @property
    def meaning(self) -> str:
        return (
            f"A foreign fleet may carry the army in {self.army} to {self.to} this season."
            + _NERVE_MEANINGS[self.nerve]
        )


UnitOrder = Move | Stand | Support | Convoy | Convert


class ConditionalPlan(Conditional, frozen=True, tag=True):
    plan: Retreat | Build | Remove  # type: ignore[misc]


Plan = Retreat | Build | Remove | ConditionalPlan
Order = UnitOrder | Authorize | Plan
