"""Reads standing orders."""

from typing import Literal, get_args

from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.standing import (
    Consent,
    Reaction,
    Redraw,
    Refuges,
    Stance,
    Treaty,
)
from judge.games.napoleonic.reading.parsed import Line
from judge.rules.orders import Illegal


def read_stance(line: Line) -> Order:
    clause = line.clause
    fitting = [each for each in get_args(Reaction) if all(map(clause.has, each.split()))]
    reaction: Reaction = fitting[-1]
    general = clause.find("GENERAL")
    when: Literal["ALWAYS", "NEVER"] | float = "ALWAYS" if clause.has("ALWAYS") else "NEVER"
    if not clause.has(str(when)):
        if reaction in ("SHELTER", "REPEAT", "REGROUP"):
            raise Illegal(f"{reaction} takes ALWAYS or NEVER, and no odds.")
        when = _odds(line)
    nation = line.nation_of(general) if general else line.nation()
    place = clause.find("PLACE") or ""
    if place and not clause.has("FLEET"):
        line.duchy(place)
    return Stance(reaction, when, general or place, nation=nation)


def _odds(line: Line) -> float:
    """From `2`, `1.5`, `1,5` or `3 to 2`."""
    numbers = line.clause.all("NUMBER")
    if len(numbers) < 2:
        return float(line.clause.find("RATIO") or line.count())
    if line.clause.has("DECIMAL_COMMA"):
        odds = round(float(".".join(numbers)), 1)
    else:
        odds = round(line.count() / int(numbers[1]), 1) if int(numbers[1]) else 0
    if not 0 < odds < 10:
        raise Illegal("Give odds from 0.1 to 9.9, as in ODDS 1.5 or ODDS 3 to 2.")
    return odds


def read_refuges(line: Line) -> Order:
    return Refuges(tuple(dict.fromkeys(map(line.duchy, line.places()))), nation=line.nation())


def read_redraw(line: Line) -> Order:
    return Redraw(line.count(), nation=line.nation())


def read_treaty(line: Line) -> Order:
    nation, wishes = line.nation(), tuple(dict.fromkeys(map(line.duchy, line.places())))
    for place in wishes:
        if line.view.scenario.duchies[place].capital:
            raise Illegal(f"{place} is a capital, which is never ceded.")
    return Treaty(line.other_nation(nation), wishes, not wishes, nation=nation)


def read_consent(line: Line) -> Order:
    nation = line.nation()
    return Consent(line.other_nation(nation), line.clause.has("TREATY"), nation=nation)
