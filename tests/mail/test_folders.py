import os
import time
from datetime import UTC, datetime

import pytest

from judge.mail import limits
from judge.mail.folders import collect, deposit
from judge.mail.headers import fingerprint
from judge.mail.letters import read_letter
from judge.mail_types import OrderFile, Parcel
from tests.mail.reading import JUDGE, mail


def put(inbox, name, data=b"F Glasgow STAND", modified=None):
    path = inbox / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    if modified is not None:
        os.utime(path, (modified, modified))
    return path


def taken(inbox):
    arrivals = []
    assert collect(inbox, arrivals.append) == []
    return arrivals


def test_letters_are_taken_oldest_first_then_by_name_and_deleted(tmp_path):
    later = int(time.time()) + 100
    put(tmp_path, "a.EML", mail(), later + 1)
    put(tmp_path, "spring/Wales.txt", modified=later)
    put(tmp_path, "spring/Scotland.TXT", modified=later)
    arrivals = taken(tmp_path)
    assert [arrival.order_file for arrival in arrivals] == [
        OrderFile("spring", "Scotland"),
        OrderFile("spring", "Wales"),
        None,
    ]
    assert arrivals[0].arrived == datetime.fromtimestamp(later, UTC)
    assert arrivals[2].fingerprint == fingerprint(mail())
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_a_backdated_file_arrives_when_it_was_put_there(tmp_path):
    changed = put(tmp_path, "spring/Wales.txt", modified=1000).stat().st_ctime
    assert taken(tmp_path)[0].arrived.timestamp() == pytest.approx(changed, abs=1e-5)


def test_an_interrupted_claim_is_the_same_letter_and_a_new_file_is_not(tmp_path):
    seen = []

    def die(arrival):
        seen.append(arrival)
        raise KeyboardInterrupt

    put(tmp_path, "spring/Wales.txt")
    with pytest.raises(KeyboardInterrupt):
        collect(tmp_path, die)
    put(tmp_path, "spring/Wales.txt")
    again, new = taken(tmp_path)
    assert again == seen[0]
    assert new.raw == again.raw
    assert new.fingerprint != again.fingerprint
    assert taken(tmp_path) == []


def test_a_file_saved_while_its_forerunner_is_being_kept_survives(tmp_path):
    put(tmp_path, "spring/Wales.txt")
    collect(tmp_path, lambda arrival: put(tmp_path, "spring/Wales.txt", b"second"))
    assert [arrival.raw for arrival in taken(tmp_path)] == [b"second"]


def test_hidden_and_temporary_files_and_a_missing_inbox_are_passed_over(tmp_path):
    for name in (".gitkeep", ".a.eml", "s/Wales.txt~", "s/#Wales.txt#", "s/~$ales.docx", "s/a.tmp"):
        put(tmp_path, name)
    assert taken(tmp_path) == taken(tmp_path / "absent") == []


def test_other_files_are_left_with_a_reason(tmp_path):
    paths = [put(tmp_path, name) for name in ("Wales.txt", "s/Scotland.docx", "s/old/Wales.txt")]
    (tmp_path / "z.eml").symlink_to(paths[0])
    problems = collect(tmp_path, pytest.fail)
    reasons = ("campaign's folder", "plain text", "campaign's folder", "a link")
    for problem, path, reason in zip(problems, [*paths, tmp_path / "z.eml"], reasons, strict=True):
        assert str(path) in problem
        assert reason in problem
        assert path.exists()


def test_oversize_files_are_not_loaded(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LETTER_BYTES", 100)
    monkeypatch.setattr(limits, "MAX_TEXT_BYTES", 100)
    put(tmp_path, "a.eml", mail("x" * 200))
    put(tmp_path, "spring/Wales.txt", b"x" * 200)
    arrivals = taken(tmp_path)
    assert [arrival.raw for arrival in arrivals] == [b"From: scotland@example.test\n", b""]
    assert all("past the limit" in read_letter(each, JUDGE, None).refusal for each in arrivals)


def test_depositing_twice_leaves_one_private_file(tmp_path):
    outbox = tmp_path / "outbox"
    for _ in range(2):
        deposit(outbox, Parcel("wales@example.test", b"bytes", "0001-wales"))
    (path,) = outbox.iterdir()
    assert (path.name, path.read_bytes()) == ("0001-wales.eml", b"bytes")
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_file_deleted_while_it_waits_is_passed_over(tmp_path):
    put(tmp_path, "spring/Scotland.txt")
    waiting = put(tmp_path, "spring/Wales.txt")
    assert collect(tmp_path, lambda arrival: waiting.unlink()) == []
    assert taken(tmp_path) == []
