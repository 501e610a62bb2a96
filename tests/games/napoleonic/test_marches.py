import pytest

from tests.games.napoleonic.positions import (
    FIGHT,
    FIVE,
    SIX,
    THREE,
    TWO,
    at,
    board,
    force,
    income,
    last_round,
    spent,
    told,
    where,
    why,
)

GRAND_TOUR = "Brest - Nantes - Bordeaux - Toulouse - Montpellier - Lyon - Dijon"


def test_n27_an_army_holds_as_many_pieces_as_the_command_rating():
    t = board(France={"Paris": "Ney, 6"})
    assert "Ney can lead 4" in why(t, "France", "MOVE Ney WITH 5 Paris - Dijon")
    assert at(t.play(France="MOVE Ney Paris - Dijon"), "France", "Dijon") == force("Ney, 4")


def test_n27_a_pact_minors_divisions_serve_its_patron_but_not_the_other_way():
    t = board(
        France={"Paris": "Ney, 1"},
        Spain={"Paris": "Blake, 2"},
        hands={"France": [SIX], "Spain": [TWO]},
    )
    assert "only his countrymen" in why(t, "France", "MOVE Blake WITH Ney Paris - Dijon")
    t.play(France="MOVE Ney Paris - Dijon")
    assert at(t, "Spain", "Dijon") == force("2")


def test_n28_divisions_without_a_general_go_in_pairs_for_one_point():
    t = board(France={"Paris": "5"})
    assert "two at a time" in why(t, "France", "MOVE 3 FROM Paris - Dijon")
    t.play(France="MOVE 2 FROM Paris - Dijon - Lyon\nMOVE 2 FROM Paris - Dijon")
    assert (spent(t), at(t, "France", "Lyon"), at(t, "France", "Dijon")) == (
        3,
        force("2"),
        force("2"),
    )


@pytest.mark.parametrize(("divisions", "cost"), [(12, 2), (7, 1)])
def test_n29_example_1_a_group_pays_for_each_of_its_armies(divisions, cost):
    t = board(France={"Paris": "Napoleon, Murat, 12"})
    t.play(France=f"MOVE Napoleon WITH Murat, {divisions} Paris - Dijon")
    assert (spent(t), at(t, "France", "Dijon")["divisions"]) == (cost, divisions)


def test_n30_separate_formations_attack_one_after_the_other():
    t = board(France={"Metz": "Ney, 2", "Mainz": "Murat, 2"}, Austria={"Ulm": "3"})
    t.play(France="MOVE Ney Metz - Ulm\nMOVE Murat Mainz - Ulm", Austria=FIGHT)
    assert [e["attacker"]["generals"] for e in told(t, "BattleBegan")] == [["Ney"], ["Murat"]]


@pytest.mark.parametrize(("consent", "place"), [("CONSENT Austria", "Linz"), ("", "Vienna")])
def test_n31_a_mixed_group_needs_consent_and_its_commander_pays(consent, place):
    t = board(
        Austria={"Vienna": "Charles, 6"}, Russia={"Vienna": "Kutuzov, 6"}, hands={"Austria": [SIX]}
    )
    t.play(Austria="GROUP Charles WITH Kutuzov\nMOVE Charles Vienna - Linz", Russia=consent)
    assert at(t, "Russia", place) == force("Kutuzov, 6")
    assert spent(t, "Austria") == (2 if consent else 0)


def test_n32_a_ride_costs_half_a_point_a_duchy_or_zone_up_to_eight_duchies():
    t = board(France={"Brest": "Ney", "Boulogne": "Murat"})
    assert "after 8" in why(t, "France", f"RIDE Ney {GRAND_TOUR} - Metz - Mainz - Brussels")
    t.play(France=f"RIDE Ney {GRAND_TOUR} - Metz - Mainz\nRIDE Murat Boulogne - Channel - Brest")
    assert (spent(t), where(t, "Ney"), where(t, "Murat")) == (5, "Mainz", "Brest")


def test_n32_a_rider_avoids_passes_and_strange_ground_and_moves_with_nobody():
    t = board(France={"Lyon": "Ney", "Dijon": "2"})
    assert "across the pass" in why(t, "France", "RIDE Ney Lyon - Turin")
    assert "cannot also march" in why(t, "France", "RIDE Ney Lyon - Dijon\nMOVE Ney Dijon - Paris")
    assert where(t.play(France="RIDE Ney Lyon - Dijon - Zurich"), "Ney") == "Dijon"


