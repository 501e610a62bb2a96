"""python -m tools.cartography WORLD_ATLAS_FOLDER SKETCH.toml..."""

import sys
from pathlib import Path

import msgspec
import shapely

from judge.rules.armies.board import Board
from judge.rules.maps import geometry
from judge.rules.maps.scene import Point, Shape
from tools.cartography import atlas, regions
from tools.cartography.borders import board_faults
from tools.cartography.sketch import Sketch

_ROOT = Path(__file__).parents[2]
_TOWN_RADIUS = 10


def survey(package: Path, sketch: Sketch) -> geometry.Geometry:
    frame = sketch.projection.frame
    dry, seas = regions.divide(
        regions.coast(atlas.land(package, sketch.projection), sketch), sketch
    )
    areas = {}
    for (name, seed), region in zip(sketch.land.items(), dry, strict=False):
        town = regions.town(region, seed, sketch) if seed.town else None
        post = regions.post(region & frame, town.buffer(_TOWN_RADIUS) if town else shapely.Point())
        areas[name] = geometry.Area(_shape(region), _point(post), _point(town) if town else None)
    for name, sea in seas.items():
        post = regions.post(sea & frame, shapely.Point())
        areas[name] = geometry.Area(_shape(sea), _point(post), sea=True)
    land = shapely.union_all(dry)
    blocks = dry[len(sketch.land) :]
    return geometry.Geometry(
        height=frame.bounds[3],
        coast=_shape(land),
        areas=areas,
        impassable=_shape(shapely.union_all(blocks[: len(sketch.impassable)])),
        outside=_shape(shapely.union_all(blocks[len(sketch.impassable) :])),
        land_borders=_borders(dry, land),
        sea_borders=_borders(list(seas.values()), land),
        graticule=geometry.Graticule() if sketch.scenario else _graticule(sketch.projection),
        berths={
            name: _point(shapely.Point(sketch.projection([at])[0]))
            for name, at in sketch.berths.items()
        },
    )


def _graticule(projection: atlas.Projection) -> geometry.Graticule:
    west, south, east, north = map(round, projection.surroundings.bounds)
    lons = range(west, east + 1)
    rows = (projection([(lon, lat) for lon in lons]) for lat in range(south, north + 1))
    return geometry.Graticule(west, south, tuple(tuple(map(tuple, row)) for row in rows))


def _borders(areas: list[shapely.Geometry], land: shapely.Geometry) -> Shape:
    lines = shapely.union_all([area.boundary for area in areas]) - land.boundary
    return tuple(tuple(line.coords) for line in shapely.get_parts(shapely.line_merge(lines)))


def _shape(region: shapely.Geometry) -> Shape:
    rings = shapely.get_rings(regions.polygons(region))
    return tuple(tuple(ring.coords[:-1]) for ring in rings)


def _point(point: shapely.Point) -> Point:
    return round(point.x), round(point.y)


def main(package: str, *sketches: str) -> int:
    faults = []
    for file in sketches:
        sketch = msgspec.toml.decode(Path(file).read_bytes(), type=Sketch)
        output = _ROOT / sketch.output
        output.write_bytes(geometry.dump(survey(Path(package), sketch)))
        print(f"{sketch.output}: {output.stat().st_size:,} bytes")
        if sketch.scenario:
            board = Board((_ROOT / sketch.scenario).read_text("utf-8"))
            faults += board_faults(geometry.load(output), board)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
