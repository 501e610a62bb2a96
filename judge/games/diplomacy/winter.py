"""Builds, which a power may waive, and removals, which are made for it if it is silent."""

from collections.abc import Iterator, Sequence
from math import inf

from msgspec.structs import replace

from judge.games.diplomacy.events import BuildsWaived, RemovedInDisorder
from judge.games.diplomacy.orders import Order, Waive
from judge.games.diplomacy.state import PublicState, State
from judge.rules.armies.board import Unit
from judge.rules.armies.events import AdjustmentsBegan, BuildsLapsed, Built, Removed
from judge.rules.armies.winter import ordered_builds, ordered_removals
from judge.rules.events import Event


def possible_builds(state: PublicState, power: str) -> int:
    return max(0, min(state.surplus(power), len(state.building_sites(power))))


def still_to_decide(state: PublicState, power: str, orders: Sequence[Order]) -> int:
    """How many builds or removals the orders leave open."""
    surplus = state.surplus(power)
    if surplus < 0:
        has_choice = power in state.cities.values()
        return -surplus - len(ordered_removals(state, power, orders)) if has_choice else 0
    if surplus == 0 or Waive() in orders:
        return 0
    ordered = ordered_builds(state, power, orders) if orders else ()
    return possible_builds(state, power) - len(ordered)


def undecided_adjustments(state: State) -> set[str]:
    """A power that has lost every centre keeps no other waiting, nor one that wrote in advance."""
    due = [power for power, surplus in state.surpluses.items() if surplus]
    undecided = {
        power for power in due if still_to_decide(state, power, state.plans.get(power, ()))
    }
    if undecided or any(state.plans.values()):
        return undecided
    return set(due).difference(state.cities.values())


def removed_in_disorder(
    state: PublicState, power: str, orders: Sequence[Order]
) -> list[RemovedInDisorder]:
    """The furthest from the power's own centres go first, then fleets, then by the alphabet."""
    ordered = ordered_removals(state, power, orders)
    short = -state.surplus(power) - len(ordered)
    if short <= 0:
        return []
    steps = state.scenario.distances(None, state.cities_of(power))
    left = [unit for unit in state.units_of(power) if unit not in ordered]
    left.sort(key=lambda unit: (-steps.get(unit.space, inf), unit.kind != "F", unit.space.lower()))
    return [RemovedInDisorder(unit, steps.get(unit.space)) for unit in left[:short]]


def adjust(state: State) -> tuple[State, list[Event]]:
    due = [power for power, surplus in state.surpluses.items() if surplus]
    events = [event for power in due for event in _adjustments(state, power)]
    units: list[Unit] = list(state.units)
    for event in events:
        if isinstance(event, Built):
            units.append(event.unit)
        elif isinstance(event, Removed | RemovedInDisorder):
            units.remove(event.unit)
    heading: list[Event] = [AdjustmentsBegan()] if events else []
    return replace(state, units=tuple(sorted(units))), heading + events


def _adjustments(state: State, power: str) -> Iterator[Event]:
    orders, surplus = state.plans.get(power, ()), state.surplus(power)
    if surplus > 0:
        built, possible = ordered_builds(state, power, orders), possible_builds(state, power)
        yield from (Built(unit, "ordered") for unit in built)
        if len(built) < possible:
            yield BuildsWaived(power, possible - len(built), ordered=Waive() in orders)
        if possible < surplus:
            yield BuildsLapsed(power, surplus - possible)
    elif surplus < 0 and power not in state.cities.values():
        yield from (Removed(unit, "forced") for unit in state.units_of(power))
    elif surplus < 0:
        yield from (Removed(unit, "ordered") for unit in ordered_removals(state, power, orders))
        yield from removed_in_disorder(state, power, orders)
