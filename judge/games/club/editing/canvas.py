"""The board as the editor draws it, in the units in which the file gives its points."""

from dataclasses import dataclass
from typing import Any

from judge.games.club.chart import chart_of
from judge.games.club.facts import Facts
from judge.games.club.file.load import read_scenario
from judge.games.club.scenario import Scenario
from judge.games.club.state import World
from judge.games.club.values import shown
from judge.rules.faults import Faults
from judge.rules.maps.scene import WIDTH, Point

_USUAL_KINDS = ("forest", "hills", "mountains", "marsh", "sea", "town", "city", "fortress")
_EMPTY_HEIGHT = 900
_ROOM = 60


@dataclass
class Canvas:
    scenario: Scenario
    width: float
    height: float
    points: dict[str, Point]
    scale: float = 1
    """From the units of the chart."""


def canvas_of(text: str) -> Canvas:
    """Points that are large enough to be pixels stay where they are, so that none jumps."""
    scenario = read_scenario(text, Faults())
    places, picture = scenario.board.places, scenario.picture
    if picture:
        scale, charted = picture.width / WIDTH, chart_of(scenario).points if places else {}
        points = {name: (x * scale, y * scale) for name, (x, y) in charted.items()}
        return Canvas(scenario, picture.width, picture.height, points, scale)
    given = {name: place.at for name, place in places.items() if place.at}
    figures = [figure for point in given.values() for figure in point]
    are_pixels = min(figures, default=0) >= 0 and max(figures, default=100) >= 100
    if are_pixels and len(given) == len(places):
        width = max([WIDTH, *(x + _ROOM for x, _ in given.values())])
        height = max([_EMPTY_HEIGHT, *(y + _ROOM for _, y in given.values())])
        return Canvas(scenario, width, height, given)
    return Canvas(scenario, WIDTH, chart_of(scenario).height, chart_of(scenario).points)


def board_to_edit(text: str) -> dict[str, Any]:
    canvas = canvas_of(text)
    scenario, board = canvas.scenario, canvas.scenario.board
    facts, forces = Facts(scenario, World()), scenario.armies.forces if scenario.armies else {}

    def described(name: str) -> dict[str, Any]:
        ring = chart_of(scenario).shapes[name][0] if board.places[name].cell else ()
        return {
            "name": name,
            **dict(zip("xy", canvas.points[name], strict=True)),
            "ring": [(x * canvas.scale, y * canvas.scale) for x, y in ring] or None,
            "owner": board.places[name].values.get("owner"),
            "value": shown(facts.of("place", name, "value")),
            "kind": facts.of("place", name, "kind"),
            "armies": [
                f.values.get("owner") for f in forces.values() if f.values.get("at") == name
            ],
        }

    places = list(map(described, board.places))
    links = ((a, b, route) for a in board.links for b, route in board.links[a].items() if a < b)
    return {
        "width": canvas.width,
        "height": canvas.height,
        "radius": chart_of(scenario).radius * canvas.scale
        if board.grid and places
        else canvas.width / 55,
        "places": places,
        "links": [
            (a, b, r)
            for a, b, r in links
            if r or not (board.places[a].cell and board.places[b].cell)
        ],
        "sides": {name: entry.colour for name, entry in scenario.sides.items()},
        "kinds": list(
            dict.fromkeys([*_USUAL_KINDS, *board.kinds, *filter(None, (p["kind"] for p in places))])
        ),
    }
