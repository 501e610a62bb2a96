"""The TOML file from which a board's outlines are made. Points are [longitude, latitude]."""

from msgspec import Struct

from tools.cartography.atlas import Projection

Stroke = tuple[tuple[float, float], ...]


class Seed(Struct, frozen=True):
    """A region on land is the land nearest to its strokes. A stroke may be a single point."""

    strokes: tuple[Stroke, ...]
    town: bool = False
    """Whether a symbol stands at the first point, or as near to it as the region allows."""


class Brush(Struct, frozen=True):
    stroke: Stroke
    width: float
    """In the map's units."""


class Sketch(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    output: str
    scenario: str = ""
    """A board of armies and fleets, whose borders the regions must match."""
    projection: Projection
    """Three pins give a true map, 1,200 wide. More can enlarge a crowded part."""
    smallest_island: float = 60
    """In the map's units, squared."""
    raised: tuple[Brush, ...] = ()
    flooded: tuple[Brush, ...] = ()
    """Changes to the coast, for islands too small to see and estuaries too narrow."""
    land: dict[str, Seed]
    impassable: tuple[Seed, ...] = ()
    outside: tuple[Seed, ...] = ()
    """Hatched blocks, and land that is out of play."""
    berths: dict[str, tuple[float, float]] = {}
    """Where counters stand: on each coast, such as `Spain/nc`, or in a space far from its shore."""
    seas: dict[str, tuple[float, float]] = {}
    """A point in each sea. Water with no such point is left out of play."""
    cuts: tuple[Stroke, ...] = ()
    """The borders between seas. Each ends on land, on another's point, or beyond the frame."""
