"""What must hold of every game's picture. No test here knows one game from another."""

import math
import re
from itertools import islice
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from judge.campaign.core.options import split_options
from judge.games import default_scenario, find_game, game_names
from judge.reports.maps import drawing
from judge.reports.maps.fronts import Front, fronts
from judge.reports.maps.room import Box
from judge.rules.caretaker import self_play, trial_seats
from judge.rules.events import known_to, plain
from judge.rules.game import scene_of
from judge.rules.maps.scene import WIDTH
from tests.reports.maps.checks import assert_legible, assert_printed_truly, layout_of, size_of

MOST_PHASES = 40


@pytest.fixture(scope="module", params=game_names())
def scenes(request):
    """The public picture at the start and after each phase of a campaign."""
    game = find_game(request.param)
    scenario = default_scenario(game)
    _, options = split_options(game, game.trial_options)
    play = self_play(game, scenario, trial_seats(game.seating(scenario)), options, "pictures")
    turns = list(islice(play, MOST_PHASES))
    moments = [(turns[0].before, ()), *((turn.played.state, turn.played.events) for turn in turns)]
    return [
        scene_of(game, game.view(state, None), known_to(None, plain(events)))
        for state, events in moments
    ]


def test_early_middle_and_late_no_name_is_missing_or_hidden(scenes):
    middle = len(scenes) // 2
    for scene in (*scenes[:2], *scenes[middle : middle + 2], scenes[-1]):
        assert_legible(scene)
        assert ElementTree.fromstring(drawing.svg(scene)).get("width") == "1200"


@pytest.fixture(scope="module")
def pngs(scenes):
    return [drawing.png(scene) for scene in (scenes[1], scenes[len(scenes) // 2], scenes[-1])]


def test_early_middle_and_late_the_png_is_small_and_sharp(pngs):
    for png in pngs:
        assert len(png) < 400_000
        assert size_of(png)[0] >= 1000


def test_the_png_shows_what_the_svg_does(scenes):
    assert_printed_truly(scenes[-1])


def test_the_labels_reach_the_png(scenes, pngs):
    assert pngs[0] != drawing.png(replace(scenes[1], labels=()))


def test_every_side_arrow_and_mark_is_in_the_legend(scenes):
    for scene in scenes:
        things = (*scene.regions, *scene.places, *scene.counters, *scene.arrows)
        assert {thing.side for thing in things} <= {None, *(side.name for side in scene.sides)}
        kinds = {thing.kind for thing in (*scene.arrows, *scene.marks)}
        assert kinds <= {key.sample for key in scene.legend}


def test_the_picture_follows_the_campaign(scenes):
    assert replace(scenes[0], subtitle="") != replace(scenes[-1], subtitle="")


def test_no_counter_stands_nearer_another_place_than_its_own(scenes):
    for scene in scenes[:: len(scenes) // 5 + 1]:
        homes = {c.at: c.home or c.at for c in scene.counters if not c.within}
        for piece in layout_of(scene).pieces:
            if home := homes.get(piece.wanted):
                gaps = (math.dist(piece.box.centre, place.at) for place in scene.places)
                assert math.dist(piece.box.centre, home) <= min(gaps, default=math.inf)


def test_each_seats_front_shows_its_own_pieces_in_type_that_a_phone_can_show(scenes):
    scene = scenes[len(scenes) // 2]
    layout, whole = layout_of(scene), Box(0, 0, WIDTH, scene.height)
    for seat in {counter.seat or counter.side for counter in scene.counters} - {None}:
        own = [each.at for each in scene.counters if (each.seat or each.side) == seat]
        shown = list(fronts(scene, layout, seat)) or [Front(scene, whole, layout)]
        assert min(front.smallest_name for front in shown) >= 11
        assert all(any(not front.window.distance(at) for at in own) for front in shown)


def test_a_title_gives_no_year_that_has_gone_by(scenes):
    assert set(re.findall("[0-9]{3,4}", scenes[-1].title)) <= set(scenes[-1].subtitle.split())
