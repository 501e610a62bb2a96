"""The hex map: terrain, roads and rivers, who holds what, and the last phase's marches."""

from collections.abc import Iterator, Sequence
from typing import get_args

from judge.games.dragon_king import events as happened
from judge.games.dragon_king.map.chart import ABOVE_A_PLACE, GROUND, NAME, PLACE, Chart, chart_of
from judge.games.dragon_king.state import Force
from judge.games.dragon_king.turn import phase
from judge.games.dragon_king.view import View
from judge.rules.maps.scene import (
    Arrow,
    Counter,
    Icon,
    Key,
    Label,
    Mark,
    MarkKind,
    Place,
    Scene,
    Side,
)

_March = happened.Marched | happened.Landed | happened.Retreated
_Voyage = happened.Sailed | happened.Drifted
_Journey = _March | _Voyage
_Fight = happened.Skirmished | happened.BattleEnded
_Loss = happened.Destroyed | happened.Sunk
PICTURED_EVENTS = get_args(_Journey | _Fight | _Loss)
_LEGEND = (
    *(Key(ground, name.capitalize()) for name, ground in GROUND.items() if name != "sea"),
    Key("road", "Road"),
    Key("river", "River"),
    Key("bridge", "Bridge"),
    Key("ridge", "Hexside cover"),
    Key("capital", "Capital"),
    Key("city", "City, and its value"),
    Key("port", "Port"),
    Key("stones", "Henge"),
    Key("army", "R:36 is Red army, 36 points"),
    Key("flag", "Loose units"),
    Key("fleet", "Fleet"),
    Key("move", "March"),
    Key("attack", "Attack"),
    Key("transport", "Voyage"),
    Key("retreat", "Retreat"),
    Key("battle", "Fight"),
    Key("destroyed", "Lost"),
)


def picture(view: View, events: Sequence[_Journey | _Fight | _Loss]) -> Scene:
    board, chart = view.scenario, chart_of(view.scenario)
    marks: dict[tuple[MarkKind, str], None] = dict.fromkeys(
        ("battle" if isinstance(event, _Fight) else "destroyed", event.at)
        for event in events
        if not isinstance(event, _Journey)
    )
    marks |= dict.fromkeys(("battle", at) for at in view.battlefields)
    journeys = (e for e in events if isinstance(e, _Journey) and len(set(e.path)) > 1)
    stages = {"muster": "The muster", "over": f"The end, after turn {view.turn}"}
    return Scene(
        title=board.title,
        subtitle=stages.get(view.stage) or phase(view).title,
        height=chart.height,
        sides=tuple(_sides(view)),
        regions=chart.regions,
        lines=chart.lines,
        arrows=tuple(_arrow(chart, journey) for journey in journeys),
        places=(*chart.bridges, *_places(view, chart)),
        counters=tuple(_counters(view, chart)),
        marks=tuple(
            Mark(chart.corner(at, 1 if kind == "battle" else -1), kind, chart.scale)
            for kind, at in marks
        ),
        labels=(*_names(view, chart), *chart.references),
        legend=_LEGEND,
    )


def _sides(view: View) -> Iterator[Side]:
    for seat in view.seats:
        yield Side(seat, f"{view.score(seat).total} VP", view.scenario.kingdoms[seat].colour)


def _places(view: View, chart: Chart) -> Iterator[Place]:
    for at, city in view.scenario.cities.items():
        is_capital = city.capital and city.homeland in view.seats
        icon: Icon = "capital" if is_capital else "port" if city.port else "city"
        yield Place(chart.spot(at, PLACE), icon, view.owners.get(at), chart.scale)
    for at in view.scenario.henges:
        yield Place(chart.spot(at, PLACE), "stones", view.henges.get(at), chart.scale)


def _names(view: View, chart: Chart) -> Iterator[Label]:
    for at, city in view.scenario.cities.items():
        trouble = view.afflicted.get(at) or ("rebels" if at in view.rebels else "")
        text = f"{city.name} {city.value}{f' ({trouble})' if trouble else ''}"
        yield Label(text, chart.spot(at, NAME), "major" if city.capital else "name")
    for at, name in view.scenario.henges.items():
        yield Label(name, chart.spot(at, NAME), "note")


def _counters(view: View, chart: Chart) -> Iterator[Counter]:
    def counter(at: str, icon: Icon, seat: str | None, text: str) -> Counter:
        spot = chart.spot(at, ABOVE_A_PLACE if chart.has_place(at) else 0.08)
        return Counter(spot, icon, seat, text, scale=chart.scale)

    for force in view.forces:
        if not force.aboard:
            yield counter(force.at, "army" if force.army else "flag", force.seat, _tab(force))
    for fleet in view.fleets:
        cargo = view.cargo(fleet.id)
        text = f"{fleet.id} + {_tab(cargo)}" if cargo else fleet.id
        yield counter(fleet.at, "fleet", fleet.seat, text)


def _tab(force: Force) -> str:
    return f"{force.army[0]}:{force.points}" if force.army else str(force.points)


def _arrow(chart: Chart, journey: _Journey) -> Arrow:
    path = tuple(map(chart.spot, journey.path))
    if isinstance(journey, _Voyage):
        return Arrow(path, "transport", journey.seat)
    match journey:
        case happened.Marched(stop="enemy") | happened.Landed(opposed=True):
            return Arrow(path, "attack", journey.who.seat)
        case happened.Retreated():
            return Arrow(path, "retreat", journey.who.seat)
    return Arrow(path, "move", journey.who.seat)
