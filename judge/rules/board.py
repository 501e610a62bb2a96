"""A board of land and sea spaces on which armies and fleets contend for cities."""

from collections import deque
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from judge.errors import Refusal
from judge.rules.dice import slug
from judge.rules.reading.names import Names
from judge.rules.validation import convert, hint, parse_toml

Kind = Literal["A", "F"]
Terrain = Literal["inland", "coast", "sea"]

KIND_NAMES: dict[Kind, str] = {"A": "army", "F": "fleet"}
_STANDS_ON: dict[Kind, tuple[Terrain, Terrain]] = {"A": ("inland", "coast"), "F": ("coast", "sea")}


class Unit(Struct, frozen=True, order=True):
    power: str
    space: str
    kind: Kind

    @property
    def text(self) -> str:
        return f"{self.kind} {self.space}"


class _Space(Struct, frozen=True):
    city: bool = False
    aliases: tuple[str, ...] = ()
    armies: tuple[str, ...] = ()
    fleets: tuple[str, ...] = ()
    lat: Annotated[float, Meta(ge=-90, le=90)] | None = None
    lon: Annotated[float, Meta(ge=-180, le=180)] | None = None


class _Power(Struct, frozen=True):
    units: tuple[str, ...]
    aliases: tuple[str, ...] = ()


class _File(Struct, frozen=True, kw_only=True):
    title: str
    credit: str = ""
    geometry: str = ""
    first_year: Annotated[int, Meta(ge=1, le=9000)]
    powers: dict[str, _Power]
    inland: dict[str, _Space] = {}
    coast: dict[str, _Space] = {}
    sea: dict[str, _Space] = {}


class Board:
    def __init__(self, text: str) -> None:
        file = convert(parse_toml(text), _File)
        self.title = file.title
        self.credit = file.credit
        self.geometry = file.geometry
        self.first_year = file.first_year
        self.powers = tuple(file.powers)
        groups: dict[Terrain, dict[str, _Space]] = {
            "inland": file.inland,
            "coast": file.coast,
            "sea": file.sea,
        }
        spaces = {name: space for group in groups.values() for name, space in group.items()}
        self.terrain = {name: terrain for terrain, group in groups.items() for name in group}
        self.aliases = {name: space.aliases for name, space in spaces.items()}
        self.cities = frozenset(name for name, space in spaces.items() if space.city)
        self.coordinates = {
            name: (space.lon, space.lat)
            for name, space in spaces.items()
            if space.lon is not None and space.lat is not None
        }
        self.places = Names("place on this board", self.aliases)
        self.power_aliases = {name: power.aliases for name, power in file.powers.items()}
        self.power_names = Names("power", self.power_aliases)
        _check_distinct([name for group in groups.values() for name in group], self.places)
        _check_distinct(self.powers, self.power_names)
        self._reach: dict[Kind, dict[str, tuple[str, ...]]] = {
            "A": {name: self._named(space.armies, name) for name, space in spaces.items()},
            "F": {name: self._named(space.fleets, name) for name, space in spaces.items()},
        }
        self.starting_units = tuple(
            self.unit(name, text) for name, power in file.powers.items() for text in power.units
        )
        self._check_borders()
        self._check_start()

    def reach(self, kind: Kind, space: str) -> tuple[str, ...]:
        """Where a unit of this kind can move from the space, alphabetically."""
        return self._reach[kind][space]

    def borders(self, space: str) -> tuple[str, ...]:
        return tuple(sorted({*self.reach("A", space), *self.reach("F", space)}))

    def can_hold(self, kind: Kind, space: str) -> bool:
        return self.terrain[space] in _STANDS_ON[kind]

    def homes(self, power: str) -> dict[str, Kind]:
        """A power's home cities, alphabetically, each with the kind of unit that starts there."""
        return {u.space: u.kind for u in sorted(self.starting_units) if u.power == power}

    def distances(self, kind: Kind, goals: Iterable[str]) -> dict[str, int]:
        """The number of moves from each space to the nearest goal that it can reach."""
        steps = {goal: 0 for goal in goals if self.can_hold(kind, goal)}
        queue = deque(steps)
        while queue:
            space = queue.popleft()
            for neighbour in self.reach(kind, space):
                if neighbour not in steps:
                    steps[neighbour] = steps[space] + 1
                    queue.append(neighbour)
        return steps

    def space(self, text: str) -> str:
        if name := self.places.find(text):
            return name
        raise Refusal(f'there is no space called "{text}". {hint(text, self.terrain)}')

    def power(self, text: str) -> str:
        if name := self.power_names.find(text):
            return name
        raise Refusal(f'there is no power called "{text}". {hint(text, self.powers)}')

    def unit(self, power: str, text: str) -> Unit:
        letter, _, place = text.strip().partition(" ")
        if letter.upper() not in KIND_NAMES:
            raise Refusal(f'"{text}" is not a unit. Write A or F, and then the space.')
        unit = Unit(power, self.space(place), "A" if letter.upper() == "A" else "F")
        if not self.can_hold(unit.kind, unit.space):
            raise Refusal(f"{unit.text} cannot be: no {KIND_NAMES[unit.kind]} can stand there.")
        return unit

    def _named(self, neighbours: tuple[str, ...], space: str) -> tuple[str, ...]:
        try:
            return tuple(sorted({self.space(neighbour) for neighbour in neighbours}))
        except Refusal as refusal:
            raise Refusal(f"in the borders of {space}, {refusal}") from None

    def _check_borders(self) -> None:
        for kind, reach in self._reach.items():
            key = "armies" if kind == "A" else "fleets"
            for space, neighbours in reach.items():
                if neighbours and not self.can_hold(kind, space):
                    raise Refusal(f"{space} lists borders for {key}, which cannot go there.")
                if space in neighbours:
                    raise Refusal(f"{space} lists itself under {key}.")
                for neighbour in neighbours:
                    if space not in reach[neighbour]:
                        raise Refusal(
                            f"{space} lists {neighbour} under {key}, but {neighbour} does not "
                            f"list {space}. Give each border from both of its ends."
                        )

    def _check_start(self) -> None:
        if len(self.powers) < 2:
            raise Refusal("a board needs at least two powers.")
        for power in self.powers:
            if not self.homes(power):
                raise Refusal(f"{power} has no starting unit, and so no home city.")
        for city in sorted(self.cities):
            if self.terrain[city] == "sea":
                raise Refusal(f"{city} is a sea, so it cannot have a city.")
        spaces = [unit.space for unit in self.starting_units]
        for space in spaces:
            if space not in self.cities:
                raise Refusal(f"a unit starts in {space}, which needs city = true.")
            if spaces.count(space) > 1:
                raise Refusal(f"two units start in {space}.")


def _check_distinct(names: Iterable[str], lookup: Names) -> None:
    seen = set()
    for name in names:
        if slug(name) in seen or lookup.find(name) != name:
            raise Refusal(f'"{name}" cannot be told from another name or alias. Rename it.')
        seen.add(slug(name))
