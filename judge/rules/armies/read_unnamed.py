"""Finds the units meant by an order that names none, such as `retreat to Ruhr`."""

from collections.abc import Sequence

from judge.rules.armies.board import Unit
from judge.rules.armies.holdings import Holdings
from judge.rules.armies.parsed import Named, places
from judge.rules.orders import Illegal
from judge.rules.reading.grammar import Clause
from judge.rules.wording import listing

TO_EVERY_UNIT = ("all_stand", "all_act")


def every_unit(holdings: Holdings, seat: str, clause: Clause) -> list[Unit]:
    """The units that a line such as `All units hold` keeps where they are."""
    if clause.rule == "all_act":
        raise Illegal("Give each unit an order of its own, starting with where it is.")
    return holdings.units_of(seat)


def retreating_unit(holdings: Holdings, beaten: Sequence[Unit], clause: Clause) -> Named:
    """The only one of these units, or else the only one beside the places named."""
    choices = [choice.space for choice in places(clause)]
    near = [unit for unit in beaten if set(choices) <= set(holdings.scenario.landings(unit))]
    fitting = near or beaten
    if len(fitting) == 1:
        return Named(fitting[0].space, None, None)
    spaces = [unit.space for unit in fitting] or ["..."]
    lines = listing((f'"RETREAT {space} TO {" ELSE ".join(choices)}"' for space in spaces), "or")
    raise Illegal(f"From where? Write {lines}.")


def which_to_remove(units: Sequence[Unit], verb: str) -> Illegal:
    lines = listing((f'"{verb} {unit.text}"' for unit in units), "or")
    return Illegal(f"Which unit? Write {lines}.")


def check_no_removal_is_due(holdings: Holdings, seat: str) -> None:
    if holdings.season == "Winter" and holdings.surplus(seat) < 0:
        raise which_to_remove(holdings.units_of(seat), "REMOVE")
