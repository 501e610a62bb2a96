import pytest

from tests.games.napoleonic.positions import (
    FIVE,
    IMPERIAL,
    SIX,
    at,
    board,
    force,
    income,
    interphase,
    pools,
    spent,
    throw,
    told,
    where,
    why,
)

BRITAIN = {"Britain": [SIX]}
STAND = "STANDING FLEET EVADE NEVER"


def modifiers(table, kind):
    return dict(told(table, "Attempted", kind=kind)[0]["modifiers"])


def test_n13_the_sea_comes_before_the_land_and_britain_leads_there():
    t = board(
        France={"Paris": "2", "Toulon": "1s"},
        Britain={"Cork": "1s"},
        hands={"France": [FIVE]} | BRITAIN,
    )
    t.play(
        France="MOVE 2 FROM Paris - Caen\nSAIL Toulon - Gulf of Lions",
        Britain="SAIL Cork - Irish Sea",
    )
    assert [event["route"][0] for event in told(t, "Marched")] == ["Cork", "Toulon", "Paris"]


def test_n23_ruling_27_a_squadron_is_built_one_to_a_port_and_launched_from_reinforcements():
    t = board()
    assert "one squadron at a time" in why(t, "France", "BUILD 2 SQUADRONS AT Brest")
    assert "not a port" in why(t, "France", "BUILD SQUADRON AT Paris")
    assert spent(t.play(France="BUILD SQUADRON AT Brest")) == 4
    t = interphase(France={"Brest": at(t, "France", "Brest")}).play(
        France="BUILD SQUADRON AT Toulon"
    )
    assert (spent(t), at(t, "France", "Brest"), at(t, "France", "Toulon")) == (
        2.5,
        force("1s"),
        {"building": 1},
    )


def test_n65_ruling_21_manoeuvres_cost_half_a_point_a_nationality_and_earn_the_bonus():
    t = board(France={"Cadiz": "1s"}, Spain={"Cadiz": "2s"})
    t.play(France="SAIL FROM Cadiz - Atlantic - Biscay - Brest WITH Spain")
    assert (spent(t), income(t), at(t, "Spain", "Brest")) == (3, 8, force("2s"))


def test_n65_n66_a_patrol_is_repeated_until_it_brings_on_a_battle():
    t = board(Britain={"Biscay": "1s"}, France={"Biscay": "1s"}, hands=BRITAIN, dice=[3, 3, 3, 4])
    t.play(Britain="PATROL Biscay 4", France=STAND)
    assert [event["succeeded"] for event in told(t, "Attempted")] == [False, True]
    assert (spent(t, "Britain"), pools(t)) == (1, (3, 2))


def test_n66_n68_n70_n73_ruling_26_a_fleet_leaves_a_blockade_is_caught_and_goes_back():
    t = board(Britain={"Biscay": "2s"}, France={"Bordeaux": "1s"}, dice=[3, 3, 1, 1, 1, 1, 5])
    t.play(France="SAIL Bordeaux - Biscay - Atlantic")
    assert modifiers(t, "intercept") == {"for seamanship": 2, "for the blockade": 1}
    assert (modifiers(t, "evade"), pools(t)) == ({"for seamanship": 1}, (2, 7))
    assert at(t, "France", "Bordeaux") == {"squadrons": 1, "damage": [1]}


def test_n66_a_fleet_that_evades_sails_on():
    t = board(Britain={"Biscay": "2s"}, France={"Bordeaux": "1s"}, dice=[6, 6, 4, 4])
    assert at(t.play(France="SAIL Bordeaux - Biscay - Atlantic"), "France", "Atlantic")


def test_n67_a_fleet_in_port_does_not_intercept_but_gibraltars_does_and_never_fires():
    t = board(
        Britain={"Plymouth": "3s", "Gibraltar": "1s"}, France={"Brest": "1s", "Atlantic": "1s"}
    )
    t.play(France="SAIL Brest - Channel\nSAIL Atlantic - Gulf of Lions")
    assert len(told(t, "Attempted")) == 1
    assert modifiers(t, "intercept") == {"for seamanship": 2, "for Gibraltar": 2}
    assert not told(t, "Bombarded")


