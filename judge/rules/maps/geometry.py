"""A board's outlines on the real coastline, as `tools/cartography` makes them."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise, permutations
from pathlib import Path

import msgspec
from msgspec import Struct

from judge.rules.maps.scene import Line, LineKind, Point, Region, Shape
from judge.rules.wording import hint, listing

CREDIT = "Coastline from Natural Earth"
_SUFFIX = ".geometry.json"
_TENTHS = 10
_MOST_NAMED = 4

_Packed = list[list[int]]
"""For each path: x and y in turn, in tenths, each point given as a step from the last."""


class Area(Struct, frozen=True):
    shape: Shape
    post: Point
    """Where its counters stand."""
    town: Point | None = None
    sea: bool = False

    def holds(self, point: Point, leeway: float) -> bool:
        """The leeway is for places on the shore, which is drawn simpler than it is."""
        x, y = point
        crossings = sum(
            (y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1)
            for ring in self.shape
            for (x1, y1), (x2, y2) in pairwise(ring + ring[:1])
        )
        corners = chain.from_iterable(self.shape)
        return crossings % 2 == 1 or any(math.dist(point, corner) <= leeway for corner in corners)


class Graticule(Struct, frozen=True):
    """Where each whole degree falls on the map, in rows from the south-west."""

    west: int = 0
    south: int = 0
    rows: Shape = ()

    def locate(self, lon: float, lat: float) -> Point | None:
        """None if it is far off the map."""
        (column, east), (row, north) = divmod(lon - self.west, 1), divmod(lat - self.south, 1)
        if not (0 <= row < len(self.rows) - 1 and 0 <= column < len(self.rows[0]) - 1):
            return None
        spot = sum(
            complex(*self.rows[int(row) + up][int(column) + right]) * across * along
            for up, along in enumerate((1 - north, north))
            for right, across in enumerate((1 - east, east))
        )
        return round(spot.real), round(spot.imag)


class Geometry(Struct, frozen=True, kw_only=True):
    height: float
    coast: Shape
    areas: dict[str, Area]
    impassable: Shape = ()
    outside: Shape = ()
    """Land that is not in play."""
    land_borders: Shape = ()
    sea_borders: Shape = ()
    graticule: Graticule = Graticule()
    berths: dict[str, Point] = {}
    """Where counters stand on a coast, such as `Spain/nc`, or in a space instead of at its post."""

    @property
    def borders(self) -> set[tuple[str, str]]:
        """The areas that touch, each pair both ways round. Neighbours share their points."""
        sharers = defaultdict(set)
        for name, area in self.areas.items():
            for point in chain.from_iterable(area.shape):
                sharers[point].add(name)
        return {pair for names in sharers.values() for pair in permutations(names, 2)}

    def misfit(self, names: Collection[str], borders: set[tuple[str, str]]) -> str:
        """Why the outlines are not true of a board. Empty if they are."""
        if new := sorted(set(names) - set(self.areas)):
            return f"the geometry has no outline for {some(new)}"
        if gone := sorted(set(self.areas) - set(names)):
            return f"the geometry has {some(gone)}, which the scenario lacks"
        touching = self.borders
        if touching == borders:
            return ""
        a, b = min(touching ^ borders)
        if (a, b) in borders:
            return f"{a} borders {b} in the scenario, but their outlines do not touch"
        return f"the outlines of {a} and {b} touch, but they do not border in the scenario"

    @property
    def blocks(self) -> tuple[Region, ...]:
        blocks = (Region(self.outside, "outside"), Region(self.impassable, "impassable"))
        return tuple(block for block in blocks if block.shape)

    def lines(self, on_land: LineKind) -> tuple[Line, ...]:
        return (
            *(Line(path, on_land) for path in self.land_borders),
            *(Line(path, "sea border") for path in self.sea_borders),
            *(Line(ring + ring[:1], "coast") for ring in self.coast),
        )


class _File(Struct, frozen=True, omit_defaults=True):
    height: float
    coast: _Packed
    impassable: _Packed
    outside: _Packed
    land_borders: _Packed
    sea_borders: _Packed
    graticule: tuple[int, int, _Packed]
    areas: dict[str, tuple[_Packed, Point, Point | None, bool]]
    berths: dict[str, Point] = {}


def shipped_geometry(folder: Path, key: str) -> Geometry | None:
    """The geometry that a scenario names, if the game has one of that name."""
    files = {file.name: file for file in folder.glob(f"*{_SUFFIX}")}
    return load(files[key + _SUFFIX]) if key + _SUFFIX in files else None


def diagram_caveat(folder: Path, key: str, misfit: str) -> str:
    """For a scene that is a diagram. A scenario that names no geometry has asked for one."""
    if not key:
        return ""
    known = sorted(file.name.removesuffix(_SUFFIX) for file in folder.glob(f"*{_SUFFIX}"))
    why = f"{misfit}." if key in known else f'there is no geometry "{key}". {hint(key, known)}'
    return f"The map will be a plain diagram, because {why}"


def some(names: Sequence[str]) -> str:
    rest = names[_MOST_NAMED:]
    return listing([*names[:_MOST_NAMED], *([f"{len(rest)} more"] if len(rest) > 1 else rest)])


@lru_cache(maxsize=8)
def load(path: Path) -> Geometry:
    file = msgspec.json.decode(path.read_bytes(), type=_File)
    return Geometry(
        height=file.height,
        coast=_unpacked(file.coast),
        areas={
            name: Area(_unpacked(shape), post, town, sea)
            for name, (shape, post, town, sea) in file.areas.items()
        },
        impassable=_unpacked(file.impassable),
        outside=_unpacked(file.outside),
        land_borders=_unpacked(file.land_borders),
        sea_borders=_unpacked(file.sea_borders),
        graticule=Graticule(*file.graticule[:2], _unpacked(file.graticule[2])),
        berths=file.berths,
    )


def dump(geometry: Geometry) -> bytes:
    grid = geometry.graticule
    file = _File(
        height=geometry.height,
        coast=_packed(geometry.coast),
        impassable=_packed(geometry.impassable),
        outside=_packed(geometry.outside),
        land_borders=_packed(geometry.land_borders),
        sea_borders=_packed(geometry.sea_borders),
        graticule=(grid.west, grid.south, _packed(grid.rows)),
        areas={
            name: (_packed(a.shape), a.post, a.town, a.sea) for name, a in geometry.areas.items()
        },
        berths=geometry.berths,
    )
    return msgspec.json.encode(file) + b"\n"


def _packed(shape: Shape) -> _Packed:
    paths = ([(round(x * _TENTHS), round(y * _TENTHS)) for x, y in path] for path in shape)
    return [
        [step for a, b in pairwise([(0, 0), *path]) for step in (b[0] - a[0], b[1] - a[1])]
        for path in paths
    ]


def _unpacked(packed: _Packed) -> Shape:
    return tuple(
        tuple(
            (x / _TENTHS, y / _TENTHS)
            for x, y in zip(accumulate(steps[::2]), accumulate(steps[1::2]), strict=True)
        )
        for steps in packed
    )
