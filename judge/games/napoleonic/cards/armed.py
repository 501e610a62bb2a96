"""Battle and response cards, which their holders arm in advance."""

from collections.abc import Iterator, Sequence

from judge.games.napoleonic.board import Board
from judge.games.napoleonic.cards.deck import spend
from judge.games.napoleonic.causes import cause
from judge.games.napoleonic.events import CardFired
from judge.games.napoleonic.orders.standing import Arm
from judge.games.napoleonic.play import Play
from judge.games.napoleonic.scenario.file import Card, Role, Trigger
from judge.rules.causes import Cause


def may_play(b: Board, nation: str, card: Card) -> bool:
    return card.is_for(nation) and b.world.turn >= card.from_turn


def _armed(play: Play, nation: str, trigger: Trigger, place: str) -> Iterator[tuple[Arm, Card]]:
    for arm in [] if play.is_rehearsal else play.standing(nation, Arm):
        if arm.card in play.secrets[nation].hand and arm.place in ("", place):
            card = play.scenario.cards[arm.card]
            if card.trigger == trigger and may_play(play, nation, card):
                yield arm, card


def _fire(play: Play, arm: Arm, card: Card, on: str) -> None:
    spend(play, arm.nation, arm.card, for_good=card.once)
    play.tell(CardFired(arm.nation, arm.card, card.title, on, card.effects))


def battle_cards(
    play: Play, trigger: Trigger, place: str, attackers: Sequence[str], defenders: Sequence[str]
) -> tuple[dict[Cause, int], dict[Cause, int]]:
    """The dice that cards add to each side's first throw. The sides are lists of nations."""
    dice: tuple[dict[Cause, int], dict[Cause, int]] = ({}, {})
    sides: tuple[tuple[Role, Sequence[str]], ...] = (
        ("attacking", attackers),
        ("defending", defenders),
    )
    for side, (role, nations) in enumerate(sides):
        for nation in (each for each in play.scenario.nations if each in nations):
            for arm, card in _armed(play, nation, trigger, place):
                if card.role in (None, role) and arm.fits(role, sides[1 - side][1]):
                    _fire(play, arm, card, nation)
                    dice[side][cause("for", name=card.title)] = card.total("dice")
                    dice[1 - side][cause("for", name=card.title)] = -card.total("hinder")
    return dice


def response(play: Play, trigger: Trigger, subject: str, place: str = "") -> Card | None:
    """The first in national order that is armed for what this nation is doing."""
    for nation in play.scenario.nations:
        for arm, card in _armed(play, nation, trigger, place):
            unnamed = subject == nation if trigger == "attrition" else play.at_war(nation, subject)
            if arm.against == subject or (unnamed and not arm.against):
                _fire(play, arm, card, subject)
                return card
    return None
