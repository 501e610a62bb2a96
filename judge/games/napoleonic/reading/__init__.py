"""Turns a line into orders. Whether they can be carried out together is for `sheet.review`."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from judge.games.napoleonic.board import of_kind
from judge.games.napoleonic.land.recruiting import depot
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.cards import GloryDraw, PlayCard, UsePower
from judge.games.napoleonic.orders.forces import Build
from judge.games.napoleonic.orders.politics import Submit
from judge.games.napoleonic.orders.standing import StandingOrder
from judge.games.napoleonic.reading import cards, land, politics, sea, standing
from judge.games.napoleonic.reading.echoes import ECHOES
from judge.games.napoleonic.reading.parsed import Line
from judge.games.napoleonic.reading.vocabulary import pieces, vocabulary
from judge.games.napoleonic.view import View
from judge.resources import shipped
from judge.rules.orders import Illegal, Problem, Reading
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Built
from judge.rules.reading.reader import Reader
from judge.rules.wording import listing

_READER = Reader(shipped("grammars") / "napoleonic.lark", '"STANDING FLEET EVADE NEVER"')
_RULES: Mapping[str, Callable[[Line], Order | tuple[Order, ...]]] = {
    "play": cards.read_play,
    "power": cards.read_power,
    "glory": cards.read_glory,
    "build": land.read_build,
    "move": land.read_move,
    "hold": land.read_hold,
    "ride": land.read_ride,
    "group": land.read_group,
    "take": land.read_take,
    "flood": land.read_flood,
    "sail": sea.read_sail,
    "patrol": sea.read_patrol,
    "ship": sea.read_ship,
    "court": politics.read_court,
    "declare": politics.read_declare,
    "join": politics.read_join,
    "expel": politics.read_expel,
    "admit": politics.read_admit,
    "submit": politics.read_submit,
    "restore": politics.read_restore,
    "end_war": politics.read_end_war,
    "repeal": politics.read_repeal,
    "arm": cards.read_arm,
    "follow": sea.read_follow,
    "peace": politics.read_peace,
    "stance": standing.read_stance,
    "refuges": standing.read_refuges,
    "redraw": standing.read_redraw,
    "treaty": standing.read_treaty,
    "consent": standing.read_consent,
}


def read(view: View, line: str) -> list[Reading]:
    return ECHOES.read(line, partial(_read, view)) or _read(view, line)


def _read(view: View, line: str) -> list[Reading]:
    names, build = vocabulary(view, line), partial(_build, view)
    readings = _READER.read(line, names, build, partial(pieces, view), partial(_examples, view))
    for at, reading in enumerate(readings[1:], start=1):
        if problem := _whose(view, readings[0], reading):
            readings[at] = Reading(reading.typed, problem=problem)
    return [cards.with_unheld_card_refused(view, reading, names) for reading in readings]


def doubt_after(view: View, before: Reading, reading: Reading) -> Problem | None:
    """On a line of its own, the formal BUILD is always for the seat's own power."""
    is_formal = reading.typed.startswith(("BUILD", "REGROUP"))
    is_spending = all(isinstance(e, PlayCard | UsePower | Build) for e in before.entries[-1:])
    problem = _whose(view, before, reading) if is_spending and not is_formal else None
    return problem if problem and problem.choices else None


def _whose(view: View, before: Reading, reading: Reading) -> Problem | None:
    """After "Spain: play 4", a build that names no power and no place may be Spain's too."""
    named = (nation for nation in view.nations if before.typed.title().startswith(nation))
    nations = (getattr(entry, "nation", None) for entry in reversed(before.entries))
    signer, typed = next(nations, next(named, None)), reading.typed
    for order in reading.entries:
        if isinstance(order, Build) and not order.general and ":" not in typed:
            is_anothers = signer not in (None, order.nation, view.seat)
            if is_anothers and order.place[:3].lower() not in typed.lower():
                theirs = [e.text for r in _read(view, f"{signer}: {typed}") for e in r.entries]
                reason = f"For {signer} or {order.nation}? Say where, with AT."
                if len(theirs) != 1:
                    return Problem(reason)
                return Problem(reason, theirs[0], alternatives=(order.text,))
    return None


def _examples(view: View) -> list[str]:
    """For the open phase, with the seat's own cards and generals."""
    b, stage = view.board, view.world.stage
    if view.seat not in view.secrets or view.is_past_last_turn:
        return []
    capital = depot(b, view.seat)
    builds = [f"BUILD 1 DIVISION AT {capital}"] if capital else []
    if stage != "round":
        return builds
    moves = [
        f"MOVE {piece.name} TO {goal}"
        for piece in of_kind(b.pieces(), "general")
        if piece.nation == view.seat
        for goal in view.scenario.routes.get(piece.place, ())
    ]
    return [
        *(f"PLAY {card} FOR CP" for card in view.secrets[view.seat].hand[:1]),
        *moves[:1],
        *builds,
    ]


def _build(view: View, whole: Clause) -> Built:
    if view.outcome:
        raise Illegal("The wars are over.")
    if view.seat is None:
        raise Illegal("Only a player can give that order.")
    line = Line(view, whole)
    built = _RULES[line.clause.rule](line)
    orders = built if isinstance(built, tuple) else (built,)
    if whole.has("PREEMPT"):
        orders = tuple(_preempting(view, order, whole.child("before")) for order in orders)
    for order in orders:
        _check_timely(line, order)
    return orders


def _preempting(view: View, order: Order, before: Clause | None) -> Order:
    if view.preemptor != order.nation:
        raise Illegal("Only the one largest hand can pre-empt, in any round but the game's first.")
    if isinstance(order, StandingOrder | UsePower | GloryDraw | Submit):
        raise Illegal("That order is no part of an extra play. Send it without PREEMPT.")
    if before and isinstance(order, PlayCard):
        return _placed(view, replace(order, second=True), before.get("NATION"))
    return replace(order, second=True)


def _placed(view: View, order: PlayCard, rival: str) -> PlayCard:
    if rival in (allowed := view.preemptible):
        return replace(order, before=rival)
    cure = f"It can pre-empt before {listing(allowed, 'or')}." if allowed else ""
    raise Illegal(f"{order.nation} would play two cards running, which nobody may. {cure}".strip())


def _check_timely(line: Line, order: Order) -> None:
    world = line.view.world
    if isinstance(order, StandingOrder):
        return
    if world.stage not in order.stages:
        when = "a round" if "round" in order.stages else "an interphase"
        raise Illegal(f"That is an order for {when}. Now is: {line.view.title}.")
    if world.powers[order.nation].victors:
        raise Illegal(f"{order.nation} has been defeated, and is out until the next interphase.")
    if world.stage != "round" and world.turn > line.board.last_turn:
        raise Illegal("Only the last conquests are left. TREATY is the one order that counts.")
