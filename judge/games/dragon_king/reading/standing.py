"""Reads standing orders."""

from judge.games.dragon_king.orders import Ally, Reroll, Retreat, Switch
from judge.games.dragon_king.reading.parsed import hexes_in
from judge.games.dragon_king.view import View
from judge.rules.orders import Illegal
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Built

_TRAIT_ROLLS = range(3, 19)


def read_ally(view: View, clause: Clause) -> Built:
    if (kingdom := clause.get("KINGDOM")) == view.seat:
        raise Illegal(f"You are {kingdom}. Name another kingdom.")
    return Ally(kingdom, wanted=not clause.has("NO") and not clause.has("BREAK"))


def read_switch(view: View, clause: Clause) -> Built:
    return Switch("LOOT" if clause.has("LOOT") else "WALLS", on=not clause.has("NO"))


def read_reroll(view: View, clause: Clause) -> Built:
    if (below := int(clause.find("NUMBER") or _TRAIT_ROLLS[0])) not in _TRAIT_ROLLS:
        raise Illegal("A trait is rolled on three dice, so give a number from 3 to 18.")
    return Reroll(below)


def read_retreat(view: View, clause: Clause) -> Built:
    named = clause.child("troops") or clause
    if named.has("UNIT"):
        raise Illegal('Name an army, or write "RETREAT ALL TOWARD" and a place.')
    return Retreat(named.find("ARMY"), view.scenario.name(hexes_in(view, clause)[0]))
