"""Mails the GM, and checks that his reply comes, is proven as his, and has kept our token."""

import secrets
from datetime import timedelta

from judge.campaign.core.actor import Actor
from judge.campaign.core.home import Home, UnitOfWork
from judge.campaign.letters.opening import OpenLetter, open_letter
from judge.campaign.letters.sender.admission import admit
from judge.campaign.mailroom.compose import MailComposer
from judge.campaign.mailroom.fetching import fetch
from judge.campaign.mailroom.notices import Announcement
from judge.campaign.mailroom.outbox import Draft, send
from judge.campaign.mailroom.sending import sender
from judge.config import FILE_NAME
from judge.errors import Refusal
from judge.mail.faults import MailRefused
from judge.mail_types import Letter
from judge.store.rows import LetterRow, MailRow

ASK_AGAIN_AFTER = timedelta(days=7)
PASS_LASTS = timedelta(days=30)
_TOPIC = "doctor"
_PASSED = "doctor passed/"
_TEXT = (
    "This is `judge doctor`, checking that you and the judge can reach each other. Reply to this "
    "mail with the one word HELP, from the mail program that you will use as GM.\n\n"
    "If you found it among your junk mail, mark it as wanted, and warn your players."
)


class NoReplyYet(Refusal):
    """It is no fault, unless the GM has asked to wait for one."""


def check_gm(home: Home) -> str:
    gm = home.config.gm
    with home.work() as work:
        passed = work.flag(_PASSED + gm)
        recent = {"topic": _TOPIC, "recipient": gm, "created_at__from": home.now - ASK_AGAIN_AFTER}
        asked = work.tx.last(MailRow, **recent)
    if (passed and home.now - passed < PASS_LASTS) or (asked and _has_replied(home, asked)):
        return f"A reply from {gm} has come, was proven to be yours, and kept its token."
    raise NoReplyYet(
        f'The mail "{(asked or _ask(home)).subject}" has gone to {gm}. Reply to it, and run '
        f"`judge doctor` again. If it does not come, look in junk, and check gm in {FILE_NAME}."
    )


def _has_replied(home: Home, asked: MailRow) -> bool:
    """Refuses if all that has come is faulty."""
    if not fetch(home):
        raise Refusal(home.troubles.pop())
    # Trying a letter changes it, and the next run must find it as it came.
    with home.work(keep=False) as work:
        replies = _replies(work, asked)
        faults = [_fault(letter, asked) for letter in replies if not letter.mail.bounce]
    if None in faults:
        with home.work() as work:
            work.set_flag(_PASSED + asked.recipient)
        return True
    if faults:
        raise Refusal(f"{faults[-1]} Then reply to the same mail again.")
    for bounce in filter(None, (letter.mail.bounce for letter in replies)):
        _ask(home)
        raise Refusal(
            f"The mail to {asked.recipient} bounced ({bounce.reason}), and has been sent again. "
            f"Check gm in {FILE_NAME}."
        )
    return False


def _ask(home: Home) -> MailRow:
    """It leaves at once and alone. If it is refused, the outbox keeps no trace of it."""
    gm, subject = home.config.gm, f"Please reply: judge doctor {secrets.token_hex(4)}"
    with sender(home.config) as post, home.work() as work:
        mail = send(work, gm, Draft(Announcement(subject, _TEXT), topic=_TOPIC))
        try:
            post(MailComposer(home).wrap(work, mail)[1])
        except MailRefused as refusal:
            raise Refusal(
                f"Mail to {gm} is refused ({refusal}). Check gm in {FILE_NAME}."
            ) from None
        work.tx.update(mail, status="sent", done_at=work.now)
    return mail


def _replies(work: UnitOfWork, asked: MailRow) -> list[OpenLetter]:
    since = asked.created_at - timedelta(days=1)
    numbers = work.tx.column(LetterRow, "id", arrived_at__from=since, file_campaign=None)
    letters = (open_letter(work, work.tx.one(LetterRow, id=number)) for number in numbers)
    return [letter for letter in letters if _answers(letter.mail, asked)]


def _answers(mail: Letter, asked: MailRow) -> bool:
    """Known by the code in the subject too, since the token may be what has been lost."""
    if mail.automatic:
        return mail.bounce is not None and asked.message_id in mail.bounce.message_ids
    return asked.subject.split()[-1] in mail.subject or asked.token in mail.tokens


def _fault(letter: OpenLetter, asked: MailRow) -> str | None:
    mail, gm = letter.mail, asked.recipient
    if asked.token not in mail.tokens:
        return (
            "Your reply came without the judge's token, so every letter would have to be "
            "confirmed. Have your mail program quote the mail that it answers."
        )
    if isinstance(actor := admit(letter), Actor) and actor.office == "GM":
        return None
    if mail.sender != gm:
        return (
            f"The reply came from {mail.sender}, not {gm}. Use that, or change gm in {FILE_NAME}."
        )
    return (
        "Your reply came, but the judge's mail server doubts that it is yours (it fails DMARC). "
        "Send through your own provider's server."
    )
