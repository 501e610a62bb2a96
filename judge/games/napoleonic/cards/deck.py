"""Drawing, discarding and dealing. The stock has no order: each draw is a hidden roll."""

import math
from collections.abc import Iterable

from judge.games.napoleonic import events as happened
from judge.games.napoleonic.causes import cause
from judge.games.napoleonic.orders.standing import Redraw
from judge.games.napoleonic.play import Play

KEYS_PER_CARD = 2


def titled(play: Play, cards: Iterable[int]) -> tuple[tuple[int, str], ...]:
    return tuple((number, play.scenario.cards[number].title) for number in cards)


def draw(play: Play, nation: str, count: int, *, is_dealt: bool = False) -> list[int]:
    """A rehearsal draws nothing, as it cannot know what would come."""
    # The opening deal bears the first round's code, and hidden labels are unique for good.
    what = "later draw" if play.world.is_opening and not is_dealt else "draw"
    drawn, stock = [], _stock(play)
    for _ in range(0 if play.is_rehearsal else count):
        if not stock and play.world.discards:
            play.tell(happened.Reshuffled(len(play.world.discards)))
            play.world.discards.clear()
            stock = _stock(play)
        if stock:
            card = play.dice.hidden.choose(stock, play.label(what, nation))
            stock.remove(card)
            drawn.append(card)
            play.secrets[nation].hand = sorted([*play.secrets[nation].hand, card])
    if drawn:
        play.whisper(nation, happened.Drew(nation, titled(play, drawn)))
    return drawn


def _stock(play: Play) -> list[int]:
    held = (card for secret in play.secrets.values() for card in secret.hand)
    return sorted(play.scenario.cards.keys() - {*held, *play.world.discards, *play.world.removed})


def discard(play: Play, nation: str, cards: Iterable[int]) -> None:
    for card in list(cards):
        spend(play, nation, card, for_good=False)


def spend(play: Play, nation: str, card: int, *, for_good: bool) -> None:
    play.secrets[nation].hand.remove(card)
    (play.world.removed if for_good else play.world.discards).append(card)


def _at_random(play: Play, nation: str, count: int) -> list[int]:
    hand = [] if play.is_rehearsal else list(play.secrets[nation].hand)
    return [
        hand.pop(play.dice.hidden.choose(range(len(hand)), play.label("lose", nation)))
        for _ in range(min(count, len(hand)))
    ]


def discard_at_random(play: Play, nation: str, count: int) -> None:
    if cards := _at_random(play, nation, count):
        play.tell(happened.Discarded(nation, titled(play, cards), "forced"))
        discard(play, nation, cards)


def steal(play: Play, nation: str, victim: str, count: int) -> None:
    for card in _at_random(play, victim, count):
        play.secrets[victim].hand.remove(card)
        play.secrets[nation].hand = sorted([*play.secrets[nation].hand, card])
        play.tell(happened.Stolen(nation, victim))
        play.whisper(nation, happened.Drew(nation, titled(play, [card])))
        play.whisper(victim, happened.CardLost(victim, titled(play, [card])))


def change_hand(play: Play, nation: str, size: int) -> None:
    if old := list(play.secrets[nation].hand):
        play.tell(happened.Discarded(nation, titled(play, old), "new hand"))
        discard(play, nation, old)
    draw(play, nation, size)


def deal(play: Play, nation: str, raiders: int) -> None:
    least, most = play.scenario.nations[nation].hand
    power, keys = play.powers[nation], play.keys(nation)
    due, kept = math.ceil(keys / KEYS_PER_CARD), len(play.secrets[nation].hand)
    surplus, shortfall = max(0, due - most), max(0, least - due)
    parts = {cause("for_keys"): due}
    parts |= {cause("over_maximum"): -surplus, cause("to_minimum"): shortfall}
    cut = min(raiders, sum(parts.values()) - least)
    parts[cause("for_raiders")] = -cut
    # The raiders that cannot cut the hand any further cost glory instead.
    glory = surplus - min(raiders - cut, power.glory + surplus)
    parts[cause("for_peace_die")] = -power.voted
    room = max(0, most - kept)
    parts[cause("for_cards_kept")] = -max(0, sum(parts.values()) - room)
    power.glory += glory
    power.voted = False
    play.tell(happened.HandDealt(nation, keys, happened.terms(parts), glory))
    drawn = draw(play, nation, sum(parts.values()), is_dealt=True)
    worth = sum(play.scenario.cards[card].cp for card in drawn)
    if drawn and any(worth < order.below for order in play.standing(nation, Redraw)):
        play.tell(happened.Discarded(nation, titled(play, drawn), "redraw"))
        discard(play, nation, drawn)
        draw(play, nation, len(drawn) - 1, is_dealt=True)
