"""A scenario: the areas, the places in them, the lords and the offices."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from judge.games.kingmaker.figures import LARGEST_ARMY, SMALLEST_ARMY
from judge.rules.borders import check_distinct, joined_map
from judge.rules.faults import Faults
from judge.rules.game import Seating
from judge.rules.maps.diagram import Latitude, Longitude
from judge.rules.reading.names import Names
from judge.rules.validation import read_toml
from judge.rules.wording import nearest
from judge.rules.years import FirstYear

FEWEST_PLAYERS = 4
COUNTRYSIDE = "the countryside"

Points = Annotated[int, Meta(ge=SMALLEST_ARMY, le=LARGEST_ARMY)]
Pounds = Annotated[int, Meta(ge=0)]
Holding = Literal["castles", "bishops", "ships", "ports"]


class Bishop(Struct, frozen=True):
    title: str
    income: Pounds


class Place(Struct, frozen=True, kw_only=True):
    area: str
    kind: Literal["city", "town", "port", "castle"]
    income: Pounds = 0
    bishop: Bishop | None = None
    aliases: tuple[str, ...] = ()
    lat: Latitude | None = None
    lon: Longitude | None = None

    @property
    def walled(self) -> bool:
        return self.kind in ("city", "castle")


class Area(Struct, frozen=True):
    borders: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


class Peer(Struct, frozen=True):
    """A lord as the scenario offers him."""

    points: Points
    home: str
    family: str | None = None
    """A surname, which will do for his name while no kinsman is in play."""
    aliases: tuple[str, ...] = ()


class Office(Struct, frozen=True):
    most: Holding
    income: Pounds


class _File(Struct, frozen=True, kw_only=True):
    title: str
    credit: str = ""
    geometry: str = ""
    first_year: FirstYear
    areas_to_win: int
    ship_income: Pounds
    offices: dict[str, Office] = {}
    lords: dict[str, Peer]
    areas: dict[str, Area]
    places: dict[str, Place]


class Scenario:
    def __init__(self, file: _File, faults: Faults) -> None:
        self.title = file.title
        self.credit = file.credit
        self.geometry = file.geometry
        self.first_year = file.first_year
        self.areas_to_win = file.areas_to_win
        self.ship_income = file.ship_income
        self.offices = file.offices
        self.lords = file.lords
        links = joined_map({name: area.borders for name, area in file.areas.items()}, faults)
        self.areas = {name: replace(file.areas[name], borders=tuple(links[name])) for name in links}
        self.places = file.places
        self.space_count = len(self.places)
        self.sees = {name: place.bishop for name, place in self.places.items() if place.bishop}
        self.ports = tuple(name for name, place in self.places.items() if place.kind == "port")
        named: list[Mapping[str, Place | Area | Peer]] = [self.places, self.areas, self.lords]
        # Whatever may follow MARCH, so that a refusal can say why an area is no destination.
        self.targets = Names(
            "place on this map",
            {name: each.aliases for group in named for name, each in group.items()}
            | {COUNTRYSIDE: ()},
        )
        check_distinct([name for group in named for name in group], faults, self.targets)
        if len(self.lords) < FEWEST_PLAYERS:
            faults.add(f"a realm needs at least {FEWEST_PLAYERS} lords.")
        self._check_map(faults)

    def places_in(self, area: str) -> list[str]:
        return [name for name, place in self.places.items() if place.area == area]

    def areas_near(self, area: str) -> tuple[str, ...]:
        return (area, *self.areas[area].borders)

    def reach(self, area: str) -> list[str]:
        """Where a lord in this area can march."""
        return [place for near in self.areas_near(area) for place in self.places_in(near)]

    def by_strength(self) -> list[str]:
        return sorted(self.lords, key=lambda name: -self.lords[name].points)

    def _check_map(self, faults: Faults) -> None:
        for name, lord in self.lords.items():
            faults.known(f"lords.{name}", "area", [lord.home], self.areas)
        settled = set()
        for name, place in self.places.items():
            is_known = faults.known(f"places.{name}", "area", [place.area], self.areas)
            settled.add(place.area if is_known else nearest(place.area, self.areas))
        for area in self.areas:
            if area not in settled and None not in settled:
                faults.add(f"{area} has no place in it.")
        count = len(self.areas)
        if faults.is_read("areas_to_win") and not count / 2 < self.areas_to_win <= count:
            faults.add(
                f"areas_to_win is {self.areas_to_win}, but it must be from "
                f"{count // 2 + 1} up to {count}, so that one House can win."
            )


def load_scenario(text: str) -> Scenario:
    with Faults() as faults:
        return Scenario(read_toml(text, _File, faults), faults)


def seating(scenario: Scenario) -> Seating:
    return Seating(FEWEST_PLAYERS, len(scenario.lords))
