"""The muster, marches and voyages."""

import pytest

from judge.rules.dice import derive_seed, roll_value
from tests.games.cases import Table
from tests.games.kingmaker.invariants import REALM
from tests.games.kingmaker.positions import SIEGE, WALES, armies, points, pounds, war

FAR = {"Holland": "Carisbrooke"}
ONE_BY_ONE = {"marches": "one-by-one"}


def test_k5_a_pound_buys_five_points_and_the_rest_is_saved():
    table = war({"Percy": "Bamburgh"}, FAR, treasuries={"Percy": 12, "Holland": 7})
    table.play(Percy="MUSTER 10")
    assert table.position["armies"] == {"Percy": 950, "Holland": 400}
    assert table.position["treasuries"] == {"Percy": 2, "Holland": 7}


def test_k6_no_muster_takes_an_army_past_1000():
    table = war({"Percy": "Bamburgh"}, FAR, treasuries={"Percy": 30}).play(Percy="MUSTER 25")
    assert (points(table, "Percy"), pounds(table, "Percy")) == (1000, 10)


def test_k7_k37_each_year_has_a_fresh_order_that_anyone_can_check():
    table = Table("kingmaker").play()
    first = table.position["order"]
    table.play()
    assert table.position["order"] != first
    assert f"marches of 1456: {', '.join(table.position['order'])}." in table.story
    assert [event.lord for event in table.told("Activated")] == first
    seed = derive_seed("", "step/1")
    assert {"order/1456/1", "age/percy"} <= {roll.label for roll in table.last.rolls}
    assert all(r.value == roll_value(seed, r.label, r.sides) for r in table.last.rolls)


def test_k8_a_march_reaches_only_the_same_or_a_bordering_area():
    table = war({"Percy": "Durham"}, FAR)
    assert table.reads("Percy", "MARCH Durham") == ["Percy: STAY"]
    assert table.reads("Percy", "MARCH Berwick ELSE York") == ["Percy: MARCH Berwick ELSE York"]
    reason = table.refusal("Percy", "MARCH York ELSE Coventry").reason
    assert "Midlands, which does not border Northern Marches" in reason
    assert "Newcastle, Berwick, Bamburgh, York, Lincoln, Kingston or Pontefract" in reason


def test_k9_ruling_14_the_last_occupier_controls_a_place_even_among_housemates():
    table = war({"Percy": "Durham", "Stanley": "Lincoln"}, FAR)
    table.play(Percy="MARCH Berwick", Stanley="MARCH Durham")
    assert table.position["control"]["Percy"] == ["Berwick"]
    assert table.position["control"]["Stanley"] == ["Durham", "Lincoln"]


@pytest.mark.parametrize("target", ["Kingston", "Coventry", "Pontefract"])
def test_k10_ruling_13_a_housemate_bars_a_place_that_he_takes_attacks_or_besieges(target):
    enemies = {"Talbot": "Pontefract", "Mowbray": "Coventry"}
    table = war({"Percy": "York", "Stanley": "Lincoln"}, enemies, years=0)
    table.play(Percy=f"MARCH {target}", Stanley=f"MARCH {target}")
    assert armies(table)["Stanley"] == "Lincoln"
    assert table.told("PassedOver")[0].obstacle.lord == "Percy"


def test_k11_k12_an_attack_on_a_town_pins_its_lord_for_a_battle_after_all_marches():
    table = war({"Percy": "Lincoln"}, {"Talbot": "Coventry"} | FAR)
    table.play(Percy="ATTACK Coventry", Talbot="MARCH Norwich", Holland="MARCH Exeter")
    assert armies(table) == {
        "Percy": "attacking Coventry",
        "Talbot": "Coventry",
        "Holland": "Exeter",
    }
    assert (table.phase.code, table.phase.awaited) == ("1455B", ("Percy", "Talbot"))


def test_k21_the_countryside_cannot_be_chosen_kept_or_attacked():
    table = war({"Percy": "Lincoln"}, {"Talbot": None})
    assert "by choice" in table.refusal("Percy", "MARCH to the countryside").reason
    assert "nobody can reach him" in table.refusal("Percy", "ATTACK Talbot").reason
    assert "must march" in table.refusal("Talbot", "STAY").reason
    table.play(Talbot="MARCH Lincoln IF EMPTY ELSE STAY")
    assert armies(table)["Talbot"] == "Norwich"


