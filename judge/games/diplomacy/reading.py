"""Turns a parsed line into Diplomacy's orders, or says why it is illegal."""

import re
from functools import lru_cache, partial
from itertools import pairwise

from judge.games.diplomacy.orders import ConditionalPlan, Disband, Hold
from judge.games.diplomacy.parsed import UNIT_RULES, Gist, gist_of
from judge.games.diplomacy.read_moves import read_unit_order
from judge.games.diplomacy.read_plans import read_plan, read_retreat
from judge.games.diplomacy.remembering import remembering
from judge.games.diplomacy.sheet import form
from judge.games.diplomacy.view import View
from judge.resources import shipped
from judge.rules.armies.board import Board, berth
from judge.rules.armies.conditions.branches import Branches
from judge.rules.armies.orders import Retreat
from judge.rules.armies.parsed import check_writer, no_order, not_now, own_examples, own_pieces
from judge.rules.armies.read_unnamed import TO_EVERY_UNIT, every_unit
from judge.rules.orders import Illegal, Reading
from judge.rules.reading.grammar import Clause
from judge.rules.reading.names import Names
from judge.rules.reading.phrase import Built
from judge.rules.reading.pieces import Pieces
from judge.rules.reading.reader import Reader
from judge.rules.reading.splits import Vocabulary
from judge.rules.reading.words import folded_words

BRANCHES = Branches(ConditionalPlan, Disband)
_READER = Reader(shipped("grammars") / "diplomacy.lark", '"A Paris - Burgundy" or "F Brest HOLD"')
_ACCEPTED_NOW = {"retreats": "retreats and disbands", "adjustments": "builds and removals"}
_SIGN_ON = re.compile(r"sign[ -]?on\b", re.IGNORECASE)
_BARE_DISBAND = {"and", "then", "disband", "it", "the", "my", "unit"}


def read_in_full(view: View, line: str) -> list[Reading]:
    if conditional := BRANCHES.of_a_line(view, line, partial(read_in_full, view)):
        return conditional
    build, pieces, examples = (
        partial(_build, view),
        partial(_pieces, view),
        partial(_examples, view),
    )
    readings = _READER.read(line, _vocabulary(view.scenario), build, pieces, examples)
    if readings and (sign_on := _SIGN_ON.match(readings[0].typed)):
        # What follows is another judge's game and password, and never an order.
        return [Reading(sign_on[0])]
    return readings[:1] + [b for a, b in pairwise(readings) if not _is_a_last_resort(a, b)]


def _gists_of(board: Board, line: str) -> list[Gist]:
    return [gist_of(clause) for clause in _READER.clauses(line, _vocabulary(board))]


read = remembering(read_in_full, _gists_of)


def _examples(view: View) -> list[str]:
    return own_examples(view, view.seat, view.stage, form(view))


def _pieces(view: View) -> Pieces:
    return own_pieces(view, view.seat, (beaten.unit for beaten in view.dislodged))


def _is_a_last_resort(before: Reading, reading: Reading) -> bool:
    """`A Mun R Ruh, disband` lists choices, and its last is what happens anyway."""
    follows_a_retreat = any(isinstance(entry, Retreat) for entry in before.entries)
    is_bare = "disband" in (words := folded_words(reading.typed)) and set(words) <= _BARE_DISBAND
    return follows_a_retreat and is_bare


@lru_cache(maxsize=8)
def _vocabulary(board: Board) -> Vocabulary:
    """A coast may be run into an abbreviation, at either end: `NSpa`, `Spanc`."""
    codes = {
        code: berth(space, coast)
        for space, short in board.abbreviations.items()
        for coast in board.coasts.get(space, ())
        for code in (coast[0] + short, short + coast)
    }
    places = Names(board.places.noun, board.aliases, codes=codes)
    return {"PLACE": places, "POWER": board.power_names}


def _build(view: View, line: Clause) -> Built:
    gist = gist_of(line)
    rule = gist.clause.rule
    if view.seat is None:
        raise Illegal("Only a power can give that order.")
    check_writer(gist.writer, view.seat)
    if rule == "bare_unit" and view.stage != "adjustments":
        raise no_order(gist.units[0], "HOLD")
    if rule not in UNIT_RULES and rule not in TO_EVERY_UNIT:
        return read_plan(view, view.seat, gist)
    if view.stage == "movement":
        if rule in TO_EVERY_UNIT:
            return tuple(map(Hold, every_unit(view, view.seat, gist.clause)))
        return read_unit_order(view, view.seat, gist)
    if rule == "move" and view.stage == "retreats":
        return read_retreat(view, view.seat, gist)
    raise not_now(_ACCEPTED_NOW[view.stage])
