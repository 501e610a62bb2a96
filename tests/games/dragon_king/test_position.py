"""The GM's edits."""

import pytest

from judge.errors import Refusal
from tests.games.cases import Table
from tests.games.dragon_king.realms import War, battle, fleet


def elves(*forces):
    return {"forces": {"Elves": list(forces)}}


def test_each_key_of_a_position_can_be_given_back_alone():
    war = battle("Heavy Foot 7", "Scouts")
    for key, value in war.position.items():
        assert war.game.amend(war.state, {key: value}) == war.state


def test_new_units_are_numbered_after_those_of_an_edit():
    war = Table("dragon-king", {"phase": "T1M"} | elves({"at": "Ash", "units": ["U70 scouts 3"]}))
    war.play(Elves="BUILD Hordes AT Ash")
    assert war.position["forces"] == {
        "Elves": [{"at": "C3", "units": ["U70 Scouts 3", "U71 Hordes 12"]}]
    }


def test_a_gm_can_set_up_a_battle_and_override_a_retreat():
    war = War("Elves Red J3: Scouts", "Orcs Red J3: Scouts", phase="T4B").report("Elves")
    forces = war.position["forces"]
    forces["Orcs"][0]["at"] = "K5"
    assert war.game.amend(war.state, {"forces": forces}).army("Orcs", "Red").at == "K5"


@pytest.mark.parametrize(
    ("patch", "reason"),
    [
        ({"phase": "spring"}, "like T0, T3M"),
        ({"phase": "T2B"}, "no two armies share a hex"),
        ({"gold": {"Hobbits": 3}}, 'no kingdom "Hobbits"'),
        ({"gold": {"Elves": -1}}, "a whole number from 0"),
        ({"cities": {"Elves": ["Ash"], "Orcs": ["ash"]}}, "listed twice"),
        ({"henges": {"Elves": ["Ash"]}}, "no henge"),
        ({"garrisons": {"Elves": "Elite Foot"}}, "no kind of garrison"),
        ({"alliances": [["Elves"]]}, "two different kingdoms"),
        ({"fleets": {"F1": fleet("C3")}}, "neither sea nor a port"),
        ({"fleets": {"Petrel": fleet("G7")}}, "F and a number"),
        ({"options": {"turns": 0}}, "from 1"),
        (elves({"at": "G7", "units": ["U1 Scouts"]}), "needs a fleet"),
        (elves({"at": "G7", "units": ["U1 Scouts"], "aboard": "F1"}), "its own, empty, in G7"),
        (elves({"at": "C3", "units": ["U1 Scouts 7"]}), "from 1 to 6"),
        (elves({"at": "C3", "units": ["Scouts"]}), "U3 Heavy Foot 12"),
        (elves({"at": "C3", "units": ["U1 Scouts", "U1 Hordes"]}), "U1 is listed twice"),
        (elves({"at": "C3", "units": [f"U{n} Elite Foot" for n in range(1, 7)]}), "the most is 30"),
        (elves({"at": "C3", "army": "Red"}, {"at": "C3", "army": "Blue"}), "two forces in C3"),
        (elves({"at": "C3", "army": "Red"}, {"at": "C4", "army": "Red"}), "listed twice"),
        (elves({"at": "C3", "army": "Red", "came_from": "C9"}), "not next to it"),
    ],
)
def test_a_faulty_edit_is_refused(patch, reason):
    war = War()
    with pytest.raises(Refusal, match=reason):
        war.game.amend(war.state, patch)
