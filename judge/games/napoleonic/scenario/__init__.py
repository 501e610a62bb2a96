"""A scenario, ready to be asked about: the board, the nations, the generals and the deck."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from judge.games.napoleonic.causes import Unplayable, cause
from judge.games.napoleonic.scenario.checks import check_file
from judge.games.napoleonic.scenario.file import TERRAINS, Camp, File, Terrain
from judge.rules.borders import check_reachable
from judge.rules.faults import Faults
from judge.rules.game import Seating
from judge.rules.paths import steps_from
from judge.rules.reading.names import Names
from judge.rules.validation import read_toml


class Scenario:
    def __init__(self, text: str) -> None:
        with Faults() as faults:
            file = read_toml(text, File, faults)
            check_file(file, faults)
            self.routes, self.waters = _routes(file, faults), _waters(file)
            if not faults:
                self._check_connected(file)
        self.title, self.geometry, self.turns = file.title, file.geometry, file.turns
        self.nations, self.duchies, self.zones = file.nations, file.duchies, file.zones
        self.generals, self.start = file.generals, file.start
        self.cards = {int(number): card for number, card in file.cards.items()}
        self.majors = tuple(name for name, nation in self.nations.items() if nation.major)
        self.leaders: dict[Camp, str] = {n.leads: k for k, n in self.nations.items() if n.leads}
        self.islands = {zone.island: name for name, zone in self.zones.items() if zone.island}
        self.wars = {
            card.title: effect
            for card in self.cards.values()
            for effect in card.effects
            if effect.do == "war"
        }
        self.capitals = {
            nation: [name for name, d in self.duchies.items() if d.capital and d.owner == nation]
            for nation in self.nations
        }
        self.straits = {frozenset(strait.between): strait.zone for strait in file.straits}
        self.space_count = len(self.waters)
        self._distances: dict[str, dict[str, int]] = {}
        places = {name: each.aliases for name, each in (self.duchies | self.zones).items()}
        specials = (name for nation in self.nations.values() for name in nation.specials)
        self.vocabulary = {
            "PLACE": Names("place on this board", places | dict.fromkeys(self.islands, ())),
            "NATION": Names("power", {name: n.aliases for name, n in self.nations.items()}),
            "GENERAL": Names("general", {name: g.aliases for name, g in self.generals.items()}),
            "RATIO": Names("ratio", {f"{n / 10}": () for n in range(1, 100)}),
            "SPECIAL": Names("special power", dict.fromkeys(specials, ())),
        }
        self.duchy_names = Names("duchy", {name: places[name] for name in self.duchies})

    def homeland(self, place: str) -> str | None:
        """The nation whose home duchy this is at the start."""
        duchy = self.duchies.get(place)
        return duchy.owner if duchy and duchy.home else None

    def recruiters(self, place: str) -> tuple[str, ...]:
        duchy = self.duchies[place]
        return duchy.recruiters or ((duchy.owner,) if duchy.owner else ())

    def distance(self, start: str, goal: str) -> int:
        """In steps by land. Across the sea it is further than any march."""
        if start not in self._distances:
            self._distances[start] = steps_from(start, self.routes.__getitem__)
        return self._distances[start].get(goal, len(self.duchies))

    def check_sailing(self, route: Sequence[str]) -> None:
        for start, end in pairwise(route):
            if end not in self.waters.get(start, ()):
                near = self.waters.get(start, ())
                raise Unplayable(cause("no_sea_route", start=start, end=end, near=near))

    def _check_connected(self, file: File) -> None:
        seas = [name for name, zone in file.zones.items() if not zone.island]
        places = (*file.duchies, *seas)
        check_reachable({at: (*self.routes.get(at, ()), *self.waters[at]) for at in places})


def seating(scenario: Scenario) -> Seating:
    """The majors come first, as the seats that are always filled."""
    minors = (name for name in scenario.nations if name not in scenario.majors)
    return Seating(len(scenario.majors), len(scenario.nations), (*scenario.majors, *minors))


def _routes(file: File, faults: Faults) -> dict[str, dict[str, Terrain]]:
    links: list[tuple[str, str, Terrain]] = [(*each.between, "strait") for each in file.straits]
    links += [
        (start, end, terrain)
        for terrain in TERRAINS
        for start, ends in file.routes.get(terrain, {}).items()
        for end in ends
    ]
    routes: dict[str, dict[str, Terrain]] = {name: {} for name in file.duchies}
    for start, end, terrain in links:
        if start not in routes or end not in routes:
            continue
        if start == end:
            faults.add(f"the route {start} - {end} leads nowhere.")
        elif (given := routes[start].get(end, terrain)) != terrain:
            faults.add(f"the route {start} - {end} is given twice, as {given} and as {terrain}.")
        routes[start][end] = routes[end][start] = terrain
    return {name: dict(sorted(ends.items())) for name, ends in routes.items()}


def _waters(file: File) -> dict[str, tuple[str, ...]]:
    """Where a fleet can sail from each port and zone."""
    links = [(name, zone) for name, duchy in file.duchies.items() for zone in duchy.port]
    links += [(name, other) for name, zone in file.zones.items() for other in zone.borders]
    ends: dict[str, set[str]] = defaultdict(set)
    for one, other in links:
        ends[one].add(other)
        ends[other].add(one)
    return {place: tuple(sorted(ends[place])) for place in (*file.duchies, *file.zones)}
