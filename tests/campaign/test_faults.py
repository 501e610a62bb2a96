"""Whatever goes wrong, nothing is lost or applied twice, and the GM is told once."""

import errno
import sqlite3
import subprocess
import sys
from datetime import timedelta

import pytest
import sqlalchemy as sa

from judge.admin import doctor
from judge.campaign.core.home import locked
from judge.campaign.letters import handling, opening
from judge.mail import imap
from judge.store import database
from tests.club import GM, JUDGE, KINGDOMS, RealClub, address
from tests.flaky_proxy import FlakyProxy

ORDER = "A Edinburgh - Tayside"


@pytest.mark.parametrize("how", ["drop", "stall"])
def test_no_phase_is_played_while_the_mailbox_cannot_be_read(real_club, monkeypatch, how):
    club = real_club.start()
    club.ask("Wales", "A Cardiff - Gwent")
    club.write("Scotland", ORDER)
    with FlakyProxy(club.rig.imaps_port) as proxy:
        club.reconfigure(str(club.rig.imaps_port), str(proxy.port))
        proxy.fail(how, after=2500)
        with monkeypatch.context() as patch:
            patch.setattr(imap, "OPERATION_SECONDS", 0.3)
            (warning,) = club.run(code=1, days=20)
            assert (warning.to, "The IMAP server" in warning.text) == (GM, True)
            assert club.run(code=1, hours=1) == []
            assert "IMAP server" in club.judge("adjudicate", "saxons", code=1)
        assert club.phase == "S651M"
        proxy.heal()
        club.run()
    assert "A Tayside" in club.units("Scotland")


def test_mail_waits_out_an_smtp_outage_and_then_the_phase_gets_its_full_time(real_club):
    club = real_club.start()
    club.reconfigure(f"port = {club.rig.smtp_port}", f"port = {club.rig.imap_port}  # wrong")
    club.reconfigure('"starttls"', '"tls"  # wrong')
    club.write("Scotland", ORDER)
    for _ in range(3):
        assert club.run(code=1, days=10) == []
    club.configure("proof")
    sent = club.run()
    assert (club.phase, club.deadline) == ("F651M", club.now + timedelta(days=7))
    assert all("Deadline: Wednesday 12 February" in m.text for m in sent if "Result" in m.subject)
    assert sum("could not send" in mail.subject for mail in sent) == 1


def test_a_letter_in_junk_counts_and_a_renumbered_mailbox_repeats_nothing(real_club):
    club = real_club.start()
    club.post(club.letter("Scotland", ORDER), folder="Junk")
    club.write("Wales", "A Cardiff - Gwent")
    assert len(club.run()) == 2
    club.rig.renumber(JUDGE)
    club.write("Wales", "A Cardiff - Powys")
    assert len(club.run()) == 1
    assert (club.orders(), club.orders("Wales")) == ([ORDER], ["A Cardiff - Powys"])


def test_mail_from_before_the_first_campaign_is_left_alone(real_club):
    real_club.write("stranger", "Old news", to=None, arrived=real_club.now - timedelta(days=3))
    assert len(real_club.start().mails()) == 8


def test_a_refused_recipient_holds_nobody_else_up_and_the_gm_is_told_once(real_club):
    real_club.rig.rcpt_replies[address("Wales")] = "550 5.1.1 No such user"
    club = real_club.start()
    club.ask("Scotland", ORDER)
    club.play()
    (warning,) = (mail for mail in club.mails(GM) if "not arriving" in mail.subject)
    assert "who plays Wales in saxons" in warning.text
    club.ask("Scotland", "READY")
    club.run(days=8)
    assert club.phase == "S652M"


def test_a_mail_refused_for_now_is_sent_later_and_only_once(real_club):
    real_club.rig.data_replies.append("451 4.3.0 later")
    club = real_club.start()
    assert (club.mails("Anglia"), club.run(minutes=5)) == ([], [])
    assert [mail.to for mail in club.run(minutes=15)] == [address("Anglia")]
    assert club.deadline == club.now + timedelta(days=7)