@pytest.mark.parametrize(
    ("orders", "cp"),
    [
        ("PLAY 8 FOR CP", 5),
        ("PLAY 8 FOR CP\nBUILD 1 AT Paris", 3),
        ("POWER Reserve", 6),
        ("PLAY 8 FOR CP\nPOWER Reserve\nBUILD 3 AT Paris", 11),
    ],
)
def test_n33_only_a_card_spent_wholly_on_moving_gains_two(orders, cp):
    t = board(France={"Paris": "Ney, 2"}, hands={"France": [THREE]})
    assert income(t.play(France=f"{orders}\nMOVE Ney Paris - Dijon")) == cp


def test_n33_a_minor_gains_one():
    t = board(Spain={"Madrid": "2"}, hands={"Spain": [TWO]})
    assert income(t.play(France="MOVE 2 FROM Madrid - Valencia"), "Spain") == 3


def test_n34_n49_ruling_9_example_17_napoleon_marches_six_duchies_on_a_three():
    t = board(France={"Brest": "Napoleon, 3"}, hands={"France": [THREE]})
    t.play(France=f"PLAY 8 FOR CP\nMOVE Napoleon {GRAND_TOUR}")
    assert (income(t), where(t, "Napoleon")) == (7, "Dijon")
    assert [event["place"] for event in told(t, "Wasted")] == ["Lyon", "Dijon"]


def test_n34_nobody_else_can_spend_napoleons_points():
    t = board(France={"Brest": "Ney, 3", "Paris": "Napoleon"}, hands={"France": [THREE]})
    reason = why(t, "France", f"MOVE Napoleon Paris - Caen\nMOVE Ney {GRAND_TOUR}")
    assert "costs 6 CP, and only 5 are left" in reason


def test_n34_anothers_overspending_does_not_cost_napoleon_his_march():
    t = board(France={"Brest": "Ney, 3", "Paris": "Napoleon"}, hands={"France": [THREE]})
    taken = t.check("France", f"MOVE Ney {GRAND_TOUR}\nMOVE Napoleon Paris - Dijon - Lyon")
    assert [order.text for order in taken.sheet] == ["France: MOVE Napoleon Paris - Dijon - Lyon"]


def test_n34_napoleon_has_his_points_when_he_only_occupies():
    t = board(France={"Vilna": "Napoleon, 2"}, hands={"France": [TWO]})
    t.play(France="\n".join(f"Napoleon OCCUPY {place}" for place in ("Vilna", "Minsk", "Vitebsk")))
    assert (spent(t), len(t.position["occupied"])) == (6, 3)


def test_n35_a_fortress_ends_a_march():
    t = board(France={"Milan": "Ney, 4"})
    assert "The fortress ends the march at Venice" in why(
        t, "France", "MOVE Ney Milan - Venice - Agram"
    )


def test_n35_a_victor_stops_but_may_occupy():
    def attack(orders):
        t = board(France={"Metz": "Ney, 2"}, Austria={"Ulm": "3"}, dice=[5])
        return t.play(France=orders, Austria=FIGHT)

    t = attack("MOVE Ney Metz - Ulm - Zurich")
    assert (where(t, "Ney"), "The battle ends the march at Ulm." in t.story) == ("Ulm", True)
    assert attack("MOVE Ney Metz - Ulm THEN OCCUPY").position["occupied"] == {"Ulm": "France"}


def test_n36_an_overrun_occupies_free_and_the_march_goes_on():
    t = board(France={"Metz": "Ney, 2"}, Austria={"Ulm": "1"}, dice=[6])
    t.play(France="MOVE Ney Metz - Ulm - Munich", Austria=FIGHT)
    assert (where(t, "Ney"), t.position["occupied"], spent(t)) == ("Munich", {"Ulm": "France"}, 2)


def test_n37_russian_homeland_costs_two_to_occupy_and_one_to_liberate():
    t = board(France={"Vilna": "Ney, 2"}).play(France="Ney OCCUPY Vilna")
    assert spent(t) == 2
    t = board(Russia={"Vilna": "Barclay, 1"}, occupied={"Vilna": "France"}, hands={"Russia": [TWO]})
    t.play(Russia="OCCUPY Vilna")
    assert (spent(t, "Russia"), t.position["occupied"]) == (1, {})


@pytest.mark.parametrize(
    ("austrians", "taken"),
    [({}, True), ({"Ulm": "1"}, False), ({"Munich": "John, 1"}, False), ({"Munich": "2"}, True)],
)
def test_n38_an_army_occupies_next_door_unless_the_enemy_is_near(austrians, taken):
    t = board(France={"Metz": "Ney, 2"}, Austria=austrians).play(France="Ney OCCUPY Ulm")
    assert ("Ulm" in t.position["occupied"]) == taken


