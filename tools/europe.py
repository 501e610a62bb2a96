"""python -m tools.europe WORLD_ATLAS_FOLDER

Makes the outlines for The Napoleonic Wars. Each duchy gets the land nearest to its town, so the
sketch follows from the scenario, and only the projection and the seas' borders are given here.
"""

import sys
from itertools import permutations
from pathlib import Path

from msgspec.structs import replace

from judge.games import default_scenario, find_game
from judge.rules.maps import geometry
from judge.rules.maps.scene import WIDTH, Point
from tools.cartography.__main__ import survey
from tools.cartography.atlas import Projection
from tools.cartography.sketch import Brush, Seed, Sketch

_OUTPUT = Path(__file__).parents[1] / "judge/games/napoleonic/scenarios/europe.geometry.json"
_GAP = 66
_MARGIN = 30
_TOWN = 16
"""Land is raised this wide under each town, lest one on a spit be smoothed away."""

# France, Germany and Italy have the most duchies, and are enlarged at the expense of the east.
_PROJECTION = Projection(
    1370,
    (
        (-9.14, 38.72, 42, 1129),  # Lisbon
        (-5.35, 36.14, 130, 1300),  # Gibraltar
        (-8.4, 43.37, 62, 915),  # Corunna
        (-8.47, 51.9, 60, 446),  # Cork
        (-3.19, 55.95, 205, 237),  # Edinburgh
        (2.35, 48.86, 300, 640),  # Paris
        (2.17, 41.39, 305, 1068),  # Barcelona
        (9.19, 45.46, 505, 868),  # Milan
        (13.4, 52.52, 640, 441),  # Berlin
        (16.37, 48.21, 735, 719),  # Vienna
        (10.75, 59.91, 550, 65),  # Christiania
        (13.36, 38.12, 625, 1286),  # Palermo
        (23.73, 37.98, 915, 1277),  # Athens
        (21.01, 52.23, 845, 483),  # Warsaw
        (30.31, 59.94, 1010, 79),  # St Petersburg
        (37.62, 55.76, 1150, 269),  # Moscow
        (33.53, 44.62, 1145, 868),  # Sevastopol
        (32.85, 39.93, 1150, 1143),  # Angora
    ),
)
_OUTSIDE = (
    ((-7.5, 33.6), (-5.5, 35.6), (-1.0, 35.2), (3.0, 36.5), (10.0, 36.9), (10.5, 34.5)),
    ((8.5, 40.6), (9.0, 39.4)),
    ((9.1, 42.2),),
    ((24.0, 35.3), (26.0, 35.1)),
    ((33.0, 35.0),),
)
_CUTS = (
    ((8.4, 56.9), (7.2, 58.2)),
    ((10.6, 56.3), (12.0, 55.7), (13.3, 55.7)),
    ((1.1, 51.2), (2.0, 50.85)),
    ((-5.3, 50.2), (-5.6, 48.9), (-4.4, 48.5)),
    ((-5.6, 48.9), (-14.0, 48.0)),
    ((-8.9, 43.0), (-14.0, 43.0)),
    ((-5.5, 36.3), (-5.5, 35.6)),
    ((8.6, 44.6), (9.1, 42.2), (9.0, 39.4), (8.6, 36.6)),
    ((10.7, 36.7), (12.9, 37.8)),
    ((15.3, 38.1), (15.9, 38.2)),
    ((22.9, 36.8), (22.5, 32.5)),
    ((28.7, 41.2), (29.4, 41.0)),
    ((-4.8, 58.4), (-4.8, 62.0)),
)
_FLOODED = (Brush(((-6.0, 35.85), (-5.0, 35.85)), 16),)


def _spread(areas: dict[str, geometry.Area]) -> dict[str, Point]:
    """Towns such as Cadiz and Gibraltar move apart, in their own duchies, to let a route show."""
    towns = {name: complex(*area.town) for name, area in areas.items() if area.town}
    for _ in range(60):
        for a, b in permutations(towns, 2):
            between = towns[a] - towns[b]
            if (short := _GAP - abs(between)) > 0:
                to = towns[a] + between / abs(between) * short / 4
                if _MARGIN < to.real < WIDTH - _MARGIN and areas[a].holds((to.real, to.imag), 3):
                    towns[a] = to
    return {name: (round(at.real), round(at.imag)) for name, at in towns.items()}


def main(package: str) -> None:
    scenario = default_scenario(find_game("napoleonic"))
    duchies = scenario.duchies
    sketch = Sketch(
        output=str(_OUTPUT),
        projection=_PROJECTION,
        smallest_island=400,
        raised=tuple(Brush(((d.lon, d.lat),), _TOWN) for d in duchies.values()),
        flooded=_FLOODED,
        land={name: Seed((((d.lon, d.lat),),), town=True) for name, d in duchies.items()},
        outside=tuple(Seed((stroke,)) for stroke in _OUTSIDE),
        seas={name: (z.lon, z.lat) for name, z in scenario.zones.items() if not z.island},
        cuts=_CUTS,
    )
    surveyed = survey(Path(package), sketch)
    towns = _spread(surveyed.areas)
    areas = {name: replace(area, town=towns.get(name)) for name, area in surveyed.areas.items()}
    _OUTPUT.write_bytes(geometry.dump(replace(surveyed, areas=areas, land_borders=())))
    print(f"{_OUTPUT.name}: {_OUTPUT.stat().st_size:,} bytes")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
