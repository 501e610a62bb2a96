"""Players' own words, passed to one another, to everybody, or to the GM."""

import re

from judge.campaign.commands.reply import Reply
from judge.campaign.commands.syntax import Command
from judge.campaign.core.options import named_seat
from judge.campaign.core.passwords import without_secrets
from judge.campaign.letters.identity import Actor
from judge.campaign.mailroom.outbox import (
    Draft,
    notice,
    put_on_record,
    tell_all,
    tell_gm,
    tell_seat,
)
from judge.errors import Refusal
from judge.rules.wording import count_of, listing

LONGEST_MESSAGE = 20_000


def press(actor: Actor, command: Command) -> Reply:
    names = [
        name.strip(" .") for name in re.split(r",|&| and ", command.args[0]) if name.strip(" .")
    ]
    if [name.lower() for name in names] in (["all"], ["everybody"], ["everyone"]):
        return broadcast(actor, Command("broadcast", command.typed, command.args[1:], command.body))
    if [name.lower() for name in names] in (["gm"], ["the gm"]):
        return to_gm(actor, Command("gm", command.typed, command.args[1:], command.body))
    campaign = actor.need_campaign() if actor.office else actor.need_seat()[0]
    seats = list(
        dict.fromkeys(named_seat(name, list(campaign.row.seats)) for name in names or [""])
    )
    lines = _lines(command.args[1:], command)
    text = notice(actor.work, "press", sender=actor.name, to=seats, lines=lines, seat=actor.seat)
    for seat in seats:
        tell_seat(campaign, seat, Draft(text=text))
    vacant = [seat for seat in seats if not campaign.addresses(seat)]
    warning = f" Nobody reads the mail of {listing(vacant)} just now." if vacant else ""
    return Reply(f"Sent to {listing(seats)}: {_extent(lines)}{warning}")


def broadcast(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_campaign() if actor.office else actor.need_seat()[0]
    lines = _lines(command.args, command)
    put_on_record(campaign, "broadcast", "\n".join([f"{actor.name} wrote to all:", *lines]))
    text = notice(actor.work, "press", sender=actor.name, to=[], lines=lines, seat=None)
    tell_all(campaign, Draft(text=text))
    return Reply(f"Sent to everybody, and put on the record: {_extent(lines)}")


def to_gm(actor: Actor, command: Command) -> Reply:
    if actor.is_stranger:
        raise Refusal("You are not in any campaign.")
    lines = _lines(command.args, command)
    text = notice(actor.work, "for_the_gm", sender=actor.name, address=actor.address, lines=lines)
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
