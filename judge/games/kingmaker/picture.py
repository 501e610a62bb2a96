"""The map: who controls what, where the lords stand, and how they came there."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.games.kingmaker.orders import HOUSES, House
from judge.games.kingmaker.scenario import Realm
from judge.games.kingmaker.state import Lord, Posture, View
from judge.rules.diagram import arrange, complete, detour
from judge.rules.geometry import CREDIT, Area, Geometry, diagram_caveat, shipped_geometry, some
from judge.rules.scene import (
    Arrow,
    ArrowKind,
    Colour,
    Counter,
    Events,
    Icon,
    Key,
    Label,
    Line,
    Mark,
    Place,
    Point,
    Region,
    Scene,
    Side,
    circle,
)

_SCENARIOS = Path(__file__).parent / "scenarios"
_COLOURS: dict[House, Colour] = {"York": "blue", "Lancaster": "red"}
"""York wears the blue of its livery, since white would look like no House at all."""
_SCALE = 1.2
"""There is room to draw everything larger than usual."""
_PLACE_GAP = 74
_SHORE = 20
_DIAGRAM_GAP = 130
_RADIUS = 30
_ARRIVALS: dict[str, ArrowKind] = {
    "Occupied": "move",
    "Attacked": "attack",
    "SiegeLaid": "attack",
    "ReliefCame": "attack",
}
_POSTURES: dict[Posture, Icon] = {
    "attacking": "army",
    "relieving": "army",
    "besieging": "camp",
    "countryside": "flag",
}
_STAGES = {"draft": "The draft", "battles": "{} battles", "over": "{}, the end"}
_LEGEND = (
    Key("city", "City"),
    Key("town", "Town"),
    Key("port", "Port"),
    Key("castle", "Castle"),
    Key("rose", "Lord inside, with points"),
    Key("army", "Lord come to fight"),
    Key("camp", "Lord besieging"),
    Key("flag", "Lord in the countryside"),
    Key("bishop", "Bishop"),
    Key("fleet", "Ship"),
    Key("frontier", "Border of areas"),
    Key("road", "Areas that border"),
    Key("impassable", "No border here"),
    Key("move", "March"),
    Key("attack", "March on an enemy"),
    Key("transport", "Voyage"),
    Key("failed", "Driven back by storm"),
    Key("retreat", "To the countryside"),
    Key("siege", "Siege"),
    Key("battle", "Battle"),
)


class _Chart(Struct, frozen=True):
    geometry: Geometry
    points: dict[str, Point]
    """Of each place, and of each area's countryside."""
    lines: tuple[Line, ...]
    caveat: str = ""


def picture(view: View, events: Events) -> Scene:
    realm = view.scenario
    chart = _chart(realm)
    geometry, points = chart.geometry, chart.points
    areas = geometry.areas.items()
    return Scene(
        title=realm.title,
        subtitle=_STAGES.get(view.stage, "{} marches").format(view.year),
        height=geometry.height,
        sides=tuple(_side(view, house) for house in HOUSES),
        backdrop="sea" if geometry.coast else "paper",
        regions=(*geometry.blocks, *(Region(a.shape, side=view.holder(name)) for name, a in areas)),
        lines=chart.lines,
        arrows=tuple(
            Arrow((points[start], points[end]), kind, view.lord(lord).house)
            for kind, lord, start, end in _journeys(events)
        ),
        places=tuple(
            Place(points[name], place.kind, view.house_at(name), _SCALE)
            for name, place in realm.places.items()
        ),
        counters=(*(_lord(view, lord, chart) for lord in view.lords), *_followers(view, points)),
        marks=tuple(dict.fromkeys(_marks(view, events, points))),
        labels=(
            *(
                Label(_caption(view, name), points[name], "major", scale=_SCALE)
                for name in realm.places
            ),
            *(
                Label(name, points[name], "area", a.shape if geometry.coast else ())
                for name, a in areas
            ),
        ),
        legend=_LEGEND,
        credit=". ".join(filter(None, (realm.credit, CREDIT if geometry.coast else ""))),
        caveat=chart.caveat,
    )


def _side(view: View, house: House) -> Side:
    realm = view.scenario
    areas = sum(view.holder(area) == house for area in realm.areas)
    places = sum(view.house_at(place) == house for place in realm.places)
    note = (
        f"{places} of {len(realm.places)} places, {areas} of the {realm.areas_to_win} areas needed"
    )
    return Side(house, note, _COLOURS[house])


def _caption(view: View, place: str) -> str:
    lord = view.control.get(place)
    return f"{place} ({lord})" if lord and not view.occupier(place) else place