def test_n69_copenhagen_fires_four_dice_and_its_fleet_intercepts_without_a_roll():
    t = board(
        Britain={"Skagerrak": "2s"},
        Denmark={"Copenhagen": "2s"},
        powers={"Denmark": IMPERIAL},
        hands=BRITAIN,
        dice=[6, 1, 1, 1],
    )
    t.play(Britain=f"SAIL Skagerrak - Baltic\n{STAND}")
    assert len(told(t, "Bombarded")[0]["volley"]["rolls"]) == 4
    assert (told(t, "Attempted"), pools(t), at(t, "Denmark", "Copenhagen")["squadrons"]) == (
        [],
        (3, 4),
        2,
    )


def test_n71_n72_n74_ruling_25_example_14_two_british_squadrons_beat_three_spanish():
    dice = [6, 6, 6, 5, 5, 1, 1, 1, 5, 2, 2]
    hands = {"Britain": [SIX], "Sweden": [2, 3, 4], "Denmark": [5, 6, 7]}
    t = board(Britain={"Atlantic": "2s"}, Spain={"Atlantic": "3s"}, hands=hands, dice=dice)
    t.play(Britain="PATROL Atlantic", France=f"Spain: {STAND}")
    assert at(t, "Spain", "Cadiz") == {"squadrons": 2, "damage": [1, 1]}
    assert at(t, "Britain", "Atlantic") == {"squadrons": 2, "damage": [1]}
    assert (at(t.play(), "Spain", "Cadiz"), at(t, "Britain", "Atlantic")["damage"]) == (
        force("2s"),
        [1],
    )


def test_n72_the_victor_sails_on_and_the_loser_chooses_among_the_nearest_ports():
    t = board(Britain={"Channel": "1s"}, France={"Biscay": "2s"}, hands=BRITAIN, dice=[6, 6, 5])
    t.play(
        Britain=f"SAIL Channel - Biscay - Atlantic\n{STAND}",
        France="STANDING RETREAT Toulon, Brest",
    )
    assert at(t, "Britain", "Atlantic")
    assert at(t, "France", "Brest")["squadrons"] == 2


def test_n70_ruling_11_a_die_more_against_turks_and_one_for_an_austrian_squadron():
    t = board(
        Austria={"Ionian": "1s"},
        Turkey={"Ionian": "1s"},
        powers={"Turkey": IMPERIAL},
        hands={"Austria": [SIX]},
        dice=[6, 6],
    )
    assert pools(t.play(Austria="PATROL Ionian")) == (2, 1)


@pytest.mark.parametrize(
    ("port", "guns", "haven"), [("Bordeaux", 2, "Cork"), ("Brest", 4, "London")]
)
def test_n73_n75_ruling_24_an_enemy_port_fires_before_and_in_every_round(port, guns, haven):
    t = board(Britain={"Biscay": "1s"}, France={port: "1s"}, hands=BRITAIN)
    t.play(Britain=f"SAIL Biscay - {port}")
    assert len(told(t, "Bombarded")[0]["volley"]["rolls"]) == guns
    assert pools(t) == pools(t, 2) == (3, 2 + guns)
    assert told(t, "Retreated")[0]["to"] == haven


def test_n69_n73_the_beaten_guards_of_a_strait_go_back_to_their_own_port():
    t = board(
        Britain={"Baltic": "1s"},
        Denmark={"Copenhagen": "2s"},
        powers={"Denmark": IMPERIAL},
        hands=BRITAIN,
        dice=throw(4) + throw(3, 5),
    )
    t.play(Britain=f"SAIL Baltic - Skagerrak\n{STAND}")
    assert told(t, "Retreated")[0]["to"] == "Copenhagen"
    assert at(t, "Denmark", "Copenhagen")["squadrons"] == 2


