"""Cards, terrain, stacking, forced marches and fleets."""

from itertools import pairwise

import pytest

from judge.games.dragon_king.map.routes import Gait, costs, route
from judge.rules.maps.hexes import around
from tests.games.dragon_king.invariants import BOARD
from tests.games.dragon_king.positions import LAST, NORTH, War, fleet, holding


def ends(units, start, path, **position):
    return War(f"Elves Red {start}: {units}", **position).play(Elves=f"MOVE Red {path}").at("U1")


def afloat(units="Heavy Foot", at="G7", *others, **position):
    return War(f"Elves Red {at} F1: {units}", *others, fleets={"F1": fleet(at)}, **position)


def test_d12_each_army_has_a_card_and_each_kingdom_one_for_the_rest():
    war = War(
        "Elves Red C3: Scouts",
        "Elves Blue C6: Scouts",
        "Elves loose F3: Scouts",
        seats=["Elves", "Orcs"],
        dice={"/cards/": [3, 2, 2]},
    )
    war.play(Elves="MOVE Red C4\nMOVE Blue C7\nMOVE U3 F4")
    assert war.told("CardsDrawn")[0].cards == (
        ("Elves", None),
        ("Elves", "Blue"),
        ("Orcs", None),
        ("Elves", "Red"),
    )
    assert [event.path[-1] for event in war.told("Marched")] == ["F4", "C7", "C4"]


def test_d12_a_loaded_fleet_sails_on_its_armys_card():
    war = afloat("Scouts", "G7", "Elves Blue C3: Scouts").play(Elves="MOVE Blue C4\nSAIL F1 G8")
    assert war.story.index("sails") < war.story.index("marches")


@pytest.mark.parametrize(
    ("units", "start", "path", "end"),
    [
        ("Heavy Foot", "G4", "H4 I5 I4", "I5"),
        ("Light Riders", "L4", "K5 K4 J3 I3", "J3"),
        ("Hordes", "L4", "K5 K4 J3 I3", "J3"),
        ("Heavy Foot", "E5", "D4 D3", "D4"),
        ("Light Riders", "E5", "D4 C4 B3", "C4"),
        ("Light Riders", "L4", "L3 K4 K5", "K4"),
        ("Scouts", "E3", "F2 E3 D2", "E3"),
        ("Light Riders", "E3", "F2 E3", "F2"),
        ("Light Riders", "H4", "H5 I5", "H5"),
        ("Light Riders", "I15", "J15 K15 K14", "K15"),
        ("Heavy Foot", "B6", "C6 D6", "D6"),
    ],
)
def test_d13_terrain_costs_movement_points(units, start, path, end):
    assert ends(units, start, path) == end


def test_d13_de5_foot_ordered_through_clear_and_woods_stops_on_the_clear():
    war = War("Elves Red F4: Heavy Foot")
    assert "as far as E5" in war.check("Elves", "MOVE Red E5 D4").sheet[0].meaning
    assert war.play(Elves="MOVE Red E5 D4").at("U1") == "E5"
    assert "cannot reach D4 this turn" in war.story


def test_d14_a_road_cancels_terrain_and_a_whole_move_on_it_gains_a_hex():
    assert ends("Heavy Foot", "C3", "C4 C5 C6 C7") == "C6"
    assert ends("Heavy Foot", "C4", "C5 C6 D6") == "C6"


def test_d14_an_unbridged_river_takes_the_whole_turn():
    assert ends("Light Riders", "F4", "G4 H4") == "G4"
    assert ends("Light Riders", "E5", "F4 G4") == "F4"
    assert ends("Light Riders", "E3", "F3 G3 G4") == "G4"


def test_d15_a_hex_holds_30_loose_points_or_one_army_of_48():
    war = War(
        "Elves loose C3: 5 Elite Foot", "Elves loose C4: Hordes", "Elves Red C5: 8 Elite Foot"
    )
    assert "31 points in Ash (C3), and a hex with no army holds 30" in war.why("MOVE U6 C3")
    assert "49 points in C5, and an army holds 48" in war.why("MOVE U6 C5")
    assert "31 points" in war.why("BUILD Hordes AT Ash")


