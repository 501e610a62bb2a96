"""Rules 1 to 6 of the manual, and the rulings on movement."""

import pytest

from tests.games.diplomacy.positions import board, dislodged, order, season, units


def test_rule_1_a_unit_moves_one_space_and_one_with_no_order_holds():
    table = order(board(Turkey="A smy, F ank, A con"), Turkey="A smy - arm, F ank - bla")
    assert units(table) == {"Turkey": "A arm, A con, F bla"}
    assert "| A Constantinople HOLD (it had no order)" in table.story


def test_rule_2_equal_strengths_stand_off():
    table = season(
        France="A par - bur, A mar S A par - bur", Germany="A mun - bur, A ruh S A mun - bur"
    )
    assert units(table) == {"France": "A mar, A par", "Germany": "A mun, A ruh"}
    assert "bounced, 2 (with Marseilles) against 2 from Munich (with Ruhr)." in table.story


def test_rule_2_the_stronger_dislodges_the_holder():
    table = season(Russia="A war - gal, A ukr S A war - gal", Austria="A gal H")
    assert dislodged(table) == {"Austria": "A gal"}
    assert "arrives, 2 (with Ukraine) against 1 holding Galicia." in table.story


def test_rule_2_a_holder_between_two_equal_attacks_stays():
    table = season(
        Russia="A war - gal, A ukr S A war - gal",
        Germany="A sil - gal, A boh S A sil - gal",
        Austria="A gal H",
    )
    assert (units(table)["Austria"], dislodged(table)) == ("A gal", {})


def test_rule_2_a_bounce_holds_up_the_whole_column():
    table = season(Russia="A mos - ukr, A ukr - rum", Turkey="A bul - rum")
    assert units(table)["Russia"] == "A mos, A ukr"


def test_rule_3_units_cannot_pass_each_other():
    table = season(Italy="A ven - tri", Austria="F tri - ven")
    assert units(table) == {"Austria": "F tri", "Italy": "A ven"}
    assert "bounced, 1 against 1 head to head from Trieste." in table.story


def test_rule_3_the_loser_head_to_head_keeps_nobody_out():
    table = season(
        Austria="A gal - war, A sil S A gal - war, A ukr S A gal - war, A vie - gal",
        Russia="A war - gal, A rum S A war - gal",
    )
    assert units(table)["Austria"] == "A gal, A sil, A ukr, A war"


def test_rule_3_a_ring_moves_unless_one_of_it_is_stood_off():
    ring = "A par - bur, A bur - gas, A gas - bre, A bre - par"
    assert season(France=ring).story.count("arrives") == 4
    assert season(France=ring, Germany="A mun - bur").story.count("bounced") == 5


def test_rule_4_an_attack_cuts_support():
    table = season(Austria="A gal - rum, A tri - bud", Russia="A rum S A bud, A bud H")
    assert "| A Rumania S A Budapest: support cut by A Galicia." in table.story
    assert "bounced, 1 against 1 holding Budapest." in table.story


def test_rule_4_the_target_cuts_support_only_by_dislodging():
    attack = "A ser - rum, A bud S A ser - rum"
    assert dislodged(season(Austria=attack, Russia="A rum - bud")) == {"Russia": "A rum"}
    table = season(Austria=attack, Russia="A rum - bud, A gal S A rum - bud, A ukr - rum")
    assert dislodged(table) == {"Austria": "A bud"}
    assert "support cut by A Rumania, which dislodged it." in table.story


def test_rule_4_support_must_match_the_order_given():
    table = season(
        Germany="A mun - boh, A ruh S A mun, A ber S A mun - sil",
        Austria="A boh H",
        Italy="A tyr - mun, A bur S A tyr - mun",
    )
    assert dislodged(table) == {"Germany": "A mun"}
    assert "void, as A Munich was ordered to move." in table.story
    assert "void, as A Munich was not ordered there." in table.story


def test_rule_5_no_power_dislodges_its_own_unit_or_cuts_its_support():
    table = season(France="A par - bur, A gas S A par - bur, A bur S A mar, A mar H")
    assert "France cannot dislodge its own unit there" in table.story
    assert "| A Burgundy S A Marseilles: support given." in table.story


def test_rule_5_support_against_ones_own_unit_does_not_count():
    table = season(France="A bur H, A par S A mun - bur", Germany="A mun - bur")
    assert dislodged(table) == {}
    assert "does not count, as France cannot help to dislodge its own unit." in table.story


def test_rule_6_a_chain_of_fleets_carries_an_army():
    table = season(Turkey="A smy - tun, F aeg C A smy - tun", Italy="F ion C A smy - tun")
    assert units(table)["Turkey"] == "A tun, F aeg"
    assert "arrives by way of Aegean Sea and Ionian Sea." in table.story


