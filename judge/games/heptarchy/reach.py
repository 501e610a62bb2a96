"""Where a unit can get to, or send its support, this season."""

from judge.games.heptarchy.state import PublicState
from judge.rules.armies.board import Unit


def ferries(state: PublicState, army: Unit, to: str) -> list[Unit]:
    """The fleets, of any kingdom, that could carry the army there."""
    board = state.scenario
    if army.kind != "A" or to == army.space or not board.can_hold("A", to):
        return []
    return [
        unit
        for unit in state.units
        if unit.kind == "F" and {army.space, to} <= set(board.reach("F", unit.space))
    ]


def can_arrive(state: PublicState, unit: Unit, space: str) -> bool:
    reach = state.scenario.reach(unit.kind, unit.space)
    return space in reach or bool(ferries(state, unit, space))


def support_reach(state: PublicState, unit: Unit) -> tuple[str, ...]:
    if state.options.support == "move":
        return state.scenario.reach(unit.kind, unit.space)
    return state.scenario.borders(unit.space)
