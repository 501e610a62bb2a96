"""Carries out the sides' orders, other than marches."""

from collections.abc import Callable, Sequence

from judge.games.club import acts, changes, couriers
from judge.games.club import events as happened
from judge.games.club.doing import Doer
from judge.games.club.events import cause
from judge.games.club.facts import Worked
from judge.games.club.legality import (
    legal_deeds,
    limit_of,
    names_for,
    obstacle,
    prices,
    waits_for_battles,
)
from judge.games.club.orders import Order
from judge.games.club.play import Play, for_dice
from judge.games.club.values import Thing, unit_name
from judge.rules.causes import Cause

_AT_ONCE = ("recruit", "disband", "transfer", "courier")


def obey(play: Play, sides: Sequence[str], when: str) -> None:
    """Take each side's orders for this moment off its sheet, and carry them out as written."""

    def is_due(order: Order) -> bool:
        deed = play.deed_of(order)
        return deed.when == when if deed else when == "orders" and order.kind in _AT_ONCE

    for side in sides:
        done: list[str] = []
        for order in take_orders(play, side, is_due):
            if is_possible(play, side, order, done):
                done.append(order.verb)
                _carry_out(play, side, order)
        if when == "orders" and "ATTACK" not in done:
            _attack_by_default(play, side)


def take_orders(play: Play, side: str, is_due: Callable[[Order], bool]) -> list[Order]:
    plans = play.world.plans.get(side, [])
    play.world.plans[side] = [order for order in plans if not is_due(order)]
    return list(filter(is_due, plans))


def is_possible(play: Play, side: str, order: Order, done: Sequence[str] = ()) -> bool:
    """If it is not, the side is told why."""
    play.targets.clear()
    reason = obstacle(play, side, order)
    if not reason and order.kind == "deed" and not (deed := play.scenario.deeds[order.verb]).card:
        limit = limit_of(play, side, deed)
        if limit is not None and done.count(order.verb) >= limit:
            reason = cause("too_many", verb=order.verb, limit=limit)
    if reason:
        fail(play, side, order, reason)
    return reason is None


def fail(play: Play, side: str, order: Order, reason: Cause) -> None:
    play.tell(happened.OrderFailed(side, order.text, reason, audience=(side,)))


def _carry_out(play: Play, side: str, order: Order) -> None:
    why = order.verb or order.kind.upper()
    deed = play.deed_of(order)
    is_secret = bool(deed and deed.is_secret)
    occasion = for_dice(why, side, order.army, order.target, why=why, is_secret=is_secret)
    names = names_for(play, side, deed, order) if deed else {}
    if deed and not deed.is_built_in:
        audience = play.witnesses(side, is_secret=is_secret)
        play.tell(happened.Ordered(why, side, order.text, audience=audience))
    for key, price in prices(play, side, order).items():
        counter, paid = play.scenario.counters["side"][key], Worked(price)
        changes.change(play, Thing("side", side), counter, "-", paid, occasion, side)
    if deed is None:
        _with_the_roster(play, side, order)
    elif deed.verb == "CHALLENGE" and deed.is_built_in:
        acts.challenge(play, side, order.target, order.choice)
    else:
        if deed.card:
            play.world.hands[side].remove(deed.card)
        Doer(play, names, occasion).do(deed.effects)


def _with_the_roster(play: Play, side: str, order: Order) -> None:
    if order.kind == "recruit":
        for _ in range(order.amount):
            changes.recruit(play, side, order.choice, order.army or None, "RECRUIT", order.words)
    elif order.kind == "disband":
        for unit in order.names:
            changes.remove(play, Thing("unit", unit), "disbanded")
    elif order.kind == "transfer":
        transfer(play, side, order.names, order.army)
    else:
        couriers.send_words(play, side, order.target, order.words)


def transfer(play: Play, side: str, units: Sequence[str], army: str) -> None:
    for unit in units:
        play.put("unit", unit, army=army)
    if names := tuple(unit_name(unit) for unit in units):
        play.tell(happened.Transferred(side, names, army, audience=play.witnesses(side)))


def _attack_by_default(play: Play, side: str) -> None:
    if play.scenario.attacks and play.scenario.attacks.must:
        play.targets.clear()
        if legal := [o.target for o in legal_deeds(play, side, [play.scenario.deeds["ATTACK"]])]:
            acts.declare(play, side, play.choose(legal, "attack", side), is_by_default=True)


def drop_the_impossible(play: Play) -> None:
    """Of the orders that are kept for later. A march that has arrived ends without a word."""
    play.targets.clear()
    for side, plans in list(play.world.plans.items()):
        kept = []
        for order in plans:
            reason = obstacle(play, side, order, is_ahead=waits_for_battles(play, order))
            if reason is None:
                kept.append(order)
            elif order.kind in ("deed", "recruit", "split", "merge", "transfer"):
                fail(play, side, order, reason)
        play.world.plans[side] = kept
    play.world.plans = {side: plans for side, plans in play.world.plans.items() if plans}
