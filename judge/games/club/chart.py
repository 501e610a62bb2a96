"""Where each place falls on the map. It follows from the board alone, and so tells no secret."""

import math
from dataclasses import dataclass
from functools import lru_cache

from judge.games.club.board import Grid
from judge.games.club.scenario import Scenario
from judge.rules.maps import diagram
from judge.rules.maps.scene import WIDTH, Point, Shape, circle, rectangle

_MARGIN = 90
_GRID_MARGIN = 20
_WIDEST_CELL = 170
_TALLEST = 2400


@dataclass(frozen=True)
class Chart:
    points: dict[str, Point]
    shapes: dict[str, Shape]
    height: float
    radius: float
    """Half the width of a place."""


@lru_cache(maxsize=8)
def chart_of(scenario: Scenario) -> Chart:
    board, picture = scenario.board, scenario.picture
    scale = WIDTH / picture.width if picture else 1
    given = {name: place.at for name, place in board.places.items() if place.at}
    given |= {n: at for n, at in (picture.at if picture else {}).items() if n in board.places}
    links = {name: dict.fromkeys(others, 1) for name, others in board.links.items()}
    gap = max(70.0, min(190.0, 950 / math.sqrt(len(links) or 1)))
    points, shapes, height, radius = (
        _cells(scenario, board.grid) if board.grid else ({}, {}, 0.0, gap / 3.4)
    )
    if picture:
        points |= {name: (x * scale, y * scale) for name, (x, y) in given.items()}
        height, radius = picture.height * scale, min(radius, 36) if not board.grid else radius
    elif len(set(given.values())) > 1 and not board.grid:
        points, height = _fitted(given)
    if not points:
        points, arranged = diagram.arrange(links, {}, gap)
        points = {n: (x, y * (height or arranged) / arranged) for n, (x, y) in points.items()}
        height = height or arranged
    elif len(points) < len(links):
        points = diagram.complete(links, points, height, min(gap, 2 * radius)) | points
    return Chart(
        points, {n: shapes.get(n) or circle(points[n], radius) for n in links}, height, radius
    )


def _fitted(given: dict[str, Point]) -> tuple[dict[str, Point], float]:
    xs, ys = zip(*given.values(), strict=True)
    rooms = ((WIDTH, max(xs) - min(xs)), (1600, max(ys) - min(ys)))
    scale = min((room - 2 * _MARGIN) / span for room, span in rooms if span)
    middle = (max(xs) + min(xs)) / 2
    points = {
        n: (WIDTH / 2 + (x - middle) * scale, _MARGIN + (y - min(ys)) * scale)
        for n, (x, y) in given.items()
    }
    return points, (max(ys) - min(ys)) * scale + 2 * _MARGIN


def _cells(
    scenario: Scenario, grid: Grid
) -> tuple[dict[str, Point], dict[str, Shape], float, float]:
    is_of_hexes, picture = grid.shape == "hexes", scenario.picture
    across = grid.columns * 0.75 + 0.25 if is_of_hexes else grid.columns
    down = grid.rows + 0.5 * (is_of_hexes and grid.columns > 1)
    if picture:
        corners = grid.corners or (0, 0, picture.width, picture.height)
        left, top, right, bottom = (each * WIDTH / picture.width for each in corners)
        wide, tall = (right - left) / across, (bottom - top) / down
    else:
        ratio = math.sqrt(3) / 2 if is_of_hexes else 1
        wide = min(_WIDEST_CELL, (WIDTH - 2 * _GRID_MARGIN) / across, _TALLEST / down / ratio)
        tall, left, top = wide * ratio, (WIDTH - wide * across) / 2, _GRID_MARGIN
    points, shapes = {}, {}
    for name, place in scenario.board.places.items():
        if place.cell:
            column, row = place.cell
            x = left + wide * (column * (0.75 if is_of_hexes else 1) + 0.5)
            y = top + tall * (row - 0.5 + 0.5 * (is_of_hexes and column % 2))
            corners_of_a_hex = ((2, 0), (1, 2), (-1, 2), (-2, 0), (-1, -2), (1, -2))
            ring = tuple((x + wide * i / 4, y + tall * j / 4) for i, j in corners_of_a_hex)
            square = rectangle(x - wide / 2, y - tall / 2, x + wide / 2, y + tall / 2)
            points[name], shapes[name] = (x, y), (ring,) if is_of_hexes else square
    return points, shapes, tall * down + 2 * _GRID_MARGIN, abs(wide) / 2
