"""Stores each new letter, unread, together with how far the mailbox has been fetched."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from msgspec.structs import replace

from judge.campaign.core.home import Home, UnitOfWork
from judge.campaign.mailroom.attachments import keep_file, prune
from judge.mail import limits
from judge.mail.faults import LettersUnserved, MailFault
from judge.mail.folders import collect
from judge.mail.headers import Headers, find_head
from judge.mail_types import Arrival, Cursor
from judge.store.rows import CursorRow, FlagRow, LetterRow, PhaseRow

# Mail from before the first campaign is not for the judge. The margin allows for wrong clocks.
_MARGIN = timedelta(days=1)
_POLL_FAILED = "poll failed"
_CANNOT_FETCH = "The judge cannot fetch its mail"


def fetch(home: Home) -> bool:
    """Whether the poll was complete."""
    with home.work() as work:
        prune(work)
    for problem in collect(home.config.inbox, lambda arrival: _keep(home, [arrival])):
        report_trouble(home, "A file in the inbox was not read", problem)
    return home.config.imap is None or _poll(home)


def _poll(home: Home) -> bool:
    from judge.mail.imap import poll

    with home.work() as work:
        cursors = {row.folder: _cursor(work, row) for row in work.tx.all(CursorRow)}
        first = work.tx.column(PhaseRow, "opened_at", id=1)
        has_failed = work.flag(_POLL_FAILED) is not None
    since = min(home.now, home.real_now, *first) - _MARGIN
    try:
        poll(home.config, cursors, since, partial(_keep, home), has_failed=has_failed)
    except LettersUnserved as fault:
        return _can_do_without(home, fault)
    except MailFault as fault:
        with home.work() as work:
            work.set_flag(_POLL_FAILED)
        text = f"{fault} No phase is played until the mailbox can be read."
        report_trouble(home, _CANNOT_FETCH, text, key="imap")
        return False
    if has_failed:
        with home.work() as work:
            work.tx.delete(FlagRow, key=_POLL_FAILED)
    return True


def _can_do_without(home: Home, fault: LettersUnserved) -> bool:
    from judge.campaign.mailroom import unserved

    if len(fault.letters) > unserved.MOST_PASSED_OVER:
        text = f"{fault} No phase is played until it does, or you delete them with a mail program."
        report_trouble(home, _CANNOT_FETCH, text, key="unserved")
        return False
    with home.work() as work:
        waits = [unserved.is_waited_for(work, letter) for letter in fault.letters]
    if any(waits):
        home.troubles.append(f"{fault} No phase is played for a day.")
    return not any(waits)


def _cursor(work: UnitOfWork, row: CursorRow) -> Cursor:
    start = _unserved_in(row.folder)
    keys = work.tx.column(FlagRow, "key", key__from=start, key__until=f"{start}:")
    uids = tuple(int(key.removeprefix(start)) for key in keys)
    return Cursor(row.folder, row.uidvalidity, row.last_uid, uids)


def _unserved_in(folder: str) -> str:
    """Starts the key of a flag for each such letter. Its UID follows, and so sorts before ":"."""
    return f"unserved\n{folder}\n"


def _keep(home: Home, arrivals: Sequence[Arrival], cursor: Cursor | None = None) -> None:
    with home.work() as work:
        for arrival in arrivals:
            store_letter(work, arrival)
        if cursor:
            folder, start = cursor.folder, _unserved_in(cursor.folder)
            work.tx.delete(CursorRow, folder=folder)
            work.tx.add(
                CursorRow(folder=folder, uidvalidity=cursor.uidvalidity, last_uid=cursor.last_uid)
            )
            work.tx.delete(FlagRow, key__from=start, key__until=f"{start}:")
            for uid in cursor.unserved:
                work.set_flag(f"{start}{uid}")


def _as_stored(work: UnitOfWork, arrival: Arrival) -> Arrival:
    if len(arrival.raw) > limits.BULKY_BYTES and arrival.size <= limits.MAX_LETTER_BYTES:
        from judge.mail.bulk import without_bulk

        arrival = without_bulk(arrival, partial(keep_file, work.config, arrival.fingerprint))
    if arrival.is_junk:
        from judge.mail.letters import marked_as_junk

        return replace(arrival, raw=marked_as_junk(arrival.raw))
    return arrival


def store_letter(work: UnitOfWork, arrival: Arrival) -> LetterRow | None:
    """None if this letter has been stored before."""
    if work.tx.count(LetterRow, fingerprint=arrival.fingerprint):
        return None
    file = arrival.order_file
    arrival = arrival if file else _as_stored(work, arrival)
    headers = Headers(b"" if file else find_head(arrival.raw)[0])
    # Whole seconds, as in a Date header, so that letters of one second stay in order of arrival.
    arrived = arrival.arrived.replace(microsecond=0)
    return work.tx.add(
        LetterRow(
            fingerprint=arrival.fingerprint,
            raw=arrival.raw,
            size=arrival.size,
            arrived_at=arrived,
            written_at=min(headers.date or arrived, arrived),
            sender=headers.sender,
            file_campaign=file.campaign if file else None,
            file_seat=file.seat if file else None,
        )
    )


def report_trouble(home: Home, subject: str, text: str, key: str | None = None) -> None:
    """The command will end in failure and say why. The GM gets one mail, however long it lasts."""
    from judge.campaign.mailroom.notices import Trouble
    from judge.campaign.mailroom.outbox import tell_gm_once

    home.troubles.append(text)
    with home.work() as work:
        tell_gm_once(work, key or text, Trouble(subject, text))