def test_rule_6_an_army_with_no_convoy_stays_and_cuts_nothing():
    table = season(
        Turkey="A smy - tun, F aeg C A smy - tun, F wes S A smy - tun",
        Italy="F ion H, F tun S F ion",
    )
    for words in (
        "stays put, as no chain of fleets was ordered to convoy it",
        "fails, as the chain of fleets is not complete",
        "idle, as the army was not convoyed",
        "| F Tunis S F Ionian Sea: support given",
    ):
        assert words in table.story


def test_rule_6_dislodging_a_fleet_breaks_the_convoy():
    table = season(
        Russia="A sev - ank, F bla C A sev - ank", Turkey="F con - bla, F rum S F con - bla"
    )
    assert units(table)["Russia"] == "A sev"
    assert "stays put, as its convoy was dislodged from Black Sea." in table.story


def test_ruling_1_an_illegal_order_is_a_hold_and_can_be_supported():
    table = season(
        Austria="A vie - mos, A bud S A vie", Russia="A gal - vie, A boh S A gal - vie", refusals=1
    )
    assert dislodged(table) == {}


def test_ruling_2_a_convoy_holds_while_any_route_does():
    convoy = "A smy - gre, F aeg C A smy - gre, F eas C A smy - gre, F ion C A smy - gre"
    table = season(Turkey=convoy, Russia="F con - aeg, F bul/sc S F con - aeg")
    assert "arrives by way of Eastern Mediterranean and Ionian Sea." in table.story
    assert season(Turkey=convoy).story.count("not needed, as the army went another way") == 2


def test_ruling_3_the_convoy_in_a_paradox_fails():
    table = season(
        Russia="A sev - con, F bla C A sev - con", Turkey="F con S F ank - bla, F ank - bla"
    )
    assert units(table) == {"Russia": "A sev", "Turkey": "F bla, F con"}
    assert "its convoy is part of a paradox, and so fails" in table.story


def test_ruling_3_what_only_waits_on_a_paradox_follows_from_it():
    table = season(
        Italy="A tun - gre, F ion C A tun - gre",
        Turkey="F gre S F alb - ion, F alb - ion",
        Austria="A ven - alb, F adr C A ven - alb",
    )
    assert table.story.count("part of a paradox, and so fails") == 1
    assert units(table)["Austria"] == "A alb, F adr"


@pytest.mark.parametrize(
    ("italy", "france", "swaps"),
    [
        ("A ven - tri, F adr C A ven - tri", "A par H", True),
        ("A ven - tri via convoy", "F adr C A ven - tri", True),
        ("A ven - tri", "F adr C A ven - tri", False),
        ("A ven - tri via convoy", "F adr H", False),
    ],
)
def test_ruling_4_an_army_goes_by_sea_to_a_neighbour_only_if_its_power_says_so(
    italy, france, swaps
):
    table = season(Italy=italy, France=france, Austria="A tri - ven")
    assert units(table)["Austria"] == ("A ven" if swaps else "A tri")


def test_ruling_4_an_army_sent_by_convoy_never_falls_back_on_marching():
    assert units(season(Italy="A ven - tri via convoy, F adr H"))["Italy"] == "A ven, F adr"


def test_ruling_5_a_fleet_that_no_route_needs_cannot_convoy():
    table = board(Italy="A ven, F adr, F ion")
    assert "One runs through Adriatic Sea" in table.refusal("Italy", "F ion C A ven - apu").reason


def test_ruling_6_a_coast_is_needed_only_where_there_is_a_choice():
    table = board(Turkey="F con, F bla, A ser, F gre")
    assert table.reads("Turkey", "F bla - bul\nA ser - bul/sc") == [
        "F Black Sea - Bulgaria/ec",
        "A Serbia - Bulgaria",
    ]
    assert "Bulgaria/ec or Bulgaria/sc" in table.refusal("Turkey", "F con - bul").reason
    assert "but only Bulgaria/sc" in table.refusal("Turkey", "F gre - bul/ec").reason


@pytest.mark.parametrize(("coast", "counts"), [("", True), ("/ec", True), ("/sc", False)])
def test_ruling_7_a_support_that_names_a_coast_is_for_that_coast(coast, counts):
    table = season(Turkey=f"F con - bul/ec, F aeg S F con - bul{coast}", Russia="A bul H")
    assert bool(dislodged(table)) == counts


def test_ruling_8_a_wrong_kind_owner_or_starting_coast_does_not_spoil_an_order():
    table = board(Russia="F stp/sc, A mos")
    taken = table.check("Russia", "A stp/nc - lvn\nA mos S German F stp - lvn")
    assert [each.text for each in taken.sheet] == [
        "F St Petersburg/sc - Livonia",
        "A Moscow S F St Petersburg/sc - Livonia",
    ]
    assert [reading.notes for reading in taken.readings] == [
        ("The unit in St Petersburg is a fleet.",),
        ("F St Petersburg/sc belongs to Russia, not Germany.",),
    ]


def test_ruling_9_the_later_of_two_orders_to_a_unit_counts():
    table = order(board(France="A par"), France="A par - bur, A par - pic")
    assert units(table) == {"France": "A pic"}
