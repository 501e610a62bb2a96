"""A caretaker's orders: take the sure token, and proclaim at even odds or better."""

from judge.games.alto_peru.orders import DEFAULT_ACTION, Action, Order, Proclaim, Refrain
from judge.games.alto_peru.politics import obstacle
from judge.games.alto_peru.view import View
from judge.rules.dice import Dice

_EVEN_ODDS = 3


def suggest(view: View, dice: Dice) -> str:
    seat = view.seat
    if seat is None:
        return ""
    action = Action(("FORCE",)) if view.options.victory == "tokens" else DEFAULT_ACTION
    orders: list[Order]
    if view.winner != seat:
        # Like players, caretakers sometimes write ahead and sometimes wait to be asked.
        orders = [action, Proclaim(_EVEN_ODDS)] if dice.roll(2, "in-advance") == 1 else []
    elif view.stage == "action":
        orders = [action if view.possible(seat) else Action(("NONE",))]
    else:
        orders = [Proclaim() if view.capital(seat).total >= _EVEN_ODDS else Refrain()]
    return "\n".join(order.text for order in orders if not obstacle(view, seat, order))
