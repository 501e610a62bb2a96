"""A phase as it is being played: the state so far, what has happened, and the dice."""

from judge.games.alto_peru.events import OrderLapsed
from judge.games.alto_peru.orders import Order
from judge.games.alto_peru.state import State
from judge.rules.causes import Cause
from judge.rules.phase_in_play import PhaseInPlay


class Play(PhaseInPlay[State]):
    def drop_plan(self, seat: str, order: Order) -> None:
        left = tuple(other for other in self.state.plans.get(seat, ()) if other != order)
        plans = self.state.plans | {seat: left}
        self.change(plans={side: planned for side, planned in plans.items() if planned})

    def lapse(self, seat: str, order: Order, reason: Cause) -> None:
        self.drop_plan(seat, order)
        self.tell(OrderLapsed(order.text, reason, audience=(seat,)))
