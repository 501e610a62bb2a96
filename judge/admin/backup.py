"""Backs up a home's database, and moves one campaign to another GM."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from judge.campaign.core import home as homes
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import Home, locked
from judge.campaign.core.loss import require_campaigns, require_database
from judge.campaign.mailroom.gate import announce_look
from judge.campaign.play.reopening import reopen
from judge.campaign.record.verify_campaign import verify_campaign
from judge.config import load_config
from judge.errors import Refusal, StorageFault
from judge.store.copies import copy_database, count_campaigns, drafted, remove_database
from judge.store.database import Database
from judge.store.rows import AccountRow, CampaignRow, MemberRow, Row
from judge.store.tables import HISTORY
from judge.store.transaction import Transaction

EXPORTED: tuple[type[Row], ...] = (*HISTORY, MemberRow, AccountRow)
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
    _require_new(target)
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


def export_campaign(home: Home, name: str, target: Path) -> None:
    _require_new(target)
    with home.work() as work:
        campaign = Campaign.named(work, name)
        announce_look(campaign, None, "exported the campaign, with all the orders on file")
        write_export(work.tx, campaign.id, target)


def write_export(source: Transaction, campaign_id: int, target: Path) -> None:
    """The file is a database of this one campaign, without its letters and mail."""
    with drafted(target) as draft, closing(Database(draft)) as database:
        with database.transaction() as other:
            _copy(source, campaign_id, other)
        database.checkpoint()


def import_campaign(home: Home, source: Path) -> Campaign:
    with (
        opened_copy(source, home.config.state) as database,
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
            if BEFORE_RESTORE in source.name and source.resolve().parent == home.config.state:
                why = f"The GM restored a backup, so {campaign.phase.title} has new dice."
            reopen(campaign, why, campaign.opening, campaign.snapshot)
        campaign.wake()
        return campaign


def _copy(source: Transaction, campaign_id: int, target: Transaction) -> CampaignRow:
    copied = target.add(replace(source.one(CampaignRow, id=campaign_id), is_recorded=False))
    copy_rows(source, campaign_id, target, copied.id)
    return copied


def copy_rows(source: Transaction, campaign_id: int, target: Transaction, new_id: int) -> None:
    for kind in EXPORTED:
        for each in source.all(kind, campaign_id=campaign_id):
            target.add(replace(each, campaign_id=new_id))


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


def _require_new(target: Path) -> None:
    if target.exists():
        raise Refusal(f"{target} exists already. Give another name.")
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent}. Make it, or give another.")


def unused(path: Path) -> Path:
    candidates = (path.with_stem(f"{path.stem}-{number}") for number in range(2, 10_000))
    return next(each for each in (path, *candidates) if not each.exists())
