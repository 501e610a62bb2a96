"""Words that are meant for a person reach one, and never show a GM who plays a rival's plans."""

import pytest

from judge.campaign.letters.passing_to_gm import MOST_PASSED_ON
from tests.campaign import situations
from tests.club import GM, address

PLAN = "Is it wise for me to go for Gwent this early?"
DOUBT = "F Glasgow to Argyll probably"


@pytest.mark.parametrize(
    "words",
    [
        "I'm going to have to drop out",
        "I'm on holiday until the 20th, can we hold the turn?",
        "I don't understand the support thing",
        "Is the club open on the bank holiday?",
    ],
)
def test_a_letter_from_which_nothing_was_taken_goes_to_the_gm_whose_reply_comes_back(saxons, words):
    sent = saxons.say("Wales", words)
    assert (
        f"| {words}" in sent["gm"].text,
        "passed your letter to the GM" in sent["wales"].text,
    ) == (True, True)
    answer = saxons.say(GM, "No trouble at all.\nEXTEND 3 days", to=sent["gm"])
    told = next(mail for mail in saxons.mails("Wales") if "from The GM" in mail.subject)
    assert ("| No trouble at all." in told.text, "EXTEND" in told.text) == (True, False)
    assert "moved the deadline" in answer["mercia"].text
    assert "| Kind of you." in saxons.say("Wales", "Kind of you.", to=told)["gm"].text


@pytest.mark.parametrize(
    "words",
    ["Thanks!", "OK, cheers\nDai", "A Cardiff - Norfolk", "A Cardiff to Gwent probably", "Yes"],
)
def test_a_courtesy_or_a_slip_that_the_receipt_explains_does_not_trouble_the_gm(saxons, words):
    assert list(saxons.say("Wales", words)) == ["wales"]


@pytest.mark.parametrize(
    "words",
    [
        "I'm going to have to drop out",
        "Sorry all, I can't carry on with this. Work is mad.",
        "Please find a replacement for me",
        "I need to withdraw from the campaign",
        "A Cardiff - Gwent\nThis is my last turn, as I'm dropping out.",
    ],
)
def test_leaving_is_offered_back_as_resign(saxons, words):
    sent = saxons.say("Wales", words)
    assert ("1. RESIGN" in sent["wales"].text, "Gwent" in sent["gm"].text) == (True, False)
    assert "A caretaker plays Wales" in saxons.say("Wales", "Yes please")["mercia"].subject


@pytest.mark.parametrize(
    "words",
    [
        "I'm not dropping out, whatever you hear",
        "I'll pull out of Gwent",
        "Is Mercia dropping out?",
    ],
)
def test_other_talk_of_leaving_is_not(saxons, words):
    assert "RESIGN" not in saxons.ask("Wales", words).text


@pytest.mark.parametrize(
    ("words", "days"),
    [
        ("I'm on holiday until the 20th, can we hold the turn?", "6 January 2087 TO 20 January"),
        ("We're away from the 10th to the 17th of January.", "10 January 2087 TO 17 January"),
        ("I'll be abroad 10-17 Jan", "10 January 2087 TO 17 January"),
        ("Away next week, sorry", "13 January 2087 TO 19 January"),
        ("I'm away next week", "13 January 2087 TO 19 January"),
        ("I'm off to Spain on Friday for a fortnight", "10 January 2087 TO 24 January"),
        ("I'm in hospital. Back on Tuesday 14th.", "6 January 2087 TO 14 January"),
    ],
)
def test_a_holiday_is_offered_back_as_away(saxons, words, days):
    assert f"1. AWAY {days} 2087" in saxons.ask("Wales", words).text
    deadline = saxons.deadline
    saxons.ask("Wales", "yes")
    assert saxons.deadline > deadline


@pytest.mark.parametrize("opening", ["Away at the weekend.", "Away from 15 to 24 January."])
def test_an_order_after_talk_of_a_holiday_is_filed(saxons, opening):
    saxons.ask("Wales", f"{opening} A Cardiff - Gwent")
    assert saxons.orders("Wales") == ["A Cardiff - Gwent"]


def test_a_question_beside_an_enquiry_goes_to_the_gm_without_it(saxons):
    sent = saxons.say("Wales", "STATUS\nHow does support work?")
    assert ("| How does support work?" in sent["gm"].text, "| STATUS" in sent["gm"].text) == (
        True,
        False,
    )
    assert "THE POSITION" in sent["wales"].text
    assert list(saxons.say("Wales", "STATUS\nThanks")) == ["wales"]


def test_an_offer_beside_whole_orders_does_not_delay_the_phase(saxons):
    saxons.all_say("READY", but=["Wales"])
    assert "1. AWAY" in saxons.ask("Wales", "Everything holds.\nI'm away next week.").text
    saxons.run(hours=1)
    assert saxons.phase == "F651M"


def test_a_gm_who_plays_sees_words_about_the_game_only_if_their_writer_agrees(kept):
    club = kept(situations.a_gm_who_plays)
    assert list(club.say("Wales", PLAN)) == ["wales"]
    assert f"| {PLAN}" in club.say("Wales", "Yes")["gm"].text
    assert "gm" in club.say("Mercia", "I'm going to have to drop out")


@pytest.mark.parametrize(
    ("deputy", "readers"), [("umpire", ["umpire", "wales"]), ("Mercia", ["wales"])]
)
def test_they_go_to_a_deputy_only_if_that_deputy_holds_no_seat(kept, deputy, readers):
    club = kept(situations.a_gm_who_plays)
    club.say(GM, f"DEPUTY {address(deputy)}")
    assert sorted(club.say("Wales", PLAN)) == readers


def test_orders_that_a_gm_who_plays_writes_under_a_question_never_reach_its_writer(kept):
    club = kept(situations.a_gm_who_plays)
    club.say("Wales", "Is the club open on the bank holiday?")
    assert (list(club.say(GM, "A Oxford - Cotswold")), club.orders("Anglia")) == (
        ["gm"],
        ["A Oxford - Cotswold"],
    )


def test_one_address_can_have_only_so_many_letters_passed_on_in_a_day(saxons):
    for number in "abcdefg":
        saxons.write("Wales", f"Is the club open on bank holiday {number * 3}?")
    assert sum(mail.to == GM for mail in saxons.run()) == MOST_PASSED_ON


def test_an_order_still_in_doubt_near_the_deadline_is_in_the_digest_for_the_gm_to_settle(saxons):
    saxons.say("Scotland", f"{DOUBT}\nA Edinburgh to Tayside maybe")
    assert saxons.run(days=5) == []
    digest = next(mail for mail in saxons.run(days=1) if mail.to == GM)
    assert (f"| {DOUBT}" in digest.text, "| FOR Scotland: F Glasgow - Argyll" in digest.text) == (
        True,
        True,
    )
    saxons.say(GM, "FOR Scotland: F Glasgow - Argyll", to=digest)
    still_asked = saxons.ask("Scotland", "ORDERS").text
    assert ("probably" in still_asked, "maybe" in still_asked) == (False, True)


def test_the_digest_of_a_gm_who_plays_does_not_quote_it(kept):
    club = kept(situations.a_gm_who_plays)
    club.say("Scotland", DOUBT)
    (digest,) = (mail for mail in club.run(days=6, hours=1) if "holding up" in mail.subject)
    assert ("Scotland" in digest.text, "Glasgow" in digest.text) == (True, False)
