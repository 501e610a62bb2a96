"""Players' own words, passed to one another, to everybody, or to the GM."""

import re

from judge.campaign.commands.reply import Reply
from judge.campaign.commands.syntax import Command
from judge.campaign.letters.identity import Writer
from judge.campaign.letters.secrecy import fit_to_repeat
from judge.campaign.mailing import Draft, notice, put_on_record, tell_all, tell_gm, tell_seat
from judge.campaign.options import named_seat
from judge.errors import Refusal
from judge.reports.render import count_of
from judge.rules.validation import listing

LONGEST_MESSAGE = 20_000


def press(writer: Writer, command: Command) -> Reply:
    names = [
        name.strip(" .") for name in re.split(r",|&| and ", command.args[0]) if name.strip(" .")
    ]
    if [name.lower() for name in names] in (["all"], ["everybody"], ["everyone"]):
        return broadcast(
            writer, Command("broadcast", command.typed, command.args[1:], command.body)
        )
    if [name.lower() for name in names] in (["gm"], ["the gm"]):
        return to_gm(writer, Command("gm", command.typed, command.args[1:], command.body))
    campaign = writer.need_campaign() if writer.office else writer.need_seat()[0]
    seats = list(
        dict.fromkeys(named_seat(name, list(campaign.row.seats)) for name in names or [""])
    )
    lines = _lines(command.args[1:], command)
    text = notice(writer.work, "press", sender=writer.name, to=seats, lines=lines, seat=writer.seat)
    for seat in seats:
        tell_seat(campaign, seat, Draft(text=text))
    vacant = [seat for seat in seats if not campaign.addresses(seat)]
    warning = f" Nobody reads the mail of {listing(vacant)} just now." if vacant else ""
    return Reply(f"Sent to {listing(seats)}: {_extent(lines)}{warning}")


def broadcast(writer: Writer, command: Command) -> Reply:
    campaign = writer.need_campaign() if writer.office else writer.need_seat()[0]
    lines = _lines(command.args, command)
    put_on_record(campaign, "broadcast", "\n".join([f"{writer.name} wrote to all:", *lines]))
    text = notice(writer.work, "press", sender=writer.name, to=[], lines=lines, seat=None)
    tell_all(campaign, Draft(text=text))
    return Reply(f"Sent to everybody, and put on the record: {_extent(lines)}")


def to_gm(writer: Writer, command: Command) -> Reply:
    if writer.is_stranger:
        raise Refusal("You are not in any campaign.")
    lines = _lines(command.args, command)
    text = notice(
        writer.work, "for_the_gm", sender=writer.name, address=writer.address, lines=lines
    )
    tell_gm(writer.work, text, writer.campaign)
    return Reply(f"Passed to the GM: {_extent(lines)}")


def _lines(first: tuple[str, ...], command: Command) -> list[str]:
    lines = [fit_to_repeat(line) for line in (*first, *(command.body or ()))]
    if not lines:
        raise Refusal("The message is empty. Write it on the next lines, and then END PRESS.")
    if sum(map(len, lines)) > LONGEST_MESSAGE:
        raise Refusal(f"A message can have {LONGEST_MESSAGE:,} characters. Send it in parts.")
    return lines


def _extent(lines: list[str]) -> str:
    return f'{count_of(len(lines), "line")}, ending "{lines[-1][-40:].lstrip()}".'
