"""Turns a parsed line into the game's orders and reports, or says why it is illegal."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from judge.games.dragon_king.reading import builds, marches, reports, rosters, standing, voyages
from judge.games.dragon_king.reading.echoes import ECHOES
from judge.games.dragon_king.reading.long_lists import read_lists
from judge.games.dragon_king.reading.own_words import own_words
from judge.games.dragon_king.reading.vocabulary import pieces, vocabulary
from judge.games.dragon_king.view import View
from judge.resources import shipped
from judge.rules.orders import Illegal, Reading
from judge.rules.reading.grammar import Clause
from judge.rules.reading.names import Names
from judge.rules.reading.phrase import Built
from judge.rules.reading.reader import MAX_LINE, Reader
from judge.rules.reading.splits import Vocabulary
from judge.rules.reading.words import tidy

_Readers = Mapping[str, Callable[[View, Clause], Built]]

_READER = Reader(shipped("grammars") / "dragon-king.lark")


def read(view: View, line: str) -> list[Reading]:
    return ECHOES.read(line, partial(_read_own_words, view)) or _read_own_words(view, line)


def _read_own_words(view: View, line: str) -> list[Reading]:
    """The grammar gets one made-up word for each stretch of them."""
    spots = own_words(view, line) if len(line) <= MAX_LINE else []
    by_word = {f"zq{number}zq": spot for number, spot in enumerate(spots)}
    plainer = line
    for word, spot in reversed(by_word.items()):
        plainer = f"{plainer[: spot.start].rstrip(', ')} {word}{plainer[spot.end :]}"
    names = {
        kind.upper(): Names(
            kind, {}, codes={w: s.value for w, s in by_word.items() if s.kind == kind}
        )
        for kind in {spot.kind for spot in spots}
    }

    def as_typed(text: str) -> str:
        for word, spot in by_word.items():
            text = text.replace(word, line[spot.start : spot.end])
        return text

    plainer = rosters.with_marks_in_words(plainer)
    read_plainly = partial(_read, view, names)
    readings = read_lists(view, plainer, read_plainly) or read_plainly(plainer)
    if plainer != line and len(readings) == 1 and len(line) <= MAX_LINE:
        readings = [replace(readings[0], typed=tidy(line))]
    return [_reworded(reading, as_typed) for reading in readings] if spots else readings


def _reworded(reading: Reading, reword: Callable[[str], str]) -> Reading:
    if problem := reading.problem:
        suggestion = problem.suggestion and reword(problem.suggestion)
        problem = replace(problem, reason=reword(problem.reason), suggestion=suggestion)
    return replace(reading, typed=reword(reading.typed), problem=problem)


def _read(view: View, own_names: Vocabulary, line: str) -> list[Reading]:
    names, build = {**vocabulary(view, line), **own_names}, partial(_build, view)
    return _READER.read(line, names, build, partial(pieces, view), lambda: [_example(view)])


def _example(view: View) -> str:
    """One for the open phase, with the seat's own pieces."""
    seat = view.seat or view.seats[0]
    capital = view.scenario.capital(seat)
    for clash in view.clashes.values():
        for unit in (unit for party in clash.parties if party.seat == seat for unit in party.units):
            return f"BATTLE {clash.at} {unit.id} {unit.sp}"
    for force in view.forces_of(seat) if view.stage == "moves" else ():
        if force.units and not force.aboard and (near := view.scenario.land_around[force.at]):
            return f"MOVE {force.name} TO {near[0]}"
    if view.stage == "muster":
        return f"BUILD 2 Heavy Foot AT {capital.name}"
    return f"RETREAT ALL TOWARD {capital.name}"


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
    "battle_line": reports.read_result,
    "roster": rosters.read_roster,
    "losses": rosters.read_roster,
    "unscathed": rosters.read_unscathed,
    "leader": reports.read_leader,
    "leaders": reports.read_leaders,
}
_STANDING: _Readers = {
    "ally": standing.read_ally,
    "switch": standing.read_switch,
    "reroll": standing.read_reroll,
    "retreat": standing.read_retreat,
    "rename": standing.read_rename,
}
_PURCHASES: _Readers = {
    "buy": builds.read_buy,
    "wish_list": builds.read_wish_list,
    "raise_army": builds.read_raise_army,
    "launch": builds.read_launch,
    "garrison": builds.read_garrison,
    "disband": builds.read_disband,
}
_MOVES: _Readers = {
    "rebuild": builds.read_rebuild,
    "assign": marches.read_assign,
    "drop": marches.read_assign,
    "march": marches.read_march,
    "marches": marches.read_several,
    "together": marches.read_together,
    "hold": marches.read_hold,
    "no_moves": marches.read_no_moves,
    "holds": marches.read_holds,
    "load": voyages.read_load,
    "sail": voyages.read_sail,
    "supply": voyages.read_supply,
}
