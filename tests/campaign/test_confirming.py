"""No honest player is locked out, and nobody who is trying to join meets silence."""

import re

import pytest

from judge.campaign.letters import limits
from judge.campaign.letters.sender.yes_or_no import find_verdict
from judge.mail_types import Line
from tests.club import GM, STRANGER, address

ORDER = "A Edinburgh - Tayside"
ALIAS = "scot.land+games@example.test"


@pytest.mark.parametrize(
    ("verdict", "texts"),
    [
        (
            True,
            ["Yes", "yes please!", "Hi,\nYes, that was me.\nDan", "OK", "It's mine", "I confirm"],
        ),
        (True, ["Yep. Thanks, Dan", "Yes, I'd like to join", "Go ahead", "👍"]),
        (False, ["No", "No, that wasn't me", "Not mine, sorry", "Please ignore it"]),
        (
            None,
            ["Yes?", "Yes and no", "Yes, but not the fleet", "Yes\nbut not the fleet", "Thanks"],
        ),
        (None, ["What is this?\nYes", "Yes\nNo", "No idea", "Not sure", "Yes 2", "Did I"]),
    ],
)
def test_only_a_plain_answer_is_one(verdict, texts):
    found = [find_verdict(list(map(Line, text.split("\n")))) for text in texts]
    assert [each and each[1] for each in found] == [verdict] * len(texts)


def test_yes_confirms_and_no_drops_but_only_in_a_reply_to_the_request(saxons):
    welcome = saxons.last("Scotland")
    first = saxons.ask("Scotland", "F Glasgow - Argyll", to=None)
    second = saxons.ask("Scotland", ORDER, to=None)
    saxons.ask("Scotland", "Yes", to=welcome)
    assert "is dropped" in saxons.ask("Scotland", "No, not me", to=first).text
    assert "dealt with already" in saxons.ask("Scotland", "CONFIRM", to=first).text
    assert saxons.orders() == []
    saxons.ask("Scotland", "Yes please\nF Aberdeen H", to=second)
    assert saxons.orders() == [ORDER, "F Aberdeen STAND"]


def test_a_confirm_without_proof_has_the_request_repeated(saxons):
    saxons.ask("Scotland", ORDER, to=None)
    assert f"| {ORDER}" in saxons.ask("Scotland", "CONFIRM", to=None).text
    saxons.ask("Scotland", "CONFIRM")
    assert saxons.orders() == [ORDER]


@pytest.mark.parametrize("answers", [["Yes"], ["Eh?", "What?", "CONFIRM"], ["Hello?", "yes"]])
def test_a_joiner_is_answered_each_time_even_on_a_day_of_junk_mail(club, answers):
    club.judge("new", "saxons", "--game=heptarchy")
    for number in range(limits.MOST_ANSWERS_TO_STRANGERS):
        club.write(f"spam{number}", "Pills", to=None)
    club.ask(STRANGER, "JOIN saxons", to=None)
    assert "You are in saxons" in [club.ask(STRANGER, text) for text in answers][-1].text


def test_a_joiners_robot_is_not_answered_for_ever(club):
    club.judge("new", "saxons", "--game=heptarchy")
    club.ask(STRANGER, "JOIN saxons", to=None)
    for _ in range(limits.MOST_MAILS_TO_AN_APPLICANT + 2):
        club.write(STRANGER, "I am on the beach.")
        club.run()
    assert len(club.mails(STRANGER)) == 1 + limits.MOST_MAILS_TO_AN_APPLICANT


def test_the_gm_hears_when_more_ask_to_join_than_are_answered(club, monkeypatch):
    monkeypatch.setattr(limits, "MOST_APPLICATIONS", 1)
    for name in ("one", "two", "three"):
        club.write(name, "JOIN saxons", to=None)
    assert [mail.to for mail in club.run()] == [address("one"), GM]


def test_a_joiner_may_confirm_from_another_spelling(club):
    club.judge("new", "saxons", "--game=heptarchy")
    club.write(ALIAS, "Yes", to=club.ask(STRANGER, "JOIN saxons", to=None))
    assert any("You are in saxons" in mail.text for mail in club.run() if mail.to == STRANGER)


def test_one_who_writes_only_from_another_address_confirms_from_there_and_adds_it(saxons):
    def answer(text, to):
        saxons.write(ALIAS, text, to=to)
        return saxons.run()

    (request,) = answer(ORDER, saxons.last("Scotland"))
    receipt, offer = answer("CONFIRM\nF Glasgow - Argyll", request)
    assert {request.to, receipt.to, offer.to} == {address("Scotland")}
    assert saxons.orders() == [ORDER]
    assert all(f"| {each}" in offer.text for each in (f"ADDRESS ADD {ALIAS}", "F Glasgow - Argyll"))
    answer("Yes", offer)
    saxons.ask(ALIAS, "Yes")
    saxons.ask(ALIAS, "F Glasgow - Argyll")
    assert saxons.orders() == [ORDER, "F Glasgow - Argyll"]


def test_a_requests_token_proves_nothing_else_and_nothing_for_a_rival(saxons):
    request = saxons.ask("Scotland", ORDER, to=None)
    saxons.write("Wales", "CONFIRM", to=request)
    saxons.write(STRANGER, f"ADDRESS ADD {STRANGER}", to=request)
    assert STRANGER not in [mail.to for mail in saxons.run()]
    assert saxons.orders() == []


def test_the_gm_is_not_locked_out_by_another_spelling_either(saxons):
    for text in ("PAUSE", "Yes"):
        saxons.write("gm+club@example.test", text, to=saxons.last(GM))
        sent = saxons.run()
        assert any("Paused" in mail.subject for mail in sent) == (text == "Yes")


def test_a_reply_counts_though_the_provider_has_replaced_our_message_id(saxons):
    references = f"{saxons.last('Scotland').message['References']} <other@outlook.test>"
    headers = {"In-Reply-To": "<other@outlook.test>", "References": references}
    saxons.ask("Scotland", ORDER, to=None, headers=headers)
    assert saxons.orders() == [ORDER]


def test_a_dmarc_fail_holds_a_reply_only_if_its_domain_asks_and_then_the_gm_can_help(real_club):
    real_club.reconfigure("[imap]\n", '[imap]\nauthserv_id = "mx.example.test"\n')
    club = real_club.start()

    def fails(policy):
        verdict = f"mx.example.test; dmarc=fail (p={policy} dis=NONE) header.from=example.test"
        return {"Authentication-Results": verdict}

    club.ask("Scotland", ORDER, headers=fails("NONE"))
    club.ask("Scotland", "F Glasgow - Argyll", headers=fails("QUARANTINE"))
    club.ask("Scotland", "CONFIRM", headers=fails("QUARANTINE"))
    assert club.orders() == [ORDER]
    club.ask(GM, re.search(r"RELEASE \d+", club.last(GM).text)[0])
    assert club.orders() == [ORDER, "F Glasgow - Argyll"]
