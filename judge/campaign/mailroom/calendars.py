"""The calendar entries that go with a mail."""

from judge.campaign.core.home import UnitOfWork
from judge.mail_types import Attachment
from judge.store.rows import CampaignRow, MailRow, PhaseRow

_TYPE = "text/calendar; charset=utf-8; method=PUBLISH"


def calendar_entries(work: UnitOfWork, row: CampaignRow, mail: MailRow) -> tuple[Attachment, ...]:
    if not (mail.sets_deadline and mail.deadline):
        return ()
    from judge.reports.calendar_file import deadline_event

    phase = work.tx.one(PhaseRow, campaign_id=row.id, number=mail.phase)
    content = deadline_event(
        uid=f"{row.name}.{phase.code}.{work.config.address}",
        summary=f"{row.name}: deadline for {phase.title}",
        due=mail.deadline,
        stamp=mail.created_at,
    )
    return (Attachment("deadline.ics", _TYPE, content),)
