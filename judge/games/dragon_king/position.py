"""The position as plain JSON, for `show`, the sandbox and the GM's edits."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from judge.errors import Refusal
from judge.games.dragon_king.combat.clashes import clashes
from judge.games.dragon_king.figures import (
    ARMY_LIMIT,
    ARMY_NAMES,
    FLEET_LIMIT,
    LONGEST_TITLE,
    LOOSE_LIMIT,
)
from judge.games.dragon_king.movement.stacking import crowding
from judge.games.dragon_king.scenario import NEUTRAL, one_of
from judge.games.dragon_king.state import (
    Affliction,
    Battlefield,
    Fleet,
    Force,
    Options,
    PublicState,
    Stage,
    State,
)
from judge.games.dragon_king.troops import Unit
from judge.rules.dice import slug
from judge.rules.events import plain
from judge.rules.maps.hexes import around
from judge.rules.validation import convert

_Count = Annotated[int, Meta(ge=0, le=1_000_000)]
_LOOSE = "loose"
_USUAL_PINNING = ("pinning", Options().pinning)
_KIND = r"[^0-9(]+?(?: ?\([^()]*\))*"
_UNIT = re.compile(rf"(?:U([1-9][0-9]{{0,4}}) )?({_KIND})(?: ([0-9]{{1,3}}))?", re.IGNORECASE)
_STAGES: Mapping[str, Stage] = {"M": "moves", "B": "battles", "E": "over"}


class _Force(Struct, frozen=True, omit_defaults=True):
    at: str
    units: list[str] = []
    trait: Annotated[int, Meta(ge=3, le=18)] | None = None
    aboard: str | None = None
    card: _Count = 0
    came_from: str | None = None
    landed: bool = False


class _Fleet(Struct, frozen=True, omit_defaults=True):
    kingdom: str
    at: str
    supplies: str | None = None
    source: str | None = None


class _Position(Struct, frozen=True, omit_defaults=True):
    phase: str
    short: bool
    gold: dict[str, _Count]
    battle_points: dict[str, _Count]
    garrisons: dict[str, str]
    cities: dict[str, list[str]]
    rebels: list[str]
    henges: dict[str, list[str]]
    forces: dict[str, _Force]
    strengths: dict[str, _Count]
    fleets: dict[str, _Fleet]
    alliances: list[list[str]]
    afflicted: dict[str, Affliction]
    storms: list[str]
    battles: dict[str, Battlefield]
    options: dict[str, Any]
    former_lords: dict[str, str] = {}
    names: dict[str, Annotated[str, Meta(max_length=LONGEST_TITLE)]] = {}


def position(state: PublicState) -> dict[str, Any]:
    name = state.scenario.name

    def by_seat(holders: Mapping[str, str]) -> dict[str, list[str]]:
        held = {s: sorted(name(at) for at in holders if holders[at] == s) for s in state.seats}
        return {seat: places for seat, places in held.items() if places}

    shown = _Position(
        phase=state.code,
        short=state.short,
        gold=state.gold,
        battle_points=state.glory,
        garrisons=state.garrisons,
        cities=by_seat(state.owners),
        rebels=[name(at) for at in state.rebels],
        henges=by_seat(state.henges),
        forces={_title(force): _shown(force) for force in state.forces},
        strengths={unit.id: unit.sp for force in state.forces for unit in force.units},
        fleets={f.id: _Fleet(f.seat or NEUTRAL, f.at, f.supplies, f.source) for f in state.fleets},
        alliances=[list(pair) for pair in state.alliances],
        afflicted={name(at): cause for at, cause in state.afflicted.items()},
        storms=list(state.storms),
        battles=state.battlefields,
        options={k: v for k, v in asdict(state.options).items() if (k, v) != _USUAL_PINNING},
        former_lords={name(at): seat for at, seat in state.former_lords.items()},
        names={_title(force): force.title for force in state.forces if force.title}
        | {unit.id: unit.title for force in state.forces for unit in force.units if unit.title},
    )
    whole = dict(plain(shown))
    # The GM can edit only an entry that is there, so these are shown even when they are empty.
    blanks: dict[str, Any] = {"at": None, "units": [], "trait": None, "aboard": None}
    return whole | {"forces": {title: blanks | each for title, each in whole["forces"].items()}}


def amend(state: State, patch: Mapping[str, Any]) -> State:
    wanted = convert(position(state) | dict(patch), _Position)
    state = _with_holdings(_in_phase(state, wanted.phase), wanted)
    fleets = tuple(_fleet(state, name, each) for name, each in wanted.fleets.items())
    rosters = _rosters(state, wanted.forces, wanted.strengths if "strengths" in patch else {})
    state = replace(state, fleets=fleets, forces=())
    for title, each in wanted.forces.items():
        state = _with_force(state, _named(_force(state, title, each, rosters[title]), wanted.names))
    units = [unit.id for force in state.forces for unit in force.units]
    if twice := [name for name, times in Counter(units).items() if times > 1]:
        raise Refusal(f"{twice[0]} is listed twice under forces.")
    state = replace(
        state,
        short=wanted.short,
        options=convert(asdict(state.options) | wanted.options, Options, "option"),
        last_unit=max([state.last_unit, *(int(name[1:]) for name in units)]),
        last_fleet=max([state.last_fleet, *(int(fleet.id[1:]) for fleet in fleets)]),
    )
    return _with_battles(state, wanted.battles)


def _title(force: Force) -> str:
    return f"{force.seat} {force.army or f'{_LOOSE} {force.aboard or force.at}'}"


def _shown(force: Force) -> _Force:
    fields = asdict(force)
    fields["units"] = [f"{unit.id} {unit.kind}" for unit in force.units]
    return _Force(**{name: fields[name] for name in _Force.__struct_fields__})


def _seat(state: State, text: str) -> str:
    return one_of(text, state.seats, "kingdom")


def _hex(state: State, text: str) -> str:
    board = state.scenario
    return board.hex_of[board.places.find(text) or one_of(text, board.hex_of, "hex or city")]


def _one_hex(state: State, text: str, among: Iterable[str], noun: str) -> str:
    names = {state.scenario.name(at): at for at in among}
    return names[one_of(state.scenario.name(text.upper()), names, noun)]


def _in_phase(state: State, code: str) -> State:
    if code.upper() == "T0":
        return replace(state, turn=0, stage="muster", round=0)
    if not (parts := re.fullmatch(r"T([1-9][0-9]{0,2})(M|E|B([2-9])?)", code.upper())):
        raise Refusal(f'phase is "{code[:20]}", but should be like T0, T3M, T3B or T15E.')
    stage = _STAGES[parts[2][0]]
    number = int(parts[3] or 1) if stage == "battles" else 0
    return replace(state, turn=int(parts[1]), stage=stage, round=number)


def _with_holdings(state: State, wanted: _Position) -> State:
    board = state.scenario
    owners = _holders(state, wanted.cities, board.cities, "city")
    listed = (_one_hex(state, name, board.cities, "city") for name in wanted.rebels)
    rebels = tuple(at for at in listed if at not in owners)
    lords = {_one_hex(state, n, board.cities, "city"): s for n, s in wanted.former_lords.items()}
    kinds = {
        _seat(state, seat): one_of(kind, board.catalogue.garrison_kinds, "kind of garrison")
        for seat, kind in wanted.garrisons.items()
    }
    return replace(
        state,
        gold=state.gold | {_seat(state, seat): n for seat, n in wanted.gold.items()},
        glory=state.glory | {_seat(state, seat): n for seat, n in wanted.battle_points.items()},
        garrisons=state.garrisons | kinds,
        owners=owners,
        rebels=rebels,
        former_lords={at: _seat(state, seat) for at, seat in lords.items() if at in rebels},
        henges=_holders(state, wanted.henges, board.henges, "henge"),
        alliances=tuple(_alliance(state, pair) for pair in wanted.alliances),
        afflicted={
            _one_hex(state, n, board.cities, "city"): c for n, c in wanted.afflicted.items()
        },
        storms=tuple(one_of(name, board.regions, "region") for name in wanted.storms),
    )


def _holders(
    state: State, held: Mapping[str, list[str]], among: Iterable[str], noun: str
) -> dict[str, str]:
    holders: dict[str, str] = {}
    for seat, names in held.items():
        for name in names:
            if (at := _one_hex(state, name, among, noun)) in holders:
                raise Refusal(f"{name} is listed twice. REMOVE it from {holders[at]} as well.")
            holders[at] = _seat(state, seat)
    return holders


def _alliance(state: State, pair: list[str]) -> tuple[str, str]:
    seats = [_seat(state, name) for name in pair]
    if len(seats) != 2 or seats[0] == seats[1]:
        raise Refusal("an alliance is a list of two different kingdoms.")
    return seats[0], seats[1]


def _fleet(state: State, name: str, fleet: _Fleet) -> Fleet:
    if not re.fullmatch(r"F[1-9][0-9]{0,3}", name):
        raise Refusal(f'a fleet is called F and a number, not "{name[:20]}".')
    at = _hex(state, fleet.at)
    if not state.scenario.is_sea(at) and not state.scenario.is_port(at):
        raise Refusal(f"{name} cannot be in {at}, which is neither sea nor a port.")
    seat = one_of(fleet.kingdom, (*state.seats, NEUTRAL), "kingdom")
    army = fleet.supplies and one_of(fleet.supplies, ARMY_NAMES, "army")
    source = fleet.source and _hex(state, fleet.source)
    first = known.feeds_first if (known := state.fleet(name)) else ()
    return Fleet(name, None if seat == NEUTRAL else seat, at, army, source, first)


def _rosters(
    state: State, forces: Mapping[str, _Force], strengths: Mapping[str, int]
) -> dict[str, tuple[Unit, ...]]:
    listed = (_UNIT.fullmatch(text.strip()) for force in forces.values() for text in force.units)
    numbers = count(1 + max([state.last_unit, *(int(parts[1] or 0) for parts in listed if parts)]))
    rosters = {
        title: [_unit(state, text, strengths, numbers) for text in force.units]
        for title, force in forces.items()
    }
    return {title: tuple(unit for unit in units if unit.sp) for title, units in rosters.items()}


def _unit(state: State, text: str, strengths: Mapping[str, int], numbers: Iterator[int]) -> Unit:
    """With no strength given, a unit keeps the one that it has, and a new one is whole."""
    if not (parts := _UNIT.fullmatch(text.strip())):
        raise Refusal(f'write a unit like "U3 Heavy Foot", not "{text[:40]}".')
    name = f"U{parts[1] or next(numbers)}"
    troop = state.scenario.catalogue.troop(parts[2])
    known = state.find_unit(name)
    present = known[1].sp if known and known[1].troop == troop else troop.sp
    if (sp := int(parts[3] or strengths.get(name, present))) > troop.sp:
        raise Refusal(f"{name} needs a strength from 1 to {troop.sp}, or 0 to remove it.")
    return replace(Unit.fresh(name, troop), sp=sp)


def _force(state: State, title: str, force: _Force, units: tuple[Unit, ...]) -> Force:
    at, came_from = _hex(state, force.at), force.came_from and _hex(state, force.came_from)
    if came_from is not None and came_from not in around(at):
        raise Refusal(f"troops in {at} cannot have come from {came_from}, which is not next to it.")
    if not (parts := re.fullmatch(rf"(.+?)-(?:{_LOOSE}(?:-\w+)?|(\w+))", slug(title))):
        raise Refusal(f'name a force like "Elves Red" or "Elves loose C4", not "{title[:40]}".')
    seat, army = _seat(state, parts[1]), parts[2] and one_of(parts[2], ARMY_NAMES, "army")
    fields = asdict(force)
    fields.update(at=at, came_from=came_from, units=units)
    return Force(seat=seat, army=army, **fields)


def _named(force: Force, names: Mapping[str, str]) -> Force:
    units = tuple(replace(unit, title=names.get(unit.id, "")) for unit in force.units)
    return replace(force, units=units, title=names.get(_title(force), "") if force.army else "")


def _with_force(state: State, force: Force) -> State:
    whose = f"{force.name} of {force.seat}"
    limit = ARMY_LIMIT if force.army else FLEET_LIMIT if force.aboard else LOOSE_LIMIT
    if force.points > limit:
        raise Refusal(f"{whose} would have {force.points} points, and the most is {limit}.")
    if state.army(force.seat, force.army):
        raise Refusal(f"{whose} is listed twice.")
    if force.aboard:
        fleet = state.fleet(force.aboard)
        if not fleet or (fleet.seat, fleet.at) != (force.seat, force.at) or state.cargo(fleet.id):
            raise Refusal(
                f"to carry {whose}, {force.aboard} must be its own, empty, in {force.at}."
            )
    elif not state.scenario.is_land(force.at):
        raise Refusal(f"{whose} is at sea in {force.at}, so it needs a fleet to be aboard.")
    elif state.force_at(force.seat, force.at):
        raise Refusal(f"{force.seat} has two forces in {force.at}. List their units as one.")
    elif reason := crowding(state, force, force.at):
        raise Refusal(str(reason))
    return state.with_forces(come=[force])


def _with_battles(state: State, given: Mapping[str, Battlefield]) -> State:
    """The forces decide where the battles are. `given` only dresses their tables."""
    if state.stage != "battles":
        return replace(state, battlefields={})
    board, tables = state.scenario, {_hex(state, at): each for at, each in given.items()}
    fields = {}
    for clash in (clash for clash in clashes(state) if clash.is_major):
        table = tables.get(clash.at, Battlefield(walls=True))
        if table.layout > (cards := len(board.layouts[board.terrain[clash.at]])):
            raise Refusal(f"the battle in {clash.at} needs a layout from 1 to {cards}.")
        fields[clash.at] = replace(table, walls=table.walls and clash.in_own_city)
    if not fields:
        raise Refusal(f"{state.code} is a phase of battles, but no two armies share a hex.")
    return replace(state, battlefields=fields)