def test_a_quota_pauses_the_outbox_and_then_results_go_first(real_club):
    club = real_club.start()
    club.rig.data_replies.append("550 5.4.5 Daily user sending limit exceeded")
    club.write("Scotland", ORDER)
    club.write(GM, "RUN S651M")
    assert (club.run(code=1), club.run(minutes=30)) == ([], [])
    subjects = [mail.subject for mail in club.run(minutes=30)]
    assert ["Result" in subject for subject in subjects] == [True] * 8 + [False] * 3
    assert "could not send" in subjects[-1]


def test_a_bounce_is_reported_to_the_gm_once_and_a_made_up_one_never(saxons):
    def bounce(number, message_id, recipient):
        return (
            f"From: MAILER-DAEMON@example.test\nReturn-Path: <>\nMessage-ID: <b{number}@x>\n"
            f"X-Failed-Recipients: {recipient}\nSubject: Mail delivery failed\n\n"
            f"550 5.1.1 No such user\n\nMessage-ID: {message_id}\n\n{ORDER}\n"
        ).encode()

    saxons.post(bounce(1, "<unknown@x>", "nobody@example.test"))
    assert saxons.run() == []
    for number in (2, 3):
        saxons.post(bounce(number, saxons.last("Scotland").id, address("Scotland")))
    (warning,) = saxons.run()
    assert (warning.to, warning.subject) == (GM, "Mail to scotland@example.test is not arriving")
    assert ("ref-" in warning.text.partition("refused")[2], saxons.orders()) == (False, [])


def test_oauth2_runs_a_campaign_through_token_command(start_rig, new_club):
    club = new_club(RealClub, start_rig(extra_conf="auth_mechanisms = xoauth2"))
    club.reconfigure('password_file = "password"', 'token_command = "cat password"')
    club.start().ask("Scotland", ORDER)
    assert ({mechanism for mechanism, _ in club.rig.logins}, club.orders()) == (
        {"XOAUTH2"},
        [ORDER],
    )


def test_a_full_disk_ends_the_run_with_nothing_lost(real_club, monkeypatch):
    club = real_club.start()
    club.write("Scotland", f"{ORDER}\n" + "Long-winded chat.\n" * 1500)
    configure = database._configure

    def with_no_room(connection):
        configure(connection)
        connection.execute("PRAGMA max_page_count=1")

    with monkeypatch.context() as patch:
        patch.setattr(database, "_configure", with_no_room)
        (alarm,) = club.run(code=1)
        assert (alarm.to, "disk is full" in alarm.text) == (GM, True)
        for _ in range(4):
            assert club.run(code=1) == []
    assert len(club.run()) == 1
    assert club.orders() == [ORDER]


def test_storage_faults_are_not_counted_against_the_letter_being_read(saxons, monkeypatch):
    def full(*args):
        raise sa.exc.OperationalError("", None, sqlite3.OperationalError("disk is full"))

    saxons.write("Scotland", ORDER)
    with monkeypatch.context() as patch:
        patch.setattr(handling, "obey", full)
        for _ in range(5):
            saxons.run(code=1)
    saxons.run()
    assert saxons.orders() == [ORDER]


def test_an_outbox_folder_that_cannot_be_written_loses_no_mail(saxons, monkeypatch):
    def full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    saxons.write("Scotland", ORDER)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        assert "No space left on device" in saxons.judge("run", code=1)
    assert [mail.to for mail in saxons.run()] == [address("Scotland")]


def test_a_run_that_finds_another_at_work_leaves_quietly(saxons):
    saxons.write("Scotland", ORDER)
    with locked(saxons.path):
        assert saxons.run() == []
    assert len(saxons.run()) == 1


def test_processes_that_run_at_once_apply_each_letter_once(saxons):
    for seat in KINGDOMS:
        saxons.write(seat, "ROLL d6")
    command = [
        sys.executable,
        "-m",
        "judge",
        "--home",
        saxons.path,
        "run",
        "--now",
        saxons.now.isoformat(),
    ]
    runs = [subprocess.Popen(command) for _ in range(3)]
    assert [run.wait() for run in runs] == [0, 0, 0]
    rolls = [mail.subject for mail in saxons.mails(GM) if "Roll" in mail.subject]
    assert rolls == [f"[saxons] Roll {number}" for number in range(1, 8)]