@pytest.mark.parametrize(
    ("tried", "results"),
    [
        (1, [(0, 0), (0, 1), (1, 0), (1, 0), (1, 1), (1, 1)]),
        (2, [(0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2)]),
    ],
)
def test_d16_the_forced_march_table(tried, results):
    path = ["K5", "K4", "J3", "I3"]
    for die, (gain, stars) in enumerate(results, start=1):
        war = War("Elves Red L4: Heavy Foot", dice={"red$": die, "/u1/": 1})
        war.play(Elves=f"MOVE Red {' '.join(path)} FORCE {tried}")
        assert (war.at("U1"), war.sp("U1")) == (path[1 + gain], 12 - stars)


def test_d16_de4_each_star_is_a_courage_check():
    war = War("Elves Red L4: Heavy Foot", dice={"/march/": [6, 3, 4]})
    war.play(Elves="MOVE Red K5 K4 J3 I3 FORCE 2")
    assert (war.at("U1"), war.sp("U1")) == ("I3", 11)


@pytest.mark.parametrize(("die", "end", "checks"), [(6, "B7", 1), (2, "C6", 0), (1, "C6", 0)])
def test_de4_ruling_13_a_road_takes_1_from_the_march_die_but_not_below_1(die, end, checks):
    war = War("Elves Red C3: Heavy Foot", dice={"red$": die})
    war.play(Elves="MOVE Red C4 C5 C6 C7 B7 FORCE 2")
    assert (war.at("U1"), len(war.rolls("/u1/"))) == (end, checks)


def test_a_forced_march_can_be_the_end_of_a_unit():
    war = War("Elves Red L4: Heavy Foot 1", dice={"/march/": [2, 1]})
    assert war.play(Elves="MOVE Red K5 FORCE 1").state.forces == ()


def test_d17_loading_takes_a_turn_and_then_a_fleet_sails_5_hexes():
    war = War("Elves Red G6: 8 Elite Foot")
    assert "whole turn" in war.why("LOAD Red ON F1\nSAIL F1 G7")
    assert 'CANCEL "SAIL F1 G7"' in war.why("SAIL F1 G7\nLOAD Red ON F1")
    war.play(Elves="LOAD Red ON F1").play(Elves="SAIL F1 G7 G8 G9 H9 I10 J10 LAND J9")
    assert (war.at("U1"), war.state.cargo("F1").army) == ("I10", "Red")


def test_d17_a_fleet_carries_24_loose_points():
    war = War("Elves loose G6: 4 Elite Foot, Hordes")
    assert "25 points, and a fleet carries 24" in war.why("LOAD FROM G6 ON F1")
    assert war.play(Elves="LOAD U1 U2 U3 U4 ON F1").state.cargo("F1").points == 24


def test_d17_ruling_10_troops_load_only_in_a_port_where_the_fleet_lies():
    war = War("Elves Red F6: Scouts", "Elves Blue G6: Scouts", fleets={"F1": fleet("G7")})
    assert "only in a friendly port" in war.why("LOAD Red ON F1")
    assert "must start the turn in Sallow" in war.why("LOAD Blue ON F1")


def test_d18_a_captured_neutral_port_yields_its_fleet():
    war = War("Elves Red J3: 4 Heavy Missiles", dice={r"/u\d": 6}).play(Elves="MOVE Red Inlet")
    assert war.position["fleets"]["F5"] == {"kingdom": "Elves", "at": "J4"}


def test_d19_a_fleet_sails_and_lands_its_troops_on_clear_or_rough():
    assert afloat().play(Elves="SAIL F1 G8 LAND H8").state.force_at("Elves", "H8").army == "Red"
    assert afloat().play(Elves="SAIL F1 LAND F6").state.cargo("F1") is None


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("SAIL F1 LAND E6", "E6 is not land on the coast"),
        ("SAIL F1 LAND E7", "E7 is swamp, and troops land only on clear or rough coast, such as"),
        ("SAIL F1 LAND C2", "C2 is woods"),
        ("SAIL F1 LAND G2", "G2 is mountain"),
        ("SAIL F1 LAND O10", "O10 is swamp"),
        ("SAIL F1 LAND I2", "no way by sea"),
        ("SAIL F1 F6 F7", "F6 is land"),
        ("MOVE Red F6", "must land first"),
    ],
)
def test_d19_an_illegal_voyage_is_refused_in_the_receipt(order, reason):
    assert reason in afloat().why(order)


