"""Eleven published campaigns. Each test's name starts with its campaign and its mechanic."""

import pytest

from tests.games.club.playing import Campaign

FOUR = ["Red", "Blue", "Green", "Gold"]


def test_the_first_file_plays_as_written():
    war = Campaign("first")
    assert (war.code, war.owners) == (
        "T1",
        {"Tripoli": "Axis", "Cairo": "Allies", "Gabes": "Vichy"},
    )
    war.play(Axis="ATTACK Sirte", Allies="ATTACK Kufra", Vichy="ATTACK Kufra")
    assert (war.code, war.owners["Sirte"]) == ("T1B", "Axis")
    assert war.points == {"Allies": 1250, "Vichy": 1250}
    assert "Bolt Action" in war.page("briefing", "Vichy")
    assert "At most two platoons." in war.page("briefing", "Vichy")
    war.win("Vichy").play(Axis="ATTACK Gabes", Allies="ATTACK Tobruk")
    war.play(Axis="BATTLE Gabes DRAW")
    assert (war.owners["Kufra"], war.owners["Gabes"]) == ("Vichy", "Vichy")
    assert war.until("T6").play().outcome.winners == ("Allies",)


def months():
    owners = {"1": "Red", "2": "Blue", "3": "Blue", "4": "Green", "8": "Gold"}
    return Campaign("c01", seats=FOUR, owners=owners)


def test_c1_1_it_lasts_ten_months_on_numbered_countries():
    war = months().edit(phase="T10")
    assert war.phase.title == "Month 10"
    war.play(Red="ATTACK 14", Blue="ATTACK 4", Green="ATTACK 5", Gold="ATTACK 9")
    assert war.win("Blue").outcome.winners == ("Blue",)


def test_c1_2_each_is_dealt_two_countries():
    deals = [Campaign("c01", seats=FOUR, seed=seed).owners for seed in "ab"]
    assert deals[0] != deals[1]
    assert [sorted(deal.values()) for deal in deals] == [sorted(FOUR * 2)] * 2


def test_c1_3_a_battle_is_1250_points_of_two_platoons():
    war = months().play(Red="ATTACK 2", Blue="ATTACK 4", Green="ATTACK 5", Gold="ATTACK 9")
    assert war.points == {"Red": 1250, "Blue": 1250}
    assert "two platoons" in war.briefing("Red")


def test_c1_4_all_order_at_once_and_are_published_together():
    war = months()
    assert war.phase.awaited == tuple(FOUR)
    war.play(Red="ATTACK 14", Blue="ATTACK 4", Green="ATTACK 5", Gold="ATTACK 9")
    assert [(e.side, e.audience) for e in war.told("Attacks")] == [(side, None) for side in FOUR]


def test_c1_5_a_side_must_enter_one_neighbour_and_may_defend_several():
    war = months()
    assert "14" in war.refuses("Red", "ATTACK 7")
    assert war.refuses("Red", "ATTACK 14\nATTACK 2")
    war.play({"attack/blue": 1}, Red="ATTACK 2", Green="ATTACK 3")
    assert {e.side for e in war.told("Attacks") if e.is_by_default} == {"Blue", "Gold"}
    assert (war.clashes["2"], war.clashes["3"]) == (["Red", "Blue"], ["Green", "Blue"])


def test_c1_6_three_may_ally_and_cross_one_anothers_land():
    war = months().edit(alliances=[["Blue", "Green"]])
    war.play(Red="ALLY Blue", Blue="ALLY Red").until("T2")
    assert war.position["alliances"] == [["Red", "Blue", "Green"]]
    war.edit(owners={"1": "Red", "2": "Blue", "3": "Blue", "4": "Green", "8": "Gold"})
    assert war.reads("Red", "ATTACK 5") == ["ATTACK 5"]
    war.play(Gold="ALLY Red", Red="ALLY Gold")
    assert war.position["alliances"] == [["Red", "Blue", "Green"]]
    assert "too large" in war.story


