"""Backs up a home's database, and opens such a copy."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from judge.campaign.core import home as homes
from judge.campaign.core.home import locked
from judge.campaign.core.loss import require_campaigns, require_database
from judge.config import load_config
from judge.errors import Refusal, StorageFault, require_new
from judge.store.copies import copy_database, count_campaigns, remove_database
from judge.store.database import Database

BEFORE_RESTORE = "-before-restore"
_SQLITE_HEADER = b"SQLite format 3\0"


def back_up(path: Path, target: Path | None) -> Path:
    """This needs no room in the home, since a full disk is when it is most wanted."""
    config = load_config(path)
    require_database(config)
    if not config.database.exists():
        raise Refusal("There is nothing to back up yet. Start a campaign with `judge new`.")
    if target is None:
        config.backups.mkdir(mode=0o700, exist_ok=True)
        target = config.backups
    if target.is_dir():
        target = unused(target / f"judge-{homes.wall_clock():%Y-%m-%d-%H%M}.db")
    require_new(target)
    with ExitStack() as stack:
        with suppress(OSError):
            stack.enter_context(locked(path))
        copy_database(config.database, target)
    try:
        require_campaigns(config, count_campaigns(target))
    except Refusal:
        remove_database(target)
        raise
    return target


@contextmanager
def opened_copy(source: Path, folder: Path) -> Iterator[Database]:
    """Opening a database may migrate it, and the GM's file should stay as it is."""
    with source.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
            raise Refusal(f"{source} was not made by `judge backup` or `judge export`.")
    with TemporaryDirectory(dir=folder) as scratch:
        copy = Path(scratch) / source.name
        try:
            copy_database(source, copy)
            database = Database(copy)
        except StorageFault:
            raise Refusal(f"{source} is damaged, or the disk is too full to copy it.") from None
        with closing(database):
            yield database


def unused(path: Path) -> Path:
    candidates = (path.with_stem(f"{path.stem}-{number}") for number in range(2, 10_000))
    return next(each for each in chain([path], candidates) if not each.exists())
