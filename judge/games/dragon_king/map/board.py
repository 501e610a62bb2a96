"""A scenario: the map, its kingdoms and its battlefield layouts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct

from judge.games.dragon_king.catalogue import Catalogue
from judge.games.dragon_king.figures import BEACHES
from judge.games.dragon_king.troops import TroopType
from judge.rules.maps.hexes import Hexside, around, hexside
from judge.rules.maps.scene import Colour
from judge.rules.reading.names import Names

SEA = "sea"
LAND = ("clear", "woods", "rough", "mountain", "swamp", "desert")


class _Places(Names):
    def nearest(self, words: Sequence[str]) -> list[str]:
        """None is offered for an unknown word: the wrong one could send an army across the map."""
        return []


class City(Struct, frozen=True):
    name: str
    at: str
    value: int
    homeland: str | None = None
    capital: bool = False
    port: bool = False
    fleet: bool = False
    """Whether a neutral fleet starts in its harbour."""


class Roster(Struct, frozen=True):
    """A starting army, for a kingdom that buys none of its own."""

    army: str
    at: str
    units: tuple[tuple[int, TroopType], ...]


class Kingdom(Struct, frozen=True):
    name: str
    home_terrain: str
    colour: Colour | None


@dataclass(eq=False)
class Board:
    """Filled in once, by `load_scenario`. Places are keyed by hex."""

    title: str = ""
    columns: int = 0
    rows: int = 0
    terrain: dict[str, str] = field(default_factory=dict)
    region_of: dict[str, str] = field(default_factory=dict)
    kingdoms: dict[str, Kingdom] = field(default_factory=dict)
    cities: dict[str, City] = field(default_factory=dict)
    henges: dict[str, str] = field(default_factory=dict)
    roads: dict[str, list[str]] = field(default_factory=dict)
    rivers: set[Hexside] = field(default_factory=set)
    bridges: set[Hexside] = field(default_factory=set)
    hexsides: dict[Hexside, str] = field(default_factory=dict)
    rosters: dict[str, list[Roster]] = field(default_factory=dict)
    layouts: dict[str, list[str]] = field(default_factory=dict)
    catalogue: Catalogue = field(default_factory=Catalogue)

    @cached_property
    def regions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.region_of.values()))

    @cached_property
    def land_around(self) -> dict[str, tuple[str, ...]]:
        return {at: tuple(filter(self.is_land, around(at))) for at in self.terrain}

    @cached_property
    def sea_around(self) -> dict[str, tuple[str, ...]]:
        return {at: tuple(filter(self.is_sea, around(at))) for at in self.terrain}

    @cached_property
    def hex_of(self) -> dict[str, str]:
        """The hex of everything that an order can name as a place."""
        named = {city.name: at for at, city in self.cities.items()}
        named |= {name: at for at, name in self.henges.items()}
        return named | {at: at for at in self.terrain}

    @cached_property
    def places(self) -> Names:
        return _Places("hex or city", dict.fromkeys(self.hex_of, ()))

    def is_land(self, at: str) -> bool:
        return self.terrain.get(at) in LAND

    def is_sea(self, at: str) -> bool:
        return self.terrain.get(at) == SEA

    def is_port(self, at: str) -> bool:
        return at in self.cities and self.cities[at].port

    def is_beach(self, at: str) -> bool:
        return self.terrain[at] in BEACHES and bool(self.sea_around[at])

    def is_road(self, start: str, end: str) -> bool:
        return end in self.roads.get(start, ())

    def is_unbridged(self, start: str, end: str) -> bool:
        side = hexside(start, end)
        return side in self.rivers and side not in self.bridges

    def obstacle_between(self, one: str, other: str) -> str | None:
        side = hexside(one, other)
        return "river" if side in self.rivers else self.hexsides.get(side)

    def homeland(self, kingdom: str) -> list[City]:
        return [city for city in self.cities.values() if city.homeland == kingdom]

    def capital(self, kingdom: str) -> City:
        return next(city for city in self.homeland(kingdom) if city.capital)

    def name(self, at: str) -> str:
        """`Ash`, or `C4` where nothing stands."""
        return self.cities[at].name if at in self.cities else self.henges.get(at, at)

    def label(self, at: str) -> str:
        """`Ash (C3)`, or `C4` where nothing stands."""
        return at if self.name(at) == at else f"{self.name(at)} ({at})"