def test_d19_an_army_cannot_march_off_with_units_that_have_just_landed():
    war = War(
        "Elves loose G7 F1: Scouts",
        "Elves Red F6: Scouts",
        fleets={"F1": fleet("G7")},
        dice={"/cards/": LAST},
    )
    assert war.play(Elves="LAND F6\nMOVE Red G5").at("U1") == "F6"
    assert "landed this turn" in war.story


def test_d20_an_opposed_landing_comes_in_waves_of_12_points():
    war = afloat("2 Elite Foot, 4 Heavy Foot", "G7", "Orcs Red F6: Scouts").play(Elves="LAND F6")
    briefing = war.briefing()
    assert "U2 Elite Foot, 6 pts, wave 1" in briefing
    assert "U5 Heavy Foot, 4 pts, wave 2" in briefing
    assert "U6 Heavy Foot, 4 pts, wave 3" in briefing


def test_d20_only_the_first_wave_fights_a_skirmish_until_the_next_is_diced():
    war = afloat("5 Heavy Foot", "G7", "Orcs loose F6: Scouts", dice={"wave": 4, r"/u\d": 1})
    rounds = war.play(Elves="LAND F6").told("Skirmished")[0].rounds
    assert [len(each.volleys) for each in rounds] == [4, 6]


def test_d20_nobody_retreats_aboard():
    war = afloat("Heavy Foot", "G7", "Orcs Red F6: Scouts").play(Elves="LAND F6").report("Orcs")
    assert war.state.cargo("F1") is None
    assert war.at("U1") in BOARD.land_around["F6"]


def test_ruling_2_entering_an_enemy_hex_stops_the_mover_and_pins_the_enemy():
    def meet(cards):
        war = War("Elves Red I3: Scouts", "Dwarves Red J3: Scouts", dice={"/cards/": cards})
        return war.play(Elves="MOVE Red J3 K3", Dwarves="MOVE Red K4")

    caught = meet(1)
    assert (caught.at("U1"), caught.at("U2")) == ("J3", "J3")
    assert "pins the troops" in caught.story
    escaped = meet(LAST)
    assert (escaped.at("U1"), escaped.at("U2")) == ("K3", "K4")


def test_ruling_2_stacking_counts_where_a_move_ends_so_friends_pass_through_each_other():
    """ "Stacking Limits: 30 points or one army.\""""
    war = War("Elves Red C3: Scouts", "Elves Blue C5: Scouts")
    assert war.remarks("MOVE Red C4 C5 C6\nHOLD Blue") == []
    war.play(Elves="MOVE Red C4 C5 C6")
    assert (war.at("U1"), war.at("U2")) == ("C6", "C5")


def test_ruling_2_a_move_that_would_end_overstacked_stops_in_the_last_hex_with_room():
    orders = "MOVE Red C4 C5\nMOVE Blue D5"
    war = War("Elves Red C3: Scouts", "Elves Blue C5: Scouts")
    assert [kind for kind, _ in war.remarks(orders)] == ["warning"]
    assert war.play(Elves=orders).at("U1") == "C4"
    assert "no room in C5" in war.story


def test_ruling_2_a_forced_march_that_gains_nothing_may_leave_no_hex_with_room():
    war = War(
        "Elves Red C3: 2 Heavy Foot", "Elves Blue C4: Scouts", "Elves Green C5: Scouts",
        "Elves Amber C6: Scouts", dice={"/march/": 1},
    )  # fmt: skip
    war.play(Elves="MOVE Red C4 C5 C6 C7 FORCE 1\nASSIGN U2 TO LOOSE\nMOVE Amber D6")
    assert [unit.id for unit in war.state.army("Elves", "Red").units] == ["U1", "U2"]
    assert war.at("U1") == "C3"


