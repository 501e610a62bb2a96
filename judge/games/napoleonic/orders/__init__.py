"""Orders, as values. Each belongs to a nation, since one seat may play several."""

from judge.games.napoleonic.orders.base import Order

__all__ = ["Order"]
