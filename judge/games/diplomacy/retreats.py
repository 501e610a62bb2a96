"""Retreats, which are made all at once."""

from collections.abc import Iterable

from msgspec.structs import replace

from judge.games.diplomacy.events import Disbanded, RetreatsCollided
from judge.games.diplomacy.orders import Disband, Order
from judge.games.diplomacy.state import Dislodged, PublicState, State
from judge.rules.armies.board import Unit, same_unit, split_berth
from judge.rules.armies.events import Retreated, RetreatsBegan
from judge.rules.armies.orders import Retreat
from judge.rules.events import Event


def decision(
    state: PublicState, beaten: Dislodged, orders: Iterable[Order]
) -> Retreat | Disband | None:
    """The order for a dislodged unit, less the choices that are closed. None if all are."""
    for order in orders:
        if isinstance(order, Disband) and order.unit == beaten.unit:
            return order
        if isinstance(order, Retreat) and order.space == beaten.unit.space:
            refuges = state.refuges(beaten)
            choices = tuple(choice for choice in order.choices if choice in refuges)
            return Retreat(order.space, choices) if choices else None
    return None


def undecided_retreats(state: State) -> set[str]:
    return {
        beaten.unit.power
        for beaten in state.dislodged
        if decision(state, beaten, state.plans.get(beaten.unit.power, ())) is None
    }


def retreat(state: State) -> tuple[State, list[Event]]:
    if not state.dislodged:
        return state, []
    events: list[Event] = [RetreatsBegan()]
    entering: dict[str, list[tuple[Unit, str]]] = {}
    for beaten in state.dislodged:
        order = decision(state, beaten, state.plans.get(beaten.unit.power, ()))
        if isinstance(order, Retreat):
            to = order.choices[0]
            entering.setdefault(split_berth(to)[0], []).append((beaten.unit, to))
        else:
            events.append(Disbanded(beaten.unit, "ordered" if order else "no order"))
    units = list(state.units)
    for space, ((unit, to), *others) in entering.items():
        if others:
            events.append(RetreatsCollided(space, (unit, *(other for other, _ in others))))
        else:
            units.append(same_unit(unit.power, space, unit.kind, split_berth(to)[1]))
            events.append(Retreated(unit, to, "ordered"))
    return replace(state, units=tuple(sorted(units)), dislodged=()), events
