"""Battles get played and settled: dates, answers in other words, missing figures, late disputes."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from tests.campaign import situations
from tests.club import GM, address

REPORT = "BATTLE Cotswold WINNER Cornubia"


@pytest.fixture
def battle(kept):
    return kept(situations.a_battle)


@pytest.fixture
def siege(kept):
    return kept(situations.a_siege_battle)


def entry(mail):
    (file,) = (part for part in mail.message.walk() if part.get_filename() == "battle.ics")
    return Calendar.from_ical(file.get_content()).events[0]


def beaten(club):
    return list(club.show()["position"]["dislodged"])


@pytest.mark.parametrize(
    ("proposal", "answer", "start"),
    [
        ("Can you play on Thursday at 7pm?", "Yes", (9, 19, 0)),
        ("Weds 8pm any good?", "Weds works, see you then", (8, 20, 0)),
        ("How about Thursday 16 January, 19:30?", "Thursday suits me fine.", (16, 19, 30)),
        (
            "I can't do Tuesday, but Friday or Saturday at 2 would work",
            "Saturday is good",
            (11, 14, 0),
        ),
        ("MEET 14 Jan 7.30pm", "Great, see you then!", (14, 19, 30)),
        ("Are you free on Wednesday?", "Agreed. Say 8?", (8, 20, 0)),
    ],
)
def test_an_agreed_date_gives_both_sides_a_calendar_entry(battle, proposal, answer, start):
    assert "proposes" in battle.say("Anglia", proposal)["cornubia"].text
    sent = battle.say("Cornubia", answer)
    entries = [entry(sent[seat]) for seat in ("anglia", "cornubia")]
    assert [each.start for each in entries] == [datetime(2087, 1, *start, tzinfo=UTC)] * 2
    assert str(entries[0]["organizer"]) == "mailto:judge@example.test"


def test_the_date_is_in_the_status_and_the_result_is_asked_for_the_morning_after(battle):
    battle.say("Anglia", "Thursday at 7?")
    battle.say("Cornubia", "Fine by me")
    assert "played on Thursday 9 January at 19:00" in battle.ask("Anglia", "STATUS").text
    assert battle.run(days=3, hours=20) == []
    assert ["What was the result" in mail.subject for mail in battle.run(hours=1)] == [True] * 2
    battle.say("Cornubia", "I won")
    battle.say("Anglia", "Yes, that's right")
    battle.run(hours=1)
    assert beaten(battle) == ["Anglia"]


def test_a_date_can_be_countered_and_called_off(battle):
    battle.say("Anglia", "Thursday at 7?")
    assert (
        "proposes Friday"
        in battle.say("Cornubia", "Not Thursday, but how about Friday?")["anglia"].text
    )
    battle.say("Anglia", "OK")
    assert (
        "cannot play on Friday"
        in battle.say(
            "Cornubia", "Sorry, I can't make Friday after all", to=battle.mails("Cornubia")[-1]
        )["anglia"].text
    )
    assert "to be played" not in battle.ask("Anglia", "STATUS").text


def test_a_date_after_the_deadline_moves_the_deadline(battle):
    battle.say("Anglia", "Could we play on the 30th?")
    battle.say("Cornubia", "Yes")
    assert battle.deadline.date().isoformat() == "2087-02-01"


def test_a_weekday_that_contradicts_its_date_is_queried(battle):
    sent = battle.say("Anglia", "How about Thursday 14 January?")
    assert ("is a Tuesday" in sent["anglia"].text, "proposes" in sent["cornubia"].text) == (
        True,
        False,
    )
    assert "is a Tuesday" in battle.ask(GM, "EXTEND TO Thursday 28 January").text
    assert "is a Tuesday" in battle.ask("Wales", "AWAY UNTIL Friday 14 January").text


def test_a_move_in_reply_to_a_briefing_never_reaches_the_opponent(battle):
    assert list(battle.say("Anglia", "F London - Thames")) == ["anglia"]


@pytest.mark.parametrize(
    "answer", ["That is not how I remember it", "Hang on, wasn't my general still standing?", "No"]
)
def test_an_answer_that_is_not_agreement_stops_the_48_hours_and_is_passed_on(battle, answer):
    battle.say("Cornubia", REPORT)
    told = battle.say("Anglia", answer)["cornubia"].text
    assert (f"| {answer}" in told, "will not stand by itself" in told) == (True, True)
    (digest,) = battle.run(days=3)
    assert (digest.to, battle.phase) == (GM, "S651B")
    battle.say("Anglia", "AGREE")
    battle.run(hours=1)
    assert beaten(battle) == ["Anglia"]


def test_a_contrary_result_in_plain_words_is_a_dispute(battle):
    battle.say("Cornubia", REPORT)
    assert "DRAW" in battle.say("Anglia", "No, it was a draw")["cornubia"].text
    battle.run(days=3)
    assert battle.phase == "S651B"


def test_a_courtesy_leaves_the_report_to_stand_at_the_hour_that_was_given(battle):
    news = battle.say("Cornubia", REPORT)["anglia"]
    hour = re.search(r"stands on \w+ (.*) GMT", news.text)[1]
    assert hour in battle.say("Anglia", "Good game!")["anglia"].text
    battle.now = datetime.strptime(hour, "%d %B %Y, %H:%M").replace(tzinfo=UTC)
    battle.run(minutes=-1)
    assert battle.phase == "S651B"
    battle.run(minutes=1)
    assert beaten(battle) == ["Anglia"]


@pytest.mark.parametrize(
    ("answer", "is_a_reply"), [("No, I won that one", True), ("BATTLE Cotswold DISPUTE", False)]
)
def test_a_late_dispute_goes_to_the_gm_with_a_cure_that_works(battle, answer, is_a_reply):
    news = battle.say("Cornubia", REPORT)["anglia"]
    battle.run(days=3)
    sent = battle.say("Anglia", answer, to=news if is_a_reply else battle.last("Anglia"))
    assert "passed your dispute to the GM" in sent["anglia"].text
    battle.say(GM, re.search(r"(?m)^\| (CORRECT .*)", sent["gm"].text)[1], to=sent["gm"])
    assert beaten(battle) == ["Cornubia"]


def test_a_report_that_has_stood_is_not_unsettled_while_the_phase_waits(battle):
    battle.say("Cornubia", f"{REPORT}\nWAIT")
    battle.run(days=3)
    assert "| RULE BATTLE Cotswold DRAW" in battle.say("Anglia", "It was a draw")["gm"].text
    battle.say("Cornubia", "READY")
    battle.run(hours=1)
    assert beaten(battle) == ["Anglia"]


def test_a_second_postpone_sends_everybody_one_mail_with_the_new_deadline(battle):
    for fortnights in (2, 3):
        assert "only when both sides ask" in battle.say("Anglia", "POSTPONE")["cornubia"].text
        battle.write("Cornubia", "POSTPONE")
        sent = battle.run()
        day = datetime(2087, 1, 6, tzinfo=UTC) + timedelta(days=14 * fortnights)
        assert sorted(mail.to for mail in sent) == sorted({mail.to for mail in battle.mails()})
        assert all(f"deadline is Monday {day.day} {day:%B}" in mail.text for mail in sent)


@pytest.mark.parametrize(
    "ending",
    [
        [],
        [(GM, "RULE BATTLE Coventry WINNER Talbot")],
        [(GM, "RULE BATTLE Coventry DICE")],
        [("Red", "Can we dice the losses?"), ("Blue", "DICE")],
    ],
)
def test_dice_give_only_the_missing_figures_and_the_agreed_winner_stands(siege, ending):
    siege.say("Blue", "I won\nLOSSES Talbot 1000 OF 12000")
    siege.say("Red", "Agreed")
    for sender, text in ending:
        assert "REFUSED" not in siege.ask(sender, text).text
    for wait in [1] if ending else [13 * 24, 25]:
        siege.run(hours=wait)
    result = next(
        mail.text for mail in reversed(siege.mails("Gold")) if "Result of" in mail.subject
    )
    assert ("Talbot wins" in result, "lost 1,000 of 12,000 men" in result) == (True, True)
    assert ("Having lost, Stafford loses" in result, "Having won, Talbot" in result) == (
        True,
        False,
    )
    siege.judge("verify", "roses")


@pytest.mark.parametrize(("verdict", "most"), [("WINNER Patriots", [6, 5]), ("DRAW", [5, 5])])
def test_in_alto_peru_diced_losses_never_break_the_winner(kept, verdict, most):
    club = kept(situations.alto_peru)
    club.judge("rule", "andes", f"BATTLE 1 {verdict}")
    club.run()
    losses = re.search(r"Elements lost: \D*(\d+)\D*(\d+)", club.run(hours=1)[0].text).groups()
    assert all(int(lost) <= limit for lost, limit in zip(losses, most, strict=True))
    assert any(int(lost) == limit for lost, limit in zip(losses, most, strict=True))


@pytest.mark.parametrize(
    ("answer", "filed"), [("1", "Royalists 2 Patriots 6"), ("2", "Royalists 6 Patriots 2")]
)
def test_figures_that_look_swapped_are_queried_once(kept, answer, filed):
    club = kept(situations.alto_peru)
    sent = club.say("Royalists", "BATTLE 1 WINNER Royalists\nLOSSES Royalists 6 Patriots 2")
    assert ("swapped" in sent["royalists"].text, "LOSSES" in sent["patriots"].text) == (True, False)
    club.say("Royalists", answer)
    assert f"LOSSES {filed}" in club.orders("Royalists")


def test_in_kingmaker_a_far_smaller_army_with_far_more_men_looks_swapped(siege):
    siege.judge("edit", "roses", "Talbot: ARMY 900; Stafford: ARMY 500")
    siege.run()
    receipt = siege.ask("Blue", "LOSSES Talbot 3000 OF 10000\nLOSSES Stafford 1000 OF 18000").text
    assert "1. LOSSES Talbot 1000 OF 18000; LOSSES Stafford 3000 OF 10000" in receipt
    assert address("Red") not in [mail.to for mail in siege.run()]


def test_in_dragon_king_dice_give_the_fates_of_only_the_unreported_units(kept):
    club = kept(situations.a_dragon_battle)
    result = club.play(Elves="I won\nU1 5", Dwarves="AGREE")[-1].text
    fates = result.partition("The unreported units")[2].partition("blow by blow")[0]
    assert ("| U2 " in fates, "| U1 " in fates, "Victory points to Elves" in result) == (
        True,
        False,
        True,
    )
    club.judge("verify", "dragons")


def test_a_report_with_another_winner_is_not_stopped_by_the_objection_to_the_first(battle):
    battle.say("Anglia", "I won")
    battle.say("Cornubia", "Hang on, I thought we called it a draw")
    assert "the report stands on" in battle.say("Anglia", "It was a draw")["cornubia"].text


def agreed_but_for_the_leaders(kept):
    club = kept(situations.a_dragon_battle)
    receipt = club.ask("Elves", "BATTLE J3 WINNER Elves\nno losses")
    assert all("Did a leader fall?" in mail.text for mail in (receipt, club.last("Dwarves")))
    assert "Did a leader fall?" in club.ask("Dwarves", "BATTLE J3 WINNER Elves\nno losses").text
    club.run(hours=12)
    assert club.phase == "T1B"
    return club


def test_in_dragon_king_a_report_asks_about_the_leaders_before_it_settles(kept):
    """ "Losing a leader costs victory points!\""""
    club = agreed_but_for_the_leaders(kept)
    assert "Did a leader fall?" not in club.ask("Dwarves", "Our leader was killed").text
    club.ask("Elves", "AGREE")
    club.run(hours=2)
    assert club.phase == "T2M"
    assert "5 for the leader" in club.last("Elves").text


