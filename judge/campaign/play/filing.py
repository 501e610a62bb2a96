"""Puts a seat's orders on file, and passes what it says of a battle to the other side."""

from collections.abc import Sequence
from datetime import datetime

from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.passwords import without_secrets
from judge.campaign.mailroom.announcements import announce
from judge.campaign.mailroom.outbox import Draft, tell_seat
from judge.campaign.mailroom.template_context import TemplateContext
from judge.campaign.play.roster import note_activity
from judge.rules.battles.battle import Claim
from judge.rules.battles.settlement import postponements
from judge.rules.orders import Problem, Reading
from judge.rules.sheet import SheetUpdate, on_file, take
from judge.store.rows import ClaimRow, FilingRow


def file_orders(
    campaign: Campaign, seat: str, readings: Sequence[Reading], written: datetime, arrived: datetime
) -> SheetUpdate:
    """The letter goes among the seat's others at the time it was written."""
    game, view = campaign.game, campaign.view(seat)
    earlier = [each.steps for each in campaign.filings(seat) if each.written_at <= written]
    readings = [_if_answerable(campaign, seat, reading) for reading in readings]
    taken = take(game, view, on_file(game, view, earlier).orders, readings)
    meant = [reading for reading in taken.readings if reading.entries or reading.problem]
    if not meant:
        return taken
    campaign.work.tx.add(
        FilingRow(
            campaign_id=campaign.id,
            phase=campaign.phase_number,
            seat=seat,
            written_at=written,
            arrived_at=arrived,
            typed=[without_secrets(reading.typed) for reading in meant],
            steps=taken.filing,
            had_refusals=bool(taken.refused),
        )
    )
    file_claims(campaign, seat, taken.claims, written)
    campaign.note_orders(seat, had_refusals=bool(taken.refused))
    if taken.filing:
        restart_if_stalled(campaign)
    return taken


def _if_answerable(campaign: Campaign, seat: str, reading: Reading) -> Reading:
    for claim in (e for e in reading.entries if isinstance(e, Claim) and e.act == "agree"):
        theirs = [said.claim for said in campaign.statements() if said.seat not in (seat, None)]
        if not any(each.battle == claim.battle and each.act == "report" for each in theirs):
            reason = "The other side has sent no report to agree to. You can send one yourself."
            return Reading(reading.typed, problem=Problem(reason))
    return reading


def file_own_orders(
    campaign: Campaign, seat: str, readings: Sequence[Reading], written: datetime, arrived: datetime
) -> SheetUpdate:
    if any(reading.entries for reading in readings):
        note_activity(campaign, seat)
    return file_orders(campaign, seat, readings, written, arrived)


def latest_word(campaign: Campaign, seat: str | None) -> datetime:
    """A time of writing that puts the GM's own act after every letter so far."""
    times = [each.written_at for each in campaign.claims()]
    times += [each.written_at for each in campaign.filings(seat)] if seat else []
    return max([campaign.clock.accepts_from, campaign.work.home.real_now, *times])


def file_claims(
    campaign: Campaign, seat: str | None, claims: Sequence[Claim], written: datetime
) -> None:
    if not claims:
        return
    work, before, said_before = campaign.work, campaign.assessments(), campaign.statements()
    for claim in claims:
        work.tx.add(
            ClaimRow(
                campaign_id=campaign.id,
                phase=campaign.phase_number,
                seat=seat,
                claim=claim,
                written_at=written,
                read_at=work.now,
            )
        )
    for (battle, old), (_, new) in zip(before, campaign.assessments(), strict=True):
        about = [claim for claim in claims if claim.battle == battle.id]
        earlier = [said.claim for said in said_before if said.seat == seat]
        # A resent report must not give the other side's 48 hours a fresh start.
        is_news = new != old or any(claim not in earlier for claim in about)
        if seat and about and is_news:
            other = battle.opponent(seat).seat
            facts = {"battle": battle, "standing": new, "speaker": seat, "claims": about}
            text = TemplateContext(campaign, other).write("battle_news.txt", **facts)
            tell_seat(campaign, other, Draft(text, topic=battle.id))
    _postpone_if_agreed(campaign)


def restart_if_stalled(campaign: Campaign) -> None:
    schedule = campaign.settings.schedule("minor") or campaign.settings.schedule("orders")
    if campaign.clock.is_stalled and schedule:
        deadline = deadlines.extend(campaign, schedule.after(campaign.work.now, campaign.timezone))
        title = campaign.phase.title
        text = f"Orders have come for {title}, so it has a new deadline: {deadline}."
        announce(campaign, "seat", f"A new deadline for {title}", text, sets_deadline=True)


def _postpone_if_agreed(campaign: Campaign) -> None:
    """Every battle shares one deadline, so it moves once for each round of requests."""
    statements, schedule = campaign.statements(), campaign.settings.schedule("battles")
    battle = max(campaign.battles, key=lambda battle: postponements(battle, statements))
    granted = postponements(battle, statements)
    if granted <= campaign.clock.postponements or not (schedule and campaign.clock.deadline):
        return
    campaign.note_postponements(granted)
    start = max(campaign.clock.deadline, campaign.work.now)
    deadline = deadlines.extend(campaign, schedule.after(start, campaign.timezone))
    text = f"Both sides of battle {battle.name} asked for more time. The deadline is {deadline}."
    announce(campaign, "seat", "The battles are postponed", text, sets_deadline=True)
