"""Puts right what was done while the computer's clock was fast, and says when it is in doubt."""

from datetime import datetime

from msgspec.structs import replace

from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.guard import contained
from judge.campaign.core.home import FAULT, UnitOfWork
from judge.campaign.core.jumps import GAP_END, LAST_RUN, SMALL, TOLERANCE, JumpBack, jump_back
from judge.campaign.core.stored_campaign import AT_ONCE
from judge.campaign.mailroom.notices import Announcement, Trouble
from judge.campaign.mailroom.outbox import tell_gm, tell_gm_once
from judge.campaign.play.fair_warning import move_deadline
from judge.campaign.play.reopening import reopen
from judge.errors import StorageFault
from judge.reports.render import when
from judge.store import rows

_DOUBTED = "clock"
_TIMES: dict[type[rows.Row], tuple[str, ...]] = {
    rows.CampaignRow: ("paused_at", "wake_at"),
    rows.FlagRow: ("at",),
    rows.HoldupRow: ("told_at",),
    rows.LetterRow: ("arrived_at", "written_at", "read_at"),
    rows.MailRow: ("created_at", "not_before", "first_refused_at", "done_at"),
    rows.MemberRow: ("not_before",),
    rows.TokenRow: ("issued_at",),
}


def hesitates(work: UnitOfWork, since: datetime) -> bool:
    """After a very long gap. Where no deadline is at stake, there is no need to."""
    playing = work.tx.all(rows.CampaignRow, stage="playing", paused_at=None)
    if not any(row.clock.deadline for row in playing):
        return False
    text = f"{doubt(work, since)} If it is right, play goes on by itself."
    tell_gm_once(work, _DOUBTED, Trouble("Is the judge's clock right?", text))
    return True


def doubt(work: UnitOfWork, since: datetime) -> str:
    zone = work.config.timezone
    return (
        f"This computer's clock has gone from {when(since, zone)} to {when(work.now, zone)} with "
        "no run between, so no phase is played for an hour. If it is wrong, set it."
    )


def slow_clock(work: UnitOfWork, ahead: datetime) -> StorageFault:
    zone = work.config.timezone
    return StorageFault(
        f"This computer's clock says {when(work.now, zone)}, but it has already said "
        f"{when(ahead, zone)}. Set it; or if it is right now, say so with `judge clock`."
    )


def accept_clock(work: UnitOfWork) -> str:
    """The GM says that it is right. Returns what to tell him."""
    seen = [work.flag(LAST_RUN), *work.tx.column(rows.MailRow, "created_at", kind="opening")]
    jump = jump_back(work) or JumpBack(max(filter(None, [work.now, *seen])), None)
    return "\n".join([f"It is {when(work.now, work.config.timezone)}.", *put_right(work, jump)])


def put_right(work: UnitOfWork, jump: JumpBack) -> list[str]:
    """Take the present time to be the true one. Returns what that has changed."""
    now, zone, news = work.now, work.config.timezone, []
    for row in work.tx.all(rows.CampaignRow):
        _pull_back_clock(work, row, jump.sound or now)
        if jump.ahead - now >= SMALL and row.stage == "playing":
            with contained(work.home, f"The deadline of {row.name} was not put right"):
                news += _put_campaign_right(Campaign(work, row), jump)
    work.tx.delete(rows.FlagRow, key=GAP_END)
    work.tx.delete(rows.FlagRow, key=FAULT + _DOUBTED)
    for kind, columns in _TIMES.items():
        for column in columns:
            work.tx.update_all(kind, {column: now}, **{f"{column}__from": now + TOLERANCE})
    work.set_flag(LAST_RUN)
    if jump.ahead - now >= SMALL:
        text = f"This computer's clock said {when(jump.ahead, zone)}, and says {when(now, zone)}."
        body = "\n\n".join([text, *(news or ["No deadline had to be changed."])])
        tell_gm(work, Announcement("The judge's clock has gone back", body))
    return news


def _pull_back_clock(work: UnitOfWork, row: rows.CampaignRow, sound: datetime) -> None:
    """Every letter that is still unread came after the last sound run, and so counts."""
    clock, now = row.clock, work.now
    asked = {s: replace(a, written_at=min(a.written_at, now)) for s, a in clock.asked.items()}
    accepts_from = sound if clock.accepts_from > now else clock.accepts_from
    clock = replace(clock, accepts_from=accepts_from, asked=asked)
    work.tx.update(row, clock=clock, wake_at=AT_ONCE)


def _put_campaign_right(campaign: Campaign, jump: JumpBack) -> list[str]:
    """Returns what to tell the GM."""
    news, after = [], campaign.work.now + TOLERANCE
    opening, clock = campaign.opening, campaign.clock
    mails = campaign.all(rows.MailRow, phase=opening.number, created_at__from=after)
    has_stalled = clock.is_stalled and any(mail.deadline is None for mail in mails)
    was_set = max(opening.opened_at, clock.started_at or AT_ONCE) >= after
    was_set |= any(mail.sets_deadline for mail in mails)
    campaign.pull_back_times()
    if campaign.count(rows.ResultRow, phase=opening.follows, at__from=after) and opening.follows:
        played = campaign.one(rows.PhaseRow, number=opening.follows)
        news.append(f"{played.title} was played meanwhile. To reopen it, send UNDO {played.code}.")
    if (fresh := deadlines.scheduled_deadline(campaign)) and (was_set or has_stalled):
        if clock.is_extended and clock.deadline:
            fresh = max(fresh, clock.deadline - (jump.ahead - campaign.work.now))
        if clock.deadline is None or fresh < clock.deadline:
            why = f"The judge's clock was wrong, so the deadline of {opening.title} is moved"
            news.append(f"{move_deadline(campaign, fresh, 'seat', why)} Everybody is told.")
    elif any(mail.topic == deadlines.REMINDER for mail in mails):
        campaign.set_deadline(clock.deadline)
    # Orders are applied in the order of their times, which are history and cannot be changed.
    where = {"phase": opening.number, "written_at__from": after}
    if campaign.count(rows.FilingRow, **where) or campaign.count(rows.ClaimRow, **where):
        why = f"Orders came while the judge's clock was wrong, so {opening.title} is open again."
        reopen(campaign, why, opening, campaign.snapshot)
        news.append(f"{why} They are still on file.")
    return [f"{campaign.name}: {each}" for each in news]
