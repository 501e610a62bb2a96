"""Asks for a CONFIRM of a letter that is held, and finds the letter that one confirms."""

from collections.abc import Iterator

from judge.campaign.commands.command import Command, Refused
from judge.campaign.core.actor import Actor
from judge.campaign.core.passwords import without_secrets
from judge.campaign.letters import limits
from judge.campaign.letters.fates import Held
from judge.campaign.letters.opening import OpenLetter
from judge.campaign.letters.script import commands
from judge.campaign.mailroom import notices
from judge.campaign.mailroom.outbox import Draft, send, tell_gm, tell_gm_once
from judge.errors import Refusal
from judge.store.rows import LetterRow, MemberRow, TokenRow

MOST_CHARACTERS_QUOTED = 20_000
_STRANGER = "stranger"


def ask_to_confirm(letter: OpenLetter, held: Held) -> None:
    """Quote the letter to the registered address, whose CONFIRM will release it."""
    actor, why, row, lines = held.actor, held.why, letter.row, letter.lines
    work, campaign, seat = actor.work, actor.campaign, actor.seat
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
    if campaign and seat and lines and campaign.is_playing and why != "late":
        campaign.unsettle(seat)
    if campaign and row.file_seat:
        tell_gm(work, notices.LateFile(seat, row.id), campaign)


def confirmations(letter: OpenLetter, actor: Actor) -> Iterator[LetterRow | Refused]:
    """The letter that each CONFIRM releases, or why there is none."""
    for command in commands(letter.script, "confirm")[: limits.MOST_UNPROVEN_LETTERS]:
        try:
            yield _held_letter(actor, command, letter.token)
        except Refusal as refusal:
            yield Refused(command.typed, str(refusal))


def _held_letter(actor: Actor, command: Command, token: TokenRow | None) -> LetterRow:
    """The one letter that a CONFIRM releases."""
    work, address = actor.work, actor.need_address()
    number = int(command.args[0]) if command.args else token.letter_id if token else None
    if number is None and work.config.trust == "address":
        own = work.tx.column(LetterRow, "id", status="held", sender=address)
        number = own[0] if len(own) == 1 else None
    if number is None:
        advice = "Which letter? Reply to the mail that quotes it, or give its number too."
        if actor.campaign and any(actor.seat in each.seats for each in actor.campaign.battles):
            advice += " To accept a battle's report, send AGREE."
        raise Refusal(advice)
    row = work.tx.last(LetterRow, id=number, status="held")
    seat = {"campaign_id": row.campaign_id, "seat": row.seat, "role": "player"} if row else {}
    is_own = row and (
        work.tx.count(MemberRow, address=address, **seat) if row.seat else row.sender == address
    )
    if row is None or not is_own:
        raise Refusal(f"No letter of yours with the number {number} is being held.")
    return row


def _may_ask(actor: Actor, address: str, is_proven: bool) -> bool:
    asked = limits.mails_today(actor.work, "held", recipient=address)
    if actor.is_stranger:
        return (
            asked < 2
            and limits.mails_today(actor.work, "held", topic=_STRANGER) < limits.MOST_APPLICATIONS
        )
    return is_proven or asked < limits.MOST_UNPROVEN_LETTERS