class Killed(BaseException):
    pass


@pytest.mark.parametrize(("fault", "runs"), [(RecursionError, 1), (Killed, 4)])
def test_a_letter_that_crashes_the_reader_is_set_aside_and_holds_its_campaign(
    saxons, monkeypatch, fault, runs
):
    read_letter = opening.read_letter

    def fragile(arrival, *args):
        if b"poison" in arrival.raw:
            raise fault
        return read_letter(arrival, *args)

    saxons.write("Scotland", f"poison\n{ORDER}")
    saxons.write("Wales", "A Cardiff - Gwent")
    with monkeypatch.context() as patch:
        patch.setattr(opening, "read_letter", fragile)
        for _ in range(runs - 1):
            with pytest.raises(Killed):
                saxons.run()
        sent = saxons.run(code=1)
        assert [mail.to for mail in sent] == [address("Wales"), GM]
        assert "Send RELEASE 1 or DISCARD 1" in sent[1].text
        saxons.run(days=9)
        assert saxons.phase == "S651M"
    saxons.write(GM, "RELEASE 1")
    saxons.run()
    assert "A Tayside" in saxons.units("Scotland")


def test_a_campaign_that_cannot_go_on_is_set_aside_and_the_others_do(club, monkeypatch):
    club.start(name="north").ask("Scotland", ORDER)
    club.start(name="peru", game="alto-peru", seats=["Royalists", "Patriots"])
    club.all_say("DICE")
    phase = club.phase
    with monkeypatch.context() as patch:
        patch.setattr("judge.games.heptarchy.Heptarchy.resolve", None)
        digest = club.run(code=1, days=9)[-1]
    assert club.phase != phase
    assert (digest.to, "TypeError" in digest.text) == (GM, True)
    club.name = "north"
    club.run()
    assert club.phase == "S651M"
    club.judge("resume", "north")
    club.run(days=9)
    assert "A Tayside" in club.units("Scotland")


@pytest.fixture
def live_club(rig, tmp_path):
    return RealClub(tmp_path, rig)


def test_the_doctor_passes_a_sound_home_and_its_test_mail_is_never_answered(live_club):
    report = live_club.start().judge("doctor")
    subjects = [
        "Settings",
        "Fetching",
        "Sending",
        "Round trip",
        "Database",
        "Outbox",
        "Clock",
        "Last run",
        "Campaigns",
    ]
    assert [line.partition(":")[0] for line in report.splitlines()] == [
        *(f"ok   {s}" for s in subjects),
        "note Your reply",
    ]
    assert live_club.run() == []


def test_the_doctor_names_each_failure_with_its_cure(live_club, monkeypatch):
    club = live_club
    club.judge("new", "saxons", "--game=heptarchy")
    assert "FAIL Last run: The judge has not run yet. Have `judge run`" in club.judge(
        "doctor", code=1
    )
    club.judge("run", "--now", "2099-01-01")
    assert "FAIL Clock: The last run was on Thursday 1 January 2099" in club.judge("doctor", code=1)

    monkeypatch.setattr(doctor, "ROUND_TRIP_SECONDS", 0.1)
    club.reconfigure(f'address = "{JUDGE}"', 'address = "stranger@example.test"')
    assert "did not come back. Check that user" in club.judge("doctor", code=1)

    (club.path / "password").write_text("wrong")
    (club.path / "state" / "judge.db").write_bytes(b"not a database" * 100)
    report = club.judge("doctor", code=1)
    assert report.count("refused the login") == 2
    assert "It is damaged. Put back a copy with `judge restore`" in report

    club.reconfigure("[smtp]", "[smpt]")
    assert "FAIL Settings: " in club.judge("doctor", code=1)


def test_the_doctor_notices_mail_that_is_stuck_and_a_clock_that_is_wrong(real_club, monkeypatch):
    club = real_club
    club.judge("new", "saxons", "--game=heptarchy")
    club.now += timedelta(days=1)
    report = club.judge("doctor", code=1)
    assert "FAIL Outbox: 1 mail could not leave" in report
    assert "minutes fast. Have it set automatically." in report
