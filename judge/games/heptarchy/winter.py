"""Winter: cities change hands, the campaign may end, and units are adjusted to cities."""

from collections.abc import Sequence

from msgspec.structs import replace

from judge.games.heptarchy import events as happened
from judge.games.heptarchy.events import Chosen
from judge.games.heptarchy.orders import Build, Order, Remove
from judge.games.heptarchy.state import Situation, State
from judge.rules.board import Unit
from judge.rules.events import Event
from judge.rules.game import Outcome


def take_stock(state: State) -> tuple[State, list[Event]]:
    events: list[Event] = [happened.WinterCame(state.year)]
    cities = dict(state.cities)
    for unit in state.units:
        if unit.space in state.scenario.cities and cities.get(unit.space) != unit.power:
            events.append(happened.CityTaken(unit.space, unit.power, cities.get(unit.space)))
            cities[unit.space] = unit.power
    after = replace(
        state,
        season="Winter",
        stage="adjustments",
        cities=cities,
        units=tuple(unit for unit in state.units if unit.power in cities.values()),
    )
    for kingdom in state.scenario.powers:
        if owned := after.cities_of(kingdom):
            events.append(happened.Counted(kingdom, len(owned), len(after.units_of(kingdom))))
        elif state.cities_of(kingdom) or state.units_of(kingdom):
            events.append(happened.Eliminated(kingdom))
    return replace(after, outcome=_outcome(after)), events


def surplus(situation: Situation, kingdom: str | None) -> int:
    """Cities less units: builds if it is positive, removals if it is negative."""
    return len(situation.cities_of(kingdom)) - len(situation.units_of(kingdom))


def building_sites(situation: Situation, kingdom: str) -> list[str]:
    return [
        city
        for city in situation.scenario.homes(kingdom)
        if situation.cities.get(city) == kingdom and situation.unit_at(city) is None
    ]


def adjustments(
    situation: Situation, kingdom: str, orders: Sequence[Order]
) -> list[tuple[Unit, Chosen]]:
    """The units to be built or removed, as the sign of `surplus` has it, and who chose each."""
    owed = surplus(situation, kingdom)
    if owed >= 0:
        return _builds(situation, kingdom, orders, owed)
    return _removals(situation, kingdom, orders, -owed)


def undecided_adjustments(state: State) -> set[str]:
    return {
        kingdom
        for kingdom in state.scenario.powers
        for _, chosen in adjustments(state, kingdom, state.plans.get(kingdom, ()))
        if chosen == "default"
    }


def adjust(state: State) -> tuple[State, list[Event]]:
    events: list[Event] = []
    units = set(state.units)
    for kingdom in state.scenario.powers:
        owed = surplus(state, kingdom)
        changes = adjustments(state, kingdom, state.plans.get(kingdom, ()))
        for unit, chosen in changes:
            units ^= {unit}
            events.append((happened.Built if owed > 0 else happened.Removed)(unit, chosen))
        if owed > len(changes):
            events.append(happened.BuildsLapsed(kingdom, owed - len(changes)))
    heading: list[Event] = [happened.AdjustmentsBegan()] if events else []
    return replace(state, units=tuple(sorted(units))), heading + events


def _builds(
    situation: Situation, kingdom: str, orders: Sequence[Order], owed: int
) -> list[tuple[Unit, Chosen]]:
    board = situation.scenario
    sites = building_sites(situation, kingdom)
    kinds = {o.space: o.kind for o in orders if isinstance(o, Build) and o.space in sites}
    ordered = [Unit(kingdom, space, kind) for space, kind in kinds.items()][:owed]
    left = [Unit(kingdom, s, board.homes(kingdom)[s]) for s in sites if s not in kinds]
    could_be_fleets = any(board.can_hold("F", unit.space) for unit in left)
    return _topped_up(ordered, left, owed, has_other_choices=could_be_fleets)


def _removals(
    situation: Situation, kingdom: str, orders: Sequence[Order], owed: int
) -> list[tuple[Unit, Chosen]]:
    own = situation.units_of(kingdom)
    ordered = [
        unit
        for order in orders
        for unit in own
        if isinstance(order, Remove) and order.space == unit.space
        if order.kind in (None, unit.kind)
    ][:owed]
    left = [unit for unit in own if unit not in ordered]
    left.sort(key=lambda unit: unit.space in situation.scenario.cities)
    return _topped_up(ordered, left, owed, has_other_choices=False)


def _topped_up(
    ordered: list[Unit], left: list[Unit], owed: int, has_other_choices: bool
) -> list[tuple[Unit, Chosen]]:
    short = owed - len(ordered)
    how: Chosen = "default" if has_other_choices or len(left) > short else "forced"
    changes: list[tuple[Unit, Chosen]] = [(unit, "ordered") for unit in ordered]
    return changes + [(unit, how) for unit in left[:short]]


def _outcome(state: State) -> Outcome | None:
    counts = {kingdom: len(state.cities_of(kingdom)) for kingdom in state.scenario.powers}
    most = max(counts.values())
    leaders = tuple(kingdom for kingdom, count in counts.items() if count == most)
    goal, last_year = state.options.victory_cities, state.options.last_year
    if len(leaders) == 1 and 0 < goal <= most:
        return Outcome(leaders, f"sole leader with {most} cities, where {goal} were needed")
    if sum(count > 0 for count in counts.values()) <= 1:
        return Outcome(leaders, "the last kingdom left")
    if last_year is not None and state.year >= last_year:
        return Outcome(leaders, f"most cities, {most}, at the end of {state.year}, the last year")
    return None
