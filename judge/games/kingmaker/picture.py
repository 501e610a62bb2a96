"""The map: who controls what, where the lords stand, and how they came there."""

from collections.abc import Iterator, Sequence

from judge.games.kingmaker import events as happened
from judge.games.kingmaker.chart import Chart, chart_of
from judge.games.kingmaker.orders import House
from judge.games.kingmaker.reckoning import house_scores
from judge.games.kingmaker.state import Lord, Posture
from judge.games.kingmaker.view import View
from judge.rules.events import Event
from judge.rules.maps import scene
from judge.rules.maps.geometry import CREDIT
from judge.rules.maps.scene import Point
from judge.rules.years import undated

_COLOURS: dict[House, scene.Colour] = {"York": "blue", "Lancaster": "red"}
"""York wears the blue of its livery, since white would look like no House at all."""
_SCALE = 1.2
"""There is room to draw everything larger than usual."""
_ARRIVALS = (happened.Occupied, happened.Attacked, happened.SiegeLaid, happened.ReliefCame)
_DEPARTURES = (happened.Activated, happened.Voyaged, happened.Withdrew)
PICTURED = (*_ARRIVALS, *_DEPARTURES, happened.BattleEnded)
_POSTURES: dict[Posture, scene.Icon] = {
    "attacking": "army",
    "relieving": "army",
    "besieging": "camp",
    "countryside": "flag",
}
_SUBTITLES = {"draft": "{}, the draft", "battles": "{} battles", "over": "{}, the end"}
_LEGEND = (
    scene.Key("city", "City"),
    scene.Key("town", "Town"),
    scene.Key("port", "Port"),
    scene.Key("castle", "Castle"),
    scene.Key("rose", "Lord inside, with points"),
    scene.Key("army", "Lord come to fight"),
    scene.Key("camp", "Lord besieging"),
    scene.Key("flag", "Lord in the countryside"),
    scene.Key("bishop", "Bishop"),
    scene.Key("fleet", "Ship"),
    scene.Key("frontier", "Border of areas"),
    scene.Key("road", "Areas that border"),
    scene.Key("impassable", "No border here"),
    scene.Key("move", "March"),
    scene.Key("attack", "March on an enemy"),
    scene.Key("transport", "Voyage"),
    scene.Key("failed", "Driven back by storm"),
    scene.Key("retreat", "To the countryside"),
    scene.Key("siege", "Siege"),
    scene.Key("battle", "Battle"),
)


def picture(view: View, events: Sequence[Event]) -> scene.Scene:
    scenario = view.scenario
    chart = chart_of(scenario)
    geometry, points = chart.geometry, chart.points
    areas = geometry.areas.items()
    tinted = (scene.Region(area.shape, side=view.holder(name)) for name, area in areas)
    return scene.Scene(
        title=undated(scenario.title),
        subtitle=_SUBTITLES.get(view.stage, "{} marches").format(view.year),
        height=geometry.height,
        sides=tuple(_side(view, score) for score in house_scores(view)),
        backdrop="sea" if geometry.coast else "paper",
        regions=(*geometry.blocks, *tinted),
        lines=chart.lines,
        arrows=tuple(
            scene.Arrow((points[start], points[end]), kind, view.lord(lord).house)
            for kind, lord, start, end in _journeys(events)
        ),
        places=tuple(
            scene.Place(points[name], place.kind, view.house_at(name), _SCALE)
            for name, place in scenario.places.items()
        ),
        counters=(*(_lord(view, lord, chart) for lord in view.lords), *_followers(view, points)),
        marks=tuple(dict.fromkeys(_marks(view, events, points))),
        labels=(
            *(
                scene.Label(_caption(view, name), points[name], "major", scale=_SCALE)
                for name in scenario.places
            ),
            *(
                scene.Label(name, points[name], "area", a.shape if geometry.coast else ())
                for name, a in areas
            ),
        ),
        legend=_LEGEND,
        credit=". ".join(filter(None, (scenario.credit, CREDIT if geometry.coast else ""))),
        caveat=chart.caveat,
    )


def _side(view: View, score: happened.HouseScore) -> scene.Side:
    held = f"{score.places} of {len(view.scenario.places)} places"
    needed = f"{len(score.areas)} of the {view.scenario.areas_to_win} areas needed"
    return scene.Side(score.house, f"{held}, {needed}", _COLOURS[score.house])


def _caption(view: View, place: str) -> str:
    lord = view.control.get(place)
    return f"{place} ({lord})" if lord and not view.occupier(place) else place


def _lord(view: View, lord: Lord, chart: Chart) -> scene.Counter:
    icon = _POSTURES.get(lord.posture, "rose")
    at = chart.points[lord.place or lord.area]
    text = f"{lord.name} {lord.points}"
    return scene.Counter(at, icon, lord.house, text, scale=1.1, seat=lord.seat)


def _followers(view: View, points: dict[str, Point]) -> Iterator[scene.Counter]:
    for see in view.scenario.sees:
        lord = view.bishops.get(see)
        house = view.lord(lord).house if lord else None
        yield scene.Counter(_beside(points[see], -1), "bishop", house, home=points[see])
    for port in view.scenario.ports:
        if port not in view.lost_ships:
            at = points[port]
            yield scene.Counter(_beside(at, -1), "fleet", view.house_at(port), home=at)


def _marks(view: View, events: Sequence[Event], points: dict[str, Point]) -> Iterator[scene.Mark]:
    fought = [event.place for event in events if isinstance(event, happened.BattleEnded)]
    for place in (*fought, *(clash.place for clash in view.clashes)):
        yield scene.Mark(_beside(points[place], 1), "battle", _SCALE)
    for lord in view.lords:
        if lord.place and lord.posture == "besieging":
            yield scene.Mark(_beside(points[lord.place], 1), "siege")


def _beside(place: Point, hand: int) -> Point:
    return place[0] + 48 * hand, place[1]


def _journeys(events: Sequence[Event]) -> Iterator[tuple[scene.ArrowKind, str, str, str]]:
    """How each lord went, from which place or area, and to which."""
    origins: dict[str, str] = {}
    for event in events:
        match event:
            case happened.Activated():
                origins[event.lord] = event.origin
            case happened.Voyaged():
                del origins[event.lord]
                yield "failed" if event.storm else "transport", event.lord, event.port, event.place
            case happened.Occupied(by_force=False) if event.lord in origins:
                yield "move", event.lord, origins.pop(event.lord), event.place
            case happened.Attacked() | happened.SiegeLaid() | happened.ReliefCame():
                if event.lord in origins:
                    yield "attack", event.lord, origins.pop(event.lord), event.place
            case happened.BattleEnded():
                origins |= dict.fromkeys((event.attacker, event.defender), event.place)
            case happened.Withdrew() if event.lord in origins:
                yield "retreat", event.lord, origins[event.lord], event.area
