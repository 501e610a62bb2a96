"""A campaign at one moment."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from judge.games.dragon_king import figures
from judge.games.dragon_king.map.board import Board, City
from judge.games.dragon_king.orders import StandingOrder
from judge.games.dragon_king.troops import Unit, points

Stage = Literal["muster", "moves", "battles", "over"]
Affliction = Literal["plague", "raid"]


class Options(Struct, frozen=True):
    turns: Annotated[int, Meta(ge=1, le=200)] = 15
    event_chance: Annotated[int, Meta(ge=0, le=6)] = 1
    """How many of the die's faces, counting down from 6, bring a region an event."""
    major: Literal["two-armies", "one-army"] = "two-armies"
    pinning: Literal["quarter", "any", "none"] = "quarter"
    """How many of the enemy, for the points that they find in a hex, keep those from leaving."""


class Force(Struct, frozen=True, kw_only=True):
    """All that a kingdom has in one hex or on one fleet: an army, or else loose units."""

    seat: str
    at: str
    army: str | None = None
    units: tuple[Unit, ...] = ()
    trait: int | None = None
    aboard: str | None = None
    card: int = 0
    """When it arrived this turn. The first in a hex defends it."""
    came_from: str | None = None
    landed: bool = False
    title: str = ""
    """Its player's own name for an army."""

    @property
    def points(self) -> int:
        return points(self.units)

    @property
    def loose(self) -> "Force":
        """The same units, out of any army."""
        return replace(self, army=None, trait=None, title="")

    @property
    def name(self) -> str:
        return self.army or ", ".join(unit.id for unit in self.units)


class Fleet(Struct, frozen=True):
    id: str
    seat: str | None
    at: str
    supplies: str | None = None
    """The army that it ferries for this turn, from the hex `source`."""
    source: str | None = None
    feeds_first: tuple[str, ...] = ()
    """The units that are to rebuild."""


class Battlefield(Struct, frozen=True):
    layout: Annotated[int, Meta(ge=1)] = 1
    walls: bool = False


