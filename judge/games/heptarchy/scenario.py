"""A scenario: any board whose spaces each have one coast."""

from judge.errors import Refusal
from judge.rules.armies.board import Board
from judge.rules.wording import listing


def load_scenario(text: str) -> Board:
    board = Board(text)
    if board.coasts:
        raise Refusal(f"Heptarchy has no rule for separate coasts, as in {listing(board.coasts)}.")
    return board
