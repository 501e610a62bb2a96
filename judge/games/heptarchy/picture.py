"""The map: who holds what, and what each unit did in the last phase."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from judge.games.heptarchy.state import View
from judge.rules.board import Board
from judge.rules.board_map import board_map
from judge.rules.scene import Arrow, ArrowKind, Colour, Events, Key, Mark, MarkKind, Scene, Side

_SCENARIOS = Path(__file__).parent / "scenarios"
_COLOURS: tuple[Colour, ...] = ("orange", "black", "green", "gold", "purple", "blue", "red")
_LEGEND = (
    Key("move", "Move"),
    Key("attack", "Attack"),
    Key("support", "Support"),
    Key("transport", "Convoy"),
    Key("failed", "Failed move"),
    Key("retreat", "Retreat"),
    Key("battle", "Battle"),
    Key("raised", "New unit"),
    Key("destroyed", "Unit lost"),
)

_Deed = tuple[ArrowKind, str, tuple[str, ...]]
"""What was done, by which kingdom, and through which spaces."""


def picture(view: View, events: Events) -> Scene:
    chart = board_map(view.scenario, _SCENARIOS)
    board = chart.scene(view.cities)
    deeds = dict.fromkeys([*_deeds(view.scenario, events), *_open_battles(view, events)])
    stage = "" if view.stage == "movement" else f" {view.stage}"
    return replace(
        board,
        subtitle=f"{view.season} {view.year}{', the end' if view.outcome else stage}",
        sides=tuple(_sides(view)),
        counters=(
            *map(chart.counter, view.units),
            *(chart.counter(beaten.unit, beaten=True) for beaten in view.dislodged),
        ),
        arrows=tuple(Arrow(tuple(map(chart.post, way)), kind, by) for kind, by, way in deeds),
        marks=tuple(Mark(chart.post(at), kind) for kind, at in dict.fromkeys(_marks(view, events))),
        legend=board.legend + _LEGEND,
    )


def _sides(view: View) -> Iterator[Side]:
    for number, kingdom in enumerate(view.scenario.powers):
        cities = len(view.cities_of(kingdom))
        note = f"{cities} {'city' if cities == 1 else 'cities'}"
        yield Side(kingdom, note, _COLOURS[number] if number < len(_COLOURS) else None)


def _deeds(board: Board, events: Events) -> Iterator[_Deed]:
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
            case "Retreated", _:
                yield "retreat", event["unit"]["power"], (event["unit"]["space"], event["to"])


def _open_battles(view: View, events: Events) -> Iterator[_Deed]:
    """How each battle came about, for a map that is not of the phase in which it did."""
    if any(event["event"] == "Attacked" for event in events):
        return
    for clash in view.clashes:
        if clash.attacker.origin:
            yield "attack", clash.attacker.unit.power, (clash.attacker.origin, clash.space)
        for unit in (*clash.attacker.supports, *clash.defender.supports):
            yield "support", unit.power, (unit.space, clash.space)


def _marks(view: View, events: Events) -> Iterator[tuple[MarkKind, str]]:
    for clash in view.clashes:
        yield "battle", clash.space
    for event in events:
        match event["event"]:
            case "BattleEnded":
                yield "battle", event["winner"]["space"]
            case "Built":
                yield "raised", event["unit"]["space"]
            case "Destroyed" | "Removed":
                yield "destroyed", event["unit"]["space"]


def _spaces_in(board: Board, order: str) -> tuple[str, ...]:
    """The spaces that an order's canonical text names, in turn."""
    names = "|".join(map(re.escape, sorted(board.terrain, key=len, reverse=True)))
    return tuple(re.findall(rf"(?:^[AF]| [AFS-]) ({names})(?= |$)", order))
