"""A map that is printed from stamps is the map that its SVG gives when rendered in one piece."""

from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageFilter

from judge import disk_cache
from judge.reports.maps import drawing, stamps
from judge.reports.maps.ground import FILLS
from judge.reports.maps.palette import liveries
from judge.rules.maps.scene import Counter, Label, Line, Region, Scene, Side, rectangle
from tests.games.club.playing import Campaign
from tests.reports.maps.checks import assert_printed_truly
from tests.reports.maps.samples import hex_map

SIDES = Side("Red"), Side("Blue")
FIELD = Scene(
    title="Field",
    height=1000,
    sides=SIDES,
    regions=(
        Region(rectangle(100, 100, 1100, 950), "forest", "Red", "border"),
        Region(rectangle(50, 400, 300, 500), "sea"),
        Region(rectangle(500, 500, 700, 700), "land", "Blue", "frontier"),
    ),
    lines=(Line(((0, 0), (1200, 1000)), "track"),),
    counters=(Counter((850, 850), "army", "Red"),),
    labels=(Label("Sherwood", (840, 780)),),
)


@pytest.fixture
def renderings(monkeypatch, tmp_path):
    """The documents that are rendered from now on, with nothing cached at first."""
    documents, rendered = [], stamps.rendered
    monkeypatch.setattr(stamps, "rendered", lambda svg: documents.append(svg) or rendered(svg))
    monkeypatch.setattr(disk_cache, "folder", lambda: tmp_path / "cache")
    stamps.printed.clear()
    return documents


def colour_at(png, at):
    return "#" + bytes(Image.open(BytesIO(png)).convert("RGB").getpixel(at)).hex()


def test_every_word_of_the_vocabulary_is_printed_truly():
    assert_printed_truly(hex_map())


def test_a_large_board_is_printed_truly():
    board = 'sides = ["Red", "Blue"]\n[grid]\ncolumns = 21\nrows = 20\n[start]\ndeal = 9\n[armies]'
    assert_printed_truly(Campaign(board).scene)


def test_a_later_region_lies_on_top_of_a_tinted_one_and_lines_on_top_of_both():
    assert_printed_truly(FIELD)
    assert colour_at(drawing.png(FIELD), (200, 520)) == FILLS["sea"]
    assert colour_at(drawing.png(FIELD), (550, 720)) == liveries(SIDES)["Blue"].tint


def test_a_close_up_shows_no_seam_between_its_tiles():
    scene = replace(FIELD, regions=(Region(rectangle(0, 0, 1200, 1000), side="Red"),), lines=())
    (front,) = drawing.Drawing(replace(scene, labels=(Label("Ely", (800, 900)),))).fronts("Red")
    top = Image.open(BytesIO(front)).convert("L").crop((9, 9, 720, 300))
    assert ImageChops.difference(top, top.filter(ImageFilter.MinFilter)).getbbox() is None


def test_a_move_renders_nothing_again_and_a_conquest_only_its_own_region(renderings):
    drawing.png(FIELD)
    renderings.clear()
    moved = replace(FIELD, counters=(Counter((300, 200), "army", "Red"),))
    assert drawing.png(moved) != drawing.png(FIELD)
    assert renderings == []
    conquered = replace(FIELD, regions=(*FIELD.regions[:2], replace(FIELD.regions[2], side="Red")))
    assert colour_at(drawing.png(conquered), (550, 720)) == liveries(SIDES)["Red"].tint
    assert len(renderings) == 1


def test_the_next_run_renders_nothing_again(renderings):
    first = drawing.png(FIELD)
    renderings.clear()
    stamps.printed.clear()
    assert (drawing.png(FIELD), renderings) == (first, [])
