"""Empires of the Dragon King: a Dragon Rampant campaign on a hex map, for two to eight kingdoms."""

from collections.abc import Mapping
from pathlib import Path

from judge.games.dragon_king import (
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
from judge.games.dragon_king.chronicle import battles_fought
from judge.games.dragon_king.combat.battles import TABLE
from judge.games.dragon_king.orders import Order
from judge.games.dragon_king.parties import parties
from judge.games.dragon_king.state import Options, State
from judge.games.dragon_king.troops import TROOPS
from judge.games.dragon_king.view import View
from judge.rules.game import Game
from judge.rules.reading.numbers import NUMBER_WORDS


class DragonKing:
    name = "dragon-king"
    title = "Empires of the Dragon King"
    rules_version = 2
    state_type = State
    secret_until_the_end = ()
    secret_fields = ("standing",)
    options_type = Options
    settings: Mapping[str, str] = {}
    trial_options: Mapping[str, str] = {}
    scenarios: Mapping[str, Path] = {
        "sundered-empire": Path(__file__).parent / "scenarios" / "sundered-empire.txt"
    }
    tabletop = TABLE
    pictured_events = picture.PICTURED_EVENTS
    template_globals = vars(figures) | {"TROOPS": TROOPS, "NUMBER_WORDS": NUMBER_WORDS}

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
    parties = staticmethod(parties)
    phrasebook = staticmethod(phrasebook.phrasebook)
    standing = staticmethod(sheet.standing)
    review = staticmethod(sheet.review)
    form = staticmethod(sheet.form)
    amend = staticmethod(position.amend)
    position = staticmethod(position.position)
    picture = staticmethod(picture.picture)
    suggest = staticmethod(advice.suggest)


GAME: Game[State, View, Order] = DragonKing()
