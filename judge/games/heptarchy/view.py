"""What one kingdom, or the public, may know."""

from judge.games.heptarchy.orders import Plan
from judge.games.heptarchy.state import PublicState, State
from judge.rules.game import included


class View(PublicState, frozen=True, kw_only=True):
    seat: str | None
    own_plans: tuple[Plan, ...]


def view(state: State, seat: str | None) -> View:
    own_plans = state.plans.get(seat, ()) if seat else ()
    return View(**included(state, PublicState), seat=seat, own_plans=own_plans)
