"""Who may play when, who throws dice, and what a player is told before he commits himself."""

import pytest

from tests.games.cases import Table
from tests.games.napoleonic.positions import (
    FIGHT,
    FIVE,
    FOUR,
    SIX,
    THREE,
    TWO,
    at,
    board,
    hand,
    held,
    interphase,
    pools,
    power,
    throw,
    told,
    where,
    why,
)

LARGEST = {"France": [SIX, FOUR, TWO], "Britain": [THREE], "Austria": [FIVE]}


def remarks(table, seat, text, kind):
    return " ".join(each.text for each in table.check(seat, text).remarks if each.kind == kind)


def players(table):
    return [event["nation"] for event in told(table, "CardPlayed")]


def test_n53_a_side_with_nobody_undisrupted_throws_no_dice_in_the_second_round():
    """ "Both sides fight a second Round with any remaining undisrupted Formations.\""""
    t = board(
        France={"Metz": "Lannes, 3"}, Austria={"Ulm": "1"}, dice=[*throw(7, 5), *throw(2, 5)]
    ).play(France=f"PLAY {SIX} FOR CP\nMOVE Lannes Ulm", Austria=FIGHT)
    assert pools(t, 2) == (6, 0)
    assert "threw no dice" in t.story


def test_a_power_has_one_siege_in_a_round_however_many_fortresses_it_stands_before():
    """ "Sieges (once per round per besieging faction)\""""
    t = board(France={"Venice": "Massena, 4", "Gibraltar": "Soult, 4"})
    orders = f"PLAY {SIX} FOR CP\nMassena SIEGE Venice\nSoult SIEGE Gibraltar"
    assert "one siege in a round" in remarks(t, "France", orders, "warning")
    assert [event["place"] for event in told(t.play(France=orders), "Stormed")] == ["Venice"]


@pytest.mark.parametrize(("riders_occupy", "holder"), [(True, None), (False, "France")])
def test_a_lone_general_covers_the_next_duchy_just_if_he_could_occupy_one(riders_occupy, holder):
    t = board(
        France={"Metz": "Davout, 2"},
        Austria={"Munich": "John"},
        options={"riders_occupy": riders_occupy},
    ).play(France=f"PLAY {SIX} FOR CP\nDavout OCCUPY Ulm")
    assert t.position["occupied"].get("Ulm") == holder


def test_n11_a_preemption_comes_before_the_power_that_it_names():
    """ "For example France could play again after Britain if France has most cards.\""""
    t = board(hands=LARGEST, France={"Metz": "Davout, 2"}, Austria={"Munich": "John, 1"})
    t.play(
        France=f"PLAY {TWO} FOR CP\nPREEMPT {SIX} FOR CP BEFORE Austria\nPREEMPT MOVE Davout Ulm",
        Austria=f"PLAY {FIVE} FOR CP\nMOVE John Ulm\n{FIGHT}",
    )
    assert players(t)[:4] == ["France", "Britain", "France", "Austria"]
    assert told(t, "BattleBegan")[0]["defender"]["nation"] == "France"


def test_n12_a_preemption_cannot_stand_next_to_its_powers_other_card():
    """ "A player can NEVER under ANY circumstance play two cards in a row.\""""
    t = board(hands=LARGEST)
    assert "two cards running" in why(t, "France", f"PREEMPT {SIX} FOR CP BEFORE Britain")
    assert "BEFORE and Austria" in t.page("wanted", "France")


def test_n12_whoever_ends_a_round_does_not_lead_the_next():
    hands = LARGEST | {"France": [SIX, FOUR, TWO, 2], "Britain": [THREE, 3]}
    t = board(hands=hands).play(France=f"PLAY {TWO} FOR CP\nPREEMPT {SIX} FOR CP")
    assert players(t)[-1] == "France"
    assert "France played the last card" in t.page("wanted", "France")
    assert players(t.play())[:2] == ["Britain", "France"]


def test_a_card_can_be_drawn_in_the_first_round_of_the_sandbox():
    t = Table("napoleonic", {"powers": {"France": {"glory": 1}}})
    before = len(hand(t, "France"))
    assert len(hand(t.play(France="POWER Reserve\nGLORY DRAW"), "France")) == before + 1


def test_a_powers_entry_keeps_the_keys_that_it_leaves_out():
    t = Table("napoleonic", {"powers": {"Austria": {"glory": 2}, "Spain": {"glory": 1}}})
    assert (power(t, "Austria").camp, power(t, "Austria").glory) == ("Coalition", 2)
    assert (power(t, "Spain").patron, power(t, "Spain").relation) == ("France", "Pact")


def test_the_mail_shows_home_duchies_recruiting_grounds_and_enemy_ratings():
    t = Table("napoleonic")
    position, wanted = t.page("position", "Austria"), t.page("wanted", "Austria")
    homes = position.partition("non-home duchies")[2].lower() or position.lower()
    assert "vienna (capital)" in homes
    assert "Venice (key)" in position
    assert "Napoleon 4/8" in position
    grounds = next(line for line in wanted.splitlines() if "can raise divisions" in line)
    assert ("Vienna" in grounds, "Paris" in grounds) == (True, False)


