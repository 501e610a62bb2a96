"""The photos and other bulky files of letters, kept in a private folder for each letter."""

import os
import shutil
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from judge.campaign.core.home import UnitOfWork
from judge.config import Config
from judge.store.rows import LetterRow

KEPT_FOR = timedelta(days=90)
MOST_BYTES = 1_000_000_000


def files_of(config: Config, fingerprint: str) -> list[Path]:
    """In the letter's order. A picture's suffix gives its kind, and any other file is `.bin`."""
    return sorted((_root(config) / fingerprint).glob("*"))


def keep_file(config: Config, fingerprint: str, name: str, content: bytes | memoryview) -> None:
    """If the disk has no room for it, it is given up, so that its letter can still be read."""
    path = _root(config) / fingerprint / name
    try:
        for folder in (_root(config), path.parent):
            folder.mkdir(mode=0o700, exist_ok=True)
        with open(path, "wb", opener=lambda each, flags: os.open(each, flags, 0o600)) as file:
            file.write(content)
    except OSError:
        with suppress(OSError):
            path.unlink()


def prune(work: UnitOfWork) -> None:
    """Past the limit the oldest go, and those of unproven letters before any of a proven one."""
    kept = []
    for folder in _root(work.config).glob("*"):
        letter = {"fingerprint": folder.name}
        is_wanted = work.tx.count(LetterRow, **letter) > (
            work.tx.count(LetterRow, status="ignored", **letter)
            + work.tx.count(LetterRow, read_at__until=work.now - KEPT_FOR, **letter)
        )
        if is_wanted and folder.is_dir():
            is_proven = work.tx.count(LetterRow, is_proven=True, **letter)
            kept.append((is_proven, folder.stat().st_mtime_ns, folder))
        else:
            shutil.rmtree(folder, ignore_errors=True)
    room = MOST_BYTES
    for *_, folder in sorted(kept, reverse=True):
        room -= sum(file.stat().st_size for file in folder.iterdir())
        if room < 0:
            shutil.rmtree(folder, ignore_errors=True)


def _root(config: Config) -> Path:
    return config.state / "attachments"
