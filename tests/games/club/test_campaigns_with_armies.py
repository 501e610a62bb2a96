"""Nine published campaigns. Each test's name starts with its campaign and its mechanic."""

import pytest

from tests.games.club.playing import Campaign


def rift(dwarfs="B3", elves="D3", **more):
    return Campaign("c12").put(Dwarfs_1=dwarfs, Elves_1=elves, **more)


def clash_at_c3(war=None):
    return (war or rift()).play(Dwarfs="MOVE to C3", Elves="MOVE to C3")


@pytest.mark.parametrize(("held", "tokens"), [(4, 1), (5, 2), (9, 3), (14, 4), (19, 4)])
def test_c12_1_tokens_follow_territories_and_the_fourth_only_defends(held, tokens):
    war = Campaign("c12")
    free = [f"{c}{r}" for c in "ABCDE" for r in "12345" if f"{c}{r}" not in ("E1", "C5")]
    war.edit(owners={"E1": "Elves", "C5": "Orcs"} | dict.fromkeys(free[:held], "Dwarfs")).play()
    guards = [war.of(army, "guard") for army in war.armies_of("Dwarfs")]
    assert guards == [False, False, False, True][:tokens]
    assert war.of("Dwarfs 1", "strength") == 2250


@pytest.mark.parametrize(
    ("token", "goal", "end"),
    [
        ({"at": "B3"}, "E3", "C3"),
        ({"at": "B3", "fast": True}, "E3", "D3"),
        ({"at": "A1"}, "A5", "A3"),
        ({"at": "A1", "cavalry": True}, "A5", "A4"),
        ({"at": "B1", "guns": True}, "B2", "B1"),
    ],
)
def test_c12_2_speed_depends_on_the_token_and_the_ground(token, goal, end):
    war = rift(token, "E1").play({"bogged": 1}, Dwarfs=f"MOVE to {goal}")
    assert (war.at("Dwarfs 1"), war.owners[end]) == (end, "Dwarfs")


def test_c12_3_two_against_one_need_no_game_unless_the_support_is_cut():
    second = {"at": "C2", "owner": "Dwarfs", "strength": 2250}
    orders = "MOVE Dwarfs 1 to C3\nSUPPORT C3 with Dwarfs 2"
    war = rift(elves="C3", Dwarfs_2=second).play(Dwarfs=orders)
    assert (war.told("BattleEnded")[0].how, war.owners["C3"]) == ("rule", "Dwarfs")
    war = rift(elves="C3", Dwarfs_2=second, Orcs_1="D2").play(Dwarfs=orders, Orcs="MOVE to C2")
    assert sorted(war.clashes) == ["C2", "C3"]


def test_c12_3_tokens_that_swap_fight():
    assert len(rift(elves="C3").play(Dwarfs="MOVE to C3", Elves="MOVE to B3").battles) == 1


def test_c12_4_a_draw_sends_both_back_and_a_loser_never_goes_where_the_winner_came_from():
    war = clash_at_c3().play(Dwarfs="BATTLE C3 DRAW\nNO LOSSES")
    assert (war.at("Dwarfs 1"), war.at("Elves 1")) == ("B3", "D3")
    war = rift(elves="C3").give("Elves", "B3", "C4").play(Dwarfs="MOVE to C3")
    assert war.win("Dwarfs", "NO LOSSES").at("Elves 1") == "C4"


def test_c12_4_a_loser_with_nowhere_to_go_is_destroyed():
    war = rift("D5", "E5", Orcs_1="E4").play(Dwarfs="MOVE to E5").win("Dwarfs", "NO LOSSES")
    assert [e.how for e in war.told("Removed") if e.kind == "army"] == ["trapped"]
    assert war.of("Dwarfs", "kills") == 1


