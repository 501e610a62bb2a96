"""The map: who holds what, where the forces stand, and what they did in the last phase."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from judge.games.napoleonic.board import Board, of_kind
from judge.games.napoleonic.chart import chart_of
from judge.games.napoleonic.events import Attempted, BattleBegan, Marched, Retreated, Stormed
from judge.games.napoleonic.land.command import Occasion, commander_of
from judge.games.napoleonic.scenario.file import Terrain
from judge.games.napoleonic.view import View
from judge.rules.events import Event
from judge.rules.maps import scene
from judge.rules.maps.geometry import CREDIT
from judge.rules.years import undated

PICTURED_EVENTS = (Marched, Attempted, Retreated, BattleBegan, Stormed)
_CORNER = 160
_LINE = 33.0
_SMALL = 0.72
_ROUTES: Mapping[Terrain, scene.LineKind] = {
    "plain": "road",
    "rough": "track",
    "pass": "pass",
    "marsh": "causeway",
    "strait": "ferry",
}
_MARKS: Mapping[type[Event], scene.MarkKind] = {BattleBegan: "battle", Stormed: "siege"}
_LEGEND = (
    scene.Key("capital", "Capital"),
    scene.Key("city", "Key duchy"),
    scene.Key("fortress", "Key fortress"),
    scene.Key("castle", "Fortress"),
    scene.Key("port", "Port"),
    scene.Key("centre", "Duchy"),
    scene.Key("note", "Not a home duchy"),
    scene.Key("army", "Commander, divisions"),
    scene.Key("fleet", "Squadrons"),
    scene.Key("road", "Route"),
    scene.Key("track", "Rough"),
    scene.Key("pass", "Pass"),
    scene.Key("causeway", "Marsh"),
    scene.Key("ferry", "Strait"),
    scene.Key("move", "March"),
    scene.Key("transport", "Voyage"),
    scene.Key("retreat", "Retreat"),
    scene.Key("battle", "Battle"),
    scene.Key("siege", "Siege"),
)


def picture(view: View, events: Sequence[Event]) -> scene.Scene:
    b, chart = view.board, chart_of(view.scenario)
    geometry, points, duchies = chart.geometry, chart.points, b.scenario.duchies
    tinted = (
        scene.Region(area.shape, "land", b.holder(name) if name in duchies else None)
        for name, area in geometry.areas.items()
        if not area.sea
    )
    shores = (line for line in geometry.lines("grid") if line.kind != "grid")
    fights = (event for event in events if isinstance(event, BattleBegan | Stormed))
    marks = dict.fromkeys((fight.place, _MARKS[type(fight)]) for fight in fights)
    return scene.Scene(
        title=undated(b.scenario.title),
        subtitle=view.title,
        height=geometry.height,
        backdrop="sea" if geometry.coast else "paper",
        sides=tuple(_sides(view)),
        regions=(*geometry.blocks, *tinted),
        lines=(*shores, *_routes(b, points)),
        arrows=tuple(dict.fromkeys(_arrows(points, events))),
        places=tuple(_place(b, name, points[name]) for name in duchies),
        counters=tuple(counter for name in points for counter in _counters(b, name, points[name])),
        marks=tuple(scene.Mark(points[at], kind, _SMALL) for at, kind in marks if at in points),
        labels=(*(_label(b, name, at) for name, at in points.items()), *_overseas(b)),
        legend=_LEGEND,
        credit=CREDIT if geometry.coast else "",
        caveat=chart.caveat,
    )


def _sides(view: View) -> Iterator[scene.Side]:
    for name, score in view.scores.items():
        camp = view.world.powers[name].camp or "neutral"
        yield scene.Side(name, f"{camp}, {score.total:g} VP", view.scenario.nations[name].colour)


def _routes(b: Board, points: Mapping[str, scene.Point]) -> Iterator[scene.Line]:
    for start, ends in b.scenario.routes.items():
        for end in ends:
            if start < end:
                yield scene.Line((points[start], points[end]), _ROUTES[b.terrain(start, end)])


def _place(b: Board, name: str, at: scene.Point) -> scene.Place:
    """The tint shows who holds a duchy. Letters mark one that has changed hands."""
    duchy, walled = b.scenario.duchies[name], b.fortress(name)
    icon: scene.Icon = "port" if duchy.port else "centre"
    if duchy.key:
        icon = "capital" if duchy.capital else "fortress" if walled else "city"
    elif walled:
        icon = "castle"
    lettered = duchy.capital or b.holder(name) != duchy.owner
    scale = 0.78 if duchy.key or lettered else 0.64
    badge: scene.Icon | None = "port" if duchy.port and icon != "port" else None
    return scene.Place(at, icon, b.holder(name) if lettered else None, scale, badge)


def _label(b: Board, name: str, at: scene.Point) -> scene.Label:
    if (duchy := b.scenario.duchies.get(name)) is None:
        return scene.Label(name, at, "water")
    is_home = b.is_home(b.owner(name), name)
    return scene.Label(name, at, "major" if duchy.capital else "name" if is_home else "note")


def _overseas(b: Board) -> Iterator[scene.Label]:
    """The Indies are off the map, so any fleets there are noted in its corner."""
    for row, zone in enumerate(b.scenario.islands.values(), start=1):
        flags = [piece.nation for piece in b.at(zone)]
        if fleets := ", ".join(f"{name} {flags.count(name)}" for name in dict.fromkeys(flags)):
            yield scene.Label(f"{zone}: {fleets}", (_CORNER, row * _LINE), "water")


def _counters(b: Board, place: str, at: scene.Point) -> Iterator[scene.Counter]:
    for nation in b.scenario.nations:
        own = [piece for piece in b.at(place) if piece.nation == nation]
        generals, divisions = of_kind(own, "general"), len(of_kind(own, "division"))
        if generals:
            chief = commander_of(b, generals, Occasion()) or generals[0]
            yield scene.Counter(at, "army", nation, f"{chief.name} {divisions}", scale=_SMALL)
        elif divisions:
            yield scene.Counter(at, "army", nation, str(divisions), scale=_SMALL)
        if squadrons := of_kind(own, "squadron"):
            yield scene.Counter(at, "fleet", nation, str(len(squadrons)), scale=_SMALL)


def _arrows(points: Mapping[str, scene.Point], events: Sequence[Event]) -> Iterator[scene.Arrow]:
    for event in events:
        kind: scene.ArrowKind
        match event:
            case Marched(route=route):
                kind = "transport" if event.how in ("ship", "sail") else "move"
            case Attempted(succeeded=True, route=route):
                kind = "move" if event.kind == "intercept" else "retreat"
            case Retreated(origin=origin, to=str(to)):
                route, kind = (origin, to), "retreat"
            case _:
                continue
        for start, end in pairwise(route):
            if start in points and end in points:
                yield scene.Arrow((points[start], points[end]), kind, event.body.nation)
