"""What everybody is to know that is not the game's own doing."""

from collections.abc import Iterable

from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.notices import Announcement
from judge.campaign.mailroom.outbox import Draft, tell_all, tell_seat
from judge.rules.dice import Roll
from judge.store.rows import JournalKind, JournalRow, MailRow


def put_on_record(
    campaign: Campaign, kind: JournalKind, text: str, rolls: Iterable[Roll] = ()
) -> None:
    """The phase's result will mention it."""
    campaign.work.tx.add(
        JournalRow(
            campaign_id=campaign.id,
            phase=campaign.phase_number,
            kind=kind,
            text=text,
            rolls=list(rolls),
            at=campaign.work.now,
        )
    )


def announce(
    campaign: Campaign, kind: JournalKind, subject: str, text: str, *, sets_deadline: bool = False
) -> None:
    """Put it on the record, and tell everybody now. All that one letter does goes in one mail."""
    put_on_record(campaign, kind, text)
    work = campaign.work
    bulletin = work.bulletins[campaign.id, campaign.phase_number]
    for number in bulletin.mails:
        work.tx.delete(MailRow, id=number)
    bulletin.subjects.append(subject)
    bulletin.texts.append(text)
    bulletin.sets_deadline |= sets_deadline
    subject = "; ".join(dict.fromkeys(bulletin.subjects))
    body = Announcement(subject, "\n\n".join(bulletin.texts))
    mails = tell_all(campaign, Draft(body, sets_deadline=bulletin.sets_deadline))
    bulletin.mails = [mail.id for mail in mails]


def tell_in_private(campaign: Campaign, seats: Iterable[str], subject: str, text: str) -> None:
    """The others learn of it from the record, when the campaign ends."""
    put_on_record(campaign, "private", text)
    for seat in dict.fromkeys(seats):
        tell_seat(campaign, seat, Draft(Announcement(subject, text)))