class PublicState(Struct, frozen=True, kw_only=True):
    """What everybody knows. Cities, henges and battlefields are keyed by hex."""

    scenario: Board
    options: Options
    seats: tuple[str, ...]
    turn: int = 0
    stage: Stage = "muster"
    round: int = 0
    """Counts this turn's phases of battles: a third side in a hex waits for the next."""
    short: bool = False
    gold: dict[str, int]
    """In the muster, the points left to spend."""
    glory: dict[str, int]
    """Victory points from battles."""
    garrisons: dict[str, str]
    owners: dict[str, str]
    rebels: tuple[str, ...] = ()
    former_lords: dict[str, str] = {}
    """The kingdom against which each of the rebels rose."""
    henges: dict[str, str] = {}
    forces: tuple[Force, ...] = ()
    fleets: tuple[Fleet, ...] = ()
    alliances: tuple[tuple[str, str], ...] = ()
    afflicted: dict[str, Affliction] = {}
    storms: tuple[str, ...] = ()
    battlefields: dict[str, Battlefield] = {}
    last_unit: int = 0
    last_fleet: int = 0

    @property
    def code(self) -> str:
        battles = "B" if self.round == 1 else f"B{self.round}"
        ending = {"muster": "", "moves": "M", "battles": battles, "over": "E"}
        return f"T{self.turn}{ending[self.stage]}"

    @property
    def eliminated(self) -> tuple[str, ...]:
        alive = {*self.owners.values(), *(force.seat for force in self.forces if force.units)}
        return tuple(seat for seat in self.seats if seat not in alive)

    def are_friends(self, one: str | None, other: str | None) -> bool:
        return one == other or (one, other) in self.alliances or (other, one) in self.alliances

    def forces_of(self, seat: str | None) -> list[Force]:
        return [force for force in self.forces if force.seat == seat]

    def fleets_of(self, seat: str | None) -> list[Fleet]:
        return [fleet for fleet in self.fleets if fleet.seat == seat]

    def cities_of(self, seat: str | None) -> list[City]:
        return [city for at, city in self.scenario.cities.items() if self.owners.get(at) == seat]

    def ashore(self, at: str) -> list[Force]:
        return [force for force in self.forces if force.at == at and not force.aboard]

    def force_at(self, seat: str | None, at: str) -> Force | None:
        return next((force for force in self.ashore(at) if force.seat == seat), None)

    def army(self, seat: str | None, name: str | None) -> Force | None:
        return next((f for f in self.forces_of(seat) if name and f.army == name), None)

    def unused_armies(self, seat: str | None) -> list[str]:
        return [name for name in figures.ARMY_NAMES if not self.army(seat, name)]

    def find_unit(self, name: str) -> tuple[Force, Unit] | None:
        return next(((f, unit) for f in self.forces for unit in f.units if unit.id == name), None)

    def fleet(self, name: str) -> Fleet | None:
        return next((fleet for fleet in self.fleets if fleet.id == name), None)

    def cargo(self, fleet: str) -> Force | None:
        return next((force for force in self.forces if force.aboard == fleet), None)

    def is_friendly_city(self, seat: str | None, at: str) -> bool:
        return at in self.owners and self.are_friends(seat, self.owners[at])

    def is_friendly_port(self, seat: str | None, at: str) -> bool:
        return self.scenario.is_port(at) and self.is_friendly_city(seat, at)

    def enemy_troops(self, seat: str | None) -> set[str]:
        """The hexes that hold them."""
        foes = [other for other in self.seats if not self.are_friends(seat, other)]
        return {f.at for f in self.forces if f.seat in foes and f.units and not f.aboard}

    def is_pinned(self, seat: str, at: str) -> bool:
        foes = sum(f.points for f in self.ashore(at) if not self.are_friends(seat, f.seat))
        own = sum(force.points for force in self.forces_of(seat) if force.at == at)
        needed = own * figures.PINNING_SHARE if self.options.pinning == "quarter" else 0
        return self.options.pinning != "none" and foes > 0 and foes >= needed

    def hostile_hexes(self, seat: str | None) -> set[str]:
        cities = {at for at in self.scenario.cities if not self.is_friendly_city(seat, at)}
        return cities | self.enemy_troops(seat)

    def is_conquered(self, at: str) -> bool:
        return at in self.owners and self.owners[at] != self.scenario.cities[at].homeland

    def is_stormbound(self, fleet: Fleet) -> bool:
        board = self.scenario
        return board.is_land(fleet.at) and board.region_of[fleet.at] in self.storms

    def garrison(self, at: str) -> tuple[Unit, ...]:
        """Always at full strength, since one that survives a fight recovers at once."""
        catalogue = self.scenario.catalogue
        if at in self.owners:
            kind = self.garrisons[self.owners[at]]
            count = catalogue.guards(kind)
        else:
            kind = figures.USUAL_GARRISON
            count = figures.REBEL_UNITS if at in self.rebels else figures.NEUTRAL_UNITS
        return tuple(Unit.fresh(f"G{n}", catalogue.sorts[kind]) for n in range(1, count + 1))

    def with_forces(self, gone: Iterable[Force] = (), come: Iterable[Force] = ()) -> Self:
        """Loose forces with no units are left out, and the rest kept in one fixed order."""
        leaving = list(gone)
        kept = [force for force in self.forces if force not in leaving]
        kept += [force for force in come if force.army or force.units]
        return replace(self, forces=tuple(sorted(kept, key=self._rank)))

    def with_unit(self, force: Force, unit: Unit) -> Self:
        """In place of the force's unit of that number."""
        units = tuple(unit if each.id == unit.id else each for each in force.units)
        return self.with_forces([force], [replace(force, units=units)])

    def with_fleet(self, fleet: Fleet) -> Self:
        """Its cargo goes where it goes."""
        fleets = {each.id: each for each in (*self.fleets, fleet)}
        state = replace(self, fleets=tuple(fleets.values()))
        cargo = self.cargo(fleet.id)
        return state.with_forces([cargo], [replace(cargo, at=fleet.at)]) if cargo else state

    def with_gold(self, seat: str, change: int) -> Self:
        return replace(self, gold=self.gold | {seat: self.gold[seat] + change})

    def _rank(self, force: Force) -> tuple[int, int, str, str]:
        army = figures.ARMY_NAMES.index(force.army) if force.army else len(figures.ARMY_NAMES)
        return self.seats.index(force.seat), army, force.at, force.aboard or ""


class State(PublicState, frozen=True, kw_only=True):
    standing: dict[str, tuple[StandingOrder, ...]] = {}
    """Secret."""