def test_c1_7_the_map_changes_when_the_battles_are_in():
    war = months().play(Red="ATTACK 2", Blue="ATTACK 4", Green="ATTACK 5", Gold="ATTACK 9")
    assert (war.owners["2"], war.owners["4"]) == ("Blue", "Green")
    war.play(Red="BATTLE 2 WINNER Red", Blue="BATTLE 4 WINNER Blue")
    assert (war.owners["2"], war.owners["4"]) == ("Red", "Blue")


def test_c2_1_a_places_value_follows_its_kind():
    war = Campaign("c02")
    values = [war.of(place, "value") for place in ("Glade", "Spring", "Haven", "Elmhome")]
    assert (values, war.of("Ford", "region")) == ([250, 500, 800, 1000], "Hills")


def test_c2_2_attacks_are_the_root_of_the_places_held():
    war = Campaign("c02")
    assert war.refuses("Elves", "ATTACK Ford\nATTACK Haven")
    assert len(war.give("Elves", "Ford").reads("Elves", "ATTACK Skullrock\nATTACK Haven")) == 2


@pytest.mark.parametrize(("men", "battles"), [("\nWITHDRAW", []), ("", [["Elves", "Men", "Orcs"]])])
def test_c2_3_rivals_all_fight_one_battle_unless_all_withdraw(men, battles):
    war = Campaign("c02").give("Men", "Ford")
    war.play(Elves="ATTACK Ford\nWITHDRAW", Orcs="ATTACK Ford\nWITHDRAW", Men=men)
    assert (list(war.clashes.values()), war.owners["Ford"]) == (battles, "Men")
    assert {each.audience for each in war.told("Ordered")} <= {("Elves",), ("Orcs",), ("Men",)}


def test_c2_4_points_come_from_the_ground_and_the_land_around_it():
    assert Campaign("c02").play(Men="ATTACK Spring").points == {"Men": 580, "Elves": 535}
    assert Campaign("c02").play(Elves="ATTACK Ford", Men="ATTACK Ford").points["Men"] == 500


def test_c2_5_the_winner_takes_the_place():
    assert Campaign("c02").play(Men="ATTACK Spring").win("Men").owners["Spring"] == "Men"


def test_c2_6_places_pay_gold_and_battles_renown_and_both_are_spent():
    war = Campaign("c02").play(Elves="ATTACK Ford", Men="ATTACK Ford").win("Men")
    assert (war.of("Men", "gold"), war.of("Men", "renown"), war.of("Elves", "renown")) == (
        105,
        2,
        1,
    )
    war.play(Men="REFIT 100\nTRAIN")
    assert (war.of("Men", "gold"), war.of("Men", "renown")) == (110, 0)


def test_c2_7_a_whole_region_gives_its_bonus():
    war = Campaign("c02").give("Orcs", "Ford").give("Men", "Spring").play(Men="ATTACK Ford")
    assert war.points["Orcs"] == 650
    war.win("Orcs", dice={"plunder": 4})
    assert (war.of("Orcs", "gold"), war.of("Elves", "gold")) == (150 + 40, 125 + 100)
    assert war.of("Men", "renown") == 2


def test_c2_8_it_is_won_by_named_places_by_a_death_or_on_renown():
    assert Campaign("c02").give("Elves", "Skullrock").play().outcome.winners == ("Elves",)
    ahead = {"Orcs": {"renown": 3}}
    assert Campaign("c02", sides=ahead).give("Elves", "Haven").play().outcome.winners == ("Orcs",)
    assert Campaign("c02", sides=ahead, phase="T8").play().outcome.winners == ("Orcs",)


def civil_war(year=1642):
    war = Campaign("c03", dice={"order": 1})
    return war if year == 1642 else war.edit(phase=f"T{year - 1642}").play({"order": 1})


def test_c3_1_there_are_thirteen_areas():
    war = civil_war()
    assert (len(war.held_by("Royalists")), len(war.held_by("Parliament"))) == (6, 7)


def test_c3_2_only_the_king_attacks_at_first_and_then_each_in_diced_order():
    war = civil_war()
    assert war.phase.awaited == ("Royalists",)
    assert war.play({"order": 2}).phase.awaited == ("Parliament",)
    war.give(None, "Kent").give("Royalists", "London").play(Parliament="ATTACK Kent")
    assert (war.code, war.phase.awaited) == ("T2G2", ("Royalists",))
    assert "already" in war.refuses("Royalists", "ATTACK Kent")


