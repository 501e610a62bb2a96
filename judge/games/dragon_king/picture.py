"""The hex map: terrain, roads and rivers, who holds what, and the last phase's marches."""

from collections.abc import Iterator, Sequence
from typing import get_args

from judge.games.dragon_king import events as happened
from judge.games.dragon_king.map.chart import ABOVE_A_PLACE, GROUND, NAME, PLACE, Chart, chart_of
from judge.games.dragon_king.state import Force
from judge.games.dragon_king.turn import phase
from judge.games.dragon_king.view import View
from judge.rules.maps import scene

_March = happened.Marched | happened.Landed | happened.Retreated
_Voyage = happened.Sailed | happened.Drifted
_Journey = _March | _Voyage
_Fight = happened.Skirmished | happened.BattleEnded
_Loss = happened.Destroyed | happened.Sunk
PICTURED_EVENTS = get_args(_Journey | _Fight | _Loss)
_LEGEND = (
    *(scene.Key(ground, name.capitalize()) for name, ground in GROUND.items() if name != "sea"),
    scene.Key("road", "Road"),
    scene.Key("river", "River"),
    scene.Key("bridge", "Bridge"),
    scene.Key("ridge", "Hexside cover"),
    scene.Key("capital", "Capital"),
    scene.Key("city", "City, and its value"),
    scene.Key("port", "Port"),
    scene.Key("stones", "Henge"),
    scene.Key("army", "R:36 is Red army, 36 points"),
    scene.Key("flag", "Loose units"),
    scene.Key("fleet", "Fleet"),
    scene.Key("move", "March"),
    scene.Key("attack", "Attack"),
    scene.Key("transport", "Voyage"),
    scene.Key("retreat", "Retreat"),
    scene.Key("battle", "Fight"),
    scene.Key("destroyed", "Lost"),
)


def picture(view: View, events: Sequence[_Journey | _Fight | _Loss]) -> scene.Scene:
    board, chart = view.scenario, chart_of(view.scenario)
    marks: dict[tuple[scene.MarkKind, str], None] = dict.fromkeys(
        ("battle" if isinstance(event, _Fight) else "destroyed", event.at)
        for event in events
        if not isinstance(event, _Journey)
    )
    marks |= dict.fromkeys(("battle", at) for at in view.battlefields)
    journeys = (e for e in events if isinstance(e, _Journey) and len(set(e.path)) > 1)
    stages = {"muster": "The muster", "over": f"The end, after turn {view.turn}"}
    return scene.Scene(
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
            scene.Mark(chart.corner(at, 1 if kind == "battle" else -1), kind, chart.scale)
            for kind, at in marks
        ),
        labels=(*_names(view, chart), *chart.references),
        legend=_LEGEND,
    )


def _sides(view: View) -> Iterator[scene.Side]:
    for seat in view.seats:
        yield scene.Side(seat, f"{view.score(seat).total} VP", view.scenario.kingdoms[seat].colour)


def _places(view: View, chart: Chart) -> Iterator[scene.Place]:
    for at, city in view.scenario.cities.items():
        is_capital = city.capital and city.homeland in view.seats
        icon: scene.Icon = "capital" if is_capital else "port" if city.port else "city"
        yield scene.Place(chart.spot(at, PLACE), icon, view.owners.get(at), chart.scale)
    for at in view.scenario.henges:
        yield scene.Place(chart.spot(at, PLACE), "stones", view.henges.get(at), chart.scale)


def _names(view: View, chart: Chart) -> Iterator[scene.Label]:
    for at, city in view.scenario.cities.items():
        trouble = view.afflicted.get(at) or ("rebels" if at in view.rebels else "")
        text = f"{city.name} {city.value}{f' ({trouble})' if trouble else ''}"
        yield scene.Label(text, chart.spot(at, NAME), "major" if city.capital else "name")
    for at, name in view.scenario.henges.items():
        yield scene.Label(name, chart.spot(at, NAME), "note")


def _counters(view: View, chart: Chart) -> Iterator[scene.Counter]:
    def counter(at: str, icon: scene.Icon, seat: str | None, text: str) -> scene.Counter:
        spot = chart.spot(at, ABOVE_A_PLACE if chart.has_place(at) else 0.08)
        return scene.Counter(spot, icon, seat, text, scale=chart.scale)

    for force in view.forces:
        if not force.aboard:
            yield counter(force.at, "army" if force.army else "flag", force.seat, _tab(force))
    for fleet in view.fleets:
        cargo = view.cargo(fleet.id)
        text = f"{fleet.id} + {_tab(cargo)}" if cargo else fleet.id
        yield counter(fleet.at, "fleet", fleet.seat, text)


def _tab(force: Force) -> str:
    return f"{force.army[0]}:{force.points}" if force.army else str(force.points)


def _arrow(chart: Chart, journey: _Journey) -> scene.Arrow:
    path = tuple(map(chart.spot, journey.path))
    if isinstance(journey, _Voyage):
        return scene.Arrow(path, "transport", journey.seat)
    match journey:
        case happened.Marched(stop="enemy") | happened.Landed(opposed=True):
            return scene.Arrow(path, "attack", journey.who.seat)
        case happened.Retreated():
            return scene.Arrow(path, "retreat", journey.who.seat)
    return scene.Arrow(path, "move", journey.who.seat)
