"""The GM's desk. Every act is announced to all, and goes on the record."""

import re
from datetime import timedelta
from itertools import groupby

from judge.campaign.commands.command import Command, Reply
from judge.campaign.core import deadlines
from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.dates import parse_moment
from judge.campaign.core.options import Settings, option_key, split_options, trial_setup
from judge.campaign.core.people import are_unknown, checked_name, name_and_address, seat_meant
from judge.campaign.core.player_names import with_seats_for_names
from judge.campaign.core.schedules import find_length, parse_hour
from judge.campaign.mailroom import notices
from judge.campaign.mailroom.announcements import announce, put_on_record
from judge.campaign.mailroom.gate import shown
from judge.campaign.mailroom.outbox import Draft, tell_seat
from judge.campaign.play.adjudication import require_playable
from judge.campaign.play.filing import file_orders, latest_word
from judge.campaign.play.founding import checked_seat, start, vacancies
from judge.campaign.play.phases import amend, end_campaign
from judge.campaign.play.questions import note_questions
from judge.campaign.play.roster import replace_player
from judge.config import checked_address
from judge.errors import Refusal
from judge.rules.dice import slug
from judge.rules.game import Outcome
from judge.rules.home_made import home_made
from judge.rules.orders import Problem, Reading
from judge.rules.prose.letter import Addressee, read_letter
from judge.rules.sheet import Cancel, take
from judge.rules.wording import listing
from judge.store.rows import HoldupRow, MemberRow

_A_NEW_DEADLINE = re.compile(
    r"(?is)(?:(?:(?:the|this) (?:deadline|turn|phase)|deadline|it) "
    r"(?:by |for |(?P<to>to |until ))?)?(?P<when>.*?)(?:,? please)?[.!]*"
)
LONGEST_EXTENSION = timedelta(days=366)


def act(actor: Actor, subject: str, deed: str, *, sets_deadline: bool = False) -> Reply:
    text = f"The {actor.office} {deed}."
    announce(actor.need_campaign(), "gm", subject, text, sets_deadline=sets_deadline)
    return Reply(f"{text} Everybody is told.")


def names_phase(command: Command, code: str, title: str) -> bool:
    return slug(" ".join(command.args)) in (slug(code), slug(title))


def read_for(campaign: Campaign, to: Addressee, lines: list[str]) -> list[Reading]:
    """The GM's lines for a seat, every one of which must be an order."""
    readings: list[Reading] = []
    # A CANCEL is tried against the sheet, with the rest.
    for is_cancel, group in groupby(lines, key=lambda line: line.lower().startswith("cancel ")):
        run = list(group)
        if is_cancel:
            readings += [Reading(line, entries=(Cancel(line[7:]),)) for line in run]
        else:
            found = read_letter(to, with_seats_for_names(campaign, to, run))
            readings += found or [Reading(run[0])]
    require_accepted(readings)
    return readings


def require_accepted(readings: list[Reading]) -> None:
    for reading in readings:
        if not reading.entries:
            problem = reading.problem or Problem("I cannot read it as an order.")
            choices = listing((f'"{choice}"' for choice in problem.choices), "or")
            advice = f" Did you mean {choices}?" if choices else ""
            raise Refusal(
                f'Nothing was done, because of "{reading.typed}". {problem.reason}{advice}'
            )