def test_the_question_about_the_leaders_is_answered_by_a_tap(kept):
    club = agreed_but_for_the_leaders(kept)
    club.tap(club.last("Elves"), "Both survived")
    club.tap(club.last("Dwarves"), "Agree")
    club.run(hours=2)
    assert club.phase == "T2M"


def test_leaders_of_whom_nobody_speaks_have_survived_after_two_days(kept):
    club = agreed_but_for_the_leaders(kept)
    club.run(days=2)
    assert club.phase == "T2M"
    club.judge("verify", "dragons")


def test_a_units_name_is_not_taken_for_its_players(kept):
    club = kept(situations.a_dragon_battle)
    assert 'RENAME Red "Iron Host"' in club.ask("Elves", "NAME Red Iron Host").text
    assert "Iron Host" not in club.ask("Orcs", "WHO").text


def two_battles(club):
    """Anglia attacks Cornubia in Bristol, and Mercia in Nottingham."""
    club.start().judge("edit", "saxons", "Anglia: UNITS SET A Cotswold, A Northamptonshire")
    club.play(Anglia="A Cotswold - Bristol\nA Northamptonshire - Nottingham")


@pytest.mark.parametrize("words", ["I won.", "I won this one too.", "WINNER Anglia"])
def test_a_reply_to_one_of_two_briefings_is_about_that_battle(kept, words):
    club = kept(two_battles)
    (briefing,) = (m for m in club.mails("Anglia") if "battle Nottingham" in m.subject)
    assert club.ask("Anglia", words, to=briefing).accepts_all
    assert club.orders("Anglia") == ["BATTLE Nottingham WINNER Anglia"]