@pytest.mark.parametrize(
    ("pinning", "raiders", "end"),
    [
        ("quarter", "Hordes", "K3"),
        ("quarter", "Elite Riders, 2 Scouts, Hordes", "K3"),
        ("quarter", "2 Elite Riders", "J3"),
        ("any", "Hordes", "J3"),
        ("none", "5 Elite Riders", "K3"),
    ],
)
def test_ruling_2_it_takes_a_quarter_of_an_armys_points_to_pin_it(pinning, raiders, end):
    war = War(
        "Dwarves Red J3: 8 Elite Foot",
        f"Elves loose I3: {raiders}",
        options={"pinning": pinning},
        dice={"/cards/": [2, 1, 1, 1, 1]},
    )
    war.play(Elves="MOVE FROM I3 TO J3", Dwarves="MOVE Red K3")
    cards = war.told("CardsDrawn")[0].cards
    assert cards.index(("Elves", None)) < cards.index(("Dwarves", "Red"))
    assert ("pins the troops" in war.story) == (end == "J3")
    assert war.at("U1") == end


def test_an_army_marches_by_name_in_the_letter_that_raises_it():
    letter = "BUILD ARMY Green AT Linden\nBUILD 2 Scouts FOR Green\nMOVE Green TO Ash"
    war = War()
    assert any("by E3, D2 to Ash" in text for _, text in war.remarks(letter))
    assert war.play(Elves=letter).state.army("Elves", "Green").at == "C3"


def test_an_army_that_is_not_raised_cannot_march():
    assert "BUILD ARMY Green" in War().why("MOVE Green TO Ash")
    assert "is raised" in War().why("BUILD ARMY Green Ash\nBUILD Scouts Ash\nMOVE Green TO Ash")


@pytest.mark.parametrize("cards", [1, LAST])
@pytest.mark.parametrize(("march", "end"), [("MOVE Red TO Linden", "F3"), ("HOLD Red", "C3")])
def test_a_unit_is_detached_and_moved_in_one_turn_whichever_card_comes_first(cards, march, end):
    war = War("Elves Red C3: Heavy Foot, Scouts", dice={"/cards/": cards})
    war.play(Elves=f"MOVE U2 TO Yew\n{march}")
    assert {(f.army, f.at, f.units[0].id) for f in war.state.forces} == {
        ("Red", end, "U1"),
        (None, "C6", "U2"),
    }


def test_a_unit_goes_from_one_army_to_another_in_one_turn():
    war = War("Elves Red C3: Heavy Foot, Scouts", "Elves Blue C5: Scouts")
    war.play(Elves="ASSIGN U2 TO Blue")
    assert [unit.id for unit in war.state.army("Elves", "Blue").units] == ["U3", "U2"]


def test_ruling_2_three_sides_in_a_hex_pair_off_in_card_order():
    war = War(
        "Elves Red I3: Scouts",
        "Dwarves Red K3: Scouts",
        "Orcs Red K4: Scouts",
        dice={"/cards/": LAST},
    )
    war.play(Elves="MOVE Red J3", Dwarves="MOVE Red J3", Orcs="MOVE Red J3")
    assert "Red (Dwarves) attacks Red (Orcs)" in war.briefing("Orcs")
    assert war.report("Dwarves").phase.code == "T1B2"
    assert "Red (Elves) attacks Red (Dwarves)" in war.briefing()


def test_ruling_9_a_henge_belongs_to_its_last_visitor():
    war = War("Elves Red I2: Scouts", "Dwarves Red K2: Scouts").play(Elves="MOVE Red J2 J3")
    assert war.position["henges"] == {"Elves": ["Crow Henge"]}
    assert war.play(Dwarves="MOVE Red J2").position["henges"] == {"Dwarves": ["Crow Henge"]}


def test_ruling_10_fleets_never_fight():
    war = War(fleets={"F1": fleet("G7"), "F2": fleet("G8", "Orcs")}).play(Elves="SAIL F1 G8")
    assert [each.at for each in war.state.fleets] == ["G8", "G8"]
    assert war.phase.code == "T2M"


def test_ruling_12_nothing_gets_stuck():
    assert ends("Light Riders, Heavy Foot", "L4", "K5 K4 J3") == "K4"
    assert ends("Light Riders, Heavy Foot", "E3", "F2") == "F2"
    assert ends("Heavy Foot", "N11", "O11 P11 Q12") == "P11"
    assert ends("Flying Heavy Foot", "E2", "F2 G2 G3") == "G3"
    assert ends("Flying Heavy Foot", "G5", "H5 I5 I4") == "I4"


