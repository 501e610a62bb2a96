"""The muster, the turn, gold and building."""

import re

import pytest

from judge.errors import Refusal
from judge.games.dragon_king.troops import BASIC, TROOPS
from tests.games.cases import Table
from tests.games.dragon_king.positions import HOMES, NORTH, War, battle, fleet, holding


def muster(**options):
    return Table("dragon-king", options={"event_chance": 0}, **options)


def test_the_units_have_their_figures():
    figures = {
        t.name: (t.cost, t.sp, t.courage, t.armour, t.hit, t.fights, t.move, t.recon) for t in BASIC
    }
    assert figures == {
        "Elite Riders": (6, 6, 3, 4, 3, "B", 3, 1),
        "Heavy Riders": (4, 6, 4, 3, 4, "B", 3, 2),
        "Light Riders": (4, 6, 5, 3, 5, "B", 3, 3),
        "Greater Warbeasts": (6, 6, 3, 4, 3, "B", 3, 0),
        "Lesser Warbeasts": (4, 6, 4, 3, 4, "B", 3, 0),
        "Elite Foot": (6, 6, 3, 4, 3, "C", 2, 0),
        "Heavy Foot": (4, 12, 4, 3, 5, "C", 2, 0),
        "Light Foot": (3, 12, 4, 2, 5, "C", 2, 0),
        "Bellicose Foot": (4, 12, 4, 2, 3, "C", 2, 0),
        "Heavy Missiles": (4, 12, 4, 2, 4, "A", 2, 0),
        "Light Missiles": (4, 12, 4, 2, 5, "A", 2, 2),
        "Scouts": (2, 6, 5, 1, 6, "A", 3, 4),
        "Hordes": (1, 12, 5, 1, 6, "C", 3, 0),
    }


def test_upgrades_add_their_cost_and_change_the_unit():
    caster, flyer = TROOPS["Elite Foot Spellcaster"], TROOPS["Flying Heavy Foot Wizardling"]
    assert (caster.cost, caster.hit, caster.fights) == (10, 5, "A")
    assert (flyer.cost, flyer.move, flyer.recon, flyer.fights) == (8, 3, 4, "A")


def test_d1_the_most_victory_points_after_the_last_turn_wins():
    war = War(phase="T14M", gold={"Elves": 1, "Dwarves": 2, "Orcs": 0, "Undead": 0}).play()
    assert war.outcome is None
    assert war.play().outcome.winners == ("Dwarves",)
    assert war.phase.code == "T15E"


def test_d1_equal_scores_share_the_win():
    war = War(phase="T15M", gold={"Elves": 2, "Dwarves": 0, "Orcs": 2, "Undead": 0}).play()
    assert war.outcome.winners == ("Elves", "Orcs")


def test_d2_the_first_60_points_are_bought_by_mail_loose_or_in_armies():
    table = muster().play(
        Elves="BUILD ARMY Red AT Yew\nBUILD 8 Elite Foot FOR Red\nBUILD 2 Heavy Foot FOR Blue\n"
        "BUILD 2 Scouts AT Linden"
    )
    forces = [(force.army, force.at, force.points) for force in table.state.forces_of("Elves")]
    assert forces == [("Red", "C6", 48), ("Blue", "G6", 8), (None, "F3", 4)]
    assert table.position["gold"]["Elves"] == 8


def test_d2_the_61st_point_is_refused_and_unspent_points_are_warned_of():
    full = "BUILD 8 Elite Foot FOR Red\nBUILD 2 Elite Foot FOR Blue"
    assert "you have 0 left" in muster().refusal("Elves", f"{full}\nBUILD Hordes FOR Blue").reason
    (remark,) = muster().check("Elves", "BUILD Scouts FOR Red").remarks
    assert "58 points unspent" in remark.text


def test_d2_silence_takes_the_ready_made_armies():
    state = muster().play().state
    assert [sum(f.points for f in state.forces_of(seat)) for seat in state.seats] == [60] * 4


