"""Turns a parsed line into the game's orders and reports, or says why it is illegal."""

from collections.abc import Callable, Mapping
from functools import partial

from judge.games.dragon_king import (
    read_builds,
    read_marches,
    read_reports,
    read_rosters,
    read_standing,
    read_voyages,
)
from judge.games.dragon_king.view import View
from judge.games.dragon_king.vocabulary import pieces, vocabulary
from judge.resources import shipped
from judge.rules.orders import Illegal, Reading
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Built
from judge.rules.reading.reader import Reader

_Readers = Mapping[str, Callable[[View, Clause], Built]]

_READER = Reader(
    shipped("grammars") / "dragon-king.lark",
    '"BUILD 2 Heavy Foot FOR Red", "MOVE Red TO C4" or "BATTLE C4 U1 7, U2 ROUTED 4"',
)


def read(view: View, line: str) -> list[Reading]:
    line = read_rosters.with_boxes_in_words(line)
    return _READER.read(line, vocabulary(view, line), partial(_build, view), partial(pieces, view))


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
    "no_moves": read_marches.read_no_moves,
    "holds": read_marches.read_holds,
    "load": read_voyages.read_load,
    "sail": read_voyages.read_sail,
    "supply": read_voyages.read_supply,
}
