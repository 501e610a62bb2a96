"""The GM's edits."""

import pytest

from judge.errors import Refusal
from tests.games.cases import Table
from tests.games.dragon_king.positions import War, battle, fleet


def loose(at, *units, **more):
    return {"forces": {"Elves loose": {"at": at, "units": list(units), **more}}}


def edited(*edits):
    """What the GM's EDIT makes of one small war."""
    war = War(
        "Elves Red C3: Heavy Foot 9, Scouts", "Elves Blue G6: Hordes", "Orcs loose C13: Scouts"
    )
    return war.edited(*edits)


def roster(state, army):
    return [f"{unit.id} {unit.kind} {unit.sp}" for unit in state.army("Elves", army).units]


def test_the_gm_edits_gold_and_a_force_in_plain_words():
    state = edited("Elves: gold +5", "Elves Red at Yew", "Elves Red trait 11", "U2 3")
    red = state.army("Elves", "Red")
    assert (state.gold["Elves"], red.at, red.trait) == (25, "C6", 11)
    assert roster(state, "Red") == ["U1 Heavy Foot 9", "U2 Scouts 3"]


def test_a_unit_that_the_gm_transfers_keeps_its_strength_and_a_new_one_gets_a_number():
    state = edited(
        "Elves Red units REMOVE U1 Heavy Foot", "Elves Blue units ADD U1 Heavy Foot, elite foot"
    )
    assert roster(state, "Red") == ["U2 Scouts 6"]
    assert roster(state, "Blue") == ["U3 Hordes 12", "U1 Heavy Foot 9", "U5 Elite Foot 6"]


def test_the_gm_moves_removes_and_embarks_troops():
    assert edited("Orcs loose C13 at C12").force_at("Orcs", "C12").name == "U4"
    assert roster(edited("U1 0"), "Red") == ["U2 Scouts 6"]
    assert not edited("Orcs loose C13 units NONE").forces_of("Orcs")
    assert edited("Elves Blue aboard F1").cargo("F1").army == "Blue"


def test_each_key_of_a_position_can_be_given_back_alone():
    war = battle("Heavy Foot 7", "Scouts")
    for key, value in war.position.items():
        assert war.game.amend(war.state, {key: value}) == war.state


def test_new_units_are_numbered_after_those_of_an_edit():
    war = Table("dragon-king", {"phase": "T1M"} | loose("Ash", "U70 scouts 3"))
    war.play(Elves="BUILD Hordes AT Ash")
    assert war.position["forces"]["Elves loose C3"]["units"] == ["U70 Scouts", "U71 Hordes"]
    assert war.position["strengths"] == {"U70": 3, "U71": 12}


def test_a_gm_can_set_up_a_battle_and_override_a_retreat():
    war = War("Elves Red J3: Scouts", "Orcs Red J3: Scouts", phase="T4B").report("Elves")
    forces = war.position["forces"]
    forces["Orcs Red"]["at"] = "K5"
    assert war.game.amend(war.state, {"forces": forces}).army("Orcs", "Red").at == "K5"


@pytest.mark.parametrize(
    ("patch", "reason"),
    [
        ({"phase": "spring"}, "like T0, T3M"),
        ({"phase": "T2B"}, "no two armies share a hex"),
        ({"gold": {"Hobbits": 3}}, 'no kingdom "Hobbits"'),
        ({"gold": {"Elves": -1}}, "a whole number from 0"),
        ({"cities": {"Elves": ["Ash"], "Orcs": ["ash"]}}, "REMOVE it from Elves"),
        ({"henges": {"Elves": ["Ash"]}}, "no henge"),
        ({"garrisons": {"Elves": "Elite Foot"}}, "no kind of garrison"),
        ({"alliances": [["Elves"]]}, "two different kingdoms"),
        ({"fleets": {"F1": fleet("C3")}}, "neither sea nor a port"),
        ({"fleets": {"Petrel": fleet("G7")}}, "F and a number"),
        ({"options": {"turns": 0}}, "from 1"),
        (loose("G7", "U1 Scouts"), "needs a fleet"),
        (loose("G7", "U1 Scouts", aboard="F1"), "its own, empty, in G7"),
        (loose("C3", "U1 Scouts 7"), "from 1 to 6"),
        (loose("C3", "U1 Scouts") | {"strengths": {"U1": 7}}, "from 1 to 6"),
        (loose("C3", "2 Scouts"), "U3 Heavy Foot"),
        (loose("C3", "U1 Scouts", "U1 Hordes"), "U1 is listed twice"),
        (loose("C3", *["Elite Foot"] * 6), "the most is 30"),
        (loose("C3", "Scouts", came_from="C9"), "not next to it"),
        ({"forces": {"Elves Red": {"at": "C3"}, "Elves Blue": {"at": "C3"}}}, "two forces in C3"),
        ({"forces": {"Elves Red": {"at": "C3"}, "elves red": {"at": "C4"}}}, "listed twice"),
        ({"forces": {"Elves": {"at": "C3"}}}, 'like "Elves Red"'),
        ({"forces": {"Elves Pink": {"at": "C3"}}}, "no army"),
    ],
)
def test_a_faulty_edit_is_refused(patch, reason):
    war = War()
    with pytest.raises(Refusal, match=reason):
        war.game.amend(war.state, patch)
