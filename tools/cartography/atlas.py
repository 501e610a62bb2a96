"""Natural Earth's land, and its projection onto a map."""

import json
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import shapely
from msgspec import Struct
from shapely import Geometry

from judge.rules.maps.scene import WIDTH


class Projection(Struct, frozen=True):
    """Equal-area about the pins' middle, then stretched like rubber to bring each pin to its place.

    A pin is a longitude, a latitude, and its x and y on the map. Three pins give an undistorted
    map. More can give crowded parts more room.
    """

    height: int
    pins: tuple[tuple[float, float, float, float], ...]

    @property
    def frame(self) -> Geometry:
        return shapely.box(0, 0, WIDTH, self.height)

    @property
    def surroundings(self) -> Geometry:
        """The longitudes and latitudes that may fall in the frame, if the pins span most of it."""
        pinned = shapely.MultiPoint([pin[:2] for pin in self.pins]).envelope
        return pinned.buffer(pinned.length / 8, join_style="mitre")

    @property
    def centre(self) -> np.ndarray:
        return np.mean(self.pins, axis=0)[:2]

    def __call__(self, lon_lat: Sequence[Sequence[float]] | np.ndarray) -> np.ndarray:
        pins = np.array(self.pins)
        known = self._flattened(pins[:, :2])
        terms = _spline_terms(known, known)
        balance = np.hstack([terms[:, -3:].T, np.zeros((3, 3))])
        wanted = np.vstack([pins[:, 2:], np.zeros((3, 2))])
        weights = np.linalg.solve(np.vstack([terms, balance]), wanted)
        return _spline_terms(self._flattened(np.asarray(lon_lat, dtype=float)), known) @ weights

    def _flattened(self, lon_lat: np.ndarray) -> np.ndarray:
        lon, lat = np.radians(lon_lat - (self.centre[0], 0)).T
        sin, cos = math.sin(math.radians(self.centre[1])), math.cos(math.radians(self.centre[1]))
        k = np.sqrt(2 / (1 + sin * np.sin(lat) + cos * np.cos(lat) * np.cos(lon)))
        east = k * np.cos(lat) * np.sin(lon)
        return np.column_stack([east, k * (sin * np.cos(lat) * np.cos(lon) - cos * np.sin(lat))])


def land(package: Path, projection: Projection) -> Geometry:
    """The land in and around the frame, from an unpacked `world-atlas`."""
    topology = json.loads((package / "countries-10m.json").read_bytes())
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]
    near = projection.surroundings
    pieces = []
    for rings in topology["objects"]["land"]["geometries"][0]["arcs"]:
        shore, *lakes = (_ring(arcs, indices) for indices in rings)
        if len(shore) < 4:
            continue
        piece = shapely.make_valid(shapely.Polygon(shore, lakes), method="structure") & near
        pieces.append(shapely.make_valid(shapely.transform(piece, projection), method="structure"))
    return shapely.union_all(pieces) & projection.frame.buffer(60)


def _ring(arcs: Sequence[np.ndarray], indices: Sequence[int]) -> np.ndarray:
    ring = np.concatenate([arcs[index] if index >= 0 else arcs[~index][::-1] for index in indices])
    # Eurasia runs past the date line, and is kept in one piece.
    ring[:, 0] = np.unwrap(ring[:, 0], period=360)
    ring[:, 0] -= 360 * np.round(np.median(ring[:, 0]) / 360)
    return ring


def _spline_terms(points: np.ndarray, pins: np.ndarray) -> np.ndarray:
    """The terms of a thin-plate spline: one for each pin, and three for the plane."""
    squares = np.sum((points[:, None] - pins) ** 2, axis=2)
    return np.column_stack([squares * np.log(squares + 1e-12), np.ones(len(points)), points])
