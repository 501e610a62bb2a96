"""Scenarios and positions that a GM might write, and their pictures."""

import re
from pathlib import Path

import pytest

from judge.errors import Refusal
from judge.games.napoleonic import GAME
from judge.games.napoleonic.state import Options
from judge.reports.render import renderer
from judge.reports.structure import plain_text
from judge.rules.caretaker import phase_dice
from judge.rules.causes import in_words
from judge.rules.events import plain
from judge.rules.game import scene_of
from tests.games.cases import Table
from tests.games.napoleonic.positions import EUROPE, FIGHT, TEXT


def test_the_board_is_of_the_size_that_the_rules_need():
    seas = [zone for zone in EUROPE.zones.values() if not zone.island]
    assert (len(EUROPE.duchies), len(seas), len(EUROPE.cards)) == (113, 12, 80)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Ulm = { lat", "Ulm = { fortress = 2, lat", "needs an owner"),
        ("keys = 14", "keys = 18", "its duchies add up to 14"),
        ('Dublin = ["Cork"]', 'Dublin = ["Corc"]', 'Did you mean "Cork"'),
        ("[routes.rough]", '[routes.rough]\nCork = ["Dublin"]', "as plain and as rough"),
        ("[duchies]", "[duchies]\nThule = { lat = 64, lon = 0 }", "Thule cannot be reached"),
        ("key = 3, capital = true", "key = 3", "Britain has no capital"),
        ('leads = "Imperial"', "", "one major power must have"),
        ('nemesis = "Napoleon"', 'nemesis = "Nappy"', 'no general called "Nappy"'),
        ('{ do = "cancel" }', '{ do = "draw" }', "Such a card can do cancel"),
        ('kind = "response", trigger = "card"', 'kind = "response"', "which takes"),
        ("Paris = { divisions = 4 }", "Paris = { squadrons = 4 }", "is not a port"),
    ],
)
def test_a_scenario_is_checked_on_loading(old, new, reason):
    assert old in TEXT
    with pytest.raises(Refusal, match=reason):
        GAME.load_scenario(TEXT.replace(old, new))


@pytest.mark.parametrize(
    ("patch", "reason"),
    [
        ({"works": ["Ulm"]}, "held by nobody"),
        ({"turn": 7}, "the last is turn 5"),
        ({"stage": "over"}, "FINISH"),
        ({"ocupied": {}}, 'Did you mean "occupied"'),
        ({"ceded": {"Paris": "Austria"}}, "never ceded"),
        ({"forces": {"France": {"Biscay": {"divisions": 1}}}}, "cannot stay at sea"),
        ({"forces": {"France": {"Paris": {"generals": ["Moore"]}}}}, "serves Britain"),
        (
            {"forces": {"France": {"Ulm": {"divisions": 1}}, "Austria": {"Ulm": {"divisions": 1}}}},
            "at war",
        ),
        ({"absent": {"Napoleon": "dead"}}, "two places"),
        ({"powers": {"Turkey": {"relation": "Pact"}}}, "patron"),
        ({"hands": {"France": [1], "Spain": [1]}}, "two places"),
        ({"hands": {"France": [999]}}, "no card 999"),
        ({"hand_sizes": {"France": 1}}, "follows from the hands"),
    ],
)
def test_a_position_is_checked(patch, reason):
    with pytest.raises(Refusal, match=reason):
        Table("napoleonic", patch)


def test_every_major_needs_a_seat():
    with pytest.raises(Refusal, match="must include"):
        Table("napoleonic", seats=["France", "Spain"])


def test_amending_the_board_keeps_hands_and_standing_orders():
    state = Table("napoleonic").play(France="STANDING PURSUE ALWAYS").state
    assert GAME.amend(state, {"occupied": {}}).secrets == state.secrets
    assert state.secrets["France"].standing


def test_the_picture_shows_control_routes_forces_and_the_rounds_moves():
    t = Table("napoleonic").play(France="MOVE Davout Metz - Ulm - Munich", Austria=FIGHT)
    scene = scene_of(GAME, t.view(None), plain(t.last.events))
    points = {label.text: label.at for label in scene.labels}
    assert {"road", "track", "pass", "causeway", "ferry"} < {line.kind for line in scene.lines}
    assert (points["Metz"], points["Ulm"]) in [arrow.path for arrow in scene.arrows]
    assert [mark.at for mark in scene.marks] == [points["Munich"]]
    assert [place.side for place in scene.places if place.at == points["Hanover"]] == ["France"]
    assert [c.text for c in scene.counters if c.at == points["Boulogne"]] == ["Napoleon 6"]


def test_events_stored_with_sentences_give_the_same_picture_and_story():
    flee = "STANDING WITHDRAW ALWAYS"
    t = Table("napoleonic").play(France="MOVE Davout Metz - Ulm - Munich", Austria=flee)
    events, view = plain(t.last.events), t.view(None)
    assert t.told("Attempted")[0].modifiers
    assert scene_of(GAME, view, in_words(events)) == scene_of(GAME, view, events)
    assert plain_text(renderer().events(GAME.name, in_words(events))) == t.story


@pytest.mark.parametrize(
    ("old", "new", "backdrop"), [("Caen", "Rouen", "sea"), ('geometry = "europe"', "", "paper")]
)
def test_a_gms_own_board_is_drawn_too(old, new, backdrop):
    scenario = GAME.load_scenario(TEXT.replace(old, new))
    state, _ = GAME.setup(scenario, scenario.majors, Options(), phase_dice("own", 0))
    scene = GAME.picture(GAME.view(state, None), [])
    assert (scene.backdrop, len(scene.places)) == (backdrop, 113)


def test_the_manuals_card_can_be_added_to_the_deck():
    page = (Path(__file__).parents[3] / "docs/games/napoleonic-scenario.md").read_text("utf-8")
    added = re.search(r"```toml\n(.*?)\n```", page, re.DOTALL)[1]
    assert GAME.load_scenario(TEXT.replace("[cards]", added)).cards[81].total("attrition") == 1
