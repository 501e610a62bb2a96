"""A scenario: the areas, the places in them, the lords and the offices."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from judge.errors import Refusal
from judge.rules.dice import slug
from judge.rules.game import Seating
from judge.rules.maps.diagram import Latitude, Longitude
from judge.rules.reading.names import Names
from judge.rules.validation import check_reachable, convert, parse_toml
from judge.rules.wording import hint
from judge.rules.years import FirstYear

SMALLEST_ARMY = 200
LARGEST_ARMY = 1000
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
    borders: tuple[str, ...]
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
    def __init__(self, text: str) -> None:
        file = convert(parse_toml(text), _File)
        self.title = file.title
        self.credit = file.credit
        self.geometry = file.geometry
        self.first_year = file.first_year
        self.areas_to_win = file.areas_to_win
        self.ship_income = file.ship_income
        self.offices = file.offices
        self.lords = file.lords
        self.areas = file.areas
        self.places = file.places
        self.sees = {name: place.bishop for name, place in self.places.items() if place.bishop}
        self.ports = tuple(name for name, place in self.places.items() if place.kind == "port")
        named: list[Mapping[str, Place | Area | Peer]] = [self.places, self.areas, self.lords]
        # Whatever may follow MARCH, so that a refusal can say why an area is no destination.
        self.targets = Names(
            "place on this map",
            {name: each.aliases for group in named for name, each in group.items()}
            | {COUNTRYSIDE: ()},
        )
        self._check_names([name for group in named for name in group])
        self._check_map()

    def places_in(self, area: str) -> list[str]:
        return [name for name, place in self.places.items() if place.area == area]

    def areas_near(self, area: str) -> tuple[str, ...]:
        return (area, *self.areas[area].borders)

    def reach(self, area: str) -> list[str]:
        """Where a lord in this area can march."""
        return [place for near in self.areas_near(area) for place in self.places_in(near)]

    def by_strength(self) -> list[str]:
        return sorted(self.lords, key=lambda name: -self.lords[name].points)

    def _check_names(self, names: list[str]) -> None:
        slugs = [slug(name) for name in names]
        for name in names:
            if slugs.count(slug(name)) > 1 or self.targets.find(name) != name:
                raise Refusal(f'"{name}" is also the name or alias of something else. Rename it.')
        if len(self.lords) < FEWEST_PLAYERS:
            raise Refusal(f"a realm needs at least {FEWEST_PLAYERS} lords.")

    def _check_map(self) -> None:
        mentions = [(name, place.area) for name, place in self.places.items()]
        mentions += [(name, lord.home) for name, lord in self.lords.items()]
        borders = [(name, other) for name, area in self.areas.items() for other in area.borders]
        for name, area in mentions + borders:
            if area not in self.areas:
                raise Refusal(f'under {name}, there is no area "{area}". {hint(area, self.areas)}')
        for name, other in borders:
            if name == other or borders.count((other, name)) != 1:
                raise Refusal(
                    f"the border of {name} and {other} must be listed once under each of them."
                )
        for area in self.areas:
            if not self.places_in(area):
                raise Refusal(f"{area} has no place in it.")
        check_reachable({name: area.borders for name, area in self.areas.items()})
        if not len(self.areas) / 2 < self.areas_to_win <= len(self.areas):
            raise Refusal(
                f"areas_to_win is {self.areas_to_win}, but it must be from "
                f"{len(self.areas) // 2 + 1} up to {len(self.areas)}, so that one House can win."
            )


def seating(scenario: Scenario) -> Seating:
    return Seating(FEWEST_PLAYERS, len(scenario.lords))
