"""Drawing, discarding and dealing. The stock has no order: each draw is a hidden roll."""

import math
from collections.abc import Iterable

from judge.games.napoleonic.events import Discarded, Drew, HandDealt, Reshuffled
from judge.games.napoleonic.orders import Redraw
from judge.games.napoleonic.play import Play, terms, total


def titled(play: Play, cards: Iterable[int]) -> tuple[tuple[int, str], ...]:
    return tuple((number, play.scenario.cards[number].title) for number in cards)


def draw(play: Play, nation: str, count: int) -> list[int]:
    """A rehearsal draws nothing, as it cannot know what would come."""
    drawn = []
    for _ in range(0 if play.is_rehearsal else count):
        if not _stock(play) and play.world.discards:
            play.tell(Reshuffled(len(play.world.discards)))
            play.world.discards.clear()
        if stock := _stock(play):
            drawn.append(play.dice.hidden.choose(stock, play.label("draw", nation)))
            play.secrets[nation].hand = sorted([*play.secrets[nation].hand, drawn[-1]])
    if drawn:
        play.whisper(nation, Drew(nation, titled(play, drawn)))
    return drawn


def _stock(play: Play) -> list[int]:
    held = (card for secret in play.secrets.values() for card in secret.hand)
    return sorted(play.scenario.cards.keys() - {*held, *play.world.discards, *play.world.removed})


def discard(play: Play, nation: str, cards: Iterable[int]) -> None:
    for card in list(cards):
        play.secrets[nation].hand.remove(card)
        play.world.discards.append(card)


def change_hand(play: Play, nation: str, size: int) -> None:
    if old := list(play.secrets[nation].hand):
        play.tell(Discarded(nation, titled(play, old), "new hand"))
        discard(play, nation, old)
    draw(play, nation, size)


def deal(play: Play, nation: str) -> None:
    least, most = play.scenario.nations[nation].hand
    power, keys = play.powers[nation], play.keys(nation)
    due, kept = math.ceil(keys / 2), len(play.secrets[nation].hand)
    surplus, shortfall = max(0, due - most), max(0, least - due)
    parts = {"for its keys": due, "over its maximum": -surplus, "to its minimum": shortfall}
    parts["for the peace die"] = -power.voted
    parts["for cards kept"] = -max(0, sum(parts.values()) - max(0, most - kept))
    power.glory += surplus
    power.voted = False
    play.tell(HandDealt(nation, keys, terms(parts), surplus))
    drawn = draw(play, nation, total(terms(parts)))
    worth = sum(play.scenario.cards[card].cp for card in drawn)
    if drawn and any(worth < order.below for order in play.standing(nation, Redraw)):
        play.tell(Discarded(nation, titled(play, drawn), "redraw"))
        discard(play, nation, drawn)
        draw(play, nation, len(drawn) - 1)
