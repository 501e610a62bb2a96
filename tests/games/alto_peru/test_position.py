import json

import pytest

from judge.errors import Refusal
from judge.games.alto_peru import GAME
from tests.games.alto_peru.positions import campaign, fight, pair
from tests.games.cases import Table
from tests.games.manuals import examples

SCENARIO = GAME.scenarios["alto-peru"].read_text("utf-8")


def test_the_manuals_position_is_taken_back_whole():
    position = json.loads(examples("alto-peru", "json")[0])
    assert Table("alto-peru", position).position == position


def test_one_sides_figure_can_be_changed_alone():
    table = Table("alto-peru", {"tokens": {"patriots": 0}, "break_points": {"Patriots": 4}})
    assert (pair(table, "tokens"), table.position["uncontrolled"]) == ((2, 0), 4)
    assert "Patriots break at 4 elements lost (8 AP): set by the GM." in table.page(
        "briefing", "Royalists"
    )


def test_orders_in_advance_do_not_follow_the_gm_to_another_battle():
    state = fight(campaign(), (0, 6), "PROCLAIM").state
    assert GAME.amend(state, {"phase": "B2"}).plans == state.plans != {}
    assert GAME.amend(state, {"phase": "B3"}).plans == {}


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"phase": "B0"}, "one like B2"),
        ({"phase": "A2"}, "give the winner"),
        ({"winner": "Patriots"}, "still open"),
        ({"phase": "P1", "winner": "Patriots"}, "no phase P1"),
        ({"tokens": {"Royalists": 5}}, "only 6"),
        ({"tokens": {"French": 1}}, 'no side called "French"'),
        ({"uncontrolled": 3}, "uncontrolled is 2"),
        ({"demoralisation": {"Patriots": -1}}, "whole number from 0"),
        ({"break_points": {"Patriots": 5}}, "4 or 6"),
        ({"token": {}}, 'Did you mean "tokens"'),
    ],
)
def test_an_impossible_position_is_refused(position, reason):
    with pytest.raises(Refusal, match=reason):
        Table("alto-peru", position)


def test_the_older_rule_cannot_play_on_with_no_tokens():
    with pytest.raises(Refusal, match="at least one"):
        campaign(tokens=(2, 0), options={"victory": "tokens"})


def test_the_manuals_scenario_plays_under_its_own_names(tmp_path):
    path = tmp_path / "war.toml"
    path.write_text(examples("alto-peru", "toml")[0])
    table = Table("alto-peru", scenario=str(path))
    assert "LOSSES Unitarians 2 Federalists 6" in table.refusal("Unitarians", "LOSSES").reason
    table.play(Federalists="WINNER Federales\nLOSSES Uni 6 Fed 1\nTAKE")
    assert table.position["tokens"] == {"Unitarians": 3, "Federalists": 3}


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("[sides.Patriots]", "[sides.Others]\ntokens = 1\n[sides.Patriots]", "not 3"),
        ("sides.Patriots", "sides.Draw", "cannot name a side"),
        ("sides.Patriots", "sides.Army2", "cannot name a side"),
        ('"Rebels"', '"Spanish"', "names both sides"),
        ("tokens = 2", "tokens = 0", "from 1"),
    ],
)
def test_a_bad_scenario_is_refused(old, new, reason):
    with pytest.raises(Refusal, match=reason):
        GAME.load_scenario(SCENARIO.replace(old, new))
