"""Puts a seat's orders on file."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.passwords import without_secrets
from judge.campaign.mailroom.announcements import announce
from judge.campaign.play.reports import file_claims, with_reports_checked
from judge.campaign.play.roster import note_activity
from judge.rules.orders import Reading
from judge.rules.sheet import SheetUpdate, on_file, take
from judge.store.rows import FilingRow


def file_orders(
    campaign: Campaign, seat: str, readings: Sequence[Reading], written: datetime, arrived: datetime
) -> SheetUpdate:
    """The letter goes among the seat's others at the time it was written."""
    game, view = campaign.game, campaign.view(seat)
    earlier = [each.steps for each in campaign.filings(seat) if each.written_at <= written]
    readings = with_reports_checked(campaign, seat, readings)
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
    if note := file_claims(campaign, seat, taken.claims, written):
        last = next(r for r in reversed(taken.readings) if taken.claims[-1] in r.entries)
        noted = [replace(r, notes=(*r.notes, note)) if r is last else r for r in taken.readings]
        taken = replace(taken, readings=tuple(noted))
    campaign.note_orders(seat, had_refusals=bool(taken.refused))
    if taken.filing:
        restart_if_stalled(campaign)
    return taken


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


def restart_if_stalled(campaign: Campaign) -> None:
    schedule = campaign.settings.schedule("minor") or campaign.settings.schedule("orders")
    if campaign.clock.is_stalled and schedule:
        deadline = deadlines.extend(campaign, schedule.after(campaign.work.now, campaign.timezone))
        title = campaign.phase.title
        text = f"Orders have come for {title}, so it has a new deadline: {deadline}."
        announce(campaign, "seat", f"A new deadline for {title}", text, sets_deadline=True)
