"""The map: who holds what, and what each unit did in the last phase."""

import re
from collections.abc import Iterator

from judge.games.heptarchy.view import View
from judge.rules.armies.board import Board
from judge.rules.armies.picture import Deed, Spot, board_picture
from judge.rules.maps.scene import Events, Scene


def picture(view: View, events: Events) -> Scene:
    deeds = [*_deeds(view.scenario, events), *_open_battles(view, events)]
    beaten = [each.unit for each in view.dislodged]
    return board_picture(view, beaten, events, deeds, _marks(view, events))


def _deeds(board: Board, events: Events) -> Iterator[Deed]:
    kingdom = ""
    for event in events:
        named = _spaces_in(board, event["order"]) if "order" in event else ()
        match event["event"], named:
            case "KingdomActs", _:
                kingdom = event["kingdom"]
            case "Moved" | "Attacked", (fleet, army, to):
                yield "transport", event["unit"]["power"], (army, fleet, to)
            case "Moved", _:
                yield "move", kingdom, named
            case "Attacked", _:
                yield "attack", kingdom, named
            case "Blocked" | "Withdrew" | "Pinned" | "ConvoyFailed", (fleet, army, to):
                yield "failed", kingdom, (army, fleet, to)
            case "Blocked" | "Withdrew" | "Pinned", (_, _):
                yield "failed", kingdom, named
            case "Supported", (supporter, *_, space):
                yield "support", kingdom, (supporter, space)


def _open_battles(view: View, events: Events) -> Iterator[Deed]:
    """How each battle came about, for a map that is not of the phase in which it did."""
    if any(event["event"] == "Attacked" for event in events):
        return
    for clash in view.clashes:
        if clash.attacker.origin:
            yield "attack", clash.attacker.unit.power, (clash.attacker.origin, clash.space)
        for unit in (*clash.attacker.supports, *clash.defender.supports):
            yield "support", unit.power, (unit.space, clash.space)


def _marks(view: View, events: Events) -> Iterator[Spot]:
    for clash in view.clashes:
        yield "battle", clash.space
    for event in events:
        match event["event"]:
            case "BattleEnded":
                yield "battle", event["winner"]["space"]
            case "Destroyed":
                yield "destroyed", event["unit"]["space"]


def _spaces_in(board: Board, order: str) -> tuple[str, ...]:
    """The spaces that an order's canonical text names, in turn."""
    names = "|".join(map(re.escape, sorted(board.terrain, key=len, reverse=True)))
    return tuple(re.findall(rf"(?:^[AF]| [AFS-]) ({names})(?= |$)", order))
