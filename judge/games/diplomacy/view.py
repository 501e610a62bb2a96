"""What one power, or the public, may know."""

from judge.games.diplomacy.orders import Plan
from judge.games.diplomacy.state import PublicState, State


class View(PublicState, frozen=True, kw_only=True):
    seat: str | None
    own_plans: tuple[Plan, ...]


def view(state: State, seat: str | None) -> View:
    own_plans = state.plans.get(seat, ()) if seat else ()
    seen = View(**state.public, seat=seat, own_plans=own_plans)
    # Every seat's view has the same units and centres, so these are worked out once.
    known = vars(seen)
    known["occupants"] = state.occupants
    if state.stage == "adjustments":
        known["surpluses"] = state.surpluses
    return seen
