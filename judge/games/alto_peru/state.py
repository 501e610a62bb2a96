"""An Alto Peru campaign at one moment."""

from typing import Literal

from msgspec import Struct

from judge.games.alto_peru.figures import BEST_CAPITAL, FIRST_PROCLAMATION
from judge.games.alto_peru.orders import Deed, Order
from judge.games.alto_peru.scenario import Scenario

Stage = Literal["battle", "action", "proclamation", "end"]


class Options(Struct, frozen=True):
    victory: Literal["proclamation", "tokens"] = "proclamation"
    """`tokens` is the older rule: no proclamations, and a side with no tokens has lost."""


class BreakPoint(Struct, frozen=True):
    elements: int
    roll: int | None = None
    """None if the GM set it."""
    demoralisation: int = 0


class Capital(Struct, frozen=True):
    tokens: int
    enemy_demoralisation: int
    enemy_tokens: int
    proclamations: int
    total: int
    chances: int
    """In six."""


class PublicState(Struct, frozen=True, kw_only=True):
    """All that is public."""

    scenario: Scenario
    options: Options
    battle: int
    stage: Stage
    tokens: dict[str, int]
    demoralisation: dict[str, int]
    proclamations: dict[str, int]
    break_points: dict[str, BreakPoint]
    winner: str | None = None
    """Of this battle, once it is over."""

    @property
    def code(self) -> str:
        return f"{self.stage[0].upper()}{self.battle}"

    @property
    def uncontrolled(self) -> int:
        return self.scenario.all_tokens - sum(self.tokens.values())

    def possible(self, seat: str) -> list[Deed]:
        """The actions for which there is a token."""
        deeds: list[Deed] = ["TAKE"] if self.uncontrolled else []
        if self.tokens[self.scenario.enemy(seat)]:
            deeds += ["FORCE", "SEIZE"]
        return deeds

    def capital(self, seat: str) -> Capital:
        enemy = self.scenario.enemy(seat)
        own, demoralisation = self.tokens[seat], self.demoralisation[enemy]
        rival, made = self.tokens[enemy], self.proclamations[seat]
        total = own + demoralisation - rival - made
        return Capital(own, demoralisation, rival, made, total, max(0, min(total, BEST_CAPITAL)))

    def battle_for(self, seat: str) -> int:
        """The battle that this side's orders are for. Once beaten, it writes for the next."""
        return self.battle + (self.winner not in (None, seat))

    def is_asked_to_proclaim(self, seat: str | None) -> bool:
        return self.stage == "proclamation" and seat == self.winner

    def may_proclaim_after(self, battle: int) -> bool:
        return self.options.victory == "proclamation" and battle >= FIRST_PROCLAMATION


class State(PublicState, frozen=True, kw_only=True):
    plans: dict[str, tuple[Order, ...]] = {}
    """Each side's orders, written before they are due. Secret."""
