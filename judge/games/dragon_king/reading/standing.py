"""Reads the orders that can be given in any phase."""

from judge.games.dragon_king.orders import Ally, Rename, Reroll, Retreat, Switch
from judge.games.dragon_king.reading.parsed import hexes_in, own_army, own_unit
from judge.games.dragon_king.reading.titles import checked_title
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


def read_rename(view: View, clause: Clause) -> Built:
    if clause.has("FLEET"):
        raise Illegal("Fleets go by their numbers. Only armies and units bear names.")
    piece = clause.find("ARMY") or own_unit(view, clause.get("UNIT"))[1].id
    if view.stage == "battles" and clause.has("ARMY"):
        own_army(view, piece)
    return Rename(piece, checked_title(view, clause.get("TITLE")))