def test_c3_3_an_attack_is_two_games_and_the_first_winner_sets_the_terrain():
    war = civil_war().play(Royalists="ATTACK Midlands").win("Parliament")
    assert (war.code, "chosen by: Parliament" in war.briefing("Royalists")) == ("T1B2", True)
    assert war.win("Royalists").owners["Midlands"] == "Royalists"


def test_c3_4_each_area_at_hand_gives_a_unit():
    war = civil_war().play(Royalists="ATTACK Wessex").win("Royalists")
    assert war.points == {"Royalists": 3, "Parliament": 2}


def test_c3_5_later_years_have_cards_and_most_areas_win():
    war = civil_war(1645).play(Royalists="ATTACK Wessex").play()
    war.win("Royalists", dice={"royalists/1": 1, "parliament/1": 3})
    assert war.points == {"Royalists": 4, "Parliament": 1}
    assert war.win("Royalists").outcome.winners == ("Royalists",)


def test_c4_1_each_has_six_points_and_an_earldom():
    war = Campaign("c04")
    assert [len(war.held_by(side)) for side in war.position["sides"]] == [1] * 4
    assert war.play(Bran="ATTACK Dyfed").points == {"Bran": 6, "Niall": 6}


def test_c4_2_rivals_invade_in_sequence_but_an_overlord_brings_his_vassals():
    invasions = {"Bran": "ATTACK Mercia", "Olaf": "ATTACK Mercia"}
    war = Campaign("c04").play(**invasions)
    assert war.clashes == {"Mercia": ["Bran", "Edwin"]}
    assert war.win("Bran").clashes == {"Mercia": ["Olaf", "Bran"]}
    (battle,) = Campaign("c04", sides={"Olaf": {"overlord": "Bran"}}).play(**invasions).battles
    assert battle.attacker.seats == ("Bran", "Olaf")


def test_c4_3_vassals_are_made_by_defeat_or_submission_and_freed_by_death():
    war = Campaign("c04").play(Niall="SUBMIT Bran", Edwin="ATTACK Gwent").win("Edwin")
    assert (war.of("Bran", "overlord"), war.of("Niall", "overlord")) == ("Edwin", "Bran")
    war.play(Olaf="ATTACK Mercia").win("Olaf", "slain for Edwin = yes")
    assert (war.of("Bran", "overlord"), war.of("Niall", "overlord")) == (None, "Bran")
    war.give("Bran", "Gwent").edit(
        sides={"Bran": {"overlord": "Niall"}, "Niall": {"overlord": None}}
    )
    assert war.play(Olaf="ATTACK Gwent").win("Olaf").of("Bran", "overlord") == "Olaf"


def test_c4_4_another_player_defends_empty_land_unless_two_invaders_duel():
    war = Campaign("c04").play(Bran="ATTACK Powys")
    assert (war.battles[0].defender.name, war.battles[0].defender.seat) == ("Locals", "Olaf")
    assert war.win("Bran").of("Bran", "saga") == 7
    duel = "ATTACK Powys\nDUEL Powys"
    assert Campaign("c04").play(Bran=duel, Olaf=duel).clashes == {"Powys": ["Bran", "Olaf"]}


def test_c4_5_a_king_grants_land_and_the_high_king_wins():
    war = Campaign("c04", sides={"Niall": {"overlord": "Bran"}})
    assert war.refuses("Bran", "GRANT Powys to Niall")
    assert war.give("Bran", "Powys").play(Bran="GRANT Powys to Niall").owners["Powys"] == "Niall"
    war.edit(sides={"Olaf": {"overlord": "Bran"}, "Edwin": {"overlord": "Olaf"}})
    assert war.play().outcome.winners == ("Bran",)


def test_c4_6_a_dead_warlord_gives_no_orders_but_stands_in():
    war = Campaign("c04").play(Edwin="ATTACK York").win("Edwin", "slain for Olaf = yes")
    assert "out" in war.refuses("Olaf", "ATTACK Powys")
    war.play(Bran="ATTACK Powys", Niall="ATTACK Gwent", Edwin="ATTACK Gwent")
    assert [b.defender.seat for b in war.battles if b.name == "Powys"] == ["Olaf"]


