"""No mail is lost to a provider, and no deadline passes while it holds the mail up."""

from datetime import timedelta

import pytest

from tests.club import GM, JUDGE, KINGDOMS, STRANGER, address
from tests.flaky_proxy import FlakyProxy

ORDER = "A Edinburgh - Tayside"
EVERYBODY = sorted([GM, *map(address, KINGDOMS)])
UNKNOWN_WORDS = "550 5.7.1 Refused, see our terms"
QUOTA = "You have reached a limit for sending mail. Your message was not sent."


@pytest.fixture
def founded(real_club):
    """Its welcomes have yet to leave."""
    players = [f"--player={seat}={address(seat)}" for seat in KINGDOMS]
    real_club.judge("new", "saxons", "--game=heptarchy", "--option=maps=no", *players)
    real_club.rig.bounce_time = lambda: real_club.now
    return real_club


def welcomed(club):
    return sorted(mail.to for mail in club.mails() if "Welcome" in mail.subject)


def to_gm(club):
    return [mail for mail in club.mails(GM) if "Welcome" not in mail.subject]


def assert_starts_now(club):
    assert welcomed(club) == EVERYBODY
    assert club.deadline == club.now + timedelta(days=7)
    day = f"Deadline: {club.deadline:%A} {club.deadline.day} {club.deadline:%B}"
    assert all(day in m.text for m in club.mails() if "Welcome" in m.subject and m.to != GM)
    (word,) = to_gm(club)
    assert "could not send" in word.subject
    return word


@pytest.mark.parametrize(
    "reply", ["550 5.4.6 Unusual sending activity", UNKNOWN_WORDS, "451 4.7.0 Try again later"]
)
def test_a_blocked_account_loses_no_welcome_and_starts_no_deadline(founded, reply):
    founded.rig.block = reply
    assert [founded.run(code=1, days=days) for days in (0, 5, 5)] == [[]] * 3
    founded.rig.block = None
    assert founded.run(minutes=30) == []
    founded.run(minutes=30)
    assert reply in assert_starts_now(founded).text


def test_a_block_that_blames_every_recipient_is_known_by_the_gms_refusal(founded):
    founded.rig.block = "550 5.1.1 No such user"
    founded.run(code=1)
    founded.rig.block = None
    founded.run(hours=1)
    assert_starts_now(founded)


@pytest.mark.parametrize("words", [QUOTA, UNKNOWN_WORDS])
def test_mail_that_is_taken_and_then_bounced_goes_again(founded, words):
    founded.rig.bounce_with = words
    for _ in range(2):
        founded.run(hours=1)
        founded.run(code=1)
    founded.rig.bounce_with = None
    founded.run(days=9)
    assert words in assert_starts_now(founded).text
    assert founded.phase == "S651M"


def test_bounces_that_are_fetched_hours_apart_are_the_accounts_if_nothing_went_between(founded):
    rig = founded.rig
    rig.bounce_with = UNKNOWN_WORDS
    founded.run()
    rig.bounce_with = None
    later = [(path.read_bytes(), path.unlink())[0] for path in rig.files(JUDGE)[1:]]
    with FlakyProxy(rig.smtp_port) as proxy:
        founded.reconfigure(f"port = {rig.smtp_port}", f"port = {proxy.port}")
        proxy.fail("drop", after=0)
        founded.run(code=1)
        for bounce in later:
            founded.post(bounce)
        founded.run(code=1, hours=2)
        proxy.heal()
        founded.run(hours=2)
    assert welcomed(founded) == EVERYBODY
    assert not any("is not arriving" in mail.subject for mail in to_gm(founded))


def test_one_refused_receipt_stops_a_running_clock_and_the_time_is_given_back(real_club):
    club = real_club.start()
    deadline = club.deadline
    club.rig.block = UNKNOWN_WORDS
    club.write("Scotland", ORDER)
    club.run(code=1, days=5)
    club.run(code=1, days=4)
    club.rig.block = None
    sent = club.run(hours=1)
    club.run()
    assert (club.phase, club.deadline) == ("S651M", deadline + timedelta(days=5))
    assert sorted(mail.to for mail in sent if "A new deadline" in mail.subject) == EVERYBODY
    assert ["Receipt" in mail.subject for mail in club.mails("Scotland")].count(True) == 1
    assert not any("not arriving" in mail.subject for mail in sent)


@pytest.mark.parametrize(
    ("seats", "reply"), [(["Anglia", "Cornubia"], "550 5.1.1 Unknown"), (["Wales"], UNKNOWN_WORDS)]
)
def test_dead_addresses_stop_nothing_and_get_their_mail_when_the_gm_says(founded, seats, reply):
    founded.rig.rcpt_replies |= dict.fromkeys(map(address, seats), reply)
    founded.run()
    deadline = founded.now + timedelta(days=7)
    words = to_gm(founded)
    assert all(f"| RESEND {seat}" in word.text for seat, word in zip(seats, words, strict=True))
    founded.rig.rcpt_replies.clear()
    founded.judge("resend", "saxons")
    founded.run(days=1)
    assert (welcomed(founded), founded.deadline) == (EVERYBODY, deadline)


