"""Finds points for a board that has no outlines: from its coordinates, or from its links alone."""

import cmath
import math
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from statistics import fmean
from typing import Annotated

from msgspec import Meta

from judge.rules.maps.scene import WIDTH, Path, Point
from judge.rules.paths import cheapest_first

Latitude = Annotated[float, Meta(ge=-90, le=90)]
Longitude = Annotated[float, Meta(ge=-180, le=180)]
Links = Mapping[str, Mapping[str, int]]
"""Every space's neighbours, each with the length of the link: 1 for the shortest."""

_MARGIN = 90
_TALLEST = 1600
_LONGEST_LINK = 260
_ROUNDS = 60
_BERTH = 8


def arrange(
    links: Links, coordinates: Mapping[str, Point], gap: float
) -> tuple[dict[str, Point], float]:
    """A point for each space, about `gap` apart at the least, and the height of the map.

    Coordinates are longitude and latitude. A space without them stands among its neighbours.
    With none at all, the first space is towards the top.
    """
    if len(set(coordinates.values())) > 1:
        narrowing = math.cos(math.radians(fmean(lat for _, lat in coordinates.values())))
        known = {name: (lon * narrowing, -lat) for name, (lon, lat) in coordinates.items()}
        points, height = _fitted(known, math.inf)
    else:
        points, height = _fitted(_untangled(links), _LONGEST_LINK)
    height = max(height, 1.5 * gap * gap * len(links) / WIDTH)
    return complete(links, points, height, gap), height


def complete(
    links: Links, known: Mapping[str, Point], height: float, gap: float
) -> dict[str, Point]:
    """Adds the spaces that have no point, and pushes apart any that are closer than `gap`."""
    points = {name: known[name] for name in links if name in known}
    while missing := [name for name in links if name not in points]:
        name = max(missing, key=lambda name: sum(other in points for other in links[name]))
        near = [points[other] for other in links[name] if other in points] or [(0, 0)]
        points[name] = (fmean(x for x, _ in near), fmean(y for _, y in near))
    for _ in range(_ROUNDS):
        points = {name: _framed(point, height, gap / 2) for name, point in points.items()}
        if not _push_apart(points, gap):
            break
    return {name: _framed(points[name], height, gap / 2) for name in links}


def detour(start: Point, end: Point, spaces: Collection[Point], radius: float) -> Path:
    """From the edge of one round space to the edge of another, bending round those between."""
    a, b = complex(*start), complex(*end)
    count = max(2, round(abs(b - a) / 8))
    path = [a + (b - a) * step / count for step in range(count + 1)]
    others = [complex(*at) for at in spaces if at not in (start, end)]
    near = [[at for at in others if abs(at - point) < 2 * radius] for point in path]
    for _ in range(12):
        for step in range(1, count):
            point = (path[step - 1] + path[step] + path[step + 1]) / 3
            for at in near[step]:
                if (distance := abs(point - at)) < radius + _BERTH:
                    point = at + (radius + _BERTH) * ((point - at) / distance if distance else 1j)
            path[step] = point
    clear = [point for point in path if min(abs(point - a), abs(point - b)) > radius]
    clear = clear or [(a + b) / 2]
    rims = [at + cmath.rect(radius, cmath.phase(clear[i] - at)) for at, i in ((a, 0), (b, -1))]
    return tuple((point.real, point.imag) for point in (rims[0], *clear, rims[1]))


def _push_apart(points: dict[str, Point], gap: float) -> bool:
    pushed = False
    for number, (a, b) in enumerate(combinations(points, 2)):
        (ax, ay), (bx, by) = points[a], points[b]
        if (distance := math.hypot(bx - ax, by - ay)) < gap - 1:
            # The wobble frees points that coincide, or that lie in one straight line.
            turn = math.atan2(by - ay, bx - ax) + 0.2 * math.sin(number)
            x, y = ((gap - distance) / 2 * part(turn) for part in (math.cos, math.sin))
            points[a], points[b] = (ax - x, ay - y), (bx + x, by + y)
            pushed = True
    return pushed


def _framed(point: Point, height: float, margin: float) -> Point:
    x, y = point
    return min(max(x, margin), WIDTH - margin), min(max(y, margin), height - margin)


def _fitted(points: Mapping[str, Point], most: float) -> tuple[dict[str, Point], float]:
    xs, ys = zip(*points.values(), strict=True)
    rooms = ((WIDTH, max(xs) - min(xs)), (_TALLEST, max(ys) - min(ys)))
    scale = min([most, *((room - 2 * _MARGIN) / span for room, span in rooms if span)])
    middle, top = (max(xs) + min(xs)) / 2, min(ys)
    fitted = {
        name: (WIDTH / 2 + (x - middle) * scale, _MARGIN + (y - top) * scale)
        for name, (x, y) in points.items()
    }
    return fitted, math.ceil((max(ys) - top) * scale) + 2 * _MARGIN


def _untangled(links: Links) -> dict[str, Point]:
    """Stress majorisation: distances come as near as they can to those along the links."""
    names = list(links)
    steps = [_steps(links, name) for name in names]
    apart = max(max(row.values()) for row in steps) + 1
    table = [[row.get(name, apart) for name in names] for row in steps]
    points = _first_guess(table)
    for _ in range(_ROUNDS):
        for index, row in enumerate(table):
            here, pull, weights = points[index], 0j, 0.0
            for there, wanted in zip(points, row, strict=True):
                if wanted:
                    weights += (weight := wanted**-2)
                    pull += weight * (there + wanted * (here - there) / (abs(here - there) or 1))
            points[index] = pull / weights if weights else here
    middle = sum(points) / len(points)
    long_axis = cmath.phase(sum((point - middle) ** 2 for point in points)) / 2
    turn = cmath.rect(1, math.pi / 2 - long_axis)
    is_upside_down = ((points[0] - middle) * turn).imag > 0
    upright = (point * (-turn if is_upside_down else turn) for point in points)
    return {name: (point.real, point.imag) for name, point in zip(names, upright, strict=True)}


def _first_guess(table: Sequence[Sequence[int]]) -> list[complex]:
    """Measured between the two furthest spaces, and between two more that lie across them."""
    everyone = range(len(table))
    north = max(everyone, key=lambda n: max(table[n]))
    south = max(everyone, key=lambda n: table[north][n])
    west = max(everyone, key=lambda n: min(table[north][n], table[south][n]))
    east = max(everyone, key=lambda n: min(table[pole][n] for pole in (north, south, west)))
    return [
        complex(row[west] - row[east] + math.sin(n) / 9, row[north] - row[south] + math.cos(n) / 9)
        for n, row in enumerate(table)
    ]


def _steps(links: Links, start: str) -> dict[str, int]:
    def onward(way: tuple[int, str]) -> list[tuple[int, str]]:
        return [(way[0] + far, to) for to, far in links[way[1]].items() if to not in steps]

    steps: dict[str, int] = {}
    for distance, space in cheapest_first((0, start), onward, lambda way: way[1]):
        steps[space] = distance
    return steps
