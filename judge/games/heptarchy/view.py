"""What one kingdom, or the public, may know."""

from judge.games.heptarchy.orders import Plan
from judge.games.heptarchy.state import Situation, State
from judge.rules.game import included


class View(Situation, frozen=True, kw_only=True):
    seat: str | None
    own_plans: tuple[Plan, ...]


def view(state: State, seat: str | None) -> View:
    return View(
        **included(state, Situation), seat=seat, own_plans=state.plans.get(seat, ()) if seat else ()
    )
