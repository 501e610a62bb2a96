"""Alto Peru: a mapless campaign of battles, morale and politics, for two sides."""

from collections.abc import Mapping
from pathlib import Path

from judge.games.alto_peru import advice, picture, position, reading, scenario, sheet, turn, view
from judge.games.alto_peru.battles import TABLE
from judge.games.alto_peru.chronicle import battles_fought
from judge.games.alto_peru.figures import FIGURES
from judge.games.alto_peru.orders import DEFAULT_ACTION, Order
from judge.games.alto_peru.phrasebook import phrasebook
from judge.games.alto_peru.state import Options, State
from judge.games.alto_peru.view import View
from judge.rules.game import Game


class AltoPeru:
    name = "alto-peru"
    title = "Alto Peru"
    rules_version = 1
    state_type = State
    secret_until_the_end = ()
    secret_fields = ("plans",)
    options_type = Options
    settings: Mapping[str, str] = {"deadline": "none"}
    trial_options: Mapping[str, str] = {}
    scenarios: Mapping[str, Path] = {
        "alto-peru": Path(__file__).parent / "scenarios" / "alto-peru.toml"
    }
    tabletop = TABLE
    template_globals: Mapping[str, object] = FIGURES | {"default_deeds": DEFAULT_ACTION.choices}

    load_scenario = staticmethod(scenario.load_scenario)
    seating = staticmethod(scenario.seating)
    seats = staticmethod(turn.seats)
    fortunes = staticmethod(view.fortunes)
    battles_fought = staticmethod(battles_fought)
    view = staticmethod(view.view)
    setup = staticmethod(turn.setup)
    phase = staticmethod(turn.phase)
    resolve = staticmethod(turn.resolve)
    outcome = staticmethod(turn.outcome)
    read = staticmethod(reading.read)
    phrasebook = staticmethod(phrasebook)
    standing = staticmethod(sheet.standing)
    review = staticmethod(sheet.review)
    form = staticmethod(sheet.form)
    amend = staticmethod(position.amend)
    position = staticmethod(position.position)
    pictured_events = picture.PICTURED
    picture = staticmethod(picture.picture)
    suggest = staticmethod(advice.suggest)


GAME: Game[State, View, Order] = AltoPeru()