def test_c12_5_a_third_clash_in_a_row_is_diced_and_a_stronghold_helps():
    war = rift()
    for _ in range(2):
        clash_at_c3(war).play(Dwarfs="BATTLE C3 DRAW\nNO LOSSES")
    assert clash_at_c3(war).told("BattleEnded")[0].how == "diced"
    assert rift("D1", "E1").play(Dwarfs="MOVE to E1").points == {"Dwarfs": 2250, "Elves": 2550}


@pytest.mark.parametrize(
    ("result", "roll", "place"),
    [("massacre", 3, None), ("massacre", 4, "D3"), ("wipe-out", 6, None)],
)
def test_c12_6_a_massacred_token_may_die_and_a_smaller_one_starts_at_home(result, roll, place):
    war = clash_at_c3().win("Dwarfs", f"RESULT {result}", "NO LOSSES", dice={"massacre": roll})
    assert war.at("Elves 1") == place
    assert place or (war.at("Elves 2"), war.of("Elves 2", "strength")) == ("E1", 2200)


@pytest.mark.parametrize(("roll", "wounded"), [(1, None), (3, True), (6, False)])
def test_c12_7_the_slain_may_recover_and_mauled_units_start_short(roll, wounded):
    losses = "LOSSES Elves: 1st Lord = 1, 1st Warriors = 10"
    units = clash_at_c3().win("Dwarfs", losses, dice={"slain": roll, "mauled": 3}).position["units"]
    assert units.get("Elves/1st Lord", {}).get("wounded") is wounded
    assert units["Elves/1st Warriors"]["strength"] == 17


def test_c12_7_holding_undisturbed_repairs_75_points():
    assert rift({"damage": 100}).play().of("Dwarfs 1", "damage") == 25


@pytest.mark.parametrize(("roll", "after"), [(5, [1, 1, 8]), (4, [0, 1, 8]), (1, [0, 0, 7])])
def test_c12_8_units_and_characters_improve(roll, after):
    war = clash_at_c3().win("Dwarfs", "NO LOSSES", dice={"drill": roll, "study": roll})
    asked = [("1st Warriors", "skills"), ("1st Lord", "skills"), ("1st Lord", "leadership")]
    assert [war.of(f"Dwarfs/{unit}", key) for unit, key in asked] == after


def test_c12_9_points_come_from_land_foes_beaten_and_tokens_destroyed():
    war = clash_at_c3(rift().give("Dwarfs", "C2")).win("Dwarfs", "RESULT wipe-out", "NO LOSSES")
    assert war.of("Dwarfs", "score") == 3 + 2 + 4 + 2 + 1


def test_c13_1_a_banner_more_for_every_three_territories():
    war = Campaign("c13")
    assert len(war.position["armies"]) == 6
    assert war.give("Red", "A2", "B1").play().at("Red 2") in ("A2", "B1")


def test_c13_2_each_banner_has_one_order_of_five():
    war = Campaign("c13")
    for order in ("MOVE Red 1 TO A2", "HOLD Red 1", "FORTIFY WITH Red 1", "RAZE WITH Red 1"):
        assert war.sheet_after("Red", "HOLD Red 1", order) == [order]
    assert war.edit(places={"A1": {"razed": True}}).reads("Red", "RECOVER")


def test_c13_3_a_move_takes_the_next_territory():
    assert Campaign("c13").play(Red="MOVE to A2").held_by("Red") == ["A1", "A2"]


def test_c13_4_fortifying_helps_later_unless_it_is_disturbed():
    war = Campaign("c13").put(Blue_1="B1").play(Red="FORTIFY").until("T2")
    assert war.play(Blue="MOVE to A1").points == {"Blue": 2000, "Red": 2200}
    war = Campaign("c13").put(Blue_1="B1").play(Red="FORTIFY", Blue="MOVE to A1").win("Red")
    assert not war.until("T2").of("A1", "fortified")


def test_c13_5_razed_land_raises_no_banner():
    war = Campaign("c13").give("Red", "A2", "B1").play(Red="RAZE").until("T2")
    assert war.armies_of("Red") == ["Red 1"]


