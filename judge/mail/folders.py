"""Letters from a folder and mail to a folder, for a home without a mail server."""

import errno
import hashlib
import os
import re
import secrets
import shutil
import stat
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from judge.mail import limits
from judge.mail.headers import fingerprint, split_head
from judge.mail.text import one_line
from judge.mail_types import Arrival, OrderFile, Parcel

_CLAIMED = ".claimed"
_CLAIM_NAME = re.compile(r"\d{20}-[0-9a-f]+")
_PASSED_OVER = re.compile(
    r"[.~#].*|.*(~|\.(tmp|swp|bak|part|crdownload))|thumbs\.db|desktop\.ini", re.I | re.S
)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def collect(inbox: Path, keep: Callable[[Arrival], None]) -> list[str]:
    """Hand over and delete each letter. Returns a sentence for each file that was left.

    A file is first moved into a claim: a folder whose name is its arrival time and its identity,
    so that both outlive a killed run.
    """
    if not inbox.is_dir():
        return []
    for claim in sorted((inbox / _CLAIMED).glob("*")):
        if _CLAIM_NAME.fullmatch(claim.name):
            _hand_over(claim, keep)
    problems, waiting = [], []
    for path, status in _files(inbox):
        if reason := _why_not(path, status, inbox):
            problems.append(_left(path, reason))
        else:
            waiting.append((max(status.st_mtime_ns, status.st_ctime_ns), path))
    for arrived, path in sorted(waiting):
        claim = inbox / _CLAIMED / f"{arrived // 1000:020}-{secrets.token_hex(12)}"
        if not _move(path, claim / path.relative_to(inbox)):
            problems.append(_left(path, "it cannot be moved. Close it, and check who owns it"))
        _hand_over(claim, keep)
    return problems


def deposit(outbox: Path, parcel: Parcel) -> None:
    outbox.mkdir(parents=True, exist_ok=True, mode=0o700)
    draft = outbox / f".{parcel.name}.tmp"
    with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(parcel.raw)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(outbox / f"{parcel.name}.eml")


def _files(folder: Path) -> Iterator[tuple[Path, os.stat_result]]:
    for path in sorted(folder.iterdir()):
        if _PASSED_OVER.fullmatch(path.name):
            continue
        try:
            status = path.lstat()
        except FileNotFoundError:
            continue
        if stat.S_ISDIR(status.st_mode) and os.access(path, os.R_OK | os.X_OK):
            yield from _files(path)
        else:
            yield path, status


def _why_not(path: Path, status: os.stat_result, inbox: Path) -> str | None:
    depth, suffix = len(path.relative_to(inbox).parts), path.suffix.lower()
    if stat.S_ISLNK(status.st_mode):
        return "it is a link. Put the thing itself there"
    if stat.S_ISDIR(status.st_mode) or not os.access(path, os.R_OK):
        return "the judge may not open it. Check who owns it"
    if not stat.S_ISREG(status.st_mode) or suffix not in (".eml", ".txt"):
        return "only .eml and .txt files can be read. Save orders as plain text, CAMPAIGN/SEAT.txt"
    if suffix == ".txt" and depth != 2:
        return f"an order file goes in its campaign's folder, as {inbox / 'CAMPAIGN' / 'SEAT.txt'}"
    return None


def _left(path: Path, reason: str) -> str:
    return one_line(f"{path} was not read: {reason}.")


def _move(path: Path, target: Path) -> bool:
    target.parent.mkdir(parents=True)
    try:
        path.rename(target)
    except OSError as error:
        if error.errno not in (errno.ENOENT, errno.EACCES, errno.EPERM, errno.EBUSY, errno.EXDEV):
            raise
        return error.errno == errno.ENOENT
    return True


def _hand_over(claim: Path, keep: Callable[[Arrival], None]) -> None:
    for path, status in _files(claim):
        keep(_arrival(claim, path, status.st_size))
    shutil.rmtree(claim)


def _arrival(claim: Path, path: Path, size: int) -> Arrival:
    arrived = _EPOCH + timedelta(microseconds=int(claim.name.partition("-")[0]))
    if path.suffix.lower() == ".txt":
        raw = path.read_bytes() if size <= limits.MAX_TEXT_BYTES else b""
        names = OrderFile(one_line(path.parent.name), one_line(path.stem))
        return Arrival(raw, size, arrived, hashlib.sha256(claim.name.encode()).hexdigest(), names)
    if size <= limits.MAX_LETTER_BYTES:
        raw = path.read_bytes()
    else:
        with path.open("rb") as file:
            raw, _ = split_head(file.read(limits.MAX_HEADER_BYTES))
    return Arrival(raw, size, arrived, fingerprint(raw))
