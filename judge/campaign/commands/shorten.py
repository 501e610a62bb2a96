"""The GM brings a deadline forward."""

from judge.campaign.commands.command import Command, Reply
from judge.campaign.commands.gm import new_deadline_in
from judge.campaign.core import deadlines
from judge.campaign.core.actor import Actor
from judge.campaign.core.dates import parse_moment
from judge.campaign.core.schedules import Length, find_length
from judge.campaign.play.fair_warning import earliest_fair, move_deadline
from judge.errors import Refusal
from judge.reports.render import when


def shorten(actor: Actor, command: Command) -> Reply:
    campaign, (text, is_to) = actor.need_playing(), new_deadline_in(command)
    old, zone, title = campaign.clock.deadline, campaign.timezone, campaign.phase.title
    if old is None:
        raise Refusal(f"{title} has no deadline. EXTEND TO and a date gives it one.")
    today, at = deadlines.local_today(campaign)
    length = find_length(text)
    if length and is_to:
        deadline = length.after(actor.work.now, zone)
    elif length:
        deadline = Length(-length.span, -length.months).after(old, zone)
    else:
        deadline = parse_moment(text, today.date(), at, zone)
    if deadline >= old:
        raise Refusal(f"The deadline is {when(old, zone)} already. To put it off, use EXTEND.")
    fair = max(earliest_fair(campaign), deadlines.after_holidays(campaign, deadline))
    if deadline < fair:
        cure = f"The earliest is {when(fair, zone)}" if fair < old else "It must stay as it is"
        raise Refusal(
            f"The players must have the minor deadline's warning, and their holidays. {cure}."
        )
    deed = f"The {actor.office} brought the deadline of {title} forward"
    return Reply(f"{move_deadline(campaign, deadline, 'gm', deed)} Everybody is told.")
