"""Keeps a copy of each letter that no mailbox keeps, so that a restore can bring it back."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

import msgspec

from judge.campaign.core.home import UnitOfWork
from judge.config import Config
from judge.store.copies import make_private
from judge.store.rows import LetterRow

KEPT_FOR = timedelta(days=90)


def keep_spares(work: UnitOfWork, since: datetime) -> None:
    """Only of those that have been read, and so have no password in them."""
    folder = work.config.spare_letters
    for number in work.tx.column(LetterRow, "id", read_at__from=since):
        letter = work.tx.one(LetterRow, id=number)
        path = folder / f"{letter.read_at:%Y-%m-%d}-{letter.fingerprint}.json"
        is_only_copy = work.config.imap is None or letter.file_campaign
        if is_only_copy and letter.status in ("read", "held") and not path.exists():
            folder.mkdir(mode=0o700, exist_ok=True)
            make_private(path)
            path.write_bytes(msgspec.json.encode(letter))
    # By the last run's time, so that one run under a fast clock removes nothing.
    oldest = (since - KEPT_FOR).date().isoformat()
    for path in folder.glob("*.json"):
        if path.name < oldest:
            path.unlink()


def spare_letters(config: Config) -> Iterator[LetterRow]:
    for path in config.spare_letters.glob("*.json"):
        # One may have been cut short by whatever made the restore necessary.
        with suppress(msgspec.DecodeError):
            yield msgspec.json.decode(path.read_bytes(), type=LetterRow)
