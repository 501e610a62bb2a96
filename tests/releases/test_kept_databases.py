"""A database of each format, with mail still queued in every game, upgrades and plays on.

`keep_database.py` made each with the code that had that format. Never make one again.
"""

import json
import lzma
import re
from datetime import datetime
from pathlib import Path

import pytest

from judge.store.database import REVISION
from tests.releases.keep import write_letters

KEPT = sorted(Path(__file__).with_name("databases").glob("*.json"))


def test_there_is_a_database_of_every_format():
    assert [path.stem for path in KEPT] == [f"format-{n + 1}" for n in range(int(REVISION))]


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_queued_mail_leaves_once_and_every_game_plays_on(club, path):
    then = json.loads(path.read_text())
    database = lzma.decompress(path.with_suffix(".db.xz").read_bytes())
    (club.path / "state" / "judge.db").write_bytes(database)
    club.now = datetime.fromisoformat(then["now"])
    sent = club.run()
    assert sorted((mail.id, mail.subject) for mail in sent) == sorted(then["queued"].items())
    assert not any("\ue000" in mail.text for mail in sent)
    assert len(then["shown"]) >= 6
    for club.name, was in then["shown"].items():
        now = club.show()
        assert (now["phase"], now["position"]) == (was["phase"], was["position"])
        results = [mail for mail in sent if re.match(rf"\[{club.name}\].* Result of", mail.subject)]
        assert {b"image/png" in mail.raw for mail in results} == {path.stem == "format-1"}
        # Proof is now required, and the only one is the token of the mail that was queued.
        write_letters(club, {mail.to: mail for mail in results})
        club.run()
        assert club.show()["waiting_for"] == [], club.name
        club.play()
        assert club.phase != was["phase"]
        assert "All is in order. Checked 4 seeds" in club.judge("verify", club.name)