def test_d3_a_turn_is_events_gold_builds_and_then_moves():
    war = War("Elves Red C3: Scouts", options={"event_chance": 1}, dice={"/event/": 1})
    war.play(Elves="MOVE Red C4\nBUILD Heavy Foot AT Ash")
    assert [event.step for event in war.told("StepBegan")] == [
        "builds",
        "moves",
        "events",
        "income",
    ]
    assert (war.at("U2"), war.phase.code) == ("C4", "T2M")


def test_d4_cities_held_when_a_turn_starts_pay_their_value():
    war = War(cities=holding(Elves=["Wyrm"])).play()
    assert war.position["gold"]["Elves"] == 20 + 8 + 3


def test_d5_armies_and_fleets_cost_5_and_units_their_points():
    war = War().play(Elves="BUILD ARMY Green AT Yew\nBUILD FLEET\nBUILD 2 Light Foot FOR Green")
    assert [event.cost for event in war.told("Built")] == [5, 5, 6]
    assert war.state.army("Elves", "Green").points == 6
    assert [each.at for each in war.state.fleets_of("Elves")] == ["G6", "G6"]


def test_d5_a_unit_costs_1_more_in_a_conquered_city():
    war = War(cities=NORTH).play(Elves="BUILD 2 Heavy Foot AT Tollen")
    assert war.told("Built")[0].cost == 10


@pytest.mark.parametrize(
    ("letter", "reason"),
    [
        ("BUILD 3 Elite Foot AT Ash\nBUILD Light Foot AT Yew", "costs 3 gold, and you have 2 left"),
        ("BUILD Scouts AT Anvil", "not a city of yours. You can build at Ash, Linden"),
        ("BUILD Scouts FOR Red", "C4 is not a city of yours"),
        ("BUILD Scouts FOR Green", "Put BUILD ARMY Green first"),
        ("BUILD ARMY Red AT Ash", "an army called Red"),
        ("BUILD Scouts", "Where? End the line with AT Ash"),
        ("BUILD 0 Scouts AT Ash", "from 1 to 48"),
    ],
)
def test_d5_an_illegal_purchase_is_refused_in_the_receipt(letter, reason):
    assert reason in War("Elves Red C4: Scouts").why(letter)


def test_d6_de6_an_army_unit_rebuilds_one_step_a_turn():
    war = War("Elves Red C3: Light Foot 5").play(Elves="REBUILD U1\nREBUILD U1")
    assert (war.sp("U1"), [event.cost for event in war.told("Rebuilt")]) == (6, [3])
    war.play(Elves="REBUILD Red")
    assert (war.sp("U1"), [event.cost for event in war.told("Rebuilt")]) == (12, [3])


def test_d6_loose_and_whole_units_do_not_rebuild():
    war = War("Elves loose C3: Light Foot 5", "Elves Red C6: Scouts")
    assert "only units in an army" in war.why("REBUILD U1")
    assert "full strength" in war.why("REBUILD U2")


def test_d7_an_army_keeps_its_units_together():
    war = War("Elves Red C3: Scouts, Heavy Foot 7")
    assert "ASSIGN U1 TO LOOSE" in war.why("HOLD U1")
    before = war.state.army("Elves", "Red").units
    assert war.play(Elves="MOVE Red C4").play().state.army("Elves", "Red").units == before


def test_d7_de2_two_armies_with_the_same_riders_fight_apart_but_never_share_a_hex():
    war = War(
        "Elves Red I3: Elite Riders",
        "Elves Blue I4: Elite Riders",
        "Dwarves Red J3: Scouts",
        "Dwarves Blue I5: Scouts",
    )
    assert "only one of your armies" in war.why("MOVE Blue I3")
    assert sorted(war.play(Elves="MOVE Red J3\nMOVE Blue I5").position["battles"]) == ["I5", "J3"]


