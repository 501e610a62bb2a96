"""The map: who holds what, and what each unit did in the last phase."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from judge.games.heptarchy import events as happened
from judge.games.heptarchy.view import View
from judge.rules.armies.board import Board
from judge.rules.armies.picture import BOARD_EVENTS, Deed, Spot, board_picture
from judge.rules.events import Event
from judge.rules.maps.scene import Scene

_FAILURES = (happened.Blocked, happened.Withdrew, happened.Pinned, happened.ConvoyFailed)
_ORDERS = (happened.Moved, happened.Attacked, happened.Supported, *_FAILURES)
PICTURED = (*BOARD_EVENTS, *_ORDERS, happened.KingdomActs, happened.BattleEnded, happened.Destroyed)


def picture(view: View, events: Sequence[Event]) -> Scene:
    deeds = [*_deeds(view.scenario, events), *_open_battles(view, events)]
    beaten = [each.unit for each in view.dislodged]
    return board_picture(view, beaten, events, deeds, _marks(view, events))


def _deeds(board: Board, events: Sequence[Event]) -> Iterator[Deed]:
    kingdom = ""
    for event in events:
        named = _spaces_in(board, event.order) if isinstance(event, _ORDERS) else ()
        match event, named:
            case happened.KingdomActs(acting), _:
                kingdom = acting
            case happened.Supported(), (supporter, *_, space):
                yield "support", kingdom, (supporter, space)
            case happened.Moved(unit=unit) | happened.Attacked(unit=unit), (fleet, army, to):
                yield "transport", unit.power, (army, fleet, to)
            case happened.Moved(), _:
                yield "move", kingdom, named
            case happened.Attacked(), _:
                yield "attack", kingdom, named
            case _, (fleet, army, to) if isinstance(event, _FAILURES):
                yield "failed", kingdom, (army, fleet, to)
            case _, (_, _) if isinstance(event, _FAILURES):
                yield "failed", kingdom, named


def _open_battles(view: View, events: Sequence[Event]) -> Iterator[Deed]:
    """How each battle came about, for a map that is not of the phase in which it did."""
    if any(isinstance(event, happened.Attacked) for event in events):
        return
    for clash in view.clashes:
        if clash.attacker.origin:
            yield "attack", clash.attacker.unit.power, (clash.attacker.origin, clash.space)
        for unit in (*clash.attacker.supports, *clash.defender.supports):
            yield "support", unit.power, (unit.space, clash.space)


def _marks(view: View, events: Sequence[Event]) -> Iterator[Spot]:
    for clash in view.clashes:
        yield "battle", clash.space
    for event in events:
        match event:
            case happened.BattleEnded():
                yield "battle", event.winner.space
            case happened.Destroyed():
                yield "destroyed", event.unit.space


@lru_cache(maxsize=1024)
def _spaces_in(board: Board, order: str) -> tuple[str, ...]:
    """The spaces that an order's canonical text names, in turn."""
    names = "|".join(map(re.escape, sorted(board.terrain, key=len, reverse=True)))
    return tuple(re.findall(rf"(?:^[AF]| [AFS-]) ({names})(?= |$)", order))
