"""Turns a parsed line into Alto Peru's orders, or says why it is illegal."""

import re
from functools import partial
from itertools import permutations
from typing import cast, get_args

from judge.games.alto_peru.battles import TABLE, example_losses
from judge.games.alto_peru.figures import BEST_CAPITAL
from judge.games.alto_peru.orders import DEFAULT_ACTION, Action, Deed, Order, Proclaim, Refrain
from judge.games.alto_peru.politics import obstacle
from judge.games.alto_peru.read_reports import REPORTS, read_report
from judge.games.alto_peru.view import View
from judge.resources import shipped
from judge.rules.battles.lines import battle_vocabulary, read_battle_line
from judge.rules.orders import Illegal, Note, Reading
from judge.rules.reading.echoes import Echoes
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Built
from judge.rules.reading.reader import Reader

_ACTIONS = [Action(deeds) for n in (2, 3, 4) for deeds in permutations(get_args(Deed), n)]
_ECHOES = Echoes({re.escape(order.meaning[:-1]): order.text for order in _ACTIONS})
_READER = Reader(shipped("grammars") / "alto-peru.lark")


def read(view: View, line: str) -> list[Reading]:
    vocabulary = battle_vocabulary(TABLE.battles(view))
    vocabulary |= dict.fromkeys(("FACTION", "SENDER", "SIDE"), view.scenario.names)
    build, examples = partial(_build, view), partial(_examples, view)
    by_grammar = partial(_READER.read, vocabulary=vocabulary, build=build, examples=examples)
    return _ECHOES.read(line, by_grammar) or by_grammar(line)


def _examples(view: View) -> list[str]:
    action = [] if view.is_asked_to_proclaim(view.seat) else [DEFAULT_ACTION.text]
    losses = [example_losses(view.scenario.seats)] if view.stage == "battle" else []
    return [*action, Proclaim(4).text, *losses]


def _build(view: View, line: Clause) -> Built:
    clause = line.need()
    if clause.rule == "battle_line":
        return read_battle_line(clause, TABLE.battles(view), view.seat)
    if clause.rule in REPORTS:
        return read_report(view, clause)
    if clause.rule == "answer" and view.is_asked_to_proclaim(view.seat):
        raise Illegal("To be sure what you mean, I need PROCLAIM or NO PROCLAMATION.")
    if clause.rule == "answer":
        return ()
    if view.seat is None:
        raise Illegal("Only a side can give that order.")
    if line.find("SENDER") not in (None, view.seat):
        raise Illegal(f"You play the {view.seat}, not the {line.get('SENDER')}.", unlikely=True)
    order = _action(clause) if clause.rule == "action" else _proclamation(clause)
    if reason := obstacle(view, view.seat, order):
        raise Illegal(reason)
    return (order, *map(Note, _notes(view, view.seat, order)))


def _action(clause: Clause) -> Action:
    deeds = [cast(Deed, deed.rule.upper()) for deed in clause.children()] or ["NONE"]
    order = Action(tuple(dict.fromkeys(deeds)))
    if len(clause.all("ELSE")) < len(deeds) - 1:
        raise Illegal("The winner has one action. Put ELSE before a second choice.", order.text)
    if "NONE" in order.choices[:-1]:
        raise Illegal("NONE is always possible, so it can only be the last choice.")
    return order


def _proclamation(clause: Clause) -> Proclaim | Refrain:
    if clause.rule == "refrain":
        return Refrain()
    if clause.has("SIGN"):
        raise Illegal('After IF, give just the least capital that will do: "PROCLAIM IF 4".')
    minimum = int(clause.find("NUMBER") or 1) + clause.has("ABOVE")
    if minimum < 1:
        raise Illegal("A proclamation needs a capital of 1 or more.", "PROCLAIM")
    return Proclaim(minimum)


def _notes(view: View, seat: str, order: Order) -> list[str]:
    notes = []
    if seat != view.winner:
        notes.append(f"It is for battle {view.battle_for(seat)} only, and lapses unless you win.")
    if isinstance(order, Action) and {"FORCE", "SEIZE"} & set(order.choices[:-1]):
        notes.append("A failed roll ends your action: it does not go on to the next choice.")
    if isinstance(order, Proclaim):
        capital = view.capital(seat).total
        if view.is_asked_to_proclaim(seat) and capital < order.minimum:
            notes.append(f"Your capital is {capital}, so you will not proclaim.")
        elif order.minimum > (best := BEST_CAPITAL):
            notes.append(f"A capital of {best} already gives the best chance, {best} in 6.")
    return notes
