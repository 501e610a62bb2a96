"""Backups, and a campaign that changes its GM."""

import hashlib
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.club import GM, KINGDOMS
from tests.scaffolded import CODE, SECRET

ORDER = "A Edinburgh - Tayside"


def commitment(club):
    return re.search(r"Commitment for \w+:\n(\w+)", club.last("Wales").text)[1]


def test_a_restore_goes_back_and_reopens_the_phase_in_public_under_a_new_seed(club, tmp_path):
    club.start(seed=None)
    revealed_later = commitment(club)
    club.ask("Scotland", ORDER)
    club.judge("backup", tmp_path / "copy.db")
    club.play()
    assert "judge-before-restore.db" in club.judge("restore", tmp_path / "copy.db")
    sent = club.run()
    assert sum("The GM restored a backup" in mail.text for mail in sent) == len(KINGDOMS) + 1
    assert (club.phase, club.orders()) == ("S651M", [ORDER])
    assert commitment(club) != revealed_later
    club.judge("verify", "saxons")
    club.judge("verify", club.path / "state/archive/saxons/record.json")


def test_a_restore_mends_a_damaged_database(saxons):
    backup = saxons.judge("backup").split()[1].rstrip(".")
    (saxons.path / "state" / "judge.db").write_bytes(b"damaged" * 1000)
    assert "judge restore" in saxons.judge("show", "saxons", code=1)
    saxons.judge("restore", backup)
    assert saxons.phase == "S651M"


