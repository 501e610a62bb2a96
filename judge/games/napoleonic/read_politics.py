"""Reads the orders that concern war and peace."""

from judge.games.napoleonic.orders import Order, Peace
from judge.games.napoleonic.parsed import Line
from judge.rules.reading.phrase import Illegal


def peace(line: Line) -> Order:
    nation = line.nation()
    if not line.view.options.peace:
        raise Illegal("This campaign has no peace roll.")
    if line.count() != 1 or nation != line.view.seat:
        raise Illegal("Each player can move the peace die by 1, with a card of his own power.")
    return Peace(1 if line.clause.has("PLUS") else -1, nation=nation)