def test_c13_6_most_influence_wins_after_twenty_turns():
    war = Campaign("c13", phase="T20").give("Red", "D3").give("Blue", "C1", "E1").until("END")
    assert war.outcome.winners == ("Red",)


def sworn():
    return Campaign("c14", dice={"order": 1, "oath": 1})


def test_c14_1_each_has_a_secret_enemy_whose_stronghold_wins():
    war = sworn()
    assert war.of("Firstborn", "quarry") == "Blackblood"
    assert war.game.position(war.view("Firstborn"))["sides"]["Firstborn"]["quarry"] == "Blackblood"
    assert "quarry" not in war.game.position(war.view("Devout"))["sides"]["Firstborn"]
    assert war.give("Firstborn", "Den").until("END").outcome.winners == ("Firstborn",)


def test_c14_2_an_army_for_each_town():
    war = sworn()
    assert [war.of(army, "strength") for army in war.armies_of("Devout")] == [750, 750]
    war.put(Devout_2="Shrine").give("Firstborn", "Flint").until("T2")
    assert (len(war.armies_of("Devout")), len(war.armies_of("Firstborn"))) == (1, 3)


def test_c14_3_sides_move_one_territory_in_diced_order():
    war = Campaign("c14", dice={"order": [3, 1]})
    assert war.phase.awaited == ("Devout",)
    war.play(Devout="MOVE Devout 1 to Dross")
    assert (war.at("Devout 1"), war.phase.awaited) == ("Fen", ("Firstborn",))


def meeting_on_the_moor():
    war = sworn().play(Firstborn="MOVE Firstborn 1 to Moor")
    return war.play(Blackblood="MOVE Blackblood 1 to Moor").play()


def test_c14_4_the_loser_goes_back_two_with_his_losses_made_good():
    war = meeting_on_the_moor().win("Firstborn")
    assert (war.owners["Moor"], war.at("Blackblood 1")) == ("Firstborn", "Den")
    assert war.of("Blackblood 1", "strength") == 750


def test_c14_5_a_castle_is_assaulted_on_the_table():
    war = sworn().put(Firstborn_1="Coal", Blackblood_1="Fen")
    war.play(Firstborn="MOVE Firstborn 1 to Den").until("T1B")
    assert war.points == {"Firstborn": 750, "Blackblood": 500}
    assert "10 game turns" in war.briefing("Blackblood")


def test_c14_6_a_general_who_misses_his_battle_goes_back_one():
    war = meeting_on_the_moor().win("Firstborn", "missed for Blackblood = yes")
    assert war.at("Blackblood 1") == "Coal"
    both = "BATTLE Moor DRAW\nmissed for Blackblood = yes\nmissed for Firstborn = yes"
    war = meeting_on_the_moor().play(Firstborn=both)
    assert (war.at("Firstborn 1"), war.at("Blackblood 1")) == ("Ash", "Coal")


def towel(treasury=30):
    return Campaign("c15", sides={"Avalon": {"treasury": treasury}})


def test_c15_1_a_territory_yields_two_or_with_a_resource_four():
    assert Campaign("c15").of("Avalon", "treasury") == 2 + 4


def test_c15_2_a_city_costs_thrice_the_yield_and_a_side_with_none_is_out():
    war = towel().play(Avalon="FOUND Orchard")
    assert (war.of("Orchard", "city"), war.of("Avalon", "treasury")) == (True, 30 - 12 + 6)
    assert towel().give(None, "Ys").put(Lyonesse_1="Cove").play().outcome.winners == ("Avalon",)


def test_c15_3_reinforcements_come_to_a_free_city_that_has_room():
    assert towel().play(Avalon="MUSTER 3 Avalon 1").of("Avalon 1", "strength") == 27
    assert towel().refuses("Avalon", "MUSTER 4 Avalon 1")
    assert towel().put(Avalon_1="Orchard").refuses("Avalon", "MUSTER 1 Avalon 1")
    assert towel().edit(places={"Camelot": {"besieged": 1}}).refuses("Avalon", "MUSTER 1 Avalon 1")


