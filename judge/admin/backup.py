"""Backs up and restores a home's database, and moves one campaign to another GM."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import RESTORED, Home, locked
from judge.campaign.mailroom.announcements import announce_look
from judge.campaign.play.reopening import reopen
from judge.campaign.record.verify_campaign import verify_campaign
from judge.errors import Refusal, StorageFault
from judge.store.database import Database, copy_database, make_private
from judge.store.rows import CampaignRow, MailRow, MemberRow, Row
from judge.store.tables import HISTORY
from judge.store.transaction import Transaction

_EXPORTED: tuple[type[Row], ...] = (*HISTORY, MemberRow)
_SQLITE_HEADER = b"SQLite format 3\0"


def back_up(home: Home, target: Path | None) -> Path:
    if target is None:
        (home.config.state / "backups").mkdir(mode=0o700, exist_ok=True)
        target = home.config.state / "backups"
    if target.is_dir():
        target = _unused(target / f"judge-{home.now:%Y-%m-%d-%H%M}.db")
    _require_new(target)
    home.database.copy_to(target)
    return target


def restore(path: Path, source: Path) -> tuple[list[str], Path | None]:
    """Returns the campaigns that were reopened, and where the replaced database was put.

    Seeds in the backup may have been revealed since, so every open phase gets a new one. That is
    done in a copy, so that no run can ever see the backup as it was.
    """
    with locked(path) as config, _opened_copy(source, config.state) as database:
        with Home(config, database, None).work() as work:
            work.tx.delete(MailRow, status="queued")
            work.set_flag(RESTORED)
            campaigns = [Campaign(work, row) for row in work.tx.all(CampaignRow, stage="playing")]
            for campaign in campaigns:
                why = (
                    f"The GM restored a backup, so {campaign.phase.title} is open again under new "
                    "dice. Whatever happened after that backup no longer counts."
                )
                reopen(campaign, why, campaign.opening, campaign.snapshot)
        database.close()
        kept = (
            _unused(config.state / "judge-before-restore.db") if config.database.exists() else None
        )
        for suffix in ("", "-wal", "-shm"):
            old = Path(f"{config.database}{suffix}")
            if old.exists() and kept:
                make_private(Path(f"{kept}{suffix}"))
                shutil.copyfile(old, f"{kept}{suffix}")
            if suffix:
                old.unlink(missing_ok=True)
        database.path.replace(config.database)
    return [campaign.name for campaign in campaigns], kept


def export_campaign(home: Home, name: str, target: Path) -> None:
    """The file is a database of this one campaign, without its letters and mail."""
    _require_new(target)
    with home.work() as work:
        campaign = Campaign.named(work, name)
        with closing(Database(target)) as database, database.transaction() as other:
            _copy(work.tx, campaign.id, other)
        announce_look(campaign, None, "exported the campaign, with all the orders on file")


def import_campaign(home: Home, source: Path) -> Campaign:
    with (
        _opened_copy(source, home.config.state) as database,
        database.transaction() as other,
        home.work() as work,
    ):
        rows = other.all(CampaignRow)
        if len(rows) != 1:
            raise Refusal(
                f"{source} holds {len(rows)} campaigns. Make the file with `judge export`."
            )
        if work.tx.count(CampaignRow, name=rows[0].name):
            raise Refusal(f"This home already has a campaign called {rows[0].name}.")
        campaign = Campaign(work, _copy(other, rows[0].id, work.tx))
        verify_campaign(campaign)
        if campaign.is_playing:
            why = (
                f"The campaign has a new GM, and its judge is now {home.config.address}. "
                f"The old GM could know the dice, so {campaign.phase.title} has new ones."
            )
            reopen(campaign, why, campaign.opening, campaign.snapshot)
        campaign.wake()
        return campaign


def _copy(source: Transaction, campaign_id: int, target: Transaction) -> CampaignRow:
    copied = target.add(replace(source.one(CampaignRow, id=campaign_id), is_recorded=False))
    for kind in _EXPORTED:
        for each in source.all(kind, campaign_id=campaign_id):
            target.add(replace(each, campaign_id=copied.id))
    return copied


@contextmanager
def _opened_copy(source: Path, folder: Path) -> Iterator[Database]:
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


def _require_new(target: Path) -> None:
    if target.exists():
        raise Refusal(f"{target} exists already. Give another name.")


def _unused(path: Path) -> Path:
    candidates = (path.with_stem(f"{path.stem}-{number}") for number in range(2, 10_000))
    return next(each for each in (path, *candidates) if not each.exists())
