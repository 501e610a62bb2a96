"""Turns a parsed line into the game's orders and reports, or says why it is illegal."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from judge.games.dragon_king import (
    read_builds,
    read_marches,
    read_reports,
    read_rosters,
    read_standing,
    read_voyages,
)
from judge.games.dragon_king.battles import TABLE
from judge.games.dragon_king.troops import ARMY_NAMES, BASIC
from judge.games.dragon_king.view import View
from judge.resources import shipped
from judge.rules.battles.lines import battle_vocabulary
from judge.rules.orders import Illegal, Reading
from judge.rules.reading.grammar import Clause
from judge.rules.reading.names import Names, cached_names
from judge.rules.reading.numbers import NUMBER_WORDS
from judge.rules.reading.phrase import Built
from judge.rules.reading.reader import MAX_LINE, Reader
from judge.rules.reading.words import split_words

_Readers = Mapping[str, Callable[[View, Clause], Built]]

_READER = Reader(
    shipped("grammars") / "dragon-king.lark",
    '"BUILD 2 Heavy Foot FOR Red", "MOVE Red TO C4" or "BATTLE C4 U1 7, U2 ROUTED 4"',
)
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII")
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
_ARMIES = Names(
    "army",
    {
        name: (f"{name} Army", f"Army {name}", f"Army {n}", f"Army {roman}", f"{ordinal} Army")
        for n, (name, roman, ordinal) in enumerate(
            zip(ARMY_NAMES, _NUMERALS, _ORDINALS, strict=True), start=1
        )
    },
)
_TROOPS = Names(
    "kind of unit",
    {
        troop.name: tuple(
            name
            for plural in (troop.name, troop.name.replace("Light", "Lt").replace("Warb", "B"))
            for name in (plural, plural.removesuffix("s"))
        )
        for troop in BASIC
    },
)
# Unlike a bare figure, these may also follow the kind of unit: `Scouts x2`, `Scouts two`.
_COUNTS = Names("number", {str(n): (f"{n}x", f"x{n}", NUMBER_WORDS[n]) for n in range(1, 11)})
# The reader skips these, and yet `Red Ash` is a march where `Red is at Ash` is not.
_WHEREABOUTS = {"is", "was", "at", "in", "on", "and", "("}


def read(view: View, line: str) -> list[Reading]:
    battles = TABLE.battles(view)
    fighters = (f.name for battle in battles for f in battle.fields if f.default is None)
    vocabulary = battle_vocabulary(battles) | {
        "PLACE": view.scenario.places,
        "ORIGIN": view.scenario.places,
        "ARMY": _ARMIES,
        "TROOP": _TROOPS,
        "KIND": _TROOPS,
        "COUNT": _COUNTS,
        "KINGDOM": _names("kingdom", view.seats),
        "UNIT": _names("unit", (unit.id for force in view.forces for unit in force.units)),
        "FLEET": cached_names("fleet", tuple((f.id, (f"Fleet {f.id}",)) for f in view.fleets)),
        "FIGHTER": _names("unit in a battle", fighters),
    }
    if _WHEREABOUTS.isdisjoint(word.folded for word in split_words(line[:MAX_LINE])):
        vocabulary["GOAL"] = view.scenario.places
    return _READER.read(read_rosters.with_boxes_in_words(line), vocabulary, partial(_build, view))


def _names(noun: str, names: Iterable[str]) -> Names:
    return cached_names(noun, tuple((name, ()) for name in names))


def _build(view: View, line: Clause) -> Built:
    clause = line.need()
    if clause.rule in _REPORTS:
        return _REPORTS[clause.rule](view, clause)
    if view.stage == "over":
        raise Illegal("The campaign is over.")
    if view.seat is None:
        raise Illegal("Only a player can give that order.")
    if clause.rule in _STANDING:
        return _STANDING[clause.rule](view, clause)
    if view.stage == "battles":
        raise Illegal("Builds and moves wait until this turn's battles are settled.")
    if view.stage == "muster" and clause.rule in _MOVES:
        raise Illegal("The muster is only for buying and placing. Moves start in turn 1.")
    return {**_PURCHASES, **_MOVES}[clause.rule](view, clause)


_REPORTS: _Readers = {
    "battle_line": read_reports.read_result,
    "roster": read_rosters.read_roster,
    "losses": read_rosters.read_roster,
    "unscathed": read_rosters.read_unscathed,
    "nameless": read_rosters.read_nameless,
    "leader": read_reports.read_leader,
}
_STANDING: _Readers = {
    "ally": read_standing.read_ally,
    "switch": read_standing.read_switch,
    "reroll": read_standing.read_reroll,
    "retreat": read_standing.read_retreat,
}
_PURCHASES: _Readers = {
    "buy": read_builds.read_buy,
    "wish_list": read_builds.read_wish_list,
    "raise_army": read_builds.read_raise_army,
    "launch": read_builds.read_launch,
    "garrison": read_builds.read_garrison,
    "disband": read_builds.read_disband,
}
_MOVES: _Readers = {
    "rebuild": read_builds.read_rebuild,
    "assign": read_marches.read_assign,
    "drop": read_marches.read_assign,
    "march": read_marches.read_march,
    "marches": read_marches.read_several,
    "together": read_marches.read_together,
    "counted_march": read_marches.read_counted_march,
    "second_choice": read_marches.read_second_choice,
    "hold": read_marches.read_hold,
    "holds": read_marches.read_holds,
    "load": read_voyages.read_load,
    "sail": read_voyages.read_sail,
    "supply": read_voyages.read_supply,
}
