"""Divides land and water into regions that share their borders point for point."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Geometry, Polygon
from shapely.ops import polylabel

from tools.cartography.sketch import Brush, Seed, Sketch, Stroke

GRID = 0.1
_SMOOTHING = 1.1
_POST_SQUEEZE = 1.35
"""Counters and names are wider than they are tall, so a wide clearing is the better one."""


def coast(land: Geometry, sketch: Sketch) -> Geometry:
    """Without the inlets, lakes and islets that would be specks at this scale."""
    land = shapely.union_all([land, *(_brushed(brush, sketch) for brush in sketch.raised)])
    land = land.buffer(_SMOOTHING).buffer(-1.7 * _SMOOTHING).buffer(0.7 * _SMOOTHING)
    land -= shapely.union_all([_brushed(brush, sketch) for brush in sketch.flooded])
    least = sketch.smallest_island
    islands = [
        Polygon(part.exterior, [hole for hole in part.interiors if Polygon(hole).area > 8 * least])
        for part in polygons(land)
        if part.area > least
    ]
    return shapely.union_all(islands).simplify(0.6) & sketch.projection.frame.buffer(
        4, cap_style="square", join_style="mitre"
    )


def divide(land: Geometry, sketch: Sketch) -> tuple[list[Geometry], dict[str, Geometry]]:
    """The regions of `seeds(sketch)`, in order, and the seas by name."""
    strokes = [_strokes(seed, sketch) for seed in seeds(sketch)]
    cells = _cells(strokes, sketch.projection.frame.buffer(200))
    cuts = [_line(cut, sketch) for cut in sketch.cuts]
    frame = sketch.projection.frame.buffer(4, join_style="mitre")
    borders = shapely.union_all([cell.boundary for cell in cells])
    borders = _wandering(shapely.line_merge(borders).simplify(1.5))
    # Lines overshoot the shore a little, so that they are sure to cross it.
    lines = [borders & land.buffer(0.5), *(cut - land.buffer(-0.5) for cut in cuts)]
    network = shapely.union_all([land.boundary, frame.boundary, *lines], grid_size=GRID)
    faces = polygons(shapely.polygonize(shapely.get_parts(network)))
    dry = [face for face in faces if land.contains(face.point_on_surface())]
    wet = [face for face in faces if face not in dry]
    marks = {name: shapely.Point(sketch.projection([at])[0]) for name, at in sketch.seas.items()}
    seas = {name: next(f for f in wet if f.contains(mark)) for name, mark in marks.items()}
    return _claimed(dry, strokes), seas


def seeds(sketch: Sketch) -> list[Seed]:
    return [*sketch.land.values(), *sketch.impassable, *sketch.outside]


def town(region: Geometry, seed: Seed, sketch: Sketch) -> shapely.Point:
    wanted = shapely.Point(sketch.projection(seed.strokes[0][:1])[0])
    inland = next(inner for gap in (11, 6, 2, 0) if not (inner := region.buffer(-gap)).is_empty)
    return shapely.get_point(shapely.shortest_line(inland, wanted), 0)


def post(region: Geometry, taken: Geometry) -> shapely.Point:
    """The middle of the region's largest clearing."""
    clear = region - taken if region.area > 2 * taken.area else region
    squeezed = shapely.transform(clear, lambda points: points / (_POST_SQUEEZE, 1))
    poles = [polylabel(part, 0.5) for part in polygons(squeezed)]
    pole = max(poles, key=squeezed.boundary.distance)
    return shapely.Point(pole.x * _POST_SQUEEZE, pole.y)


def polygons(geometry: Geometry) -> list[Polygon]:
    parts = shapely.get_parts(geometry)
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def _line(stroke: Stroke, sketch: Sketch) -> Geometry:
    points = sketch.projection(stroke)
    return shapely.LineString(points) if len(points) > 1 else shapely.Point(points[0])


def _brushed(brush: Brush, sketch: Sketch) -> Geometry:
    return _wandering(_line(brush.stroke, sketch).buffer(brush.width / 2))


def _strokes(seed: Seed, sketch: Sketch) -> Geometry:
    return shapely.GeometryCollection([_line(stroke, sketch) for stroke in seed.strokes])


def _cells(strokes: Sequence[Geometry], extent: Geometry) -> list[Geometry]:
    sites = [np.unique(shapely.get_coordinates(each.segmentize(5)), axis=0) for each in strokes]
    everywhere = shapely.MultiPoint(np.concatenate(sites))
    cells = shapely.get_parts(shapely.voronoi_polygons(everywhere, extend_to=extent, ordered=True))
    ends = np.cumsum([len(each) for each in sites])
    return [shapely.union_all(own, grid_size=0.01) for own in np.split(cells, ends[:-1])]


def _wandering(geometry: Geometry) -> Geometry:
    """Bends the whole plane a little, which makes lines look natural and changes no border."""

    def bend(points: np.ndarray) -> np.ndarray:
        for length, height in ((15, 2.6), (6.3, 1.3), (2.9, 0.6)):
            x, y = points.T / length
            waves = [np.sin(y + 1.3 * np.sin(0.53 * x)), np.sin(x + 1.3 * np.cos(0.61 * y))]
            points = points + height * np.column_stack(waves)
        return points

    return shapely.transform(geometry.segmentize(3), bend).simplify(0.35)


def _claimed(faces: Sequence[Polygon], strokes: Sequence[Geometry]) -> list[Geometry]:
    """A face with no stroke in it, such as a headland across a bay, joins its neighbour."""
    owners = {}
    for face in faces:
        shares = [(each & face).length + each.intersects(face) for each in strokes]
        if max(shares):
            owners[face] = int(np.argmax(shares))
    while strays := [face for face in faces if face not in owners]:
        ties = [((s & f).length, s, owners[f]) for s in strays for f in owners if s.intersects(f)]
        if ties:
            _, stray, owner = max(ties, key=lambda tie: tie[0])
        else:
            stray = max(strays, key=lambda face: face.area)
            owner = int(np.argmin(shapely.distance(strokes, stray)))
        owners[stray] = owner
    return [
        shapely.union_all([face for face in faces if owners[face] == index])
        for index in range(len(strokes))
    ]
