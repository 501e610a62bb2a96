"""What a card does when it is played as an event."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from judge.games.napoleonic.cards.deck import discard_at_random, draw, steal
from judge.games.napoleonic.causes import Thwarted, cause
from judge.games.napoleonic.events import Recruited
from judge.games.napoleonic.land.attrition import waste
from judge.games.napoleonic.land.recruiting import appear, check_own_colour
from judge.games.napoleonic.play import Play, body
from judge.games.napoleonic.politics.crowns import abdicate, crown
from judge.games.napoleonic.politics.foreign_wars import begin_war
from judge.games.napoleonic.politics.pacts import break_pact, sway
from judge.games.napoleonic.scenario.file import CHOSEN, Card, Deed, Effect
from judge.games.napoleonic.sea.indies import raid
from judge.games.napoleonic.sea.trade import impose_system


class _Use(NamedTuple):
    play: Play
    player: str
    title: str
    effect: Effect
    on: str
    at: str


def take_effect(play: Play, nation: str, card: Card, effect: Effect, target: str) -> None:
    """Raises `Unplayable` if it comes to nothing."""
    on, at = (target if each == CHOSEN else each for each in (effect.on, effect.at))
    _DEEDS[effect.do](_Use(play, nation, card.title, effect, on or nation, at or ""))


def _troops(use: _Use) -> None:
    play, nation, place = use.play, use.on, use.at
    if use.effect.at == CHOSEN:
        check_own_colour(play, nation, place)
    count = min(use.effect.n, play.room_for(nation, "division"))
    if play.is_out(nation) or not count:
        raise Thwarted(cause("cannot_receive_troops", nation=nation))
    is_opposed = play.is_hostile(nation, place) or play.enemies(nation, place)
    if is_opposed or not play.may_enter(nation, place):
        raise Thwarted(cause("in_other_hands", place=place, nation=nation))
    pieces = [play.add(nation, "division", place) for _ in range(count)]
    play.tell(Recruited(body(pieces), place, "appeared"))
    appear(play, pieces)


def _attrition(use: _Use) -> None:
    """On all in one duchy, or on the invaders of a homeland."""
    play = use.play
    homeland = [place for place in play.scenario.duchies if play.is_home(use.on, place)]
    forces = [play.troops(use.at)] if use.at else [play.enemies(use.on, p) for p in homeland]
    if not any(forces):
        raise Thwarted(cause("nobody_to_waste", place=use.at, nation=use.on))
    for troops in forces:
        waste(play, troops, [cause("card", title=use.title)])


def _draw(use: _Use) -> None:
    if use.play.is_out(use.on):
        raise Thwarted(cause("out_of_the_war", nation=use.on))
    draw(use.play, use.on, use.effect.n)


def _points(use: _Use) -> None:
    use.play.purses[use.player].gain(cause("from_event", title=use.title), use.effect.n)


def _with_cards(use: _Use) -> str:
    """The victim. A rehearsal cannot see into his hand."""
    if not (use.play.is_rehearsal or use.play.secrets[use.on].hand):
        raise Thwarted(cause("no_card_to_lose", nation=use.on))
    return use.on


_DEEDS: Mapping[Deed, Callable[[_Use], None]] = {
    "troops": _troops,
    "attrition": _attrition,
    "draw": _draw,
    "cp": _points,
    "discard": lambda use: discard_at_random(use.play, _with_cards(use), use.effect.n),
    "steal": lambda use: steal(use.play, use.player, _with_cards(use), use.effect.n),
    "shift": lambda use: sway(use.play, use.player, use.on, use.effect.n),
    "break": lambda use: break_pact(use.play, use.on),
    "war": lambda use: begin_war(use.play, use.title, use.on, use.effect.n, use.effect.foe),
    "raid": lambda use: raid(use.play),
    "system": lambda use: impose_system(use.play),
    "abdication": lambda use: abdicate(use.play, use.on),
    "succession": lambda use: crown(use.play, use.on),
}
