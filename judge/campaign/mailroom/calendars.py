"""The calendar entries that go with a mail."""

from datetime import UTC, date, timedelta

from judge.campaign.core.dates import on
from judge.campaign.core.home import UnitOfWork
from judge.campaign.core.stored_campaign import timezone_of
from judge.mail_types import Attachment
from judge.store.rows import CampaignRow, MailRow, PhaseRow

MEETING = "meeting/"
"""With a battle's id, the topic of a mail that tells of its agreed date."""
_TYPE = "text/calendar; charset=utf-8; method=PUBLISH"
_GAME_LASTS = timedelta(hours=3)


def calendar_entries(work: UnitOfWork, row: CampaignRow, mail: MailRow) -> tuple[Attachment, ...]:
    def entry(file: str, key: str, summary: str, start: date, length: timedelta) -> Attachment:
        from judge.reports.calendar_file import calendar_event

        judge, stamp = work.config.address, mail.created_at
        uid, summary = f"{row.name}.{key}.{judge}", f"{row.name}: {summary}"
        return Attachment(file, _TYPE, calendar_event(uid, judge, summary, start, length, stamp))

    entries = []
    if mail.sets_deadline and mail.deadline:
        phase = work.tx.one(PhaseRow, campaign_id=row.id, number=mail.phase)
        due, summary = mail.deadline.astimezone(UTC), f"deadline for {phase.title}"
        entries.append(entry("deadline.ics", phase.code, summary, due, timedelta(minutes=15)))
    for battle, meeting in row.clock.meetings.items():
        if mail.topic == MEETING + battle and (agreed := meeting.agreed):
            zone = timezone_of(work, row)
            start = on(agreed.day, agreed.at, zone) if agreed.at else agreed.day
            length = _GAME_LASTS if agreed.at else timedelta(days=1)
            entries.append(entry("battle.ics", battle, f"battle {meeting.name}", start, length))
    return tuple(entries)
