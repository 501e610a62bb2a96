"""Rules 7 to 10 of the manual: retreats, Winter and the end."""

import pytest

from judge.errors import Refusal
from tests.games.diplomacy.positions import BOARD, board, dislodged, order, season, units

ATTACK = "A war - gal, A ukr S A war - gal"
SEVENTEEN = "bre par mar spa por bel hol den kie ber mun lon lvp edi nwy swe tun"


def beaten_in_galicia(**others):
    return season(Russia=ATTACK, Austria="A gal H, A vie H", **others)


def test_rule_7_a_retreat_avoids_units_the_attackers_origin_and_standoffs():
    table = beaten_in_galicia(Germany="A mun - sil, A ber - sil")
    assert (
        "can retreat to Bohemia, Budapest or Rumania. It cannot go to Warsaw, where the attack "
        "came from. A standoff has closed Silesia."
    ) in table.story
    assert (table.phase.code, table.phase.awaited) == ("S1901R", ("Austria",))
    for space, why in (("vie", "occupied"), ("war", "barred"), ("sil", "barred"), ("tri", "reach")):
        assert why in table.refusal("Austria", f"A gal - {space}").reason
    assert units(order(table, Austria="A gal - bud"))["Austria"] == "A bud, A vie"


@pytest.mark.parametrize("orders", [{"Austria": "disband A gal"}, {}])
def test_rule_7_a_unit_may_disband_and_does_so_if_it_has_no_order(orders):
    table = order(beaten_in_galicia(), **orders)
    assert units(table)["Austria"] == "A vie"
    assert ("no usable order" in table.story) == (not orders)


def test_rule_7_units_that_retreat_to_one_space_are_all_disbanded():
    table = beaten_in_galicia(Germany="A mun H", France="A bur - mun, A ruh S A bur - mun")
    order(table, Austria="A gal - boh", Germany="A mun - boh")
    assert (units(table)["Austria"], "Germany" in units(table)) == ("A vie", False)
    assert table.story.count("as 2 units tried to retreat to Bohemia") == 2


def test_rule_7_a_unit_with_nowhere_to_go_is_destroyed_at_once():
    table = season(France="F mao - por, A spa S F mao - por", England="F por H")
    assert (table.phase.code, list(units(table))) == ("F1901M", ["France"])


def test_rule_7_a_fleet_retreats_to_a_coast():
    table = season(Russia="F bla - con, A ank S F bla - con", Turkey="F con H")
    assert "more than one coast" in table.refusal("Turkey", "F con - bul").reason
    assert units(order(table, Turkey="F con R bul(sc)"))["Turkey"] == "F bul/sc"


def test_ruling_10_a_unit_may_retreat_to_where_a_convoyed_attacker_came_from():
    table = season(Italy="A ven - tri, F adr C A ven - tri, A tyr S A ven - tri", Austria="A tri H")
    assert units(order(table, Austria="A tri - ven"))["Austria"] == "A ven"


def test_a_retreat_written_in_advance_takes_its_first_open_choice_and_saves_the_deadline():
    table = season(Russia=ATTACK, Austria="A gal H (retreat war else vie else bud), A vie H")
    assert (table.phase.code, units(table)["Austria"]) == ("F1901M", "A bud, A vie")


def test_a_retreat_written_in_advance_is_asked_for_again_if_every_choice_is_closed():
    table = season(Russia=ATTACK, Austria="A gal H (retreat war)")
    assert (table.phase.awaited, dislodged(table)) == (("Austria",), {"Austria": "A gal"})
    assert table.game.standing(table.view("Austria")) == []


def test_rule_8_centres_change_hands_only_after_fall():
    table = order(board(), Germany="F kie - hol, A ber - kie")
    assert table.position["centres"]["Germany"] == ["ber", "kie", "mun"]
    order(table, Germany="F hol - hel, A kie - den")
    assert table.position["centres"]["Germany"] == ["ber", "den", "kie", "mun"]
    assert (table.phase.code, table.phase.awaited) == ("W1901A", ("Germany",))


def test_rule_8_a_retreat_in_fall_takes_a_centre():
    table = order(season("F1901M", Russia=ATTACK, Austria="A gal H"), Austria="A gal - rum")
    assert "rum" in table.position["centres"]["Austria"]


