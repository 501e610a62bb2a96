"""Campaigns at a glance, for `list`, `show` and the GM's STATUS."""

from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct

from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.guard import PASSES_THROUGH, describe
from judge.campaign.core.home import UnitOfWork
from judge.campaign.mailroom.compose import for_the_terminal
from judge.campaign.mailroom.template_context import TemplateContext
from judge.campaign.play.founding import vacancies
from judge.reports.render import when
from judge.rules.events import plain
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
    named = [f"{member.name} plays {member.seat}" for member in members if member.name]
    return f". {', '.join(named)}" if named else ""


def how_it_began(campaign: Campaign) -> str:
    name = campaign.name
    if campaign.stage != "forming":
        return f"{name} has started. Its welcomes leave with the next `judge run`."
    own_name = "" if campaign.game.seating(campaign.scenario).names else " AS your-name"
    return (
        f"{name} is waiting for {count_of(vacancies(campaign), 'more player')}. A player joins by "
        f'mailing "JOIN {name}{own_name}" to {campaign.work.config.address}. '
        f"`judge start {name}` starts it sooner."
    )


def public_status(campaign: Campaign) -> str:
    text = TemplateContext(campaign, None).write("status.txt")
    return for_the_terminal(text, campaign)


def public_facts(campaign: Campaign) -> dict[str, Any]:
    has_started = campaign.snapshot is not None
    deadline = campaign.clock.deadline
    return {
        "campaign": campaign.name,
        "game": campaign.game.name,
        "phase": campaign.phase.code if has_started else campaign.opening.code,
        "deadline": deadline and deadline.astimezone(ZoneInfo(campaign.timezone)).isoformat(),
        "waiting_for": deadlines.waiting_for(campaign),
        "position": campaign.game.position(campaign.view(None)) if has_started else None,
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
    if waiting := deadlines.holding_up(campaign):
        parts.append(f"waiting for {listing(waiting)}")
    return "; ".join(parts)
