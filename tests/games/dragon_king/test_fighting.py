"""Major battles, skirmishes, and what follows both."""

import pytest

from judge.games.dragon_king.scoring import award
from tests.games.dragon_king.positions import HOMES, NORTH, War, battle, fleet, holding


def skirmish(attackers, defenders, dice, **position):
    war = War(
        f"Elves loose I3: {attackers}",
        f"Dwarves loose J3: {defenders}",
        dice={"rally": 1} | dice,
        cities=NORTH,
        **position,
    )
    return war.play(Elves="MOVE FROM I3 TO J3")


def siege(defenders="Heavy Foot", orders="", **position):
    war = War("Elves Red M3: 3 Heavy Foot", f"Dwarves Red N3: {defenders}", **position)
    return war.play(Elves="MOVE Red Delve", Dwarves=orders)


def test_d24_the_defender_draws_a_layout_for_the_terrain_and_deploys_first():
    briefing = battle("Scouts", "Scouts", dice={"layout": 3}).briefing()
    assert "6 feet by 4" in briefing
    assert "The hex is clear, and the defender has drawn card 3. Hedged farms." in briefing
    assert "The defender, Dwarves, picks an edge and deploys first." in briefing
    assert "wall" not in briefing


def test_d25_de7_reconnaissance_adds_up_units_a_hexside_and_supply():
    war = War("Orcs Red B6: 2 Scouts, Heavy Riders", "Elves Red C6: Light Missiles")
    briefing = war.play(Orcs="MOVE Red C6").briefing()
    assert "Orcs: 10 from units, -3 out of supply, making 7" in briefing
    assert "Elves: 2 from units, +3 behind a woods hexside, making 5" in briefing
    assert "Orcs lead by 2, a small advantage" in briefing


@pytest.mark.parametrize(
    ("scouts", "words"),
    [
        ("Heavy Foot", "Neither side"),
        ("Elite Riders", "add or remove one 12-inch piece"),
        ("Scouts", "by 4, a small"),
        ("Scouts, Elite Riders", "by 5, a moderate"),
        ("2 Scouts, Elite Riders", "or else give any one unit"),
        ("2 Scouts, Heavy Riders", "and also give any one unit"),
    ],
)
def test_d26_ruling_21_the_margin_sets_the_advantage(scouts, words):
    assert words in battle(scouts, "Heavy Foot").briefing()


def test_d27_home_ground_gives_terrain_to_either_side_and_armour_only_to_a_defender():
    def briefing(**orders):
        return War("Elves Red D4: Scouts", "Orcs Red D5: Scouts").play(**orders).briefing()

    attacking, defending = briefing(Elves="MOVE Red D5"), briefing(Orcs="MOVE Red D4")
    assert "home ground for Elves, who may add two 6-inch pieces of woods" in attacking
    assert "+1 Armour" not in attacking
    assert "As defenders they also have +1 Armour" in defending


def test_d28_ruling_4_a_city_is_defended_behind_its_wall_unless_ordered_otherwise():
    assert "+1 Armour, or +2 against shooting" in siege().briefing()
    assert "wall" not in siege(orders="WALLS NO").briefing()


def test_d28_the_garrison_joins_an_army_under_48_points():
    assert "G1 Heavy Foot (garrison)" in siege("7 Elite Foot, Heavy Foot, Hordes").briefing()
    assert "garrison" not in siege("8 Elite Foot").briefing()


def test_d29_the_briefing_gives_the_ending_rule_at_full_points():
    assert "half (Elves 12, Dwarves 4)" in battle("4 Elite Foot 1", "2 Heavy Foot").briefing()


def test_d30_ruling_3_each_side_reports_its_own_units():
    war = battle("2 Heavy Foot", "Heavy Foot 9", dice={"rally": 1})
    assert "| U3 Heavy Foot, 4 pts: Starts 9/12 Ends __ Routed [ ]" in war.briefing()
    assert "| BATTLE J3 U1 12, U2 12\n\n" in war.briefing()
    war.play(
        Elves="REPORT J3 WINNER Elves\nREPORT J3 U1 7, U2 ROUTED 4",
        Dwarves="REPORT J3 WINNER Elves\nREPORT J3 U3 5",
    )
    assert (war.sp("U1", "U2", "U3"), war.told("BattleEnded")[0].how) == ([7, 4, 5], "agreed")