def test_two_addresses_that_are_refused_in_a_sound_account_hold_up_only_for_a_while(founded):
    founded.rig.rcpt_replies |= dict.fromkeys(map(address, KINGDOMS[:2]), UNKNOWN_WORDS)
    founded.run(code=1)
    founded.run(hours=1)
    assert len(welcomed(founded)) == 6
    founded.run(days=3)
    assert sum("not arriving" in mail.subject for mail in to_gm(founded)) == 2
    founded.ask("Scotland", ORDER)
    founded.run(days=9)
    assert (founded.phase, founded.deadline) == ("F651M", founded.now + timedelta(days=7))


def test_the_gms_mail_is_kept_while_his_own_mailbox_is_full(founded):
    founded.rig.rcpt_replies[GM] = "552 5.2.2 Mailbox full"
    founded.run(code=1)
    founded.ask("Scotland", ORDER)
    founded.rig.rcpt_replies.clear()
    founded.run(hours=1)
    assert welcomed(founded) == EVERYBODY


def test_forgeries_neither_pause_the_outbox_nor_buy_time(real_club):
    club = real_club.start()
    club.rig.bounce_time, deadline = lambda: club.now, club.deadline
    club.run(days=5)
    club.rig.bounce(address("Wales"), club.last("Wales").raw, QUOTA)
    club.rig.bounce(address("Mercia"), b"", QUOTA)
    for name in ("one", "two"):
        club.rig.rcpt_replies[address(name)] = UNKNOWN_WORDS
        club.write(name, "JOIN saxons", to=None)
    club.ask("Scotland", ORDER)
    club.run(hours=1)
    assert club.deadline == deadline


def test_a_player_has_his_own_mail_again_under_a_new_id_and_nobody_elses(saxons):
    welcome = saxons.last("Scotland")
    saxons.write("Scotland", "Resend Wales please")
    copy, receipt = saxons.run()
    assert (copy.to, copy.text, receipt.to) == (welcome.to, welcome.text, welcome.to)
    assert copy.id != welcome.id
    saxons.ask("Scotland", ORDER, to=copy)
    assert saxons.orders() == [ORDER]


def test_a_gm_who_plays_gets_none_of_the_mail_that_he_has_sent_again(club):
    club.start(Scotland=["gm"])
    welcome = club.last("Wales")
    club.write(GM, f"RESEND TO Wales\nRESEND {STRANGER}")
    copy, receipt = club.run()
    assert (copy.to, copy.text, receipt.to) == (welcome.to, welcome.text, GM)
    assert "is not in saxons" in receipt.text
    club.judge("replace", "saxons", "Wales", "WITH", "new@example.test")
    club.run()
    club.judge("resend", "saxons", "ALL")
    sent = club.run()
    assert [mail.subject for mail in sent if mail.to == GM] == [club.mails(GM)[0].subject]
    assert [m.to for m in sent if "Wales:" in m.subject] == ["new@example.test"]
    assert "had mail sent again to Wales" in club.play()[0].text


def unreadable(club, text):
    club.write("Scotland", text)
    club.rig.files(JUDGE)[-1].chmod(0)


def test_a_letter_that_the_server_will_not_give_holds_play_up_for_a_day(real_club):
    club = real_club.start()
    unreadable(club, ORDER)
    club.write("Wales", "A Cardiff - Gwent")
    word, receipt = club.run(code=1, days=9)
    assert (word.to, "could not be fetched" in word.subject) == (GM, True)
    assert receipt.to == address("Wales")
    assert (club.run(code=1, hours=23), club.phase) == ([], "S651M")
    club.run(hours=1)
    assert "A Gwent" in club.units("Wales")


def test_such_a_letter_counts_as_of_its_arrival_if_it_comes_after_all(real_club):
    club = real_club.start()
    unreadable(club, ORDER)
    club.run(code=1, days=9)
    club.rig.files(JUDGE)[-1].chmod(0o600)
    club.run()
    assert "A Tayside" in club.units("Scotland")


def test_its_writer_is_asked_to_send_it_again_if_he_is_known(real_club):
    club = real_club.start()
    club.write("Scotland", "poison")
    with FlakyProxy(club.rig.imap_port) as proxy:
        proxy.fail("drop", on=b"poison")
        club.reconfigure(
            f'{club.rig.imaps_port}\nsecurity = "tls"', f'{proxy.port}\nsecurity = "none"'
        )
        club.run(code=1)
        word, request = club.run(code=1)
    assert (word.to, f"from {address('Scotland')}" in word.text) == (GM, True)
    assert (request.to, "send it again" in request.text) == (address("Scotland"), True)


def test_many_such_letters_are_an_outage(real_club):
    club = real_club.start()
    club.ask("Wales", "A Cardiff - Gwent")
    for number in range(4):
        unreadable(club, f"Letter {number}")
    assert [len(club.run(code=1, days=9)) for _ in range(2)] == [1, 0]
    assert club.phase == "S651M"


def test_strangers_in_junk_get_no_answer_unless_they_name_a_campaign(real_club):
    club = real_club.start()
    for text in ("Cheap pills", "JOIN now"):
        club.post(club.letter(STRANGER, text, to=None), folder="Junk")
    assert club.run() == []
    club.post(club.letter(STRANGER, "JOIN saxons", to=None), folder="Junk")
    assert [mail.to for mail in club.run()] == [STRANGER]
