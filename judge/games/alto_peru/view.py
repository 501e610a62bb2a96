"""What one side, or the public, may know."""

from judge.games.alto_peru.orders import Order
from judge.games.alto_peru.state import PublicState, State
from judge.rules.game import Fortunes, included


class View(PublicState, frozen=True, kw_only=True):
    seat: str | None
    own_plans: tuple[Order, ...]


def view(state: State, seat: str | None) -> View:
    return View(
        **included(state, PublicState),
        seat=seat,
        own_plans=state.plans.get(seat, ()) if seat else (),
    )


def fortunes(view: View) -> Fortunes:
    return Fortunes("Political tokens", view.tokens)
