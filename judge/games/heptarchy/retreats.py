"""Retreats, made one at a time in the order that the battles arose."""

from collections.abc import Sequence

from msgspec.structs import replace

from judge.games.heptarchy.events import Destroyed
from judge.games.heptarchy.orders import Order
from judge.games.heptarchy.state import Dislodged, PublicState, State
from judge.rules.armies.board import Unit
from judge.rules.armies.events import Chosen, Retreated, RetreatsBegan
from judge.rules.armies.orders import Retreat
from judge.rules.events import Event


def refuges(state: PublicState, unit: Unit) -> list[str]:
    reach = state.scenario.reach(unit.kind, unit.space)
    return [space for space in reach if space not in state.occupants]


def default_refuge(state: PublicState, beaten: Dislodged) -> str:
    def rank(space: str) -> tuple[bool, bool]:
        return space != beaten.origin, state.cities.get(space) != beaten.unit.power

    return min(refuges(state, beaten.unit), key=rank)


def ordered_refuge(state: PublicState, unit: Unit, orders: Sequence[Order]) -> str | None:
    open_spaces = refuges(state, unit)
    for order in orders:
        if isinstance(order, Retreat) and order.space == unit.space:
            return next((space for space in order.choices if space in open_spaces), None)
    return None


def undecided_retreats(state: State) -> set[str]:
    """The kingdoms that have a choice of retreats and have not made it."""
    undecided = set()
    after = state
    for beaten in state.dislodged:
        refuge, chosen = _decide(after, beaten)
        # A choice that a rival's secret plan forestalls was still made: to ask again would tell.
        is_on_file = ordered_refuge(state, beaten.unit, state.plans.get(beaten.unit.power, ()))
        if chosen == "default" and not is_on_file:
            undecided.add(beaten.unit.power)
        elif refuge:
            after = _place(after, beaten, refuge)
    return undecided


def destroy_the_trapped(state: State) -> tuple[State, list[Event]]:
    trapped = [beaten for beaten in state.dislodged if not refuges(state, beaten.unit)]
    left = tuple(beaten for beaten in state.dislodged if beaten not in trapped)
    return replace(state, dislodged=left), [Destroyed(beaten.unit) for beaten in trapped]


def retreat(state: State) -> tuple[State, list[Event]]:
    events: list[Event] = [RetreatsBegan()] if state.dislodged else []
    for beaten in state.dislodged:
        refuge, chosen = _decide(state, beaten)
        if refuge is None:
            events.append(Destroyed(beaten.unit))
        else:
            state = _place(state, beaten, refuge)
            events.append(Retreated(beaten.unit, refuge, chosen))
    return replace(state, dislodged=()), events


def _decide(state: State, beaten: Dislodged) -> tuple[str | None, Chosen]:
    if refuge := ordered_refuge(state, beaten.unit, state.plans.get(beaten.unit.power, ())):
        return refuge, "ordered"
    open_spaces = refuges(state, beaten.unit)
    if len(open_spaces) > 1:
        return default_refuge(state, beaten), "default"
    return next(iter(open_spaces), None), "forced"


def _place(state: State, beaten: Dislodged, refuge: str) -> State:
    return replace(state, units=tuple(sorted((*state.units, replace(beaten.unit, space=refuge)))))