def test_ruling_3_the_winner_and_leaders_deaths_must_match():
    def how(elves, dwarves):
        war = battle("Scouts", "Scouts")
        war.play(Elves=f"U1 6\nWINNER Elves\n{elves}", Dwarves=f"U2 6\n{dwarves}")
        return war.told("BattleEnded")[0].how

    assert how("", "WINNER Dwarves") == "diced"
    assert how("LEADER KILLED Dwarves", "WINNER Elves\nLEADER SURVIVED Dwarves") == "diced"
    assert how("LEADER KILLED Dwarves", "AGREE") == "agreed"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("REPORT J3 U1 10", "began the battle at 9, so it cannot end at 10"),
        ("LOSSES U1 10", "cannot lose 10"),
        ("REPORT J3 U1 ROUTED", "strength that it routed at"),
        ("REPORT J3 U1 5, U1 4", "twice"),
        ("REPORT K3 U1 5", "Start the line with BATTLE J3"),
        ("REPORT J3 LEADER KILLED", "Whose leader?"),
        ("REPORT J3 LEADER KILLED Orcs", "Elves or Dwarves"),
    ],
)
def test_d30_an_impossible_report_is_refused(line, reason):
    assert reason in battle("Heavy Foot 9", "Scouts").why(line)


def test_only_the_two_sides_can_report():
    assert "no battle to report" in battle("Scouts", "Scouts").why("REPORT J3 U1 5", "Orcs")


def test_a_battle_conceded_unfought_costs_no_strength():
    war = battle("Heavy Foot", "Heavy Foot").play(Dwarves="BATTLE J3 CONCEDE")
    assert (war.sp("U1", "U2"), war.at("U2")) == ([12, 12], "K4")
    assert war.position["battle_points"]["Elves"] == 3


def test_d31_de10_classes_fire_in_turn_and_losses_count_at_once():
    war = skirmish(
        "Heavy Riders", "Light Missiles", {"/u2/": [5, 6, 1, 2, 3, 4], "/u1/": [4, 4, 6, 1]}
    )
    assert war.rolls(r"/1/u\d/") == [5, 6, 1, 2, 3, 4, 4, 4, 6, 1]
    assert (war.sp("U1", "U2"), war.at("U1"), war.at("U2")) == ([4, 6], "J3", "K4")
    assert "| U2 Light Missiles (5+) 5 6 1 2 3 4: U1 to 4" in war.story


def test_d32_a_tie_is_fought_again_and_the_side_that_takes_more_hits_retreats():
    war = skirmish("Heavy Foot", "Heavy Foot", {"/2/u2/1": 6, r"/u\d/": 1})
    assert (len(war.told("Skirmished")[0].rounds), war.at("U1"), war.at("U2")) == (2, "I3", "J3")


def test_d33_a_garrison_fights_until_it_is_destroyed():
    war = War("Elves Red G3: Elite Foot", dice={r"/g\d/": 1, r"/u1/[123]": 6, r"/u1/": 1})
    assert len(war.play(Elves="MOVE Red H2").told("Skirmished")[0].rounds) == 4
    assert war.state.owners["H2"] == "Elves"


def test_d33_ruling_18_a_garrison_that_wins_a_round_repels_the_attacker_and_recovers():
    war = War("Elves Red G3: Heavy Foot", dice={r"/g\d/1|/u1/1": 6, r"/[gu]\d/": 1})
    war.play(Elves="MOVE Red H2")
    assert "G1 to 10" in war.story
    assert (war.at("U1"), [unit.sp for unit in war.state.garrison("H2")]) == ("G3", [12, 12])


def test_ruling_18_a_second_tie_repels_the_attacker():
    war = skirmish("Heavy Foot", "Heavy Foot", {r"/u\d/": 1})
    assert (len(war.told("Skirmished")[0].rounds), war.at("U1")) == (2, "I3")


