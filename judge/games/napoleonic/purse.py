"""A nation's command points in one play."""

from collections import defaultdict

from judge.games.napoleonic.causes import Unplayable, cause
from judge.games.napoleonic.events import Terms, total
from judge.games.napoleonic.orders import Order
from judge.rules.causes import Cause


class Purse:
    """Every price is a whole or a half, so floats are exact. On credit nothing is ever refused."""

    def __init__(self, *, on_credit: bool) -> None:
        self._on_credit = on_credit
        self.income: Terms = ()
        self.spent: float = 0
        self.bills: dict[Order | None, float] = defaultdict(float)
        """What each order has cost. Equal orders share a bill."""
        self.allowances: dict[str, float] = {}
        """What is left of the points that only one general may spend."""
        self.allowed: dict[Order | None, float] = defaultdict(float)
        """How much of each bill those points have paid."""
        self.has_played = False
        self.card_cp = 0

    @property
    def total(self) -> int:
        return total(self.income)

    @property
    def left(self) -> float:
        return self.total - self.spent - sum(self.allowances.values())

    def gain(self, source: Cause, cp: int) -> None:
        if cp:
            self.income += ((source, cp),)

    def check(self, cp: float, general: str = "") -> None:
        means = max(0, self.left) + self.allowances.get(general, 0)
        if cp > means and not self._on_credit:
            raise Unplayable(cause("too_dear", cp=cp, left=means))

    def pay(self, cp: float, order: Order | None, general: str = "") -> None:
        self.check(cp, general)
        if own := min(cp, self.allowances.get(general, 0)):
            self.allowances[general] -= own
            self.allowed[order] += own
        self.spent += cp
        self.bills[order] += cp
