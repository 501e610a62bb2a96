"""Heptarchy: a Saga campaign for seven kingdoms, on Geoff Bache's board of the British Isles."""

from collections.abc import Mapping
from pathlib import Path

from judge.games.heptarchy import advice, picture, position, reading, scenario, sheet, turn, view
from judge.games.heptarchy.battles import TABLE
from judge.games.heptarchy.chronicle import battles_fought
from judge.games.heptarchy.orders import Order
from judge.games.heptarchy.phrasebook import phrasebook
from judge.games.heptarchy.retreats import refuges
from judge.games.heptarchy.state import Options, State, options_in_force
from judge.games.heptarchy.view import View
from judge.rules.armies import HEPTARCHY_BOARD, holdings
from judge.rules.armies.lesson import lesson
from judge.rules.game import Game


class Heptarchy:
    name = "heptarchy"
    title = "Heptarchy"
    rules_version = 2
    state_upgrades = (scenario.leave_victory_to_the_board,)
    scenario_upgrades = (scenario.keep_nineteen_to_win,)
    state_type = State
    secret_until_the_end = ()
    secret_fields = ("plans",)
    options_type = Options
    settings: Mapping[str, str] = {}
    trial_options: Mapping[str, str] = {"last_year": "654"}
    scenarios: Mapping[str, Path] = {"heptarchy-iv": HEPTARCHY_BOARD}
    tabletop = TABLE
    template_globals: Mapping[str, object] = {"refuges": refuges, "lesson": lesson}

    load_scenario = staticmethod(scenario.load_scenario)
    options_in_force = staticmethod(options_in_force)
    seating = staticmethod(holdings.seating)
    seats = staticmethod(holdings.seats)
    fortunes = staticmethod(holdings.fortunes)
    battles_fought = staticmethod(battles_fought)
    view = staticmethod(view.view)
    setup = staticmethod(turn.setup)
    phase = staticmethod(turn.phase)
    resolve = staticmethod(turn.resolve)
    outcome = staticmethod(holdings.outcome)
    read = staticmethod(reading.read)
    branches = reading.BRANCHES
    phrasebook = staticmethod(phrasebook)
    standing = staticmethod(sheet.standing)
    review = staticmethod(sheet.review)
    form = staticmethod(sheet.form)
    amend = staticmethod(position.amend)
    position = staticmethod(position.position)
    pictured_events = picture.PICTURED
    picture = staticmethod(picture.picture)
    suggest = staticmethod(advice.suggest)


GAME: Game[State, View, Order] = Heptarchy()