def test_ruling_17_dice_go_by_sixths_and_hits_strike_the_unit_with_most():
    war = skirmish(
        "Heavy Foot 7", "Heavy Foot 6, Elite Foot 5", {"/u1/": [6, 6, 6, 1], r"/u\d/": 1}
    )
    volleys = war.told("Skirmished")[0].rounds[0].volleys
    assert [(v.unit.id, len(v.dice)) for v in volleys] == [("U2", 3), ("U3", 5), ("U1", 4)]
    assert war.sp("U2", "U3") == [4, 3]


def test_ruling_15_only_two_armies_make_a_major_battle_unless_the_option_says_one():
    def meet(**options):
        war = War("Elves Red I3: Scouts", "Dwarves loose J3: Scouts", options=options)
        return war.play(Elves="MOVE Red J3")

    assert (meet().phase.code, set(meet().position["battle_points"].values())) == ("T2M", {0})
    assert "Loose units have no leader" in meet(major="one-army").briefing()
    assert meet(major="one-army").play().told("BattleDiced")


def test_ruling_15_a_garrison_counts_in_the_size_and_a_smaller_enemy_gives_no_odds():
    assert siege("5 Heavy Foot").report("Elves").position["battle_points"]["Elves"] == 6 + 5
    assert siege("5 Heavy Foot").report("Dwarves").position["battle_points"]["Dwarves"] == 6


def test_ruling_16_a_reported_draw_goes_to_the_defender():
    assert battle("Scouts", "Scouts").reads("Elves", "BATTLE J3 DRAW") == [
        "BATTLE J3 WINNER Dwarves"
    ]


def test_d34_ruling_5_a_defender_falls_straight_back_and_an_attacker_the_way_it_came():
    assert battle("Scouts", "Scouts").report("Elves").at("U2") == "K4"
    assert battle("Scouts", "Scouts").report("Dwarves").at("U1") == "I3"


def test_d34_ruling_5_a_standing_order_chooses_the_retreat():
    def retreat(orders):
        war = War("Elves Red I3: Scouts", "Dwarves Red J3: Scouts", cities=NORTH)
        return war.play(Dwarves=orders).play(Elves="MOVE Red J3").report("Elves").at("U2")

    assert retreat("RETREAT TOWARD Crow Henge") == "J2"
    assert retreat("RETREAT Red TOWARD Corrie\nRETREAT TOWARD Crow Henge") == "K3"
    assert retreat("RETREAT Blue TOWARD Corrie") == "K4"


def test_ruling_5_a_blocked_retreat_goes_nearest_home_and_a_trapped_force_dies():
    war = War(
        "Elves Red I3: Scouts", "Dwarves Red J3: Scouts", "Orcs loose K4: Hordes", cities=NORTH
    )
    assert war.play(Elves="MOVE Red J3").report("Elves").at("U2") == "K3"
    trapped = War(
        "Elves Red G7 F1: Scouts",
        "Orcs Red H8: Scouts",
        "Orcs loose I8: Hordes",
        "Orcs loose I9: Hordes",
        fleets={"F1": fleet("G7")},
    )
    assert trapped.play(Elves="LAND H8").report("Orcs").at("U1") is None
    assert "nowhere to retreat" in trapped.story


@pytest.mark.parametrize(("die", "gold"), [(1, 6), (2, 6), (3, 6), (4, 9), (5, 9), (6, 12)])
def test_d35_de9_loot_is_a_multiple_of_the_citys_value(die, gold):
    war = War("Elves Red P2: 2 Heavy Missiles", dice={"loot": die, r"/u\d/": 6})
    assert war.play(Elves="MOVE Red Anvil").position["gold"]["Elves"] == 20 + gold + 11


def test_ruling_4_ruling_22_only_a_willing_captor_loots():
    assert siege().report("Elves").told("Looted")
    assert not siege().report("Dwarves").told("Looted")
    assert not siege().report("Elves", "LOOT NO").told("Looted")


