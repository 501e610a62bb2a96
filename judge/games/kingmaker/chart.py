"""Where everything falls on the map, which is the same from phase to phase."""

from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from judge.games.kingmaker.scenario import Scenario
from judge.rules.maps.diagram import arrange, complete, detour
from judge.rules.maps.geometry import Area, Geometry, diagram_caveat, shipped_geometry, some
from judge.rules.maps.scene import Line, Point, circle

_SCENARIOS = Path(__file__).parent / "scenarios"
_PLACE_GAP = 74
_SHORE = 20
_DIAGRAM_GAP = 130
_RADIUS = 30


class Chart(Struct, frozen=True):
    geometry: Geometry
    points: dict[str, Point]
    """Of each place, and of each area's countryside."""
    lines: tuple[Line, ...]
    caveat: str = ""


@lru_cache(maxsize=8)
def chart_of(scenario: Scenario) -> Chart:
    geometry = shipped_geometry(_SCENARIOS, scenario.geometry)
    misfit = _misfit(scenario, geometry) if geometry else ""
    if not geometry or misfit:
        return _diagram(scenario, diagram_caveat(_SCENARIOS, scenario.geometry, misfit))
    located = _located(scenario, geometry)
    points = complete({name: {} for name in located}, located, geometry.height, _PLACE_GAP)
    points |= {name: area.town or area.post for name, area in geometry.areas.items()}
    return Chart(geometry, points, geometry.lines("frontier"))


def _misfit(scenario: Scenario, geometry: Geometry) -> str:
    borders = {(name, other) for name, area in scenario.areas.items() for other in area.borders}
    if misfit := geometry.misfit(scenario.areas, borders):
        return misfit
    if unplaced := sorted(scenario.places.keys() - _coordinates(scenario)):
        return f"there is no lat and lon for {some(unplaced)}"
    if astray := sorted(scenario.places.keys() - _located(scenario, geometry)):
        places = [f"{name} outside {scenario.places[name].area}" for name in astray]
        return f"lat and lon put {some(places)}"
    return ""


def _located(scenario: Scenario, geometry: Geometry) -> dict[str, Point]:
    """The point of each place that lies in the outline of its area."""
    return {
        name: point
        for name, (lon, lat) in _coordinates(scenario).items()
        if (point := geometry.graticule.locate(lon, lat))
        if geometry.areas[scenario.places[name].area].holds(point, _SHORE)
    }


def _coordinates(scenario: Scenario) -> dict[str, Point]:
    return {
        name: (place.lon, place.lat)
        for name, place in scenario.places.items()
        if place.lon is not None and place.lat is not None
    }


def _diagram(scenario: Scenario, caveat: str) -> Chart:
    """Each area is a disc, joined to its places and to the areas that it borders."""
    links = {name: {place.area: 1} for name, place in scenario.places.items()}
    for name, area in scenario.areas.items():
        links[name] = dict.fromkeys(scenario.places_in(name), 1) | dict.fromkeys(area.borders, 3)
    points, height = arrange(links, _coordinates(scenario), _DIAGRAM_GAP)
    lines = tuple(
        Line(
            detour(points[a], points[b], points.values(), _RADIUS),
            "road" if b in scenario.areas else "track",
        )
        for a in scenario.areas
        for b in links[a]
        if b in scenario.places or a < b
    )
    areas = {name: Area(circle(points[name], _RADIUS), points[name]) for name in scenario.areas}
    rims = tuple(Line(ring + ring[:1], "border") for area in areas.values() for ring in area.shape)
    return Chart(Geometry(height=height, coast=(), areas=areas), points, lines + rims, caveat)
