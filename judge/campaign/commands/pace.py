"""A seat's say in how fast the campaign goes, and in when it ends."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from judge.campaign.commands.command import Command, Reply
from judge.campaign.core import deadlines
from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.dates import parse_date
from judge.campaign.core.people import seat_meant
from judge.campaign.mailroom.announcements import announce
from judge.campaign.play.filing import restart_if_stalled
from judge.campaign.play.roster import note_activity
from judge.campaign.play.votes import count_votes, survivors
from judge.errors import Refusal
from judge.rules.dice import slug
from judge.rules.wording import listing

LONGEST_HOLIDAY = timedelta(days=28)
LONGEST_PHASE = timedelta(days=60)


def wait(actor: Actor, command: Command) -> Reply:
    campaign, seat = _playing_seat(actor)
    campaign.note_wait(seat)
    until = "its deadline" if campaign.clock.deadline else "you say so"
    return Reply(f"This phase will not be played before {until}. Send READY to lift that.")


def ready(actor: Actor, command: Command) -> Reply:
    campaign, seat = _playing_seat(actor)
    campaign.note_ready(seat)
    note_activity(campaign, seat)
    restart_if_stalled(campaign)
    return Reply("Your orders stand as they are, and the phase may be played when all are ready.")


def away(actor: Actor, command: Command) -> Reply:
    campaign, seat = _playing_seat(actor)
    first, last = _holiday(command.args[0], deadlines.local_today(campaign)[0].date())
    deadline, opened = campaign.clock.deadline, campaign.opening.opened_at
    if deadline and first <= deadline.date() <= last > (opened + LONGEST_PHASE).date():
        raise Refusal(
            f"That would keep this phase open for over {LONGEST_PHASE.days} days. "
            "Ask the GM to extend it, or to pause the campaign."
        )
    campaign.set_holiday(seat, (first, last))
    text = f"{seat} is away from {first.day} {first:%B} to {last.day} {last:%B %Y}."
    moves = deadline is not None and deadlines.after_holidays(campaign, deadline) != deadline
    if deadline and moves:
        later = deadlines.extend(campaign, deadlines.after_holidays(campaign, deadline))
        text += f" The deadline is now {later}."
    announce(campaign, "seat", f"{seat} is away", text, sets_deadline=moves)
    return Reply(f"{text} No deadline that needs you will fall in that time.")


def gives_a_holiday(actor: Actor, command: Command) -> bool:
    try:
        _holiday(command.args[0], deadlines.local_today(actor.need_seat()[0])[0].date())
    except Refusal:
        return False
    return True


def back(actor: Actor, command: Command) -> Reply:
    campaign, seat = _playing_seat(actor)
    campaign.set_holiday(seat, None)
    return Reply("You are not marked as away. A deadline that has been put off stays where it is.")


def vote(actor: Actor, command: Command) -> Reply:
    campaign, seat = _playing_seat(actor)
    left = survivors(campaign)
    if seat not in left:
        raise Refusal("A seat that is out of the campaign has no vote.")
    choice = command.args[0].rstrip(".")
    if choice.lower() in ("none", "no"):
        campaign.cast_vote(seat, None)
        return Reply("You have no vote on file.")
    is_draw = choice.lower().split()[-1] == "draw"
    winners = (
        _sharers(campaign, command.args[1:]) if is_draw else (seat_meant(campaign, choice, left),)
    )
    motion = f"a draw between {listing(winners)}" if is_draw else f"conceding to {winners[0]}"
    is_new = all(status.vote != winners for status in campaign.seats.values())
    note_activity(campaign, seat)
    campaign.cast_vote(seat, winners)
    count_votes(campaign)
    if not campaign.is_playing:
        return Reply(f"Yours was the last vote needed for {motion}. The campaign is over.")
    if is_new:
        named = f" {', '.join(winners)}" * (winners != left)
        line = f"VOTE DRAW{named}" if is_draw else f"VOTE CONCEDE TO {winners[0]}"
        text = (
            f'Somebody has voted for {motion}. To agree, send "{line}". Votes are secret, '
            "must be unanimous, and lapse when the next phase of orders opens."
        )
        announce(campaign, "seat", "A vote to end the campaign", text)
    return Reply(f"Your vote for {motion} is on file. VOTE NONE takes it back.")


def _sharers(campaign: Campaign, typed: Sequence[str]) -> tuple[str, ...]:
    """Those who would share a draw: every survivor, unless some are named."""
    left, text = survivors(campaign), re.sub(r"(?i)^\W*(between|among|for|of) ", "", "".join(typed))
    names = [name.strip(" .:") for name in re.split(r",|&|/| and ", text) if name.strip(" .:")]
    is_spaced = len(names) == 1 and slug(names[0]) not in map(slug, left)
    named = {
        seat_meant(campaign, name, left) for name in (names[0].split() if is_spaced else names)
    }
    if named and named != set(left) and campaign.settings.draws == "all":
        raise Refusal("In this campaign a draw includes every survivor. Send VOTE DRAW.")
    if len(named) == 1 < len(left):
        raise Refusal(f"A draw needs two. For one winner, send VOTE CONCEDE TO {min(named)}.")
    return tuple(seat for seat in left if seat in named) or left


def _playing_seat(actor: Actor) -> tuple[Campaign, str]:
    campaign, seat = actor.need_seat()
    campaign.require_playing()
    return campaign, seat


def _holiday(text: str, today: date) -> tuple[date, date]:
    text = re.sub(r"^from ", "", text.lower().rstrip("."))
    start, *rest = re.split(
        r"(?:^| )(?:to|until|till|[-–]) |(?<=[a-z])[-–](?=\d)", text, maxsplit=1
    )
    # "3-17 August" and "3 to 17 August" name the month once.
    if short := re.fullmatch(
        r"(\d{1,2})(?:st|nd|rd|th)? ?(?:[-–]|to) ?(\d{1,2}\w* ([a-z].*))", text
    ):
        start, rest = f"{short[1]} {short[3]}", [short[2]]
    if not rest:
        raise Refusal("Give both dates, as in AWAY 3 August TO 17 August, or AWAY UNTIL 17 August.")
    # A holiday may have begun a few days ago.
    has_figures = any(character.isdigit() for character in start)
    first = parse_date(start, today - timedelta(days=7 * has_figures)) if start else today
    last = parse_date(rest[0], first)
    if last < max(first, today):
        raise Refusal(f"That holiday would end on {last.day} {last:%B %Y}, which is too early.")
    if last - first > LONGEST_HOLIDAY:
        raise Refusal(
            f"That is {(last - first).days} days, and I can allow {LONGEST_HOLIDAY.days}. "
            "For longer, ask the GM to pause the campaign."
        )
    return first, last