def russian_winter():
    return board("W1901A", centres={"Russia": "mos stp sev rum"}, Russia="A mos, A ukr")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("build A rum", "only in your home centres"),
        ("build A war", "no longer yours"),
        ("build A mos", "occupied"),
        ("build F stp", "On which coast?"),
        ("build sev", "An army or a fleet?"),
        ("remove A mos", "no unit to remove"),
        ("A mos - lvn", "only builds and removals"),
        ("build F sev\nbuild A stp\nbuild A war", "no longer yours"),
    ],
)
def test_rule_9_a_build_needs_an_empty_home_centre_that_is_still_owned(line, reason):
    assert reason in russian_winter().refusal("Russia", line).reason


def test_rule_9_builds_that_are_not_ordered_are_waived():
    table = order(russian_winter(), Russia="build F stp/nc")
    assert units(table) == {"Russia": "A mos, A ukr, F stp/nc"}
    assert "Russia waives 1 build, for want of an order." in table.story
    assert "Russia waives 2 builds." in order(russian_winter(), Russia="waive").story


def test_rule_9_only_the_first_builds_count():
    table = board("W1901A", centres={"France": "par bre"}, France="A bur")
    assert units(order(table, France="B F bre, B A par", refusals=1)) == {"France": "A bur, F bre"}


def test_rule_9_a_winter_with_no_room_to_build_is_passed_over():
    table = season("F1901M", centres={"France": "par bel"}, France="A par H", Italy="F tys - tun")
    assert table.phase.code == "S1902M"
    assert "goes without 1 build, for want of an empty centre" in table.story


@pytest.mark.parametrize(
    ("own", "kept"),
    [
        ("A ukr, A bur", "A bur"),
        ("A bur, F pic", "A bur"),
        ("A gas, A bur", "A gas"),
        ("F mao, A tyr", "F mao"),
    ],
)
def test_ruling_11_silence_removes_the_furthest_then_fleets_then_by_alphabet(own, kept):
    table = order(board("W1901A", centres={"France": "par"}, France=own))
    assert units(table) == {"France": kept}


def test_ruling_11_the_receipt_says_which_unit_silence_would_remove():
    table = board("W1901A", centres={"France": "par"}, France="A ukr, A bur, A pic")
    (remark,) = table.check("France", "remove A pic").remarks
    assert (remark.kind, remark.text) == ("missing", "A Ukraine is removed.")


def test_adjustments_written_in_fall_save_the_winters_deadline():
    table = season(
        "F1901M",
        centres={"France": "par bre", "Germany": "bel mun"},
        France="A pic - bel, build F bre, waive",
        Germany="A mun H, A kie - ruh, remove A ruh",
    )
    assert table.phase.code == "S1902M"
    assert units(table) == {"France": "A bel, F bre", "Germany": "A mun"}


def test_a_power_with_no_centre_keeps_nobody_waiting_and_loses_its_units():
    centres = {"France": "par", "Germany": "bel", "Italy": "rom"}
    table = season("F1901M", centres=centres, France="A pic - bel", Germany="A ruh H")
    assert "Germany" in set(table.phase.eliminated) - set(table.phase.awaited)
    assert "Germany" not in units(order(table))


@pytest.mark.parametrize(("phase", "winners"), [("S1905M", None), ("F1905M", ("France",))])
def test_rule_10_eighteen_centres_win_after_fall(phase, winners):
    table = season(phase, centres={"France": SEVENTEEN, "Italy": "rom"}, France="A pie - ven")
    assert (table.outcome and table.outcome.winners) == winners


def test_rule_10_seventeen_centres_do_not():
    centres = {"France": SEVENTEEN, "Italy": "rom"}
    assert season("F1905M", centres=centres, France="A pie H").outcome is None


def test_rule_10_the_leaders_share_the_game_after_its_last_year():
    table = order(board("F1903M", options={"last_year": 1903}), Turkey="A con - bul")
    assert table.outcome.winners == ("Russia", "Turkey")


def test_the_number_of_centres_that_wins_is_an_option():
    table = order(board("F1901M", options={"victory_centres": 5}), Russia="F sev - rum")
    assert table.outcome.winners == ("Russia",)
    with pytest.raises(Refusal, match=f"only {len(BOARD.cities)}"):
        board(options={"victory_centres": 35})


def test_the_heptarchy_board_is_played_by_the_standard_rules():
    table = board("S651M", scenario="heptarchy")
    assert table.state.victory_centres == 19
    order(table, Anglia="A Oxford - Cotswold", Cornubia="A Bristol - Cotswold")
    assert "bounced, 1 against 1 from Bristol." in table.story
    assert table.position["units"]["Anglia"] == ["A London", "A Oxford", "F Dover"]