def test_a_file_that_is_no_backup_is_refused_and_nothing_is_overwritten(saxons, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Buy more dice")
    assert "was not made by" in saxons.judge("restore", notes, code=1)
    assert "exists already" in saxons.judge("backup", notes, code=1)
    assert (notes.read_text(), saxons.phase) == ("Buy more dice", "S651M")


def test_an_exported_campaign_goes_on_in_another_home_with_its_past_and_its_orders(
    new_club, tmp_path
):
    old, new = new_club(), new_club()
    old.start(name="private").start(seed=None).play(Scotland=ORDER)
    old.ask("Wales", "A Cardiff - Gwent")
    old.judge("export", "saxons", tmp_path / "saxons.judge")
    assert not re.search(rb"private|ref-[a-z2-7]{20}", (tmp_path / "saxons.judge").read_bytes())

    new.start(name="own").judge("import", tmp_path / "saxons.judge")
    new.name = "saxons"
    new.run()
    assert "The campaign has a new GM" in new.last("Wales").text
    assert commitment(new) not in old.mails("Wales")[-2].text
    new.ask("Scotland", "A Tayside - Edinburgh")
    new.play()
    assert ("A Gwent" in new.units("Wales"), "A Edinburgh" in new.units("Scotland")) == (True, True)
    assert "replayed 3 results" in new.judge("verify", "saxons")
    assert "already has a campaign" in new.judge("import", tmp_path / "saxons.judge", code=1)


def test_letters_since_the_backup_are_fetched_again_and_held(real_club, tmp_path):
    club = real_club.start()
    club.judge("backup", tmp_path / "copy.db")
    club.write("Scotland", ORDER)
    club.write("Wales", "BROADCAST: Hear me!")
    club.write("gm", "FINISH")
    club.run()
    club.judge("restore", tmp_path / "copy.db")
    held = [mail.to.split("@")[0] for mail in club.run() if "confirm" in mail.subject]
    assert (held, club.show()["outcome"]) == (["scotland", "wales", "gm"], None)


def test_a_restore_keeps_an_extended_deadline(saxons, tmp_path):
    saxons.judge("extend", "saxons", "20 days")
    deadline = saxons.deadline
    saxons.judge("backup", tmp_path / "backup.db")
    saxons.judge("restore", tmp_path / "backup.db")
    saxons.run()
    assert saxons.deadline == deadline


def test_the_new_gm_is_told_that_a_campaign_comes_paused(saxons, new_club, tmp_path):
    saxons.judge("pause", "saxons")
    saxons.judge("export", "saxons", tmp_path / "saxons.judge")
    assert "`judge resume saxons`" in new_club().judge("import", tmp_path / "saxons.judge")


def test_an_export_is_not_restored_over_other_campaigns(saxons, tmp_path):
    saxons.judge("new", "roses", "--game=heptarchy")
    saxons.judge("export", "saxons", tmp_path / "saxons.judge")
    refusal = saxons.judge("restore", tmp_path / "saxons.judge", code=1)
    assert ("judge import" in refusal, len(saxons.judge("list").splitlines())) == (True, 2)


def test_a_campaign_that_is_younger_than_the_backup_is_saved_to_a_file(saxons, tmp_path):
    saxons.judge("backup", tmp_path / "copy.db")
    saxons.start(name="north").ask("Scotland", ORDER)
    advice = saxons.judge("restore", tmp_path / "copy.db")
    saxons.judge("import", re.search("`judge import (.*)`", advice)[1])
    assert (saxons.orders(), len(saxons.judge("list").splitlines())) == ([ORDER], 2)
    assert not any("new GM" in mail.text for mail in saxons.run())


@pytest.mark.parametrize("is_lost", [False, True])
def test_in_folders_letters_since_the_backup_come_back_to_be_confirmed(saxons, tmp_path, is_lost):
    saxons.ask("Mercia", "ROLL d6")
    saxons.judge("backup", tmp_path / "copy.db")
    saxons.post(b"A Cardiff - Gwent", name="saxons/Wales.txt")
    saxons.ask("Scotland", f"{ORDER}\nPASSWORD open-sesame")
    if is_lost:
        (saxons.path / "state" / "judge.db").write_bytes(b"damaged" * 1000)
    saxons.judge("restore", tmp_path / "copy.db")
    held = sorted(mail.to.split("@")[0] for mail in saxons.run() if "confirm" in mail.subject)
    assert held == ["scotland", "wales"]
    for seat in held:
        saxons.write(seat, "CONFIRM")
    saxons.run()
    assert (saxons.orders(), saxons.orders("Wales")) == ([ORDER], ["A Cardiff - Gwent"])
    assert not any(b"sesame" in p.read_bytes() for p in saxons.path.rglob("*") if p.is_file())


def record(club):
    return json.loads((club.path / "state" / "archive" / club.name / "record.json").read_text())


def lose(club, what):
    if "database" in what:
        (club.path / "state" / "judge.db").unlink()
    if "record" in what:
        shutil.rmtree(club.path / "state" / "archive")


@pytest.mark.parametrize("lost", ["nothing", "database"])
def test_a_restore_does_not_reopen_a_campaign_whose_cards_have_been_shown(
    border_war, club, tmp_path, lost
):
    border_war.add(SECRET)
    border_war.start().judge("backup", tmp_path / "copy.db")
    club.play()
    club.ask(GM, "FINISH WINNER North")
    lose(club, lost)
    assert "war has ended" in club.judge("restore", tmp_path / "copy.db")
    club.run()
    assert club.show()["outcome"]["winners"] == ["North"]
    assert club.phase == ("T1" if lost == "database" else "T2")
    club.judge("verify", "war")


@pytest.mark.parametrize("way", ["restore", "database", "database and record", "undo"])
def test_a_hidden_seed_that_was_published_unused_is_replaced(saxons, tmp_path, way):
    saxons.judge("backup", tmp_path / "copy.db")
    saxons.ask(GM, "FINISH")
    shown = record(saxons)["hidden_seed"]
    lose(saxons, way)
    saxons.judge(
        *("undo", "saxons", "S651M") if way == "undo" else ("restore", tmp_path / "copy.db")
    )
    (reopened,) = (m for m in saxons.run() if "open again" in m.subject and "wales" in m.to)
    saxons.judge("finish", "saxons")
    saxons.run()
    assert record(saxons)["hidden_seed"] != shown
    (tmp_path / "opening.eml").write_bytes(reopened.raw)
    (tmp_path / "result.eml").write_bytes(saxons.last("Wales").raw)
    assert "Checked 2 seeds" in saxons.judge("verify", *tmp_path.glob("*.eml"))


def test_no_seed_that_was_revealed_after_a_backup_is_used_again(club, tmp_path):
    club.judge("new", "saxons", "--game=heptarchy", "--seed=1", "--option=maps=no")
    club.judge("replace", "saxons", "Wales WITH wales@example.test")
    seeds = []
    club.judge("backup", tmp_path / "copy.db")
    for _ in range(2):
        club.judge("start", "saxons")
        club.play()
        seeds += [phase["seed"] for phase in record(club)["phases"]]
        club.judge("verify", "saxons")
        club.judge("restore", tmp_path / "copy.db")
        club.run()
        promised = commitment(club)
    assert len(set(seeds)) == 4
    assert promised not in [hashlib.sha256(seed.encode()).hexdigest() for seed in seeds]


@pytest.mark.parametrize("command", [["backup"], ["export", "saxons"]])
def test_a_copy_that_fails_leaves_no_file(saxons, tmp_path, command):
    resource = pytest.importorskip("resource")
    (disk := tmp_path / "disk").mkdir()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, limits[1]))
    try:
        refusal = saxons.judge(*command, disk / "copy.db", code=1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (list(disk.iterdir()), "full" in refusal) == ([], True)
    saxons.judge(*command, disk / "copy.db")
    assert [path.name for path in disk.iterdir()] == ["copy.db"]


def test_a_backup_elsewhere_needs_no_room_in_the_home(saxons, tmp_path, monkeypatch):
    connect = sqlite3.connect

    def with_no_room(path, *args, **options):
        if str(saxons.path) in str(path):
            raise sqlite3.OperationalError("disk I/O error")
        return connect(path, *args, **options)

    # While this is open, the orders are only in the write-ahead log.
    with closing(connect(saxons.path / "state" / "judge.db")) as reader:
        reader.execute("SELECT * FROM flags").fetchall()
        saxons.ask("Scotland", ORDER)
        with monkeypatch.context() as patch:
            patch.setattr("sqlite3.connect", with_no_room)
            patch.setattr("sqlite3.dbapi2.connect", with_no_room)
            saxons.judge("backup", tmp_path / "copy.db")
    shutil.rmtree(saxons.path / "state")
    saxons.judge("restore", tmp_path / "copy.db")
    assert saxons.orders() == [ORDER]


def test_daily_backups_keep_the_latest_few_and_spare_the_gms_own(saxons):
    settings = saxons.path / "judge.toml"
    settings.write_text(settings.read_text() + "daily_backups = 2\n")
    own = Path(saxons.judge("backup").split()[1].rstrip("."))
    for hours in (24, 24, 24, 1):
        saxons.run(hours=hours)
    names = sorted(path.name for path in own.parent.iterdir())
    assert names == ["daily-2087-01-08.db", "daily-2087-01-09.db", own.name]
    saxons.judge("restore", own.with_name(names[0]))


@pytest.mark.parametrize("back", ["one phase", "two phases", "by a correction"])
def test_going_back_undoes_an_edited_option_and_keeps_one_that_was_set(border_war, club, back):
    border_war.edit(CODE, '{"turn": view.turn,', '{"span": view.options.turns, "turn": view.turn,')
    border_war.edit(
        CODE,
        "        new = api.convert(self.position(state) | dict(patch), Position)",
        "        whole = self.position(state) | dict(patch)\n"
        '        state = api.replace(state, options=Options(whole.pop("span")))\n'
        "        new = api.convert(whole, Position)",
    )
    border_war.start().play()
    club.judge("edit", "war", "span 9")
    club.judge("edit", "war", "span 8")
    club.judge("set", "war", "deadline = 3 days")
    if back == "two phases":
        club.play()
        assert "edits" not in club.judge("undo", "war", "T2")
        assert club.show()["position"]["span"] == 8
    command = ("correct", "North: MARCH Mill") if "correction" in back else ("undo", "T1")
    assert "edits of the position since then are undone" in club.judge(
        command[0], "war", command[1]
    )
    club.run()
    assert (club.show()["position"]["span"], (club.deadline - club.now).days) == (6, 3)
    club.judge("verify", "war")
