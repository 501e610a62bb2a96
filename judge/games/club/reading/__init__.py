"""Turns a line into orders, or says why it cannot be followed."""

import re
from functools import partial

from judge.games.club.battles.table import battles_of
from judge.games.club.facts import Facts, RuleFailed
from judge.games.club.file.section import is_a_name
from judge.games.club.legality import legal_deeds, obstacle, waits_for_battles
from judge.games.club.orders import Order
from judge.games.club.reading.builders import Builder
from judge.games.club.reading.grammar import reader_for, vocabulary
from judge.games.club.reading.reports import read_report
from judge.games.club.view import View
from judge.rules.battles.battle import DRAW, WINNER, Claim
from judge.rules.battles.lines import battle_vocabulary, read_battle_line
from judge.rules.orders import Illegal, Note, Problem, Reading
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Built
from judge.rules.reading.reader import MAX_LINE
from judge.rules.reading.words import tidy

LONGEST_WORDS = MAX_LINE - 70
_TO_THE_UMPIRE = re.compile(r"(?i)\W{0,3}(?:to (?:the )?)?umpire\b *[:,-]? *(\S.*)")
_BY_COURIER = re.compile(r"(?i)\W{0,3}courier (?:to |for )?([^:]{1,40}): *(\S.*)")
_LEFT_BLANK = re.compile(r"(?i)\W{0,3}battle .*(=|result) *_{2,}\s*")
_NAMED = re.compile(r"(?i)(\W{0,3}(?:recruit|buy|hire|split)\b.*?) (?:as|called|named) (.+)")


def read(view: View, line: str) -> list[Reading]:
    facts = view.facts
    if view.seat and (in_own_words := _in_own_words(view, line[: MAX_LINE * 4].strip())):
        return [in_own_words]
    if _LEFT_BLANK.fullmatch(line[:MAX_LINE]):
        return []
    has_pieces = view.scenario.rosters or view.scenario.armies
    named = _NAMED.fullmatch(tidy(line[:MAX_LINE])) if has_pieces else None
    name = named[2].strip("\"'“”. ").replace("’", "'") if named else ""
    names = vocabulary(view) | battle_vocabulary(battles_of(facts, view.seat))
    build, examples = partial(_build, view, facts, name), partial(_examples, view)
    readings = reader_for(view.scenario).read(
        named[1] if named else line, names, build, None, examples
    )
    if named and len(readings) == 1:
        return [Reading(tidy(line), r.entries, r.problem, r.notes) for r in readings]
    return readings


def _in_own_words(view: View, line: str) -> Reading | None:
    sight = view.scenario.sight
    if view.scenario.has_umpire and (found := _TO_THE_UMPIRE.fullmatch(line)):
        return free_orders(view, line, found[1])
    if not (sight and sight.couriers and (found := _BY_COURIER.fullmatch(line))):
        return None
    side = vocabulary(view)["POWER"].find(found[1])
    if side in (None, view.seat):
        return Reading(line, problem=Problem("After COURIER, name another side, and then a colon."))
    return _checked_words(
        view, line, [Order("courier", names=(side,), words=w) for w in _parts(found[2])]
    )


def free_orders(view: View, typed: str, words: str) -> Reading:
    return _checked_words(view, typed, [Order("umpire", words=part) for part in _parts(words)])


def _checked_words(view: View, typed: str, orders: list[Order]) -> Reading:
    reason = obstacle(view.facts, view.seat or "", orders[0]) if orders else None
    return Reading(typed, problem=Problem(str(reason))) if reason else Reading(typed, tuple(orders))


def _parts(words: str) -> list[str]:
    """Each short enough for a line."""
    text = " ".join(
        "".join(c if c.isprintable() else " " for c in words).replace("#", "no. ").split()
    )
    return [
        part.strip()
        for part in re.findall(rf".{{1,{LONGEST_WORDS}}}(?: |$)|.{{{LONGEST_WORDS}}}", text)
    ]


def _build(view: View, facts: Facts, name: str, line: Clause) -> Built:
    clause = line.need()
    if clause.rule == "battle_line":
        claim = read_battle_line(clause, battles_of(facts, view.seat), view.seat)
        is_a_draw = isinstance(claim, Claim) and claim.fields.get(WINNER) == DRAW
        if is_a_draw and not view.scenario.battle.has_draws:
            raise Illegal("In this campaign a battle cannot be drawn. Name a winner, or send DICE.")
        return claim
    if clause.rule == "report":
        return read_report(facts, view.seat, clause)
    if view.seat is None:
        raise Illegal("Only a side can give that order.")
    if name and not is_a_name(name):
        raise Illegal("A name can have up to 40 letters, digits, spaces and hyphens.")
    try:
        order = Builder(facts, view.seat, name).order(clause)
        reason = obstacle(facts, view.seat, order, is_ahead=waits_for_battles(facts, order))
    except RuleFailed:
        raise Illegal("The rules have a fault here, so I cannot check this. Tell the GM.") from None
    if reason:
        raise Illegal(reason, unlikely=reason.cause.endswith("no_such_piece"))
    return (order, *map(Note, _notes(view, facts, order)))


def _notes(view: View, facts: Facts, order: Order) -> list[str]:
    world = view.world
    if waits_for_battles(facts, order):
        return ["It is carried out after this turn's battles, if it can be then."]
    is_now = view.seat in world.queue and world.stage == "orders"
    is_now |= view.scenario.has_only_league_games and world.stage == "battles"
    if deed := facts.deed_of(order):
        is_now |= world.stage == "aftermath" and deed.when == "after battles"
    if is_now or order.kind in ("stance", "retreat", "pick"):
        return []
    return [f"It is kept for {view.scenario.turns.title(world.turn + 1)}."]


def _examples(view: View) -> list[str]:
    """Lines that the reader could send now: one of each kind."""
    facts, seat, scenario = view.facts, view.seat, view.scenario
    found = [f"BATTLE {b.name} WINNER {b.attacker.name}" for b in battles_of(facts, seat)[:1]]
    if seat is None:
        return found or ["READY"]
    for army in facts.owned("army", seat)[:1]:
        found += [f"MOVE {army} TO {p}" for p in list(scenario.board.links[facts.where(army)])[:1]]
    try:
        firsts = [next(legal_deeds(facts, seat, [deed]), None) for deed in scenario.deeds.values()]
    except RuleFailed:
        firsts = []
    return [*found, *(order.text for order in firsts if order)][:4] or ["READY"]
