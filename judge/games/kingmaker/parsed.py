"""What the readers of orders and of reports share."""

from judge.games.kingmaker.orders import HOUSES, House
from judge.games.kingmaker.state import Lord
from judge.games.kingmaker.view import View
from judge.rules.orders import Illegal
from judge.rules.reading.grammar import Clause


def house_in(clause: Clause) -> House | None:
    return next((house for house in HOUSES if clause.has(house.upper())), None)


def in_play(view: View, name: str, said_to_be: House | None = None) -> Lord:
    lord = next((lord for lord in view.lords if lord.name == name), None)
    if lord is None:
        raise Illegal(f"{name} is not in play: nobody has picked him.", unlikely=True)
    if said_to_be not in (None, lord.house):
        raise Illegal(f"{name} is for {lord.house}, not {said_to_be}.")
    return lord


def whereabouts(lord: Lord) -> str:
    return f"at {lord.place}" if lord.place else f"in the countryside of {lord.area}"
