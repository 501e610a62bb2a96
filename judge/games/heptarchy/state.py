"""A Heptarchy campaign at one moment."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from judge.games.heptarchy.orders import Plan
from judge.rules.armies.board import Board, Caption, Points, Unit
from judge.rules.armies.holdings import Holdings


class Options(Struct, frozen=True):
    rotate: bool = False
    """Each season, the next kingdom in the list acts first."""
    support: Literal["border", "move"] = "border"
    """Whether any shared border allows support, or only one that the supporter could cross."""
    cut_support: bool = False
    victory_cities: Annotated[int, Meta(ge=0)] | None = None
    """0 plays without this ending."""
    last_year: Annotated[int, Meta(ge=1)] | None = None
    build_anywhere: bool | None = None
    winter_start: bool = False
    title: Caption | None = None
    tabletop_game: Caption | None = None
    side_points: Points | None = None
    support_points: Points | None = None


def options_in_force(board: Board, options: Options) -> Options:
    """What the GM has not set is as the board has it."""
    shared = ("victory_cities", "title", "tabletop_game", "side_points", "support_points")
    unset = (name for name in shared if getattr(options, name) is None)
    return replace(options, **{name: getattr(board, name) for name in unset})


class Combatant(Struct, frozen=True):
    unit: Unit
    origin: str | None = None
    """Where it began the season, if that was elsewhere."""
    supports: tuple[Unit, ...] = ()
    scale: tuple[int, int] = (6, 2)
    """The points of a side, and of each support, when the battle arose."""

    @property
    def points(self) -> int:
        return self.scale[0] + self.scale[1] * len(self.supports)


class Clash(Struct, frozen=True):
    number: int
    """Its place among the season's battles, which sets the order of the retreats."""
    attacker: Combatant
    defender: Combatant

    @property
    def space(self) -> str:
        return self.defender.unit.space

    @property
    def sides(self) -> tuple[Combatant, Combatant]:
        return self.attacker, self.defender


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
    def builds_anywhere(self) -> bool:
        chosen = self.options.build_anywhere
        return self.scenario.build_anywhere if chosen is None else chosen

    @property
    def victory_cities(self) -> int:
        return options_in_force(self.scenario, self.options).victory_cities or 0

    @property
    def tabletop_game(self) -> str:
        return self.options.tabletop_game or self.scenario.tabletop_game

    @property
    def scale(self) -> tuple[int, int]:
        """The points of a side on the table, and those that each support adds."""
        board, options = self.scenario, self.options
        return (
            options.side_points or board.side_points,
            options.support_points or board.support_points,
        )

    def aid_in(self, space: str) -> int | None:
        return None if self.scenario.terrain[space] == "sea" else self.scale[1]

    @property
    def acting_order(self) -> tuple[str, ...]:
        kingdoms = self.scenario.powers
        seasons = 2 * (self.year - self.scenario.first_year) + (self.season == "Fall")
        first = seasons % len(kingdoms) if self.options.rotate else 0
        return kingdoms[first:] + kingdoms[:first]

    def at_risk(self, kingdom: str | None) -> list[Unit]:
        """Its units that have been beaten, or have a battle to fight."""
        fighting = [side.unit for clash in self.clashes for side in clash.sides]
        units = [beaten.unit for beaten in self.dislodged] + fighting
        return [unit for unit in units if unit.power == kingdom]


class State(PublicState, frozen=True, kw_only=True):
    plans: dict[str, tuple[Plan, ...]] = field(default_factory=dict)
    """Each kingdom's retreats, builds and removals, written before they are due. Secret."""
