"""The receipt, which says how each line of a letter was taken, and who gets it."""

from msgspec import Struct
from msgspec.structs import replace

from judge.campaign.commands.command import Reply
from judge.campaign.core.actor import Actor
from judge.campaign.letters.limits import MOST_EMPTY_RECEIPTS, mails_today, may_answer_stranger
from judge.campaign.mailroom.outbox import Draft, send, templates
from judge.campaign.mailroom.template_context import TemplateContext
from judge.campaign.play.questions import MOST_QUESTIONS, shortened
from judge.rules.orders import Reading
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
