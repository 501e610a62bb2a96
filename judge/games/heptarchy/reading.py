"""Turns a parsed line into Heptarchy's orders, or says why it is illegal."""

from functools import partial

from judge.games.heptarchy.battles import TABLE
from judge.games.heptarchy.orders import ConditionalPlan, Stand
from judge.games.heptarchy.read_moves import read_authorize, read_unit_order
from judge.games.heptarchy.read_plans import read_plan, read_retreat
from judge.games.heptarchy.sheet import form
from judge.games.heptarchy.view import View
from judge.resources import shipped
from judge.rules.armies.conditions.branches import Branches
from judge.rules.armies.parsed import (
    check_writer,
    named,
    no_order,
    not_now,
    own_examples,
    own_pieces,
)
from judge.rules.armies.read_unnamed import TO_EVERY_UNIT, every_unit
from judge.rules.battles.lines import battle_vocabulary, read_battle_line
from judge.rules.orders import Illegal, Reading
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Built
from judge.rules.reading.pieces import Pieces
from judge.rules.reading.reader import Reader

BRANCHES = Branches(ConditionalPlan)
_READER = Reader(shipped("grammars") / "heptarchy.lark", '"A London - Essex" or "F Dover STAND"')
_PLANS = "retreat bare_retreat build builds remove bare_remove waive bare_unit".split()
_ACCEPTED_NOW = {
    "battles": "battle reports and retreats",
    "retreats": "retreats",
    "adjustments": "builds and removals",
}


def read(view: View, line: str) -> list[Reading]:
    if conditional := BRANCHES.of_a_line(view, line, partial(read, view)):
        return conditional
    board = view.scenario
    vocabulary = {"PLACE": board.places, "POWER": board.power_names}
    vocabulary |= battle_vocabulary(TABLE.battles(view))
    build, pieces = partial(_build, view), partial(_pieces, view)
    return _READER.read(line, vocabulary, build, pieces, partial(_examples, view))


def _examples(view: View) -> list[str]:
    return own_examples(view, view.seat, view.stage, form(view))


def _pieces(view: View) -> Pieces:
    return own_pieces(view, view.seat, view.at_risk(view.seat))


def _build(view: View, line: Clause) -> Built:
    clause = line.need()
    if clause.rule == "battle_line":
        return read_battle_line(clause, TABLE.battles(view), view.seat)
    if view.seat is None:
        raise Illegal("Only a kingdom can give that order.")
    check_writer(line.find("POWER"), view.seat)
    return _order(view, view.seat, clause)


def _order(view: View, seat: str, clause: Clause) -> Built:
    if clause.rule == "bare_unit" and view.stage != "adjustments":
        raise no_order(named(clause.need()), "STAND")
    if clause.rule in _PLANS:
        return read_plan(view, seat, clause)
    if view.stage == "movement":
        if clause.rule in TO_EVERY_UNIT:
            return tuple(map(Stand, every_unit(view, seat, clause)))
        reader = read_authorize if clause.rule == "authorize" else read_unit_order
        return reader(view, seat, clause)
    if clause.rule == "move" and view.stage == "retreats":
        return read_retreat(view, seat, clause)
    raise not_now(_ACCEPTED_NOW[view.stage])
