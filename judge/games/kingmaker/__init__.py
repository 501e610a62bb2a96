"""Kingmaker: a Field of Glory campaign of the Wars of the Roses, for 4 to 12 players."""

from collections.abc import Mapping
from pathlib import Path

from judge.games.kingmaker import advice, picture, position, reading, scenario, sheet, turn, view
from judge.games.kingmaker.battles import TABLE
from judge.games.kingmaker.chronicle import battles_fought
from judge.games.kingmaker.draft import pick_order
from judge.games.kingmaker.figures import FIGURES
from judge.games.kingmaker.orders import Order
from judge.games.kingmaker.parties import parties
from judge.games.kingmaker.phrasebook import phrasebook
from judge.games.kingmaker.state import Options, State
from judge.games.kingmaker.view import View
from judge.rules.game import Game


class Kingmaker:
    name = "kingmaker"
    title = "Kingmaker"
    rules_version = 1
    state_type = State
    secret_until_the_end = ()
    secret_fields = ("stances", "marches")
    options_type = Options
    settings: Mapping[str, str] = {}
    trial_options: Mapping[str, str] = {"last_year": "1460"}
    scenarios: Mapping[str, Path] = {
        "england-1455": Path(__file__).parent / "scenarios" / "england-1455.toml"
    }
    tabletop = TABLE
    template_globals: Mapping[str, object] = FIGURES | {"pick_order": pick_order}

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
    phrasebook = staticmethod(phrasebook)
    standing = staticmethod(sheet.standing)
    review = staticmethod(sheet.review)
    form = staticmethod(sheet.form)
    amend = staticmethod(position.amend)
    position = staticmethod(position.position)
    pictured_events = picture.PICTURED
    picture = staticmethod(picture.picture)
    suggest = staticmethod(advice.suggest)


GAME: Game[State, View, Order] = Kingmaker()
