"""What becomes of a mail that is refused or bounces.

Providers shut an account in words that nobody can list, so the pattern decides. Refusals for two
people within an hour, or for the GM, are the account's, unless they say what is wrong with the
mailbox. One alone is its recipient's, and the word of it to the GM puts that to the test.
"""

from datetime import datetime, timedelta

from judge.campaign.core.home import FAULT, UnitOfWork
from judge.campaign.core.stored_campaign import StoredCampaign
from judge.campaign.mailroom import pausing
from judge.campaign.mailroom.notices import Trouble, Undeliverable
from judge.campaign.mailroom.outbox import Draft, send, tell_gm_once
from judge.campaign.mailroom.resending import requeue
from judge.mail.faults import MailRefused
from judge.mail_types import Bounce
from judge.store.rows import OUTSIDERS, CampaignRow, FlagRow, MailRow, MemberRow

RETRY_AFTER = timedelta(minutes=15)
LONGEST_WAIT = timedelta(hours=6)
GIVE_UP_AFTER = timedelta(days=3)
CANNOT_SEND = "The judge could not send its mail"
_TOGETHER = timedelta(hours=1)
_DAY, _MOMENT = timedelta(days=1), timedelta(microseconds=1)
_REFUSED = "refused/"
_UNDELIVERABLE = "undeliverable/"


def note_refusal(work: UnitOfWork, mail: MailRow, refusal: MailRefused) -> bool:
    """Of a queued mail. Returns whether the outbox must pause."""
    address, since = mail.recipient, mail.first_refused_at or work.now
    is_gm, is_paused = address == work.config.gm, pausing.is_paused(work)
    is_in_doubt = any(
        work.tx.column(MailRow, "first_refused_at", recipient=address, status="queued")
    )
    counts = _is_known(work, address) and (is_paused or _is_telling(work, mail, refusal))
    is_news = counts and not is_paused and not is_in_doubt and _is_a_pattern(work, mail, refusal)
    must_pause = is_news or (counts and is_paused)
    if counts:
        work.set_flag(_REFUSED + address)
    is_explained = refusal.blame == "mailbox"
    is_own = refusal.permanent and not is_gm and (is_explained or not (is_in_doubt or is_paused))
    is_final = not must_pause and (is_own or (not is_paused and work.now - since >= GIVE_UP_AFTER))
    if is_final:
        work.tx.update(mail, status="failed", done_at=work.now)
        note_gone(work, mail)
    else:
        wait = min(max((work.now - since) / 2, pausing.PAUSE), LONGEST_WAIT)
        wait = wait if refusal.permanent and not is_paused else RETRY_AFTER
        work.tx.update(mail, first_refused_at=since, not_before=work.now + wait)
    if is_news:
        _take_back_blame(work, everybodys=is_explained)
    if must_pause:
        whom = "the GM" if is_gm else "several people"
        _pause(
            work,
            f"Mail to {whom} is refused, so the provider may have blocked the account",
            refusal.reason,
        )
    elif is_final or (is_gm and refusal.permanent) or work.now - since >= _DAY:
        _report_undeliverable(work, address, refusal.reason, mail)
    return must_pause


def note_gone(work: UnitOfWork, mail: MailRow) -> None:
    """It has been sent or given up, so no clock need wait for it."""
    if mail.campaign_id is None or not (mail.kind == "opening" or mail.topic):
        return
    campaign = StoredCampaign(work, work.tx.one(CampaignRow, id=mail.campaign_id))
    unsent = {"phase": campaign.phase_number, "kind": "opening", "status": "queued"}
    if campaign.clock.started_at is None and not campaign.count(MailRow, **unsent):
        campaign.start_clock()
    elif mail.topic or campaign.clock.started_at:
        campaign.wake()


def last_refused(work: UnitOfWork, address: str) -> float:
    moment = work.flag(_REFUSED + address)
    return moment.timestamp() if moment else 0


def note_accepted(work: UnitOfWork, mail: MailRow) -> None:
    work.tx.delete(FlagRow, key=_REFUSED + mail.recipient)
    note_gone(work, mail)
    pausing.lift(work)


def report_bounce(work: UnitOfWork, bounce: Bounce, arrived: datetime) -> None:
    """Anybody can write a bounce, so only a prompt one that names a mail of ours stops a clock."""
    found = (work.tx.last(MailRow, message_id=each) for each in bounce.message_ids[:20])
    if mail := next(filter(None, found), None):
        if mail.status == "sent":
            _note_bounced(work, mail, bounce, arrived)
        return
    for address in bounce.recipients[:20]:
        if bounce.blame == "account":
            just_before = {"done_at__from": arrived - _TOGETHER, "first_refused_at": None}
            for mail in work.tx.all(MailRow, recipient=address, status="sent", **just_before):
                _try_once_more(work, mail)
        elif work.tx.count(MemberRow, address=address):
            _report_undeliverable(work, address, bounce.reason, None)


