"""The Napoleonic Wars: a card-driven struggle for Europe, for 5 to 9 players."""

from collections.abc import Mapping
from pathlib import Path

from judge.games.napoleonic import advice, picture, position, reading, sheet, turn, view
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.scenario import Scenario
from judge.games.napoleonic.state import Options, State
from judge.games.napoleonic.view import View
from judge.rules.game import Fortunes, Game, Outcome, Seating


class Napoleonic:
    name = "napoleonic"
    title = "The Napoleonic Wars"
    rules_version = 1
    state_type = State
    options_type = Options
    settings: Mapping[str, str] = {}
    trial_options: Mapping[str, str] = {"last_turn": "2", "peace": "no"}
    scenarios: Mapping[str, Path] = {
        "europe-1805": Path(__file__).parent / "scenarios" / "europe-1805.toml"
    }
    tabletop = None

    setup = staticmethod(turn.setup)
    phase = staticmethod(turn.phase)
    resolve = staticmethod(turn.resolve)
    view = staticmethod(view.view)
    read = staticmethod(reading.read)
    standing = staticmethod(sheet.standing)
    review = staticmethod(sheet.review)
    form = staticmethod(sheet.form)
    amend = staticmethod(position.amend)
    suggest = staticmethod(advice.suggest)
    picture = staticmethod(picture.picture)

    def load_scenario(self, text: str) -> Scenario:
        scenario = Scenario(text)
        position.opening_world(scenario)
        return scenario

    position = staticmethod(position.position)

    def seating(self, scenario: Scenario) -> Seating:
        """The majors come first, as the seats that are always filled."""
        minors = (name for name in scenario.nations if name not in scenario.majors)
        return Seating(len(scenario.majors), len(scenario.nations), (*scenario.majors, *minors))

    def seats(self, state: State) -> tuple[str, ...]:
        return state.seats

    def fortunes(self, view: View) -> Fortunes:
        return Fortunes("Victory points", {seat: view.scores[seat].total for seat in view.seats})

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome


GAME: Game[State, View, Order] = Napoleonic()
