"""Moves a deadline to an earlier time, of which the players must have fair warning."""

from datetime import datetime, timedelta

from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.guard import contained
from judge.campaign.core.home import UnitOfWork
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.mailroom.notices import Announcement
from judge.campaign.mailroom.outbox import DEADLINE, Draft, tell_all
from judge.reports.render import when
from judge.store.rows import JournalKind, MailRow

_TOPIC = "deadline/earlier"
_PROMPT = timedelta(hours=1)


def earliest_fair(campaign: Campaign) -> datetime:
    """The minor deadline from now, or the phase's own if that is less, and after any holiday."""
    now, settings = campaign.work.now, campaign.settings
    schedules = filter(None, map(settings.schedule, ("minor", campaign.phase.kind)))
    soonest = min((each.after(now, campaign.timezone) for each in schedules), default=now)
    return deadlines.after_holidays(campaign, soonest)


def move_deadline(campaign: Campaign, deadline: datetime, kind: JournalKind, deed: str) -> str:
    """Tell everybody. Returns the announcement, which is `deed` and then the new time."""
    campaign.extend(deadline)
    if (campaign.clock.answers_until or deadline) > deadline:
        campaign.allow_answers_until(deadline)
    text = f"{deed} to {when(deadline, campaign.timezone)}."
    put_on_record(campaign, kind, text)
    notice = Announcement(f"A new deadline for {campaign.phase.title}", f"{deed} to {DEADLINE}.")
    tell_all(campaign, Draft(notice, topic=_TOPIC, sets_deadline=True))
    return text


def renew_late_warnings(work: UnitOfWork) -> None:
    """A warning that has waited in the outbox counts from now."""
    late = work.tx.all(MailRow, status="queued", topic=_TOPIC, created_at__until=work.now - _PROMPT)
    for campaign_id, phase in {(m.campaign_id, m.phase) for m in late if m.campaign_id}:
        with contained(work.home, "A deadline was not renewed"):
            campaign = Campaign.with_id(work, campaign_id)
            deadline = campaign.clock.deadline if campaign.phase_number == phase else None
            if deadline and deadline < (fair := earliest_fair(campaign)):
                campaign.set_deadline(fair)
