"""Winter, when every kingdom's units are made equal to its cities."""

from collections.abc import Sequence

from msgspec.structs import replace

from judge.games.heptarchy.orders import Order
from judge.games.heptarchy.state import PublicState, State
from judge.rules.armies import events as happened
from judge.rules.armies.board import Unit
from judge.rules.armies.events import Chosen
from judge.rules.armies.winter import ordered_builds, ordered_removals, take_stock
from judge.rules.events import Event


def open_winter(state: State) -> tuple[State, list[Event]]:
    """A kingdom with no city loses its units at once."""
    winter, events = take_stock(state, state.options.victory_cities, state.options.last_year)
    units = tuple(unit for unit in winter.units if unit.power in winter.cities.values())
    return replace(winter, units=units), events


def adjustments(
    state: PublicState, kingdom: str, orders: Sequence[Order]
) -> list[tuple[Unit, Chosen]]:
    """The units to be built or removed, as the sign of `surplus` has it, and who chose each."""
    owed = state.surplus(kingdom)
    if owed >= 0:
        return _builds(state, kingdom, orders, owed)
    return _removals(state, kingdom, orders, -owed)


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
        owed = state.surplus(kingdom)
        changes = adjustments(state, kingdom, state.plans.get(kingdom, ()))
        for unit, chosen in changes:
            units ^= {unit}
            events.append((happened.Built if owed > 0 else happened.Removed)(unit, chosen))
        if owed > len(changes):
            events.append(happened.BuildsLapsed(kingdom, owed - len(changes)))
    heading: list[Event] = [happened.AdjustmentsBegan()] if events else []
    return replace(state, units=tuple(sorted(units))), heading + events


def _builds(
    state: PublicState, kingdom: str, orders: Sequence[Order], owed: int
) -> list[tuple[Unit, Chosen]]:
    board = state.scenario
    sites = state.building_sites(kingdom)
    ordered = ordered_builds(state, kingdom, orders)
    taken = {unit.space for unit in ordered}
    left = [Unit(kingdom, s, board.homes(kingdom)[s]) for s in sites if s not in taken]
    could_be_fleets = any(board.can_hold("F", unit.space) for unit in left)
    return _topped_up(ordered, left, owed, has_other_choices=could_be_fleets)


def _removals(
    state: PublicState, kingdom: str, orders: Sequence[Order], owed: int
) -> list[tuple[Unit, Chosen]]:
    ordered = ordered_removals(state, kingdom, orders)
    left = [unit for unit in state.units_of(kingdom) if unit not in ordered]
    left.sort(key=lambda unit: unit.space in state.scenario.cities)
    return _topped_up(ordered, left, owed, has_other_choices=False)


def _topped_up(
    ordered: list[Unit], left: list[Unit], owed: int, has_other_choices: bool
) -> list[tuple[Unit, Chosen]]:
    short = owed - len(ordered)
    how: Chosen = "default" if has_other_choices or len(left) > short else "forced"
    changes: list[tuple[Unit, Chosen]] = [(unit, "ordered") for unit in ordered]
    return changes + [(unit, how) for unit in left[:short]]
