import pytest

from tests.games.napoleonic.positions import (
    COALITION,
    FIGHT,
    SIX,
    at,
    board,
    force,
    pools,
    power,
    spent,
    throw,
    told,
    where,
)


def battle(french, austrians, *dice, route="Metz - Ulm", **given):
    start, end = route.split(" - ")
    chief, *rest = french.split(", ")
    t = board(France={start: french}, Austria={end: austrians}, dice=dice, **given)
    return t.play(France=f"MOVE {chief} WITH {', '.join(rest)} {route}", Austria=FIGHT)


def siege(*dice, orders="", place="Metz", **given):
    given = {"Prussia": {place: "Kleist, 4"}, "hands": {"Prussia": [SIX]}} | given
    t = board(powers={"Prussia": COALITION}, dice=dice, **given)
    return t.play(Prussia=f"Kleist SIEGE {place}\n{orders}")


def test_n51_n52_n55_ruling_4_10_22_example_10_napoleon_routs_schwarzenberg():
    dice = [*throw(14, 6, 6, 5, 5), *throw(9, 6, 5), 2]
    t = battle(
        "Napoleon, Soult, 6",
        "Schwarzenberg, 5",
        *dice,
        route="Munich - Tyrol",
        occupied={"Munich": "France"},
    )
    assert pools(t) == (14, 9)
    assert (at(t, "France", "Tyrol")["divisions"], at(t, "Austria", "Graz")) == (
        5,
        force("Schwarzenberg"),
    )
    assert power(t, "France").glory == 1
    assert "14 dice (4 for Napoleon, +6 for divisions, +2 for Soult, +2 for France)" in t.story


def test_n51_a_die_more_against_turks():
    t = board(
        France={"Sofia": "Ney, 2"},
        Turkey={"Constantinople": "Yusuf, 4"},
        powers={"Turkey": COALITION},
        occupied={"Sofia": "France", "Constantinople": "France"},
    )
    assert pools(t.play(France="MOVE Ney Sofia - Constantinople")) == (6, 5)


@pytest.mark.parametrize(
    ("route", "dice"),
    [("Metz - Ulm", 0), ("Dijon - Zurich", 1), ("Lyon - Turin", 2), ("Lemberg - Pinsk", 3)],
)
def test_n52_terrain_helps_the_defender_in_the_first_round_only(route, dice):
    t = battle("Ney, 2", "3", route=route)
    assert (pools(t)[1], pools(t, 2)[1]) == (4 + dice, 4)


def test_n53_a_side_that_alone_is_annihilated_loses_despite_more_hits():
    t = battle("Ney, 4", "1", *throw(7, 6), 5, 5)
    assert told(t, "BattleEnded")[0]["winner"] == "France"


def test_n54_example_11_a_second_tie_sends_the_attacker_back():
    t = board(
        Spain={"Hanover": "2"},
        Denmark={"Holstein": "2"},
        powers={"Denmark": COALITION},
        occupied={"Hanover": "France"},
        hands={"Spain": [SIX], "Denmark": [], "Turkey": [2, 3]},
        dice=[5, 1, 5, 1, 3, 4],
    )
    t.play(France="MOVE 2 FROM Hanover - Holstein")
    assert (pools(t), pools(t, 2)) == ((2, 2), (1, 1))
    assert (at(t, "Spain", "Hanover"), at(t, "Denmark", "Holstein")) == (force("2"), force("2"))


def test_n55_ruling_22_short_of_a_rout_the_disrupted_recover():
    t = battle("Marmont, 4", "4", 5, 5)
    assert at(t, "Austria", "Munich") == force("4")


@pytest.mark.parametrize(
    ("rule", "roll", "glory"), [("at most", 1, 1), ("at most", 2, 0), ("lower", 1, 0)]
)
def test_n19_ruling_10_glory_is_rolled_against_the_routed_commander(rule, roll, glory):
    t = battle(
        "Ney, 4", "John, 4", *throw(7, 5, 5, 5), *throw(6), roll, options={"glory_roll": rule}
    )
    assert power(t, "France").glory == glory


@pytest.mark.parametrize(("roll", "fate"), [(5, "wounded"), (6, "dead")])
def test_n56_generals_are_hit_last(roll, fate):
    t = battle("Ney, 4", "John, 1", *throw(7, 6, 6), *throw(3), roll)
    assert t.position["absent"] == {"John": fate}


def test_ruling_22_mutual_annihilation_has_no_winner():
    t = board(France={"Metz": "1"}, Austria={"Ulm": "1"}, dice=[6, 1, 1, 6])
    t.play(France="MOVE 1 FROM Metz - Ulm", Austria=FIGHT)
    assert (told(t, "BattleEnded")[0]["winner"], t.position["occupied"]) == (None, {})


def test_ruling_11_19_all_defend_under_the_best_general_and_the_largest_contingent_falls_first():
    t = board(
        France={"Metz": "Ney, 4"},
        Austria={"Ulm": "John, 7"},
        Russia={"Ulm": "Kutuzov, 1"},
        dice=[6],
    )
    t.play(France="MOVE Ney Metz - Ulm")
    assert dict(told(t, "RoundFought")[0]["defender"]["pool"]) == {
        "for Kutuzov": 3,
        "for divisions": 8,
        "for John": 1,
        "for Austria": 1,
    }
    assert told(t, "BattleEnded")[0]["losses"][1]["divisions"] == 1
    assert at(t, "Russia", where(t, "Kutuzov")) == force("Kutuzov, 1")


