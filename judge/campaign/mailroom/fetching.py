"""Stores each new letter, unread, together with how far the mailbox has been fetched."""

from collections.abc import Sequence
from datetime import timedelta

from judge.campaign.core.home import Home, UnitOfWork
from judge.mail.faults import MailFault
from judge.mail.folders import collect
from judge.mail.headers import Headers, split_head
from judge.mail_types import Arrival, Cursor
from judge.store.rows import CursorRow, LetterRow, PhaseRow

# Mail from before the first campaign is not for the judge. The margin allows for wrong clocks.
_MARGIN = timedelta(days=1)


def fetch(home: Home) -> bool:
    """Whether the poll was complete."""

    def keep(arrivals: Sequence[Arrival], cursor: Cursor | None = None) -> None:
        with home.work() as work:
            for arrival in arrivals:
                store_letter(work, arrival)
            if cursor:
                work.tx.delete(CursorRow, folder=cursor.folder)
                work.tx.add(
                    CursorRow(
                        folder=cursor.folder,
                        uidvalidity=cursor.uidvalidity,
                        last_uid=cursor.last_uid,
                    )
                )

    for problem in collect(home.config.inbox, lambda arrival: keep([arrival])):
        report_trouble(home, "A file in the inbox was not read", problem)
    if home.config.imap is None:
        return True

    from judge.mail.imap import poll

    with home.work() as work:
        rows = work.tx.all(CursorRow)
        first = work.tx.column(PhaseRow, "opened_at", id=1)
    cursors = {row.folder: Cursor(row.folder, row.uidvalidity, row.last_uid) for row in rows}
    try:
        poll(home.config, cursors, min(home.now, home.real_now, *first) - _MARGIN, keep)
    except MailFault as fault:
        text = f"{fault} No phase is played until the mailbox can be read."
        report_trouble(home, "The judge cannot fetch its mail", text, key="imap")
        return False
    return True


def store_letter(work: UnitOfWork, arrival: Arrival) -> LetterRow | None:
    """None if this letter has been stored before."""
    if work.tx.count(LetterRow, fingerprint=arrival.fingerprint):
        return None
    file = arrival.order_file
    headers = Headers(b"" if file else split_head(arrival.raw)[0])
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
