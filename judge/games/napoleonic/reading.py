"""Turns a line into orders. Whether they can be carried out together is for `sheet.review`."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from judge.games.napoleonic import read_cards, read_land, read_politics, read_sea, read_standing
from judge.games.napoleonic.orders import GloryDraw, Order, Standing, Submit, UsePower
from judge.games.napoleonic.parsed import Line
from judge.games.napoleonic.view import View
from judge.games.napoleonic.vocabulary import pieces, vocabulary
from judge.resources import shipped
from judge.rules.orders import Illegal, Reading
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Built
from judge.rules.reading.reader import Reader

_READER = Reader(
    shipped("grammars") / "napoleonic.lark",
    '"PLAY 17 FOR CP", "MOVE Davout Metz - Ulm" or "BUILD 2 DIVISIONS AT Paris"',
)
_RULES: Mapping[str, Callable[[Line], Order | tuple[Order, ...]]] = {
    "play": read_cards.read_play,
    "title": read_cards.read_title,
    "no_orders": read_cards.read_pass,
    "power": read_cards.read_power,
    "glory": read_cards.read_glory,
    "build": read_land.read_build,
    "move": read_land.read_move,
    "hold": read_land.read_hold,
    "ride": read_land.read_ride,
    "group": read_land.read_group,
    "take": read_land.read_take,
    "flood": read_land.read_flood,
    "sail": read_sea.read_sail,
    "patrol": read_sea.read_patrol,
    "ship": read_sea.read_ship,
    "court": read_politics.read_court,
    "declare": read_politics.read_declare,
    "join": read_politics.read_join,
    "ally": read_politics.read_ally,
    "expel": read_politics.read_expel,
    "admit": read_politics.read_admit,
    "submit": read_politics.read_submit,
    "restore": read_politics.read_restore,
    "end_war": read_politics.read_end_war,
    "repeal": read_politics.read_repeal,
    "arm": read_cards.read_arm,
    "follow": read_sea.read_follow,
    "peace": read_politics.read_peace,
    "stance": read_standing.read_stance,
    "refuges": read_standing.read_refuges,
    "retreat": read_standing.read_retreat,
    "redraw": read_standing.read_redraw,
    "treaty": read_standing.read_treaty,
    "consent": read_standing.read_consent,
}


def read(view: View, line: str) -> list[Reading]:
    names = vocabulary(view, line)
    readings = _READER.read(line, names, partial(_build, view), partial(pieces, view))
    return [read_cards.with_unheld_card_refused(view, reading, names) for reading in readings]


def _build(view: View, whole: Clause) -> Built:
    if view.outcome:
        raise Illegal("The wars are over.")
    if view.seat is None:
        raise Illegal("Only a player can give that order.")
    line = Line(view, whole)
    built = _RULES[line.clause.rule](line)
    orders = built if isinstance(built, tuple) else (built,)
    if whole.has("PREEMPT"):
        orders = tuple(_preempting(view, order) for order in orders)
    for order in orders:
        _check_timely(line, order)
    return orders


def _preempting(view: View, order: Order) -> Order:
    if view.preemptor != order.nation:
        raise Illegal("Only the one largest hand can pre-empt, in any round but the game's first.")
    if isinstance(order, Standing | UsePower | GloryDraw | Submit):
        raise Illegal("That order is no part of an extra play. Send it without PREEMPT.")
    return replace(order, second=True)


def _check_timely(line: Line, order: Order) -> None:
    world = line.view.world
    if isinstance(order, Standing):
        return
    if world.stage not in order.stages:
        when = "a round" if "round" in order.stages else "an interphase"
        raise Illegal(f"That is an order for {when}. Now is: {line.view.title}.")
    if world.powers[order.nation].victors:
        raise Illegal(f"{order.nation} has been defeated, and is out until the next interphase.")
    if world.stage != "round" and world.turn > line.situation.last_turn:
        raise Illegal("Only the last conquests are left. TREATY is the one order that counts.")
