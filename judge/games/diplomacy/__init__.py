"""Diplomacy: Allan B. Calhamer's game for seven powers, by the DATC's preferred rulings."""

from collections.abc import Mapping
from functools import cached_property, partial
from pathlib import Path

from judge.games.diplomacy import (
    advice,
    picture,
    position,
    reading,
    sheet,
    turn,
    view,
    winter,
)
from judge.games.diplomacy.orders import Order
from judge.games.diplomacy.phrasebook import phrasebook
from judge.games.diplomacy.state import Options, State
from judge.games.diplomacy.view import View
from judge.rules.armies import HEPTARCHY_BOARD, holdings
from judge.rules.armies.board import Board
from judge.rules.armies.lesson import lesson
from judge.rules.game import Game


class Diplomacy:
    name = "diplomacy"
    title = "Diplomacy"
    rules_version = 1
    state_type = State
    secret_until_the_end = ()
    secret_fields = ("plans",)
    options_type = Options
    settings: Mapping[str, str] = {}
    trial_options: Mapping[str, str] = {"last_year": "1905"}
    scenarios: Mapping[str, Path] = {
        "standard": Path(__file__).parent / "scenarios" / "standard.toml",
        "heptarchy": HEPTARCHY_BOARD,
    }
    tabletop = None
    rolls_dice = False
    template_globals: Mapping[str, object] = {
        "possible_builds": winter.possible_builds,
        "lesson": lesson,
    }

    load_scenario = staticmethod(Board)
    seating = staticmethod(holdings.seating)
    seats = staticmethod(holdings.seats)
    fortunes = staticmethod(holdings.fortunes)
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

    @cached_property
    def in_brief(self) -> "Diplomacy":
        return _InBrief()


class _InBrief(Diplomacy):
    review = staticmethod(sheet.refusals)
    resolve = staticmethod(partial(turn.resolve, explain=False))


GAME: Game[State, View, Order] = Diplomacy()
