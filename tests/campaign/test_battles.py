"""Battles by mail: reports, silence, disputes, dice and postponement."""

from datetime import timedelta

import pytest

from tests.campaign import situations
from tests.club import GM, address

REPORT = "BATTLE Cotswold WINNER Cornubia"
CONTRARY = "BATTLE Cotswold WINNER Anglia"


def fight(club, *options, **players):
    club.start(*options, **players)
    club.play(Anglia="A Oxford - Cotswold", Cornubia="A Bristol - Cotswold")
    return club


@pytest.fixture
def battle(kept):
    return kept(situations.a_battle)


def beaten(club):
    return list(club.show()["position"]["dislodged"])


def test_only_the_two_sides_are_briefed_and_only_they_can_report(battle):
    briefed = [mail.to for mail in battle.mails() if "Briefing for battle Cotswold" in mail.subject]
    assert briefed == [address("Anglia"), address("Cornubia")]
    assert "Only Cornubia and Anglia can speak" in battle.ask("Wales", REPORT).text


@pytest.mark.parametrize("answer", ["Agreed", REPORT, "I agree."])
def test_a_report_goes_to_the_opponent_whose_agreement_settles_it(battle, answer):
    battle.ask("Cornubia", REPORT)
    assert f"| {REPORT}" in battle.last("Anglia").text
    assert battle.show()["waiting_for"] == ["Anglia"]
    battle.ask("Anglia", answer)
    battle.run(hours=1)
    assert beaten(battle) == ["Anglia"]
    assert "(both sides agree)" in battle.last("Anglia").text


def test_an_unanswered_report_stands_48_hours_after_he_was_told_however_often_it_is_resent(battle):
    battle.ask("Cornubia", REPORT)
    told = battle.now
    battle.run(hours=24)
    battle.ask("Cornubia", REPORT)
    battle.now = told
    battle.run(hours=47, minutes=59)
    assert battle.phase == "S651B"
    battle.run(minutes=1)
    assert beaten(battle) == ["Anglia"]


def test_the_48_hours_do_not_run_while_the_opponents_mail_is_refused(real_club):
    club = fight(real_club)
    club.rig.rcpt_replies[address("Anglia")] = "450 4.2.0 later"
    club.ask("Cornubia", REPORT)
    club.run(hours=50)
    club.rig.rcpt_replies.clear()
    news = next(mail for mail in club.run(hours=1) if mail.to == address("Anglia"))
    assert f"{club.now + timedelta(hours=48):%B %Y, %H:%M}" in news.text
    club.run(hours=47)
    assert club.phase == "S651B"
    club.run(hours=1)
    assert beaten(club) == ["Anglia"]


@pytest.mark.parametrize("answer", ["DISPUTE Cotswold because we never played", CONTRARY])
def test_a_dispute_waits_for_the_gm_who_is_reminded_until_he_rules(battle, answer):
    battle.ask("Cornubia", REPORT)
    battle.ask("Anglia", answer)
    assert f'Cornubia wrote "{REPORT}"' in battle.last(GM).text
    assert battle.run(days=2) == []
    assert [mail.to for mail in battle.run(days=30)] == [GM]
    assert "Rule on it first" in battle.judge("adjudicate", "saxons", code=1)
    battle.ask(GM, f"RULE {CONTRARY}")
    battle.run(hours=1)
    assert beaten(battle) == ["Cornubia"]
    assert f"The GM ruled: {CONTRARY}." in battle.last("Wales").text


def test_a_dispute_goes_to_the_deputy_if_the_gm_is_a_party(club):
    fight(club, Anglia=["gm"])
    club.ask(GM, "DEPUTY wales@example.test")
    club.ask("Cornubia", REPORT)
    club.ask(GM, CONTRARY)
    assert "Battle Cotswold is disputed" in club.last("Wales").text
    assert "You are a party" in club.ask(GM, f"RULE {CONTRARY}").text
    club.ask("Wales", f"RULE {REPORT}")
    club.run(hours=1)
    assert beaten(club) == ["Anglia"]