def test_ruling_14_loose_units_join_an_army_that_they_reach_or_are_built_with():
    war = War("Elves Red C3: Scouts", "Elves loose C5: Scouts")
    war.play(Elves="ASSIGN U2 TO Red\nBUILD Hordes AT Ash")
    assert [(force.army, len(force.units)) for force in war.state.forces] == [("Red", 3)]


def test_ruling_14_an_army_drops_units_only_as_it_leaves():
    war = War("Elves Red C3: Scouts, Heavy Foot").play(Elves="ASSIGN U2 TO LOOSE")
    assert len(war.state.forces) == 1
    war.play(Elves="ASSIGN U2 TO LOOSE\nMOVE Red C4 C5 C6 C7")
    assert [(force.army, force.at) for force in war.state.forces] == [("Red", "C7"), (None, "C3")]


def test_ruling_14_an_army_cannot_leave_more_loose_points_than_a_hex_holds():
    letter = "DROP U1 U2 U3 U4 U5 U6\nMOVE Red C4"
    assert "leaves 36 loose points" in War("Elves Red C3: 7 Elite Foot").why(letter)


def test_ruling_14_loose_units_that_an_army_reaches_first_lose_their_own_march():
    war = War("Elves Red C3: Scouts", "Elves loose C4: Scouts")
    assert war.play(Elves="MOVE Red C4\nMOVE U2 C5").at("U2") == "C4"
    assert "Red has taken in U2" in war.story


def test_ruling_14_allies_do_not_share_a_hex():
    war = War("Elves Red I3: Scouts", "Dwarves Red J3: Scouts")
    assert war.play(Elves="ALLY Dwarves\nMOVE Red J3", Dwarves="ALLY Elves").at("U1") == "I3"


def test_a_new_army_can_march_in_the_turn_that_it_is_raised():
    war = War().play(Elves="BUILD ARMY AT Ash\nBUILD Scouts AT Ash\nMOVE FROM Ash TO Yew")
    assert war.state.army("Elves", "Red").at == "C6"


def test_an_empty_army_cannot_march_and_is_overrun():
    war = War("Elves Red J3:", "Dwarves loose K3: Scouts")
    assert "no units to move" in war.why("MOVE Red I3")
    assert war.play(Dwarves="MOVE U1 J3").state.army("Elves", "Red") is None


def test_a_goal_alone_gets_the_quickest_path_and_its_cost():
    (order,) = War("Elves Red C3: Heavy Foot").check("Elves", "MOVE Red TO Sallow").sheet
    assert order.text == "MOVE Red D2 E3 F3 F4 G5 G6"
    assert "1 + 1 + 1 = 3 (its Move is 2, +1 by road)" in order.meaning
    assert "as far as Linden (F3)" in order.meaning


def test_a_chosen_path_keeps_clear_of_enemies_that_are_not_its_goal():
    war = War("Elves Red G3: Scouts")
    assert "H2" not in war.reads("Elves", "MOVE Red TO J3")[0]
    assert War("Elves Red G3: Scouts", cities=NORTH).reads("Elves", "MOVE Red TO J3") == [
        "MOVE Red H2 I3 J3"
    ]


def test_a_fleet_goes_into_a_friendly_port_and_unloads_only_if_told():
    war = afloat(at="I6", cities=holding(Elves=["Inlet"])).play(Elves="SAIL F1 TO Inlet")
    assert (war.at("U1"), war.state.cargo("F1").army) == ("J4", "Red")
    assert war.play(Elves="LAND Inlet").state.force_at("Elves", "J4").army == "Red"


@pytest.mark.parametrize("gait", [Gait(), Gait(3, mounted=True), Gait(3)])
def test_any_hex_that_can_be_reached_this_turn_is_reached_by_the_chosen_path(gait):
    for start in ("C3", "G4", "H14", "Q7"):
        ways, reachable = [[start]], set()
        while ways:
            way = ways.pop()
            reachable.add(way[-1])
            longer = ([*way, at] for at in BOARD.land_around[way[-1]] if at not in way)
            ways += [each for each in longer if len(costs(BOARD, gait, each)) == len(way)]
        for goal in reachable - {start}:
            way = [start, *route(BOARD, gait, start, goal)]
            assert all(after in around(before) for before, after in pairwise(way))
            assert len(costs(BOARD, gait, way)) == len(way) - 1
