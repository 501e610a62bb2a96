"""While the provider refuses the account's mail, the outbox waits and so does every clock."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.deadlines import OUTBOX_PAUSED
from judge.campaign.core.guard import contained
from judge.campaign.core.home import UnitOfWork
from judge.campaign.core.stored_campaign import StoredCampaign
from judge.campaign.mailroom.announcements import announce
from judge.store.rows import CampaignRow, FlagRow, MailRow

PAUSE = timedelta(hours=1)
_LAST_TRIED = "quota"
_DAY = timedelta(days=1)


def pause(work: UnitOfWork, *, tries_next_run: bool = False) -> None:
    if not is_paused(work):
        work.set_flag(OUTBOX_PAUSED)
    if not tries_next_run:
        work.set_flag(_LAST_TRIED)


def is_paused(work: UnitOfWork) -> bool:
    return work.flag(OUTBOX_PAUSED) is not None


def resting_until(work: UnitOfWork) -> datetime | None:
    tried = work.flag(_LAST_TRIED)
    return tried + PAUSE if tried and tried <= work.now < tried + PAUSE else None


def try_now(work: UnitOfWork) -> None:
    work.tx.delete(FlagRow, key=_LAST_TRIED)


def lift(work: UnitOfWork) -> None:
    """Call when the server has taken a mail. The time of the pause counts against nobody."""
    since = work.flag(OUTBOX_PAUSED)
    if since is None:
        return
    try_now(work)
    work.tx.delete(FlagRow, key=OUTBOX_PAUSED)
    refused = {"status": "queued", "first_refused_at__until": work.now}
    work.tx.update_all(MailRow, {"first_refused_at": work.now, "not_before": None}, **refused)
    for row in work.tx.all(CampaignRow, stage="playing"):
        StoredCampaign(work, row).wake()
        deadline = row.clock.deadline
        if deadline and since < deadline < work.now + (work.now - since) and not row.fault:
            with contained(work.home, f"The deadline of {row.name} was not put off"):
                _make_up_for(Campaign(work, row), deadline, work.now - since)


def _make_up_for(campaign: Campaign, deadline: datetime, lost: timedelta) -> None:
    if deadlines.is_running(campaign) and deadlines.holding_up(campaign):
        whole_days = -(-lost // _DAY) * _DAY
        local = deadline.astimezone(ZoneInfo(campaign.timezone))
        new = deadlines.extend(campaign, (local + whole_days).astimezone(UTC))
        text = f"The judge's mail was held up, so the deadline of {campaign.phase.title} is {new}."
        announce(campaign, "seat", "A new deadline", text, sets_deadline=True)
