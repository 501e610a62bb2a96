"""What one player, or the public, may know."""

from judge.games.kingmaker.orders import HOUSES, March, Stance
from judge.games.kingmaker.state import PublicState, State
from judge.rules.game import Fortunes, included


class View(PublicState, frozen=True, kw_only=True):
    seat: str | None
    own_stances: tuple[Stance, ...]
    own_marches: tuple[March, ...]


def view(state: State, seat: str | None) -> View:
    own = [lord.name for lord in state.lords_of(seat)]
    return View(
        **included(state, PublicState),
        seat=seat,
        own_stances=tuple(stance for stance in state.stances if stance.lord in own),
        own_marches=tuple(march for march in state.marches if march.lord in own),
    )


def fortunes(view: View) -> Fortunes:
    return Fortunes("Places held", {house: view.places_held_by(house) for house in HOUSES})
