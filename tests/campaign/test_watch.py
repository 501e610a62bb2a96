"""`judge watch` answers without cron, and outlasts a bad line and bad settings."""

import signal
import subprocess
import sys
import time
from datetime import timedelta

import pytest

from judge.campaign import watch
from judge.campaign.core.home import locked
from judge.campaign.run import run_home
from judge.mail import idle
from tests.club import GM, RealClub
from tests.flaky_proxy import FlakyProxy

ORDER = "A Edinburgh - Tayside"


class Finished(BaseException):
    pass


@pytest.fixture
def follow(monkeypatch):
    """Watches a club. Its story goes on a step each time that the watch has come to rest."""
    monkeypatch.setattr(watch, "TICK_SECONDS", 0.02)
    letters = watch._letters

    def follow(club, story):
        looks, faults, end = [0], [], time.monotonic() + 30
        awaited = [next(story)]

        def looking(config):
            looks[0] += 1
            assert time.monotonic() < end, "the watch never woke"
            if looks[0] > 1 and awaited[0]():
                awaited[0] = next(story, None)
                if awaited[0] is None:
                    raise Finished
            return letters(config)

        def run():
            looks[0] = 0
            return not run_home(club.path, None)

        def report(fault):
            faults.append(fault)
            club.configure("proof")

        monkeypatch.setattr(watch, "_letters", looking)
        with pytest.raises(Finished):
            watch.watch(club.path, run, report)
        return faults

    return follow


def answered(club, seat):
    count = len(club.mails(seat))
    return lambda: len(club.mails(seat)) > count


def at_once():
    return True


def test_it_wakes_for_a_file_a_command_a_deadline_and_new_settings(saxons, follow):
    def story():
        yield at_once
        saxons.write("Scotland", ORDER)
        yield answered(saxons, "Scotland")
        saxons.judge("roll", "saxons", "d6")
        yield answered(saxons, GM)
        (saxons.path / "judge.toml").write_text("[judge")
        saxons.now += timedelta(days=9)
        yield answered(saxons, GM)

    (fault,) = follow(saxons, story())
    assert ("judge.toml" in fault, saxons.phase) == (True, "F651M")


def test_idle_wakes_it_and_a_dropped_line_is_taken_up_again(real_club, follow, monkeypatch):
    club = real_club.start()
    monkeypatch.setattr(idle, "LOOK_SECONDS", 600)

    def story():
        yield lambda: b" IDLE" in proxy.from_client
        proxy.fail("drop", on=b"* 1 EXISTS")
        club.write("Scotland", ORDER)
        yield answered(club, GM)
        proxy.heal()
        yield answered(club, "Scotland")
        club.write("Wales", "A Cardiff - Gwent")
        yield answered(club, "Wales")

    with FlakyProxy(club.rig.imap_port) as proxy:
        club.reconfigure(
            f'{club.rig.imaps_port}\nsecurity = "tls"', f'{proxy.port}\nsecurity = "none"'
        )
        assert follow(club, story()) == []


def test_junk_and_a_server_without_idle_are_polled(start_rig, new_club, follow, monkeypatch):
    club = new_club(RealClub, start_rig(extra_conf="imap_capability = IMAP4rev1")).start()
    monkeypatch.setattr(idle, "LOOK_SECONDS", 0.1)

    def story():
        yield at_once
        for folder in ("INBOX", "Junk"):
            club.post(club.letter("Scotland", "STATUS"), folder=folder)
            yield answered(club, "Scotland")

    assert follow(club, story()) == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_command_waits_its_turn_and_ends_cleanly(saxons, stop):
    saxons.judge("roll", "saxons", "d6")
    command = [sys.executable, "-m", "judge", "--home", saxons.path, "watch"]
    has_rolled, end = answered(saxons, GM), time.monotonic() + 60
    with locked(saxons.path):
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        while not (saxons.path / "state" / "watch-lock").exists() and time.monotonic() < end:
            time.sleep(0.02)
        assert not has_rolled()
    try:
        while not has_rolled() and time.monotonic() < end:
            time.sleep(0.02)
        process.send_signal(stop)
        output = process.communicate(timeout=60)[0]
    finally:
        process.kill()
    assert (has_rolled(), process.returncode, b"Traceback" in output) == (True, 0, False)
