"""Sends what is in the outbox, and starts each deadline once its opening mail has gone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.guard import contained
from judge.campaign.core.home import Home, UnitOfWork
from judge.campaign.core.stored_campaign import StoredCampaign
from judge.campaign.mailroom.compose import MailComposer
from judge.campaign.mailroom.fetching import report_trouble
from judge.campaign.mailroom.notices import Undeliverable
from judge.campaign.mailroom.outbox import tell_gm_once
from judge.config import Config
from judge.mail.faults import MailFault, MailRefused, QuotaReached
from judge.mail.folders import deposit
from judge.mail_types import Bounce, Parcel
from judge.store.rows import CampaignRow, FlagRow, MailRow, MemberRow

QUOTA_PAUSE = timedelta(hours=1)
RETRY_AFTER = timedelta(minutes=15)
GIVE_UP_AFTER = timedelta(days=3)
_QUOTA = "quota"
_WRAPPED_AT_ONCE = 10


def deliver(home: Home) -> None:
    with home.work() as work:
        quota_reached = work.flag(_QUOTA)
        if quota_reached and home.now < quota_reached + QUOTA_PAUSE:
            return
        for campaign_id in _opening(_ready(work)):
            with contained(home, "A deadline was not renewed"):
                _renew_deadline(work, campaign_id)
        # Read again, since a renewed deadline is written into the mails that tell of it.
        queue = _ready(work)
    if not queue:
        return
    try:
        with sender(home.config) as send:
            wrapper = MailComposer(home)
            # A refusal queues a word to the GM, which should not have to wait for the next run.
            while queue:
                if quota_reached:
                    queue.sort(key=lambda mail: mail.kind != "opening")
                for mail, body, parcel in _wrapped(home, wrapper, queue):
                    _send(home, send, mail, body, parcel)
                with home.work() as work:
                    queue = _ready(work)
                    work.tx.delete(FlagRow, key=_QUOTA)
    except MailFault as fault:
        if isinstance(fault, QuotaReached):
            with home.work() as work:
                work.set_flag(_QUOTA)
        report_trouble(home, "The judge could not send its mail", str(fault), key="smtp")


def report_bounce(work: UnitOfWork, bounce: Bounce) -> None:
    """Anybody can write a bounce, so only one about a mail of ours or a member is believed."""
    mails = [m for each in bounce.message_ids[:20] if (m := work.tx.last(MailRow, message_id=each))]
    if mails and mails[0].kind != "stranger":
        _report_undeliverable(work, mails[0].recipient, bounce.reason, mails[0])
    elif not mails:
        for address in bounce.recipients[:20]:
            if work.tx.count(MemberRow, address=address):
                _report_undeliverable(work, address, bounce.reason, None)


def _report_undeliverable(
    work: UnitOfWork, address: str, reason: str, mail: MailRow | None
) -> None:
    if address == work.config.gm:
        work.home.troubles.append(f"Mail to the GM, {address}, is being refused: {reason}")
        return
    names = work.tx.column(CampaignRow, "name", id=mail.campaign_id) if mail else []
    text = Undeliverable(address, reason, next(iter(names), None), mail.seat if mail else None)
    tell_gm_once(work, f"undeliverable/{address}", text)


@contextmanager
def sender(config: Config) -> Iterator[Callable[[Parcel], None]]:
    if config.smtp is None:
        yield partial(deposit, config.outbox)
        return

    from judge.mail.smtp import connect

    with connect(config) as send:
        yield send


def _ready(work: UnitOfWork) -> list[MailRow]:
    queued = work.tx.all(MailRow, status="queued")
    return [mail for mail in queued if mail.not_before is None or mail.not_before <= work.now]


def _opening(queue: list[MailRow]) -> set[int]:
    return {mail.campaign_id for mail in queue if mail.kind == "opening" and mail.campaign_id}


def _renew_deadline(work: UnitOfWork, campaign_id: int) -> None:
    """Give the phase its full time from now, since its mail may have waited out an outage."""
    row = work.tx.one(CampaignRow, id=campaign_id)
    if row.stage != "playing" or row.clock.started_at or row.fault:
        return
    campaign = Campaign(work, row)
    candidates = [deadlines.scheduled_deadline(campaign)]
    if row.clock.is_extended:
        candidates.append(row.clock.deadline)
    campaign.set_deadline(max(filter(None, candidates), default=None))


def _wrapped(
    home: Home, wrapper: MailComposer, queue: list[MailRow]
) -> Iterator[tuple[MailRow, str, Parcel]]:
    """A few at a time, which share their queries without holding every map in memory."""
    for start in range(0, len(queue), _WRAPPED_AT_ONCE):
        with home.work() as work:
            batch = queue[start : start + _WRAPPED_AT_ONCE]
            wrapped = [(mail, *wrapper.wrap(work, mail)) for mail in batch]
        yield from wrapped


def _send(
    home: Home, send: Callable[[Parcel], None], mail: MailRow, body: str, parcel: Parcel
) -> None:
    try:
        send(parcel)
    except MailRefused as refusal:
        with home.work() as work:
            _note_refusal(work, mail, refusal)
    else:
        # If a power cut undoes this, the mail only goes again, as it may after any killed run.
        with home.work(sync=False) as work:
            work.tx.update(mail, status="sent", body=body, done_at=work.now)
            _note_gone(work, mail)


def _note_refusal(work: UnitOfWork, mail: MailRow, refusal: MailRefused) -> None:
    since = mail.first_refused_at or work.now
    is_final = refusal.permanent or work.now - since >= GIVE_UP_AFTER
    if is_final:
        work.tx.update(mail, status="failed", done_at=work.now)
        _note_gone(work, mail)
    else:
        work.tx.update(mail, first_refused_at=since, not_before=work.now + RETRY_AFTER)
    if mail.kind != "stranger" and (is_final or work.now - since >= timedelta(days=1)):
        _report_undeliverable(work, mail.recipient, refusal.reason, mail)


def _note_gone(work: UnitOfWork, mail: MailRow) -> None:
    if mail.campaign_id is None or not (mail.kind == "opening" or mail.topic):
        return
    campaign = StoredCampaign(work, work.tx.one(CampaignRow, id=mail.campaign_id))
    unsent = {"phase": campaign.phase_number, "kind": "opening", "status": "queued"}
    if campaign.clock.started_at is None and not campaign.count(MailRow, **unsent):
        campaign.start_clock()
    elif mail.topic or campaign.clock.started_at:
        campaign.wake()
