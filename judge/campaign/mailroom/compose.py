"""Makes a row of the outbox into a finished mail."""

import re
from datetime import UTC, datetime

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.deadlines import REPORT_STANDS_AFTER
from judge.campaign.core.guard import contained
from judge.campaign.core.home import Home, UnitOfWork
from judge.campaign.core.stored_campaign import timezone_of
from judge.campaign.mailroom.calendars import calendar_entries
from judge.campaign.mailroom.maps import pictures_for_mail
from judge.campaign.mailroom.outbox import DEADLINE, STANDS
from judge.campaign.mailroom.rule_books import RULE_BOOK, rule_book_file
from judge.campaign.mailroom.tap_links import with_links
from judge.mail.compose import compose, framed
from judge.mail_types import Attachment, Mail, Parcel
from judge.reports.html_mail import HtmlWriter
from judge.reports.render import when
from judge.reports.structure import asides, plain_text
from judge.rules.dice import slug
from judge.store.rows import CampaignRow, MailRow


class MailComposer:
    def __init__(self, home: Home) -> None:
        self._config = home.config
        self._html = HtmlWriter(home.config.home)

    def wrap(self, work: UnitOfWork, mail: MailRow) -> tuple[str, Parcel]:
        """The mail's final text, and its parcel."""
        row = work.tx.last(CampaignRow, id=mail.campaign_id)
        body = _with_times(mail.body, mail.deadline, timezone_of(work, row), work.now)
        pictures = self._pictures(work, row, mail) if row else ()
        linked = with_links(body, self._config.address, row.name if row else None, mail.token)
        html, files = self._html.unclipped(mail.subject, framed(linked, mail.token), pictures)
        beside = asides(body)
        if row and RULE_BOOK in beside:
            files += (rule_book_file(Campaign(work, row), mail.seat),)
        finished = Mail(
            recipient=mail.recipient,
            subject=mail.subject,
            body=plain_text(body),
            message_id=mail.message_id,
            date=mail.created_at,
            token=mail.token,
            in_reply_to=mail.in_reply_to,
            is_answer=mail.kind in ("receipt", "empty", "held", "stranger"),
            html=html,
            pictures=pictures,
            seeds=beside.get("seeds", ""),
            attachments=(*files, *(calendar_entries(work, row, mail) if row else ())),
        )
        name = (
            f"{mail.id:06}-{slug(mail.subject)[:60]}-to-{slug(mail.recipient.split('@')[0])[:30]}"
        )
        return body, Parcel(mail.recipient, compose(finished, self._config.address), name)

    def _pictures(
        self, work: UnitOfWork, row: CampaignRow, mail: MailRow
    ) -> tuple[Attachment, ...]:
        if mail.map_snapshot is not None:
            # A map that cannot be drawn must not keep a result from going out.
            with contained(work.home, f"The map of {row.name} was left out"):
                campaign = Campaign(work, row)
                reader = campaign.reader(mail.recipient, mail.seat)
                return tuple(pictures_for_mail(campaign, mail.map_snapshot, reader))
        return ()


def for_the_terminal(text: str, campaign: Campaign) -> str:
    deadline, now = campaign.clock.deadline, campaign.work.now
    return plain_text(_with_times(text, deadline, campaign.timezone, now))


def _with_times(text: str, deadline: datetime | None, timezone: str, now: datetime) -> str:
    """Fills in those that depend on when the text reaches its reader."""

    def stands(soonest: re.Match[str]) -> str:
        at = datetime.fromtimestamp(int(soonest[1]), UTC)
        return when(max(at, now + REPORT_STANDS_AFTER), timezone)

    text = re.sub(f"{STANDS}([0-9]{{1,10}}){STANDS}", stands, text)
    return text.replace(DEADLINE, when(deadline, timezone) if deadline else "not set")
