"""A seat's sheet as a whole. It is checked and priced by playing it out against no opposition."""

from collections.abc import Iterator, Sequence

from judge.games.napoleonic.cards.plays import lowest_card
from judge.games.napoleonic.interphase import open_accounts, reinforce
from judge.games.napoleonic.land.recruiting import default_builds
from judge.games.napoleonic.orders import Build, Order, PlayCard, UsePower
from judge.games.napoleonic.play import Play, Thwarted
from judge.games.napoleonic.politics.camps import change_camps
from judge.games.napoleonic.politics.submission import submit_all
from judge.games.napoleonic.purse import Purse
from judge.games.napoleonic.round import play_round
from judge.games.napoleonic.view import View
from judge.rules.dice import Dice
from judge.rules.orders import Remark


class _Misses(Dice):
    def __init__(self) -> None:
        super().__init__("")

    def roll(self, sides: int, label: str) -> int:
        return 1


def standing(view: View) -> list[Order]:
    return [order for nation in view.nations for order in view.secrets[nation].standing]


def review(view: View, orders: Sequence[Order]) -> list[Remark]:
    if view.seat is None or view.outcome or view.world.turn > view.situation.last_turn:
        return []
    play = Play(view, _Misses())
    play.file_standing(orders)
    remarks = list(_missing(view, play, orders))
    if view.world.stage == "round":
        play_round(play, orders)
    else:
        play.begin(orders)
        submit_all(play)
        change_camps(play)
        reinforce(play)
    for order, illegal in play.failures:
        reason = illegal.problem.reason
        if isinstance(illegal, Thwarted):
            remarks.append(Remark("warning", f"{order.text} fails as things stand. {reason}"))
        else:
            remarks.append(Remark("refused", reason, order.text))
    for purses in play.ledgers:
        for nation in view.nations:
            remarks += _priced(nation, purses[nation], orders)
    return remarks


def _missing(view: View, play: Play, orders: Sequence[Order]) -> Iterator[Remark]:
    for nation in view.nations:
        own = [order for order in orders if order.nation == nation and not order.second]
        if view.world.stage == "round":
            card = lowest_card(play, nation)
            if card and not any(isinstance(order, PlayCard | UsePower) for order in own):
                yield Remark(
                    "missing",
                    f"{nation} plays its lowest card, {card}. With no other orders, "
                    "the points buy divisions at the capital.",
                )
        elif not any(isinstance(order, Build) for order in own):
            for order in _idle_builds(view, nation):
                yield Remark("missing", order.meaning)


def _idle_builds(view: View, nation: str) -> list[Build]:
    play = Play(view, _Misses())
    if not play.is_out(nation):
        open_accounts(play, nation)
    return default_builds(play, nation, play.purses[nation].left)


def _priced(nation: str, purse: Purse, orders: Sequence[Order]) -> Iterator[Remark]:
    bills = {order: purse.bills[order] for order in orders if purse.bills.get(order)}
    if not bills:
        return
    sources = ", ".join(f"{cp} {source}" for source, cp in purse.income)
    means = f"{nation} has {purse.total} CP" + (f" ({sources})" if sources else "")
    if purse.left >= 0:
        prices = [f"{cp:g} for {order.words}" for order, cp in bills.items()]
        if dues := purse.bills.get(None):
            prices.insert(0, f"{dues:g} for launching squadrons and bringing them home")
        yield Remark("note", f"{means}, and spends {purse.spent:g}: {'; '.join(prices)}.")
        return
    left = purse.left + sum(bills.values())
    for order, cp in bills.items():
        if cp > left:
            short = f"This costs {cp:g} CP, and only {max(0, left):g} are left for it."
            yield Remark("refused", f"{short} {means}.", order.text)
        else:
            left -= cp


def form(view: View) -> str:
    if view.outcome or view.world.turn > view.situation.last_turn:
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