@pytest.mark.parametrize(("army", "left"), [("Red", 12), ("loose", 11)])
def test_d8_ruling_20_loose_units_roll_courage_at_minus_1(army, left):
    war = War(f"Elves {army} K4: Heavy Foot", dice={"/march/elves/[^/]*$": 5, "/march/": 4})
    assert war.play(Elves="MOVE FROM K4 TO K5 FORCE 1").sp("U1") == left


def test_d9_ruling_4_a_low_trait_is_rolled_once_more_and_then_kept():
    dice = {"trait/elves": [2, 2, 2, 1, 1, 1], "trait/dwarves": [2, 2, 3]}
    war = battle("Heavy Foot", "Heavy Foot", dice=dice)
    assert [force.trait for force in war.state.forces] == [3, 7]
    war.report("Dwarves").play(Elves="MOVE Red J3")
    assert (war.told("TraitRolled"), war.phase.kind) == ([], "battles")
    assert "Leader's trait roll: 3" in war.briefing()


def test_ruling_4_a_standing_order_moves_the_threshold_for_the_reroll():
    war = War("Elves Red I3: Scouts", "Dwarves Red J3: Scouts", dice={"again": 6, "trait": 3})
    war.play(Elves="REROLL BELOW 10").play(Elves="MOVE Red J3")
    assert [force.trait for force in war.state.forces] == [18, 9]


def test_ruling_4_a_dead_leader_is_replaced_free():
    war = battle("Heavy Foot", "Heavy Foot").report("Dwarves", "LEADER KILLED Elves")
    assert war.state.army("Elves", "Red").trait is None
    assert war.position["gold"]["Elves"] == 20 + 9


def test_d10_ruling_8_garrisons_are_4_points_of_one_chosen_kind():
    table = muster().play(Elves="GARRISON Scouts", Orcs="GARRISON Light Foot")
    kinds = {
        at: [u.kind for u in table.state.garrison(at)] for at in ("C3", "C6", "C14", "Q3", "H2")
    }
    assert kinds == {
        "C3": ["Scouts"] * 2,
        "C6": ["Scouts"] * 2,
        "C14": ["Light Foot"],
        "Q3": ["Heavy Foot"],
        "H2": ["Heavy Foot"] * 2,
    }
    assert "chosen once" in table.refusal("Elves", "GARRISON Hordes").reason
    assert "has 4 points" in muster().refusal("Elves", "GARRISON Elite Foot").reason


def test_ruling_8_a_captured_city_gets_its_captors_garrison():
    war = War("Elves Red G3: 4 Heavy Missiles", garrisons={"Elves": "Hordes"}, dice={r"/u\d": 6})
    assert [u.kind for u in war.play(Elves="MOVE Red H2").state.garrison("H2")] == ["Hordes"] * 4


def test_d10_ruling_14_a_garrison_admits_an_ally_only_while_both_order_it():
    def visit(**orders):
        war = War("Elves Red M3: 4 Heavy Missiles", dice={r"/u\d": 6})
        return war.play(Elves="ALLY Dwarves\nMOVE Red N3", **orders)

    assert visit().state.owners["N3"] == "Elves"
    guest = visit(Dwarves="ALLY Elves")
    assert (guest.at("U1"), guest.state.owners["N3"]) == ("N3", "Dwarves")
    assert guest.play().position["alliances"] == [["Elves", "Dwarves"]]
    assert guest.play(Dwarves="ALLY Elves NO").state.owners["N3"] == "Elves"
    assert "no longer allies" in guest.story


def test_an_offer_of_alliance_is_secret_until_it_is_matched():
    war = War().play(Elves="ALLY Dwarves")
    assert war.view("Dwarves") == War().play().view("Dwarves")
    assert [order.text for order in war.game.standing(war.view("Elves"))] == ["ALLY Dwarves"]


