"""Chains of fleets at sea, along which an army can be carried."""

from collections import deque
from collections.abc import Container, Set

from judge.games.diplomacy.state import PublicState
from judge.rules.armies.board import Board, Unit


def route(board: Board, seas: Container[str], origin: str, to: str) -> tuple[str, ...]:
    """The shortest chain of these seas that joins the two coasts. Empty if there is none."""
    chains: deque[tuple[str, ...]] = deque([(origin,)])
    seen = set()
    while chains:
        chain = chains.popleft()
        for space in board.reach("F", chain[-1]):
            if space in seas and space not in seen:
                if to in board.reach("F", space):
                    return (*chain[1:], space)
                seen.add(space)
                chains.append((*chain, space))
    return ()


def is_voyage(board: Board, unit: Unit, to: str) -> bool:
    """Whether it is a journey that fleets could make possible."""
    terrain = board.terrain
    return unit.kind == "A" and to != unit.space and terrain[unit.space] == terrain[to] == "coast"


def can_be_carried(state: PublicState, unit: Unit, to: str) -> bool:
    board = state.scenario
    return is_voyage(board, unit, to) and bool(route(board, state.manned_seas, unit.space, to))


def is_link(board: Board, seas: Set[str], sea: str, origin: str, to: str) -> bool:
    """Whether the sea is in some chain between the two coasts that would break without it."""
    chains = [(origin, set(seas), False)]
    while chains:
        end, left, has_passed = chains.pop()
        # A later sea that touched this one too would make the next one needless.
        beyond = left.difference(board.reach("F", end))
        for step in left - beyond:
            passes = has_passed or step == sea
            if to in board.reach("F", step):
                if passes:
                    return True
            elif passes or sea in beyond:
                chains.append((step, beyond, passes))
    return False
