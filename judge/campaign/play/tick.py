"""What the passing of time does to each campaign: reminders, results, and words to the GM."""

from contextlib import suppress
from datetime import datetime, timedelta

from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.guard import MOST_ATTEMPTS, PASSES_THROUGH, describe
from judge.campaign.core.home import Home
from judge.campaign.core.stored_campaign import StoredCampaign
from judge.campaign.mailroom.announcements import announce
from judge.campaign.mailroom.holdups import (
    letters_set_aside,
    note_holdups,
    objections_go_to_the_gm_at,
)
from judge.campaign.mailroom.outbox import Draft, tell_seat
from judge.campaign.mailroom.template_context import TemplateContext
from judge.campaign.play.adjudication import play_phase
from judge.campaign.play.lost_orders import report_unreadable_orders
from judge.campaign.play.meetings import ask_for_results, results_due
from judge.campaign.play.orders_ahead import take_orders_ahead
from judge.campaign.play.questions import close_questions_of_battles, reports_stand_at
from judge.campaign.play.roster import INVITATION_LASTS, invite_reserves
from judge.campaign.play.votes import count_votes
from judge.store.rows import CampaignRow, HoldupRow


def keep_time(home: Home) -> None:
    """Call this only after a complete poll, or an outage would play a turn."""
    with home.work() as work:
        awake = work.tx.column(CampaignRow, "id", wake_at__until=home.now)
    for campaign_id in awake:
        with home.work(sync=False) as work:
            row = work.tx.one(CampaignRow, id=campaign_id)
            work.tx.update(row, attempts=row.attempts + 1)
        if row.attempts > MOST_ATTEMPTS:
            _set_aside(home, row, f"{MOST_ATTEMPTS} runs in a row stopped in the middle of it")
            continue
        try:
            with home.work(sync=False) as work:
                _tick(Campaign(work, row))
        except PASSES_THROUGH:
            with suppress(*PASSES_THROUGH), home.work() as work:
                work.tx.update(row, attempts=0)
            raise
        except Exception as error:
            _set_aside(home, row, describe(home, error))


def _tick(campaign: Campaign) -> None:
    now = campaign.work.now
    campaign.pull_back_times()
    if campaign.is_playing and campaign.fault is None:
        # A seat that has just lost its player no longer stands in the way of a vote.
        count_votes(campaign)
    if campaign.is_playing and campaign.fault is None:
        if report_unreadable_orders(campaign):
            # Nothing is played in the run that tells of them.
            campaign.sleep_until(now)
            return
        take_orders_ahead(campaign)
        ask_for_results(campaign)
        stood = [seat for seat, at in reports_stand_at(campaign).items() if at < now]
        close_questions_of_battles(campaign, stood)
        due = None if letters_set_aside(campaign) else deadlines.due_at(campaign)
        if campaign.clock.run_now or _has_come(due, now):
            play_phase(campaign)
        elif _has_come(deadlines.closing_time(campaign), now) and deadlines.is_deserted(campaign):
            _stall(campaign)
        elif _has_come(deadlines.reminder_at(campaign), now):
            _remind(campaign)
        if campaign.is_playing:
            invite_reserves(campaign)
    if campaign.fault is None:
        note_holdups(campaign)
    campaign.sleep_until(_next_look(campaign))


def _has_come(moment: datetime | None, now: datetime) -> bool:
    return moment is not None and moment <= now


def _next_look(campaign: Campaign) -> datetime | None:
    if not campaign.is_playing or campaign.fault:
        return None
    now = campaign.work.now
    has_vacancy = any(status.has_caretaker for status in campaign.seats.values())
    moments = (
        deadlines.due_at(campaign),
        deadlines.reminder_at(campaign),
        deadlines.closing_time(campaign),
        campaign.clock.deadline,
        deadlines.nearly_due_at(campaign) if deadlines.questioned(campaign) else None,
        *results_due(campaign).values(),
        *(at + timedelta(seconds=1) for at in reports_stand_at(campaign).values()),
        *objections_go_to_the_gm_at(campaign).values(),
        now + (INVITATION_LASTS / 3 if has_vacancy else timedelta(days=7)),
    )
    return min(moment for moment in moments if moment and moment > now)


def _remind(campaign: Campaign) -> None:
    campaign.note_reminded()
    for seat in (deadlines.owing if campaign.clock.deadline else deadlines.holding_up)(campaign):
        text = TemplateContext(campaign, seat).write("reminder.txt")
        tell_seat(campaign, seat, Draft(text, topic=deadlines.REMINDER, puts_questions=True))


def _stall(campaign: Campaign) -> None:
    campaign.stall()
    title = campaign.phase.title
    text = (
        f"Nobody sent orders for {title}, so it has not been played. "
        "The first orders to arrive will set a new deadline."
    )
    announce(campaign, "seat", f"{title} is waiting for orders", text)


def _set_aside(home: Home, row: CampaignRow, why: str) -> None:
    """This touches nothing of the game's, since that may be what is broken."""
    text = (
        f"The judge could not go on with it ({why}), and has set it aside. Nothing is lost. "
        "When that is cured, send RESUME."
    )
    home.troubles.append(f"{row.name}: {text}")
    with home.work() as work:
        StoredCampaign(work, row).set_aside(why)
        work.tx.add(HoldupRow(campaign_id=row.id, recipient=home.config.gm, text=text))
