"""A reply to a request of ours: its plain yes or no as a command, and whose answer it is.

A request's token went to the registered address alone, so it proves an answer from any other: a
second spelling of the mailbox, or one that it forwards to. It proves nothing else in that letter.
"""

from collections.abc import Sequence

from msgspec import Struct

from judge.campaign.commands.command import Command, Reply, Verb, is_verb
from judge.campaign.commands.syntax import parse_command
from judge.campaign.core.actor import Actor
from judge.campaign.core.home import UnitOfWork
from judge.campaign.letters.script import Part, read_script
from judge.campaign.letters.sender.yes_or_no import find_verdict
from judge.errors import Refusal
from judge.mail_types import Letter, Line
from judge.store.rows import CampaignRow, LetterRow, MailRow, MemberRow, TokenRow

OFFER = "offer of an address"


class ConfirmingReply(Struct, frozen=True):
    script: list[Part]
    on_behalf_of: str | None = None
    """The registered address, if the letter came from another."""
    unread: list[str] = []


def read_reply(
    work: UnitOfWork, mail: Letter, token: TokenRow | None, lines: list[Line]
) -> ConfirmingReply:
    """`token` is that of the mail which it answers."""
    found = find_verdict(lines) if token else None
    if token is None or not (found or token.letter_id):
        return ConfirmingReply(read_script(lines))
    command = _meaning(work, token, found[1]) if found else None
    rest = [line for at, line in enumerate(lines) if not (command and found and at == found[0])]
    script = [*filter(None, [command]), *read_script(rest)]
    if mail.sender == token.address or not _may_answer_for(work, mail, token):
        return ConfirmingReply(script if mail.sender == token.address else read_script(lines))
    proven = [part for part in script if _is_asked_for(work, part, token)]
    if not proven:
        return ConfirmingReply(read_script(lines))
    typed = {part.typed for part in proven if isinstance(part, Command)}
    unread = [line.text for line in rest if line.kind == "typed" and line.text not in typed]
    return ConfirmingReply(proven, token.address, unread)


def waiting_letter(actor: Actor, number: int) -> LetterRow:
    work, address = actor.work, actor.need_address()
    row = work.tx.last(LetterRow, id=number)
    seat = {"campaign_id": row.campaign_id, "seat": row.seat, "role": "player"} if row else {}
    is_own = row and (
        work.tx.count(MemberRow, address=address, **seat)
        if row.seat
        else row.sender == address or work.tx.count(TokenRow, address=address, letter_id=number)
    )
    if row is None or not is_own or row.status != "held":
        ending = " It has been dealt with already." if is_own else ""
        raise Refusal(f"No letter of yours with the number {number} is being held.{ending}")
    return row


def _drop(actor: Actor, command: Command) -> Reply:
    row = waiting_letter(actor, int(command.args[0]))
    actor.work.tx.update(row, status="ignored")
    return Reply(f"Letter {row.id} is dropped, and nothing in it has been obeyed.")


_DROP = Verb("drop", "NUMBER", _drop, "NO")
_DECLINE = Verb("decline", "", lambda *_: Reply("Nothing is changed."), "NO")


def _meaning(work: UnitOfWork, token: TokenRow, is_yes: bool) -> Part | None:
    if other := _offered(work, token):
        return parse_command(f"ADDRESS ADD {other}") if is_yes else Command(_DECLINE, "NO")
    number = token.letter_id
    reserve = work.tx.last(
        MemberRow, campaign_id=token.campaign_id, address=token.address, role="reserve"
    )
    if is_yes and reserve and reserve.seat and not (number or token.thread):
        return parse_command(f"JOIN {work.tx.one(CampaignRow, id=token.campaign_id).name}")
    if token.campaign_id is None and not number:
        # All that we ask of somebody who is in no campaign yet is whether he wants to be.
        members = work.tx.all(MemberRow, address=token.address)
        if is_yes and [each.role for each in members] == ["invitee"]:
            name = work.tx.one(CampaignRow, id=members[0].campaign_id).name
            return parse_command(f"JOIN {name}")
        number = None if members else latest_application(work, token.address)
    if number is None:
        return None
    return parse_command(f"CONFIRM {number}") if is_yes else Command(_DROP, "NO", (str(number),))


def latest_application(work: UnitOfWork, address: str) -> int | None:
    if address == work.config.gm:
        return None
    held = work.tx.column(LetterRow, "id", status="held", sender=address, campaign_id=None)
    return held[-1] if held else None


def _offered(work: UnitOfWork, token: TokenRow) -> str | None:
    if token.letter_id and work.tx.count(MailRow, token=token.token, topic=OFFER):
        return work.tx.one(LetterRow, id=token.letter_id).sender
    return None


def _may_answer_for(work: UnitOfWork, mail: Letter, token: TokenRow) -> bool:
    """A rival to whom the request was shown may not."""
    row = work.tx.last(LetterRow, id=token.letter_id)
    plays = {"address": mail.sender, "campaign_id": token.campaign_id, "role": "player"}
    if row is None or mail.sender is None or mail.dmarc == "fail":
        return False
    is_open = row.status == "held" or row.sender == mail.sender
    return is_open and not work.tx.count(MemberRow, **plays)


def _is_asked_for(work: UnitOfWork, part: Part, token: TokenRow) -> bool:
    if other := _offered(work, token):
        is_that = is_verb(part, "address") and part.args[1].strip("<>").lower() == other
        return is_that or is_verb(part, "decline")
    return is_verb(part, "confirm", "drop") and part.args in ((), (str(token.letter_id),))


def only_confirms(script: Sequence[Part]) -> bool:
    verbs = [part.verb.name for part in script if isinstance(part, Command)]
    return len(script) <= 3 and verbs == ["confirm"]
