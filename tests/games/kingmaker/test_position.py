"""The position as the GM and the sandbox write it."""

import pytest

from judge.campaign.commands.editing import apply_edit
from judge.errors import Refusal
from judge.games.kingmaker import GAME
from tests.games.cases import Table
from tests.games.kingmaker.positions import SIEGE, war


@pytest.mark.parametrize(
    "patch",
    [
        {"phase": "1460M2"},
        {"order": ["Talbot", "Percy"]},
        {"armies": {"Percy": 750, "Talbot": 200}},
        {"treasuries": {"Percy": 3, "Talbot": 0}},
        {"whereabouts": {"Percy": "countryside of Wales", "Talbot": "Pontefract"}},
        {"control": {"Percy": ["York"], "Talbot": ["Pontefract"]}},
        {"bishops": {"Percy": ["Exeter", "York"], "Talbot": []}},
        {"wrecked": ["Berwick"]},
        {"sailed": ["Cardiff"]},
    ],
)
def test_each_key_can_be_amended_alone(patch):
    state = war(*SIEGE).state
    assert GAME.position(GAME.amend(state, patch)) == GAME.position(state) | patch


@pytest.mark.parametrize(
    ("typed", "key", "value"),
    [
        ("Percy: ARMY 650", "armies", {"Percy": 650, "Talbot": 400}),
        ("Percy: TREASURY +20", "treasuries", {"Percy": 20, "Talbot": 0}),
        ("Percy: CONTROL ADD York", "control", {"Percy": ["York"], "Talbot": ["Pontefract"]}),
        ("Percy: BISHOPS ADD Durham", "bishops", {"Percy": ["Durham"], "Talbot": []}),
        ("WRECKED ADD Berwick", "wrecked", ["Berwick"]),
    ],
)
def test_the_gm_can_edit_even_what_a_lord_has_none_of(typed, key, value):
    state = war(*SIEGE).state
    edited = GAME.position(state)
    apply_edit(edited, typed, ["Red", "Blue"])
    assert GAME.position(GAME.amend(state, {key: edited[key]}))[key] == value


def test_lords_left_out_stay_as_they_were_and_names_may_be_short():
    state = GAME.amend(war(*SIEGE, armies={"Talbot": 333}).state, {"armies": {"per": 750}})
    assert GAME.position(state)["armies"] == {"Percy": 750, "Talbot": 333}


def test_a_lord_taken_out_of_play_leaves_nothing_behind():
    table = war({"Percy": "York"}, {"Talbot": "Coventry"}).play(Percy="STANCE SORTIE")
    seats = {"Talbot": {"house": "York", "lords": ["Talbot", "Tudor"]}}
    state = GAME.amend(table.state, {"seats": seats})
    assert (state.control, state.bishops, state.stances) == ({"Coventry": "Talbot"}, {}, ())
    assert state.order == ("Talbot", "Tudor")


@pytest.mark.parametrize(
    ("patch", "fault"),
    [
        ({"phase": "Spring"}, "1455M"),
        ({"phase": "1455E"}, "1455M"),
        ({"phase": "1455M3"}, "only 2 lords"),
        ({"phase": "1455B"}, "attacking, sallying or relieving"),
        ({"phase": "DRAFT"}, "before the draft"),
        ({"armeis": {}}, 'Did you mean "armies"'),
        ({"armies": {"Percy": 1001}}, "up to 1000"),
        ({"armies": {"Tudor": 500}}, "no lord in play"),
        ({"treasuries": {"Percy": -1}}, "from 0"),
        ({"order": ["Percy"]}, "each of Percy and Talbot once"),
        ({"whereabouts": {"Percy": "Pontefract"}}, "one lord inside"),
        ({"whereabouts": {"Percy": "besieging York"}}, "one lord inside"),
        ({"whereabouts": {"Percy": "attacking Pontefract"}}, "one enemy besieging"),
        ({"whereabouts": {"Talbot": "sallying from Pontefract"}}, "no battle can be waiting"),
        ({"whereabouts": {"Percy": "Leeds"}}, 'no place called "Leeds"'),
        ({"control": {"Percy": ["Pontefract"]}}, "Talbot occupies Pontefract"),
        ({"control": {"Percy": ["York"], "Talbot": ["York"]}}, "under both"),
        ({"bishops": {"Percy": ["London"]}}, "no bishop's seat"),
        ({"bishops": {"Percy": ["York"]}, "armies": {"Percy": 200}}, "no bishop follows"),
        ({"wrecked": ["York"]}, "no port"),
        ({"seats": {"Red": {"lords": ["Percy"]}}}, "needs a house"),
        ({"seats": {"Red": {"house": "York", "lords": ["Percy", "Per"]}}}, "twice"),
        ({"seats": {}}, "at least one seat"),
        ({"options": {"marches": "fast"}}, "one-by-one"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(patch, fault):
    with pytest.raises(Refusal, match=fault):
        GAME.amend(war(*SIEGE).state, patch)


def test_a_year_cannot_open_before_the_seats_have_lords():
    with pytest.raises(Refusal, match="seats must give"):
        Table("kingmaker", {"phase": "1455M"})
