"""Letters that are not obeyed as they come: those held for CONFIRM, and those of strangers."""

from collections.abc import Sequence
from datetime import timedelta

from judge.campaign.commands.syntax import Command
from judge.campaign.core.home import UnitOfWork
from judge.campaign.core.passwords import without_secrets
from judge.campaign.letters.identity import Actor
from judge.campaign.mailroom.outbox import Draft, notice, send, tell_gm, tell_gm_once
from judge.errors import Refusal
from judge.mail_types import Letter, Line
from judge.store.rows import LetterRow, MailKind, MailRow, MemberRow, TokenRow

DAY = timedelta(days=1)
# Each is for one day. Those for strangers are for all strangers together.
MOST_LETTERS = 200
MOST_LETTERS_OF_AN_ONLOOKER = 20
MOST_UNPROVEN_LETTERS = 10
MOST_EMPTY_RECEIPTS = 10
MOST_ANSWERS_TO_STRANGERS = 5
MOST_APPLICATIONS = 30
MOST_CHARACTERS_QUOTED = 20_000
_STRANGER = "stranger"


def letters_today(work: UnitOfWork, address: str, *, proven: bool) -> int:
    return work.tx.count(LetterRow, sender=address, is_proven=proven, read_at__from=work.now - DAY)


def mails_today(work: UnitOfWork, kind: MailKind, **where: object) -> int:
    return work.tx.count(MailRow, kind=kind, created_at__from=work.now - DAY, **where)


def hold(
    actor: Actor, row: LetterRow, letter: Letter, lines: Sequence[Line], why: str, **facts: object
) -> None:
    """Quote the letter to the registered address, whose CONFIRM will release it."""
    work, campaign, seat = actor.work, actor.campaign, actor.seat
    # Nobody should confirm what he has not been shown.
    is_too_long = sum(len(line.text) for line in lines) > MOST_CHARACTERS_QUOTED
    work.tx.update(
        row,
        status="ignored" if is_too_long else "held",
        campaign_id=campaign.row.id if campaign else None,
        seat=seat,
        meant_for_phase=campaign.row.phase if campaign else None,
    )
    quoted = [] if is_too_long else [without_secrets(line.text) for line in lines]
    addresses = campaign.addresses(seat) if campaign and seat else [actor.need_address()]
    if actor.is_stranger:
        # Or anybody could have us carry his words to any address.
        quoted, why = [], "applies"
    text = notice(
        work,
        "held",
        number=row.id,
        why=why,
        sender=letter.sender,
        lines=quoted,
        is_too_long=is_too_long,
        facts=facts,
    )
    draft = Draft(
        text=text,
        kind="held",
        topic=_STRANGER if actor.is_stranger else None,
        in_reply_to=letter.message_id,
        releases=row.id,
    )
    for address in addresses:
        if _may_ask(actor, address, row.is_proven):
            send(work, address, draft, campaign, seat)
        elif not actor.is_stranger:
            text = notice(work, "flood", address=address, number=row.id)
            tell_gm_once(work, f"flood/{address}", text)
    if campaign and seat and lines and campaign.is_playing and why != "late":
        campaign.unsettle(seat)
        campaign.save()
    if campaign and row.file_seat:
        tell_gm(work, notice(work, "late_file", seat=seat, number=row.id), campaign)


def held_letter(actor: Actor, command: Command, token: TokenRow | None) -> LetterRow:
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


def turn_away(work: UnitOfWork, row: LetterRow, letter: Letter) -> None:
    """The answer names no campaign and no player, and is the same whatever the letter said."""
    work.tx.update(row, status="ignored")
    tell_gm_once(
        work, f"stranger/{work.now.date()}", notice(work, "stranger_wrote", sender=letter.sender)
    )
    if letter.sender and letter.dmarc != "fail" and may_answer_stranger(work, letter.sender, 1):
        text = notice(work, "stranger")
        draft = Draft(text=text, kind="stranger", in_reply_to=letter.message_id, with_token=False)
        send(work, letter.sender, draft)


def may_answer_stranger(work: UnitOfWork, address: str, most_each: int) -> bool:
    return (
        mails_today(work, "stranger") < MOST_ANSWERS_TO_STRANGERS
        and mails_today(work, "stranger", recipient=address) < most_each
    )


def _may_ask(actor: Actor, address: str, is_proven: bool) -> bool:
    asked = mails_today(actor.work, "held", recipient=address)
    if actor.is_stranger:
        return asked < 2 and mails_today(actor.work, "held", topic=_STRANGER) < MOST_APPLICATIONS
    return is_proven or asked < MOST_UNPROVEN_LETTERS
