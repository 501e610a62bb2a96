"""The position as plain JSON, for `show`, the sandbox and the GM's edits."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import Refusal
from judge.games.heptarchy.state import (
    Clash,
    Combatant,
    Dislodged,
    Season,
    Situation,
    Stage,
    State,
)
from judge.rules.board import Board, Unit
from judge.rules.events import plain
from judge.rules.validation import convert

_SEASONS: dict[str, Season] = {"S": "Spring", "F": "Fall", "W": "Winter"}
_STAGES: dict[str, Stage] = {"M": "movement", "B": "battles", "R": "retreats", "A": "adjustments"}

BySeat = dict[str, list[str]]


class _Side(Struct, frozen=True):
    kingdom: str
    origin: str | None = None
    supports: BySeat = {}


class _Battle(Struct, frozen=True):
    space: str
    attacker: _Side
    defender: _Side


class _Position(Struct, frozen=True):
    phase: str
    units: BySeat
    centres: BySeat
    dislodged: BySeat
    battles: list[_Battle] = []


def position(situation: Situation) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "phase": situation.code,
        "units": _units_by_seat(situation.units),
        "centres": _by_seat((owner, city) for city, owner in situation.cities.items()),
        "dislodged": _units_by_seat(beaten.unit for beaten in situation.dislodged),
    }
    if situation.clashes:
        shown["battles"] = plain(
            [_Battle(c.space, _side(c.attacker), _side(c.defender)) for c in situation.clashes]
        )
    return shown


def amend(state: State, patch: Mapping[str, Any]) -> State:
    board = state.scenario
    wanted = convert(position(state) | dict(patch), _Position)
    code = re.fullmatch(r"([SF])([0-9]{1,4})([MBR])|(W)([0-9]{1,4})(A)", wanted.phase.upper())
    if code is None:
        raise Refusal(
            f'phase is "{wanted.phase}", but one like S651M, F651R or W651A was expected.'
        )
    season, year, stage = (part for part in code.groups() if part)
    units = _units(board, wanted.units)
    earlier = {beaten.unit: beaten for beaten in state.dislodged}
    numbers = {clash.space: clash.number for clash in state.clashes}
    amended = replace(
        state,
        season=_SEASONS[season],
        year=int(year),
        stage=_STAGES[stage],
        units=tuple(sorted(units)),
        cities=_owners(board, wanted.centres),
        dislodged=tuple(
            sorted(
                earlier.get(unit, Dislodged(number, unit))
                for number, unit in enumerate(_units(board, wanted.dislodged))
            )
        ),
        clashes=tuple(
            _clash(board, units, battle, numbers.get(battle.space, number))
            for number, battle in enumerate(wanted.battles)
        ),
    )
    _check(amended)
    return amended


def _by_seat(pairs: Iterable[tuple[str, str]]) -> BySeat:
    grouped: BySeat = {}
    for seat, text in sorted(pairs):
        grouped.setdefault(seat, []).append(text)
    return grouped


def _units_by_seat(units: Iterable[Unit]) -> BySeat:
    return _by_seat((unit.power, unit.text) for unit in units)


def _side(combatant: Combatant) -> _Side:
    return _Side(combatant.unit.power, combatant.origin, _units_by_seat(combatant.supports))


def _units(board: Board, by_seat: BySeat) -> list[Unit]:
    kingdoms = {seat: board.power(seat) for seat in by_seat}
    return [board.unit(kingdoms[seat], text) for seat in by_seat for text in by_seat[seat]]


def _owners(board: Board, by_seat: BySeat) -> dict[str, str]:
    owners = {}
    for seat, names in by_seat.items():
        for city in map(board.space, names):
            if city not in board.cities:
                raise Refusal(f"{city} is listed under centres, but it has no city.")
            if city in owners:
                raise Refusal(f"{city} is listed twice under centres.")
            owners[city] = board.power(seat)
    return owners


def _clash(board: Board, units: list[Unit], battle: _Battle, number: int) -> Clash:
    space = board.space(battle.space)
    if board.terrain[space] == "sea":
        raise Refusal(f"{space} is a sea, where a battle is diced at once and never left open.")

    def combatant(side: _Side) -> Combatant:
        kingdom = board.power(side.kingdom)
        unit = next((u for u in units if (u.power, u.space) == (kingdom, space)), None)
        if unit is None:
            raise Refusal(f"the battle in {space} needs a unit of {kingdom}'s there.")
        origin = board.space(side.origin) if side.origin else None
        return Combatant(unit, origin, tuple(sorted(_units(board, side.supports))))

    clash = Clash(number, combatant(battle.attacker), combatant(battle.defender))
    if clash.attacker.unit == clash.defender.unit:
        raise Refusal(f"the battle in {space} needs two different kingdoms.")
    return clash


def _check(state: State) -> None:
    battlefields = [clash.space for clash in state.clashes]
    for space, count in Counter(unit.space for unit in state.units).items():
        if count > 1 + (space in battlefields) or battlefields.count(space) > 1:
            raise Refusal(f"there are too many units or battles in {space}.")
    for space, count in Counter(beaten.unit.space for beaten in state.dislodged).items():
        if count > 1:
            raise Refusal(f"only one unit can be dislodged from {space}.")
    if state.clashes and state.stage != "battles":
        raise Refusal(f"{state.code} is not a phase of battles, so it can have none.")
    if state.dislodged and state.stage not in ("battles", "retreats"):
        raise Refusal(f"no unit can be dislodged in {state.code}.")
