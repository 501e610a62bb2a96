"""Queues mail in the outbox, one row for each recipient, each with its own reply token."""

import base64
import re
import secrets
from datetime import timedelta
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import FAULT, UnitOfWork
from judge.campaign.mailroom.notices import Notice
from judge.mail.compose import new_message_id
from judge.mail_types import TOKEN_PREFIX
from judge.reports.render import Renderer, renderer
from judge.store.rows import MailKind, MailRow, Thread, TokenRow

# Stands for the deadline in a queued mail, since that is not certain until the mail leaves.
DEADLINE = "\ue000deadline\ue000"

# Encloses the soonest that a report can stand, which is later if its mail is held up.
STANDS = "\ue001"


class Draft(Struct, frozen=True):
    text: str | Notice
    """The subject, a blank line, and the body."""
    kind: MailKind = "notice"
    topic: str | None = None
    """Lets the clock find out when this was told."""
    in_reply_to: str | None = None
    sets_deadline: bool = False
    with_map: bool = False
    with_token: bool = True
    releases: int | None = None
    """The held letter that a reply of CONFIRM will release."""
    puts_questions: bool = False
    """It shows the seat's open questions, so a reply to it can answer them."""
    thread: Thread | None = None
    """Where a reply to it goes, if that is talk."""
    goes_on: bool = False
    """It takes the subject of the thread's last mail to its reader, so that they show as one."""


def templates(work: UnitOfWork) -> Renderer:
    return renderer(work.config.home)


def worded(work: UnitOfWork, text: str | Notice) -> str:
    if isinstance(text, str):
        return text
    macro = re.sub(r"\B(?=[A-Z])", "_", type(text).__name__).lower()
    return templates(work).macro(text.template, macro, **asdict(text))


def send(
    work: UnitOfWork,
    address: str,
    draft: Draft,
    campaign: Campaign | None = None,
    seat: str | None = None,
) -> MailRow:
    subject, _, body = worded(work, draft.text).partition("\n")
    subject, in_reply_to = (
        f"[{campaign.name}] {subject}" if campaign else subject,
        draft.in_reply_to,
    )
    key = draft.thread.key if draft.thread else None
    of_thread = {
        "campaign_id": campaign.id if campaign else None,
        "recipient": address,
        "thread": key,
    }
    if key and draft.goes_on and (earlier := work.tx.last(MailRow, **of_thread)):
        subject = f"Re: {earlier.subject.removeprefix('Re: ')}"
        in_reply_to = in_reply_to or earlier.message_id
    token = _token(work, address, campaign, seat, draft) if draft.with_token else None
    return work.tx.add(
        MailRow(
            campaign_id=campaign.id if campaign else None,
            phase=campaign.phase_number if campaign else None,
            seat=seat,
            kind=draft.kind,
            topic=draft.topic,
            recipient=address,
            subject=subject,
            body=body.strip("\n"),
            token=token,
            message_id=new_message_id(token, work.config.address),
            in_reply_to=in_reply_to,
            thread=key,
            caused_by=work.caused_by,
            deadline=campaign.clock.deadline if campaign else None,
            sets_deadline=draft.sets_deadline,
            map_snapshot=campaign.snapshot if campaign and draft.with_map else None,
            created_at=work.now,
        )
    )


def tell_seat(campaign: Campaign, seat: str, draft: Draft) -> None:
    for address in campaign.addresses(seat):
        send(campaign.work, address, draft, campaign, seat)


def onlookers(campaign: Campaign) -> list[str]:
    """Everybody who follows the campaign without holding a seat in it."""
    members = campaign.members
    players = {member.address for member in members if member.role == "player"}
    everyone = (campaign.work.config.gm, *(each.address for each in members))
    return [address for address in dict.fromkeys(everyone) if address not in players]


def everybody(campaign: Campaign) -> dict[str, str | None]:
    """Each address once, with its seat if it holds just one."""
    seats: dict[str, list[str | None]] = {address: [] for address in onlookers(campaign)}
    for member in campaign.members:
        if member.role == "player":
            seats.setdefault(member.address, []).append(member.seat)
    return {address: held[0] if len(held) == 1 else None for address, held in seats.items()}


def tell_all(campaign: Campaign, draft: Draft) -> list[MailRow]:
    readers = everybody(campaign).items()
    return [send(campaign.work, address, draft, campaign, seat) for address, seat in readers]


def tell_gm(work: UnitOfWork, notice: Notice, campaign: Campaign | None = None) -> None:
    send(work, work.config.gm, Draft(notice), campaign)


def tell_gm_once(work: UnitOfWork, key: str, notice: Notice) -> None:
    """For a fault that runs will meet again until it is cured."""
    if work.flag(FAULT + key) is None:
        tell_gm(work, notice)
    work.set_flag(FAULT + key)


def _token(
    work: UnitOfWork, address: str, campaign: Campaign | None, seat: str | None, draft: Draft
) -> str:
    asked = campaign.clock.asked.get(seat) if campaign and seat and draft.puts_questions else None
    scope: dict[str, Any] = {
        "address": address,
        "campaign_id": campaign.id if campaign else None,
        "phase": campaign.phase_number if campaign else None,
        "seat": seat,
        "letter_id": draft.releases,
        "asking": asked.number if asked and asked.questions else None,
        "thread": draft.thread,
    }
    # A token that no phase's end will retire is used for a day only.
    age = {} if campaign else {"issued_at__from": work.now - timedelta(days=1)}
    if existing := work.tx.last(TokenRow, **scope, **age):
        return existing.token
    token = TOKEN_PREFIX + base64.b32encode(secrets.token_bytes(15)).decode().lower()[:20]
    return work.tx.add(TokenRow(token=token, issued_at=work.now, **scope)).token