def test_won_both_reports_two_battles(kept):
    club = kept(two_battles)
    club.judge("submit", "saxons", "Anglia", "-", input="Won both!")
    assert sorted(club.orders("Anglia")) == [
        "BATTLE Bristol WINNER Anglia",
        "BATTLE Nottingham WINNER Anglia",
    ]


def test_a_dispute_shows_in_the_subject_beside_ones_own_report_and_in_the_status(battle):
    battle.ask("Cornubia", REPORT)
    told = battle.say("Anglia", "BATTLE Cotswold WINNER Anglia")["cornubia"]
    assert ("DISPUTED" in told.subject, f"You reported:\n| {REPORT}" in told.text) == (True, True)
    status = battle.judge("show", "saxons")
    assert ("Waiting for the GM" in status, "nobody" in status) == (True, False)


def test_a_ruling_closes_a_question_about_the_battle_so_the_phase_is_played(battle):
    battle.ask("Cornubia", REPORT)
    asked = battle.ask("Anglia", "Hang on, we called it a draw when the club shut.")
    assert "REFUSED OR IN DOUBT" in asked.text
    battle.judge("rule", "saxons", "BATTLE Cotswold DRAW")
    battle.run(hours=2)
    assert battle.phase != "S651B"


@pytest.mark.parametrize(
    "story",
    [
        "Our archers shot the Cheshire men flat before they had crossed the stream, and the rest "
        "ran for it. Stafford fell trying to rally his household by the bridge.",
        "Talbot stayed behind the hedges all morning while Stafford attacked uphill. Then my "
        "knights went round the flank and his whole line ran for Windsor.",
        "What a scrap that was. We stood on the ridge all evening and took everything that "
        "they had, and then the reserve came up and swept the field clear.",
    ],
)
def test_a_report_with_a_story_in_reply_to_the_briefing_is_taken_and_offered(siege, story):
    report = "I won. I lost 2,000 of my 8,000 men, Stafford lost 5,500 out of 12,000."
    receipt = siege.ask("Blue", f"{report}\n\n{story}")
    assert {"BATTLE Coventry WINNER Talbot", "LOSSES Talbot 2000 OF 8000"} <= {
        *siege.orders("Blue")
    }
    assert "PUBLISH" in receipt.text
    assert not re.search("IN DOUBT|KEEP for", receipt.text), receipt


@pytest.mark.parametrize(
    "afterthought",
    [
        "Oh and retreat Cotswold to Oxford instead if I can",
        "On second thoughts I'd rather the army went back to Oxford",
    ],
)
def test_an_order_after_an_account_is_not_published_with_it(battle, afterthought):
    story = "The hearthguard broke the shieldwall, and marched to Bristol."
    receipt = battle.ask("Anglia", f"Account: {story}\n\n{afterthought}")
    assert re.search("RETREAT Cotswold TO Oxford|IN DOUBT", receipt.text)
    assert f"{story}\n| {afterthought}" not in receipt.text


def test_a_question_about_a_battle_ends_when_its_report_has_stood(battle):
    battle.judge("submit", "saxons", "Anglia", "-", input="BATTLE Cotswold WINNER Wales", code=1)
    battle.ask("Cornubia", REPORT)
    battle.run(hours=47)
    assert battle.phase == "S651B"
    battle.run(hours=2)
    assert battle.phase != "S651B"
