"""The position's form, scenarios with coasts, and the map."""

import re

import pytest
import shapely

from judge.authoring.sandbox import try_cases
from judge.errors import Refusal
from judge.games import find_game
from judge.games.diplomacy import GAME
from judge.rules.armies import BOARDS
from judge.rules.armies.board_map import board_map
from tests.games.cases import Table
from tests.games.diplomacy.positions import BOARD, board, order, season
from tests.games.manuals import examples
from tests.reports.maps.checks import assert_legible
from tools.cartography.borders import board_faults, solid

CHART = board_map(BOARD, BOARDS)
SMALL = examples("diplomacy", "toml")[0]


def test_a_position_has_four_keys_and_lower_case_abbreviations():
    position = board().position
    assert list(position) == ["phase", "units", "centres", "dislodged"]
    assert position["units"]["Russia"] == ["A mos", "A war", "F sev", "F stp/sc"]
    assert position["centres"]["England"] == ["edi", "lon", "lvp"]


def test_the_manuals_case_passes():
    case = examples("diplomacy", "json")[0]
    ((text, failures),) = try_cases(GAME, case.encode(), as_json=False)
    assert failures == []
    assert "Refused from Austria" in text


def test_an_edit_keeps_what_is_barred_to_a_dislodged_unit():
    state = season(Russia="A war - gal, A ukr S A war - gal", Austria="A gal H").state
    edited = GAME.amend(state, {"units": {"Russia": ["A Galicia", "A Vienna"]}})
    assert edited.refuges(edited.dislodged[0]) == [
        "Bohemia", "Budapest", "Rumania", "Silesia", "Ukraine",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("patch", "reason"),
    [
        ({"phase": "S1901B"}, "one like S1901M"),
        ({"unit": {}}, 'unknown key "unit"'),
        ({"units": {"France": "A par"}}, "a list was expected"),
        ({"units": {"France": ["F spa"]}}, '"Spain/nc" or "Spain/sc"'),
        ({"units": {"France": ["A spa/nc"]}}, 'Write "Spain"'),
        ({"units": {"France": ["F par"]}}, "no fleet can stand there"),
        ({"units": {"France": ["A par"], "Italy": ["A par"]}}, "Paris is listed 2 times"),
        ({"centres": {"France": ["bur"]}}, "Burgundy is listed under centres"),
        ({"dislodged": {"France": ["A bur"]}}, "no unit can be dislodged in S1901M"),
        ({"barred": {"bur": ["par"]}}, "has no dislodged unit"),
    ],
)
def test_a_bad_position_is_refused(patch, reason):
    with pytest.raises(Refusal, match=re.escape(reason)):
        Table("diplomacy", patch)


def test_the_manuals_scenario_can_be_played_and_drawn(tmp_path):
    (file := tmp_path / "cape.toml").write_text(SMALL)
    table = order(board("S1M", scenario=str(file)), North="F nor - cap", South="F sou - bay")
    assert table.position["units"] == {"North": ["F cap/nc"], "South": ["F bay"]}
    assert_legible(table.scene)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"Cape/nc"', '"Cape"', '"Cape/nc" or "Cape/sc"'),
        ('"Cape/nc"', '"Cape/wc"', '"Cape/nc" or "Cape/sc"'),
        ("coasts.sc", "coasts.up", "two or more of the coasts"),
        ("coasts.sc", "fleets", "lists no fleets"),
        ("first_year", "victory_centres = 4\nfirst_year", "more than the board's 3"),
        ('"sou"', '"nor"', "cannot stand for both"),
    ],
)
def test_a_bad_scenario_is_refused(old, new, reason):
    with pytest.raises(Refusal, match=re.escape(reason)):
        GAME.load_scenario(SMALL.replace(old, new))


def test_in_heptarchy_a_spaces_separate_coasts_are_one():
    split, whole = GAME.load_scenario(SMALL), find_game("heptarchy").load_scenario(SMALL)
    assert (list(split.coasts), list(whole.coasts)) == (["Cape"], [])
    assert whole.borders("Cape") == split.borders("Cape")


def test_regions_touch_exactly_where_the_board_has_borders_and_shores():
    assert not CHART.is_diagram
    assert list(board_faults(CHART.geometry, BOARD)) == []


def test_a_fleet_on_a_coast_stands_nearest_to_a_sea_that_it_can_enter():
    areas = {name: solid(area.shape) for name, area in CHART.geometry.areas.items()}
    seas = [space for space in areas if BOARD.terrain[space] == "sea"]
    for space, coast in ((name, each) for name in BOARD.coasts for each in BOARD.coasts[name]):
        fleet = BOARD.unit("France", f"F {space}/{coast}")
        counter = CHART.counter(fleet)
        point = shapely.Point(counter.at)
        assert (counter.text, areas[space].contains(point)) == (coast, True)
        assert min(seas, key=lambda sea: areas[sea].distance(point)) in BOARD.landings(fleet)


def test_the_map_shows_what_each_unit_did():
    table = season(
        England="A lon - nwy, F nth C A lon - nwy, A bre - pic",
        France="F mao - por, F spa/nc S F mao - por, A par - pic",
        Italy="F por H, F wes - tun",
    )
    scene = table.scene
    assert {(arrow.kind, arrow.path) for arrow in scene.arrows} == {
        (kind, tuple(map(CHART.post, way.split(", "))))
        for kind, way in (
            ("transport", "London, North Sea, Norway"),
            ("failed", "Brest, Picardy"),
            ("failed", "Paris, Picardy"),
            ("attack", "Mid-Atlantic Ocean, Portugal"),
            ("support", "Spain/nc, Portugal"),
            ("move", "Western Mediterranean, Tunis"),
        )
    }
    assert [(mark.kind, mark.at) for mark in scene.marks] == [("destroyed", CHART.post("Portugal"))]


def test_the_heptarchy_board_has_its_own_map():
    assert "coast" in {line.kind for line in board("S651M", scenario="heptarchy").scene.lines}
