"""Where a unit can get to, or send its support, this season."""

from judge.games.heptarchy.state import PublicState
from judge.rules.armies.board import Unit


def ferries(situation: PublicState, army: Unit, to: str) -> list[Unit]:
    """The fleets, of any kingdom, that could carry the army there."""
    board = situation.scenario
    if army.kind != "A" or to == army.space or not board.can_hold("A", to):
        return []
    return [
        unit
        for unit in situation.units
        if unit.kind == "F" and {army.space, to} <= set(board.reach("F", unit.space))
    ]


def can_arrive(situation: PublicState, unit: Unit, space: str) -> bool:
    reach = situation.scenario.reach(unit.kind, unit.space)
    return space in reach or bool(ferries(situation, unit, space))


def support_reach(situation: PublicState, unit: Unit) -> tuple[str, ...]:
    if situation.options.support == "move":
        return situation.scenario.reach(unit.kind, unit.space)
    return situation.scenario.borders(unit.space)