def test_a_concession_needs_no_answer(battle):
    battle.ask("Anglia", "CONCEDE")
    battle.run(hours=1)
    assert beaten(battle) == ["Anglia"]


def test_dice_decide_when_both_sides_ask(battle):
    battle.ask("Anglia", "DICE")
    assert "| BATTLE Cotswold DICE" in battle.last("Cornubia").text
    battle.run(days=5)
    assert battle.phase == "S651B"
    battle.ask("Cornubia", "BATTLE Cotswold DICE")
    battle.run(hours=1)
    assert "Dice for Cotswold" in battle.last("Anglia").text


def test_the_deadline_is_put_off_when_both_sides_ask(battle):
    deadline = battle.deadline
    battle.ask("Anglia", "POSTPONE")
    battle.ask("Anglia", "POSTPONE")
    assert battle.deadline == deadline
    battle.ask("Cornubia", "POSTPONE")
    assert battle.deadline == deadline + timedelta(days=14)


def test_an_unplayed_battle_is_diced_only_a_day_after_a_warning(battle):
    warnings = battle.run(days=40)
    assert ["decided by dice" in mail.text for mail in warnings] == [True, True]
    battle.run(hours=23)
    assert battle.phase == "S651B"
    battle.run(hours=1)
    assert "Dice for Cotswold" in battle.last("Anglia").text


def test_with_unplayed_wait_the_gm_is_told_instead(club):
    fight(club, "unplayed=wait")
    club.run(days=40)
    club.run(days=40)
    assert ("has not been played in time" in club.last(GM).text, club.phase) == (True, "S651B")


def test_with_dice_battles_there_is_no_phase_of_battles(club):
    fight(club, "battles=dice")
    assert ("Dice for Cotswold" in club.last("Wales").text, club.phase) == (True, "S651R")


def test_a_retreat_sent_with_the_report_saves_a_deadline(battle):
    battle.ask("Anglia", f"{REPORT}\nRETREAT Cotswold TO Somerset")
    assert "Somerset" not in battle.last("Cornubia").text
    battle.ask("Cornubia", "AGREE")
    battle.run(hours=1)
    assert (battle.phase, "A Somerset" in battle.units("Anglia")) == ("F651M", True)


@pytest.mark.parametrize(
    ("sender", "line"), [("Anglia", "AWAY UNTIL 24 January"), (GM, "EXTEND 6 days")]
)
def test_a_report_does_not_stand_during_a_holiday_or_an_extension(battle, sender, line):
    battle.ask(sender, line)
    battle.ask("Cornubia", REPORT)
    battle.run(days=19)
    assert battle.phase == "S651B"
    battle.run(days=2)
    assert beaten(battle) == ["Anglia"]


def test_a_gm_who_is_a_party_cannot_get_round_his_opponent_or_his_deputy(club):
    fight(club, Anglia=["gm"])
    club.ask(GM, "DEPUTY wales@example.test")
    assert "must have its 48 hours" in club.ask(GM, f"{CONTRARY}\nRUN S651B").text
    club.ask("Wales", f"RULE {REPORT}\nRUN S651B")
    assert "You are a party" in club.ask(GM, f"CORRECT {CONTRARY}").text
    assert beaten(club) == ["Anglia"]


def test_an_undone_phase_of_battles_waits_for_new_reports(battle):
    battle.play(Anglia=REPORT, Cornubia=REPORT)
    battle.ask(GM, "UNDO S651B")
    battle.run(days=3)
    assert (battle.phase, battle.show()["waiting_for"]) == ("S651B", ["Anglia", "Cornubia"])


def test_there_is_nothing_to_agree_to_until_the_other_side_has_reported(battle):
    battle.write("Anglia", "AGREE")
    (receipt,) = battle.run()
    assert "no report to agree to" in receipt.text


def test_status_gives_the_battles_and_the_deadline_once(saxons):
    saxons.play(Anglia="A Oxford - Cotswold", Cornubia="A Bristol - Cotswold")
    text = saxons.ask("Anglia", "STATUS").text
    assert (text.count("Your battles"), text.count("Deadline:")) == (1, 1)