def crusade(seats=FOUR[:3], **owners):
    war = Campaign("c05", seats=seats)
    war.play(Red="PICK A1", Blue="PICK C1", Green="PICK E3")
    return war.edit(owners=war.owners | owners)


def test_c5_1_each_picks_a_tile_in_diced_order():
    war = Campaign("c05", seats=FOUR[:2])
    war.play({"draft": 2}, Red="PICK C1, A1", Blue="PICK C1, B1")
    assert war.owners == {"A1": "Red", "C1": "Blue"}


def test_c5_2_size_is_tiles_and_cities_and_the_smallest_goes_first():
    war = crusade(E2="Green")
    assert [war.of(side, "size") for side in FOUR[:3]] == [1, 2, 3]
    assert war.until("T2").told("OrderOfPlay")[0].sides == ("Red", "Blue", "Green")


def test_c5_3_the_smallest_challenges_and_an_odd_one_sits_out():
    war = crusade(E2="Green").until("T2")
    assert war.refuses("Green", "CHALLENGE Red")
    war.play(Red="CHALLENGE Green")
    assert (war.code, list(war.clashes.values())) == ("T2B", [["Red", "Green"]])


def test_c5_4_the_margin_buys_tiles_that_touch_ones_own():
    war = crusade().play(Red="CHALLENGE Green").win("Red", "margin = 2")
    assert (war.code, war.phase.awaited) == ("T1A", ("Red",))
    assert war.refuses("Red", "CONQUER D4")
    war.play(Red="CONQUER A2\nCONQUER B1")
    assert sorted(war.held_by("Red")) == ["A1", "A2", "B1"]


def test_c5_5_it_ends_when_somebody_reaches_ten():
    war = crusade(**dict.fromkeys(["A2", "A3", "A4", "B1", "B2", "B3", "B4"], "Red"))
    assert war.until("T2").give("Red", "C2").until("END").outcome.winners == ("Red",)
    assert war.state.world.turn == 2


def strongholds(**blue):
    return Campaign("c06", seats=FOUR[:2], sides={"Blue": blue})


def test_c6_1_each_game_is_of_a_fresh_six_point_list():
    war = strongholds().play(Red="CHALLENGE Blue for tower")
    assert (war.points["Blue"], "fresh list" in war.briefing("Blue")) == (6, True)


def test_c6_2_a_realm_is_three_counts_and_no_map():
    war = strongholds()
    assert [war.of("Red", key) for key in ("towers", "fortresses", "castles")] == [3, 2, 1]
    assert "owners" not in war.position


def test_c6_3_a_battle_moves_a_stronghold():
    war = strongholds().play(Red="CHALLENGE Blue for tower").win("Red")
    assert (war.of("Red", "towers"), war.of("Blue", "towers")) == (4, 2)


def test_c6_4_lesser_strongholds_shield_greater():
    assert strongholds().refuses("Red", "CHALLENGE Blue for fortress")
    assert strongholds(towers=2).reads("Red", "CHALLENGE Blue for fortress")
    assert strongholds(towers=2).refuses("Red", "CHALLENGE Blue for castle")
    assert strongholds(fortresses=1).reads("Red", "CHALLENGE Blue for castle")


def test_c6_5_a_dead_legend_cannot_be_bought_again():
    war = strongholds().play(Red="CHALLENGE Blue for tower")
    war.win("Red", "legend killed for Blue = yes").play(Red="CHALLENGE Blue for tower")
    assert "leader allowed: no" in war.briefing("Blue")
    assert "leader allowed: yes" in war.briefing("Red")


def warbands(roll=20, **red):
    return Campaign("c07", seats=FOUR[:2], dice={"homeland": roll}, sides={"Red": red})


def test_c7_1_after_a_battle_come_fates_experience_upkeep_and_spending():
    war = warbands().until("T1B")
    war.win("Red", "LOSSES Red: 1st Swords = 2", "LOSSES Blue: 1st Swords = 2", dice={
        "red/1st-swords": 3, "blue/1st-swords": 2, "conquest": 20,
    })  # fmt: skip
    assert (war.of("Red/1st Swords", "strength"), war.of("Blue/1st Swords", "strength")) == (5, 3)
    assert (war.of("Red/1st Swords", "experience"), war.of("Red", "gold")) == (2, 225 - 16)
    war.play(Red="RECRUIT Champion\nTRAIN 1st Swords")
    assert (war.of("Red/1st Swords", "spent"), war.of("Red/2nd Champion", "price")) == (2, 60)