def test_ruling_9_a_city_falls_with_its_garrison_and_the_fleets_in_its_harbour():
    war = War("Elves Red M5: Scouts", "Dwarves Red M6: Scouts", "Dwarves Blue M6 F2: Scouts")
    war.play(Elves="MOVE Red Keel", Dwarves="SAIL F2 M7")
    assert "pins the fleet" in war.story
    war.report("Elves")
    assert war.position["cities"]["Elves"] == sorted([*HOMES["Elves"], "Keel"])
    assert (war.state.fleet("F2").seat, war.at("U3")) == ("Elves", None)


@pytest.mark.parametrize(
    ("winner", "rolls", "strength"),
    [("Elves", [5, 6, 2], 7), ("Elves", [5, 6, 4], 8), ("Dwarves", [5, 6, 4], 7)],
)
def test_d36_d37_de1_stragglers_come_back_two_at_a_time_up_to_a_cap(winner, rolls, strength):
    war = battle("Heavy Foot 9", "Scouts", dice={"rally": rolls}).report(winner, "U1 3")
    assert war.sp("U1") == strength


def test_d36_de3_ruling_20_the_penalties_for_a_wipe_out_and_for_supply_add_up():
    war = battle("Scouts", "Heavy Foot", cities=holding(), dice={"rally": [6, 5]})
    assert war.report("Elves", "U2 ROUTED 4").sp("U2") == 6
    assert "U2 needs 6, rolls 6 5: 4 to 6" in war.story


def test_ruling_19_rolls_are_limited_by_the_loss_and_never_reduce_a_unit():
    war = battle("Heavy Foot", "2 Heavy Foot", dice={"rally": 6})
    war.report("Elves", "U1 9, U2 11, U3 0")
    assert (war.sp("U1", "U2", "U3"), len(war.rolls("rally/u1"))) == ([11, 11, 10], 1)
    assert skirmish("Heavy Missiles", "Heavy Foot", {"rally": 6, "/u1/": 6}).sp("U2") == 10


def test_a_unit_that_regains_nothing_from_0_is_gone():
    war = battle("Scouts", "2 Scouts", dice={"rally": 1}).report("Elves", "U2 0")
    assert war.sp("U2", "U3") == [None, 6]


def test_d42_de8_victory_points_for_a_battle():
    war = battle("4 Elite Foot", "6 Elite Foot").report("Elves", "LEADER KILLED Dwarves")
    assert war.position["battle_points"] == {"Elves": 19, "Dwarves": 0, "Orcs": 0, "Undead": 0}
    assert "+ 5 for beating an army 12 points larger + 5 for the leader = 19" in war.story


@pytest.mark.parametrize(("enemy", "total"), [(9, 0), (10, 3), (18, 6), (19, 8), (22, 8), (23, 10)])
def test_d42_the_odds_bonus_goes_by_bands(enemy, total):
    assert award(10, enemy, leader_killed=False, wiped_out=False).total == total


def test_d42_a_wipe_out_follows_from_the_roster():
    def points(roster):
        return battle("2 Scouts", "2 Scouts").report("Elves", roster).state.glory["Elves"]

    assert (points("U3 0, U4 ROUTED 5"), points("U3 0, U4 1")) == (13, 3)


@pytest.mark.parametrize(("former_lord", "is_looted"), [("Elves", False), ("Dwarves", True)])
def test_ruling_22_a_kingdom_does_not_loot_its_own_city_that_rebelled(former_lord, is_looted):
    """ "If a battle took place in a city hex, the winner may loot the city.\""""
    war = War(
        "Elves Red F3: 8 Elite Foot",
        rebels=["Tollen"],
        former_lords={"Tollen": former_lord},
        dice={"/u[0-9]": 6, "/g[0-9]": 1},
    )
    war.play(Elves="MOVE Red TO Tollen")
    assert "Tollen" in war.position["cities"]["Elves"]
    assert (bool(war.told("Looted")), "former_lords" in war.position) == (is_looted, False)


def test_ruling_22_a_rebellion_remembers_whom_it_rose_against():
    dice = {"/kind$": 1, "/event/[a-z-]+$": 6}
    war = War(cities=holding(Elves=["Tollen"]), options={"event_chance": 1}, dice=dice).play()
    assert war.position["former_lords"] == {"Tollen": "Elves"}
