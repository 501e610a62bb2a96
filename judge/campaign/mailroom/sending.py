"""Sends what is in the outbox, and starts each deadline once its opening mail has gone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial

from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.guard import contained
from judge.campaign.core.home import Home, UnitOfWork
from judge.campaign.mailroom import pausing, refusals
from judge.campaign.mailroom.compose import MailComposer
from judge.campaign.mailroom.fetching import report_trouble
from judge.config import Config
from judge.mail.faults import MailFault, MailRefused, QuotaReached
from judge.mail.folders import deposit
from judge.mail_types import Parcel
from judge.store.rows import CampaignRow, MailRow

_WRAPPED_AT_ONCE = 10


def deliver(home: Home) -> None:
    with home.work() as work:
        was_paused = pausing.is_paused(work)
        queue = [] if pausing.resting_until(work) else _next_round(work, was_paused)
    if not queue:
        return
    try:
        with sender(home.config) as send:
            wrapper = MailComposer(home)
            # A refusal queues a word to the GM, which should not have to wait for the next run.
            while queue:
                if not all(_send(home, send, *each) for each in _wrapped(home, wrapper, queue)):
                    return
                with home.work() as work:
                    queue = _next_round(work, was_paused)
    except MailFault as fault:
        if fault.said:
            with home.work() as work:
                pausing.pause(work, tries_next_run=not isinstance(fault, QuotaReached))
        report_trouble(home, refusals.CANNOT_SEND, str(fault), key="smtp")


def next_try(work: UnitOfWork) -> datetime | None:
    """When there will be mail to send."""
    times = work.tx.column(MailRow, "not_before", status="queued")
    soonest = min((each or work.now for each in times), default=None)
    return soonest and (pausing.resting_until(work) or soonest)


def _next_round(work: UnitOfWork, was_paused: bool) -> list[MailRow]:
    if not work.tx.count(MailRow, status="queued"):
        pausing.lift(work)
    for campaign_id in _opening(_ready(work)):
        with contained(work.home, "A deadline was not renewed"):
            _renew_deadline(work, campaign_id)
    # Read again, since a renewed deadline is written into the mails that tell of it.
    queue = _ready(work)
    if was_paused:
        # An address that is really at fault must not keep the others from their turn.
        queue.sort(key=lambda m: (refusals.last_refused(work, m.recipient), m.kind != "opening"))
    # The end of a pause may move a deadline, which the rest must tell.
    return queue[:1] if pausing.is_paused(work) else queue


@contextmanager
def sender(config: Config) -> Iterator[Callable[[Parcel], None]]:
    if config.smtp is None:
        yield partial(deposit, config.outbox)
        return

    from judge.mail.smtp import connect

    with connect(config) as send:
        yield send


def _ready(work: UnitOfWork) -> list[MailRow]:
    def waits(mail: MailRow) -> bool:
        # A longer wait was set by a clock that ran ahead.
        return work.now < (mail.not_before or work.now) <= work.now + refusals.LONGEST_WAIT

    return [mail for mail in work.tx.all(MailRow, status="queued") if not waits(mail)]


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
) -> bool:
    """Returns whether to go on."""
    try:
        send(parcel)
    except MailRefused as refusal:
        with home.work() as work:
            return not refusals.note_refusal(work, mail, refusal)
    # If a power cut undoes this, the mail only goes again, as it may after any killed run.
    with home.work(sync=False) as work:
        work.tx.update(mail, status="sent", body=body, done_at=work.now)
        refusals.note_accepted(work, mail)
    return True
