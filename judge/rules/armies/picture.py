"""The map of a position: its cities and units, and arrows for the last phase."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from judge.rules.armies import BOARDS
from judge.rules.armies.board import Unit, berth
from judge.rules.armies.board_map import board_map
from judge.rules.armies.holdings import Holdings
from judge.rules.maps.scene import Arrow, ArrowKind, Events, Key, Mark, MarkKind, Scene, Side

Deed = tuple[ArrowKind, str, tuple[str, ...]]
"""What was done, by which power, and through which spaces."""
Spot = tuple[MarkKind, str]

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


def board_picture(
    holdings: Holdings,
    beaten: Iterable[Unit],
    events: Events,
    deeds: Iterable[Deed],
    spots: Iterable[Spot],
) -> Scene:
    """Retreats, builds and removals are drawn from the events. The game supplies the rest."""
    chart = board_map(holdings.scenario, BOARDS)
    board = chart.scene(holdings.cities, holdings.city_words[0].capitalize())
    all_deeds = dict.fromkeys([*deeds, *_retreats(events)])
    all_spots = dict.fromkeys([*spots, *_adjustments(events)])
    return replace(
        board,
        subtitle=holdings.title + (", the end" if holdings.outcome else ""),
        sides=tuple(
            Side(power, holdings.count_cities(len(holdings.cities_of(power))), colour)
            for power, colour in holdings.scenario.colours.items()
        ),
        counters=(
            *map(chart.counter, holdings.units),
            *(chart.counter(unit, beaten=True) for unit in beaten),
        ),
        arrows=tuple(Arrow(tuple(map(chart.post, way)), kind, by) for kind, by, way in all_deeds),
        marks=tuple(Mark(chart.post(at), kind) for kind, at in all_spots),
        legend=board.legend + _LEGEND,
    )


def _retreats(events: Events) -> Iterator[Deed]:
    for event in events:
        if event["event"] == "Retreated":
            unit = event["unit"]
            origin = berth(unit["space"], unit.get("coast", ""))
            yield "retreat", unit["power"], (origin, event["to"])


def _adjustments(events: Events) -> Iterator[Spot]:
    for event in events:
        if event["event"] in ("Built", "Removed"):
            at = berth(event["unit"]["space"], event["unit"].get("coast", ""))
            yield "raised" if event["event"] == "Built" else "destroyed", at
