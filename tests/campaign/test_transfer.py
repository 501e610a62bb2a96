"""Backups, and a campaign that changes its GM."""

import re

from tests.club import KINGDOMS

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
