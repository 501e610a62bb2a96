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
    winter, events = take_stock(state, state.victory_cities, state.options.last_year)
    units = tuple(unit for unit in winter.units if unit.power in winter.cities.values())
    return replace(winter, units=units), events


def adjustments(
    state: PublicState, kingdom: str, orders: Sequence[Order]
) -> list[tuple[Unit, Chosen]]:
    """The units to be built or removed, as the sign of `surplus` has it, and who chose each."""
    board, owed = state.scenario, state.surplus(kingdom)
    if owed >= 0:
        ordered = ordered_builds(state, kingdom, orders)
        taken = {unit.space for unit in ordered}
        sites = [site for site in state.building_sites(kingdom) if site not in taken]
        left = [Unit(kingdom, site, board.homes(kingdom).get(site, "A")) for site in sites]
    else:
        ordered = ordered_removals(state, kingdom, orders)
        left = [unit for unit in state.units_of(kingdom) if unit not in ordered]
        left.sort(key=lambda unit: unit.space in board.cities)
    short = abs(owed) - len(ordered)
    could_be_fleets = owed >= 0 and any(board.can_hold("F", unit.space) for unit in left)
    how: Chosen = "default" if could_be_fleets or len(left) > short else "forced"
    changes: list[tuple[Unit, Chosen]] = [(unit, "ordered") for unit in ordered]
    return changes + [(unit, how) for unit in left[:short]]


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
            if owed > 0:
                units.add(unit)
                events.append(happened.Built(unit, chosen))
            else:
                units.remove(unit)
                events.append(happened.Removed(unit, chosen))
        if owed > len(changes):
            events.append(happened.BuildsLapsed(kingdom, owed - len(changes)))
    heading: list[Event] = [happened.AdjustmentsBegan()] if events else []
    return replace(state, units=tuple(sorted(units))), heading + events