@pytest.mark.parametrize(
    ("roll", "kind"),
    [(3, "cities"), (4, "towns"), (10, "villages"), (11, "hamlets"), (16, "outposts")],
)
def test_c7_2_a_force_has_a_fortress_and_a_rolled_territory(roll, kind):
    assert [warbands(roll).of("Red", key) for key in ("fortresses", kind, "lands")] == [1, 1, 2]


def test_c7_2_it_may_hold_twelve():
    assert warbands(outposts=11).until("T1B").win("Red", "NO LOSSES").of("Red", "lands") == 12


def test_c7_3_each_territory_pays_after_a_battle():
    war = warbands(cities=1, towns=1, villages=1, hamlets=1).until("T1B").win("Blue", "NO LOSSES")
    assert war.of("Red", "gold") == 200 + 150 + 100 + 75 + 50 + 25 - 16


def test_c7_4_each_adds_to_the_field_army():
    war = warbands(cities=1, towns=1, villages=1, hamlets=1).until("T1B")
    assert war.points == {"Red": 525, "Blue": 175}
    assert "fortress 250" in war.briefing("Red")


def test_c7_5_upgrading_has_a_price():
    war = warbands(4, gold=120).play(Red="UPGRADE town")
    assert [war.of("Red", key) for key in ("towns", "cities", "gold")] == [0, 1, 20]


def test_c7_6_the_rating_is_prices_and_experience():
    assert warbands().until("T1B").win("Red", "NO LOSSES").of("Red", "rating") == 160 + 4


def test_c8_1_it_starts_in_the_middle_with_a_diced_attacker():
    war = Campaign("c08").until("T1B")
    assert (list(war.clashes), war.points) == (["Box 3"], {"Rome": 12, "Carthage": 12})
    assert Campaign("c08", dice={"initiative": 2}).clashes["Box 3"][0] == "Carthage"


def test_c8_2_the_winner_pushes_on_and_attacks_next():
    war = Campaign("c08").until("T1B").win("Carthage").until("T2B")
    assert war.clashes == {"Box 2": ["Carthage", "Rome"]}


def test_c8_3_each_box_has_its_terrain():
    assert Campaign("c08").until("T1B").win("Rome").until("T2B").briefing("Rome") == "A river."


@pytest.mark.parametrize(("order", "points"), [("", [13, 12]), ("HARRY", [12, 11])])
def test_c8_4_the_attacker_chooses_his_advantage(order, points):
    war = Campaign("c08").until("T1B").win("Rome").play(Rome=order)
    assert list(war.points.values()) == points


def test_c8_5_three_wins_push_a_side_off():
    war = Campaign("c08")
    for turn in "123":
        war.until(f"T{turn}B").win("Rome")
    assert war.outcome.winners == ("Rome",)


def test_c9_1_the_first_battle_is_in_the_midlands():
    assert list(Campaign("c09").until("T1B").clashes) == ["Midlands"]


@pytest.mark.parametrize(("winner", "area"), [("Royalists", "East"), ("Parliament", "South")])
def test_c9_2_the_loser_falls_back(winner, area):
    assert list(Campaign("c09").until("T1B").win(winner, "NO LOSSES").clashes) == [area]


def both_lose_a_unit(roll):
    losses = [f"LOSSES {side}: 1st Foot = 1" for side in ("Royalists", "Parliament")]
    return Campaign("c09").until("T1B").win("Royalists", *losses, dice={"pool": roll})


@pytest.mark.parametrize(("roll", "back"), [(2, [0, 0]), (3, [1, 0]), (4, [1, 1])])
def test_c9_3_destroyed_units_return_more_easily_to_the_winner(roll, back):
    war = both_lose_a_unit(roll)
    assert [war.of(f"{side}/1st Foot", "strength") for side in ("Royalists", "Parliament")] == back


