"""Fetching new letters from a mailbox, without changing anything in it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from judge.config import Config
from judge.mail import limits
from judge.mail.headers import fingerprint
from judge.mail.imap_session import Session, open_session
from judge.mail_types import Arrival, Cursor

OPERATION_SECONDS = 60.0
POLL_SECONDS = 600.0
BATCH_LETTERS = 50
BATCH_BYTES = 10 * limits.MEGABYTE

_JUNK_NAMES = ("junk", "spam", "junk e-mail", "junk email", "junk mail", "bulk", "bulk mail")

Keep = Callable[[Sequence[Arrival], Cursor], None]


class _Listed(NamedTuple):
    uid: int
    size: int
    arrived: datetime

    @property
    def oversize(self) -> bool:
        return self.size > limits.MAX_LETTER_BYTES


def poll(config: Config, cursors: Mapping[str, Cursor], since: datetime, keep: Keep) -> None:
    """Hand each new letter to `keep`, in batches, each with the cursor that follows it.

    A folder without a valid cursor is fetched from `since`. If this returns, the poll was complete.
    """
    with open_session(config, OPERATION_SECONDS, POLL_SECONDS) as session:
        # The folders are listed last: after LIST, Dovecot's time to open one grows with its size.
        polled = {
            folder: _poll_folder(session, folder, status, cursors[folder], since, keep)
            for folder in _inbox_last(cursors)
            if (status := session.examine(folder))
        }
        folders = _folders(session)
        if not polled.keys() >= set(folders):
            for folder in folders:
                cursor = polled.get(folder) or cursors.get(folder)
                _poll_folder(session, folder, _select(session, folder), cursor, since, keep)


def check_login(config: Config) -> None:
    with open_session(config, OPERATION_SECONDS, POLL_SECONDS) as session:
        _select(session, "INBOX")


def arrival_of(config: Config, text: str) -> datetime | None:
    """When a mail with this text in its subject reached INBOX or Junk, if one has."""
    charset = None if text.isascii() else "UTF-8"
    with open_session(config, OPERATION_SECONDS, POLL_SECONDS) as session:
        for folder in _folders(session):
            _select(session, folder)
            uids = session.ask(session.client.search, ["SUBJECT", text], charset)
            for batch in _batches(session, uids[-1:], None):
                return batch[0].arrived
    return None


def _folders(session: Session) -> list[str]:
    special, usual = [], []
    for raw_flags, delimiter, name in session.ask(session.client.list_folders):
        flags = {flag.lower() for flag in raw_flags}
        if flags & {b"\\noselect", b"\\nonexistent"}:
            continue
        path = name.lower().split(delimiter.decode("latin-1")) if delimiter else [name.lower()]
        if b"\\junk" in flags:
            special.append(name)
        elif path[-1] in _JUNK_NAMES and path[:-1] in ([], ["inbox"], ["[gmail]"]):
            usual.append(name)
    return _inbox_last([*(special or usual), "INBOX"])


def _inbox_last(folders: Iterable[str]) -> list[str]:
    """So that a letter which is rescued from Junk during the poll is not missed."""
    return sorted(folders, key=lambda folder: (folder == "INBOX", folder))


def _select(session: Session, folder: str) -> dict[bytes, Any]:
    status = session.examine(folder)
    if status is None:
        raise session.unhelpful()
    return status


def _poll_folder(
    session: Session,
    folder: str,
    status: dict[bytes, Any],
    cursor: Cursor | None,
    since: datetime,
    keep: Keep,
) -> Cursor:
    validity = status[b"UIDVALIDITY"]
    if cursor is not None and cursor.uidvalidity == validity:
        passed = cursor.last_uid
        # "N:*" matches the newest letter even when its UID is below N.
        uids = [uid for uid in _search(session, "UID", f"{passed + 1}:*") if uid > passed]
        earliest = None
    else:
        passed = status.get(b"UIDNEXT", 0) - 1
        if passed < 0:
            passed = max(_search(session, "UID", "*"), default=0)
        # SINCE compares whole days, in a time zone that the server chooses.
        earliest = since.astimezone(UTC).replace(microsecond=0)
        uids = _search(session, "SINCE", earliest.date() - timedelta(days=1))
    for batch in _batches(session, uids, earliest):
        arrivals = _download(session, batch)
        cursor = Cursor(folder, validity, batch[-1].uid)
        keep(arrivals, cursor)
    end = Cursor(folder, validity, max([passed, *uids]))
    if end != cursor:
        keep([], end)
    return end


def _search(session: Session, *criteria: object) -> list[int]:
    return sorted(session.ask(session.client.search, list(criteria)))


def _batches(
    session: Session, uids: list[int], earliest: datetime | None
) -> Iterator[list[_Listed]]:
    for start in range(0, len(uids), BATCH_LETTERS):
        chunk = uids[start : start + BATCH_LETTERS]
        found = _fetch(
            session, chunk, {"RFC822.SIZE": b"RFC822.SIZE", "INTERNALDATE": b"INTERNALDATE"}
        )
        batch: list[_Listed] = []
        for uid, (size, arrived) in found.items():
            if earliest is not None and arrived < earliest:
                continue
            if batch and size + sum(letter.size for letter in batch) > BATCH_BYTES:
                yield batch
                batch = []
            batch.append(_Listed(uid, size, arrived.astimezone(UTC)))
        if batch:
            yield batch


def _download(session: Session, batch: list[_Listed]) -> list[Arrival]:
    whole = [letter.uid for letter in batch if not letter.oversize]
    oversize = [letter.uid for letter in batch if letter.oversize]
    headers = f"BODY.PEEK[HEADER]<0.{limits.MAX_HEADER_BYTES}>"
    found = _fetch(session, whole, {"BODY.PEEK[]": b"BODY[]"})
    found |= _fetch(session, oversize, {headers: b"BODY[HEADER]<0>"})
    return [
        Arrival(raw, letter.size, letter.arrived, fingerprint(raw))
        for letter in batch
        for raw in found.get(letter.uid, ())
    ]


def _fetch(session: Session, uids: list[int], items: dict[str, bytes]) -> dict[int, list[Any]]:
    """`items` maps what to ask for to the key of its answer. Deleted letters are left out."""
    if not uids:
        return {}
    answers = session.ask(session.client.fetch, uids, list(items))
    values = {uid: [answers.get(uid, {}).get(key) for key in items.values()] for uid in uids}
    missing = [uid for uid in uids if None in values[uid]]
    if missing and _search(session, "UID", ",".join(map(str, missing))):
        raise session.unhelpful()
    return {uid: values[uid] for uid in uids if uid not in missing}
