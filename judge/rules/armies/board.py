"""A board of land and sea spaces on which armies and fleets contend for cities."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from judge.errors import Refusal
from judge.rules.borders import check_distinct, check_reachable
from judge.rules.faults import UNREAD, Faults
from judge.rules.maps.diagram import Latitude, Longitude
from judge.rules.maps.scene import Colour
from judge.rules.paths import steps_from_any
from judge.rules.reading.names import Names
from judge.rules.validation import read_toml
from judge.rules.wording import hint, listing, nearest
from judge.rules.years import FirstYear

Kind = Literal["A", "F"]
Terrain = Literal["inland", "coast", "sea"]
Landings = Mapping[str, tuple[str, ...]]
"""For each space that a unit can move to, the coasts that it can reach: `("",)` if it has one."""

Caption = Annotated[
    str, Meta(min_length=1, max_length=60, description="a name of up to 60 letters")
]
Points = Annotated[int, Meta(ge=1, le=100_000)]

COAST_NAMES = {"nc": "north coast", "ec": "east coast", "sc": "south coast", "wc": "west coast"}
KIND_NAMES: dict[Kind, str] = {"A": "army", "F": "fleet"}
_STANDS_ON: dict[Kind, tuple[Terrain, Terrain]] = {"A": ("inland", "coast"), "F": ("coast", "sea")}


def berth(space: str, coast: str) -> str:
    """A space with its coast, if it has several: `Spain/nc`."""
    return f"{space}/{coast}" if coast else space


def split_berth(text: str) -> tuple[str, str]:
    space, _, coast = text.rpartition("/")
    return (space, coast.lower()) if space and coast.lower() in COAST_NAMES else (text, "")


class Unit(Struct, frozen=True, order=True, omit_defaults=True, cache_hash=True, gc=False):
    power: str
    space: str
    kind: Kind
    coast: str = ""
    """Only for a fleet in a space that has several."""

    @property
    def text(self) -> str:
        return f"{self.kind} {berth(self.space, self.coast) if self.coast else self.space}"


same_unit = lru_cache(maxsize=4096)(Unit)
"""Equal units that are one object are quicker to compare, and to look up."""


class _Space(Struct, frozen=True):
    city: bool = False
    abbreviation: str = ""
    aliases: tuple[str, ...] = ()
    armies: tuple[str, ...] = ()
    fleets: tuple[str, ...] = ()
    coasts: dict[str, tuple[str, ...]] = {}
    lat: Latitude | None = None
    lon: Longitude | None = None


class _Power(Struct, frozen=True):
    units: tuple[str, ...] = ()
    homes: tuple[str, ...] | None = None
    """By default, where its units start."""
    centres: tuple[str, ...] | None = None
    """Those that it owns at the start: by default its homes."""
    aliases: tuple[str, ...] = ()
    colour: Colour | None = None


class _File(Struct, frozen=True, kw_only=True):
    title: str
    credit: str = ""
    geometry: str = ""
    first_year: FirstYear
    victory_centres: Annotated[int, Meta(ge=1)] | None = None
    victory_cities: Annotated[int, Meta(ge=1)] | None = None
    tabletop_game: Caption = "Saga"
    side_points: Points = 6
    support_points: Points = 2
    starts_in_winter: bool = False
    build_anywhere: bool = False
    powers: dict[str, _Power]
    inland: dict[str, _Space] = {}
    coast: dict[str, _Space] = {}
    sea: dict[str, _Space] = {}
    impassable: dict[str, _Space] = {}


class Board:
    def __init__(self, text: str, *, has_coasts: bool = True) -> None:
        """Without `has_coasts`, a space's separate coasts are one."""
        with Faults() as faults:
            file = read_toml(text, _File, faults)
            self._read(file if has_coasts else _with_coasts_joined(file), faults)

    def _read(self, file: _File, faults: Faults) -> None:
        self.title = file.title
        self.credit = file.credit
        self.geometry = file.geometry
        self.first_year = file.first_year
        self.tabletop_game = file.tabletop_game
        self.side_points, self.support_points = file.side_points, file.support_points
        self.starts_in_winter, self.build_anywhere = file.starts_in_winter, file.build_anywhere
        self.powers, self.impassable = tuple(file.powers), frozenset(file.impassable)
        groups: dict[Terrain, dict[str, _Space]] = {
            "inland": file.inland | file.impassable,
            "coast": file.coast,
            "sea": file.sea,
        }
        spaces = {name: space for group in groups.values() for name, space in group.items()}
        self.terrain = {name: terrain for terrain, group in groups.items() for name in group}
        self.abbreviations = {name: s.abbreviation for name, s in spaces.items() if s.abbreviation}
        self.aliases = {
            name: (*space.aliases, space.abbreviation) if space.abbreviation else space.aliases
            for name, space in spaces.items()
        }
        self.coasts = {name: tuple(space.coasts) for name, space in spaces.items() if space.coasts}
        self.colours = {name: power.colour for name, power in file.powers.items()}
        self.cities = frozenset(name for name, space in spaces.items() if space.city)
        self.space_count = len(spaces)
        majority = len(self.cities) // 2 + 1
        self.victory_centres = file.victory_centres or file.victory_cities or majority
        self.victory_cities = file.victory_cities or self.victory_centres
        self.coordinates = {
            name: (space.lon, space.lat)
            for name, space in spaces.items()
            if space.lon is not None and space.lat is not None
        }
        self.places = Names("place on this board", self.aliases)
        self.power_aliases = {name: power.aliases for name, power in file.powers.items()}
        self.power_names = Names("power", self.power_aliases)
        check_distinct([name for group in groups.values() for name in group], faults, self.places)
        check_distinct(self.powers, faults, self.power_names)
        self._by_abbreviation = _abbreviated(self.abbreviations, self.terrain, faults)
        self._landings = self._read_borders(spaces, faults)
        self._reach = {
            kind: {name: self._reach_from_any_coast(kind, name) for name in spaces}
            for kind in KIND_NAMES
        }
        self._borders = {
            name: tuple(sorted({*self.reach("A", name), *self.reach("F", name)})) for name in spaces
        }
        self.starting_units = self._read_units(file.powers, faults)
        self._homes: dict[str, dict[str, Kind]] = {}
        self.starting_cities: dict[str, str] = {}
        for name, power in file.powers.items():
            with faults.noting(f"in the centres of {name}, "):
                self._read_centres(name, power)
        self._check_start(file, faults)

    def reach(self, kind: Kind, space: str) -> tuple[str, ...]:
        """Where a unit of this kind can move from the space, by any coast, alphabetically."""
        return self._reach[kind][space]

    def landings(self, unit: Unit) -> Landings:
        """Where the unit can move from the coast that it is on, alphabetically."""
        return self._landings[unit.kind, unit.space, unit.coast]

    def borders(self, space: str) -> tuple[str, ...]:
        return self._borders[space]

    def can_hold(self, kind: Kind, space: str) -> bool:
        return self.terrain[space] in _STANDS_ON[kind] and space not in self.impassable

    def homes(self, power: str) -> Mapping[str, Kind]:
        """A power's home cities, alphabetically, each with the kind that starts there, or A."""
        return self._homes[power]

    def distances(self, kind: Kind | None, goals: Iterable[str]) -> dict[str, int]:
        """The moves from each space to the nearest goal. With no kind, any border is crossed."""
        neighbours = self._reach[kind] if kind else self._borders
        starts = (goal for goal in goals if kind is None or self.can_hold(kind, goal))
        return steps_from_any(starts, neighbours.__getitem__)

    def space(self, text: str) -> str:
        if name := self._by_abbreviation.get(text.lower()) or self.places.find(text):
            return name
        raise Refusal(f'there is no space called "{text}". {hint(text, self.terrain)}')

    def power(self, text: str) -> str:
        if name := text if text in self.powers else self.power_names.find(text):
            return name
        raise Refusal(f'there is no power called "{text}". {hint(text, self.powers)}')

    def unit(self, power: str, text: str) -> Unit:
        letter, _, place = text.strip().partition(" ")
        if letter.upper() not in KIND_NAMES:
            raise Refusal(f'"{text}" is not a unit. Write A or F, and then the space.')
        kind: Kind = "A" if letter.upper() == "A" else "F"
        space, coast = self._berth(kind, place)
        unit = same_unit(power, space, kind, coast)
        if not self.can_hold(kind, space):
            raise Refusal(f"{unit.text} cannot be: no {KIND_NAMES[kind]} can stand there.")
        return unit

    def coasts_for(self, kind: Kind, space: str) -> tuple[str, ...]:
        """The coasts that such a unit can be on there: `("",)` if there is no choice."""
        return self.coasts.get(space, ("",)) if kind == "F" else ("",)

    def _berth(self, kind: Kind, text: str) -> tuple[str, str]:
        place, coast = split_berth(text)
        space = self.space(place)
        if coast not in (coasts := self.coasts_for(kind, space)):
            berths = listing((f'"{berth(space, each)}"' for each in coasts), "or")
            raise Refusal(f'no {KIND_NAMES[kind]} can be in "{text}". Write {berths}.')
        return space, coast

    def _read_borders(
        self, spaces: Mapping[str, _Space], faults: Faults
    ) -> dict[tuple[Kind, str, str], Landings]:
        """A border that either end gives runs both ways."""
        listed: dict[tuple[Kind, str, str], tuple[str, ...]] = {}
        for name, space in spaces.items():
            if space.coasts and (space.fleets or self.terrain[name] != "coast"):
                faults.add(f"{name} lists coasts, so it must be a coast that lists no fleets.")
            if space.coasts.keys() - COAST_NAMES.keys() or len(space.coasts) == 1:
                faults.add(f"{name} needs two or more of the coasts {listing(COAST_NAMES)}.")
            listed["A", name, ""] = space.armies
            for coast, neighbours in (space.coasts or {"": space.fleets}).items():
                listed["F", name, coast] = neighbours
        ends: dict[tuple[Kind, str, str], set[tuple[str, str]]] = {end: set() for end in listed}
        # Faulty borders count here, so that one slip does not also cut a space off.
        touching: dict[str, set[str]] = {name: set() for name in spaces}
        for (kind, name, coast), neighbours in listed.items():
            for text in neighbours:
                meant = None
                with faults.noting(f"in the borders of {berth(name, coast)}, "):
                    meant, shore = self._berth(kind, text)
                    self._check_border(kind, name, meant)
                    ends[kind, name, coast].add((meant, shore))
                    ends[kind, meant, shore].add((name, coast))
                if meant := meant or nearest(split_berth(text)[0], spaces):
                    touching[name].add(meant)
                    touching[meant].add(name)
        if not any(UNREAD in neighbours for neighbours in listed.values()):
            with faults.noting():
                check_reachable(
                    {k: v for k, v in touching.items() if v or k not in self.impassable}
                )
        return {end: _by_space(berths) for end, berths in ends.items()}

    def _check_border(self, kind: Kind, space: str, other: str) -> None:
        key = "armies" if kind == "A" else "fleets"
        if space == other:
            raise Refusal(f"it lists itself under {key}.")
        if not self.can_hold(kind, space):
            raise Refusal(f"it lists borders for {key}, which cannot go there.")
        if not self.can_hold(kind, other):
            raise Refusal(f"{other} is listed under {key}, which cannot go there.")

    def _reach_from_any_coast(self, kind: Kind, space: str) -> tuple[str, ...]:
        coasts = self.coasts_for(kind, space)
        return tuple(sorted({to for coast in coasts for to in self._landings[kind, space, coast]}))

    def _read_units(self, powers: Mapping[str, _Power], faults: Faults) -> tuple[Unit, ...]:
        units = []
        for name, power in powers.items():
            if not (power.units or power.homes or power.centres):
                faults.add(f"{name} has no starting unit, and so no home city.")
            for text in power.units:
                with faults.noting(f"in the units of {name}, "):
                    units.append(self.unit(name, text))
        return tuple(units)

    def _read_centres(self, name: str, power: _Power) -> None:
        kinds = {unit.space: unit.kind for unit in self.starting_units if unit.power == name}
        homes = list(kinds) if power.homes is None else list(map(self.space, power.homes))
        owned = homes if power.centres is None else list(map(self.space, power.centres))
        self._homes[name] = {home: kinds.get(home, "A") for home in sorted(homes)}
        for city in (
            (*homes, *owned) if power.homes is not None or power.centres is not None else ()
        ):
            if city not in self.cities:
                raise Refusal(f"{city} needs city = true.")
            if city in owned and city in self.starting_cities:
                raise Refusal(f"{city} is {self.starting_cities[city]}'s already.")
        self.starting_cities |= dict.fromkeys(owned, name)

    def _check_start(self, file: _File, faults: Faults) -> None:
        if len(self.powers) < 2:
            faults.add("a board needs at least two powers.")
        for key in ("victory_centres", "victory_cities"):
            if (getattr(file, key) or 0) > len(self.cities) > 0:
                faults.add(f"{key} is more than the board's {len(self.cities)}.")
        for city in sorted(self.cities):
            if self.terrain[city] == "sea":
                faults.add(f"{city} is a sea, so it cannot have a city.")
        homes = {u.space for u in self.starting_units if file.powers[u.power].homes is None}
        for space, count in Counter(unit.space for unit in self.starting_units).items():
            if space in homes - self.cities and faults.is_read(self.terrain[space], space):
                faults.add(f"a unit starts in {space}, which needs city = true.")
            if count > 1:
                faults.add(f"two units start in {space}.")