@pytest.mark.parametrize(
    ("start", "goal", "points"), [("Orchard", "Downs", 22), ("Downs", "Mines", 25)]
)
def test_c15_4_barbarians_defend_their_land(start, goal, points):
    war = towel().put(Avalon_1=start).play({"garrison": 4}, Avalon=f"MOVE to {goal}")
    assert war.points == {"Avalon": 24, "Barbarians": points}


def test_c15_5_a_crossing_costs_men_and_lands_at_random():
    war = towel().play({"storms": [5, 2]}, Avalon="MOVE to Cove")
    assert (war.of("Avalon 1", "strength"), war.at("Avalon 1")) == (19, "Strand")


def test_c15_6_waste_land_raises_a_horde_that_grows_on_its_way():
    war = towel().play({"chaos": 2}, Avalon="MOVE to Wastes")
    assert (war.at("Barbarians 1"), war.of("Barbarians 1", "goal")) == ("Pit", "Ys")
    war.play({"horde": 3})
    assert (war.at("Barbarians 1"), war.of("Barbarians 1", "strength")) == ("Downs", 27)


@pytest.mark.parametrize(("roll", "owner"), [(1, None), (2, "Avalon")])
def test_c15_7_a_losers_cities_may_rebel(roll, owner):
    war = towel().edit(places={"Orchard": {"city": True}}).put(Avalon_1="Mines")
    war.play(Avalon="MOVE to Ys", Lyonesse="HOLD").win("Lyonesse", at="Ys", dice={"revolt": roll})
    assert (war.told("Taken")[0].side if roll == 1 else war.owners["Orchard"]) == owner
    assert war.owners["Camelot"] == "Avalon"


def test_c16_1_a_nation_has_one_army_and_its_cities():
    war = Campaign("c16")
    assert (war.armies_of("Hill"), war.held_by("Hill")) == (["Hill 1"], ["Crag", "Tor"])


def test_c16_2_armies_keep_to_the_routes():
    assert Campaign("c16").play(Hill="MOVE to Market").at("Hill 1") == "Junction"


def test_c16_3_a_city_falls_to_a_siege_or_a_battle():
    war = Campaign("c16").put(Hill_1="Tor").play(Hill="MOVE to Meadow")
    assert (war.owners["Meadow"], war.play().owners["Meadow"]) == ("Plain", "Hill")
    war = Campaign("c16").put(Hill_1="Tor").play(Hill="ATTACK Meadow")
    assert war.win("Hill", "NO LOSSES").owners["Meadow"] == "Hill"


def test_c16_4_armies_winter_at_home_and_raise_troops():
    war = Campaign("c16", phase="T3", sides={"Hill": {"AP": 1}}).put(Hill_1="Tor")
    assert war.refuses("Hill", "RECRUIT Spears")
    war.play(Hill="MOVE to Meadow")
    assert (war.at("Hill 1"), war.of("Hill", "ap")) == ("Tor", 5)
    war.play(Hill="RECRUIT Hero\nMOVE to Crag")
    assert (war.at("Hill 1"), war.of("Hill/2nd Hero", "army")) == ("Tor", "Hill 1")


def tiles():
    war = Campaign("c17", seats=["Red", "Blue"]).play(Red="PICK A1, A2", Blue="PICK F1, F2")
    owners = dict.fromkeys(["A1", "A2", "A3"], "Red") | dict.fromkeys(["F1", "F2", "F3"], "Blue")
    return war.edit(owners=owners).play()


def test_c17_1_each_has_four_tiles_of_which_two_are_chosen_and_homes_are_apart():
    war = Campaign("c17", seats=["Red", "Blue"])
    war.play({"draft": 1}, Red="PICK A1, A2", Blue="PICK B1, F1, F2")
    assert (war.of("Red", "home"), war.of("Blue", "home")) == ("A1", "F1")
    assert [len(war.held_by(side)) for side in ("Red", "Blue")] == [4, 4]