def test_n57_defenders_outside_a_fortress_cost_the_attacker_a_die():
    assert pools(battle("Ney, 4", "3", route="Milan - Venice")) == (6, 4)


def test_n58_n64_two_divisions_shelter_and_are_lost_with_the_fortress():
    def assault(*dice):
        t = board(France={"Milan": "Ney, 4"}, Austria={"Venice": "2"}, dice=dice)
        return t.play(France="MOVE Ney Milan - Venice THEN SIEGE")

    assert at(assault(), "Austria", "Venice") == {"sheltering": 2}
    t = assault(6, 6)
    assert ("Austria" not in t.position["forces"], t.position["occupied"], spent(t)) == (
        True,
        {"Venice": "France"},
        1,
    )


def test_n58_a_larger_force_can_be_told_to_leave_a_garrison():
    t = board(France={"Milan": "Ney, 4"}, Austria={"Venice": "5"}, dice=[5])
    t.play(France="MOVE Ney Milan - Venice", Austria=f"{FIGHT}\nSTANDING Venice SHELTER YES")
    assert (pools(t)[1], at(t, "Austria", "Venice")) == (4, {"sheltering": 2})


def test_n59_one_army_besieges_once_a_round_and_not_after_a_battle():
    t = board(France={"Venice": "Ney, Murat, 8"})
    t.play(France="GROUP Ney WITH Murat\nNey SIEGE Venice\nMurat SIEGE Venice")
    (stormed,) = told(t, "Stormed")
    assert len(stormed["besiegers"]["rolls"]) == 7
    t = board(France={"Milan": "Ney, 4"}, Austria={"Venice": "3"}, dice=[5])
    assert not told(t.play(France="MOVE Ney Milan - Venice THEN SIEGE", Austria=FIGHT), "Stormed")


@pytest.mark.parametrize(("army", "dice"), [("Kleist, Yorck, 2", 6), ("Kleist, Yorck, 4", 7)])
def test_n59_a_besieger_who_has_not_marched_has_the_best_army_at_hand(army, dice):
    assert len(told(siege(Prussia={"Metz": army}), "Stormed")[0]["besiegers"]["rolls"]) == dice


def test_n47_attrition_in_a_retreat_is_told_with_its_battle():
    t = battle("Ney, 2", "3", 5)
    assert "retreated to Munich.\n  Attrition for Austria at Munich" in t.story


def test_n60_n61_n62_example_13_sixes_do_not_add_up_between_throws():
    t = siege(*throw(6, 6, 5, 5), 1, 2, *throw(6, 6), 5, 1)
    assert [event["result"] for event in told(t, "Stormed")] == ["again", "stands"]
    assert at(t, "Prussia", "Metz") == force("Kleist, 4")


def test_n62_besiegers_can_be_told_not_to_repeat():
    assert len(told(siege(6, orders="STANDING REPEAT NO"), "Stormed")) == 1


def test_n60_a_fortress_stands_if_no_besieger_survives():
    t = siege(6, 6, 1, 6, 6, Prussia={"Metz": "Kleist, 1"})
    assert told(t, "Stormed")[0]["result"] == "stands"


def test_n60_gibraltar_rolls_four_and_needs_four():
    t = board(France={"Gibraltar": "Ney, 4"}, dice=[*throw(7, 6, 6, 6), 5, 5, 5, 5])
    (stormed,) = told(t.play(France="SIEGE Gibraltar"), "Stormed")
    assert (len(stormed["fortress"]["rolls"]), stormed["result"]) == (4, "stands")


def test_n63_ruling_17_a_port_supplied_by_sea_costs_the_besieger_a_die():
    def dice(**fleets):
        return len(told(siege(place="Brest", **fleets), "Stormed")[0]["besiegers"]["rolls"])

    assert dice(France={"Biscay": "2s"}, Britain={"Biscay": "1s"}) == 5
    assert dice(France={"Biscay": "3s"}, Britain={"Biscay": "2s"}) == 6


def test_n64_ruling_23_a_fallen_fortress_loses_its_upgrades_and_works():
    t = siege(6, 6, 6, fortresses={"Metz": 3}, works=["Metz"])
    assert told(t, "Stormed")[0]["strength"] == 3
    assert (t.position["fortresses"], t.position["works"], t.position["occupied"]) == (
        {},
        [],
        {"Metz": "Prussia"},
    )


def test_n27_ruling_19_a_minors_general_does_not_command_a_majors():
    t = board(
        France={"Ulm": "Ney, 1"},
        Spain={"Ulm": "Blake, 1"},
        Austria={"Munich": "2"},
        hands={"Austria": [SIX]},
    )
    t.play(Austria="MOVE 2 FROM Munich - Ulm")
    assert told(t, "BattleBegan")[0]["defender"]["generals"] == ["Ney", "Blake"]
