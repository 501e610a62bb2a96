"""Opens a phase again under new dice, with what had been sent for it."""

from msgspec.structs import replace

from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.play.lost_orders import all_sheets, note_lost_orders
from judge.campaign.play.phases import abandon_phase, open_phase
from judge.campaign.play.questions import ask
from judge.campaign.play.telling import tell_of_reopening
from judge.rules.play import open_battles
from judge.store.rows import ClaimRow, Clock, FilingRow, PhaseRow


def reopen(
    campaign: Campaign,
    why: str,
    phase: PhaseRow,
    snapshot: int | None,
    *,
    with_reports: bool = True,
) -> None:
    """Nobody may order against a seed that is known, so the phase gets a new one."""
    put_on_record(campaign, "gm", why)
    is_same_phase, was = phase.number == campaign.phase_number, campaign.clock
    sheets, abandoned = all_sheets(campaign), abandon_phase(campaign)
    campaign.move_to(snapshot)
    campaign.set_verdict(None)
    open_phase(campaign, phase.follows)
    carry_over(campaign, phase.number, was if is_same_phase else None, with_reports=with_reports)
    lost = note_lost_orders(campaign, sheets)
    tell_of_reopening(campaign, abandoned, lost, why=why, removed=[], added=[])


def carry_over(campaign: Campaign, phase: int, was: Clock | None, *, with_reports: bool) -> None:
    """`was` is the clock of that phase, if it was the open one."""
    if not campaign.is_playing:
        return
    if was:
        _keep_from(was, campaign)
    tx, since = campaign.work.tx, campaign.clock.accepts_from
    for filing in sorted(campaign.all(FilingRow, phase=phase), key=lambda each: each.written_at):
        tx.add(replace(filing, phase=campaign.phase_number, written_at=since, arrived_at=since))
    battles = {battle.id: battle for battle in campaign.battles}
    # A report of a battle that the correction has changed is no longer a report of that battle.
    opened_from = campaign.one(PhaseRow, number=phase).snapshot
    old = (
        open_battles(campaign.game, campaign.state_at(opened_from))
        if opened_from is not None
        else ()
    )
    for claim in sorted(campaign.all(ClaimRow, phase=phase), key=lambda each: each.written_at):
        if with_reports and battles.get(claim.claim.battle) in old:
            tx.add(replace(claim, phase=campaign.phase_number, written_at=since))
    campaign.unsettle(*campaign.seats)


def _keep_from(was: Clock, campaign: Campaign) -> None:
    fresh = campaign.clock.deadline
    if was.is_extended and was.deadline and fresh and was.deadline > fresh:
        deadlines.extend(campaign, was.deadline)
    for seat, texts in was.edited_out.items():
        campaign.note_lost_to_an_edit(seat, texts)
    open_now = {battle.id for battle in campaign.battles}
    for battle in open_now & was.meetings.keys():
        campaign.set_meeting(battle, was.meetings[battle])
    for battle in open_now & was.objections.keys():
        campaign.note_objection(battle, was.objections[battle][0])
    for seat, asked in was.asked.items():
        ask(campaign, seat, asked.questions, asked.filed, campaign.clock.accepts_from)
