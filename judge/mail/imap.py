"""Fetching new letters from a mailbox, without changing anything in it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from msgspec.structs import replace

from judge.config import Config
from judge.mail import limits
from judge.mail.faults import LettersUnserved, MailFault, Unserved
from judge.mail.headers import Headers, fingerprint
from judge.mail.imap_session import Session, open_session
from judge.mail_types import Arrival, Cursor

OPERATION_SECONDS = 60.0
POLL_SECONDS = 600.0
BATCH_LETTERS = 50
BATCH_BYTES = 10 * limits.MEGABYTE

_JUNK_NAMES = ("junk", "spam", "junk e-mail", "junk email", "junk mail", "bulk", "bulk mail")

Keep = Callable[[Sequence[Arrival], Cursor], None]


class _Withheld(MailFault):
    """The server gave nothing for a letter that it lists, and no reason."""


class _Listed(NamedTuple):
    uid: int
    size: int
    arrived: datetime

    @property
    def oversize(self) -> bool:
        return self.size > limits.MAX_LETTER_BYTES


def poll(
    config: Config,
    cursors: Mapping[str, Cursor],
    since: datetime,
    keep: Keep,
    *,
    has_failed: bool = False,
) -> None:
    """Hand each new letter to `keep`, in batches, each with the cursor that follows it.

    A folder without a valid cursor is fetched from `since`. If this returns, the poll was complete,
    and if it raises LettersUnserved, it was complete but for those. A line that drops is blamed on
    the letter being fetched only if the poll before this one `has_failed` too.
    """
    with open_session(config, OPERATION_SECONDS, POLL_SECONDS) as session:
        work = _Poll(session, cursors, since, keep, has_failed)
        # The folders are listed last: after LIST, Dovecot's time to open one grows with its size.
        polled = set()
        for folder in _inbox_last(cursors):
            if status := session.examine(folder):
                work.fetch_folder(folder, status)
                polled.add(folder)
        wanted = folders(session)
        if not polled >= set(wanted):
            for folder in wanted:
                work.fetch_folder(folder, select(session, folder))
    if work.unserved:
        raise LettersUnserved(list(work.unserved.values()))


def check_login(config: Config) -> None:
    with open_session(config, OPERATION_SECONDS, POLL_SECONDS) as session:
        select(session, "INBOX")


def arrival_of(config: Config, text: str) -> datetime | None:
    """When a mail with this text in its subject reached INBOX or Junk, if one has."""
    charset = None if text.isascii() else "UTF-8"
    with open_session(config, OPERATION_SECONDS, POLL_SECONDS) as session:
        for folder in folders(session):
            select(session, folder)
            uids = session.ask(session.client.search, ["SUBJECT", text], charset)
            for batch in _batches(session, uids[-1:], None):
                return batch[0].arrived
    return None


def folders(session: Session) -> list[str]:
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


def select(session: Session, folder: str) -> dict[bytes, Any]:
    status = session.examine(folder)
    if status is None:
        raise session.unhelpful(session.last_refusal)
    return status


class _Poll:
    def __init__(
        self,
        session: Session,
        cursors: Mapping[str, Cursor],
        since: datetime,
        keep: Keep,
        has_failed: bool,
    ) -> None:
        self.unserved: dict[tuple[str, int], Unserved] = {}
        self._session = session
        self._cursors = dict(cursors)
        self._since = since.astimezone(UTC).replace(microsecond=0)
        self._keep = keep
        self._has_failed = has_failed

    def fetch_folder(self, folder: str, status: dict[bytes, Any]) -> None:
        session, cursor = self._session, self._cursors.get(folder)
        if cursor is not None and cursor.uidvalidity == status[b"UIDVALIDITY"]:
            passed, earliest = cursor.last_uid, None
            # "N:*" matches the newest letter even when its UID is below N.
            uids = [uid for uid in _search(session, "UID", f"{passed + 1}:*") if uid > passed]
        else:
            cursor, earliest = Cursor(folder, status[b"UIDVALIDITY"], 0), self._since
            passed = status.get(b"UIDNEXT", 0) - 1
            if passed < 0:
                passed = max(_search(session, "UID", "*"), default=0)
            # SINCE compares whole days, in a time zone that the server chooses.
            uids = _search(session, "SINCE", earliest.date() - timedelta(days=1))
        chunks = deque([uid] for uid in cursor.unserved if (folder, uid) not in self.unserved)
        chunks += (uids[at : at + BATCH_LETTERS] for at in range(0, len(uids), BATCH_LETTERS))
        while chunks:
            chunk = chunks.popleft()
            try:
                for batch in _batches(session, chunk, earliest):
                    cursor = self._take(_past(cursor, batch[-1].uid), batch)
                cursor = _past(cursor, chunk[-1])
            except MailFault as fault:
                self._recover(cursor, fault)
                if len(chunk) > 1:
                    chunks.extendleft([uid] for uid in reversed(chunk) if uid > cursor.last_uid)
                else:
                    cursor = self._pass_over(cursor, chunk[0], fault)
        self._take(replace(cursor, last_uid=max(cursor.last_uid, passed)), [])

    def _take(self, cursor: Cursor, batch: list[_Listed]) -> Cursor:
        if batch or cursor != self._cursors.get(cursor.folder):
            self._keep(_download(self._session, batch, cursor.folder != "INBOX"), cursor)
            self._cursors[cursor.folder] = cursor
        return cursor

    def _recover(self, cursor: Cursor, fault: MailFault) -> None:
        """Some servers hang up on a letter that they cannot read."""
        if not (fault.said or isinstance(fault, _Withheld) or self._has_failed):
            raise fault
        self._session.connect()
        if select(self._session, cursor.folder)[b"UIDVALIDITY"] != cursor.uidvalidity:
            raise fault

    def _pass_over(self, cursor: Cursor, uid: int, fault: MailFault) -> Cursor:
        sender = None
        try:
            item = {"BODY.PEEK[HEADER.FIELDS (FROM)]": b"BODY[HEADER.FIELDS (FROM)]"}
            for (head,) in _fetch(self._session, [uid], item).values():
                sender = Headers(head).sender
        except MailFault as another:
            self._recover(cursor, another)
        self.unserved[cursor.folder, uid] = Unserved(
            cursor.folder, cursor.uidvalidity, uid, sender, fault.said
        )
        cursor = _past(cursor, uid)
        return self._take(replace(cursor, unserved=tuple(sorted((*cursor.unserved, uid)))), [])


def _past(cursor: Cursor, uid: int) -> Cursor:
    unserved = tuple(each for each in cursor.unserved if each != uid)
    return replace(cursor, last_uid=max(cursor.last_uid, uid), unserved=unserved)


def _search(session: Session, *criteria: object) -> list[int]:
    return sorted(session.ask(session.client.search, list(criteria)))


def _batches(
    session: Session, uids: list[int], earliest: datetime | None
) -> Iterator[list[_Listed]]:
    items = {"RFC822.SIZE": b"RFC822.SIZE", "INTERNALDATE": b"INTERNALDATE"}
    batch: list[_Listed] = []
    for uid, (size, arrived) in _fetch(session, uids, items).items():
        if earliest is not None and arrived < earliest:
            continue
        if batch and size + sum(letter.size for letter in batch) > BATCH_BYTES:
            yield batch
            batch = []
        batch.append(_Listed(uid, size, arrived.astimezone(UTC)))
    if batch:
        yield batch


def _download(session: Session, batch: list[_Listed], is_junk: bool) -> list[Arrival]:
    whole = [letter.uid for letter in batch if not letter.oversize]
    oversize = [letter.uid for letter in batch if letter.oversize]
    headers = f"BODY.PEEK[HEADER]<0.{limits.MAX_HEADER_BYTES}>"
    found = _fetch(session, whole, {"BODY.PEEK[]": b"BODY[]"})
    found |= _fetch(session, oversize, {headers: b"BODY[HEADER]<0>"})
    return [
        Arrival(raw, letter.size, letter.arrived, fingerprint(raw), is_junk=is_junk)
        for letter in batch
        for raw in found.get(letter.uid, ())
    ]


def _fetch(session: Session, uids: list[int], items: dict[str, bytes]) -> dict[int, list[Any]]:
    """`items` maps what to ask for to the key of its answer. Deleted letters are left out."""
    if not uids:
        return {}
    answers = session.ask(session.client.fetch, uids, list(items))
    values = {uid: [answers.get(uid, {}).get(key) for key in items.values()] for uid in uids}
    missing = [uid for uid in uids if None in values[uid] or b"" in values[uid]]
    if missing and _search(session, "UID", ",".join(map(str, missing))):
        raise _Withheld(str(session.unhelpful()))
    return {uid: values[uid] for uid in uids if uid not in missing}
