"""The position as plain JSON, for `show`, the sandbox and the GM's edits."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import Refusal
from judge.games.heptarchy.state import Clash, Combatant, Dislodged, PublicState, State
from judge.rules.armies.board import Unit
from judge.rules.armies.position import BySeat, by_seat, read_owners, read_phase, read_units
from judge.rules.events import plain
from judge.rules.validation import convert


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


def position(state: PublicState) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "phase": state.code,
        "units": _units_by_seat(state.units),
        "centres": by_seat((owner, city) for city, owner in state.cities.items()),
        "dislodged": _units_by_seat(beaten.unit for beaten in state.dislodged),
    }
    if state.clashes:
        shown["battles"] = plain(
            [_Battle(c.space, _side(c.attacker), _side(c.defender)) for c in state.clashes]
        )
    return shown


def amend(state: State, patch: Mapping[str, Any]) -> State:
    board = state.scenario
    wanted = convert(position(state) | dict(patch), _Position)
    season, year, stage = read_phase(board, wanted.phase, "MBR")
    units = read_units(board, wanted.units)
    earlier = {beaten.unit: beaten for beaten in state.dislodged}
    numbers = {clash.space: clash.number for clash in state.clashes}
    amended = replace(
        state,
        season=season,
        year=year,
        stage=stage,
        units=tuple(sorted(units)),
        cities=read_owners(board, wanted.centres),
        dislodged=tuple(
            sorted(
                earlier.get(unit, Dislodged(number, unit))
                for number, unit in enumerate(read_units(board, wanted.dislodged))
            )
        ),
        clashes=tuple(
            _clash(state, units, battle, numbers.get(battle.space, number))
            for number, battle in enumerate(wanted.battles)
        ),
    )
    _check(amended)
    return amended


def _units_by_seat(units: Iterable[Unit]) -> BySeat:
    return by_seat((unit.power, unit.text) for unit in units)


def _side(combatant: Combatant) -> _Side:
    return _Side(combatant.unit.power, combatant.origin, _units_by_seat(combatant.supports))


def _clash(state: State, units: list[Unit], battle: _Battle, number: int) -> Clash:
    board = state.scenario
    space = board.space(battle.space)
    if board.terrain[space] == "sea":
        raise Refusal(f"{space} is a sea, where a battle is diced at once and never left open.")

    def combatant(side: _Side) -> Combatant:
        kingdom = board.power(side.kingdom)
        unit = next((u for u in units if (u.power, u.space) == (kingdom, space)), None)
        if unit is None:
            raise Refusal(f"the battle in {space} needs a unit of {kingdom}'s there.")
        origin = board.space(side.origin) if side.origin else None
        return Combatant(unit, origin, tuple(sorted(read_units(board, side.supports))), state.scale)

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
