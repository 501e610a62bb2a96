"""A scenario: any board, on which a space's separate coasts are one."""

from functools import lru_cache
from typing import Any

from judge.rules.armies.board import Board

_FIRST_RULES_VICTORY = 19
"""Under rules version 1, the default on every board."""


def load_scenario(text: str) -> Board:
    return Board(text, has_coasts=False)


@lru_cache(maxsize=8)
def keep_nineteen_to_win(text: str) -> str:
    """A running campaign keeps the figure that its players were told, if it can be reached."""
    is_reachable = len(Board(text).cities) >= _FIRST_RULES_VICTORY
    return f"victory_cities = {_FIRST_RULES_VICTORY}\n{text}" if is_reachable else text


def leave_victory_to_the_board(state: dict[str, Any], board: Board) -> dict[str, Any]:
    if state["options"].get("victory_cities") == _FIRST_RULES_VICTORY:
        state["options"]["victory_cities"] = None
    return state