def test_a_silent_lord_leaves_the_countryside_for_the_richest_empty_place_nearest_home():
    table = war({"Tudor": None, "Herbert": None}, FAR).play()
    assert (armies(table)["Tudor"], armies(table)["Herbert"]) == ("Carmarthen", "Cardiff")


def test_a_lord_with_no_empty_place_in_reach_waits():
    others = [name for name in REALM.lords if name != "Percy"]
    crowd = dict(zip(others, REALM.reach("Northern Marches"), strict=False))
    assert armies(war({"Percy": None}, crowd).play())["Percy"] == "countryside of Northern Marches"
    del crowd[others[5]]
    assert armies(war({"Percy": None}, crowd).play())["Percy"] == "Lincoln"


@pytest.mark.parametrize(
    ("order", "ends"),
    [
        ("Coventry IF EMPTY", "Kingston"),
        ("Norwich IF EMPTY", "Norwich"),
        ("Coventry IF ENEMY", "attacking Coventry"),
        ("Norwich IF ENEMY", "Kingston"),
        ("Coventry IF ENEMY UNDER 400", "Kingston"),
        ("Coventry IF ENEMY UNDER 401", "attacking Coventry"),
        ("Norwich IF ENEMY UNDER 400", "Norwich"),
        ("Coventry IF ENEMY WEAKER", "attacking Coventry"),
        ("Norwich IF Coventry EMPTY", "Kingston"),
    ],
)
def test_ruling_11_conditions(order, ends):
    table = war({"Percy": "Lincoln"}, {"Talbot": "Coventry"})
    assert armies(table.play(Percy=f"MARCH {order} ELSE Kingston"))["Percy"] == ends


def test_k4_every_muster_comes_before_the_first_march():
    table = war({"Percy": "Lincoln"}, {"Talbot": "Coventry"}, treasuries={"Talbot": 1})
    table.play(Percy="MARCH Coventry IF ENEMY UNDER 405", Talbot="MUSTER 1")
    assert "Talbot is there with 405 points" in table.story


def test_ruling_11_one_by_one_each_lord_has_a_deadline_and_sees_the_earlier_marches():
    table = war(
        {"Percy": "Lincoln"},
        {"Talbot": "Coventry"} | FAR,
        treasuries={"Percy": 4},
        options=ONE_BY_ONE,
    )
    assert (table.phase.title, table.phase.awaited) == ("1455 muster", ("Percy",))
    table.play(Percy="MUSTER ALL", Talbot="MARCH Norwich")
    assert (table.phase.code, table.phase.kind, points(table, "Percy")) == ("1455M1", "minor", 920)
    assert "muster of 1455 is over" in table.refusal("Percy", "MUSTER 1").reason
    table.play(Percy="MARCH Coventry")
    assert (table.phase.code, table.phase.awaited) == ("1455M3", ("Holland",))
    assert table.view("Holland").lord("Percy").place == "Coventry"
    assert "has had his turn" in table.refusal("Percy", "MARCH York").reason
    table.play(Holland="MARCH Exeter")
    assert (armies(table)["Holland"], table.phase.code) == ("Exeter", "1455B")


@pytest.mark.parametrize(("goal", "awaited"), [("Norwich", "Stanley"), ("York IF EMPTY", "Talbot")])
def test_one_by_one_a_march_sent_ahead_is_made_without_waiting_if_it_can_be(goal, awaited):
    york = {"Talbot": "Coventry", "Stanley": "Kingston"} | FAR
    table = war({"Percy": "Lincoln"}, york, phase="1455M1", options=ONE_BY_ONE)
    assert "will not wait" in table.check("Talbot", f"MARCH {goal}").readings[0].notes[0]
    table.play(Percy="MARCH York", Talbot=f"MARCH {goal}", Holland="MARCH Exeter")
    assert table.phase.awaited == (awaited,)
    assert [order.text for order in table.check("Holland", "").sheet] == ["Holland: MARCH Exeter"]
    assert table.view("Percy").own_marches == ()