def start_campaign(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_campaign()
    if campaign.stage != "forming":
        raise Refusal(f"{campaign.name} has already started.")
    start(campaign, f"The {actor.office} started the campaign before it was full.")
    return Reply(f"{campaign.name} has started, and everybody gets a welcome.")


def new_deadline_in(command: Command) -> tuple[str, bool]:
    """Its length or date, and whether TO came before that."""
    said = _A_NEW_DEADLINE.fullmatch(command.args[-1])
    assert said is not None
    return said["when"], len(command.args) > 1 or bool(said["to"])


def extend(actor: Actor, command: Command) -> Reply:
    campaign, now, text = actor.need_playing(), actor.work.now, new_deadline_in(command)[0]
    # A deadline that is still to come keeps its time of day.
    is_past = (campaign.clock.deadline or now) <= now
    if length := find_length(
        text, parse_hour(campaign.settings.deadline_hour) if is_past else None
    ):
        deadline = length.after(max(campaign.clock.deadline or now, now), campaign.timezone)
    else:
        today, at = deadlines.local_today(campaign)
        deadline = parse_moment(text, today.date(), at, campaign.timezone)
    if not max(campaign.clock.deadline or now, now) < deadline < now + LONGEST_EXTENSION:
        raise Refusal(
            "A new deadline must be later than the old, and within a year from now. "
            "To bring it forward, use SHORTEN."
        )
    title = campaign.phase.title
    campaign.allow_answers_until(deadline)
    deed = f"moved the deadline of {title} to {deadlines.extend(campaign, deadline)}"
    return act(actor, f"A new deadline for {title}", deed, sets_deadline=True)


def pause(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_playing()
    if campaign.paused_at:
        raise Refusal(f"{campaign.name} is paused already. RESUME sets it going.")
    campaign.pause()
    return act(actor, "Paused", "paused the campaign. Orders are still taken, but none is played")


def resume(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_playing()
    if not (campaign.paused_at or campaign.fault):
        raise Refusal(f"{campaign.name} is not paused.")
    campaign.resume()
    campaign.delete(HoldupRow)
    campaign.allow_answers_until(actor.work.now + deadlines.REPORT_STANDS_AFTER)
    deed = "set the campaign going again"
    if fresh := deadlines.scheduled_deadline(campaign):
        deadline = deadlines.extend(campaign, max(fresh, campaign.clock.deadline or fresh))
        deed += f". The deadline of {campaign.phase.title} is {deadline}"
    return act(actor, "Play resumes", deed, sets_deadline=True)


def run(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_playing()
    phase = campaign.phase
    if not names_phase(command, phase.code, phase.title):
        raise Refusal(f"The open phase is {phase.title}. To play it, send RUN {phase.code}.")
    require_playable(campaign, actor.address or actor.work.config.gm)
    campaign.play_at_next_run()
    deed = f"The {actor.office} had {phase.title} played without waiting for the clock."
    put_on_record(campaign, "gm", deed)
    return Reply(f"{phase.title} is played as soon as all the mail has been read.")


def replace(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_campaign()
    is_forming = campaign.stage == "forming"
    if is_forming:
        seating = campaign.game.seating(campaign.scenario)
        seat = checked_seat(seating, command.args[0], list(campaign.seats))
    else:
        seat = seat_meant(campaign, command.args[0])
    typed, address = name_and_address(" ".join(command.args[1:]), "The new address")
    name = typed and checked_name(campaign, typed, [seat])
    replace_player(campaign, seat, address, name)
    is_own = address == (actor.address or actor.work.config.gm)
    deed = f"took over {seat}" if is_own else f"gave {seat} to {name or 'a new player'}"
    deed = f"gave {seat} to a new player" if are_unknown(campaign) else deed
    reply = act(actor, f"{seat} has a new player", deed)
    if is_forming and vacancies(campaign) == 0:
        start(campaign)
    return reply


def dismiss(actor: Actor, command: Command) -> Reply:
    campaign, address = actor.need_campaign(), checked_address(command.args[0], "The address")
    found = [
        m
        for m in campaign.all(MemberRow, address=address)
        if m.role in ("applicant", "reserve", "watcher")
    ]
    if not found:
        raise Refusal(
            f"{address} is not an applicant, reserve or watcher. For a player, use REPLACE."
        )
    put_on_record(campaign, "gm", f"The {actor.office} took one {found[0].role} off the list.")
    actor.work.tx.update(found[0], role="barred", seat=None)
    return Reply(f"{address} will hear no more of {campaign.name}, and cannot join it.")


def order_for(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_playing()
    seat = seat_meant(campaign, command.args[0])
    view, sheet = campaign.view(seat), campaign.sheet(seat)
    to = Addressee(campaign.game, campaign.state, seat, view, sheet)
    readings = read_for(campaign, to, [command.args[1], *(command.body or ())])
    require_accepted(take(campaign.game, view, sheet, readings).refused)
    texts = [entry.text for reading in readings for entry in reading.entries]
    if campaign.phase.is_the_umpires and (rules := home_made(campaign.game)):
        amend(campaign, position=rules.late_orders(seat, texts))
        deed = f"The {actor.office} added to the orders of {seat}: {'; '.join(texts)}."
        put_on_record(campaign, "private", deed)
        return Reply(f"{deed} They are carried out in this turn.")
    written = latest_word(campaign, seat)
    filed = file_orders(campaign, seat, readings, written, actor.work.now)
    note_questions(campaign, seat, filed, written, keeps_others=True)
    tell_seat(campaign, seat, Draft(notices.OrderedFor(seat, texts)))
    reply = act(actor, f"Orders for {seat}", f"gave orders on behalf of {seat}")
    return Reply(reply.text + shown(actor, seat, f" They are: {'; '.join(texts)}."))


def deputy(actor: Actor, command: Command) -> Reply:
    campaign, typed = actor.need_campaign(), command.args[0]
    if actor.office != "GM":
        raise Refusal("Only the GM can name a deputy.")
    address = None if typed.lower() in ("none", "no") else checked_address(typed, "The deputy")
    if address in (actor.work.config.gm, actor.work.config.address):
        raise Refusal("The deputy must be somebody other than the GM or the judge.")
    campaign.delete(MemberRow, role="deputy")
    if address is None:
        return act(actor, "No deputy", "now has no deputy")
    actor.work.tx.add(MemberRow(campaign_id=campaign.id, address=address, role="deputy"))
    seats = campaign.seats_of(address)
    who = f"the player of {listing(seats)}" if seats else "somebody who holds no seat"
    who = "a player" if seats and are_unknown(campaign) else who
    return act(actor, "A deputy is named", f"named {who} as deputy")


def finish(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_playing()
    names = re.split(r",| and ", command.args[0].rstrip(".")) if command.args else []
    winners = tuple(dict.fromkeys(seat_meant(campaign, name) for name in names))
    put_on_record(campaign, "gm", f"The {actor.office} ended the campaign.")
    end_campaign(campaign, Outcome(winners, f"ended by the {actor.office}"))
    return Reply(f"{campaign.name} is over. Everybody is told.")


def set_option(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_campaign()
    key, value = option_key(command.args[0]), command.args[1].rstrip(".")
    options = campaign.options | campaign.next_options | {key: value}
    if key in Settings.__struct_fields__:
        split_options(campaign.game, options)
    else:
        trial_setup(campaign.game, campaign.scenario, options)
    if campaign.stage == "forming":
        campaign.set_options({key: value})
    else:
        campaign.require_playing()
        campaign.set_next_options({key: value})
    return act(actor, "An option changes", f"set {key} to {value}, from the next phase on")
