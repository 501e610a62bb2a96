"""The map: who holds what, and what each unit did in the last phase."""

from collections.abc import Iterator, Sequence

from judge.games.diplomacy import events as happened
from judge.games.diplomacy.view import View
from judge.rules.armies.board import berth
from judge.rules.armies.picture import BOARD_EVENTS, Deed, Spot, board_picture
from judge.rules.events import Event
from judge.rules.maps.scene import Scene

_ORDERS = (happened.Moved, happened.Bounced, happened.Stranded, happened.Supported)
_LOSSES = (happened.DrivenOut, happened.Disbanded, happened.RemovedInDisorder)
PICTURED = (*BOARD_EVENTS, *_ORDERS, *_LOSSES, happened.RetreatsCollided)


def picture(view: View, events: Sequence[Event]) -> Scene:
    beaten = [each.unit for each in view.dislodged]
    return board_picture(view, beaten, events, _deeds(events), _losses(events))


def _deeds(events: Sequence[Event]) -> Iterator[Deed]:
    for event in (each for each in events if isinstance(each, _ORDERS)):
        power, here = event.unit.power, berth(event.unit.space, event.unit.coast)
        match event:
            case happened.Moved() if event.route:
                yield "transport", power, (here, *event.route, event.to)
            case happened.Moved():
                yield "attack" if event.struggle.opponent else "move", power, (here, event.to)
            case happened.Bounced() | happened.Stranded():
                yield "failed", power, (here, *event.route, event.to)
            case happened.Supported(result="given"):
                yield "support", power, (here, event.into)


def _losses(events: Sequence[Event]) -> Iterator[Spot]:
    for event in events:
        match event:
            case happened.DrivenOut() if not event.refuges:
                yield "destroyed", event.unit.space
            case happened.Disbanded() | happened.RemovedInDisorder():
                yield "destroyed", event.unit.space
            case happened.RetreatsCollided():
                yield from (("destroyed", unit.space) for unit in event.units)
