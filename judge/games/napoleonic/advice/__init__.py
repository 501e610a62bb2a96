"""A caretaker's orders. It proposes freely, and keeps what a receipt would accept."""

from collections.abc import Iterator

from msgspec.structs import replace

from judge.games.napoleonic.advice.cards import arm, event
from judge.games.napoleonic.advice.counsel import Counsel
from judge.games.napoleonic.advice.land import campaign, recruit, sluices, stances
from judge.games.napoleonic.advice.politics import affairs, statecraft
from judge.games.napoleonic.advice.sea import cruise, expedition, lay_down
from judge.games.napoleonic.land.recruiting import depot
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.cards import GloryDraw, PlayCard, UsePower
from judge.games.napoleonic.orders.forces import Build
from judge.games.napoleonic.orders.politics import Peace
from judge.games.napoleonic.sheet import points_to_build, review, standing
from judge.games.napoleonic.view import View
from judge.rules.dice import Dice


def suggest(view: View, dice: Dice) -> str:
    if view.is_past_last_turn:
        return ""
    orders: list[Order] = []
    for nation in view.nations:
        if not view.board.is_out(nation):
            counsel = Counsel(view, nation, dice)
            orders += stances(counsel)
            orders += [*sluices(counsel), *affairs(counsel)]
            orders += (_round if view.world.stage == "round" else _interphase)(counsel)
    return "\n".join(order.text for order in _accepted(view, orders))


def _accepted(view: View, orders: list[Order]) -> list[Order]:
    while True:
        remarks = review(view, [*standing(view), *orders])
        refused = next((remark.order for remark in remarks if remark.kind == "refused"), None)
        if refused is None:
            return orders
        del orders[max(n for n, order in enumerate(orders) if order.text == refused)]


def _round(c: Counsel) -> Iterator[Order]:
    cards, points = c.b.scenario.cards, 0
    hand = sorted(c.hand, key=lambda card: -cards[card].cp)
    play = event(c) or (PlayCard(hand[0], nation=c.nation) if hand else None)
    if play:
        yield play
        points = 0 if play.event else cards[play.card].cp
    yield from arm(c, play.card if play else None)
    unused = [name for name in c.record.specials if name not in c.power.used]
    if unused and (len(hand) <= 1 or not points or c.chance(30, "power")):
        name = c.pick(unused, "special")
        yield UsePower(name, nation=c.nation)
        points += c.record.specials[name].cp
    if c.power.glory and not hand and c.chance(10, "glory"):
        yield GloryDraw(nation=c.nation)
    if points:
        yield from statecraft(c, points) or _spend(c, points)
    if play and hand[1:] and c.view.preemptor == c.nation and c.chance(60, "pre-empt"):
        extra = next(card for card in reversed(hand) if card != play.card)
        card = PlayCard(extra, before=c.pick(["", *c.view.preemptible], "before"), nation=c.nation)
        for order in (card, *recruit(c, cards[extra].cp)):
            yield replace(order, second=True)


def _spend(c: Counsel, points: int) -> list[Order]:
    if c.chance(80, "march"):
        budget = points + 1 + c.record.major
        if moves := [*(expedition(c, budget) or campaign(c, budget)), *cruise(c)]:
            return moves
    return list(recruit(c, points))


def _interphase(c: Counsel) -> Iterator[Order]:
    points = points_to_build(c.view, c.nation)
    if c.view.world.stage == "interphase" and c.view.options.peace and c.nation == c.view.seat:
        scores = c.view.scores
        leads = all(scores[c.nation].total >= score.total for score in scores.values())
        if c.chance(30, "peace"):
            yield Peace(1 if leads else -1, nation=c.nation)
    home = depot(c.b, c.nation)
    if home and points > 4 and c.chance(15, "fortify"):
        yield Build("fortress", home, nation=c.nation)
        points -= 3
    ships = lay_down(c)
    yield from ships
    yield from recruit(c, points - 2 * len(ships))
