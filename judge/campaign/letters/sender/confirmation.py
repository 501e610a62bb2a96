"""Asks for a CONFIRM of a letter that is held, and finds the letter that one confirms."""

from collections.abc import Iterator

from judge.campaign.commands.command import Command, Refused
from judge.campaign.core.actor import Actor
from judge.campaign.core.passwords import without_secrets
from judge.campaign.letters import limits
from judge.campaign.letters.fates import Held
from judge.campaign.letters.opening import OpenLetter
from judge.campaign.letters.script import commands
from judge.campaign.letters.sender.confirming_replies import (
    OFFER,
    latest_application,
    only_confirms,
    waiting_letter,
)
from judge.campaign.mailroom import notices
from judge.campaign.mailroom.outbox import Draft, send, tell_gm, tell_gm_once
from judge.campaign.mailroom.resending import send_again
from judge.errors import Refusal
from judge.store.rows import LetterRow, MailRow, TokenRow

MOST_CHARACTERS_QUOTED = 20_000
_STRANGER = "stranger"


class OtherAddress(notices.Notice):
    template = "post.txt"
    address: str
    other: str
    may_add: bool
    unread: list[str]


class CannotConfirm(notices.Notice):
    template = "post.txt"
    address: str
    number: int


class ManyApplications(notices.Notice):
    template = "post.txt"
    most: int


def ask_to_confirm(letter: OpenLetter, held: Held) -> None:
    """Quote the letter to the registered address, whose CONFIRM will release it."""
    actor, why, row, lines = held.actor, held.why, letter.row, letter.lines
    work, campaign, seat = actor.work, actor.campaign, actor.seat
    if why in ("unproven", "failed") and _ask_again(letter, held):
        return
    # Nobody should confirm what he has not been shown.
    is_too_long = sum(len(line.text) for line in lines) > MOST_CHARACTERS_QUOTED
    work.tx.update(
        row,
        status="ignored" if is_too_long else "held",
        campaign_id=campaign.id if campaign else None,
        seat=seat,
        meant_for_phase=campaign.phase_number if campaign else None,
    )
    quoted = [] if is_too_long else [without_secrets(line.text) for line in lines]
    addresses = campaign.addresses(seat) if campaign and seat else [actor.need_address()]
    if actor.is_stranger:
        # Or anybody could have us carry his words to any address.
        quoted, why = [], "applies"
    is_open = campaign.phase.title if campaign and campaign.is_playing else None
    text = notices.Held(
        number=row.id,
        why=why,
        sender=letter.mail.sender,
        lines=quoted,
        is_too_long=is_too_long,
        facts={"closed": held.closed, "open": is_open, "conflict": actor.conflict},
    )
    draft = Draft(
        text,
        kind="held",
        topic=_STRANGER if actor.is_stranger else None,
        in_reply_to=letter.mail.message_id,
        releases=row.id,
    )
    for address in addresses:
        if _may_ask(actor, address, row.is_proven):
            send(work, address, draft, campaign, seat)
        elif not actor.is_stranger:
            tell_gm_once(work, f"flood/{address}", notices.Flood(address, row.id))
        elif _are_too_many_applying(actor):
            tell_gm_once(work, "applications", ManyApplications(limits.MOST_APPLICATIONS))
    if campaign and seat and lines and campaign.is_playing and why != "late":
        campaign.unsettle(seat)
    if campaign and row.file_seat:
        tell_gm(work, notices.LateFile(seat, row.id), campaign)


def _ask_again(letter: OpenLetter, held: Held) -> bool:
    """To hold a CONFIRM for a CONFIRM would lead nowhere, so the first request is repeated."""
    actor, work = held.actor, letter.work
    if not only_confirms(letter.script):
        return False
    address = actor.need_address()
    try:
        row = _held_letter(
            actor, commands(letter.script, "confirm")[0], letter.token, is_proven=False
        )
    except Refusal:
        return False
    token = work.tx.last(TokenRow, address=address, letter_id=row.id)
    request = work.tx.last(MailRow, token=token.token, kind="held") if token else None
    if request is None:
        return False
    if held.why == "failed" and letter.token:
        tell_gm_once(work, f"cannot confirm/{row.id}", CannotConfirm(address, row.id))
        return False
    if _may_ask(actor, address, is_proven=False):
        send_again(work, request)
    return True


def offer_address(letter: OpenLetter, actor: Actor) -> None:
    """After an answer to a request has come from another address than the one that was asked."""
    address, other, campaign = letter.mail.sender, letter.came_from, actor.campaign
    if address and other and commands(letter.script, "confirm"):
        may_add = bool(campaign and actor.seat)
        unread = [without_secrets(line) for line in letter.unproven[:20]]
        offers = limits.mails_today(letter.work, "notice", topic=OFFER, recipient=address)
        if offers < limits.MOST_UNPROVEN_LETTERS:
            text = OtherAddress(address, other, may_add, unread)
            draft = Draft(text, topic=OFFER, releases=letter.row.id if may_add else None)
            send(letter.work, address, draft, campaign, actor.seat)


def confirmations(letter: OpenLetter, actor: Actor) -> Iterator[LetterRow | Refused]:
    """The letter that each CONFIRM releases, or why there is none."""
    for command in commands(letter.script, "confirm")[: limits.MOST_UNPROVEN_LETTERS]:
        try:
            yield _held_letter(actor, command, letter.token)
        except Refusal as refusal:
            yield Refused(command.typed, str(refusal))


def _held_letter(
    actor: Actor, command: Command, token: TokenRow | None, is_proven: bool = True
) -> LetterRow:
    """The one letter that a CONFIRM releases."""
    work, address = actor.work, actor.need_address()
    number = int(command.args[0]) if command.args else token.letter_id if token else None
    if number is None and actor.is_stranger:
        number = latest_application(work, address)
    if number is None and (work.config.trust == "address" or not is_proven):
        own = work.tx.column(LetterRow, "id", status="held", sender=address)
        number = own[0] if len(own) == 1 else None
    if number is None:
        advice = "Which letter? Reply to the mail that quotes it, or give its number too."
        if actor.campaign and any(actor.seat in each.seats for each in actor.campaign.battles):
            advice += " To accept a battle's report, send AGREE."
        raise Refusal(advice)
    return waiting_letter(actor, number)


def _may_ask(actor: Actor, address: str, is_proven: bool) -> bool:
    asked = limits.mails_today(actor.work, "held", recipient=address)
    if actor.is_stranger:
        return asked < limits.MOST_MAILS_TO_AN_APPLICANT and not _are_too_many_applying(actor)
    return is_proven or asked < limits.MOST_UNPROVEN_LETTERS


def _are_too_many_applying(actor: Actor) -> bool:
    return limits.mails_today(actor.work, "held", topic=_STRANGER) >= limits.MOST_APPLICATIONS