def raid_on_brest(route, dice=()):
    t = board(
        Britain={"Biscay": "1s"},
        France={"Brest": "1s", "Channel": "2s"},
        hands=BRITAIN,
        dice=[*throw(4), *throw(3, 5), *throw(6), *dice],
    )
    return t.play(Britain=f"SAIL Biscay - {route}\n{STAND}")


def test_n72_n80_a_fleet_beaten_in_its_own_port_stays_there_and_the_victor_stands_out():
    t = raid_on_brest("Brest")
    assert at(t, "France", "Brest") == {"squadrons": 1, "damage": [1]}
    assert (at(t, "Britain", "Biscay"), spent(t, "Britain")) == (force("1s"), 0.5)
    assert "sailed Brest - Biscay, 0 CP" in t.story


def test_n72_the_victor_in_an_enemy_port_sails_on():
    t = raid_on_brest("Brest - Biscay - Atlantic")
    assert (at(t, "Britain", "Atlantic"), spent(t, "Britain")) == (force("1s"), 1.5)


def test_n73_a_fleet_beaten_on_leaving_an_enemy_port_does_not_go_back_into_it():
    t = raid_on_brest("Brest - Channel", dice=[6, 6, *throw(3), 5])
    assert told(t, "Retreated")[0]["to"] == "London"


def test_a_second_line_for_one_fleet_is_refused_with_the_way_to_write_it():
    t = board(France={"Brest": "2s"})
    assert "Put all its steps" in why(t, "France", "SAIL Brest - Biscay\nPATROL Biscay 2")
    assert "Spain has no squadron" in why(t, "France", "SAIL Brest - Biscay WITH Spain")


@pytest.mark.parametrize(("consent", "place"), [("CONSENT Britain", "Aegean"), ("", "Ionian")])
def test_n102_allies_sail_as_one_fleet_by_consent(consent, place):
    t = board(Britain={"Ionian": "1s"}, Russia={"Ionian": "1s"}, hands=BRITAIN)
    assert at(t.play(Britain="SAIL Ionian - Aegean WITH Russia", Russia=consent), "Russia", place)


def test_a_fleet_whose_port_is_taken_puts_to_sea():
    t = board(
        Britain={"Bordeaux": "Moore, 2"},
        France={"Bordeaux": {"squadrons": 1, "building": 1}},
        hands=BRITAIN,
    )
    assert t.play(Britain="Moore OCCUPY Bordeaux").position["forces"]["France"] == {
        "Biscay": force("1s")
    }


def test_n76_example_2_wales_to_lisbon_costs_four_and_allows_no_march():
    t = board(Britain={"Wales": "Moore, 4"}, hands=BRITAIN)
    assert "cannot also march" in why(
        t, "Britain", "SHIP Moore Wales - Lisbon\nMOVE Moore Lisbon - Oporto"
    )
    t.play(Britain="SHIP Moore Wales - Lisbon")
    assert (spent(t, "Britain"), at(t, "Britain", "Lisbon")) == (4, force("Moore, 4"))


@pytest.mark.parametrize(("escort", "place"), [("3s", "Barcelona"), ("4s", "Toulon")])
def test_n77_example_3_one_british_squadron_is_as_good_as_three_spanish(escort, place):
    t = board(
        Spain={"Barcelona": "2", "Gulf of Lions": escort},
        Britain={"Gulf of Lions": "1s"},
        hands={"Spain": [SIX]},
    )
    assert at(t.play(France="SHIP 2 FROM Barcelona - Toulon"), "Spain", place)["divisions"] == 2


def test_n77_transports_do_not_pass_an_enemys_strait():
    t = board(France={"Toulon": "2"}).play(France="SHIP 2 FROM Toulon - Cadiz")
    assert "fortress of Gibraltar" in told(t, "Halted")[0]["reason"]


