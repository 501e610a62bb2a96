"""Heptarchy: a Saga campaign for seven kingdoms, on Geoff Bache's board of the British Isles."""

from collections.abc import Mapping
from pathlib import Path

from judge.games.heptarchy import advice, picture, position, reading, sheet, state, year
from judge.games.heptarchy.battles import TABLE
from judge.games.heptarchy.orders import Order
from judge.games.heptarchy.state import Options, State, View
from judge.rules.board import Board
from judge.rules.game import Fortunes, Game, Outcome, Seating


class Heptarchy:
    name = "heptarchy"
    title = "Heptarchy"
    rules_version = 1
    state_type = State
    options_type = Options
    settings: Mapping[str, str] = {}
    trial_options: Mapping[str, str] = {"last_year": "654"}
    scenarios: Mapping[str, Path] = {
        "heptarchy-iv": Path(__file__).parent / "scenarios" / "heptarchy-iv.toml"
    }
    tabletop = TABLE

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
        return Board(text)

    def seating(self, board: Board) -> Seating:
        return Seating(len(board.powers), len(board.powers), board.powers)

    def seats(self, state: State) -> tuple[str, ...]:
        return state.scenario.powers

    def fortunes(self, view: View) -> Fortunes:
        return Fortunes(
            "Cities", {each: len(view.cities_of(each)) for each in view.scenario.powers}
        )

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome


GAME: Game[State, View, Order] = Heptarchy()
