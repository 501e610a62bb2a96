"""Turns a parsed line into Diplomacy's orders, or says why it is illegal."""

import re
from collections.abc import Sequence, Set
from functools import lru_cache, partial
from itertools import pairwise

from msgspec import Struct

from judge.games.diplomacy.orders import ConditionalPlan, Disband, Hold
from judge.games.diplomacy.parsed import gist_of
from judge.games.diplomacy.read_moves import read_unit_order
from judge.games.diplomacy.read_plans import read_plan, read_retreat
from judge.games.diplomacy.sheet import form
from judge.games.diplomacy.view import View
from judge.resources import shipped
from judge.rules.armies.board import Board, Unit, berth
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
_UNIT_ORDERS = {"move", "hold", "support", "convoy"}


def read(view: View, line: str) -> Sequence[Reading]:
    """Most orders depend only on the units that they name, and come up season after season.

    So a line is first read with nothing else on the board, and that reading is remembered.
    """
    if view.stage != "movement" or not (known := _known_line(view.scenario, line)):
        return read_in_full(view, line)
    key = (view.seat, *map(view.occupants.get, known.spaces))
    readings = known.readings.get(key)
    if readings is None:
        readings = known.readings[key] = _read_excerpt(view, line, known.spaces)
    return readings or read_in_full(view, line)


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


def _examples(view: View) -> list[str]:
    return own_examples(view, view.seat, view.stage, form(view))


def _pieces(view: View) -> Pieces:
    return own_pieces(view, view.seat, (beaten.unit for beaten in view.dislodged))


def _is_a_last_resort(before: Reading, reading: Reading) -> bool:
    """`A Mun R Ruh, disband` lists choices, and its last is what happens anyway."""
    follows_a_retreat = any(isinstance(entry, Retreat) for entry in before.entries)
    is_bare = "disband" in (words := folded_words(reading.typed)) and set(words) <= _BARE_DISBAND
    return follows_a_retreat and is_bare


class _NeedsFleets(Exception):
    """The reading depends on which convoys are possible."""


class _Excerpt(View, frozen=True, kw_only=True):
    @property
    def manned_seas(self) -> Set[str]:
        raise _NeedsFleets


class _KnownLine(Struct, frozen=True):
    spaces: tuple[str, ...]
    """Those of the units that it may name."""
    readings: dict[tuple[str | Unit | None, ...], Sequence[Reading]] = {}
    """By who wrote it, and what stood in those spaces."""


@lru_cache(maxsize=8192)
def _known_line(board: Board, line: str) -> _KnownLine | None:
    gists = [gist_of(clause) for clause in _READER.clauses(line, _vocabulary(board))]
    if not gists or any(gist.clause.rule not in _UNIT_ORDERS for gist in gists):
        return None
    return _KnownLine(tuple(sorted({unit.space for gist in gists for unit in gist.units})))


def _read_excerpt(view: View, line: str, spaces: Sequence[str]) -> Sequence[Reading]:
    """No reading for a refusal either, since that may list the power's other units."""
    excerpt = _Excerpt(
        scenario=view.scenario,
        options=view.options,
        year=view.year,
        season=view.season,
        stage=view.stage,
        units=tuple(filter(None, map(view.occupants.get, spaces))),
        cities={},
        seat=view.seat,
        own_plans=(),
    )
    try:
        (reading,) = read_in_full(excerpt, line)
    except _NeedsFleets:
        return ()
    return () if reading.problem else (reading,)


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
    if rule not in _UNIT_ORDERS and rule not in TO_EVERY_UNIT:
        return read_plan(view, view.seat, gist)
    if view.stage == "movement":
        if rule in TO_EVERY_UNIT:
            return tuple(map(Hold, every_unit(view, view.seat, gist.clause)))
        return read_unit_order(view, view.seat, gist)
    if rule == "move" and view.stage == "retreats":
        return read_retreat(view, view.seat, gist)
    raise not_now(_ACCEPTED_NOW[view.stage])
