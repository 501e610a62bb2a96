"""Sorts a script into what the game makes of it and the commands that are left to carry out."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.campaign.commands.syntax import Command, nearest_example
from judge.campaign.letters.identity import Writer
from judge.campaign.letters.script import MESSAGES, Part, Text
from judge.campaign.letters.secrecy import fit_to_repeat, without_password
from judge.rules.orders import Problem, Reading
from judge.rules.sheet import Cancel
from judge.store.rows import CampaignRow

MOST_COMMANDS = 40
# A reply token of a closed phase may have been passed around, so it is not enough for these.
_WEIGHTY = ("address", "resign", "new_password", "vote", "ready", "roll", "shuffle")
_BY_SEAT = ("order_for", "correct", "rule")


class Contents(Struct):
    readings: list[Reading] = []
    commands: list[Command] = []

    @property
    def has_orders(self) -> bool:
        return any(reading.entries or reading.problem for reading in self.readings)

    @property
    def is_weighty(self) -> bool:
        return self.has_orders or any(command.verb in _WEIGHTY for command in self.commands)


def sort_script(writer: Writer, script: Sequence[Part]) -> Contents:
    contents = Contents()
    items = [item for part in script for item in _read(writer, part)]
    index = 0
    while index < len(items):
        item = items[index]
        index += 1
        if isinstance(item, Command) and item.verb in MESSAGES and item.body is None:
            item, index = _close_message(item, items, index)
        if isinstance(item, Command):
            _add_command(contents, item)
        elif isinstance(item, Reading):
            contents.readings.append(item)
        elif item.line:
            contents.readings.append(Reading(fit_to_repeat(item.line)))
    return contents


def _read(writer: Writer, part: Part) -> Iterator[Command | Reading | Text]:
    """Text that comes through as it is, is chat."""
    if isinstance(part, Command):
        if part.verb == "cancel" and _can_order(writer):
            yield Reading(part.typed, entries=(Cancel(part.args[0][:200]),))
        elif not (part.verb == "join" and _can_order(writer) and _is_the_games(writer, part)):
            yield part
        else:
            yield from _read(writer, Text(part.typed))
        return
    is_secret = without_password(part.line) != part.line
    readings: Sequence[Reading] = ()
    if writer.campaign and _can_order(writer) and not (part.is_after_end or is_secret):
        readings = writer.campaign.game.read(writer.campaign.view(writer.seat), part.line)
    example = None if part.is_after_end else nearest_example(part.line)
    if any(reading.entries or reading.problem for reading in readings):
        yield from (replace(each, typed=fit_to_repeat(each.typed)) for each in readings)
    elif example:
        yield Command("mistyped", part.line, (example,))
    elif not part.line.startswith(("#", "//")):
        yield part


def _can_order(writer: Writer) -> bool:
    return bool(writer.campaign and writer.seat and writer.campaign.is_playing)


def _is_the_games(writer: Writer, join: Command) -> bool:
    """JOIN is the judge's word only before the name of a campaign."""
    return bool(join.args) and not writer.work.tx.count(CampaignRow, name=join.args[0].lower())


def _close_message(
    message: Command, items: Sequence[Command | Reading | Text], start: int
) -> tuple[Command | Reading, int]:
    """A message with no end marker runs on through chat, and never into an order."""
    end = start
    while end < len(items) and isinstance(item := items[end], Text) and not item.ends_a_message:
        end += 1
    following = items[end] if end < len(items) else None
    starts_on_its_line = len(message.args) > (message.verb == "press")
    if isinstance(following, Reading) and not starts_on_its_line:
        reason = (
            "This message was not sent: it has no END PRESS line, and runs into what look like "
            "orders. I took those as your orders, so check them below."
        )
        return Command("refused", message.typed, (reason,)), start
    body = tuple(item.line for item in items[start:end] if isinstance(item, Text))
    return replace(message, body=body), end


def _add_command(contents: Contents, command: Command) -> None:
    """Several lines of the GM's for one seat are one act, as they would be in its own letter."""
    last = contents.commands[-1] if contents.commands else None
    continues = last and (last.verb, last.args[:-1]) == (command.verb, command.args[:-1])
    if last and continues and command.verb in _BY_SEAT:
        typed, body = f"{last.typed}\n{command.typed}", (*(last.body or ()), command.args[-1])
        contents.commands[-1] = replace(last, typed=typed, body=body)
    elif len(contents.commands) < MOST_COMMANDS:
        contents.commands.append(command)
    else:
        problem = Problem(f"One letter can have {MOST_COMMANDS} commands. Send this one again.")
        contents.readings.append(Reading(fit_to_repeat(command.typed), problem=problem))
