"""A game of Diplomacy at one moment."""

from collections.abc import Set
from functools import cached_property
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct, field

from judge.games.diplomacy.orders import Plan
from judge.rules.armies.board import Unit, berth
from judge.rules.armies.holdings import Holdings
from judge.rules.game import included


class Options(Struct, frozen=True):
    victory_centres: Annotated[int, Meta(ge=1)] | None = None
    """By default the scenario's."""
    last_year: Annotated[int, Meta(ge=1)] | None = None
    build_anywhere: bool | None = None
    winter_start: bool = False


class Dislodged(Struct, frozen=True, order=True):
    unit: Unit
    barred: tuple[str, ...] = ()
    """Neighbours closed to it even if empty: where its attacker came from, and standoffs."""


class PublicState(Holdings, frozen=True, kw_only=True):
    """All that is public."""

    city_words: ClassVar[tuple[str, str]] = ("centre", "centres")

    options: Options
    dislodged: tuple[Dislodged, ...] = ()

    @property
    def builds_anywhere(self) -> bool:
        chosen = self.options.build_anywhere
        return self.scenario.build_anywhere if chosen is None else chosen

    @property
    def victory_centres(self) -> int:
        return self.options.victory_centres or self.scenario.victory_centres

    @property
    def manned_seas(self) -> Set[str]:
        return {unit.space for unit in self.units if self.scenario.terrain[unit.space] == "sea"}

    def dislodged_of(self, power: str | None) -> list[Dislodged]:
        return [beaten for beaten in self.dislodged if beaten.unit.power == power]

    def refuges(self, beaten: Dislodged) -> list[str]:
        """Where it can retreat, with coasts."""
        return [
            berth(space, coast)
            for space, coasts in self.scenario.landings(beaten.unit).items()
            if space not in self.occupants and space not in beaten.barred
            for coast in coasts
        ]


class State(PublicState, frozen=True, kw_only=True):
    plans: dict[str, tuple[Plan, ...]] = field(default_factory=dict)
    """Each power's retreats, builds and removals, written before they are due. Secret."""

    @cached_property
    def public(self) -> dict[str, Any]:
        return included(self, PublicState)
