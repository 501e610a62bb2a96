"""The seven steps of a battle decided by dice."""

import pytest

from tests.games.dragon_king.positions import War, battle, fleet

MISS = {r"/[ug]\d+/\d+$": 1}


def diced(elves, dwarves, dice):
    """Any die that `dice` does not fix misses, and the first enemy is the target."""
    usual = {"rally": 1, "target": 1, "courage": 6} | MISS
    war = battle(elves, dwarves, dice=dice | usual | dice)
    return war.play()


def rounds(war):
    return war.told("BattleDiced")[0].rounds


def test_step_1_ten_units_fight_by_class_and_the_line_refills():
    war = diced(
        "Heavy Foot, Lesser Warbeasts, Heavy Missiles", "11 Hordes", {"first": 1, r"/1/u3/\d+$": 6}
    )
    first, second = ([blow.unit for blow in each.blows] for each in rounds(war)[:2])
    assert first[:3] == ["U3", "U2", "U1"]
    assert "U14" not in first
    assert "U14" in second


@pytest.mark.parametrize(
    ("scouts", "led"), [("Heavy Foot", 0), ("Scouts", 1), ("2 Scouts", 2), ("3 Scouts", 3)]
)
def test_step_1_reconnaissance_leads_for_some_rounds_and_then_a_die_decides(scouts, led):
    war = diced(scouts, "Heavy Foot", {"first": [4, 3]})
    assert [each.first for each in rounds(war)[: led + 2]] == ["Elves"] * led + ["Dwarves", "Elves"]


def test_step_2_twelve_dice_or_six_and_hits_divided_by_armour():
    war = diced("Heavy Foot 7, Heavy Foot 6", "Heavy Foot", {r"/1/u[12]/[1-8]$": 5, "first": 1})
    assert [(b.dice, b.hits, b.lost) for b in rounds(war)[0].blows[:2]] == [(12, 8, 2), (6, 6, 2)]


def test_step_2_home_ground_and_walls_protect_only_the_defender():
    def armours(start, goal):
        war = War(
            f"Orcs Red {start}: Heavy Missiles, Heavy Foot",
            f"Elves Red {goal}: Heavy Foot",
            dice=dict(MISS),
        )
        blows = rounds(war.play(Orcs=f"MOVE Red {goal}").play())[0].blows
        return [blow.armour for blow in blows if blow.unit in ("U1", "U2")]

    assert armours("D5", "D4") == [4, 4]
    assert armours("C4", "C3") == [5, 4]
    war = War("Elves Red D5: Heavy Foot", "Orcs Red D4: Heavy Foot", dice=dict(MISS))
    assert {b.armour for b in rounds(war.play(Elves="MOVE Red D4").play())[0].blows} == {3}


def test_step_3_de12_a_walled_unit_routs_on_its_courage_roll():
    dice = {"rally": 1, "first": 1, "target": 1, "courage": 2, r"/1/u1/[1-8]$": 5} | MISS
    war = War("Elves Red M3: Heavy Foot", "Dwarves Red N3: Heavy Foot", dice=dice)
    blow = rounds(war.play(Elves="MOVE Red N3").play())[0].blows[-1]
    assert (blow.hits, blow.armour, blow.left, blow.modifier, blow.routed) == (8, 4, 10, -1, True)
    assert war.sp("U2") == 10


@pytest.mark.parametrize(
    ("first_unit", "courage", "killed"),
    [("Heavy Foot 1", 6, True), ("Heavy Foot", 1, True), ("Heavy Foot", [1, 2], False)],
)
def test_step_4_a_leader_dies_with_his_unit_or_on_its_double_1(first_unit, courage, killed):
    dice = {r"/1/u1/\d+$": 6, "first": 1, "courage": courage}
    war = diced("Heavy Foot", f"{first_unit}, 2 Heavy Foot", dice)
    assert war.told("BattleEnded")[0].leaders_killed == (("Dwarves",) if killed else ())


def test_step_5_later_waves_land_on_4_or_more():
    war = War(
        "Elves Red G7 F1: 4 Heavy Foot",
        "Orcs Red F6: Heavy Foot",
        fleets={"F1": fleet("G7")},
        dice={"wave": [3, 4]} | MISS,
    )
    war.play(Elves="LAND F6").play()
    assert [len(each.blows) for each in rounds(war)[:4]] == [4, 4, 5, 5]


def test_step_6_d29_de11_ruling_16_the_ending_roll_counts_the_reduced_sides_units():
    dice = {r"/1/u[123]/\d+$": 6, "first": 1, "ending": [2, 3]}
    war = diced("5 Heavy Foot", "3 Heavy Foot 1, 3 Heavy Foot", dice)
    assert [each.ending for each in rounds(war)] == [(3, 2), (3, 3)]
    assert "Points lost: Elves 0 of 20, Dwarves 12 of 24." in war.story


def test_step_6_ruling_16_after_twelve_rounds_a_tie_goes_to_the_defender():
    war = diced("Heavy Foot", "Heavy Foot", {})
    assert (len(rounds(war)), war.told("BattleEnded")[0].winner.seat) == (12, "Dwarves")


def test_step_6_ruling_16_the_smaller_share_wins_though_it_is_more_points():
    dice = {r"/1/u2/\d+$": 6, r"/1/u8/\d+$": 6, "first": 1}
    war = diced("Elite Foot 1, 5 Elite Foot", "Scouts 1, Heavy Foot", dice)
    assert war.told("BattleDiced")[0].losses == (("Elves", 6, 36), ("Dwarves", 2, 6))
    assert war.told("BattleEnded")[0].winner.seat == "Elves"


def test_step_7_a_diced_battle_ends_as_the_same_report_would():
    war = diced("Heavy Foot", "Heavy Foot", {r"/1/u1/\d+$": 6, "first": 1, "courage": 1})
    reported = battle("Heavy Foot", "Heavy Foot", dice={"rally": 1})
    reported.report("Elves", "U2 ROUTED 8", "LEADER KILLED Dwarves")
    assert len(rounds(war)) == 1
    assert war.position == reported.position


def test_the_result_opens_with_the_outcome_and_explains_each_courage_roll():
    dice = {"first": 1, r"/1/u1/[1-6]$": 5, "courage": 1}
    story = diced("Heavy Foot", "Heavy Foot 11", dice).story
    assert story.startswith("Elves win the battle in J3, by dice\n")
    assert story.index("U2 Heavy Foot 11: routed at 9, leader killed") < story.index("Round 1")
    assert "U1 on U2: 6 hits from 12 dice (5+), Armour 3: 2 lost, 9 left." in story
    assert "1 + 1, -3 for missing strength, +1 for the leader = 0. It needs 4, and routs." in story


def test_the_result_gives_an_even_battle_to_the_defender():
    assert diced("Heavy Foot", "Heavy Foot", {}).story.startswith("Dwarves win the battle")
