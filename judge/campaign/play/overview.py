"""Campaigns at a glance, for `list`, `show` and the GM's STATUS."""

from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct

from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.guard import PASSES_THROUGH, describe
from judge.campaign.core.home import UnitOfWork
from judge.campaign.core.people import are_unknown, seat_meant
from judge.campaign.mailroom.compose import for_the_terminal
from judge.campaign.mailroom.gate import announce_look
from judge.campaign.mailroom.template_context import TemplateContext
from judge.campaign.play.founding import vacancies
from judge.errors import Refusal
from judge.reports.render import when
from judge.rules.events import plain
from judge.rules.home_made import home_made
from judge.rules.wording import count_of, listing
from judge.store.rows import CampaignRow, MemberRow


class Glance(Struct, frozen=True):
    name: str
    game: str
    summary: str
    players: str


def overview(work: UnitOfWork) -> list[Glance]:
    rows = work.tx.all(CampaignRow)
    return [Glance(row.name, row.game, _summary(work, row), _players(work, row)) for row in rows]


def _players(work: UnitOfWork, row: CampaignRow) -> str:
    members = work.tx.all(MemberRow, campaign_id=row.id, role="player")
    is_a_player = any(member.address == work.config.gm for member in members)
    if is_a_player and are_unknown(Campaign(work, row)):
        return ""
    named = [f"{member.name} plays {member.seat}" for member in members if member.name]
    return f". {', '.join(named)}" if named else ""


def how_it_began(campaign: Campaign) -> str:
    name = campaign.name
    if campaign.stage != "forming":
        named = campaign.game.seating(campaign.scenario).names
        unplayed = listing(seat for seat in named if seat not in campaign.seats)
        less = unplayed and f", without {unplayed} (--seats would have had it wait)"
        return f"{name} has started{less}. Its welcomes leave with the next `judge run`."
    own_name = "" if campaign.game.seating(campaign.scenario).names else " AS your-name"
    return (
        f"{name} is waiting for {count_of(vacancies(campaign), 'more player')}. A player joins by "
        f'mailing "JOIN {name}{own_name}" to {campaign.work.config.address}. '
        f"`judge start {name}` starts it sooner."
    )


def reader_at_the_terminal(campaign: Campaign, seat: str | None, *, is_umpire: bool) -> str | None:
    """A GM who plays can look at another's view, but everybody is told."""
    if is_umpire and not home_made(campaign.game):
        raise Refusal(f"{campaign.game.title} has no umpire's view. Use --seat, or neither.")
    reader = campaign.whole_truth if is_umpire else seat and seat_meant(campaign, seat)
    if reader and campaign.is_playing:
        announce_look(campaign, reader, f"looked at the view of {reader}")
    return reader


def status_for(campaign: Campaign, reader: str | None) -> str:
    text = TemplateContext(campaign, reader).write("status.txt")
    return for_the_terminal(text, campaign)


def facts_for(campaign: Campaign, reader: str | None) -> dict[str, Any]:
    has_started = campaign.snapshot is not None
    deadline = campaign.clock.deadline
    return {
        "campaign": campaign.name,
        "game": campaign.game.name,
        "phase": campaign.phase.code if has_started else campaign.opening.code,
        "deadline": deadline and deadline.astimezone(ZoneInfo(campaign.timezone)).isoformat(),
        "waiting_for": campaign.seats_known_to(reader, deadlines.waiting_for(campaign)),
        "position": campaign.game.position(campaign.view(reader)) if has_started else None,
        "outcome": plain(campaign.outcome),
    }


def _summary(work: UnitOfWork, row: CampaignRow) -> str:
    if row.fault:
        return f"set aside ({row.fault})"
    try:
        return _progress(Campaign(work, row))
    except PASSES_THROUGH:
        raise
    except Exception as error:
        return f"cannot be opened ({describe(work.home, error)})"


def _progress(campaign: Campaign) -> str:
    if campaign.stage == "forming":
        return f"waiting for {count_of(vacancies(campaign), 'more player')}"
    if outcome := campaign.outcome:
        return f"over; won by {listing(outcome.winners) or 'nobody'}"
    parts = [campaign.phase.title]
    if campaign.paused_at:
        parts.append("paused")
    elif campaign.clock.deadline:
        parts.append(f"due {when(campaign.clock.deadline, campaign.timezone)}")
    reader = campaign.reader(campaign.work.config.gm, None)
    if waiting := campaign.seats_known_to(reader, deadlines.holding_up(campaign)):
        parts.append(f"waiting for {listing(waiting)}")
    if any(each.status == "disputed" for _, each in campaign.assessments()):
        parts.append("a battle is disputed")
    return "; ".join(parts)
