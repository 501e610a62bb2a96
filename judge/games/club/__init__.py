"""The club game: a home-made campaign, whose scenario is its rules."""

from collections.abc import Mapping
from pathlib import Path

from judge.games.club import advice, chronicle, hooks, picture, position, sheet, telling, turn, view
from judge.games.club.battles.table import TABLE, blank_lines, unreported_losses
from judge.games.club.book import chapters
from judge.games.club.book.effects import sentence
from judge.games.club.file.load import load_scenario
from judge.games.club.formulas.english import working_in_english
from judge.games.club.orders import Order
from judge.games.club.reading import phrasebook, read
from judge.games.club.state import Options, State
from judge.games.club.values import number_in, plural, shown
from judge.games.club.view import View
from judge.rules.game import Game
from judge.rules.home_made import HomeMade

_RECIPES = "conquest league ladder realms banners empires hidden-march umpired".split()


class Club:
    name = "club"
    title = "A club's own campaign"
    rules_version = 2
    state_type = State
    options_type = Options
    settings: Mapping[str, str] = {}
    trial_options: Mapping[str, str] = {"last_turn": "30"}
    scenarios: Mapping[str, Path] = {
        name: Path(__file__).parent / "scenarios" / f"{name}.toml" for name in _RECIPES
    }
    tabletop = TABLE
    home_made: HomeMade = hooks
    template_globals: Mapping[str, object] = {
        "working": working_in_english,
        "number": lambda value: shown(number_in(value)),
        "plural": plural,
        "sentence": sentence,
        "tell": telling,
        "chapters": chapters,
        "blank_lines": blank_lines,
        "unreported_losses": unreported_losses,
    }

    load_scenario = staticmethod(load_scenario)
    seats = staticmethod(turn.seats)
    setup = staticmethod(turn.setup)
    phase = staticmethod(turn.phase)
    resolve = staticmethod(turn.resolve)
    outcome = staticmethod(turn.outcome)
    fortunes = staticmethod(view.fortunes)
    parties = staticmethod(view.parties)
    view = staticmethod(view.view)
    read = staticmethod(read)
    phrasebook = staticmethod(phrasebook.phrasebook)
    standing = staticmethod(sheet.standing)
    review = staticmethod(sheet.review)
    form = staticmethod(sheet.form)
    amend = staticmethod(position.amend)
    position = staticmethod(position.position)
    pictured_events = picture.PICTURED
    picture = staticmethod(picture.picture)
    suggest = staticmethod(advice.suggest)
    battles_fought = staticmethod(chronicle.battles_fought)

    seating = staticmethod(turn.seating)
    options_in_force = staticmethod(turn.options_in_force)


GAME: Game[State, View, Order] = Club()
