"""Positions and orders in few words. Each power's are one text, with commas between them."""

from judge.games import default_scenario
from judge.games.diplomacy import GAME
from tests.games.cases import Table

BOARD = default_scenario(GAME)


def board(phase="S1901M", *, centres=None, options=None, scenario=None, **units):
    position = {"phase": phase}
    if units:
        position["units"] = {power: own.split(", ") for power, own in units.items()}
    if centres is not None:
        position["centres"] = {power: own.split() for power, own in centres.items()}
    return Table("diplomacy", position, options=options, scenario=scenario)


def order(table, *, refusals=0, **orders):
    letters = {power: own.replace(", ", "\n") for power, own in orders.items()}
    return table.play(letters, refusals=refusals)


def season(phase="S1901M", *, refusals=0, centres=None, options=None, **orders):
    """Plays the orders, on a board that has just the units to which they are given."""
    forces = {
        power: ", ".join(" ".join(text.split()[:2]) for text in own.split(", ") if text[1] == " ")
        for power, own in orders.items()
    }
    table = board(phase, centres=centres, options=options, **forces)
    return order(table, refusals=refusals, **orders)


def units(table, key="units"):
    return {power: ", ".join(own) for power, own in table.position[key].items()}


def dislodged(table):
    return units(table, "dislodged")
