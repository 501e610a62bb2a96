"""A seat's sheet as a whole. It is checked and priced by playing it out against no opposition."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from msgspec.structs import replace

from judge.games.napoleonic.cards.plays import lowest_card
from judge.games.napoleonic.causes import Thwarted, Unplayable
from judge.games.napoleonic.holds import in_force, remarks_on_holds
from judge.games.napoleonic.interphase import open_accounts, reinforce
from judge.games.napoleonic.land.marches import NotNextTo, way_by_land
from judge.games.napoleonic.land.recruiting import build, default_builds
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.cards import PlayCard, UsePower
from judge.games.napoleonic.orders.forces import Build, Move, Ride, Take
from judge.games.napoleonic.play import Play
from judge.games.napoleonic.politics.camps import change_camps
from judge.games.napoleonic.politics.submission import submit_all
from judge.games.napoleonic.purse import Purse
from judge.games.napoleonic.round import Movement, is_idle, play_round
from judge.games.napoleonic.sheet.forecast import departures, surprises
from judge.games.napoleonic.view import View
from judge.rules.dice import Dice
from judge.rules.orders import Remark
from judge.rules.wording import listing


class _Misses(Dice):
    def __init__(self) -> None:
        super().__init__("")

    def roll(self, sides: int, label: str) -> int:
        return 1


def standing(view: View) -> list[Order]:
    return [order for nation in view.nations for order in view.secrets[nation].standing]


def review(view: View, orders: Sequence[Order]) -> list[Remark]:
    if view.seat is None or view.is_past_last_turn:
        return []
    play = Play(view, _Misses())
    play.file_standing(orders)
    remarks, orders = list(remarks_on_holds(orders)), in_force(orders)
    remarks += _missing(view, play, orders)
    if view.world.stage == "round":
        play_round(play, orders)
    else:
        play.begin(orders)
        submit_all(play)
        change_camps(play)
        reinforce(play)
    for order, failure in play.failures:
        reason = str(failure.reason)
        if isinstance(failure, NotNextTo) and isinstance(order, Move | Ride):
            reason = _gap_in_route(play, order, failure.step, orders)
        if isinstance(failure, Thwarted):
            remarks.append(Remark("warning", f"{order.text} fails as things stand. {reason}"))
        else:
            remarks.append(Remark("refused", reason, order.text))
    remarks += [Remark("warning", text) for text in surprises(view, play, orders)]
    remarks += [Remark("note", text) for text in departures(play)]
    for purses in play.ledgers:
        for nation in view.nations:
            remarks += _priced(nation, purses[nation], orders)
    return remarks


def _gap_in_route(
    play: Play, order: Move | Ride, step: tuple[str, str], orders: Sequence[Order]
) -> str:
    """The refusal, with the order as it would be if every duchy were named."""
    start, goal = step
    way = way_by_land(play, order.nation, start, goal)
    if not way:
        near = listing(play.scenario.routes[start]) or "no duchy"
        return f"{goal} is not next to {start}, and no way by land is open. {start} borders {near}."
    steps = list(pairwise(order.route))
    at = steps.index(step) if step in steps else -1
    whole = [*order.route[: max(at, 0)], start]
    for place in order.route[order.route.index(goal, at + 1) :]:
        whole += way_by_land(play, order.nation, whole[-1], place)[1:] or [place]
    line = replace(order, route=tuple(whole)).text
    for then in orders[orders.index(order) + 1 :][:1]:
        is_its_end = isinstance(order, Move) and then.group == order.group
        if is_its_end and isinstance(then, Take) and then.place == whole[-1]:
            line += f" THEN {then.verb}"
    return (
        f"{goal} is not next to {start}, and a route names every duchy on the way. "
        f'To go by {listing(way[1:-1])}, send "{line}".'
    )


def _missing(view: View, play: Play, orders: Sequence[Order]) -> Iterator[Remark]:
    for nation in view.nations:
        own = [order for order in orders if order.nation == nation and not order.second]
        if view.world.stage == "round":
            card = lowest_card(play, nation)
            if card and not _has_chosen(nation, own):
                use = "buy divisions at the capital" if is_idle(own) else "pay for its orders"
                text = f"{nation} plays its lowest card, {card}, and the points {use}."
                yield Remark("missing", text)
        elif not any(isinstance(order, Build) for order in own):
            for order in _idle_builds(view, nation):
                yield Remark("missing", order.meaning)


def _after_dues(view: View, nation: str) -> Play:
    play = Play(view, _Misses())
    if not play.is_out(nation):
        open_accounts(play, nation)
    return play


def points_to_build(view: View, nation: str, bought: Sequence[Build] = ()) -> float:
    """What is left of the reinforcements when squadrons have been launched and brought home."""
    play = _after_dues(view, nation)
    for order in bought:
        with suppress(Unplayable):
            build(play, order)
    return play.purses[nation].left


def _idle_builds(view: View, nation: str) -> list[Build]:
    play = _after_dues(view, nation)
    return default_builds(play, nation, play.purses[nation].left)


def _priced(nation: str, purse: Purse, orders: Sequence[Order]) -> Iterator[Remark]:
    bills = {order: purse.bills[order] for order in orders if purse.bills.get(order)}
    sources = ", ".join(f"{cp} {source}" for source, cp in purse.income)
    means = f"{nation} has {purse.total} CP" + (f" ({sources})" if sources else "")
    if bills and purse.left < 0:
        yield from _unpaid(purse, bills, means)
    elif bills:
        prices = [f"{cp:g} for {order.words}" for order, cp in bills.items()]
        if dues := purse.bills.get(None):
            prices.insert(0, f"{dues:g} for launching squadrons and bringing them home")
        yield Remark("note", f"{means}, and spends {purse.spent:g}: {'; '.join(prices)}.")
    elif purse.total and not purse.spent and _has_chosen(nation, orders):
        yield Remark("warning", f"{means}, and spends none. Points that are not spent are lost.")


def _has_chosen(nation: str, orders: Sequence[Order]) -> bool:
    return any(o.nation == nation and isinstance(o, PlayCard | UsePower) for o in orders)


def _unpaid(purse: Purse, bills: dict[Order, float], means: str) -> Iterator[Remark]:
    """The orders that the common points, spent in written order, do not stretch to."""
    left = purse.left + sum(cp - purse.allowed[order] for order, cp in bills.items())
    is_mixed = purse.card_cp and len({isinstance(order, Movement) for order in bills}) == 2
    why = " A card gives its bonus only if it pays for nothing but moves." if is_mixed else ""
    if dues := purse.bills.get(None):
        why += f" Launching squadrons and bringing them home takes {dues:g}."
    for order, cp in bills.items():
        there = left + purse.allowed[order]
        if cp > there:
            rest = f"only {there:g} {'are' if there > 1 else 'is'}" if there > 0 else "nothing is"
            short = f"This costs {cp:g} CP, and {rest} left for it."
            yield Remark("refused", f"{short} {means}.{why}", order.text)
        else:
            left = there - cp


def form(view: View) -> str:
    if view.is_past_last_turn:
        return ""
    play = Play(view, _Misses())
    orders: list[Order] = []
    for nation in view.nations:
        if view.world.stage != "round":
            orders += _idle_builds(view, nation)
        elif card := lowest_card(play, nation):
            orders.append(PlayCard(card, nation=nation))
            orders += default_builds(play, nation, view.scenario.cards[card].cp)
    return "\n".join(order.text for order in orders)