def test_n38_nobody_occupies_across_a_marsh_or_a_strait():
    t = board(France={"Minsk": "Ney, 2", "Calabria": "Murat, 1"})
    assert "across the marsh" in why(t, "France", "Ney OCCUPY Pinsk")
    assert "across the strait" in why(t, "France", "Murat OCCUPY Palermo")


@pytest.mark.parametrize("fleet", ["Tyrrhenian", "Palermo"])
def test_n39_an_enemy_fleet_in_the_zone_or_the_port_closes_a_strait(fleet):
    t = board(France={"Calabria": "Ney, 2"}, Britain={fleet: "1s"}, occupied={"Palermo": "Britain"})
    assert where(t.play(France="MOVE Ney Calabria - Palermo"), "Ney") == "Calabria"


@pytest.mark.parametrize("allowed", [True, False])
def test_ruling_20_a_rider_may_occupy_unless_the_option_says_not(allowed):
    t = board(France={"Paris": "Ney"}, options={"riders_occupy": allowed})
    t.play(France="RIDE Ney Paris - Metz\nNey OCCUPY Ulm", refusals=int(not allowed))
    assert ("Ulm" in t.position["occupied"]) == allowed


def test_n13_ruling_2_nations_step_in_turn_so_armies_never_swap_places():
    t = board(
        France={"Metz": "Ney, 2"},
        Austria={"Ulm": "John, 2"},
        hands={"France": [SIX], "Austria": [FIVE]},
        dice=[5],
    )
    t.play(France="MOVE Ney Metz - Ulm", Austria="MOVE John Ulm - Metz")
    assert [event["place"] for event in told(t, "BattleBegan")] == ["Ulm"]
    assert told(t, "Halted")[0]["audience"] == ["Austria"]


def test_n13_each_pass_moves_every_formation_one_space():
    t = board(
        France={"Paris": "2"}, Austria={"Vienna": "2"}, hands={"France": [SIX], "Austria": [FIVE]}
    )
    t.play(France="MOVE 2 FROM Paris - Dijon - Lyon", Austria="MOVE 2 FROM Vienna - Buda - Agram")
    assert [e["route"][1] for e in told(t, "Marched")] == ["Dijon", "Buda", "Lyon", "Agram"]


def test_neutral_ground_is_closed():
    t = board(France={"Brussels": "Ney, 2"})
    assert "not at war with Prussia" in why(t, "France", "MOVE Ney Brussels - Munster")


def test_n48_ruling_8_attrition_kills_on_a_six():
    t = board(Austria={"Graz": "John, 4"}, hands={"Austria": [SIX]}, dice=[6, 6, 1, 5])
    assert at(t.play(Austria="MOVE John Graz - Tyrol"), "Austria", "Tyrol")["divisions"] == 2


@pytest.mark.parametrize(("route", "left"), [("Lyon - Turin", 3), ("Toulouse - Saragossa", 2)])
def test_n50_example_12_french_losses_are_halved_but_not_in_spain(route, left):
    start, end = route.split(" - ")
    t = board(France={start: "Davout, 5"}, dice=[6, 6, 6, 1, 1])
    assert at(t.play(France=f"MOVE Davout {route}"), "France", end)["divisions"] == left


def test_n49_ruling_9_17_several_causes_make_one_roll():
    t = board(France={"Zurich": "Ney, 2"}).play(France="MOVE Ney Zurich - Tyrol")
    (wasted,) = told(t, "Wasted")
    assert (len(wasted["causes"]), len(wasted["rolls"])) == (2, 2)


def test_n49_the_turn_ends_with_one_check_on_unfriendly_ground():
    t = last_round(Austria={"Ulm": "2", "Vienna": "2"}, dice=[6]).play().play()
    assert at(t, "Austria", "Ulm") == force("1")
    assert not told(t, "Wasted")


def test_n36_an_order_to_occupy_what_has_been_overrun_does_not_end_the_march():
    t = board(France={"Metz": "Ney, 2"}, Austria={"Ulm": "1"}, dice=[6])
    t.play(France="MOVE Ney Metz - Ulm THEN OCCUPY\nMOVE Ney Ulm - Munich", Austria=FIGHT)
    assert (where(t, "Ney"), spent(t)) == ("Munich", 2)


def test_ruling_2_a_defeat_cancels_what_is_left_of_a_generals_orders():
    t = board(France={"Metz": "Ney, 2"}, Austria={"Ulm": "3"})
    t.play(France="MOVE Ney Metz - Ulm THEN OCCUPY\nMOVE Ney Mainz")
    assert (where(t, "Ney"), len(told(t, "Halted")[0]["orders"])) == ("Metz", 2)