def test_ruling_11_one_by_one_skips_a_muster_that_nobody_can_make():
    assert Table("kingmaker", options=ONE_BY_ONE).play().phase.code == "1455M1"


def test_ruling_12_one_by_one_a_besieged_lord_may_still_choose_a_sortie():
    table = war({"Percy": "Lincoln"}, {"Talbot": "Pontefract"}, phase="1455M1", options=ONE_BY_ONE)
    assert table.play(Percy="BESIEGE Pontefract").phase.awaited == ("Talbot",)
    assert table.play(Talbot="SORTIE").phase.code == "1455B"


def test_k32_only_a_lord_in_a_port_with_a_ship_can_sail():
    table = war(
        {"Percy": "Durham", "Tudor": "Cardiff"}, {"Talbot": "Sandwich"}, wrecked=["Cardiff"]
    )
    assert "only from a port" in table.refusal("Percy", "SAIL Exeter").reason
    assert "has been lost" in table.refusal("Tudor", "SAIL Durham").reason
    assert table.refusal("Talbot", "MARCH Durham").suggestion == "Talbot: SAIL Durham"


def test_k32_a_voyage_can_end_in_a_relief():
    table = war(SIEGE[0], SIEGE[1] | {"Holland": "Plymouth"}, dice=[50])
    assert armies(table.play(Holland="SAIL TO RELIEVE ANY"))["Holland"] == "relieving Pontefract"


def test_k31_ruling_8_a_ship_that_sailed_pays_nobody_that_year_and_pays_again_the_next():
    table = war({"Percy": "Berwick"}, {"Stanley": "York"}, dice=[50], years=2)
    table.play(Percy="SAIL Exeter", Stanley="MARCH Berwick")
    assert "£2 Berwick + £0 ship of Berwick (used for a voyage)" in table.story
    assert "£2 Berwick + £5 ship of Berwick" in table.play().story


def test_ruling_8_a_storm_ends_the_turn_without_trying_the_next_choice():
    table = war({"Percy": "Berwick"}, FAR, dice=[1]).play(Percy="SAIL Exeter ELSE MARCH York")
    assert armies(table)["Percy"] == "Berwick"


@pytest.mark.parametrize(("option", "income"), [("lost", 0), ("replaced", 5)])
def test_ruling_7_a_lost_ship_stays_lost_unless_the_option_replaces_it(option, income):
    table = war({"Percy": "Berwick"}, FAR, dice=[25], years=2, options={"lost_ships": option})
    book = table.play(Percy="SAIL Exeter").play().told("Accounted")[0].pounds_book
    assert sum(item.amount for item in book if item.cause == "ship") == income


@pytest.mark.parametrize(
    ("start", "order", "dice", "left"),
    [
        ("Lincoln", "MARCH Cardiff", [], 810),
        ("Berwick", "SAIL Cardiff", [50], 810),
        ("Berwick", "SAIL Cardiff", [5], 720),
        ("countryside of Wales", "MARCH Cardiff", [], 900),
    ],
)
def test_k35_ruling_21_only_arriving_in_a_wholly_enemy_area_costs_a_tenth(start, order, dice, left):
    table = war({"Percy": start}, FAR, control={"Holland": WALES}, dice=dice)
    assert points(table.play(Percy=order), "Percy") == left


@pytest.mark.parametrize("control", [{"Holland": WALES[1:]}, {"Tudor": WALES}])
def test_k35_a_friendly_or_partly_held_area_costs_nothing(control):
    table = war({"Percy": "Lincoln", "Tudor": "York"}, FAR, control=control)
    assert points(table.play(Percy="MARCH Cardiff"), "Percy") == 900


def test_a_year_begun_one_by_one_ends_so_though_the_option_is_changed():
    table = war({"Percy": "York"}, {"Talbot": "Coventry"}, phase="1455M1")
    assert table.state.options.marches == "together"
    assert table.play(Percy="STAY").phase.awaited == ("Talbot",)
    assert table.play(Talbot="MARCH Norwich").phase.title == "1456 marches"
    assert armies(table)["Talbot"] == "Norwich"
