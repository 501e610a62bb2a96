"""Waiting for a letter to reach the mailbox."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from judge.config import Config
from judge.mail import imap
from judge.mail.imap_session import Session, open_session

# IDLE tells only of the inbox, so this is how long a letter in Junk may wait.
LOOK_SECONDS = 15.0


class Lookout:
    """It knows the mailbox as it was when it was made."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._folders = imap.folders(session)
        self._can_idle = session.ask(session.client.has_capability, "IDLE")
        self._seen = self._marks()
        self._look_at = 0.0
        self._is_idling = False

    def has_news(self, seconds: float) -> bool:
        """Waits that long at most."""
        session, client = self._session, self._session.client
        if time.monotonic() >= self._look_at:
            self.rest()
            if self._marks() != self._seen:
                return True
            self._look_at = time.monotonic() + LOOK_SECONDS
            if self._can_idle:
                session.ask(client.idle)
                self._is_idling = True
        if not self._is_idling:
            time.sleep(seconds)
            return False
        end = time.monotonic() + seconds / 2
        # A line that has dropped gives nothing, but at once.
        if session.ask(client.idle_check, seconds) or time.monotonic() < end:
            self._look_at = 0.0
            time.sleep(seconds / 4)
        return False

    def rest(self) -> None:
        if self._is_idling:
            self._is_idling = False
            self._session.ask(self._session.client.idle_done)

    def _marks(self) -> list[tuple[object, ...]]:
        """This leaves the inbox open, since it comes last."""
        statuses = [imap.select(self._session, folder) for folder in self._folders]
        return [(s[b"UIDVALIDITY"], s.get(b"UIDNEXT") or s.get(b"EXISTS")) for s in statuses]


@contextmanager
def lookout(config: Config, seconds: float) -> Iterator[Lookout]:
    """It raises MailFault if the line fails, or is used for longer than this."""
    with open_session(config, imap.OPERATION_SECONDS, seconds) as session:
        watcher = Lookout(session)
        yield watcher
        watcher.rest()
