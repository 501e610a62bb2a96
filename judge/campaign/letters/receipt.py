"""Carries out a letter, and writes the receipt that says how each line was taken."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from judge.campaign.commands.command import Command, Reply, Request, is_verb
from judge.campaign.commands.dispatch import carry_out
from judge.campaign.core.actor import Actor
from judge.campaign.core.passwords import without_secrets
from judge.campaign.letters.limits import MOST_EMPTY_RECEIPTS, mails_today, may_answer_stranger
from judge.campaign.letters.reading import Contents
from judge.campaign.mailroom.outbox import Draft, send, templates
from judge.campaign.mailroom.template_context import TemplateContext
from judge.campaign.play.filing import file_own_orders
from judge.campaign.play.questions import MOST_QUESTIONS, note_questions, question_of, shortened
from judge.errors import Refusal
from judge.mail_types import Letter
from judge.rules.orders import Problem, Reading
from judge.store.rows import OUTSIDERS, MailKind, MemberRow, Question

MOST_ENTRIES_SHOWN = 120


class Receipt(Struct, kw_only=True):
    readings: list[Reading] = []
    replies: list[tuple[str, Reply]] = []
    refusal: str | None = None
    """Why the letter as a whole could not be read."""
    doubt: str | None = None
    unread_attachments: tuple[str, ...] = ()
    was_overtaken: bool = False
    is_check: bool = False
    questions: list[Question] = []
    """Those that this letter raised."""
    refused_commands: list[Question] = []

    @property
    def accepted(self) -> list[Reading]:
        """As many as are shown."""
        shown, room = [], MOST_ENTRIES_SHOWN
        for reading in self.readings:
            if entries := reading.entries[:room]:
                notes = tuple(shortened(note, 400) for note in reading.notes[:6])
                shown.append(replace(reading, entries=entries, notes=notes))
                room -= len(entries)
        return shown

    @property
    def more_accepted(self) -> int:
        return max(0, sum(len(each.entries) for each in self.readings) - MOST_ENTRIES_SHOWN)

    @property
    def refused(self) -> list[Reading]:
        """As many as are shown by a template that knows nothing of `questions`."""
        return [reading for reading in self.readings if reading.problem][: 3 * MOST_QUESTIONS]

    @property
    def refusals(self) -> int:
        return sum(reading.problem is not None for reading in self.readings)

    @property
    def more_refused(self) -> int:
        return self.refusals - len(self.questions) - len(self.refused_commands)

    @property
    def appendices(self) -> list[str]:
        return list(dict.fromkeys(reply.appendix for _, reply in self.replies if reply.appendix))

    @property
    def ignored(self) -> list[Reading]:
        return [each for each in self.readings if not each.entries and not each.problem]

    @property
    def tells_status(self) -> bool:
        return any(reply.tells_status for _, reply in self.replies)

    @property
    def has_failed(self) -> bool:
        return bool(self.refused or self.refusal)


def obey(
    actor: Actor,
    letter: Letter,
    contents: Contents,
    written: datetime,
    arrived: datetime,
    *,
    is_check: bool = False,
) -> Receipt:
    receipt = Receipt(
        readings=list(contents.readings),
        refusal=letter.refusal,
        doubt=actor.doubt,
        unread_attachments=letter.unread_attachments,
        is_check=is_check,
    )
    campaign, seat, choices, taken = actor.campaign, actor.seat, contents.choices, None
    if campaign and seat and campaign.is_playing:
        taken = file_own_orders(campaign, seat, contents.readings, written, arrived)
        receipt.readings = list(taken.readings)
        later = [each for each in campaign.filings(seat) if each.written_at > written]
        receipt.was_overtaken = bool(taken.filing and later)
    if choices.declined:
        receipt.replies.append(
            (choices.declined, Reply("That is left out, and I ask no more about it."))
        )
    _carry_out_all(actor, contents.requests, receipt)
    # After the commands, since a READY in this letter cannot have known of its questions.
    if campaign and seat and taken and campaign.is_playing:
        is_an_answer = bool(choices.closed or choices.refusal)
        receipt.questions = note_questions(
            campaign, seat, taken, written, choices.closed, is_an_answer=is_an_answer
        )
        if choices.declined:
            campaign.note_letter()
    if actor.campaign:
        actor.campaign.wake()
    return receipt


def _carry_out_all(actor: Actor, requests: list[Request], receipt: Receipt) -> None:
    for command in requests:
        typed = "\n".join(map(without_secrets, command.typed.split("\n")))
        try:
            if reply := carry_out(actor, command, is_check=receipt.is_check):
                receipt.replies.append((typed, reply))
        except Refusal as refusal:
            may_be_chat = isinstance(command, Command) and command.may_be_chat
            is_chat = may_be_chat and not (actor.office or is_verb(command, "join"))
            reading = Reading(typed, problem=None if is_chat else Problem(str(refusal)))
            receipt.readings.append(reading)
            if reading.problem:
                receipt.refused_commands.append(question_of(reading))


def write_receipt(actor: Actor, receipt: Receipt) -> str:
    brief = TemplateContext(actor.campaign, actor.seat) if actor.campaign else None
    return templates(actor.work).text("receipt.txt", c=brief, r=receipt)


def send_receipt(actor: Actor, receipt: Receipt, in_reply_to: str | None) -> None:
    """To every member of the seat, so that a forger learns nothing and his victim finds out."""
    work, campaign, seat = actor.work, actor.campaign, actor.seat
    says_something = receipt.accepted or receipt.refused or receipt.replies
    kind: MailKind = "receipt" if says_something else "empty"
    roles = work.tx.column(MemberRow, "role", address=actor.address) if actor.is_stranger else []
    if actor.is_stranger and set(roles) <= set(OUTSIDERS):
        kind = "stranger"
    draft = Draft(
        write_receipt(actor, receipt),
        kind=kind,
        in_reply_to=in_reply_to,
        with_map=any(reply.with_map for _, reply in receipt.replies),
        puts_questions=True,
    )
    addresses = campaign.addresses(seat) if campaign and seat else []
    if actor.address and actor.address not in addresses:
        # He holds no seat, or has just left it.
        alone = Actor(work=work, campaign=campaign)
        own = replace(draft, text=write_receipt(alone, receipt)) if seat else draft
        if _may_send(actor, actor.address, kind):
            send(work, actor.address, own, campaign)
    for address in addresses:
        if _may_send(actor, address, kind):
            send(work, address, draft, campaign, seat)


def _may_send(actor: Actor, address: str, kind: MailKind) -> bool:
    if kind == "stranger":
        return may_answer_stranger(actor.work, address, most_each=2)
    # Some out-of-office replies bear no mark of being automatic, and would be answered for ever.
    return kind != "empty" or mails_today(actor.work, kind, recipient=address) < MOST_EMPTY_RECEIPTS