def test_the_interphase_mail_gives_the_odds_and_prize_of_a_conquest_and_a_treaty_to_send():
    t = interphase(occupied=held("France", "Vienna", "Venice"), dice=[4, 1])
    wanted = t.page("wanted", "France")
    assert "must show 5 or more: 2 chances in 6" in wanted
    assert "must show 5" in t.page("wanted", "Austria")
    lines = [line.lstrip("| ") for line in wanted.splitlines() if "TREATY Austria" in line]
    assert [t.reads("France", line) for line in lines] == [[f"France: {line}"] for line in lines]
    assert len(lines) == 2
    assert all(w in wanted for w in ("squadron costs 2", "a fort 3", "costs you a card"))
    assert not told(t.play(), "ConquestRolled")[0]["succeeded"]


def test_a_receipt_counts_the_divisions_that_march_and_says_who_is_left():
    t = board(France={"Metz": "Lannes, Murat, 8"})
    note = remarks(t, "France", f"PLAY {SIX} FOR CP\nMOVE Lannes Ulm", "note")
    assert "with 6 divisions, and leaves Murat and 2 divisions" in note
    assert (
        at(t.play(France=f"PLAY {SIX} FOR CP\nMOVE Lannes Ulm"), "France", "Ulm")["divisions"] == 6
    )


def test_a_receipt_warns_that_separate_marches_fight_one_at_a_time():
    t = board(France={"Metz": "Lannes, Murat, 8"}, Austria={"Ulm": "John, 4"})
    apart = f"PLAY {SIX} FOR CP\nMOVE Lannes Ulm\nMOVE Murat Ulm"
    assert "one at a time" in remarks(t, "France", apart, "warning")
    assert not remarks(t, "France", f"PLAY {SIX} FOR CP\nMOVE Lannes WITH Murat, 4 Ulm", "warning")


@pytest.mark.parametrize(
    ("orders", "is_wasted"),
    [
        ("POWER Guard\nMOVE Lannes Paris", True),
        ("POWER Guard\nMOVE Lannes Ulm", False),
        ("POWER Reserve\nMOVE Lannes Paris", True),
        ("POWER Reserve\nBUILD 4 DIVISIONS AT Paris", False),
    ],
)
def test_a_receipt_warns_of_a_power_that_will_be_wasted(orders, is_wasted):
    t = board(France={"Metz": "Lannes, 4"}, Austria={"Ulm": "John, 4"})
    warnings = remarks(t, "France", f"PLAY {SIX} FOR CP\n{orders}", "warning")
    assert ("wasted" in warnings) == is_wasted


def test_a_mixed_forces_losses_are_told_by_nation():
    t = board(
        France={"Metz": "Davout, 6"},
        Austria={"Ulm": "3"},
        Russia={"Ulm": "Bagration, 1"},
        dice=throw(11, 6, 6, 6, 6),
    ).play(France=f"PLAY {SIX} FOR CP\nMOVE Davout Ulm", Austria=FIGHT, Russia=FIGHT)
    assert "Russia lost 1 division. Austria lost 3 divisions." in t.story
    assert where(t, "Davout") == "Ulm"


def test_a_seat_with_no_cards_is_not_told_that_its_lowest_is_played():
    t = board(hands={"France": [SIX]})
    assert "lowest card" in t.page("wanted", "France")
    assert "lowest card" not in t.page("wanted", "Prussia")


def test_no_preemption_is_offered_where_a_waiting_power_would_play_twice():
    t = board(hands=LARGEST | {"Russia": [2]}, played_last="France")
    assert t.view("France").preemptible == ["Russia", "Sweden", "Denmark"]


def test_another_division_is_added_though_the_letter_changes_something_else_instead():
    t = board(France={"Metz": "Lannes, 4"})
    first = f"PLAY {SIX} FOR CP\nBUILD 1 DIVISION AT Paris\nMOVE Lannes Ulm"
    second = "Lannes goes to Paris instead.\nAlso build another division at Lyon."
    sheet = " ".join(t.sheet_after("France", first, second))
    assert all(words in sheet for words in ("AT Paris", "AT Lyon", "Lannes Paris"))


def test_an_occupation_that_needs_the_march_on_file_is_added_to_it():
    t = board(France={"Paris": "Lannes, 4"})
    first = f"PLAY {SIX} FOR CP\nMOVE Lannes Metz - Ulm"
    assert t.sheet_after("France", first, "Lannes OCCUPY Ulm")[1:] == [
        "France: MOVE Lannes Metz - Ulm",
        "France: Lannes OCCUPY Ulm",
    ]


def test_a_cancellation_that_ends_in_never_does_not_swallow_the_next_line():
    t = board(France={"Metz": "Soult, 4"})
    letter = "CANCEL STANDING WITHDRAW NEVER\nSTANDING Soult WITHDRAW NEVER"
    sheet = t.sheet_after("France", "STANDING WITHDRAW NEVER", letter)
    assert sheet == ["France: STANDING Soult WITHDRAW NEVER"]


def test_what_one_general_must_never_do_is_not_ordered_for_the_whole_nation():
    t = board(France={"Metz": "Soult, 4"})
    filed = t.files("France", "Soult holds Metz and must never withdraw")
    assert filed in ([], ["France: HOLD Soult", "France: STANDING Soult WITHDRAW NEVER"])


def test_a_receipt_does_not_warn_of_troops_that_a_neutral_could_never_pay_for():
    t = board(France={"Varna": "Davout"}, hands=LARGEST)
    letter = (
        f"PLAY {SIX} FOR CP\nPREEMPT {FOUR} FOR CP\nPREEMPT DECLARE Turkey\n"
        "PREEMPT MOVE Davout WITH 0 Constantinople"
    )
    assert "cannot attack" not in remarks(t, "France", letter, "warning")
    assert "1 for MOVE Davout WITH 0 Constantinople" in remarks(t, "France", letter, "note")
