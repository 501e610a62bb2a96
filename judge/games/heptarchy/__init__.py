"""Heptarchy: a Saga campaign for seven kingdoms, on Geoff Bache's board of the British Isles."""

from collections.abc import Mapping
from pathlib import Path

from judge.errors import Refusal
from judge.games.heptarchy import advice, picture, position, reading, sheet, state, year
from judge.games.heptarchy.battles import TABLE
from judge.games.heptarchy.orders import Order
from judge.games.heptarchy.state import Options, State, View
from judge.rules.armies import HEPTARCHY_BOARD, holdings
from judge.rules.board import Board
from judge.rules.game import Game
from judge.rules.validation import listing


class Heptarchy:
    name = "heptarchy"
    title = "Heptarchy"
    rules_version = 1
    state_type = State
    options_type = Options
    settings: Mapping[str, str] = {}
    trial_options: Mapping[str, str] = {"last_year": "654"}
    scenarios: Mapping[str, Path] = {"heptarchy-iv": HEPTARCHY_BOARD}
    tabletop = TABLE

    seating = staticmethod(holdings.seating)
    seats = staticmethod(holdings.seats)
    fortunes = staticmethod(holdings.fortunes)
    outcome = staticmethod(holdings.outcome)
    setup = staticmethod(year.setup)
    phase = staticmethod(year.phase)
    resolve = staticmethod(year.resolve)
    view = staticmethod(state.view)
    read = staticmethod(reading.read)
    standing = staticmethod(sheet.standing)
    review = staticmethod(sheet.review)
    form = staticmethod(sheet.form)
    amend = staticmethod(position.amend)
    position = staticmethod(position.position)
    picture = staticmethod(picture.picture)
    suggest = staticmethod(advice.suggest)

    def load_scenario(self, text: str) -> Board:
        board = Board(text)
        if board.coasts:
            raise Refusal(
                f"Heptarchy has no rule for separate coasts, as in {listing(board.coasts)}."
            )
        return board


GAME: Game[State, View, Order] = Heptarchy()
