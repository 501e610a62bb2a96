"""The places of a campaign, as its file gives them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Literal

from judge.games.club.values import Stored
from judge.rules.maps.scene import Point
from judge.rules.paths import rings
from judge.rules.reading.names import Names

ROUTES = ("road", "track", "pass", "river", "sea", "ferry")
Values = Mapping[str, Stored]


@dataclass
class Place:
    values: dict[str, Stored] = field(default_factory=dict)
    aliases: tuple[str, ...] = ()
    at: Point | None = None
    cell: tuple[int, int] | None = None
    """Its column and row, if it is of the grid."""


@dataclass(frozen=True)
class Grid:
    shape: Literal["hexes", "squares"]
    columns: int
    rows: int
    corners: tuple[float, ...] = ()
    """Left, top, right and bottom on the club's picture."""


@dataclass
class Board:
    places: dict[str, Place] = field(default_factory=dict)
    links: dict[str, dict[str, str]] = field(default_factory=dict)
    """Each place's neighbours, with the kind of route to each: one of `ROUTES`, or empty."""
    downstream: set[tuple[str, str]] = field(default_factory=set)
    kinds: dict[str, Values] = field(default_factory=dict)
    grid: Grid | None = None

    @cached_property
    def names(self) -> Names:
        return Names("place", {name: place.aliases for name, place in self.places.items()})

    def within(self, starts: Iterable[str], steps: int) -> list[str]:
        """The nearest first, and the starts among them."""
        near = islice(rings(starts, self.links.__getitem__), max(0, min(steps, 10_000) + 1))
        return [place for ring in near for place in ring]
