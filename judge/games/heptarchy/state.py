"""A Heptarchy campaign at one moment."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct, field

from judge.games.heptarchy.orders import BASE_POINTS, SUPPORT_POINTS, Plan
from judge.rules.armies.board import Unit
from judge.rules.armies.holdings import Holdings


class Options(Struct, frozen=True):
    rotate: bool = False
    """Each season, the next kingdom in the list acts first."""
    support: Literal["border", "move"] = "border"
    """Whether any shared border allows support, or only one that the supporter could cross."""
    cut_support: bool = False
    victory_cities: Annotated[int, Meta(ge=0)] = 19
    """0 plays without this ending."""
    last_year: Annotated[int, Meta(ge=1)] | None = None


class Combatant(Struct, frozen=True):
    unit: Unit
    origin: str | None = None
    """Where it began the season, if that was elsewhere."""
    supports: tuple[Unit, ...] = ()

    @property
    def points(self) -> int:
        return BASE_POINTS + SUPPORT_POINTS * len(self.supports)


class Clash(Struct, frozen=True):
    number: int
    """Its place among the season's battles, which sets the order of the retreats."""
    attacker: Combatant
    defender: Combatant

    @property
    def space(self) -> str:
        return self.defender.unit.space


class Dislodged(Struct, frozen=True, order=True):
    number: int
    unit: Unit
    origin: str | None = None


class PublicState(Holdings, frozen=True, kw_only=True):
    """All that is public."""

    power_word: ClassVar[str] = "kingdom"

    options: Options
    clashes: tuple[Clash, ...] = ()
    dislodged: tuple[Dislodged, ...] = ()

    @property
    def acting_order(self) -> tuple[str, ...]:
        kingdoms = self.scenario.powers
        seasons = 2 * (self.year - self.scenario.first_year) + (self.season == "Fall")
        first = seasons % len(kingdoms) if self.options.rotate else 0
        return kingdoms[first:] + kingdoms[:first]

    def at_risk(self, kingdom: str | None) -> list[Unit]:
        """Its units that have been beaten, or have a battle to fight."""
        fighting = [side for clash in self.clashes for side in (clash.attacker, clash.defender)]
        units = [beaten.unit for beaten in self.dislodged] + [side.unit for side in fighting]
        return [unit for unit in units if unit.power == kingdom]


class State(PublicState, frozen=True, kw_only=True):
    plans: dict[str, tuple[Plan, ...]] = field(default_factory=dict)
    """Each kingdom's retreats, builds and removals, written before they are due. Secret."""
