"""Alto Peru: a mapless campaign of battles, morale and politics, for two sides."""

from collections.abc import Mapping
from pathlib import Path

from judge.games.alto_peru import advice, picture, position, reading, scenario, sheet, state, turn
from judge.games.alto_peru.battles import TABLE
from judge.games.alto_peru.orders import Order
from judge.games.alto_peru.scenario import Scenario
from judge.games.alto_peru.state import Options, State, View
from judge.rules.game import Fortunes, Game, Seating


class AltoPeru:
    name = "alto-peru"
    title = "Alto Peru"
    rules_version = 1
    state_type = State
    options_type = Options
    settings: Mapping[str, str] = {"deadline": "none"}
    trial_options: Mapping[str, str] = {}
    scenarios: Mapping[str, Path] = {
        "alto-peru": Path(__file__).parent / "scenarios" / "alto-peru.toml"
    }
    tabletop = TABLE

    load_scenario = staticmethod(scenario.load_scenario)
    setup = staticmethod(turn.setup)
    phase = staticmethod(turn.phase)
    resolve = staticmethod(turn.resolve)
    outcome = staticmethod(turn.outcome)
    view = staticmethod(state.view)
    read = staticmethod(reading.read)
    standing = staticmethod(sheet.standing)
    review = staticmethod(sheet.review)
    form = staticmethod(sheet.form)
    amend = staticmethod(position.amend)
    position = staticmethod(position.position)
    picture = staticmethod(picture.picture)
    suggest = staticmethod(advice.suggest)

    def seating(self, scenario: Scenario) -> Seating:
        return Seating(2, 2, scenario.seats)

    def fortunes(self, view: View) -> Fortunes:
        return Fortunes("Political tokens", view.tokens)

    def seats(self, state: State) -> tuple[str, ...]:
        return state.scenario.seats


GAME: Game[State, View, Order] = AltoPeru()
