"""Every command that the judge advises works as it is written."""

import re
import shutil
from pathlib import Path

import pytest

from judge.campaign.commands.registry import VERBS
from tests.campaign import situations
from tests.club import GM, STRANGER, address

ROOT = Path(__file__).parents[2]
KEYWORDS = "|".join(sorted({verb.keyword for verb in VERBS.values()} | {"BATTLE"}))
SHOWN = re.compile(rf"(?m)^\| ((?:{KEYWORDS})\b.*)")
# Such as "send RELEASE 12 or DISCARD 12." A blank to be filled in is described after "and".
TOLD = re.compile(
    rf"(?:[Ss]end|[Rr]eply|or) ((?:{KEYWORDS})\b(?: [A-Z0-9]\w*)*+)(?=[.,]| to | or | for )"
)
REPORT = "BATTLE Cotswold WINNER Cornubia"


def digest(club, **later):
    club.run(**later)
    return next(mail for mail in reversed(club.mails(GM)) if "holding up" in mail.subject)


def a_dispute(kept):
    club = kept(situations.a_battle)
    club.say("Cornubia", REPORT)
    club.say("Anglia", "DISPUTE")
    return club, digest(club)


def a_dispute_with_no_figures(kept):
    club = kept(situations.a_siege_battle)
    club.say("Blue", "I won")
    club.say("Red", "I won")
    return club, digest(club)


def figures_with_no_winner(kept):
    club = kept(situations.a_siege_battle)
    club.say("Blue", "LOSSES Talbot 1000 OF 12000")
    return club, digest(club, days=15)


def a_dispute_over_a_roster(kept):
    club = kept(situations.a_dragon_battle)
    club.say("Elves", "I won")
    club.say("Dwarves", "DISPUTE")
    return club, digest(club)


def a_report_to_answer(kept):
    club = kept(situations.a_siege_battle)
    return club, club.say("Blue", "I won")["red"]


def a_briefing(kept):
    club = kept(situations.a_battle)
    return club, club.last("Anglia")


def a_late_dispute(kept):
    club = kept(situations.a_siege_battle)
    club.play(Blue="BATTLE Coventry WINNER Talbot", Red="AGREE")
    return club, club.say("Red", "BATTLE Coventry DISPUTE")["gm"]


def an_order_in_doubt(kept):
    club = kept(situations.drafted)
    club.say("Red", "Percy to York probably")
    return club, digest(club, days=6, hours=1)


def a_deserted_phase(kept):
    club = kept(situations.drafted)
    return club, digest(club, days=9)


def a_long_pause(kept):
    club = kept(situations.drafted)
    club.say(GM, "PAUSE")
    return club, digest(club, days=15)


def a_letter_that_was_not_confirmed(kept):
    club = kept(situations.drafted)
    club.say("Blue", "READY")
    club.say("Red", "Percy: MARCH York", to=None)
    return club, digest(club, days=7, hours=1)


def a_newcomer(kept):
    club = kept(situations.drafted)
    club.say(STRANGER, "JOIN roses", to=None)
    return club, club.say(STRANGER, "CONFIRM")["gm"]


def an_invitation(kept):
    club = a_newcomer(kept)[0]
    club.say("Red", "RESIGN")
    return club, next(mail for mail in club.mails(STRANGER) if "take over" in mail.subject)


def a_reminder(kept):
    club = kept(situations.drafted)
    return club, next(mail for mail in club.run(days=6, hours=1) if mail.to == address("Red"))


def orders_ahead(kept):
    club = kept(situations.drafted)
    return club, club.ask("Red", "Next year\nPercy to York")


SITUATIONS = [
    *(a_dispute, a_dispute_with_no_figures, figures_with_no_winner, a_dispute_over_a_roster),
    *(a_report_to_answer, a_briefing, a_late_dispute, an_order_in_doubt, a_deserted_phase),
    *(a_long_pause, a_letter_that_was_not_confirmed, a_newcomer, an_invitation, a_reminder),
    orders_ahead,
]


@pytest.mark.parametrize("situation", SITUATIONS, ids=lambda each: each.__name__)
def test_each_command_in_a_mail_is_accepted_when_sent_back(kept, tmp_path, situation):
    club, mail = situation(kept)
    advice = dict.fromkeys(SHOWN.findall(mail.text) + TOLD.findall(mail.text))
    assert advice.keys() - {"HELP"}
    database, copy = club.path / "state" / "judge.db", tmp_path / "copy.db"
    shutil.copy(database, copy)
    for line in advice:
        shutil.copy(copy, database)
        club.forget_mail()
        receipt = club.ask(mail.to, line, to=mail)
        assert receipt.accepts_all, receipt


def test_a_reserve_can_take_a_seat_with_a_plain_yes(kept):
    club, invitation = an_invitation(kept)
    assert "Red is yours" in club.ask(STRANGER, "Yes please!", to=invitation).text


def test_no_text_of_the_judges_advises_a_word_that_is_no_command():
    files = [*(ROOT / "templates").glob("*.txt"), *(ROOT / "judge" / "campaign").rglob("*.py")]
    texts = "\n".join(path.read_text() for path in files)
    advised = set(re.findall(r"(?:[Ss]end|[Uu]se|[Rr]eply(?: with)?) ([A-Z]{2,})\b", texts))
    answers = {"YES", "NO", "AGREE", "DISPUTE", "CONCEDE", "DICE", "POSTPONE"}
    assert len(advised) > 15
    assert advised - set(KEYWORDS.split("|")) - answers == set()
