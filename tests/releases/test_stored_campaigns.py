"""Orders that were on file in a database of the first format are still there, and are played.

`format-1.db.xz` has a campaign of every game, named after it, with three phases played.
`format-1.json` has what `show --json` and `orders` then printed. Never make them again.
"""

import json
import lzma
from datetime import timedelta
from pathlib import Path

import pytest

STORED = [
    pytest.param(path.with_suffix(".db.xz"), name, then, id=f"{path.stem}-{name}")
    for path in sorted(Path(__file__).parent.glob("format-*.json"))
    for name, then in json.loads(path.read_text()).items()
]


@pytest.mark.parametrize(("database", "name", "then"), STORED)
def test_a_stored_campaign_is_as_it_was_and_plays_on(club, database, name, then):
    (club.path / "state" / "judge.db").write_bytes(lzma.decompress(database.read_bytes()))
    club.name, club.now = name, club.now + timedelta(minutes=20)
    assert club.show() == then["show"]
    assert {seat: club.orders(seat) for seat in then["orders"]} == then["orders"]
    assert "Checked 4 seeds" in club.judge("verify", name)
    assert any(mail.subject.startswith(f"[{name}]") for mail in club.play())
    assert club.phase != then["show"]["phase"]
    record = club.path / "state" / "archive" / name / "record.json"
    assert "Checked 5 seeds" in club.judge("verify", record)
