"""Where everything falls on the map, which is the same from phase to phase."""

from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from judge.games.napoleonic.scenario import Scenario
from judge.rules.maps.diagram import arrange, complete
from judge.rules.maps.geometry import Geometry, diagram_caveat, shipped_geometry, some
from judge.rules.maps.scene import WIDTH, Point

_SCENARIOS = Path(__file__).parent / "scenarios"
_GAP = 66


class Chart(Struct, frozen=True):
    geometry: Geometry
    points: dict[str, Point]
    caveat: str = ""


@lru_cache(maxsize=4)
def chart_of(scenario: Scenario) -> Chart:
    """On the coastline that the scenario names if every place is on it, and else as a diagram."""
    seas = {name: zone for name, zone in scenario.zones.items() if not zone.island}
    degrees = {name: (each.lon, each.lat) for name, each in (scenario.duchies | seas).items()}
    links = {
        name: dict.fromkeys((*scenario.routes.get(name, ()), *scenario.waters[name]), 1)
        for name in degrees
    }
    misfit = ""
    if geometry := shipped_geometry(_SCENARIOS, scenario.geometry):
        located = {name: geometry.graticule.locate(*at) for name, at in degrees.items()}
        points = {
            name: at
            for name, at in located.items()
            if at and 0 < at[0] < WIDTH and 0 < at[1] < geometry.height
        }
        if len(points) == len(degrees):
            towns = {name: area.town for name, area in geometry.areas.items() if area.town}
            if towns.keys() == scenario.duchies.keys():
                return Chart(geometry, points | towns)
            return Chart(geometry, complete(links, points, geometry.height, _GAP))
        misfit = f"lat and lon put {some(sorted(degrees.keys() - points))} off the map"
    points, height = arrange(links, degrees, _GAP)
    caveat = diagram_caveat(_SCENARIOS, scenario.geometry, misfit)
    return Chart(Geometry(height=height, coast=(), areas={}), points, caveat)