def _with_coasts_joined(file: _File) -> _File:
    def bare(texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(split_berth(text)[0] for text in texts))

    def joined(group: Mapping[str, _Space]) -> dict[str, _Space]:
        return {
            name: replace(
                space, coasts={}, fleets=bare(chain(space.fleets, *space.coasts.values()))
            )
            for name, space in group.items()
        }

    powers = {
        name: replace(each, units=tuple(split_berth(u)[0] for u in each.units))
        for name, each in file.powers.items()
    }
    return replace(file, coast=joined(file.coast), sea=joined(file.sea), powers=powers)


def _by_space(berths: Iterable[tuple[str, str]]) -> Landings:
    landings: dict[str, tuple[str, ...]] = {}
    for space, coast in sorted(berths):
        landings[space] = (*landings.get(space, ()), coast)
    return landings


def _abbreviated(
    abbreviations: Mapping[str, str], names: Iterable[str], faults: Faults
) -> dict[str, str]:
    """An abbreviation stands for its own space, even if another has it as an alias."""
    spaces = {name.lower(): name for name in names}
    for name, abbreviation in abbreviations.items():
        if spaces.setdefault(abbreviation.lower(), name) != name:
            other = spaces[abbreviation.lower()]
            faults.add(f'"{abbreviation}" cannot stand for both {other} and {name}.')
    return spaces
