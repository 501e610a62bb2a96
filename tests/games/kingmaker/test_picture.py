import re
from itertools import islice

import pytest

from judge.games import default_scenario
from judge.games.kingmaker import GAME
from judge.games.kingmaker.state import Options
from judge.rules.caretaker import self_play
from judge.rules.events import plain
from judge.rules.game import scene_of
from judge.rules.maps.geometry import shipped_geometry
from tests.games.cases import Table
from tests.reports.maps.checks import assert_legible
from tools.cartography.borders import border_faults

FILE = GAME.scenarios["england-1455"]
TEXT = FILE.read_text("utf-8")
REALM = default_scenario(GAME)
GEOMETRY = shipped_geometry(FILE.parent, REALM.geometry)
SEATS = {
    "Red": {"house": "York", "lords": ["Warwick"]},
    "Blue": {"house": "Lancaster", "lords": ["Percy"]},
    "Cat": {"house": "York", "lords": ["Tudor"]},
    "Dan": {"house": "Lancaster", "lords": ["Talbot"]},
}
ARMIES = {"Warwick": "Sandwich", "Percy": "Winchester", "Tudor": "Harlech", "Talbot": "London"}


def table_with(dice=(), **position):
    position = {"phase": "1455M", "seats": SEATS, "whereabouts": ARMIES} | position
    return Table("kingmaker", position, seats=list(SEATS), dice=dice)


def points_in(scene):
    return {label.text.split(" (")[0]: label.at for label in scene.labels}


def arrows(scene):
    names = {at: name for name, at in points_in(scene).items()}
    return {(a.kind, a.side, *(names[point] for point in a.path)) for a in scene.arrows}


def test_areas_touch_exactly_where_the_scenario_says_that_they_border():
    borders = {(name, other) for name, area in REALM.areas.items() for other in area.borders}
    assert list(border_faults(GEOMETRY, borders)) == []


def test_every_place_is_drawn_in_its_area_and_near_where_it_lies():
    scene = table_with().scene
    assert scene.backdrop == "sea"
    for name, place in REALM.places.items():
        at = points_in(scene)[name]
        assert GEOMETRY.areas[place.area].holds(at, 20), name
        assert at == pytest.approx(GEOMETRY.graticule.locate(place.lon, place.lat), abs=32), name
    assert points_in(scene)["Berwick"] == pytest.approx((600, 60), abs=12)


def test_control_bishops_and_ships_wear_their_houses_colours():
    control = {"Tudor": REALM.places_in("Wales")}
    scene = table_with(control=control, bishops={"Percy": ["York"]}, wrecked=["Berwick"]).scene
    assert [r.shape for r in scene.regions if r.side == "York"] == [GEOMETRY.areas["Wales"].shape]
    assert {"Cardiff (Tudor)", "Harlech"} <= {label.text for label in scene.labels}
    assert [c.side for c in scene.counters if c.icon == "bishop" and c.side] == ["Lancaster"]
    assert sum(counter.icon == "fleet" for counter in scene.counters) == len(REALM.ports) - 1


def test_a_siege_shows_who_is_inside_and_who_is_camped_outside():
    scene = table_with(whereabouts=ARMIES | {"Warwick": "besieging London"}).scene
    there = {(c.icon, c.text) for c in scene.counters if c.at == points_in(scene)["London"]}
    assert there == {("rose", "Talbot 400"), ("camp", "Warwick 1000")}
    assert [mark.kind for mark in scene.marks] == ["siege"]


def test_a_beaten_lord_is_drawn_leaving_for_the_countryside():
    table = table_with(phase="1455B", whereabouts=ARMIES | {"Warwick": "attacking Winchester"})
    scene = table.play(Blue="BATTLE Winchester CONCEDE").scene
    assert arrows(scene) == {("retreat", "Lancaster", "Winchester", "South East England")}
    assert [mark.kind for mark in scene.marks] == ["battle"]


@pytest.mark.parametrize(("roll", "kind"), [(99, "transport"), (5, "failed")])
def test_a_voyage_is_drawn_from_its_port(roll, kind):
    table = table_with(dice=[roll]).play(Red="Warwick SAIL Berwick")
    assert arrows(table.scene) == {(kind, "York", "Sandwich", "Berwick")}


@pytest.mark.parametrize(
    ("text", "backdrop"),
    [
        (TEXT.replace("Kenilworth", "Tutbury").replace("lat = 52.35", "lat = 52.8"), "sea"),
        (TEXT.replace("lat = 52.35", "lat = 54.35"), "paper"),
        (TEXT.replace("Midlands", "Mercia"), "paper"),
        (re.sub(r"(lat|lon|geometry) = .*", "", TEXT), "paper"),
    ],
    ids=["a place moved", "a place out of its area", "a new area", "links alone"],
)
def test_a_changed_realm_with_twelve_lords_is_legible_on_the_map_or_as_a_diagram(text, backdrop):
    turns = self_play(GAME, GAME.load_scenario(text), list("ABCDEFGHIJKL"), Options(), "picture")
    played = list(islice(turns, 2))[-1].played
    scene = scene_of(GAME, GAME.view(played.state, None), plain(played.events))
    assert scene.backdrop == backdrop
    assert_legible(scene)


def test_marches_are_drawn_from_where_each_lord_stood():
    table = table_with(whereabouts=ARMIES | {"Tudor": "countryside of Wales"})
    table.play(Red="Warwick MARCH Winchester", Cat="Tudor MARCH Bristol")
    assert arrows(table.scene) == {
        ("attack", "York", "Sandwich", "Winchester"),
        ("move", "York", "Wales", "Bristol"),
    }