def test_c17_2_land_pays_if_held_all_turn_and_improvements_pass_with_it():
    war = tiles().edit(sides={"Red": {"gold": 0}}, places={"B1": {"mill": True}})
    assert war.play(Red="MOVE to B1").of("Red", "gold") == 3
    assert war.play().of("Red", "gold") == 3 + 5


def test_c17_3_roads_and_rivers_are_quick_and_an_unknown_hex_ends_the_move():
    war = tiles().play(Red="MOVE to A3", Blue="MOVE to F3")
    assert (war.at("Red 1"), war.at("Blue 1")) == ("A3", "F3")
    assert war.play(Blue="MOVE to F1", Red="MOVE to A4").at("Blue 1") == "F2"
    assert [(e.by, e.kinds) for e in war.told("Explored")] == [("Red", {"A4": "forest"})]


def test_c17_4_a_claim_needs_1000_points_and_no_enemy():
    assert "B1" not in tiles().put(Red_1={"strength": 999}).play(Red="MOVE to B1").owners
    war = tiles().put(Blue_1="C1").play(Red="MOVE to B1", Blue="MOVE to B1")
    assert (list(war.clashes), war.owners.get("B1")) == (["B1"], None)


def test_c17_5_armies_split_into_legal_parts_and_merge():
    war = tiles()
    assert "500" in war.refuses("Red", "SPLIT Red 1: 1600 to A2")
    war.play(Red="SPLIT Red 1: 600 to A2")
    assert [(war.at(a), war.of(a, "strength")) for a in war.armies_of("Red")] == [
        ("A1", 1400),
        ("A2", 600),
    ]
    war.play(Red="MOVE Red 1 to A2").play(Red="MERGE Red 2 into Red 1")
    assert (war.armies_of("Red"), war.of("Red 1", "strength")) == (["Red 1"], 2000)


def test_c18_1_a_week_has_upkeep_and_building_and_with_no_battle_the_next_follows():
    war = Campaign("c18")
    assert war.of("Marines", "resources") == 5 + 2 - 3
    war.play(Marines="BUILD recon A1")
    assert (war.phase.title, war.of("Marines 1", "kind")) == ("Week 2", "recon")
    assert war.of("Marines", "resources") == 4 - 3 + 2 - 4 + 1


def test_c18_2_each_kind_of_force_has_its_part():
    war = Campaign("c18").put(Waaagh="A2")
    orders = "MOVE Guard to B1\nMOVE Spearhead to B1\nMOVE Scouts to A3 via A2"
    war.play({"survey": 3}, Marines=orders)
    assert [war.at(each) for each in ("Guard", "Spearhead", "Scouts")] == ["A1", "B1", "A3"]
    assert (war.owners["B1"], war.owners.get("A3"), war.clashes) == ("Marines", None, {})
    assert "A3" not in war.sees("Orks")


def test_c18_3_a_hex_is_surveyed_when_it_is_first_entered():
    war = Campaign("c18").play({"survey": 6}, Marines="MOVE Spearhead to A2")
    assert war.of("A2", "mine")
    war.play({"survey": 1}, Marines="MOVE Scouts to A4 via A2, A3")
    assert (war.at("Scouts"), len(war.told("Rolled"))) == ("A3", 1)


def test_c18_4_three_quarters_win_and_a_side_with_no_fortress_is_out():
    hexes = [f"{column}{row}" for column in "ABCDEFGH" for row in range(1, 7)]
    assert Campaign("c18").give("Marines", *hexes[:44]).play().outcome is None
    assert Campaign("c18").give("Marines", *hexes[:45]).play().outcome.winners == ("Marines",)
    war = Campaign("c18", places={"J6": {"fortress": False}}).play()
    assert (war.of("Orks", "out"), war.held_by("Orks")) == (True, [])


