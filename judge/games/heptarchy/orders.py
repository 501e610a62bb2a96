"""Heptarchy's orders, as values."""

from typing import Literal

from msgspec import Struct

from judge.rules.board import KIND_NAMES, Kind, Unit

Nerve = Literal["FIGHT", "WITHDRAW", "WITHDRAW IF OUTNUMBERED"]

_NERVE_MEANINGS: dict[Nerve, str] = {
    "FIGHT": "",
    "WITHDRAW": " If a foreign unit is there, it stays put instead of fighting.",
    "WITHDRAW IF OUTNUMBERED": " If a foreign unit there has more points, it stays put.",
}


def _suffix(nerve: Nerve) -> str:
    return "" if nerve == "FIGHT" else f" {nerve}"


def describe(kind: Kind | None, space: str) -> str:
    return f"{KIND_NAMES[kind] if kind else 'unit'} in {space}"


class _UnitOrder(Struct, frozen=True):
    unit: Unit

    @property
    def key(self) -> str:
        return f"unit/{self.unit.space}"

    @property
    def group(self) -> None:
        return None

    @property
    def _subject(self) -> str:
        return f"The {describe(self.unit.kind, self.unit.space)}"


class Move(_UnitOrder, frozen=True):
    to: str
    nerve: Nerve = "FIGHT"

    @property
    def text(self) -> str:
        return f"{self.unit.text} - {self.to}{_suffix(self.nerve)}"

    @property
    def meaning(self) -> str:
        return f"{self._subject} moves to {self.to}.{_NERVE_MEANINGS[self.nerve]}"


class Stand(_UnitOrder, frozen=True):
    nerve: Nerve = "FIGHT"
    """Matters only if the army is convoyed onto a foreign unit."""

    @property
    def text(self) -> str:
        return f"{self.unit.text} STAND{_suffix(self.nerve)}"

    @property
    def meaning(self) -> str:
        if self.nerve == "FIGHT":
            return f"{self._subject} stands."
        return f"{self._subject} stands, and may be convoyed ashore.{_NERVE_MEANINGS[self.nerve]}"


class Support(_UnitOrder, frozen=True, kw_only=True):
    helped_kind: Kind | None
    origin: str | None
    """Where the helped unit starts, if it is named by its move."""
    space: str
    naval: bool
    """Whether `space` is a sea, where a support adds to the roll and not to the points."""

    @property
    def text(self) -> str:
        kind = f"{self.helped_kind} " if self.helped_kind else ""
        move = f"{self.origin} - " if self.origin else ""
        return f"{self.unit.text} S {kind}{move}{self.space}"

    @property
    def meaning(self) -> str:
        helped = describe(self.helped_kind, self.origin or self.space)
        going = f" going to {self.space}" if self.origin else ""
        bonus = "+1 to its roll" if self.naval else "2 more points"
        convoy = " A supporting army cannot be convoyed." if self.unit.kind == "A" else ""
        return (
            f"{self._subject} stays and supports the {helped}{going}: {bonus}, "
            f"if it fights there this season.{convoy}"
        )


class Convoy(_UnitOrder, frozen=True):
    army: str
    to: str
    nerve: Nerve = "FIGHT"

    @property
    def text(self) -> str:
        return f"{self.unit.text} C A {self.army} - {self.to}{_suffix(self.nerve)}"

    @property
    def meaning(self) -> str:
        return (
            f"{self._subject} stays, and carries the army in {self.army} to {self.to}."
            + _NERVE_MEANINGS[self.nerve]
        )


class Convert(_UnitOrder, frozen=True):
    @property
    def text(self) -> str:
        return f"{self.unit.text} CONVERT"

    @property
    def meaning(self) -> str:
        return f"{self._subject} becomes {'a fleet' if self.unit.kind == 'A' else 'an army'}."


class Authorize(Struct, frozen=True):
    army: str
    to: str
    nerve: Nerve = "FIGHT"

    @property
    def key(self) -> str:
        return f"authorize/{self.army}"

    @property
    def group(self) -> None:
        return None

    @property
    def text(self) -> str:
        return f"AUTHORIZE A {self.army} - {self.to}{_suffix(self.nerve)}"

    @property
    def meaning(self) -> str:
        return (
            f"A foreign fleet may carry the army in {self.army} to {self.to} this season."
            + _NERVE_MEANINGS[self.nerve]
        )


class Retreat(Struct, frozen=True, tag=True):
    space: str
    choices: tuple[str, ...]

    @property
    def key(self) -> str:
        return f"retreat/{self.space}"

    @property
    def group(self) -> None:
        return None

    @property
    def text(self) -> str:
        return f"RETREAT {self.space} TO {' ELSE '.join(self.choices)}"

    @property
    def meaning(self) -> str:
        where = ", or failing that to ".join(self.choices)
        return f"Your unit, if beaten in {self.space} this season, retreats to {where}."


class Build(Struct, frozen=True, tag=True):
    kind: Kind
    space: str

    @property
    def key(self) -> str:
        return f"build/{self.space}"

    @property
    def group(self) -> str:
        return "build"

    @property
    def text(self) -> str:
        return f"BUILD {self.kind} {self.space}"

    @property
    def meaning(self) -> str:
        return f"Builds {'an army' if self.kind == 'A' else 'a fleet'} in {self.space} this Winter."


class Remove(Struct, frozen=True, tag=True):
    kind: Kind | None
    space: str

    @property
    def key(self) -> str:
        return f"remove/{self.space}"

    @property
    def group(self) -> str:
        return "remove"

    @property
    def text(self) -> str:
        return f"REMOVE {self.kind} {self.space}" if self.kind else f"REMOVE {self.space}"

    @property
    def meaning(self) -> str:
        return f"Removes your {describe(self.kind, self.space)} this Winter."


UnitOrder = Move | Stand | Support | Convoy | Convert
Plan = Retreat | Build | Remove
Order = UnitOrder | Authorize | Plan
