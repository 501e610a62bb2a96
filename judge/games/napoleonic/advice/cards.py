"""A caretaker's use of what is written on its cards."""

from collections.abc import Iterator

from judge.games.napoleonic.advice.counsel import Counsel
from judge.games.napoleonic.cards.armed import may_play
from judge.games.napoleonic.land.recruiting import depot
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.cards import PlayCard
from judge.games.napoleonic.orders.standing import Arm
from judge.games.napoleonic.scenario.file import Card, Effect

_WELCOME = ("troops", "draw", "cp", "attrition")
"""To the power that a card names. Attrition "on" a homeland strikes its invaders."""


def arm(c: Counsel, played: int | None) -> Iterator[Order]:
    armed = [order.card for order in c.standing if isinstance(order, Arm)]
    for number in c.hand:
        card = c.b.scenario.cards[number]
        if (
            card.kind != "event"
            and number not in (played, *armed)
            and may_play(c.b, c.nation, card)
        ):
            yield Arm(number, nation=c.nation)


def event(c: Counsel) -> PlayCard | None:
    for number in c.hand:
        card = c.b.scenario.cards[number]
        if card.kind == "event" and may_play(c.b, c.nation, card) and c.chance(25, "event"):
            target = _target(c, card)
            if target is not None and (target or _is_useful(c, card.effects[0])):
                return PlayCard(number, True, target, nation=c.nation)
    return None


def _is_useful(c: Counsel, effect: Effect) -> bool:
    b = c.b
    if effect.do in ("raid", "system"):
        return b.allied(c.nation, b.emperor)
    if effect.do in ("abdication", "succession"):
        return b.emperor in c.foes
    if effect.do == "shift":
        return True
    return (
        b.allied(c.nation, effect.on or c.nation) if effect.do in _WELCOME else effect.on in c.foes
    )


def _target(c: Counsel, card: Card) -> str | None:
    """Empty if the card needs none, and None if there is no good one."""
    b, deed = c.b, card.effects[0].do
    if card.target is None:
        return ""
    minors = [name for name in b.powers if name not in b.scenario.majors and name != c.nation]
    choices = {
        "troops": [place for place in [depot(b, c.nation)] if place],
        "attrition": [p for p in b.scenario.duchies if len(b.enemies(c.nation, p)) > 5],
        "draw": [name for name in b.majors_in(c.power.camp) if name != c.nation],
        "shift": [name for name in minors if b.powers[name].relation != "Pact"],
        "break": [name for name in minors if name in c.foes],
    }.get(deed, c.foes)
    return c.pick(choices, "target") if choices else None
