"""Who still owes something, and when the open phase is due."""

from collections.abc import Iterable
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.dates import on
from judge.campaign.core.schedules import ClubNights
from judge.reports.render import when
from judge.rules.battles.battle import Battle
from judge.rules.battles.settlement import Assessment
from judge.store.rows import FilingRow, MailRow

REPORT_STANDS_AFTER = timedelta(hours=48)
WARNING_BEFORE_DICE = timedelta(days=1)
NUDGE_AFTER = timedelta(days=7)
DAYS_AFTER_HOLIDAY = 2
REMINDER = "reminder"
OUTBOX_PAUSED = "outbox paused"
"""The flag that says since when the provider has refused the account's mail."""


def scheduled_deadline(campaign: Campaign) -> datetime | None:
    """The deadline of a phase that opens now."""
    schedule = campaign.settings.schedule(campaign.phase.kind)
    if schedule is None or campaign.phase.is_the_umpires:
        return None
    return after_holidays(campaign, schedule.after(campaign.work.now, campaign.timezone))


def after_holidays(
    campaign: Campaign, deadline: datetime, seats: Iterable[str] | None = None
) -> datetime:
    """Put off a deadline until all whom it needs are home, and then until a club night.

    With `seats`, it is the time that they have to answer, which need not end on a club night.
    """
    local = deadline.astimezone(ZoneInfo(campaign.timezone))
    day, at = local.date(), local.time()
    nights = campaign.settings.schedule(campaign.phase.kind) if seats is None else None
    needed = waiting_for(campaign) if seats is None else seats
    holidays = [away for seat in needed if (away := campaign.seats[seat].away)]
    for first, last in sorted(holidays):
        back = last + timedelta(days=DAYS_AFTER_HOLIDAY)
        if first <= day < back:
            day, at = (
                (nights.first_from(back), nights.at)
                if isinstance(nights, ClubNights)
                else (back, at)
            )
    return deadline if day == local.date() else on(day, at, campaign.timezone)


def extend(campaign: Campaign, deadline: datetime) -> str:
    """Set a deadline that was asked for, or the first after a holiday. Returns it in words."""
    fair = after_holidays(campaign, deadline)
    campaign.extend(fair)
    return when(fair, campaign.timezone) + (", after a player's holiday" * (fair != deadline))


def local_today(campaign: Campaign) -> tuple[datetime, time]:
    """Now on the campaign's own clocks, and the time of day at which its deadline falls."""
    zone = ZoneInfo(campaign.timezone)
    deadline = campaign.clock.deadline
    at = deadline.astimezone(zone).time() if deadline else time(23, 59)
    return campaign.work.now.astimezone(zone), at


def has_ordered(campaign: Campaign, seat: str) -> bool:
    return seat in campaign.clock.ready or any(filing.steps for filing in campaign.filings(seat))


def waiting_for(campaign: Campaign) -> list[str]:
    """The seats from which nothing has come, or whose word a battle still needs."""
    if not campaign.is_playing:
        return []
    phase = campaign.phase
    if phase.kind == "battles":
        owing = {
            seat for _, assessment in campaign.assessments() for seat in assessment.waiting_for
        }
    else:
        owing = {seat for seat in phase.awaited if not has_ordered(campaign, seat)}
    seats = campaign.seats
    return [seat for seat in phase.awaited if seat in owing and not seats[seat].has_caretaker]


def silent(campaign: Campaign) -> list[str]:
    """Those waited for, but for any who wrote and have been asked what they meant."""
    return [seat for seat in waiting_for(campaign) if not campaign.doubts(seat)]


def questioned(campaign: Campaign) -> list[str]:
    asked = [seat for seat in campaign.phase.awaited if campaign.doubts(seat)]
    return [seat for seat in asked if not campaign.seats[seat].has_caretaker]


def owing(campaign: Campaign) -> list[str]:
    """Those waited for, and those whose orders have a gap in them or raised a question."""
    wanted = {*waiting_for(campaign), *questioned(campaign)}
    return [s for s in campaign.phase.awaited if s in wanted or is_unfinished(campaign, s)]


def holding_up(campaign: Campaign) -> list[str]:
    """All who keep the phase from being played early."""
    return list(dict.fromkeys([*owing(campaign), *campaign.clock.waiting]))


def is_deserted(campaign: Campaign) -> bool:
    """Whether all are silent, which more often means lost mail than a table of idle players."""
    phase = campaign.phase
    if phase.kind != "orders" or len(phase.awaited) < 2:
        return False
    return not any(has_ordered(campaign, seat) for seat in phase.awaited)


def closing_time(campaign: Campaign) -> datetime | None:
    """Orders that arrive after this are late. It includes the grace, if anybody needs that."""
    clock = campaign.clock
    if not is_running(campaign) or clock.deadline is None or campaign.phase.kind == "battles":
        return None
    arrivals = campaign.count(
        FilingRow,
        phase=campaign.phase_number,
        arrived_at__from=clock.deadline + timedelta(seconds=1),
    )
    end_of_grace = clock.deadline + campaign.settings.length("grace")
    if waiting_for(campaign):
        return end_of_grace
    return (
        min(end_of_grace, max(clock.deadline, _settled_at(campaign)))
        if arrivals
        else clock.deadline
    )


def is_running(campaign: Campaign) -> bool:
    started = campaign.clock.started_at is not None and not campaign.work.flag(OUTBOX_PAUSED)
    return campaign.is_playing and started and campaign.paused_at is None


