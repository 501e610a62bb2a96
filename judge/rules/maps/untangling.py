"""Lays out a board from its links alone, with few of them crossing."""

import cmath
import math
from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from operator import mul
from statistics import fmean

from judge.rules.maps.scene import Point
from judge.rules.paths import cheapest_first

Links = Mapping[str, Mapping[str, int]]
"""Every space's neighbours, each with the length of the link: 1 for the shortest."""
Distances = Mapping[int, Sequence[int]]

_ROUNDS = 60
_MOST_LANDMARKS = 24
_EXACT_UP_TO = 100


def crossings(links: Links, points: Mapping[str, Point]) -> int:
    def parts(a: complex, b: complex, c: complex, d: complex) -> bool:
        return ((c - a) / (b - a)).imag * ((d - a) / (b - a)).imag < -1e-9

    at = {name: complex(*point) for name, point in points.items()}
    ends = (sorted((at[a], at[b]), key=lambda p: p.imag) for a in links for b in links[a] if a < b)
    lines = sorted(((a, b) for a, b in ends if a != b), key=lambda line: line[0].imag)
    tops = [a.imag for a, _ in lines]
    return sum(
        parts(a, b, c, d) and parts(c, d, a, b)
        for n, (a, b) in enumerate(lines)
        for c, d in lines[n + 1 : bisect(tops, b.imag)]
    )


def untangled(links: Links, first_guess: Callable[[Distances], list[complex]]) -> dict[str, Point]:
    """Stress majorisation: distances come as near as they can to those along the links."""
    names, table = list(links), _landmarks(links)
    points = first_guess(table)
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


def cross_bearings(table: Distances) -> list[complex]:
    """Measured between the two furthest spaces, and between two more that lie across them."""
    north = table[max(table, key=lambda n: max(table[n]))]
    south = table[max(table, key=north.__getitem__)]
    west = table[max(table, key=lambda n: min(north[n], south[n]))]
    east = table[max(table, key=lambda n: min(north[n], south[n], west[n]))]
    return [
        complex(west[n] - east[n] + math.sin(n) / 9, north[n] - south[n] + math.cos(n) / 9)
        for n in range(len(north))
    ]


def main_axes(table: Distances) -> list[complex]:
    """The two directions in which the distances differ most (pivot scaling)."""
    squares = [[far * far for far in row] for row in table.values()]
    means = [fmean(column) for column in zip(*squares, strict=True)]
    rows = [[far - mean for far, mean in zip(row, means, strict=True)] for row in squares]
    rows = [[each - middle for each in row] for row in rows for middle in [fmean(row)]]
    axes: list[list[float]] = []
    for number in (1, 2):
        axis = [math.sin(number * n + 1) for n in range(len(means))]
        for _ in range(12):
            weights = [sum(map(mul, row, axis)) for row in rows]
            axis = [sum(map(mul, weights, column)) for column in zip(*rows, strict=True)]
            for earlier in axes:
                along = sum(map(mul, axis, earlier))
                axis = [x - along * y for x, y in zip(axis, earlier, strict=True)]
            length = math.hypot(*axis) or 1
            axis = [x / length for x in axis]
        axes.append(axis)
    size = max(map(max, table.values())) * math.sqrt(len(means)) / 4
    points = enumerate(zip(*axes, strict=True))
    return [size * complex(across, along) + cmath.rect(0.1, n) for n, (along, across) in points]


def _steps(links: Links, start: str) -> dict[str, int]:
    def onward(way: tuple[int, str]) -> list[tuple[int, str]]:
        return [(way[0] + far, to) for to, far in links[way[1]].items() if to not in steps]

    steps: dict[str, int] = {}
    for distance, space in cheapest_first((0, start), onward, lambda way: way[1]):
        steps[space] = distance
    return steps