def test_c19_1_each_side_has_its_formations_on_a_road_map():
    war = Campaign("c19")
    kinds = [war.of(army, "kind") for army in war.armies_of("France")]
    assert kinds == ["commander", "infantry", "cavalry", "guns"]
    assert war.state.rules.board.links["Augsburg"] == {"Ingolstadt": "road", "Munich": "road"}


def test_c19_2_horse_go_two_nodes_in_a_day_and_foot_one():
    war = Campaign("c19")
    war.play(
        France="MOVE III Corps to Eckmuhl\nMOVE Chasseurs to Eckmuhl", Austria="Battery to Munich"
    )
    places = [war.at(each) for each in ("III Corps", "Chasseurs", "Battery")]
    assert places == ["Ingolstadt", "Abensberg", "Munich"]


def test_c19_3_a_forced_march_tires_until_a_days_rest():
    war = Campaign("c19").play(France="FORCE MARCH III Corps to Abensberg")
    assert (war.at("III Corps"), war.of("III Corps", "tired")) == ("Abensberg", True)
    assert not war.play().of("III Corps", "tired")
    war = Campaign("c19").put(Uhlans="Abensberg").play(France="FORCE MARCH III Corps to Abensberg")
    assert "forced marching: III Corps" in war.briefing("France")


def test_c19_4_supply_is_traced_and_objectives_give_points():
    war = Campaign("c19", places={"Munich": {"objective": 2}})
    war.put(Park="Abensberg", Uhlans="Ingolstadt").play(France="MOVE Chasseurs to Munich")
    assert (war.of("Park", "supplied"), war.of("France", "vp")) == (False, 2)
    assert war.play({"despatches": 8}).of("Landshut", "objective") == 2


def day(war, **orders):
    assert war.play(**orders).code.endswith("U")
    return war.play()


def test_c20_1_a_corps_with_no_orders_stays_put():
    war = day(Campaign("c20"), France="MOVE 4th Corps to C2")
    assert (war.at("4th Corps"), war.at("5th Corps")) == ("C2", "A1")


def test_c20_2_a_day_is_three_moves_and_the_answer_has_place_contacts_and_supply():
    war = Campaign("c20").put(**{"4th_Corps": "D3"})
    page = day(war, France="MOVE 4th Corps to G3").page("position", "France")
    assert "4th Corps: at G3, 16 points, out of supply." in page
    assert "1st Korps of Prussia (16) at I2" in page


@pytest.mark.parametrize(("place", "seen"), [("C2", ["C2"]), ("D2", [])])
def test_c20_3_an_enemy_is_seen_within_two_squares(place, seen):
    assert day(Campaign("c20").put(**{"1st_Korps": place})).sees("France") == seen


@pytest.mark.parametrize(("verb", "end"), [("MOVE", "B2"), ("ATTACK", "C2")])
def test_c20_3_a_corps_halts_unless_it_is_told_to_attack(verb, end):
    war = Campaign("c20").put(**{"1st_Korps": "C2"})
    assert day(war, France=f"{verb} 4th Corps to C2 via B2").at("4th Corps") == end


def test_c20_4_a_depot_extends_supply():
    war = day(Campaign("c20").put(**{"4th_Corps": "E3"}), France="DEPOT with 4th Corps")
    assert day(war, France="MOVE 4th Corps to G3").of("4th Corps", "supplied")


def test_c20_5_the_briefing_has_those_nearby_and_the_battle_waits_for_the_hosts():
    war = day(Campaign("c20").put(**{"1st_Korps": "C2"}), France="ATTACK C2 with 4th Corps")
    assert "table: 4th Corps and 1st Korps. Arriving on move 4: 5th Corps." in war.briefing(
        "France"
    )
    assert (war.play().code, list(war.clashes)) == ("T2", ["C2"])
