"""Why an order cannot be followed. A seat's letter is judged by its view, and play by the truth."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator
from typing import Any

from judge.games.club.events import cause
from judge.games.club.facts import Facts, side_called
from judge.games.club.formulas.english import in_english
from judge.games.club.orders import Order
from judge.games.club.scenario import Deed
from judge.games.club.values import Number, Thing, key_of, shown, unit_name
from judge.rules.causes import Cause

_MOST_LISTED = 12


def names_for(facts: Facts, side: str, deed: Deed, order: Order) -> dict[str, Any]:
    names: dict[str, Any] = {"side": side_called(side), "amount": order.amount}
    names |= dict.fromkeys(["choice", "stake"], order.choice)
    if order.army:
        names |= facts.names_of(Thing("army", order.army))
    if order.target:
        target, kind = Thing(deed.target_kind, order.target), deed.target_kind
        is_named_already = kind == "army" and bool(order.army)
        names["target"] = target
        names["enemy" if kind == "side" else "target" if is_named_already else kind] = target
    return names


def deed_order(
    deed: Deed, army: str = "", target: str = "", choice: str = "", amount: int = 0
) -> Order:
    aim = unit_name(target)
    meanings = {
        "ATTACK": f"You attack {aim}",
        "REINFORCE": f"You join any battle that an ally has for {aim}",
        "CHALLENGE": f"You challenge {aim} to a game{choice and f', for a {choice}'}",
        "ALLY": f"You offer {aim} an alliance, which is made if {aim} offers one too",
        "LEAVE ALLIANCE": "You leave your alliance",
        "SUBMIT": f"You become a vassal of {aim}",
    }
    about = deed.about or f"RULES says what {deed.verb} does"
    about = f"{about.rstrip('.')} ({aim})" if target and deed.about else about
    words = meanings[deed.verb] if deed.is_built_in else about
    return Order("deed", deed.verb, army, (target,) * bool(target), choice, amount, words)


def prices(facts: Facts, side: str, order: Order) -> Tally[str]:
    """By the key of each counter."""
    found: Tally[str] = Tally()
    rosters = facts.scenario.rosters
    if order.kind == "deed":
        deed = facts.scenario.deeds[order.verb]
        for counter, formula in deed.price:
            found[counter.key] += max(0, facts.value(formula, names_for(facts, side, deed, order)))
    elif order.kind == "recruit" and rosters and rosters.money:
        price = facts.scenario.counters["unit"]["price"]
        found[rosters.money.key] = (
            price.loaded(rosters.types[order.choice].get("price", 0)) * order.amount
        )
    return found


def spendable(facts: Facts, side: str, key: str) -> Number:
    held: Number = facts.of("side", side, key)
    return held - (facts.scenario.counters["side"][key].least or 0)


def limit_of(facts: Facts, side: str, deed: Deed) -> int | None:
    if deed.card:
        return facts.world.hands.get(side, []).count(deed.card)
    return int(facts.for_side(deed.limit, side)) if deed.limit else None


def obstacle(facts: Facts, side: str, order: Order, *, is_ahead: bool = False) -> Cause | None:
    """`is_ahead` for an order that waits for the battles, which may yet pay for it."""
    if facts.world.stage == "end" or facts.of("side", side, "out"):
        return cause("over") if facts.world.stage == "end" else cause("out")
    if order.army and facts.army_owner(order.army) != side:
        return cause("no_such_piece", name=order.army)
    if order.kind == "deed" and order.verb not in facts.scenario.deeds:
        return cause("no_longer")
    if is_ahead:
        return None
    if order.kind in _CHECKS and (found := _CHECKS[order.kind](facts, side, order)):
        return found
    for key, price in prices(facts, side, order).items():
        if price > spendable(facts, side, key):
            held = shown(facts.of("side", side, key))
            label = facts.scenario.counters["side"][key].label
            return cause("too_dear", price=shown(price), held=held, counter=label)
    return None


def waits_for_battles(facts: Facts, order: Order) -> bool:
    deed = facts.deed_of(order)
    return deed is not None and deed.when == "after battles" and facts.world.stage != "aftermath"


def legal_deeds(facts: Facts, side: str, deeds: Iterable[Deed]) -> Iterator[Order]:
    """With the least amount, for those that take one."""
    for deed in deeds:
        for army in facts.owned("army", side) if deed.is_an_armys else [""]:
            found = targets_of(facts, side, deed, army) if deed.targets else [""]
            for target in found if limit_of(facts, side, deed) != 0 else ():
                for choice in deed.choices or [""]:
                    order = deed_order(deed, army, target, choice, int(deed.has_amount))
                    if not obstacle(facts, side, order):
                        yield order


def targets_of(facts: Facts, side: str, deed: Deed, army: str) -> list[str]:
    key = deed.verb, side, army
    if key not in facts.targets and deed.targets:
        names = names_for(facts, side, deed, Order("deed", army=army))
        facts.targets[key] = [thing.name for thing in facts.value(deed.targets, names)]
    return facts.targets.get(key, [])


def _deed(facts: Facts, side: str, order: Order) -> Cause | None:
    deed, attacks = facts.scenario.deeds[order.verb], facts.scenario.attacks
    if limit_of(facts, side, deed) == 0:
        return cause("no_card", card=deed.card) if deed.card else cause("none_now", verb=deed.verb)
    if deed.targets and order.target not in (found := targets_of(facts, side, deed, order.army)):
        legal = [unit_name(name) for name in found] if len(found) <= _MOST_LISTED else None
        rule, aim = in_english(deed.targets.source), unit_name(order.target)
        return cause("no_target", verb=deed.verb, target=aim, rule=rule, legal=legal)
    if deed.condition and not facts.value(deed.condition, names_for(facts, side, deed, order)):
        return cause("not_met", verb=deed.verb, rule=in_english(deed.condition.source))
    is_barred = deed.verb == "ATTACK" and attacks and attacks.rivals == "barred"
    if is_barred and facts.world.attacks.get(order.target, [side])[0] != side:
        return cause("attacked_already", place=order.target)
    is_alone = not any(side in members for members in facts.world.alliances)
    return cause("no_alliance") if deed.verb == "LEAVE ALLIANCE" and is_alone else None


def _recruit(facts: Facts, side: str, order: Order) -> Cause | None:
    rosters = facts.scenario.rosters
    if rosters is None or order.choice not in rosters.types:
        return cause("no_longer")
    names = facts.names_of(Thing("army", order.army) if order.army else Thing("side", side))
    if rosters.condition and not facts.value(rosters.condition, names | {"choice": order.choice}):
        return cause("not_met", verb="RECRUIT", rule=in_english(rosters.condition.source))
    is_taken = key_of(order.words) in facts.unit_keys(side)
    return cause("name_taken", name=order.words) if is_taken else None


def _units(facts: Facts, side: str, order: Order) -> Cause | None:
    for unit in (Thing("unit", name) for name in order.names):
        if facts.owner(unit) != side:
            return cause("no_such_piece", name=str(unit))
        army = facts.of("unit", unit.name, "army")
        is_apart = (
            order.kind == "transfer" and army and facts.where(army) != facts.where(order.army)
        )
        if is_apart or (order.kind == "split" and army != order.army):
            return cause("apart", one=str(unit), other=order.army)
    return None


def _split(facts: Facts, side: str, order: Order) -> Cause | None:
    if found := _units(facts, side, order) or _on_the_map(facts, [order.choice]):
        return found
    smallest = facts.scenario.armies.smallest if facts.scenario.armies else 1
    part = sum(map(facts.unit_points, order.names)) + order.amount
    left = facts.army_points(order.army) - part
    is_all = len(order.names) == len(facts.units_in(order.army)) > 0 and not left
    is_counted = bool(order.amount) or facts.army_points(order.army) > 0
    if is_all or (is_counted and min(part, left) < smallest):
        return cause("too_small", least=shown(smallest))
    is_short = order.amount > facts.of("army", order.army, "strength")
    return cause("split_by_units") if is_short else None


def _merge(facts: Facts, side: str, order: Order) -> Cause | None:
    if facts.army_owner(order.target) != side or order.target == order.army:
        return cause("no_such_piece", name=order.target)
    is_apart = facts.where(order.army) != facts.where(order.target)
    return cause("apart", one=order.army, other=order.target) if is_apart else None


def _support(facts: Facts, side: str, order: Order) -> Cause | None:
    links = facts.scenario.board.links
    if order.target in links:
        is_near = order.target in links[facts.where(order.army)]
        return None if is_near else cause("too_far", army=order.army, place=order.target)
    owner = facts.army_owner(order.target)
    is_a_friend = owner and order.target != order.army and facts.are_friends(side, owner)
    return None if is_a_friend else cause("no_friend", name=order.target)


def _march(facts: Facts, side: str, order: Order) -> Cause | None:
    is_there = order.names == (facts.where(order.army),)
    if is_there and order.kind == "move" and order.verb != "ATTACK":
        return cause("there_already", army=order.army, place=order.target)
    return _on_the_map(facts, order.names)


def _pick(facts: Facts, side: str, order: Order) -> Cause | None:
    if facts.world.stage != "draft":
        return cause("draft_over")
    closed = [place for place in order.names if place not in on_offer(facts, side)]
    return cause("not_on_offer", places=closed) if closed else None


def on_offer(facts: Facts, side: str) -> list[str]:
    """The places that can be dealt to a side, or drafted by it."""
    among, track = facts.scenario.start.among, facts.scenario.track
    places = [p.name for p in facts.for_side(among, side)] if among else facts.scenario.board.places
    free = (p for p in places if facts.place_owner(p) is None and not (track and p in track.steps))
    return [p for p in free if not facts.scenario.armies or facts.of("place", p, "cost") > 0]


def _on_the_map(facts: Facts, places: Iterable[str]) -> Cause | None:
    return cause("no_longer") if set(places) - facts.scenario.board.places.keys() else None


_CHECKS = {
    "deed": _deed,
    "pick": _pick,
    "recruit": _recruit,
    "disband": _units,
    "transfer": _units,
    "split": _split,
    "merge": _merge,
    "support": _support,
    "move": _march,
    "retreat": _march,
}
