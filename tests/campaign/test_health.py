"""A home that has lost its database, its disk or a template says so, once."""

import errno
import os
import shutil

import pytest

from judge.campaign.mailroom import alarm
from judge.reports.render import renderer
from tests.club import GM, KINGDOMS, Club, address

ORDER = "A Edinburgh - Tayside"


@pytest.mark.parametrize("loss", ["deleted", "emptied", "replaced", "deleted before an upgrade"])
def test_a_lost_database_stops_the_judge_and_a_restore_loses_no_letter(saxons, prepared, loss):
    database = saxons.path / "state" / "judge.db"
    backup = saxons.judge("backup").split()[1].rstrip(".")
    database.unlink()
    if loss == "emptied":
        database.touch()
    elif loss == "replaced":
        shutil.copy(prepared[0] / "empty" / "judge.db", database)
    elif loss != "deleted":
        database.with_name("in-use").unlink(missing_ok=True)
    saxons.write("Scotland", ORDER)
    (warning,) = saxons.run(code=1)
    assert (warning.to, "judge restore" in warning.text, backup in warning.text) == (GM, True, True)
    assert saxons.run(code=1) == []
    assert "FAIL Database" in saxons.judge("doctor", code=1)
    for command in ("list", "backup"):
        assert "judge restore" in saxons.judge(command, code=1)
    saxons.judge("restore", backup)
    saxons.run()
    saxons.ask("Scotland", "CONFIRM")
    assert saxons.orders() == [ORDER]


def test_a_gm_with_no_backup_can_start_again(saxons):
    (saxons.path / "state" / "judge.db").write_bytes(b"")
    assert "judge init --again" in saxons.judge("list", code=1)
    saxons.judge("init", "--again")
    assert "no campaign yet" in saxons.judge("list")
    saxons.judge("new", "roses", "--game=heptarchy")
    assert "roses" in saxons.judge("init", "--again", code=1)


def test_replies_to_a_home_that_has_lost_all_its_state_wait_unread(saxons, new_club):
    bare = new_club()
    bare.post(saxons.letter("Scotland", ORDER))
    (warning,) = bare.run(code=1)
    assert (warning.to, "judge restore" in warning.text, bare.run(code=1)) == (GM, True, [])
    assert "FAIL Database" in bare.judge("doctor", code=1)


def test_a_home_with_only_its_settings_starts(tmp_path):
    club = Club(tmp_path)
    shutil.rmtree(tmp_path / "state")
    assert (club.judge("run"), club.judge("run")) == ("", "")
    assert "Sound, with 0 campaigns" in club.judge("doctor")


@pytest.fixture
def read_only(real_club, monkeypatch, tmp_path):
    """Makes folders unwritable, which permissions would not do for root."""
    folders, make = [], os.open
    monkeypatch.setenv("TMPDIR", str(tmp_path))

    def refusing(path, flags, *args, **options):
        if flags & os.O_CREAT and any(str(path).startswith(str(each)) for each in folders):
            raise OSError(errno.EROFS, "Read-only file system", str(path))
        return make(path, flags, *args, **options)

    monkeypatch.setattr("os.open", refusing)
    return folders


def test_a_read_only_home_is_reported_once_each_time(real_club, read_only):
    for _ in range(2):
        read_only.append(real_club.path)
        assert [[mail.to for mail in real_club.run(code=1)] for _ in range(3)] == [[GM], [], []]
        read_only.clear()
        assert real_club.run() == []


def test_with_nowhere_to_write_the_gm_is_told_once_a_day(real_club, read_only):
    read_only.append("/")
    real_club.now = real_club.now.replace(hour=alarm.DAILY_HOUR - 1, minute=43)
    assert [len(real_club.run(code=1, minutes=10)) for _ in range(4)] == [0, 1, 0, 0]


def restyle(club, name, text):
    path = club.path / "templates" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


@pytest.mark.parametrize(
    ("name", "text", "where"),
    [
        ("mail.html", "<p>\n{% if %}", ", line 2"),
        ("result.txt", "News\n\n{{ c.no_such_thing }}", ", line 3"),
        ("result.txt", "", ""),
        ("parts.txt", "{% macro who(c) %}{% endmacro %}", ""),
        ("receipt.txt", "Thanks\n\n{{ 1 // 0 }}", ", line 3"),
        ("heptarchy/events.txt", "\n{% macro oops %}", ", line 2"),
        ("record/page.html", "\n{% include 'gone.html' %}", ", line 2"),
    ],
)
def test_a_broken_template_gives_way_to_the_shipped_one_and_is_named_once(
    saxons, name, text, where
):
    path = restyle(saxons, name, text)
    assert f"FAIL Templates: {path}{where}" in saxons.judge("doctor", code=1)
    saxons.write("Scotland", ORDER)
    saxons.write(GM, "RUN S651M")
    sent = saxons.run(code=1)
    results = {mail.to for mail in sent if "Result of Spring 651" in mail.subject}
    assert results == {GM, *map(address, KINGDOMS)}
    assert [mail.to for mail in sent if f"{path}{where}" in mail.text] == [GM]
    assert saxons.run(days=4) == []
    saxons.write("Scotland", "A Tayside H")
    saxons.write(GM, "RUN F651M")
    assert not any(str(path) in mail.text for mail in saxons.run(code=1))
    path.unlink()
    saxons.judge("doctor")


def test_a_sound_template_is_used_beside_a_broken_one_and_a_mended_one_at_once(saxons):
    restyle(saxons, "status.txt", "Hark! {% include 'motto.txt' %}{% include 'words.txt' %}")
    restyle(saxons, "motto.txt", "Onward")
    restyle(saxons, "words.txt", "{% if %}")
    shown = saxons.judge("show", "saxons")
    assert ("Hark! Onward" in shown, "words.txt, line 1" in shown) == (True, True)
    assert [mail.to for mail in saxons.run()] == [GM]
    restyle(saxons, "words.txt", ", and upward")
    assert saxons.judge("show", "saxons") == "Hark! Onward, and upward\n"


@pytest.mark.parametrize("text", ['\nnot_the_winner = "Alas', '\nnot_the_winner = "{% if %}"'])
def test_a_broken_line_of_causes_is_named_and_the_shipped_one_is_used(club, text):
    path = restyle(club, "alto-peru/causes.toml", text)
    reason = {"cause": "alto-peru/not_the_winner", "facts": {"battle": 1}}
    lapse = [{"event": "OrderLapsed", "audience": None, "order": "X", "reason": reason}]
    assert renderer(club.path).events("alto-peru", lapse) == renderer().events("alto-peru", lapse)
    assert f"FAIL Templates: {path}, line 2" in club.judge("doctor", code=1)