def _lord(view: View, lord: Lord, chart: _Chart) -> Counter:
    icon = _POSTURES.get(lord.posture, "rose")
    at = chart.points[lord.place or lord.area]
    return Counter(at, icon, lord.house, f"{lord.name} {lord.points}", scale=1.1)


def _followers(view: View, points: dict[str, Point]) -> Iterator[Counter]:
    for see in view.scenario.sees:
        lord = view.bishops.get(see)
        yield Counter(_beside(points[see], -1), "bishop", view.lord(lord).house if lord else None)
    for port in view.scenario.ports:
        if port not in view.lost_ships:
            yield Counter(_beside(points[port], -1), "fleet", view.house_at(port))


def _marks(view: View, events: Events, points: dict[str, Point]) -> Iterator[Mark]:
    fought = [event["place"] for event in events if event["event"] == "BattleEnded"]
    for place in (*fought, *(clash.place for clash in view.clashes)):
        yield Mark(_beside(points[place], 1), "battle", _SCALE)
    for lord in view.lords:
        if lord.place and lord.posture == "besieging":
            yield Mark(_beside(points[lord.place], 1), "siege")


def _beside(place: Point, hand: int) -> Point:
    return place[0] + 48 * hand, place[1]


def _journeys(events: Events) -> Iterator[tuple[ArrowKind, str, str, str]]:
    """How each lord went, from which place or area, and to which."""
    origins: dict[str, str] = {}
    for event in events:
        match event["event"]:
            case "Activated":
                origins[event["lord"]] = event["origin"]
            case "Voyaged":
                del origins[event["lord"]]
                kind: ArrowKind = "failed" if event["storm"] else "transport"
                yield kind, event["lord"], event["port"], event["place"]
            case name if name in _ARRIVALS and not event.get("by_force"):
                if origin := origins.pop(event["lord"], None):
                    yield _ARRIVALS[name], event["lord"], origin, event["place"]
            case "BattleEnded":
                origins |= dict.fromkeys((event["attacker"], event["defender"]), event["place"])
            case "Withdrew" if event["lord"] in origins:
                yield "retreat", event["lord"], origins[event["lord"]], event["area"]


@lru_cache(maxsize=8)
def _chart(realm: Realm) -> _Chart:
    geometry = shipped_geometry(_SCENARIOS, realm.geometry)
    misfit = _misfit(realm, geometry) if geometry else ""
    if not geometry or misfit:
        return replace(_diagram(realm), caveat=diagram_caveat(_SCENARIOS, realm.geometry, misfit))
    located = _located(realm, geometry)
    points = complete({name: {} for name in located}, located, geometry.height, _PLACE_GAP)
    points |= {name: area.town or area.post for name, area in geometry.areas.items()}
    return _Chart(geometry, points, geometry.lines("frontier"))


def _misfit(realm: Realm, geometry: Geometry) -> str:
    borders = {(name, other) for name, area in realm.areas.items() for other in area.borders}
    if misfit := geometry.misfit(realm.areas, borders):
        return misfit
    if unplaced := sorted(realm.places.keys() - _coordinates(realm)):
        return f"there is no lat and lon for {some(unplaced)}"
    if astray := sorted(realm.places.keys() - _located(realm, geometry)):
        places = [f"{name} outside {realm.places[name].area}" for name in astray]
        return f"lat and lon put {some(places)}"
    return ""


def _located(realm: Realm, geometry: Geometry) -> dict[str, Point]:
    """The point of each place that lies in the outline of its area."""
    return {
        name: point
        for name, (lon, lat) in _coordinates(realm).items()
        if (point := geometry.graticule.locate(lon, lat))
        if geometry.areas[realm.places[name].area].holds(point, _SHORE)
    }


def _coordinates(realm: Realm) -> dict[str, Point]:
    return {
        name: (place.lon, place.lat)
        for name, place in realm.places.items()
        if place.lon is not None and place.lat is not None
    }


def _diagram(realm: Realm) -> _Chart:
    """Each area is a disc, joined to its places and to the areas that it borders."""
    links = {name: {place.area: 1} for name, place in realm.places.items()}
    for name, area in realm.areas.items():
        links[name] = dict.fromkeys(realm.places_in(name), 1) | dict.fromkeys(area.borders, 3)
    points, height = arrange(links, _coordinates(realm), _DIAGRAM_GAP)
    lines = tuple(
        Line(
            detour(points[a], points[b], points.values(), _RADIUS),
            "road" if b in realm.areas else "track",
        )
        for a in realm.areas
        for b in links[a]
        if b in realm.places or a < b
    )
    areas = {name: Area(circle(points[name], _RADIUS), points[name]) for name in realm.areas}
    rims = tuple(Line(ring + ring[:1], "border") for area in areas.values() for ring in area.shape)
    return _Chart(Geometry(height=height, coast=(), areas=areas), points, lines + rims)