def due_at(campaign: Campaign) -> datetime | None:
    """When the phase is to be played, unless a letter comes first. None while it must wait."""
    if not is_running(campaign) or is_deserted(campaign) or campaign.phase.is_the_umpires:
        return None
    if campaign.phase.kind == "battles":
        return _battles_due_at(campaign)
    is_early = not holding_up(campaign)
    times = [closing_time(campaign), _settled_at(campaign) if is_early else None]
    due = min(filter(None, times), default=None)
    return due and _latest([due, *_battles_decided_at(campaign)])


def reminder_at(campaign: Campaign) -> datetime | None:
    clock = campaign.clock
    if not is_running(campaign) or clock.is_reminded or clock.is_stalled or not clock.started_at:
        return None
    if clock.deadline is None:
        # Friends fight when they can, but a gap in somebody's orders is easily forgotten.
        is_left_alone = campaign.phase.kind == "battles" and not questioned(campaign)
        return None if is_left_alone else clock.started_at + NUDGE_AFTER
    ahead = campaign.settings.length("reminder")
    if campaign.phase.kind == "battles":
        # This one is also the warning that must come before dice are used, so it is never left out.
        return max(clock.deadline - (ahead or WARNING_BEFORE_DICE), clock.started_at)
    return clock.deadline - ahead if ahead and clock.deadline - ahead > clock.started_at else None


def is_unfinished(campaign: Campaign, seat: str) -> bool:
    if campaign.phase.kind == "battles" or seat not in campaign.phase.awaited:
        return False
    filings = campaign.filings(seat)
    if seat in campaign.clock.ready or not filings:
        return False
    if seat in campaign.clock.unsettled:
        return True
    remarks = campaign.game.review(campaign.view(seat), campaign.sheet(seat))
    # A refusal is an open question, unless an earlier release made it.
    was_refused = filings[-1].had_refusals and seat not in campaign.clock.asked
    return was_refused or any(remark.kind == "missing" for remark in remarks)


def _settled_at(campaign: Campaign) -> datetime:
    clock = campaign.clock
    times = filter(None, (clock.started_at, clock.last_letter_at))
    return max(times, default=campaign.work.now) + campaign.settings.length("settle")


def _battles_due_at(campaign: Campaign) -> datetime | None:
    clock = campaign.clock
    times = _battles_decided_at(campaign)
    # A league that has only games at will is open until its deadline, unless all have had enough.
    seats = [seat for seat in campaign.phase.awaited if not campaign.seats[seat].has_caretaker]
    is_open = all(b.is_casual for b in campaign.battles) and len(times) < len(campaign.battles)
    if clock.waiting or questioned(campaign) or (is_open and not set(seats) <= set(clock.ready)):
        times.append(clock.deadline)
    return _latest(times or [_settled_at(campaign)])


def _latest(times: list[datetime | None]) -> datetime | None:
    return None if None in times else max(filter(None, times))


def _battles_decided_at(campaign: Campaign) -> list[datetime | None]:
    return [
        _decided_at(campaign, battle, assessment, _settled_at(campaign))
        for battle, assessment in campaign.assessments()
        if not is_unarranged(battle, assessment)
    ]


def is_unarranged(battle: Battle, assessment: Assessment) -> bool:
    """Whether it is only a game that two sides could play."""
    return battle.is_casual and assessment.status == "unreported"


def _decided_at(
    campaign: Campaign, battle: Battle, assessment: Assessment, settled: datetime
) -> datetime | None:
    deadline = campaign.clock.deadline
    if assessment.status in ("settled", "dice"):
        return settled
    if assessment.status == "unanswered":
        return stands_at(campaign, battle, assessment)
    lacks_only_figures = assessment.status == "incomplete" and assessment.report is not None
    if not (assessment.status == "unreported" or lacks_only_figures):
        return None
    warned = campaign.clock.is_reminded and _told_at(campaign, REMINDER, battle.seats)
    stands = stands_at(campaign, battle, assessment) if is_untested(assessment) else deadline
    if campaign.settings.unplayed == "dice" and deadline and warned and stands:
        return max(deadline, warned + WARNING_BEFORE_DICE, stands)
    return None


def is_untested(assessment: Assessment) -> bool:
    """Whether its winner rests on one side's word."""
    return assessment.report is not None and assessment.report.how == "unanswered"


def stands_at(campaign: Campaign, battle: Battle, assessment: Assessment) -> datetime | None:
    """When an unanswered report can no longer be contested. None until its mail has left."""
    told = _told_at(campaign, battle.id, assessment.waiting_for)
    return told and time_to_answer(campaign, assessment, told)


def has_stood(campaign: Campaign, battle: Battle, assessment: Assessment, at: datetime) -> bool:
    stands = stands_at(campaign, battle, assessment) if assessment.status == "unanswered" else None
    return stands is not None and stands < at


def time_to_answer(campaign: Campaign, assessment: Assessment, told: datetime) -> datetime:
    stands = max(told + REPORT_STANDS_AFTER, campaign.clock.answers_until or told)
    return after_holidays(campaign, stands, assessment.waiting_for)


def nearly_due_at(campaign: Campaign) -> datetime | None:
    """From then on the GM is told of orders that are still in doubt."""
    clock, ahead = campaign.clock, campaign.settings.length("reminder") or WARNING_BEFORE_DICE
    if clock.deadline:
        return clock.deadline - ahead
    return clock.started_at and clock.started_at + NUDGE_AFTER


def _told_at(campaign: Campaign, topic: str, seats: tuple[str, ...]) -> datetime | None:
    """When the last mail on a topic left for these seats. None if one has yet to leave."""
    mails = campaign.all(MailRow, phase=campaign.phase_number, topic=topic)
    times = [mail.done_at for mail in mails if mail.seat in seats]
    if None in times:
        return None
    # A seat with no members gets no mail, and counts as told when the last letter was read.
    return max(
        filter(None, times), default=campaign.clock.last_letter_at or campaign.clock.started_at
    )
