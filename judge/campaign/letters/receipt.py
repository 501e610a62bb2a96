"""Carries out a letter, and writes the receipt that says how each line was taken."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from judge.campaign.commands.command import Command, Reply, Request, is_verb
from judge.campaign.commands.dispatch import carry_out
from judge.campaign.core import tone
from judge.campaign.core.actor import Actor
from judge.campaign.core.passwords import without_secrets
from judge.campaign.letters.limits import MOST_EMPTY_RECEIPTS, mails_today, may_answer_stranger
from judge.campaign.letters.passing_to_gm import let_the_gm_hear
from judge.campaign.letters.reading.contents import Contents
from judge.campaign.letters.reading.talk_or_orders import is_more_than_a_courtesy, is_understood
from judge.campaign.mailroom.outbox import Draft, send, templates
from judge.campaign.mailroom.template_context import TemplateContext
from judge.campaign.mailroom.threads import battle_of
from judge.campaign.play.filing import file_own_orders
from judge.campaign.play.questions import MOST_QUESTIONS, note_questions, question_of, shortened
from judge.campaign.play.reports import claims_in, object_to_reports, tell_of_objection
from judge.errors import Refusal
from judge.mail_types import Letter
from judge.rules.battles.battle import Battle
from judge.rules.orders import Problem, Reading
from judge.store.rows import OUTSIDERS, MailKind, MailRow, MemberRow, Question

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
    offers: list[Question] = []
    """Those of its questions that are about no order."""
    passed_on: str = ""
    """What was done to let the GM hear of it."""
    stopped: list[str] = []
    """The battles whose reports it has kept from standing."""
    is_a_repeat: bool = False
    moves_deadline: bool = False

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
    commands = (each for each in contents.requests if isinstance(each, Command))
    photos = {photo.name for command in commands for photo in command.photos}
    receipt = Receipt(
        readings=list(contents.readings),
        refusal=letter.refusal,
        doubt=actor.doubt,
        unread_attachments=tuple(name for name in letter.unread_attachments if name not in photos),
        is_check=is_check,
    )
    campaign, seat, choices, taken = actor.campaign, actor.seat, contents.choices, None
    if campaign and seat and campaign.is_playing:
        postponements = campaign.clock.postponements
        taken = file_own_orders(campaign, seat, contents.readings, written, arrived)
        receipt.readings = list(taken.readings)
        later = [each for each in campaign.filings(seat) if each.written_at > written]
        receipt.was_overtaken = bool(taken.filing and later)
        receipt.moves_deadline = campaign.clock.postponements > postponements
    if choices.declined:
        receipt.replies.append(
            (choices.declined, Reply("That is left out, and I ask no more about it."))
        )
    if any(is_verb(each, "press") and each.thread for each in contents.requests):
        _stop_reports(actor, contents, receipt, battle_of(actor.thread))
    _carry_out_all(actor, contents.requests, receipt)
    questions = contents.questions + _tell_people(actor, contents, receipt)
    # After the commands, since a READY in this letter cannot have known of its questions.
    if campaign and seat and taken and campaign.is_playing:
        raised = note_questions(
            campaign,
            seat,
            taken,
            written,
            choices.closed,
            more=questions,
            is_an_answer=choices.is_an_answer,
        )
        receipt.questions = [each for each in raised if not each.is_an_offer]
        receipt.offers = [each for each in raised if each.is_an_offer]
        doubts = [each for each in contents.questions if not each.is_an_offer]
        receipt.readings += [Reading(each.typed, problem=Problem(each.reason)) for each in doubts]
        if choices.declined or choices.commands:
            campaign.note_letter()
    if actor.campaign:
        actor.campaign.wake()
    return receipt


def _stop_reports(
    actor: Actor, contents: Contents, receipt: Receipt, battle: str | None
) -> list[Battle]:
    """For words that answer a report, unless they are a courtesy or a report themselves."""
    campaign, seat = actor.campaign, actor.seat
    is_elsewhere = actor.thread is not None and battle is None
    if receipt.is_check or is_elsewhere or claims_in(receipt.readings) or not (campaign and seat):
        return []
    has_words = campaign.battles and is_more_than_a_courtesy(contents.ear, contents.words)
    stopped = object_to_reports(campaign, seat, battle) if has_words else []
    receipt.stopped += [each.name for each in stopped]
    return stopped


def _tell_people(actor: Actor, contents: Contents, receipt: Receipt) -> list[Question]:
    """Lets the GM hear, or returns an offer to."""
    campaign = actor.campaign
    is_idle = not (receipt.accepted or receipt.replies or contents.choices.is_an_answer)
    has_told_the_gm = any(is_verb(each, "gm") for each in contents.requests) or (
        actor.thread and actor.thread.office
    )
    is_leaving = (
        any(each.choices == ("RESIGN",) for each in contents.questions) and not has_told_the_gm
    )
    if receipt.is_check or not (is_idle or is_leaving):
        return []
    if not is_more_than_a_courtesy(contents.ear, contents.words):
        return []
    if is_idle and not contents.questions and not contents.has_commands:
        for battle in _stop_reports(actor, contents, receipt, battle_of(actor.thread)):
            tell_of_objection(*actor.need_seat(), battle)
    is_a_member = actor.address and not actor.is_stranger and actor.office != "GM"
    is_unheard = is_idle and not _needs_only_the_judge(actor, contents, receipt)
    if not (is_a_member and (is_unheard or is_leaving)):
        return []
    if not is_idle:
        contents.words = [each.typed for each in contents.questions if each.choices == ("RESIGN",)]
    asked = [*contents.questions, *map(question_of, receipt.refused)]
    may_offer = campaign is not None and campaign.is_playing and not any(q.choices for q in asked)
    heard = let_the_gm_hear(actor, contents, may_offer=may_offer)
    receipt.passed_on, receipt.is_a_repeat = heard.said, heard.is_a_repeat
    return [heard.offer] if heard.offer else []


def _needs_only_the_judge(actor: Actor, contents: Contents, receipt: Receipt) -> bool:
    """Whether the receipt says all that is needed: what was wrong, or what was likely meant."""
    if any(not each.is_an_offer for each in contents.questions):
        return True
    if contents.questions or receipt.ignored or tone.may_be_for_a_person(" ".join(contents.words)):
        return False
    commands = [each.typed for each in contents.requests]
    return all(
        each.typed in commands
        or (each.problem and each.problem.choices)
        or is_understood(actor, each.typed)
        for each in receipt.refused
    )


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
    """To every member of the seat, so that a forger learns nothing and the victim finds out."""
    work, campaign, seat = actor.work, actor.campaign, actor.seat
    says_something = receipt.refused or receipt.offers
    is_of_use = receipt.accepted or receipt.replies or (says_something and not receipt.is_a_repeat)
    kind: MailKind = "receipt" if is_of_use else "empty"
    roles = work.tx.column(MemberRow, "role", address=actor.address) if actor.is_stranger else []
    if actor.is_stranger and set(roles) <= set(OUTSIDERS):
        kind = "stranger"
    draft = Draft(
        write_receipt(actor, receipt),
        kind=kind,
        topic=next((reply.topic for _, reply in receipt.replies if reply.topic), None),
        in_reply_to=in_reply_to,
        sets_deadline=receipt.moves_deadline,
        with_map=any(reply.with_map for _, reply in receipt.replies),
        puts_questions=True,
    )
    if _is_answered_by_the_opening(actor, receipt, in_reply_to):
        return
    addresses = campaign.addresses(seat) if campaign and seat else []
    if actor.address and actor.address not in addresses:
        # The writer holds no seat, or has just left it.
        alone = Actor(work=work, campaign=campaign)
        own = replace(draft, text=write_receipt(alone, receipt)) if seat else draft
        if _may_send(actor, actor.address, kind):
            send(work, actor.address, own, campaign)
    for address in addresses:
        if _may_send(actor, address, kind):
            send(work, address, draft, campaign, seat)


def _is_answered_by_the_opening(actor: Actor, receipt: Receipt, in_reply_to: str | None) -> bool:
    """If so, its writer's copy of that mail is made a reply to the letter."""
    has_more = receipt.readings or receipt.offers or receipt.unread_attachments or receipt.passed_on
    if has_more or [reply.is_in_the_opening for _, reply in receipt.replies] != [True]:
        return False
    campaign = actor.need_campaign()
    unsent = {"phase": campaign.phase_number, "kind": "opening", "status": "queued", "topic": None}
    if mail := campaign.last(MailRow, recipient=actor.address, **unsent):
        actor.work.tx.update(mail, in_reply_to=in_reply_to)
    return mail is not None


def _may_send(actor: Actor, address: str, kind: MailKind) -> bool:
    if kind == "stranger":
        return may_answer_stranger(actor.work, address, most_each=2)
    # Some out-of-office replies bear no mark of being automatic, and would be answered for ever.
    return kind != "empty" or mails_today(actor.work, kind, recipient=address) < MOST_EMPTY_RECEIPTS
