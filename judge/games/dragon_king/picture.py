"""The hex map: terrain, roads and rivers, who holds what, and the last phase's marches."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache

from judge.games.dragon_king.board import Board
from judge.games.dragon_king.hexes import Hexside, around, grid_point, hexside
from judge.games.dragon_king.state import Force
from judge.games.dragon_king.turn import phase
from judge.games.dragon_king.view import View
from judge.rules.scene import (
    WIDTH,
    Arrow,
    ArrowKind,
    Counter,
    Events,
    Icon,
    Key,
    Label,
    Line,
    LineKind,
    Mark,
    MarkKind,
    Path,
    Place,
    Point,
    Region,
    Scene,
    Side,
    Terrain,
)

_MARGIN = 14
_LARGEST_RADIUS = 70
_SYMBOL_SCALE = 0.019
"""For each unit of a hex's radius, so that a counter is about as wide as its hex."""
# Where things stand in the hex of a city or henge, in half hexes below its centre.
_ABOVE_A_PLACE, _PLACE, _NAME = -0.6, 0.2, 0.92
_GROUND: Mapping[str, Terrain] = {
    "clear": "land",
    "woods": "forest",
    "rough": "hills",
    "mountain": "mountains",
    "swamp": "marsh",
    "desert": "desert",
    "sea": "sea",
}
_ARROWS: Mapping[str, ArrowKind] = {
    "Marched": "move",
    "Sailed": "transport",
    "Drifted": "transport",
    "Landed": "move",
    "Retreated": "retreat",
}
_MARKS: Mapping[str, MarkKind] = {
    "Skirmished": "battle",
    "BattleEnded": "battle",
    "Destroyed": "destroyed",
    "Sunk": "destroyed",
}
_LEGEND = (
    *(Key(ground, name.capitalize()) for name, ground in _GROUND.items() if name != "sea"),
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


class _Chart:
    """Where the hexes fall on the picture, and all of it that never changes."""

    def __init__(self, board: Board) -> None:
        self._board = board
        downs = [grid_point(at)[1] for at in board.terrain]
        self._top = min(downs)
        across = 1.5 * board.columns + 0.5
        self.radius = min(_LARGEST_RADIUS, (WIDTH - 2 * _MARGIN) / across)
        self.scale = min(1, _SYMBOL_SCALE * self.radius)
        self._left = (WIDTH - across * self.radius) / 2 + self.radius
        self._half = self.radius * math.sqrt(3) / 2
        self.height = round(2 * _MARGIN + self._half * (max(downs) - self._top + 2))
        self.regions = tuple(
            Region((self.outline(at),), _GROUND[terrain], edge="grid")
            for at, terrain in board.terrain.items()
        )
        self.lines = (*self._edges(), *self._roads())
        self.bridges = tuple(
            Place(self._middle(side), "bridge", scale=0.8 * self.scale)
            for side in sorted(board.bridges, key=sorted)
        )
        self.references = tuple(map(self._reference, board.terrain))

    def spot(self, at: str, lower: float = 0) -> Point:
        """The hex's centre, or so many half hexes below it."""
        column, down = grid_point(at)
        x = self._left + 1.5 * self.radius * column
        return round(x, 1), round(_MARGIN + self._half * (down - self._top + 1 + lower), 1)

    def has_place(self, at: str) -> bool:
        return self._board.name(at) != at

    def corner(self, at: str, side: int) -> Point:
        """At the left or the right of the hex, clear of its counters."""
        lower, aside = (_PLACE, 0.8) if self.has_place(at) else (0, 1.12)
        x, y = self.spot(at, lower)
        return x + side * aside * self.radius, y

    def outline(self, at: str) -> Path:
        """Clockwise, so that side n faces neighbour n."""
        x, y = self.spot(at)
        turns = (math.pi * (corner - 2) / 3 for corner in range(6))
        return tuple(
            (round(x + self.radius * math.cos(t), 1), round(y + self.radius * math.sin(t), 1))
            for t in turns
        )

    def _reference(self, at: str) -> Label:
        x, y = self.spot(at, -0.66)
        beside_road = 0.36 * self.radius * self._board.is_road(at, around(at)[0])
        return Label(at, (x - beside_road, y), "reference")

    def _middle(self, side: Hexside) -> Point:
        (x1, y1), (x2, y2) = map(self.spot, side)
        return (x1 + x2) / 2, (y1 + y2) / 2

    def _edges(self) -> Iterator[Line]:
        for at in filter(self._board.is_land, self._board.terrain):
            corners = self.outline(at)
            for side, other in enumerate(around(at)):
                if kind := self._edge(at, other):
                    yield Line((corners[side], corners[(side + 1) % 6]), kind)

    def _edge(self, at: str, other: str) -> LineKind | None:
        board = self._board
        if not board.is_land(other):
            return "coast"
        if other < at:
            return None
        if hexside(at, other) in board.rivers:
            return "river"
        return "ridge" if hexside(at, other) in board.hexsides else None

    def _roads(self) -> Iterator[Line]:
        for start, ends in self._board.roads.items():
            yield from (Line((self.spot(start), self.spot(e)), "road") for e in ends if start < e)


@lru_cache(maxsize=8)
def _chart(board: Board) -> _Chart:
    return _Chart(board)


def picture(view: View, events: Events) -> Scene:
    board, chart = view.scenario, _chart(view.scenario)
    marks = dict.fromkeys((_MARKS[e["event"]], e["at"]) for e in events if e["event"] in _MARKS)
    marks |= dict.fromkeys(("battle", at) for at in view.battlefields)
    return Scene(
        title=board.title,
        subtitle=f"The end, after turn {view.turn}" if view.stage == "over" else phase(view).title,
        height=chart.height,
        sides=tuple(_sides(view)),
        regions=chart.regions,
        lines=chart.lines,
        arrows=tuple(_arrows(chart, events)),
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


def _places(view: View, chart: _Chart) -> Iterator[Place]:
    for at, city in view.scenario.cities.items():
        is_capital = city.capital and city.homeland in view.seats
        icon: Icon = "capital" if is_capital else "port" if city.port else "city"
        yield Place(chart.spot(at, _PLACE), icon, view.owners.get(at), chart.scale)
    for at in view.scenario.henges:
        yield Place(chart.spot(at, _PLACE), "stones", view.henges.get(at), chart.scale)


def _names(view: View, chart: _Chart) -> Iterator[Label]:
    for at, city in view.scenario.cities.items():
        trouble = view.afflicted.get(at) or ("rebels" if at in view.rebels else "")
        text = f"{city.name} {city.value}{f' ({trouble})' if trouble else ''}"
        yield Label(text, chart.spot(at, _NAME), "major" if city.capital else "name")
    for at, name in view.scenario.henges.items():
        yield Label(name, chart.spot(at, _NAME), "note")


def _counters(view: View, chart: _Chart) -> Iterator[Counter]:
    def counter(at: str, icon: Icon, seat: str | None, text: str) -> Counter:
        spot = chart.spot(at, _ABOVE_A_PLACE if chart.has_place(at) else 0.08)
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


def _arrows(chart: _Chart, events: Events) -> Iterator[Arrow]:
    for event in events:
        if event["event"] in _ARROWS and len(set(event["path"])) > 1:
            is_attack = event.get("stop") == "enemy" or event.get("opposed")
            kind = "attack" if is_attack else _ARROWS[event["event"]]
            yield Arrow(
                tuple(map(chart.spot, event["path"])), kind, event.get("who", event)["seat"]
            )
