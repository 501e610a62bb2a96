"""Notices that the computer's clock has jumped.

A jump forward looks just like an outage, so the judge only hesitates after a very long one. It
notes each gap between runs, and if the clock falls back into the last, that gap was a jump. If the
clock falls back to any other time, it is more likely to be wrong now.
"""

from datetime import datetime, timedelta

from msgspec import Struct

from judge.campaign.core.home import UnitOfWork
from judge.store.rows import MailRow

LAST_RUN = "last run"
TOLERANCE = timedelta(minutes=5)
SMALL = timedelta(days=1)
"""A clock that is out by less moves no deadline."""
LONGEST_TRIAL = timedelta(days=60)
"""A time given with `--now` that is less far ahead is taken to be meant."""
SUSPECT_GAP = timedelta(days=120)
HESITATION = timedelta(hours=1)
GAP_START, GAP_END, _PRETENDED = "gap from", "gap to", "pretended"


class JumpBack(Struct, frozen=True):
    ahead: datetime
    """The latest time that the judge has seen."""
    sound: datetime | None
    """The last time before the clock ran ahead. None if it does not seem to have done so."""


def jump_back(work: UnitOfWork) -> JumpBack | None:
    now, last, is_pretending = work.now, work.flag(LAST_RUN), work.home.is_pretending
    # A command at the terminal leaves no time behind but that of its mail.
    later = [last] if last and last > now + TOLERANCE else []
    for where in () if is_pretending else ({"status": "queued"}, {"kind": "opening"}):
        later += work.tx.column(MailRow, "created_at", created_at__from=now + TOLERANCE, **where)
    if not later:
        return None
    ahead, pretended = max(later), work.flag(_PRETENDED)
    if pretended and pretended >= ahead:
        is_meant = ahead - now < LONGEST_TRIAL
        return None if is_meant else JumpBack(ahead, min(now, work.flag(GAP_START) or now))
    if is_pretending:
        return None
    start, end = work.flag(GAP_START), work.flag(GAP_END)
    if start and end and start - TOLERANCE <= now < end:
        return JumpBack(ahead, min(now, start))
    if last and last <= now + TOLERANCE:
        return JumpBack(ahead, min(now, last))
    return JumpBack(ahead, now if ahead - now < SMALL else None)


def note_gap(work: UnitOfWork) -> None:
    """Call at the start of a run."""
    if work.home.is_pretending and work.now > (work.flag(_PRETENDED) or work.home.real_now):
        work.set_flag(_PRETENDED)
    last = work.flag(LAST_RUN) or min(work.tx.column(MailRow, "created_at"), default=work.now)
    if work.now - last > SMALL:
        work.set_flag(GAP_START, last)
        work.set_flag(GAP_END)


def doubted_gap(work: UnitOfWork) -> datetime | None:
    """The time of the last run before it, for as long as the clock is not yet believed."""
    end = None if work.home.is_pretending else work.flag(GAP_END)
    if end is None or not end <= work.now < end + HESITATION:
        return None
    start = work.flag(GAP_START)
    return start if start and end - start > SUSPECT_GAP else None
