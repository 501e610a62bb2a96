"""Whether a letter has come in time, and for the phase that is open."""

from datetime import datetime

from judge.campaign.core import deadlines
from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import RESTORED
from judge.campaign.letters.fates import Held, Late
from judge.campaign.letters.opening import OpenLetter
from judge.campaign.letters.reading.contents import Contents
from judge.campaign.mailroom.notices import WhyHeld
from judge.store.rows import PhaseRow


def reason_to_wait(
    letter: OpenLetter, actor: Actor, contents: Contents, is_confirmed: bool, take_late: bool
) -> Held | Late | None:
    campaign, restored = actor.campaign, letter.work.flag(RESTORED)
    if restored and letter.row.arrived_at < restored and contents.requests and not is_confirmed:
        return held(letter, actor, "restored")
    if not (campaign and campaign.is_playing):
        return None
    if contents.needs_open_phase and (closed := _closed_phase(letter, campaign, is_confirmed)):
        return Held(actor, "late", closed)
    closing = deadlines.closing_time(campaign) if contents.has_orders else None
    if closing and _arrived(letter, campaign) > closing and not take_late:
        return Late(campaign.phase_number)
    return None


def held(letter: OpenLetter, actor: Actor, why: WhyHeld) -> Held:
    """One CONFIRM also settles any doubt about the phase, so the request must mention that too."""
    campaign = actor.campaign
    closed = _closed_phase(letter, campaign, False) if campaign and campaign.is_playing else None
    return Held(actor, why, closed)


def times_of(letter: OpenLetter, actor: Actor) -> tuple[datetime, datetime]:
    """When it counts as written, and as having arrived."""
    campaign, written = actor.campaign, letter.row.written_at
    if campaign and campaign.is_playing:
        # A phone whose clock is years slow must not lose to every other letter.
        written = max(written, campaign.clock.accepts_from)
    return written, _arrived(letter, campaign)


def _arrived(letter: OpenLetter, campaign: Campaign | None) -> datetime:
    """A letter from beyond a pretended present bears a real time, which says nothing."""
    home, arrived = letter.work.home, letter.row.arrived_at
    if campaign and home.is_pretending and arrived > home.now:
        return campaign.clock.accepts_from
    return min(arrived, home.now)


def _closed_phase(letter: OpenLetter, campaign: Campaign, is_confirmed: bool) -> str | None:
    token, meant = letter.token, letter.row.meant_for_phase
    if not is_confirmed and token and token.campaign_id == campaign.id:
        meant = token.phase if meant in (None, campaign.phase_number) else meant
    elif meant is None and _arrived(letter, campaign) < campaign.clock.accepts_from:
        meant = campaign.phase_number - 1
    # Nobody can have written orders for the set-up.
    if not meant or meant == campaign.phase_number:
        return None
    return campaign.one(PhaseRow, number=meant).title
