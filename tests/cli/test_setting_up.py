"""The first day: `init`, `schedule`, and the doctor's mail to the GM."""

import plistlib
import re
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from judge.admin import doctor, folders
from judge.admin.init import known_provider
from tests.cli.test_commands import judge
from tests.club import GM, RealClub

AWKWARD = "Tom & Jerry's 100% $club %PATH% é"


@pytest.mark.parametrize(
    ("domain", "name"),
    [
        ("GMail.com", "Gmail"),
        ("hotmail.co.uk", "Microsoft"),
        ("me.com", "iCloud"),
        ("me.example.org", None),
        ("live.example.org", None),
        ("gmail.com.example.org", None),
        ("mac.ac.example", None),
    ],
)
def test_a_provider_is_known_only_by_a_whole_domain(domain, name):
    assert getattr(known_provider(f"judge@{domain}"), "name", None) == name


def test_a_new_home_backs_itself_up_once_it_has_a_campaign(tmp_path):
    for command in ("init", "run", "new roses --game=heptarchy", "run", "run"):
        assert judge("--home", tmp_path, *command.split()).stderr == ""
    assert len(list((tmp_path / "state" / "backups").iterdir())) == 1


@pytest.mark.parametrize("folder", ["Dropbox", "OneDrive - Club", "Library/Mobile Documents/x"])
def test_init_and_the_doctor_warn_against_a_synced_folder(tmp_path, folder):
    home = tmp_path / folder / "club"
    assert "synced" in judge("--home", home, "init").stderr
    assert "note Folder" in judge("--home", home, "doctor").output


@pytest.mark.parametrize(
    ("line", "is_remote"),
    [
        ("nas:/games on {} type nfs4 (rw,relatime)", True),
        ("//gm@nas/games on {} (smbfs, nodev, nosuid)", True),
        ("gm@host: on {} type fuse.sshfs (rw)", True),
        ("/dev/sdb1 on {} type ext4 (rw)", False),
    ],
)
def test_a_network_drive_is_known_by_its_nearest_mount(tmp_path, monkeypatch, line, is_remote):
    mounts = "nas:/ on / type nfs (rw)\n" + line.format(tmp_path / "club games")
    monkeypatch.setattr(folders, "_mounts", lambda: mounts)
    assert ("network" in folders.unsafe_folder(tmp_path / "club games" / "home")) == is_remote


def schedule(monkeypatch, platform, home):
    monkeypatch.setattr("judge.admin.init.PLATFORM", platform)
    return judge("--home", home, "schedule").output


def test_the_windows_task_runs_on_battery_and_logs(tmp_path, monkeypatch):
    text = schedule(monkeypatch, "win32", tmp_path / AWKWARD)
    xml = re.search(r"(?s)<\?xml.*</Task>", text)[0]
    task = {e.tag.partition("}")[2]: e.text for e in ElementTree.fromstring(xml).iter()}
    assert ("schtasks /create" in text, xml.isascii(), task["Interval"]) == (True, True, "PT10M")
    assert (task["DisallowStartIfOnBatteries"], task["StopIfGoingOnBatteries"]) == ("false",) * 2
    assert "%PATH%" not in task["Arguments"]
    words = ["-m", "judge", "--home", str(tmp_path / AWKWARD), "--log", "run"]
    # With no backslash, and only double quotes to guard it, Windows splits a line in the same way.
    assert shlex.split(task["Arguments"]) == words


def test_the_log_gets_what_a_run_would_print(club):
    (club.path / "judge.toml").write_text("[judge")
    command = [sys.executable, "-m", "judge", "--home", club.path, "--log", "run"]
    done = subprocess.run(command, capture_output=True, check=False)
    assert (done.returncode, done.stdout + done.stderr) == (1, b"")
    assert "judge.toml" in (club.path / "state" / "run.log").read_text()


def test_the_launchd_job_is_a_property_list(tmp_path, monkeypatch):
    home = tmp_path / f'{AWKWARD} "<b>"'
    text = schedule(monkeypatch, "darwin", home)
    job = plistlib.loads(re.search(r"(?s)<\?xml.*</plist>", text)[0].encode())
    assert job["ProgramArguments"][-3:] == ["--home", str(home), "run"]
    assert (job["StartInterval"], job["StandardErrorPath"]) == (600, str(home / "state/run.log"))


def test_cron_and_systemd_get_the_home_as_text(tmp_path, monkeypatch):
    text = schedule(monkeypatch, "linux", tmp_path / AWKWARD)
    cron = re.search(r"\* \* \* \* (.*)", text)[1]
    assert not re.search(r"(?<!\\)%", cron)
    assert str(tmp_path / AWKWARD) in shlex.split(cron.replace(r"\%", "%"))
    assert f'''--home "{tmp_path}/Tom & Jerry's 100%% $$club %%PATH%% é" run''' in text


@pytest.fixture
def asked(rig, tmp_path):
    """A home on the real clock, whose doctor has just mailed the GM."""
    club = RealClub(tmp_path, rig)
    assert "note Your reply" in club.judge("doctor")
    club.now = club.last(GM).message["Date"].datetime
    return club


def test_the_doctor_mails_the_gm_once_and_passes_his_reply(asked, monkeypatch):
    monkeypatch.setattr(doctor, "POLL_SECONDS", 0.1)
    assert "FAIL Your reply: None came" in asked.judge("doctor", "--wait", 1, code=1)
    asked.write(GM, "HELP")
    assert "ok   Your reply" in asked.judge("doctor", "--wait", 60)
    assert len(asked.mails(GM)) == 1
    (answer,) = asked.run()
    assert "SHORTEN" in answer.text


def test_the_doctor_says_what_is_wrong_with_a_reply(asked):
    mail = asked.last(GM)
    asked.write(GM, "HELP", to=None, subject=f"Re: {mail.subject}")
    assert "without the judge's token" in asked.judge("doctor", code=1)
    asked.write("stranger", "HELP", to=mail)
    assert "came from stranger@example.test" in asked.judge("doctor", code=1)
    asked.write(GM, "HELP", to=mail)
    assert "ok   Your reply" in asked.judge("doctor")


def test_the_doctor_quotes_a_server_that_refuses_the_gm(rig, tmp_path):
    club = RealClub(tmp_path, rig)
    rig.rcpt_replies[GM] = "550 5.1.1 No such user here"
    report = club.judge("doctor", code=1)
    assert re.search("FAIL Your reply: .*No such user here", report)
    assert "ok   Outbox: 0 mails" in report


def test_the_doctor_quotes_a_bounce_and_tries_again(asked):
    asked.post(
        f"From: MAILER-DAEMON@example.test\nReturn-Path: <>\nX-Failed-Recipients: {GM}\n"
        f"Subject: Mail delivery failed\n\n552 5.2.2 Mailbox full\n\n"
        f"Message-ID: {asked.last(GM).id}\n".encode()
    )
    assert "Mailbox full" in asked.judge("doctor", code=1)
    assert ("note Your reply" in asked.judge("doctor"), len(asked.mails(GM))) == (True, 2)


def test_the_doctor_quotes_a_refused_login_without_the_password(rig, tmp_path):
    club = RealClub(tmp_path, rig)
    (club.path / "password").write_text("not-the-sesame")
    report = club.judge("doctor", code=1)
    assert ("Authentication failed" in report, "535" in report) == (True, True)
    assert "sesame" not in report
