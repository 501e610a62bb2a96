"""A side's sheet as a whole: what carries over, what it costs, what is missing, and a form."""

from collections import Counter as Tally
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from judge.games.club.armies.ground import is_in_contact
from judge.games.club.armies.retreats import refuges_in_sight
from judge.games.club.armies.ways import Ways
from judge.games.club.events import cause
from judge.games.club.facts import Facts, RuleFailed
from judge.games.club.legality import (
    legal_deeds,
    limit_of,
    obstacle,
    prices,
    spendable,
    waits_for_battles,
)
from judge.games.club.orders import Order
from judge.games.club.values import Number, shown
from judge.games.club.view import View
from judge.rules.orders import Remark
from judge.rules.wording import count_of, listing

MOST_FREE_ORDERS = 40
_LONGEST_WAY_SHOWN = 8


def standing(view: View) -> list[Order]:
    facts, seat = view.facts, view.seat or ""
    with suppress(RuleFailed):
        plans = view.world.plans.get(seat, ())
        return [
            o for o in plans if not obstacle(facts, seat, o, is_ahead=waits_for_battles(facts, o))
        ]
    return []


def review(view: View, orders: Sequence[Order]) -> list[Remark]:
    facts, seat = view.facts, view.seat
    if seat is None:
        return []
    try:
        return [
            *_limits(facts, seat, orders),
            *_upkeep(facts, seat, orders),
            *_ways(facts, orders),
            *_retreats(facts, orders),
            *_missing(facts, seat, orders),
        ]
    except RuleFailed:
        return [Remark("warning", "The rules have a fault, so I cannot check these. Tell the GM.")]


def _limits(facts: Facts, seat: str, orders: Sequence[Order]) -> Iterator[Remark]:
    given: Tally[tuple[str, str]] = Tally()
    spent: Tally[str] = Tally()
    labels = {key: counter.label for key, counter in facts.scenario.counters["side"].items()}
    for order in orders:
        verb = order.verb or order.kind.upper()
        given[order.kind, verb] += 1
        limit = limit_of(facts, seat, facts.scenario.deeds[verb]) if order.kind == "deed" else None
        limit = MOST_FREE_ORDERS if order.kind in ("umpire", "courier") else limit
        if waits_for_battles(facts, order):
            continue
        spent.update(prices(facts, seat, order))
        if limit is not None and given[order.kind, verb] > limit:
            yield Remark("refused", str(cause("too_many", verb=verb, limit=limit)), order.text)
        for key in prices(facts, seat, order):
            if spent[key] > spendable(facts, seat, key):
                held = shown(facts.of("side", seat, key))
                reason = (
                    f"With your other orders it comes to {shown(spent[key])} {labels[key]}, and "
                    f"you have {held}."
                )
                yield Remark("refused", reason, order.text)
    for key, total in spent.items():
        held = shown(facts.of("side", seat, key))
        yield Remark("note", f"These cost {shown(total)} of your {held} {labels[key]}.")


def _upkeep(facts: Facts, seat: str, orders: Sequence[Order]) -> Iterator[Remark]:
    rosters = facts.scenario.rosters
    if not (rosters and rosters.money and orders):
        return
    money, wage = rosters.money, facts.scenario.counters["unit"]["upkeep"]
    leaving = {name for order in orders if order.kind == "disband" for name in order.names}
    due = sum(facts.of("unit", u, "upkeep") for u in facts.owned("unit", seat) if u not in leaving)
    for order in (each for each in orders if each.kind == "recruit"):
        due += wage.loaded(rosters.types[order.choice].get("upkeep", 0)) * order.amount
    spent = sum(prices(facts, seat, order)[money.key] for order in orders)
    left = spendable(facts, seat, money.key) - spent
    if due > left >= 0:
        yield Remark(
            "warning",
            f"Your units' upkeep is {shown(due)} {money.label} when this turn ends, and these "
            f"orders leave {shown(left)}. Any units that cannot then be paid will leave.",
        )


def _retreats(facts: Facts, orders: Sequence[Order]) -> Iterator[Remark]:
    for order in orders if facts.world.stage == "battles" else ():
        if order.kind == "retreat":
            open_to_it = refuges_in_sight(facts, order.army)
            if set(order.names).isdisjoint(open_to_it):
                wished, others = listing(order.names, "or"), listing(open_to_it, "or") or "nowhere"
                text = f"As things stand, {order.army} cannot retreat to {wished}."
                yield Remark("warning", f"{text} It can go to {others}.")


def _ways(facts: Facts, orders: Sequence[Order]) -> Iterator[Remark]:
    ways = facts.scenario.armies and Ways(facts, facts.scenario.armies)
    for order in orders:
        if not ways or order.kind != "move":
            continue
        way = ways.way(order.army, order.names)
        speed = ways.speed(order.army, is_forced=order.verb == "FORCE MARCH")
        if facts.world.stage == "orders" and is_in_contact(facts, order.army):
            yield Remark("warning", f"{order.army} must fight where it is, and cannot march.")
        elif way is None or (way and speed <= 0):
            yield Remark("warning", f"{order.army} has no way to {order.target}, and will stay.")
        elif way[1:]:
            by = [*way[:_LONGEST_WAY_SHOWN], "beyond"] if way[_LONGEST_WAY_SHOWN:] else way[:-1]
            turns = _turns(ways, order.army, [facts.where(order.army), *way], speed)
            needs = f"needs {count_of(turns, 'turn')} to reach {order.target}"
            yield Remark("note", f"{order.army} goes by {listing(by)}, and {needs}.")


def _turns(ways: Ways, army: str, path: list[str], speed: Number) -> int:
    turns, spent = 0, speed
    for origin, place in pairwise(path):
        cost = ways.cost(army, origin, place)
        turns, spent = (turns + 1, cost) if spent + cost > speed else (turns, spent + cost)
    return turns


def _missing(facts: Facts, seat: str, orders: Sequence[Order]) -> Iterator[Remark]:
    world, scenario = facts.world, facts.scenario
    if world.stage == "draft" and not any(order.kind == "pick" for order in orders):
        yield Remark("missing", "The dice pick your places.")
    if world.stage != "orders" or seat not in world.awaited:
        return
    deed = scenario.deeds.get("ATTACK") if scenario.attacks else None
    has_attacked = any(order.kind == "deed" and order.verb == "ATTACK" for order in orders)
    if deed and not has_attacked and any(legal_deeds(facts, seat, [deed])):
        must = scenario.attacks and scenario.attacks.must
        yield Remark(
            "missing", "The dice choose where you attack." if must else "You attack nowhere."
        )
    busy = {order.army for order in orders if order.is_an_armys_turn}
    for army in facts.owned("army", seat):
        if army not in busy:
            yield Remark("missing", f"{army} stays at {facts.where(army)}.")


def form(view: View) -> str:
    if view.seat is None or view.world.stage != "orders":
        return ""
    kept = {order.army: order.text for order in standing(view) if order.is_an_armys_turn}
    return "\n".join(kept.get(army, f"HOLD {army}") for army in view.facts.owned("army", view.seat))
