"""A home in use: its configuration, its lock, and its database, a transaction at a time."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import Struct

from judge.campaign.core.loss import note_use, require_campaigns, require_database
from judge.config import Config, load_config
from judge.errors import Refusal
from judge.store.database import Database
from judge.store.rows import CampaignRow, FlagRow
from judge.store.transaction import Transaction

LOCK_WAIT_SECONDS = 60.0
FORGET_FAULT_AFTER = timedelta(days=3)
FAULT = "fault/"
"""Starts the key of the flag that says when a fault was last met."""
RESTORED = "restored"
"""The flag that says when a backup was last put back."""


def wall_clock() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Busy(Refusal):
    """Another command has the home."""


class Bulletin(Struct):
    """What one transaction has announced so far, and the mails that are queued to say it."""

    subjects: list[str] = []
    texts: list[str] = []
    sets_deadline: bool = False
    mails: list[int] = []


class UnitOfWork:
    """One transaction. Nothing that it queues is sent until it has been committed."""

    def __init__(self, home: "Home", tx: Transaction) -> None:
        self.home = home
        self.config = home.config
        self.now = home.now
        self.tx = tx
        self.caused_by: str | None = None
        """The address whose command is being carried out, and so answers for the mail queued."""
        self.bulletins: defaultdict[tuple[int, int], Bulletin] = defaultdict(Bulletin)
        """By campaign and phase."""

    def flag(self, key: str) -> datetime | None:
        row = self.tx.last(FlagRow, key=key)
        return row.at if row else None

    def flag_keys(self) -> list[str]:
        return self.tx.column(FlagRow, "key")

    def set_flag(self, key: str, at: datetime | None = None) -> None:
        self.tx.delete(FlagRow, key=key)
        self.tx.add(FlagRow(key=key, at=at or self.now))


def forget_cured_faults(work: UnitOfWork) -> None:
    """Call after a run with no trouble. A fault that comes and goes is still told only once."""
    for flag in work.tx.all(FlagRow, at__until=work.now - FORGET_FAULT_AFTER):
        if flag.key.startswith(FAULT):
            work.tx.delete(FlagRow, id=flag.id)


class Home:
    """`now` stands still for a whole command, so a poll always begins after it."""

    def __init__(self, config: Config, database: Database, pretend_now: datetime | None) -> None:
        self.config = config
        self.database = database
        self.real_now = wall_clock()
        self.now = pretend_now or self.real_now
        self.is_pretending = pretend_now is not None
        self.troubles: list[str] = []
        """What went wrong without ending the command."""
        self.faults: list[Exception] = []
        """The errors behind some of those troubles. Their messages may quote a password."""

    @contextmanager
    def work(self, *, keep: bool = True, sync: bool = True) -> Iterator[UnitOfWork]:
        with self.database.transaction(keep=keep, sync=sync) as tx:
            yield UnitOfWork(self, tx)


@contextmanager
def locked(path: Path, wait: float = LOCK_WAIT_SECONDS) -> Iterator[Config]:
    config = load_config(path)
    config.state.mkdir(mode=0o700, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(config.state / "lock", timeout=wait, mode=0o600))
        except Timeout:
            raise Busy("The judge is busy with another command. Try again shortly.") from None
        yield config


@contextmanager
def open_home(
    path: Path, now: datetime | None = None, wait: float = LOCK_WAIT_SECONDS
) -> Iterator[Home]:
    with locked(path, wait) as config:
        require_database(config)
        if not config.database.exists():
            Database.create(config.database)
        with closing(Database(config.database)) as database:
            with database.transaction() as tx:
                require_campaigns(config, tx.count(CampaignRow))
            yield Home(config, database, now)
            if not config.in_use.exists():
                with database.transaction() as tx:
                    note_use(config, tx)
