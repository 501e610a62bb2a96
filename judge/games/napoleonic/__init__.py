"""The Napoleonic Wars: a card-driven struggle for Europe, for 5 to 9 players."""

from collections.abc import Mapping
from pathlib import Path

from judge.games.napoleonic import (
    advice,
    figures,
    phrasebook,
    picture,
    position,
    reading,
    scenario,
    sheet,
    turn,
    view,
)
from judge.games.napoleonic.chronicle import battles_fought
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.parties import parties
from judge.games.napoleonic.state import Options, State
from judge.games.napoleonic.view import View
from judge.rules.game import Game


class Napoleonic:
    name = "napoleonic"
    title = "The Napoleonic Wars"
    rules_version = 2
    state_type = State
    secret_until_the_end = ("orders",)
    options_type = Options
    settings: Mapping[str, str] = {}
    trial_options: Mapping[str, str] = {"last_turn": "2", "peace": "no"}
    scenarios: Mapping[str, Path] = {
        "europe-1805": Path(__file__).parent / "scenarios" / "europe-1805.toml"
    }
    tabletop = None
    template_globals = figures.FIGURES
    pictured_events = picture.PICTURED_EVENTS

    load_scenario = staticmethod(position.load_scenario)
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
    parties = staticmethod(parties)
    doubt_after = staticmethod(reading.doubt_after)
    phrasebook = staticmethod(phrasebook.phrasebook)
    standing = staticmethod(sheet.standing)
    review = staticmethod(sheet.review)
    form = staticmethod(sheet.form)
    amend = staticmethod(position.amend)
    position = staticmethod(position.position)
    picture = staticmethod(picture.picture)
    suggest = staticmethod(advice.suggest)


GAME: Game[State, View, Order] = Napoleonic()
