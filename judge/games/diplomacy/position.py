"""The position as plain JSON, for `show`, the sandbox and the GM's edits."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.errors import Refusal
from judge.games.diplomacy.state import Dislodged, PublicState, State
from judge.rules.armies.board import Board, Unit, berth
from judge.rules.armies.position import BySeat, by_seat, read_owners, read_phase, read_units
from judge.rules.validation import convert


class _Position(Struct, frozen=True, forbid_unknown_fields=True):
    phase: str
    units: BySeat
    centres: BySeat
    dislodged: BySeat
    barred: dict[str, list[str]] = {}


def position(state: PublicState) -> dict[str, Any]:
    board = state.scenario
    owned = tuple(state.cities), tuple(state.cities.values())
    beaten = [each.unit for each in state.dislodged]
    return {
        "phase": state.code,
        "units": _units_by_seat(board, state.units),
        "centres": {power: centres[:] for power, centres in _centres(board, *owned).items()},
        "dislodged": _units_by_seat(board, beaten) if beaten else {},
    }


@lru_cache(maxsize=2)
def _centres(board: Board, centres: tuple[str, ...], owners: tuple[str, ...]) -> BySeat:
    """They change only once a year."""
    return by_seat(zip(owners, map(board.abbreviations.get, centres, centres), strict=True))


def amend(state: State, patch: Mapping[str, Any]) -> State:
    board = state.scenario
    wanted = _checked(position(state) | dict(patch))
    season, year, stage = read_phase(board, wanted.phase, "MR")
    amended = replace(
        state,
        season=season,
        year=year,
        stage=stage,
        units=_one_to_a_space(read_units(board, wanted.units), "units"),
        cities=read_owners(board, wanted.centres),
        dislodged=_dislodged(state, wanted),
    )
    if amended.dislodged and stage != "retreats":
        raise Refusal(f"no unit can be dislodged in {amended.code}.")
    return amended


def _checked(given: dict[str, Any]) -> _Position:
    try:
        return msgspec.convert(given, _Position)
    except msgspec.ValidationError:
        # Far slower, but it says in plain words what is wrong.
        return convert(given, _Position)


def _units_by_seat(board: Board, units: Iterable[Unit]) -> BySeat:
    return by_seat(map(_listings(board), units))


@lru_cache(maxsize=8)
def _listings(board: Board) -> Callable[[Unit], tuple[str, str]]:
    @cache
    def listing(unit: Unit) -> tuple[str, str]:
        space = board.abbreviations.get(unit.space, unit.space)
        return unit.power, f"{unit.kind} {berth(space, unit.coast)}"

    return listing


def _one_to_a_space(units: list[Unit], key: str) -> tuple[Unit, ...]:
    for space, count in Counter(unit.space for unit in units).items():
        if count > 1:
            raise Refusal(f"{space} is listed {count} times under {key}, and holds only one.")
    return tuple(sorted(units))


def _dislodged(state: State, wanted: _Position) -> tuple[Dislodged, ...]:
    board = state.scenario
    units = _one_to_a_space(read_units(board, wanted.dislodged), "dislodged")
    barred = {
        beaten.unit.space: beaten.barred for beaten in state.dislodged if beaten.unit in units
    }
    for name, closed in wanted.barred.items():
        if (space := board.space(name)) not in (unit.space for unit in units):
            raise Refusal(f"{space} is listed under barred, but has no dislodged unit.")
        barred[space] = tuple(sorted(set(map(board.space, closed))))
    return tuple(Dislodged(unit, barred.get(unit.space, ())) for unit in units)
