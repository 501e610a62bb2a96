"""Who has which units and cities, at some moment of some year."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar, Literal

from msgspec import Struct

from judge.errors import Refusal
from judge.rules.armies.board import Board, Unit
from judge.rules.game import Fortunes, Outcome, Seating

Season = Literal["Spring", "Fall", "Winter"]
Stage = Literal["movement", "battles", "retreats", "adjustments"]


class Holdings(Struct, frozen=True, kw_only=True, dict=True):
    city_words: ClassVar[tuple[str, str]] = ("city", "cities")
    """What the game calls one city, and several."""
    power_word: ClassVar[str] = "power"

    scenario: Board
    year: int
    season: Season
    stage: Stage
    units: tuple[Unit, ...]
    """Sorted. Two share a space only while a battle is open there."""
    cities: dict[str, str]
    """The owner of each city that has one."""
    outcome: Outcome | None = None

    @property
    def code(self) -> str:
        return f"{self.season[0]}{self.year}{self.stage[0].upper()}"

    @property
    def title(self) -> str:
        stage = "" if self.stage == "movement" or self.outcome else f" {self.stage}"
        return f"{self.season} {self.year}{stage}"

    @cached_property
    def occupants(self) -> Mapping[str, Unit]:
        return {unit.space: unit for unit in reversed(self.units)}

    def unit_at(self, space: str) -> Unit | None:
        return self.occupants.get(space)

    def units_of(self, power: str | None) -> list[Unit]:
        return [unit for unit in self.units if unit.power == power]

    def cities_of(self, power: str | None) -> list[str]:
        return sorted([city for city, owner in self.cities.items() if owner == power])

    @cached_property
    def surpluses(self) -> Mapping[str, int]:
        counts = dict.fromkeys(self.scenario.powers, 0)
        for owner in self.cities.values():
            counts[owner] += 1
        for unit in self.units:
            counts[unit.power] -= 1
        return counts

    def surplus(self, power: str | None) -> int:
        """Cities less units: builds if it is positive, removals if it is negative."""
        return self.surpluses[power] if power else 0

    @property
    def builds_anywhere(self) -> bool:
        return self.scenario.build_anywhere

    def building_sites(self, power: str) -> list[str]:
        cities = self.cities_of(power) if self.builds_anywhere else self.scenario.homes(power)
        return [c for c in cities if self.cities.get(c) == power and c not in self.occupants]

    def count_cities(self, count: int) -> str:
        return f"{count} {self.city_words[count != 1]}"

    def in_play(self) -> set[str]:
        """The powers that still have a city or a unit."""
        return {*self.cities.values(), *[unit.power for unit in self.units]}


def opening(board: Board, has_a_winter: bool) -> dict[str, Any]:
    """The fields of the holdings with which play starts.

    A Winter that the board does not have of itself is one in which every unit is chosen.
    """
    is_winter = has_a_winter or board.starts_in_winter
    is_bare = has_a_winter and not board.starts_in_winter
    return {
        "scenario": board,
        "year": board.first_year - is_winter,
        "season": "Winter" if is_winter else "Spring",
        "stage": "adjustments" if is_winter else "movement",
        "units": () if is_bare else tuple(sorted(board.starting_units)),
        "cities": dict(board.starting_cities),
    }


def check_victory(board: Board, option: str, needed: int | None) -> None:
    if (needed or 0) > len(board.cities):
        raise Refusal(f"{option} is {needed}, but the board has only {len(board.cities)}.")


def seating(board: Board) -> Seating:
    return Seating(len(board.powers), len(board.powers), board.powers)


def seats(holdings: Holdings) -> tuple[str, ...]:
    return holdings.scenario.powers


def fortunes(holdings: Holdings) -> Fortunes:
    counts = {power: len(holdings.cities_of(power)) for power in holdings.scenario.powers}
    return Fortunes(holdings.city_words[1].capitalize(), counts)


def outcome(holdings: Holdings) -> Outcome | None:
    return holdings.outcome
