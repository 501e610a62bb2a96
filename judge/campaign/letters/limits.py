"""How many letters are read and answered in a day, so that no loop or flood can go on."""

from datetime import timedelta

from judge.campaign.core.home import UnitOfWork
from judge.store.rows import LetterRow, MailKind, MailRow

DAY = timedelta(days=1)
# Each is for one day. Those for strangers are for all strangers together.
MOST_LETTERS = 200
MOST_LETTERS_OF_AN_ONLOOKER = 20
MOST_UNPROVEN_LETTERS = 10
MOST_EMPTY_RECEIPTS = 10
MOST_ANSWERS_TO_STRANGERS = 5
MOST_APPLICATIONS = 30
MOST_MAILS_TO_AN_APPLICANT = 5


def letters_today(work: UnitOfWork, address: str, *, proven: bool) -> int:
    return work.tx.count(LetterRow, sender=address, is_proven=proven, read_at__from=work.now - DAY)


def mails_today(work: UnitOfWork, kind: MailKind, **where: object) -> int:
    return work.tx.count(MailRow, kind=kind, created_at__from=work.now - DAY, **where)


def may_answer_stranger(work: UnitOfWork, address: str, most_each: int) -> bool:
    """One who has proven his address is trying to join, and junk must not use up his answers."""
    most = MOST_ANSWERS_TO_STRANGERS
    if work.tx.count(
        LetterRow, sender=address, is_proven=True, arrived_at__from=work.now - 7 * DAY
    ):
        most, most_each = 2 * MOST_APPLICATIONS, MOST_MAILS_TO_AN_APPLICANT
    return (
        mails_today(work, "stranger") < most
        and mails_today(work, "stranger", recipient=address) < most_each
    )