def _note_bounced(work: UnitOfWork, mail: MailRow, bounce: Bounce, arrived: datetime) -> None:
    is_prompt = arrived - (mail.done_at or arrived) <= _DAY and arrived - mail.created_at < 7 * _DAY
    is_believed = is_prompt and _is_known(work, mail.recipient)
    if is_believed and bounce.blame == "account":
        requeue(work, mail)
        _stop_clock(work, mail)
        _take_back_blame(work, everybodys=False)
        _pause(work, "The account has sent as much mail as its provider allows", bounce.reason)
    elif is_believed and bounce.blame is None:
        requeue(work, mail)
        note_refusal(work, mail, MailRefused(bounce.reason, permanent=True))
        if mail.status == "queued":
            _stop_clock(work, mail)
    elif bounce.blame == "account" and mail.first_refused_at is None:
        _try_once_more(work, mail)
    else:
        work.tx.update(mail, status="failed")
        _report_undeliverable(work, mail.recipient, bounce.reason, mail)


def _try_once_more(work: UnitOfWork, mail: MailRow) -> None:
    requeue(work, mail)
    work.tx.update(mail, first_refused_at=work.now, not_before=work.now + pausing.PAUSE)


def _is_known(work: UnitOfWork, address: str) -> bool:
    """Anybody can have us write to a bad address, by forging a JOIN from it."""
    roles = work.tx.column(MemberRow, "role", address=address)
    return address == work.config.gm or not set(roles) <= set(OUTSIDERS)


def _is_telling(work: UnitOfWork, mail: MailRow, refusal: MailRefused) -> bool:
    """Whether it says anything of the account, as one for an address long dead does not."""
    if mail.recipient == work.config.gm:
        return refusal.blame is None or _is_all_refused(work)
    before = work.tx.last(MailRow, recipient=mail.recipient, done_at__until=work.now - _TOGETHER)
    return refusal.blame is None and not (before and before.status == "failed")


def _is_all_refused(work: UnitOfWork) -> bool:
    lately = work.tx.column(MailRow, "status", done_at__from=work.now)
    return lately[-2:] == ["failed", "failed"] and not work.tx.count(
        MailRow, status="sent", done_at__from=work.now
    )


def _is_a_pattern(work: UnitOfWork, mail: MailRow, refusal: MailRefused) -> bool:
    is_gm = mail.recipient == work.config.gm
    return (is_gm and refusal.permanent) or bool(_lately_refused(work) - {mail.recipient})


def _lately(work: UnitOfWork) -> datetime:
    """A refusal has not been put to the test until some mail has gone since."""
    sent = work.tx.last(MailRow, status="sent")
    untested_since = sent.done_at + _MOMENT if sent and sent.done_at else work.now - _DAY
    return min(work.now - _TOGETHER, untested_since)


def _lately_refused(work: UnitOfWork) -> set[str]:
    keys = work.tx.column(FlagRow, "key", at__from=_lately(work), at__until=work.now)
    return {key.removeprefix(_REFUSED) for key in keys if key.startswith(_REFUSED)}


def _take_back_blame(work: UnitOfWork, *, everybodys: bool) -> None:
    """The first refusals of the account were taken for their recipients'."""
    refused = _lately_refused(work)
    for mail in work.tx.all(MailRow, status="failed", done_at__from=_lately(work)):
        if everybodys or mail.recipient in refused or not _is_known(work, mail.recipient):
            requeue(work, mail)
            work.tx.update(mail, first_refused_at=work.now)
            _stop_clock(work, mail)
            work.tx.delete(MailRow, status="queued", topic=_UNDELIVERABLE + mail.recipient)
            work.tx.delete(FlagRow, key=FAULT + _UNDELIVERABLE + mail.recipient)


def _stop_clock(work: UnitOfWork, mail: MailRow) -> None:
    if mail.kind == "opening" and (
        row := work.tx.last(CampaignRow, id=mail.campaign_id, phase=mail.phase)
    ):
        StoredCampaign(work, row).stop_clock()


def _pause(work: UnitOfWork, cause: str, said: str) -> None:
    text = (
        f"{cause}. All mail is kept and tried again each hour, and no deadline passes meanwhile. "
        f"If this goes on, log in to {work.config.address} and look for a warning. "
        f'The server said: "{said}"'
    )
    pausing.pause(work)
    work.home.troubles.append(text)
    tell_gm_once(work, "smtp", Trouble(CANNOT_SEND, text))


def _report_undeliverable(
    work: UnitOfWork, address: str, reason: str, mail: MailRow | None
) -> None:
    if address == work.config.gm:
        work.home.troubles.append(f"Mail to the GM, {address}, is being refused: {reason}")
    elif not (mail and mail.kind == "stranger"):
        topic = _UNDELIVERABLE + address
        if work.flag(FAULT + topic) is None:
            names = work.tx.column(CampaignRow, "name", id=mail.campaign_id) if mail else []
            text = Undeliverable(
                address, reason, next(iter(names), None), mail.seat if mail else None
            )
            send(work, work.config.gm, Draft(text, topic=topic))
        work.set_flag(FAULT + topic)
