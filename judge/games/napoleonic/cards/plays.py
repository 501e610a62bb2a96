"""A nation's card and special power, and the points that they give."""

from judge.games.napoleonic.cards.deck import discard, draw
from judge.games.napoleonic.events import CardPlayed, GlorySpent, PowerUsed
from judge.games.napoleonic.orders import GloryDraw, PlayCard, UsePower
from judge.games.napoleonic.play import Play
from judge.rules.reading.phrase import Illegal


def lowest_card(play: Play, nation: str) -> int | None:
    cards = play.scenario.cards
    return min(play.secrets[nation].hand, key=lambda card: (cards[card].cp, card), default=None)


def play_card(play: Play, order: PlayCard, *, by_default: bool = False) -> None:
    nation, card, purse = order.nation, play.scenario.cards[order.card], play.purses[order.nation]
    if order.card not in play.secrets[nation].hand:
        raise Illegal(f"{nation} no longer holds card {order.card} by then.")
    discard(play, nation, [order.card])
    purse.has_played, purse.card_cp = True, card.cp
    purse.gain(f"from card {order.card}", card.cp)
    play.tell(CardPlayed(nation, order.card, card.title, card.cp, by_default))


def use_power(play: Play, order: UsePower) -> None:
    nation, power = order.nation, play.powers[order.nation]
    special = play.scenario.nations[nation].specials[order.power]
    if order.power in power.used:
        raise Illegal(f"{nation} has used its {order.power} this turn.")
    power.used += (order.power,)
    play.purses[nation].has_played = True
    play.purses[nation].gain(f"from the {order.power}", special.cp)
    play.tell(PowerUsed(nation, order.power, special.cp, special.dice, special.draw))
    if special.dice:
        play.guards[nation] = (order.power, special.dice)
    draw(play, nation, special.draw)


def grant_movement_bonus(play: Play, nation: str) -> None:
    """Everything else has been paid for by now: the card is whole if other points covered that."""
    purse = play.purses[nation]
    if not purse.card_cp or purse.spent > purse.total - purse.card_cp:
        return
    purse.gain("as the card only moves troops", 2 if play.scenario.nations[nation].major else 1)
    for name, general in play.scenario.generals.items():
        if general.bonus_cp and name in play.marching and play.service(name) == nation:
            purse.gain(f"for {name} alone", general.bonus_cp)
            purse.allowances[name] = general.bonus_cp


def draw_for_glory(play: Play, order: GloryDraw) -> None:
    power = play.powers[order.nation]
    if not power.glory:
        raise Illegal(f"{order.nation} has no glory to spend.")
    power.glory -= 1
    play.tell(GlorySpent(order.nation))
    draw(play, order.nation, 1)
