"""Moves one campaign to another GM."""

from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from judge.admin.backup import BEFORE_RESTORE, opened_copy
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import Home
from judge.campaign.mailroom.gate import announce_look
from judge.campaign.play.reopening import reopen
from judge.campaign.record.verify_campaign import verify_campaign
from judge.errors import Refusal, require_new
from judge.store.copies import drafted
from judge.store.database import Database
from judge.store.rows import AccountRow, CampaignRow, MemberRow, Row
from judge.store.tables import HISTORY
from judge.store.transaction import Transaction

EXPORTED: tuple[type[Row], ...] = (*HISTORY, MemberRow, AccountRow)


def export_campaign(home: Home, name: str, target: Path) -> None:
    require_new(target)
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
