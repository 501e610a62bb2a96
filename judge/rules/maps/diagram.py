"""Finds points for a board that has no outlines: from its coordinates, or from its links alone."""

import cmath
import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import product
from statistics import fmean
from typing import Annotated

from msgspec import Meta

from judge.rules.maps.scene import WIDTH, Path, Point
from judge.rules.maps.untangling import Links, cross_bearings, crossings, main_axes, untangled

Latitude = Annotated[float, Meta(ge=-90, le=90)]
Longitude = Annotated[float, Meta(ge=-180, le=180)]

_MARGIN = 90
_TALLEST = 1600
_LONGEST_LINK = 260
_ROUNDS = 60
_BERTH = 8
_MOST_COMPARED = 700
"""Links. Counting their crossings would be slow on a larger board."""


def arrange(
    links: Links, coordinates: Mapping[str, Point], gap: float
) -> tuple[dict[str, Point], float]:
    """A point for each space, about `gap` apart at the least, and the height of the map.

    `links` has each space's neighbours, each with the length of the way there.
    Coordinates are longitude and latitude. A space without them stands among its neighbours.
    With none at all, the first space is towards the top.
    """
    if len(set(coordinates.values())) > 1:
        narrowing = math.cos(math.radians(fmean(lat for _, lat in coordinates.values())))
        known = {name: (lon * narrowing, -lat) for name, (lon, lat) in coordinates.items()}
        return _spread(links, *_fitted(known, math.inf), gap)
    best = _spread(links, *_fitted(untangled(links, cross_bearings), _LONGEST_LINK), gap)
    count = sum(map(len, links.values())) / 2
    if count > _MOST_COMPARED or (least := crossings(links, best[0])) <= count / 4:
        return best
    # From a poor first guess it settles folded over itself. Long links may fold it too.
    for power in (1, 0.5, 0):
        lengths = {a: {b: round(2 * far**power) for b, far in links[a].items()} for a in links}
        points, height = _fitted(untangled(lengths, main_axes), _LONGEST_LINK)
        other = _spread(links, points, height, gap, roominess=2.1)
        if (crossed := crossings(links, other[0])) < least:
            best, least = other, crossed
    return best


def _spread(
    links: Links, points: Mapping[str, Point], height: float, gap: float, roominess: float = 1.5
) -> tuple[dict[str, Point], float]:
    room = max(height, roominess * gap * gap * len(links) / WIDTH)
    stretched = {name: (x, y * room / height) for name, (x, y) in points.items()}
    return complete(links, stretched, room, gap), room


def complete(
    links: Links, known: Mapping[str, Point], height: float, gap: float
) -> dict[str, Point]:
    """Adds the spaces that have no point, and pushes apart any that are closer than `gap`."""
    points = {name: known[name] for name in links if name in known}
    missing = {n: sum(other in points for other in links[n]) for n in links if n not in points}
    while missing:
        del missing[name := max(missing, key=missing.__getitem__)]
        missing |= {other: missing[other] + 1 for other in links[name] if other in missing}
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
    top, bottom = min(a.imag, b.imag) - 2 * radius, max(a.imag, b.imag) + 2 * radius
    beside = (complex(*at) for at in spaces if top < at[1] < bottom and at not in (start, end))
    others = [at for at in beside if abs(at - a) + abs(at - b) < abs(b - a) + 4 * radius]
    near = [[at for at in others if abs(at - point) < 2 * radius] for point in path]
    for _ in range(12 if others else 0):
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
    for number, (a, b) in enumerate(_close_pairs(points, gap)):
        (ax, ay), (bx, by) = points[a], points[b]
        if (distance := math.hypot(bx - ax, by - ay)) < gap - 1:
            # The wobble frees points that coincide, or that lie in one straight line.
            turn = math.atan2(by - ay, bx - ax) + 0.2 * math.sin(number)
            x, y = ((gap - distance) / 2 * part(turn) for part in (math.cos, math.sin))
            points[a], points[b] = (ax - x, ay - y), (bx + x, by + y)
            pushed = True
    return pushed


def _close_pairs(points: Mapping[str, Point], gap: float) -> list[tuple[str, str]]:
    """Among them are all that are less than `gap` apart."""
    cells: dict[tuple[int, int], list[str]] = defaultdict(list)
    pairs = []
    for name, (x, y) in points.items():
        column, row = int(x // gap), int(y // gap)
        for cell in product((column - 1, column, column + 1), (row - 1, row, row + 1)):
            pairs += [(other, name) for other in cells.get(cell, ())]
        cells[column, row].append(name)
    return pairs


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
