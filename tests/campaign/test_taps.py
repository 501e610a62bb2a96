"""A button opens a letter that is sound as it stands, and that is its own proof."""

import re
import shutil

import pytest

from judge.games import game_names
from tests.campaign import situations
from tests.club import GM, KINGDOMS
from tests.reports.kinds_of_mail import advice, started

MOST_PHASES = 12


def each_tap(club, mail, folder):
    """The answer to each of its buttons, as if it were the only one tapped."""
    database, copy = club.path / "state" / "judge.db", folder / "copy.db"
    shutil.copy(database, copy)
    for label in mail.buttons:
        yield label, club.tap(mail, label)
        shutil.copy(copy, database)
        club.forget_mail()


@pytest.mark.parametrize("game", game_names())
def test_in_every_kind_of_phase_each_button_is_accepted_unchanged(club, tmp_path, game):
    started(club, game)
    mails, seen = club.mails(), set()
    for _ in range(MOST_PHASES):
        kind = "".join(filter(str.isalpha, club.phase))
        if kind not in seen and (mail := next((m for m in mails if m.buttons), None)):
            seen.add(kind)
            for label, answer in each_tap(club, mail, tmp_path):
                assert (answer.accepts_all, "IGNORED" in answer.text) == (True, False), (
                    label,
                    answer,
                )
        if len(seen) == 3 or club.show()["outcome"]:
            break
        mails = club.play(**advice(club))
    assert len(seen) >= 2


def test_a_gap_that_is_filled_in_counts_and_one_that_is_half_filled_is_asked_about(kept):
    club = kept(situations.a_siege_battle)
    briefing = club.last("Blue")
    assert "| LOSSES Talbot 300 OF 8000" in club.tap(briefing, "I won", 300, 8000).text
    assert "REFUSED" in club.tap(briefing, "I won", 300, 8000, 500).text


def test_a_roster_is_filled_in_from_the_button_and_agreed_to_with_the_other(kept):
    club = kept(situations.a_dragon_battle)
    assert "A draw" not in club.last("Elves").buttons
    club.tap(club.last("Elves"), "I won", *[4] * 20)
    assert "is settled" in club.tap(club.last("Dwarves"), "Agree", *[2] * 20).text


def test_each_suggestion_files_its_order_and_closes_its_question(saxons, tmp_path):
    question = saxons.ask("Scotland", "A Edinburgh - Tayside maybe")
    filed = {
        label: (saxons.orders(), "DOUBT" in answer.text)
        for label, answer in each_tap(saxons, question, tmp_path)
    }
    order = "A Edinburgh - Tayside"
    assert filed == {order: ([order], False), "Leave it out": ([], False)}


def test_an_offer_and_a_held_letter_are_each_settled_by_a_tap(saxons):
    held = saxons.say("Scotland", "A Edinburgh - Tayside", to=None)["scotland"]
    saxons.tap(held, "Confirm the letter below")
    assert saxons.orders() == ["A Edinburgh - Tayside"]
    offer = saxons.ask("Wales", "I'm on holiday until 20 January")
    assert "Wales is away" in saxons.tap(offer, next(iter(offer.buttons))).text


def test_a_date_is_agreed_and_a_dispute_ruled_on_by_taps(kept):
    club = kept(situations.a_battle)
    briefings = {seat: club.last(seat) for seat in ("Anglia", "Cornubia")}
    proposal = club.say("Anglia", "Can you play on Thursday at 7pm?")["cornubia"]
    assert "arranged for Thursday" in club.tap(proposal, "Thursday 9 January at 19:00").text
    club.tap(briefings["Anglia"], "I won")
    club.tap(club.last("Cornubia"), "Dispute")
    club.tap(club.last(GM), "RULE BATTLE Cotswold WINNER Cornubia")
    club.run(hours=2)
    assert "Cornubia wins in Cotswold (the GM's ruling)" in club.last("Cornubia").text


def test_another_players_link_proves_nothing(saxons):
    token = re.search("ref-[a-z0-9]+", saxons.last("Scotland").buttons["Order form"])[0]
    saxons.write("Wales", "READY", to=None, subject=f"[saxons] Ready {token}")
    assert {mail.to for mail in saxons.run() if "Receipt" in mail.subject} == set()


def test_no_link_or_token_reaches_press_or_the_record(saxons):
    link = saxons.last("Scotland").buttons["Order form"]
    token = link.partition("ref-")[2][:20]
    sent = saxons.say("Scotland", f"BROADCAST: Look at this {link}")
    saxons.play()
    record = [each.read_bytes() for each in (saxons.path / "state/archive/saxons").glob("*.*")]
    assert not any(token.encode() in each for each in (*record, sent["wales"].raw))
    assert not any(b'href="mailto' in each or b'href=3D"mailto' in each for each in record)


def test_a_year_is_played_by_real_mail_and_tapped_links_alone(real_club):
    club = real_club.start()
    moves = {
        "Anglia": ("A Oxford STAND", "A Oxford - Cotswold"),
        "Cornubia": ("A Bristol STAND", "A Bristol - Cotswold"),
        "Scotland": ("A Edinburgh STAND", "A Edinburgh - Southern Uplands"),
    }
    fall = {"Scotland": ("A Southern Uplands STAND", "A Southern Uplands - Dumfries")}

    def forms(changes):
        for seat in KINGDOMS:
            club.tap(club.last(seat), "Order form", change=changes.get(seat))
        club.run(hours=2)

    forms(moves)
    club.tap(club.last("Cornubia"), "I won")
    club.tap(club.last("Anglia"), "Agree")
    club.run(hours=2)
    club.tap(club.last("Anglia"), "Cotswold to Oxford")
    club.run(hours=2)
    forms(fall)
    club.tap(club.last("Scotland"), "Order form")
    club.run(hours=2)
    assert club.phase == "S652M"
    assert ("A Cotswold" in club.units("Cornubia"), len(club.units("Scotland"))) == (True, 4)
    assert club.judge("verify", "saxons").startswith("All is in order")
