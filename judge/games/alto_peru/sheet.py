"""A side's sheet as a whole: what carries over, what is missing, and a form to start from."""

from collections.abc import Sequence

from judge.games.alto_peru.orders import DEFAULT_ACTION, Action, Order, Refrain
from judge.games.alto_peru.politics import obstacle
from judge.games.alto_peru.view import View
from judge.rules.orders import Remark
from judge.rules.wording import listing


def standing(view: View) -> list[Order]:
    return [plan for plan in view.own_plans if view.seat and not obstacle(view, view.seat, plan)]


def review(view: View, orders: Sequence[Order]) -> list[Remark]:
    default = _default(view)
    if default is None or any(order.key == default.key for order in orders):
        return []
    return [Remark("missing", f"If the phase ends without your {view.stage}: {default.text}.")]


def form(view: View) -> str:
    default = _default(view)
    if default is None or view.seat is None:
        return ""
    if isinstance(default, Action):
        choices = listing((*view.possible(view.seat), "NONE"), "or")
        return f"# Choose {choices}\n{default.text}"
    return f"# To proclaim, change the next line to PROCLAIM\n{default.text}"


def _default(view: View) -> Order | None:
    """What silence would order, if this side has something to decide now."""
    if view.seat is None or view.seat != view.winner or view.stage == "end":
        return None
    if view.stage == "proclamation":
        return Refrain()
    possible = view.possible(view.seat)
    return Action(tuple(deed for deed in DEFAULT_ACTION.choices if deed in possible) or ("NONE",))
