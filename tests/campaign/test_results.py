"""Who is mailed a result, and what stands first in it."""

import re

import pytest

from tests.campaign import situations
from tests.club import GM, KINGDOMS, address
from tests.reports.kinds_of_mail import started


@pytest.fixture
def battle(kept):
    return kept(situations.a_battle)


def readers(mails):
    return sorted(mail.to.partition("@")[0] for mail in mails)


def verify(club, folder, mails):
    for number, mail in enumerate(mails):
        (folder / f"{number}.eml").write_bytes(mail.raw)
    return club.judge("verify", *sorted(folder.glob("*.eml")))


def test_a_result_starts_with_the_readers_own_news_and_ends_with_the_dice(battle):
    result = next(m for m in battle.mails("Cornubia") if "Result" in m.subject).text
    parts = ("- You attack Anglia in Cotswold", "are wanted", "Deadline", "WHAT HAPPENED")
    places = [result.index(each) for each in (*parts, "THE POSITION", "THE DICE")]
    assert (places, places[0] < 80) == (sorted(places), True)


def test_a_bystander_hears_of_minor_phases_with_its_next_result_and_it_verifies(battle, tmp_path):
    sent = battle.play(Cornubia="WINNER Cornubia", Anglia="AGREE")
    assert readers(m for m in sent if "Result" in m.subject) == ["anglia", "cornubia", "gm"]
    assert "Spring 651 battles had no part for you" in battle.ask("Wales", "WAIT").text
    battle.play()
    result = battle.last("Wales")
    assert re.findall(r"Seed of (\w+)", result.text) == ["S651B", "S651R"]
    assert "Cornubia wins in Cotswold" in result.text
    assert result.subject.endswith("Result of Spring 651 retreats")
    results = [mail for mail in battle.mails("Wales") if "Seed of" in mail.text]
    assert (len(results), "3 seeds" in verify(battle, tmp_path, results)) == (3, True)
    battle.play()
    assert re.findall(r"Seed of (\w+)", battle.last("Wales").text) == ["F651M"]


def test_a_member_who_asks_gets_every_result_at_once_and_only_once(battle):
    battle.ask("Wales", "Send me everything")
    assert "wales" in readers(battle.play(Anglia="CONCEDE"))
    battle.play()
    assert re.findall(r"Seed of (\w+)", battle.last("Wales").text) == ["S651R"]


def test_a_bystanders_reply_to_its_latest_mail_is_not_late(battle):
    battle.play(Anglia="CONCEDE")
    assert battle.ask("Wales", "NEXT TURN\nA Cardiff - Gwent").accepts_all


def test_a_bystander_is_told_of_what_it_missed_when_the_campaign_ends(battle):
    battle.play(Anglia="CONCEDE")
    battle.judge("finish", "saxons")
    battle.run()
    assert "Seed of S651B" in battle.last("Wales").text


@pytest.mark.parametrize("line", ["CORRECT Wales: A Cardiff - Gwent", "UNDO S651M"])
def test_a_correction_sends_each_person_one_mail_with_any_briefing_in_it(battle, line):
    battle.write(GM, line)
    sent = battle.run()
    assert sorted(mail.to for mail in sent) == sorted([GM, *map(address, KINGDOMS)])
    assert ("Play a game of Saga for" in battle.last("Anglia").text) == line.startswith("CORRECT")


def test_a_game_without_dice_shows_none_and_its_mails_still_verify(club, tmp_path):
    started(club, "diplomacy").play()
    mails = club.mails("France")
    assert not any(re.search("DICE|Seed|Commitment", mail.text) for mail in mails)
    assert "1 seed" in verify(club, tmp_path, mails)
    club.ask("France", "ROLL d6 for the honour")
    club.play()
    assert re.search("THE DICE.*d6 = ", club.last("France").text, re.S)
