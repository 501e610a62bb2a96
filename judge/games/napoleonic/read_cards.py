"""Reads the orders that play cards and special powers."""

from judge.games.napoleonic.orders import GloryDraw, Order, PlayCard, UsePower
from judge.games.napoleonic.parsed import Line
from judge.rules.reading.phrase import Illegal
from judge.rules.validation import listing


def play(line: Line) -> Order:
    number = int(line.clause.get("NUMBER"))
    return PlayCard(number, nation=line.card(number))


def power(line: Line) -> Order:
    name, nation = line.clause.get("SPECIAL"), line.nation()
    specials = line.view.scenario.nations[nation].specials
    if name not in specials:
        raise Illegal(f"{nation} has no {name}. It has {listing(specials) or 'no special power'}.")
    return UsePower(name, nation=nation)


def glory(line: Line) -> Order:
    return GloryDraw(nation=line.nation())
