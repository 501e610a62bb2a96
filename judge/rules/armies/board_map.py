"""The map of a board of armies and fleets, for the games that are played on one."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from judge.rules.armies.board import Board, Kind, Unit, berth, split_berth
from judge.rules.maps import scene as parts
from judge.rules.maps.diagram import arrange, complete, detour
from judge.rules.maps.geometry import CREDIT, Area, Geometry, diagram_caveat, shipped_geometry
from judge.rules.maps.scene import Point
from judge.rules.years import undated

_ICONS: dict[Kind, parts.Icon] = {"A": "army", "F": "fleet"}
_GAP = 108
_RADIUS = 40
_UNDER_THE_NAME = 8
_UNIT_LEGEND = (
    parts.Key("army", "Army"),
    parts.Key("fleet", "Fleet"),
    parts.Key("beaten", "Must retreat"),
)
_GROUND_LEGEND = (
    parts.Key("impassable", "Impassable"),
    parts.Key("road", "Armies and fleets pass"),
    parts.Key("track", "Armies pass"),
    parts.Key("ferry", "Fleets pass"),
)


class BoardMap(Struct, frozen=True):
    board: Board
    geometry: Geometry
    is_diagram: bool
    """Whether the spaces are discs joined by lines, for want of outlines that fit."""
    caveat: str = ""

    def post(self, place: str) -> Point:
        """Where a counter stands in a space, or on one of its coasts: `Spain/nc`."""
        if place in self.geometry.berths:
            return self.geometry.berths[place]
        x, y = self.geometry.areas[split_berth(place)[0]].post
        return x, y + _UNDER_THE_NAME

    def counter(self, unit: Unit, *, beaten: bool = False) -> parts.Counter:
        within = self.geometry.areas[unit.space].shape
        at = self.post(berth(unit.space, unit.coast))
        return parts.Counter(at, _ICONS[unit.kind], unit.power, unit.coast, within, beaten)

    def scene(self, owners: Mapping[str, str], city_word: str = "City") -> parts.Scene:
        """With each city, and its province, in its owner's colours."""
        board, geometry = self.board, self.geometry
        edge: parts.LineKind | None = "border" if self.is_diagram else None
        spaces = (
            parts.Region(area.shape, "sea" if area.sea else "land", owners.get(name), edge)
            for name, area in geometry.areas.items()
            if self.is_diagram or not area.sea
        )
        return parts.Scene(
            title=undated(board.title),
            height=geometry.height,
            backdrop="paper" if self.is_diagram else "sea",
            regions=(*geometry.blocks, *spaces),
            lines=self._links() if self.is_diagram else geometry.lines("border"),
            places=tuple(
                parts.Place(area.town or area.post, "centre", owners.get(name))
                for name, area in geometry.areas.items()
                if name in board.cities
            ),
            labels=tuple(self._label(name, area) for name, area in geometry.areas.items()),
            legend=(*_UNIT_LEGEND, parts.Key("centre", city_word), *_GROUND_LEGEND),
            credit=". ".join(filter(None, (board.credit, "" if self.is_diagram else CREDIT))),
            caveat=self.caveat,
        )

    def _label(self, name: str, area: Area) -> parts.Label:
        # Orders accept it too. An alias in lower case is a code, and not fit to be shown.
        shorter = [
            a for a in self.board.aliases[name] if len(a) < len(name) - 3 and not a.islower()
        ]
        short = min(shorter, default=self.board.abbreviations.get(name, "").capitalize())
        on_land: parts.LabelStyle = "major" if name in self.board.cities else "name"
        return parts.Label(name, area.post, "water" if area.sea else on_land, area.shape, short)

    def _links(self) -> tuple[parts.Line, ...]:
        board, areas = self.board, self.geometry.areas
        posts = [area.post for area in areas.values()]
        return tuple(
            parts.Line(
                detour(areas[a].post, areas[b].post, posts, _RADIUS),
                "road" if army and fleet else "track" if army else "ferry",
            )
            for a in areas
            for b in board.borders(a)
            if a < b
            for army, fleet in [(b in board.reach("A", a), b in board.reach("F", a))]
        )


@lru_cache(maxsize=8)
def board_map(board: Board, folder: Path) -> BoardMap:
    """From the geometry in the folder, if the board names it and has the same borders."""
    drawn = [space for space in board.terrain if space not in board.impassable]
    links = {a: {b: _length(board, a, b) for b in board.borders(a)} for a in drawn}
    geometry = shipped_geometry(folder, board.geometry)
    misfit = _misfit(geometry, board) if geometry else ""
    if geometry and not misfit:
        return BoardMap(board, geometry, is_diagram=False)
    if geometry and not board.coordinates and 2 * len(geometry.areas.keys() & links) > len(links):
        posts = {name: area.post for name, area in geometry.areas.items()}
        points, height = complete(links, posts, geometry.height, _GAP), geometry.height
    else:
        points, height = arrange(links, board.coordinates, _GAP)
    areas = {name: _disc(at, sea=board.terrain[name] == "sea") for name, at in points.items()}
    discs = Geometry(height=height, coast=(), areas=areas)
    caveat = diagram_caveat(folder, board.geometry, misfit)
    return BoardMap(board, discs, is_diagram=True, caveat=caveat)


def _misfit(geometry: Geometry, board: Board) -> str:
    for name, area in geometry.areas.items():
        if name in board.terrain and area.sea != (board.terrain[name] == "sea"):
            return f"the geometry has {name} as {'sea' if area.sea else 'land'}"
    borders = {(a, b) for a in board.terrain for b in board.borders(a)}
    return geometry.misfit([s for s in board.terrain if s not in board.impassable], borders)


def _length(board: Board, a: str, b: str) -> int:
    """Seas are wide. Without room for them, those round an island would fold it in half."""
    return (1, 2, 4)[[board.terrain[a], board.terrain[b]].count("sea")]


def _disc(at: Point, *, sea: bool) -> Area:
    return Area(parts.circle(at, _RADIUS), at, (at[0] - 0.8 * _RADIUS, at[1] + 0.6 * _RADIUS), sea)
