"""Reads what moves on the map and what it needs: armies, rosters, sieges, supply and sight."""

import re
from collections.abc import Mapping

from judge.games.club.board import ROUTES, Values
from judge.games.club.file.counters import Counters
from judge.games.club.file.logic import Logic
from judge.games.club.file.moments import A_PLACE, A_SIDE, A_STEP, AN_ARMY
from judge.games.club.file.section import Section
from judge.games.club.scenario import Armies, Force, Rosters, Sieges, Sight, Supply
from judge.games.club.values import FLAG, NUMBER, PLACES, TEXT, key_of

MOST_ARMIES = 300
MOST_UNITS = 2000
_UNITS = re.compile(r"(?:(?P<count>[0-9]{1,2}) ?x? )?(?:(?P<name>[^:]+): *)?(?P<type>.+)")


def read_unit_types(top: Section, counters: Counters) -> dict[str, Values]:
    types: dict[str, Values] = {}
    for name, entry in top.entries("units", "a type of unit", "price", 200).items():
        types[name] = values = counters.values(entry, "unit")
        values.setdefault("full", values.get("strength", 1))
    return types


def read_forces(top: Section, counters: Counters, types: Mapping[str, Values]) -> dict[str, Force]:
    forces = {}
    for name, entry in top.entries("forces", "an army", "at", MOST_ARMIES).items():
        units = tuple(_units(entry, "units", types))
        forces[name] = Force(counters.values(entry, "army"), units)
        if not entry.has("at"):
            entry.fault("", 'it does not say where it starts. Add at = "a place".')
    return forces


def _units(entry: Section, key: str, types: Mapping[str, Values]) -> list[tuple[str, str]]:
    """From "Spears", "3 Spears" or "Old Guard: Spears"."""
    found = []
    for typed in entry.names(key):
        parts = _UNITS.fullmatch(typed)
        is_plain = parts is None or key_of(typed) in map(key_of, types)
        count, name, kind = (None, None, typed) if is_plain or not parts else parts.groups()
        if meant := entry.one_of(key, kind, "type of unit", types):
            called = (entry.checked_name(name, "a unit") if name else "") or ""
            found += [(meant, called)] * (1 if name else int(count or 1))
    return found


def read_armies(
    armies: Section, logic: Logic, forces: Mapping[str, Force], has_forces: bool
) -> Armies:
    """With no [forces] and no `number`, each side has one army, and any that it splits off."""
    usual_number = "MAX(1, COUNT(armies))" if armies.flag("split") else "1"
    routes = armies.section("routes")
    costs = {route: cost for route in ROUTES if (cost := routes.number(route)) is not None}
    step = A_STEP.among(route=("", *ROUTES))
    return Armies(
        called=armies.line("called", "army").lower(),
        speed=logic.needed(armies, "speed", AN_ARMY, NUMBER, "1"),
        cost=logic.formula(armies, "cost", step, NUMBER),
        routes=costs,
        forced_march=armies.whole("forced_march", 0, 100) or 0,
        stack=logic.formula(armies, "stack", A_PLACE, NUMBER),
        size=logic.formula(armies, "size", AN_ARMY, NUMBER),
        has_supports=armies.flag("supports"),
        may_split=armies.flag("split"),
        smallest=armies.whole("smallest", 1, 10**8) or 1,
        number=logic.formula(armies, "number", A_SIDE, NUMBER, usual_number * (not has_forces)),
        raise_at=logic.formula(armies, "raise_at", A_SIDE, PLACES),
        retreat=armies.whole("retreat", 1, 10) or 1,
        takes=logic.formula(armies, "takes", AN_ARMY, FLAG),
        slips=logic.formula(armies, "slips", AN_ARMY, FLAG),
        are_cautious=armies.flag("cautious"),
        forces=forces,
    )


def read_rosters(rosters: Section, logic: Logic, types: Mapping[str, Values]) -> Rosters:
    counters = logic.glossary.counters["side"].values()
    purses = {c.label: c for c in counters if c.origin != "judge" and c.holds == NUMBER}
    money = rosters.line("money") and rosters.one_of(
        "money", rosters.line("money"), "counter", purses
    )
    scope = AN_ARMY if "armies" in logic.glossary.parts else A_SIDE
    if money:
        logic.glossary.used.add(("side", key_of(money)))
    return Rosters(
        types,
        purses.get(money or ""),
        tuple(kind for kind, _ in _units(rosters, "start", types)),
        logic.formula(rosters, "if", scope.plus(None, choice=TEXT).among(choice=types), FLAG),
        rosters.choice("losses", ("kept", "made good")) == "kept",
        rosters.flag("keep_destroyed"),
    )


def read_sieges(sieges: Section, logic: Logic) -> Sieges:
    return Sieges(
        logic.needed(sieges, "turns", A_PLACE, NUMBER, "1"),
        logic.formula(sieges, "falls", AN_ARMY.with_dice(), FLAG),
    )


def read_supply(supply: Section, logic: Logic) -> Supply:
    return Supply(
        logic.needed(supply, "sources", A_SIDE, PLACES, "home"),
        supply.whole("range", 0, 1000),
        logic.formula(supply, "through", A_PLACE, FLAG),
    )


def read_sight(sight: Section, logic: Logic) -> Sight:
    return Sight(
        of_armies=logic.needed(sight, "range", AN_ARMY, NUMBER, "1"),
        of_places=logic.formula(sight, "from_places", A_PLACE, NUMBER),
        detail=sight.choice("detail", ("exact", "rough", "presence")),
        hidden=logic.formula(sight, "hidden", AN_ARMY, FLAG),
        blocked=logic.formula(sight, "blocked", A_PLACE, FLAG),
        is_unexplored=sight.flag("unexplored"),
        are_owners_known=sight.choice("owners", ("seen", "known")) == "known",
        are_battles_known=sight.choice("battles", ("secret", "known")) == "known",
        remember=sight.whole("remember", 1, 500) or 3,
        couriers=sight.whole("couriers", 1, 1000),
    )