def test_d11_henges_only_score_and_casters_rebuild_like_any_unit():
    war = War("Elves Red C3: Elite Foot Spellcaster 3", henges={"Elves": ["Crow Henge"]})
    assert "not a city" in war.why("BUILD Scouts AT Crow Henge")
    assert war.check("Elves", "BURN BRIDGE F3 G3").sheet == ()
    war.play(Elves="REBUILD U1")
    assert (war.sp("U1"), war.position["gold"]["Elves"]) == (6, 20 - 6 + 8)


def test_ruling_1_a_turn_with_no_major_battle_makes_the_next_one_short():
    assert muster().play().phase.kind == "orders"
    assert War().play().phase.kind == "minor"
    war = battle("Scouts", "Scouts")
    assert (war.phase.code, war.phase.awaited) == ("T1B", ("Elves", "Dwarves"))
    assert "wait until" in war.why("MOVE Red I3")
    assert (war.report("Elves").phase.code, war.phase.kind) == ("T2M", "orders")


def test_ruling_6_a_kingdom_starts_with_two_armies_and_one_fleet():
    table = muster()
    assert [force.army for force in table.state.forces_of("Orcs")] == ["Red", "Blue"]
    assert "start with two armies" in table.refusal("Orcs", "BUILD ARMY Green AT Tusk").reason
    assert len(table.play(Orcs="BUILD FLEET AT Brine").state.fleets_of("Orcs")) == 1


def test_ruling_7_two_can_play_and_the_other_homelands_are_neutral():
    war = War(
        seats=["Undead", "Elves"],
        options={"turns": 1},
        gold={"Elves": 0, "Undead": 0},
        cities={"Elves": [*HOMES["Elves"], "Anvil"], "Undead": HOMES["Undead"]},
    )
    assert len(war.state.garrison("C14")) == 2
    assert war.play().outcome.reason == "11 victory points after turn 1"
    with pytest.raises(Refusal, match="at least 2"):
        muster(seats=["Elves"])


def test_ruling_10_a_fleet_is_built_only_in_a_port():
    assert "Ash is not a port. Your ports: Sallow" in War().why("BUILD FLEET AT Ash")


@pytest.mark.parametrize(
    ("unit", "sp", "cost"),
    [("Hordes 6", 12, 2), ("Elite Foot 2", 3, 4), ("Heavy Foot 11", 12, 3), ("Scouts 3", 6, 2)],
)
def test_ruling_11_half_cost_rounds_up_and_half_strength_becomes_full(unit, sp, cost):
    war = War(f"Elves Red C3: {unit}").play(Elves="REBUILD U1")
    assert (war.sp("U1"), war.told("Rebuilt")[0].cost) == (sp, cost)


def test_a_kingdom_with_no_cities_and_no_troops_is_out():
    war = War(cities=holding(Elves=HOMES["Orcs"]), fleets={"F1": fleet("G7", "Orcs")}).play()
    assert war.phase.eliminated == ("Orcs",)
    assert "Orcs" not in war.phase.awaited
    assert "out of the war" in war.story


def test_the_campaign_ends_when_one_kingdom_is_left():
    assert War(cities={"Elves": ["Ash"]}, gold={"Elves": 99}).play().outcome.winners == ("Elves",)


def test_d43_de13_the_final_score():
    war = War(
        phase="T15M",
        battle_points={"Elves": 40},
        gold={"Elves": 7},
        cities=holding(Elves=["Anvil", "Wyrm"]),
        henges={"Elves": ["Crow Henge", "Sun Henge"]},
    ).play()
    assert re.search("Elves +40 +7 +14 +6 +15 +82", war.story)


def test_ruling_22_a_capital_scores_only_while_it_is_held():
    war = War(
        "Dwarves Red P2: 4 Heavy Missiles", cities=holding(Elves=["Anvil"]), dice={r"/u\d": 6}
    )
    assert war.view(None).score("Elves").capitals == 15
    view = war.play(Dwarves="MOVE Red Q3").view(None)
    assert (view.score("Elves").capitals, view.score("Dwarves").capitals) == (0, 0)
