import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from judge.reports.maps import drawing
from judge.reports.maps.stamps import rendered
from judge.reports.maps.typeface import printable
from judge.rules.maps.scene import (
    WIDTH,
    Arrow,
    Counter,
    Key,
    Label,
    Mark,
    Place,
    Region,
    Scene,
    Side,
    rectangle,
)
from tests.reports.maps.checks import assert_legible, layout_of, size_of
from tests.reports.maps.samples import VOCABULARY, hex_map

BLANK = Scene(title="Test", height=120, sides=(Side("Red"), Side("Blue")))


def texts(scene):
    root = ElementTree.fromstring(drawing.svg(scene))
    return [each.text for each in root.iter("{http://www.w3.org/2000/svg}text")]


def test_every_word_of_the_vocabulary_is_drawn_and_explained():
    scene = hex_map()
    assert_legible(scene)
    assert {word.capitalize() for word in VOCABULARY} <= set(texts(scene))
    assert len(drawing.png(scene)) < 400_000


def test_the_legend_explains_only_what_is_on_the_map():
    legend = (Key("army", "An army"), Key("fleet", "A fleet"), Key("beaten", "Beaten"))
    shown = texts(replace(BLANK, counters=(Counter((50, 50), "army", "Red"),), legend=legend))
    assert {key.meaning for key in legend} & set(shown) == {"An army"}


def test_text_stays_text_wherever_it_is_shown():
    text = "<b>&amp;\"'</text>"
    scene = Scene(
        title=text,
        subtitle=text,
        height=200,
        sides=(Side(text, text),),
        counters=(Counter((200, 100), "army", text, text),),
        labels=(Label(text, (600, 100)),),
        legend=(Key("army", text),),
        credit=text,
    )
    assert texts(scene).count(text) == 5
    assert {text.upper(), f"{text}: {text}"} <= set(texts(scene))
    assert size_of(drawing.png(scene))[0] == WIDTH


@settings(max_examples=40)
@given(st.text(max_size=300))
def test_any_text_gives_a_well_formed_document(text):
    labels = (Label(text, (600, 60)), Label(text, (600, 60), "area"))
    counters = (Counter((200, 60), "army", text, text),)
    scene = Scene(title=text, height=120, sides=(Side(text),), labels=labels, counters=counters)
    assert texts(scene)


def test_letters_that_the_font_lacks_are_replaced_and_do_not_vanish():
    assert printable("Łódź Αθήνα Київ\n") == "Łódź Αθήνα Київ"
    assert printable("Nguyễn 北\x00") == "Nguyen ??"


@pytest.mark.parametrize("style", ["name", "major", "water"])
def test_each_face_of_the_font_reaches_the_png(style):
    one, other = (replace(BLANK, labels=(Label(t, (600, 60), style),)) for t in ("Bath", "Ayr"))
    assert drawing.png(one) != drawing.png(other)


@pytest.mark.parametrize("style", ["name", "major", "water", "area"])
def test_a_label_is_drawn_within_the_box_that_was_measured_for_it(style):
    """Covering the box leaves no trace of the label; covering a little less does leave one."""
    scene = replace(BLANK, labels=(Label("Wolverhampton", (600, 60), style),))
    (lettered,) = layout_of(scene).labels

    def hidden_by(box):
        cover = f'<path d="M{box.left:.0f} 76v120H{box.right:.0f}V76Z"/></svg>'
        documents = (drawing.svg(s).replace("</svg>", cover) for s in (scene, BLANK))
        return len({rendered(document).tobytes() for document in documents}) == 1

    assert hidden_by(lettered.box.grown(1))
    assert not hidden_by(lettered.box.grown(-8))


def test_a_png_is_the_same_each_time_and_an_svg_fetches_nothing():
    scene = replace(BLANK, regions=(Region(rectangle(0, 0, 99, 99), "forest"),))
    assert drawing.png(scene) == drawing.png(scene)
    assert set(re.findall(r"url\((data:|#|.)", drawing.svg(scene))) == {"data:", "#"}


def test_a_png_that_would_be_too_large_is_made_narrower():
    full = drawing.png(BLANK)
    small = drawing.png(BLANK, most_bytes=len(full) // 2)
    assert len(small) < len(full) // 2
    assert size_of(small)[0] < size_of(full)[0] == WIDTH


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 300), st.integers(0, 200)), min_size=1, max_size=12))
def test_nothing_collides_however_crowded_a_corner_is(points):
    scene = replace(
        BLANK,
        height=600,
        places=(Place((150, 100), "castle", "Red"),),
        counters=tuple(Counter(at, "army", "Blue", "900") for at in points),
        marks=(Mark(points[0], "battle"),),
        labels=tuple(Label("Much Wenlock", at) for at in points),
    )
    assert_legible(scene)


def test_a_label_wraps_or_shortens_to_keep_inside_its_region():
    def lines(text, short, width):
        label = Label(text, (600, 60), within=rectangle(600 - width / 2, 20, 600 + width / 2, 100))
        (lettered,) = layout_of(replace(BLANK, labels=(replace(label, short=short),))).labels
        assert lettered.outside < 0.01
        return lettered.setting.lines

    assert lines("Northern Pennines", "", 200) == ("Northern Pennines",)
    assert lines("Northern Pennines", "", 90) == ("Northern", "Pennines")
    assert lines("Northamptonshire", "Northants", 90) == ("Northants",)


def test_a_reference_gives_way_to_a_counter():
    labels = (Label("A1", (100, 60), "reference"), Label("B1", (300, 60), "reference"))
    scene = replace(BLANK, labels=labels, counters=(Counter((100, 60), "army", "Red"),))
    assert [each.label.text for each in layout_of(scene).labels] == ["B1"]


def test_an_arrow_stops_at_the_edge_of_the_counter_that_it_points_to():
    arrows = (Arrow(((100, 60), (400, 60))), Arrow(((50, 50), (50, 50))))
    scene = replace(BLANK, arrows=arrows, counters=(Counter((400, 60), "army", "Red"),))
    layout = layout_of(scene)
    assert 0 < layout.pieces[0].box.distance(layout.arrows[0][1][-1]) < 8
    assert texts(scene)
