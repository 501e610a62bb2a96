"""Puts a mail back in the outbox. It only ever goes to the address that it was written for."""

from typing import Any

from msgspec.structs import replace

from judge.campaign.core.home import UnitOfWork
from judge.campaign.core.stored_campaign import timezone_of
from judge.campaign.mailroom.outbox import DEADLINE
from judge.mail.compose import new_message_id
from judge.reports.render import when
from judge.store.rows import CampaignRow, MailRow


def requeue(work: UnitOfWork, mail: MailRow) -> None:
    """One that never arrived."""
    work.tx.update(mail, **_as_queued(work, mail))


def send_again(work: UnitOfWork, mail: MailRow) -> None:
    """One that may have: a mailbox would drop a second copy under the same Message-ID."""
    copy = replace(
        mail,
        kind="notice" if mail.kind == "opening" else mail.kind,
        topic=mail.topic if mail.kind == "held" else None,
        message_id=new_message_id(mail.token, work.config.address),
        caused_by=work.caused_by,
        created_at=work.now,
        first_refused_at=None,
        **_as_queued(work, mail),
    )
    work.tx.add(copy)


def _as_queued(work: UnitOfWork, mail: MailRow) -> dict[str, Any]:
    """The deadline was written into it as it left, and may not be the same by the next time."""
    changes: dict[str, Any] = {"status": "queued", "done_at": None, "not_before": None}
    row = work.tx.last(CampaignRow, id=mail.campaign_id, phase=mail.phase)
    if row and mail.deadline and row.clock.deadline:
        zone = timezone_of(work, row)
        body = mail.body.replace(when(mail.deadline, zone), DEADLINE)
        changes |= {"body": body, "deadline": row.clock.deadline}
    return changes