def test_c9_4_survivors_are_veterans_but_for_guns():
    war = both_lose_a_unit(6)
    units = ("2nd Foot", "1st Foot", "1st Guns")
    assert [war.of(f"Royalists/{unit}", "veteran") for unit in units] == [True, False, False]
    war.win("Parliament", "LOSSES Royalists: 2nd Foot = 1", dice={"pool": 6})
    assert (war.of("Royalists/2nd Foot", "veteran"), war.points["Royalists"]) == (False, 6)


def test_c9_5_a_side_loses_when_it_is_driven_off_or_has_no_army():
    losses = "LOSSES Parliament: 1st Foot = 1, 2nd Foot = 1, 3rd Foot = 1, 1st Horse = 1"
    broken = Campaign("c09").until("T1B").win("Parliament", losses, dice={"pool": 1})
    assert broken.outcome.winners == ("Royalists",)
    war = Campaign("c09").until("T1B")
    for _ in range(3):
        war.win("Royalists", "NO LOSSES")
    assert war.outcome.winners == ("Royalists",)


def probe(*more):
    war = Campaign("c10").until("T1B")
    return war.win("Red", "killed for Red = 8", "killed for Blue = 24", *more)


def test_c10_1_a_flow_chart_gives_the_next_game():
    war = Campaign("c10").until("T1B")
    assert war.clashes == {"Probe": ["Red", "Blue"]}
    assert war.win("Blue").until("T2B").clashes == {"Counterattack": ["Blue", "Red"]}
    assert war.win("Blue").outcome.winners == ("Blue",)


def test_c10_2_half_the_killed_are_gone_and_a_quarter_miss_a_game():
    war = probe().until("T2B")
    assert (war.of("Red", "men"), war.points["Red"]) == (36, 34)


def test_c10_3_points_come_from_the_result_and_its_figures():
    war = probe("jump-offs for Red = 2", "squads for Blue = 1")
    assert (war.of("Red", "vp"), war.of("Blue", "vp")) == (5, -2)


def test_c10_4_ceding_gives_the_enemy_three():
    war = Campaign("c10").until("T1B").play(Blue="CONCEDE")
    assert war.of("Red", "vp") == 3


def test_c10_5_points_buy_morale_or_support():
    war = probe().play(Red="SPEND 1 morale\nSPEND 2 support")
    assert ("morale: 1. Extra support: 1." in war.briefing("Red"), war.of("Red", "vp")) == (True, 0)


def test_c10_6_one_game_in_four_is_in_the_town():
    war = Campaign("c10").until("T1B").win("Red").until("T2B").win("Blue").until("T3B").win("Red")
    assert list(war.until("T4B").clashes) == ["Patrol"]
    assert "two platoons" in war.briefing("Red")
    assert list(war.win("Red").until("T5B").clashes) == ["Attack"]


def escalation(turn):
    return Campaign("c11", seats=FOUR[:2]).until(f"T{turn}B" if turn % 3 == 1 else f"T{turn}")


def test_c11_1_nine_rounds_are_paired_beforehand():
    war = Campaign("c11", seats=FOUR)
    assert len(war.told("Paired")) == 2
    assert war.until("END").state.world.turn == 9


@pytest.mark.parametrize(("turn", "points"), [(1, 500), (4, 750), (7, 1000)])
def test_c11_2_a_band_opens_at_its_least_and_then_the_lower_request_counts(turn, points):
    war = escalation(turn)
    assert set(war.points.values()) == {points}
    assert war.play().refuses("Red", f"REQUEST {points + 1001}")
    war.play(Red=f"REQUEST {points + 1000}", Blue=f"REQUEST {points + 250}")
    assert set(war.points.values()) == {points + 250}


@pytest.mark.parametrize(
    ("report", "scores"), [("I won", [3, 1]), ("It was a draw", [2, 2]), ("CONCEDE", [0, 3])]
)
def test_c11_3_each_result_has_its_score(report, scores):
    assert list(escalation(1).play(Red=report).position["scores"].values()) == scores


def test_c11_4_the_challenge_scores_one_more():
    assert escalation(1).win("Red", "challenge for Blue = yes").of("Blue", "league") == 2