@pytest.mark.parametrize(
    ("orders", "allowed"),
    [
        ("SHIP Moore Wales - Cork\nSHIP Hill Wales - Dublin", True),
        ("SHIP Moore Wales - Cork\nSHIP Hill Wales - London", False),
        ("SHIP Moore Wales - Calabria", True),
        ("SHIP Moore Wales - Sevastopol", False),
        ("SHIP Moore WITH 1 Wales - Sevastopol", True),
    ],
)
def test_n78_britain_ships_two_armies_one_zone_one_six_or_two_pieces_anywhere(orders, allowed):
    t = board(Britain={"Wales": "Hill, Moore, 8"}, hands=BRITAIN)
    refused = t.check("Britain", f"PLAY 12 FOR CP\nPOWER Reserve\n{orders}").refused
    assert ["can ship" in each.problem.reason for each in refused] == ([] if allowed else [True])


@pytest.mark.parametrize(
    ("orders", "allowed"),
    [
        ("Barclay Riga - St Petersburg", True),
        ("Barclay Riga - Edinburgh", False),
        ("2 FROM Riga - Plymouth", True),
        ("2 FROM Riga - Cork", False),
    ],
)
def test_n79_others_ship_an_army_one_zone_or_two_pieces_as_far_as_their_reserve(orders, allowed):
    t = board(Russia={"Riga": "Barclay, 4"}, hands={"Russia": [SIX]})
    assert bool(t.check("Russia", f"SHIP {orders}").refused) != allowed


def landing(*dice, fleet="Biscay", **given):
    t = board(Britain={"Wales": "Moore, 4", fleet: "1s"}, hands=BRITAIN, dice=dice, **given)
    return t.play(Britain="SHIP Moore Wales - Bordeaux", France="STANDING WITHDRAW NEVER")


def test_n80_a_landing_needs_the_zone_and_an_empty_harbour():
    assert where(landing(fleet="Channel"), "Moore") == "Wales"
    assert where(landing(France={"Bordeaux": "1s"}), "Moore") == "Wales"


def test_n80_a_landing_comes_by_the_zone_that_its_side_controls():
    t = board(Britain={"Wales": "Moore, 4", "Channel": "1s"}, hands=BRITAIN)
    t.play(Britain="SHIP Moore Wales - Brest")
    assert told(t, "Marched")[0]["route"] == ["Wales", "Irish Sea", "Channel", "Brest"]


def test_n81_example_18_batteries_kill_one_of_four_who_land():
    assert at(landing(6, 5), "Britain", "Bordeaux") == force("Moore, 3")


def test_n81_n82_batteries_support_the_defence_and_the_repulsed_suffer_attrition():
    t = landing(5, 1, *throw(6), *throw(5, 5), 6, France={"Bordeaux": "1"})
    assert (pools(t), at(t, "Britain", "Wales")) == ((6, 5), force("Moore, 3"))


def test_n81_an_army_next_door_can_intercept_a_landing():
    assert told(landing(1, 1, 6, 6, France={"Toulouse": "Davout, 6"}), "BattleBegan")


def test_n39_crossing_a_strait_into_enemy_ground_is_a_landing():
    t = board(
        France={"Calabria": "Ney, 2"},
        occupied={"Palermo": "Britain", "Calabria": "France"},
        dice=[6],
    )
    assert at(t.play(France="MOVE Ney Calabria - Palermo"), "France", "Palermo") == force("Ney, 1")


def test_n40_amsterdam_is_flooded_in_a_round_and_drained_in_an_interphase():
    t = board(France={"Brussels": "2"})
    assert "Only France" in why(t, "Britain", "FLOOD")
    t.play(France="FLOOD\nMOVE 2 FROM Brussels - Amsterdam")
    assert told(t, "Wasted")[0]["causes"] == ["the marsh"]
    assert interphase(flooded=["Amsterdam"]).play(France="DRAIN").position["flooded"] == []


def test_n82_the_repulsed_may_make_for_any_friendly_port():
    t = board(
        Britain={"Wales": "Moore, 4", "Biscay": "1s"}, France={"Bordeaux": "4"}, hands=BRITAIN
    )
    t.play(Britain="SHIP Moore Wales - Bordeaux\nSTANDING RETREAT York, Gibraltar")
    assert where(t, "Moore") == "Gibraltar"
