"""A nation's card and special power, and the points that they give."""

from judge.games.napoleonic import events as happened
from judge.games.napoleonic.cards.armed import may_play, response
from judge.games.napoleonic.cards.deck import discard, draw, spend
from judge.games.napoleonic.cards.effects import take_effect
from judge.games.napoleonic.causes import Thwarted, Unplayable, cause
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.cards import GloryDraw, PlayCard, UsePower
from judge.games.napoleonic.orders.forces import generals_in
from judge.games.napoleonic.orders.standing import Arm, Restore
from judge.games.napoleonic.play import Play
from judge.games.napoleonic.sea.trade import check_command_of_the_sea


def lowest_card(play: Play, nation: str) -> int | None:
    """One that is armed only if they all are, and never one that its player has not yet seen."""
    cards, secret = play.scenario.cards, play.secrets[nation]
    armed = [order.card for order in secret.standing if isinstance(order, Arm | Restore)]
    unseen = [
        n for event in play.events if isinstance(event, happened.Drew) for n, _ in event.cards
    ]
    seen = (number for number in secret.hand if number not in unseen)
    return min(seen, key=lambda n: (n in armed, cards[n].cp, n), default=None)


def unprompted_play(play: Play, nation: str) -> PlayCard | None:
    """A minor with no player plays a compulsory event if it has one."""
    for number in [] if play.player(nation) else play.secrets[nation].hand:
        card = play.scenario.cards[number]
        if card.compulsory and may_play(play, nation, card):
            return PlayCard(number, event=True, nation=nation)
    lowest = lowest_card(play, nation)
    return None if lowest is None else PlayCard(lowest, nation=nation)


def play_card(play: Play, order: PlayCard, *, by_default: bool = False) -> None:
    nation, card, purse = order.nation, play.scenario.cards[order.card], play.purses[order.nation]
    if order.card not in play.secrets[nation].hand:
        raise Unplayable(cause("card_gone", nation=nation, card=order.card))
    if play.world.played_last == nation:
        raise Thwarted(cause("two_cards_in_a_row"))
    purse.has_played, play.world.played_last = True, nation
    if order.event:
        _play_event(play, order)
        return
    discard(play, nation, [order.card])
    purse.card_cp = card.cp
    purse.gain(cause("from_card", card=order.card), card.cp)
    play.tell(happened.CardPlayed(nation, order.card, card.title, card.cp, by_default))


def _play_event(play: Play, order: PlayCard) -> None:
    """The card is set aside meanwhile, so that it cannot be drawn again by its own effect."""
    nation, card = order.nation, play.scenario.cards[order.card]
    spend(play, nation, order.card, for_good=True)
    play.tell(happened.EventPlayed(nation, order.card, card.title, order.target, card.effects))
    has_acted = False
    for effect in () if response(play, "card", nation) else card.effects:
        try:
            take_effect(play, nation, card, effect, order.target)
            has_acted = True
        except Unplayable as failure:
            play.tell(happened.Fizzled(failure.reason))
            play.failures.append((order, failure))
    if not (card.once and has_acted):
        play.world.removed.remove(order.card)
        play.world.discards.append(order.card)


def use_power(play: Play, order: UsePower) -> None:
    nation, power = order.nation, play.powers[order.nation]
    special = play.scenario.nations[nation].specials[order.power]
    if order.power in power.used:
        raise Unplayable(cause("power_used", nation=nation, power=order.power))
    if special.zones:
        check_command_of_the_sea(play, nation, order.power, special.zones)
    power.used += (order.power,)
    play.purses[nation].has_played = True
    play.purses[nation].gain(cause("from_power", power=order.power), special.cp)
    play.tell(happened.PowerUsed(nation, order.power, special.cp, special.dice, special.draw))
    if special.dice:
        play.guards[nation] = (order.power, special.dice)
    draw(play, nation, special.draw)


def grant_movement_bonus(play: Play, nation: str) -> None:
    """Everything else has been paid for by now: the card is whole if other points covered that."""
    purse = play.purses[nation]
    if not purse.card_cp or purse.spent > purse.total - purse.card_cp:
        return
    purse.gain(cause("movement_bonus"), 2 if play.scenario.nations[nation].major else 1)
    marching = generals_in(play.ordered(nation, Order))
    for name, general in play.scenario.generals.items():
        if general.bonus_cp and name in marching and play.service(name) == nation:
            purse.gain(cause("for_him_alone", general=name), general.bonus_cp)
            purse.allowances[name] = general.bonus_cp


def draw_for_glory(play: Play, order: GloryDraw) -> None:
    power = play.powers[order.nation]
    if not power.glory:
        raise Unplayable(cause("no_glory", nation=order.nation))
    power.glory -= 1
    play.tell(happened.GlorySpent(order.nation))
    draw(play, order.nation, 1)
