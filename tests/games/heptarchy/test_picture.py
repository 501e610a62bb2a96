import re

import pytest
import shapely
from msgspec.structs import replace

from judge.games import default_scenario
from judge.games.heptarchy import GAME
from judge.rules.armies.board import Board
from judge.rules.armies.board_map import board_map
from tests.games.cases import Table
from tests.reports.maps.checks import assert_legible
from tools.cartography.borders import board_faults, solid

FILE = GAME.scenarios["heptarchy-iv"]
TEXT = FILE.read_text("utf-8")
BOARD = default_scenario(GAME)
CHART = board_map(BOARD, FILE.parent)
GEOMETRY = CHART.geometry
SPACE_AT = {CHART.post(space): space for space in BOARD.terrain}
TINY = """
title = "Tiny"
first_year = 1
powers = { North.units = ["A Hill"], South.units = ["F Port"] }
inland.Hill = { city = true, armies = ["Port"], lat = 55, lon = 1 }
coast.Port = { city = true, armies = ["Hill"], fleets = ["Bay"], lat = 54, lon = -1 }
sea.Bay = { fleets = ["Port"] }
"""


def arrows(scene):
    return {(a.kind, a.side, *(SPACE_AT[point] for point in a.path)) for a in scene.arrows}


def marks(scene):
    return {(mark.kind, SPACE_AT[mark.at]) for mark in scene.marks}


def table_with(phase="S651M", **units):
    return Table("heptarchy", {"phase": phase, "units": units})


def opening_of(text):
    board = Board(text)
    state, _ = GAME.setup(board, board.powers, GAME.options_type(), None)
    return GAME.picture(GAME.view(state, None), [])


def with_border(a, b):
    text = TEXT
    for here, there in ((a, b), (b, a)):
        text = re.sub(rf"(\.{here}\][^\[]*armies = \[)", rf'\1"{there}", ', text)
    return text


def test_regions_touch_exactly_where_the_board_has_borders_and_shores():
    assert not CHART.is_diagram
    assert list(board_faults(GEOMETRY, BOARD)) == []


def test_the_check_of_borders_notices_a_wrong_map():
    assert list(board_faults(GEOMETRY, Board(with_border("York", "Oxford")))) == [
        "York and Oxford should touch, but share 0 units of border"
    ]
    areas = GEOMETRY.areas | {"York": GEOMETRY.areas["Wolds"], "Wolds": GEOMETRY.areas["York"]}
    faults = "\n".join(board_faults(replace(GEOMETRY, areas=areas), BOARD))
    assert "York and The Wash should not touch" in faults
    assert "Durham and Wolds should meet on the shore" in faults


def test_the_impassable_blocks_are_drawn_in_scotland_and_wales():
    (region,) = (r for r in opening_of(TEXT).regions if r.terrain == "impassable")
    around = [
        {name for name, area in GEOMETRY.areas.items() if solid(area.shape).intersects(block)}
        for block in sorted(solid(region.shape).geoms, key=lambda block: block.centroid.y)
    ]
    assert around == [
        {"Aberdeen", "Argyll", "Glasgow", "Tayside", "The Highlands"},
        {"Cardiff", "Dyfed", "Powys", "Swansea"},
    ]


def test_cities_counters_and_names_stand_in_their_own_spaces():
    for name, area in GEOMETRY.areas.items():
        assert (area.town is not None) == (name in BOARD.cities)
        assert solid(area.shape).contains(shapely.MultiPoint([area.post, area.town or area.post]))
    layout = assert_legible(opening_of(TEXT))
    for piece in layout.pieces:
        assert GEOMETRY.areas[SPACE_AT[piece.wanted]].holds(piece.box.centre, 0)
    assert [each.label.text for each in layout.labels if each.is_adrift] == []


def test_a_city_shows_its_owner_by_tint_and_by_symbol():
    scene = Table("heptarchy", {"centres": {"Wales": ["York"]}}).scene
    york = GEOMETRY.areas["York"]
    assert [(r.shape, r.side) for r in scene.regions if r.side] == [(york.shape, "Wales")]
    assert [(p.at, p.side) for p in scene.places if p.side] == [(york.town, "Wales")]
    assert len(scene.places) == 38


def test_moves_convoys_and_failures_are_arrows():
    table = table_with(
        Anglia=["A London", "A Oxford", "A Essex"], Scotland=["A Stranraer", "F North Channel"]
    ).play(
        Anglia="A London - Sussex\nA Oxford - Cambridge\nA Essex - Cambridge",
        Scotland="F North Channel C A Stranraer - Belfast",
    )
    assert arrows(table.scene) == {
        ("move", "Anglia", "London", "Sussex"),
        ("move", "Anglia", "Oxford", "Cambridge"),
        ("failed", "Anglia", "Essex", "Cambridge"),
        ("transport", "Scotland", "Stranraer", "North Channel", "Belfast"),
    }


def test_a_battle_is_shown_from_the_attack_to_the_retreat():
    table = table_with(Anglia=["A London", "A Oxford"], Mercia=["A Cambridge"])
    table.play(Anglia="A London - Cambridge\nA Oxford S A London - Cambridge")
    for scene in (table.scene, GAME.picture(table.view(None), [])):
        assert marks(scene) == {("battle", "Cambridge")}
        assert arrows(scene) == {
            ("attack", "Anglia", "London", "Cambridge"),
            ("support", "Anglia", "Oxford", "Cambridge"),
        }
    table.play(Anglia="BATTLE Cambridge WINNER Anglia")
    assert [c.side for c in table.scene.counters if c.beaten] == ["Mercia"]
    table.play(Mercia="A Cambridge RETREAT Norwich")
    assert arrows(table.scene) == {("retreat", "Mercia", "Cambridge", "Norwich")}


def test_builds_and_remdiscs_are_marked():
    position = {
        "phase": "W651A",
        "units": {"Wales": ["A Powys", "A Gwent"]},
        "centres": {"Anglia": ["London"], "Wales": ["Cardiff"]},
    }
    table = Table("heptarchy", position).play(Anglia="BUILD A London", Wales="REMOVE A Powys")
    assert marks(table.scene) == {("raised", "London"), ("destroyed", "Powys")}


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace('geometry = "british-isles"', ""),
        TEXT.replace("Wolds", "Elmet"),
        with_border("York", "Sheffield"),
        TINY,
        re.sub(r", lat = \d+, lon = -?1", "", 'geometry = "../nowhere"' + TINY),
    ],
    ids=["no geometry", "a new space", "a new border", "coordinates", "links alone"],
)
def test_a_board_that_no_geometry_fits_is_drawn_as_a_diagram_of_its_own_borders(text):
    board, scene = Board(text), opening_of(text)
    assert_legible(scene)
    discs = [solid(region.shape) for region in scene.regions]
    assert len(discs) == len(board.terrain)
    assert shapely.union_all(discs).area == pytest.approx(sum(disc.area for disc in discs))
    assert 2 * len(scene.lines) == sum(len(board.borders(space)) for space in board.terrain)
    inside = shapely.union_all(discs).buffer(-4)
    assert not any(inside.intersects(shapely.LineString(line.path)) for line in scene.lines)


def test_a_diagram_follows_the_coordinates():
    at = {label.text: label.at for label in opening_of(TINY).labels}
    assert at["Hill"][0] > at["Port"][0]
    assert at["Hill"][1] < at["Port"][1]
