"""Kingmaker: a Field of Glory campaign of the Wars of the Roses, for 4 to 12 players."""

from collections.abc import Mapping
from pathlib import Path
from typing import get_args

from judge.games.kingmaker import advice, picture, position, reading, sheet, state, year
from judge.games.kingmaker.battles import TABLE
from judge.games.kingmaker.orders import House, Order
from judge.games.kingmaker.scenario import FEWEST_PLAYERS, Realm
from judge.games.kingmaker.state import Options, State, View
from judge.rules.game import Fortunes, Game, Outcome, Seating


class Kingmaker:
    name = "kingmaker"
    title = "Kingmaker"
    rules_version = 1
    state_type = State
    options_type = Options
    settings: Mapping[str, str] = {}
    trial_options: Mapping[str, str] = {"last_year": "1460"}
    scenarios: Mapping[str, Path] = {
        "england-1455": Path(__file__).parent / "scenarios" / "england-1455.toml"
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

    def load_scenario(self, text: str) -> Realm:
        return Realm(text)

    def seating(self, realm: Realm) -> Seating:
        return Seating(FEWEST_PLAYERS, len(realm.lords))

    def seats(self, state: State) -> tuple[str, ...]:
        return state.seats

    def fortunes(self, view: View) -> Fortunes:
        houses = [view.house_at(place) for place in view.control]
        return Fortunes("Places held", {house: houses.count(house) for house in get_args(House)})

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome


GAME: Game[State, View, Order] = Kingmaker()
