"""Finds points for a board that has no outlines: from its coordinates, or from its links alone."""

import cmath
import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import product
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
_MOST_LANDMARKS = 24
_EXACT_UP_TO = 100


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
    room = max(height, 1.5 * gap * gap * len(links) / WIDTH)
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


def _untangled(links: Links) -> dict[str, Point]:
    """Stress majorisation: distances come as near as they can to those along the links."""
    names, table = list(links), _landmarks(links)
    points = _first_guess(table, len(names))
    index_of, share = {name: n for n, name in enumerate(names)}, len(names) / len(table)
    # For each space: some others, with the distance to each and how much that matters.
    ties = [
        {other: (row[n], share * row[n] ** -2) for other, row in table.items() if row[n]}
        | {index_of[to]: (far, far**-2) for to, far in links[name].items() if share > 1}
        for n, name in enumerate(names)
    ]
    for _ in range(_ROUNDS if share == 1 else _ROUNDS // 2):
        for index, own in enumerate(ties):
            here, pull, weights = points[index], 0j, 0.0
            for other, (wanted, weight) in own.items():
                there, weights = points[other], weights + weight
                pull += weight * (there + wanted * (here - there) / (abs(here - there) or 1))
            points[index] = pull / weights if weights else here
    middle = sum(points) / len(points)
    long_axis = cmath.phase(sum((point - middle) ** 2 for point in points)) / 2
    turn = cmath.rect(1, math.pi / 2 - long_axis)
    is_upside_down = ((points[0] - middle) * turn).imag > 0
    upright = (point * (-turn if is_upside_down else turn) for point in points)
    return {name: (point.real, point.imag) for name, point in zip(names, upright, strict=True)}


def _landmarks(links: Links) -> dict[int, list[int]]:
    """By its number, the distances from each space; on a large board, from a scattered few."""
    names = list(links)
    steps: dict[int, dict[str, int]] = {}
    nearest = [math.inf] * len(names)
    is_small = len(names) <= _EXACT_UP_TO
    for turn in range(len(names) if is_small else _MOST_LANDMARKS):
        number = turn if is_small else max(range(len(names)), key=nearest.__getitem__)
        row = steps[number] = _steps(links, names[number])
        nearest = [min(far, row.get(name, far)) for far, name in zip(nearest, names, strict=True)]
    apart = max(max(row.values()) for row in steps.values()) + 1
    return {number: [row.get(name, apart) for name in names] for number, row in steps.items()}


def _first_guess(table: Mapping[int, Sequence[int]], count: int) -> list[complex]:
    """Measured between the two furthest spaces, and between two more that lie across them."""
    north = table[max(table, key=lambda n: max(table[n]))]
    south = table[max(table, key=north.__getitem__)]
    west = table[max(table, key=lambda n: min(north[n], south[n]))]
    east = table[max(table, key=lambda n: min(north[n], south[n], west[n]))]
    return [
        complex(west[n] - east[n] + math.sin(n) / 9, north[n] - south[n] + math.cos(n) / 9)
        for n in range(count)
    ]


def _steps(links: Links, start: str) -> dict[str, int]:
    def onward(way: tuple[int, str]) -> list[tuple[int, str]]:
        return [(way[0] + far, to) for to, far in links[way[1]].items() if to not in steps]

    steps: dict[str, int] = {}
    for distance, space in cheapest_first((0, start), onward, lambda way: way[1]):
        steps[space] = distance
    return steps
