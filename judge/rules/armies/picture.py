"""The map of a position: its cities and units, and arrows for the last phase."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from judge.rules.armies import BOARDS
from judge.rules.armies.board import Unit, berth
from judge.rules.armies.board_map import board_map
from judge.rules.armies.events import Built, Removed, Retreated
from judge.rules.armies.holdings import Holdings
from judge.rules.events import Event
from judge.rules.maps.scene import Arrow, ArrowKind, Key, Mark, MarkKind, Scene, Side

Deed = tuple[ArrowKind, str, tuple[str, ...]]
"""What was done, by which power, and through which spaces."""
Spot = tuple[MarkKind, str]

BOARD_EVENTS = (Retreated, Built, Removed)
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
    events: Sequence[Event],
    deeds: Iterable[Deed],
    spots: Iterable[Spot],
) -> Scene:
    """The `BOARD_EVENTS` are drawn here. The game supplies the rest."""
    chart = board_map(holdings.scenario, BOARDS)
    board = chart.scene(holdings.cities, holdings.city_words[0].capitalize())
    deeds, spots = list(deeds), list(spots)
    for event in events:
        match event:
            case Retreated(unit, to):
                deeds.append(("retreat", unit.power, (berth(unit.space, unit.coast), to)))
            case Built(unit) | Removed(unit):
                mark: MarkKind = "raised" if isinstance(event, Built) else "destroyed"
                spots.append((mark, berth(unit.space, unit.coast)))
    all_deeds, all_spots = dict.fromkeys(deeds), dict.fromkeys(spots)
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
