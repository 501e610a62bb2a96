"""Players' own words, passed to one another, to everybody, or to the GM."""

import re

from msgspec.structs import replace

from judge.campaign.commands.command import Command, Reply
from judge.campaign.core.actor import Actor
from judge.campaign.core.options import named_seat
from judge.campaign.core.passwords import without_secrets
from judge.campaign.mailroom import notices
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.mailroom.outbox import Draft, tell_all, tell_gm, tell_seat
from judge.errors import Refusal
from judge.rules.wording import count_of, listing

LONGEST_MESSAGE = 20_000


def press(actor: Actor, command: Command) -> Reply:
    names = [
        name.strip(" .") for name in re.split(r",|&| and ", command.args[0]) if name.strip(" .")
    ]
    if [name.lower() for name in names] in (["all"], ["everybody"], ["everyone"]):
        return broadcast(actor, replace(command, args=command.args[1:]))
    if [name.lower() for name in names] in (["gm"], ["the gm"]):
        return to_gm(actor, replace(command, args=command.args[1:]))
    campaign = actor.need_campaign() if actor.office else actor.need_seat()[0]
    seats = list(dict.fromkeys(named_seat(name, list(campaign.seats)) for name in names or [""]))
    lines = _lines(command.args[1:], command)
    text = notices.Press(actor.name, seats, lines, actor.seat)
    for seat in seats:
        tell_seat(campaign, seat, Draft(text))
    vacant = [seat for seat in seats if not campaign.addresses(seat)]
    warning = f" Nobody reads the mail of {listing(vacant)} just now." if vacant else ""
    return Reply(f"Sent to {listing(seats)}: {_extent(lines)}{warning}")


def broadcast(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_campaign() if actor.office else actor.need_seat()[0]
    lines = _lines(command.args, command)
    put_on_record(campaign, "broadcast", "\n".join([f"{actor.name} wrote to all:", *lines]))
    text = notices.Press(actor.name, [], lines, None)
    tell_all(campaign, Draft(text))
    return Reply(f"Sent to everybody, and put on the record: {_extent(lines)}")


def to_gm(actor: Actor, command: Command) -> Reply:
    if actor.is_stranger:
        raise Refusal("You are not in any campaign.")
    lines = _lines(command.args, command)
    text = notices.ForTheGm(actor.name, actor.address, lines)
    tell_gm(actor.work, text, actor.campaign)
    return Reply(f"Passed to the GM: {_extent(lines)}")


def _lines(first: tuple[str, ...], command: Command) -> list[str]:
    lines = [without_secrets(line) for line in (*first, *(command.body or ()))]
    if not lines:
        raise Refusal("The message is empty. Write it on the next lines, and then END PRESS.")
    if sum(map(len, lines)) > LONGEST_MESSAGE:
        raise Refusal(f"A message can have {LONGEST_MESSAGE:,} characters. Send it in parts.")
    return lines


def _extent(lines: list[str]) -> str:
    return f'{count_of(len(lines), "line")}, ending "{lines[-1][-40:].lstrip()}".'
