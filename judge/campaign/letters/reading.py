"""Sorts a script into what the game makes of it and the commands that are left to carry out."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.campaign.commands.dispatch import DESK
from judge.campaign.commands.syntax import Command, nearest_example
from judge.campaign.core.passwords import without_password, without_secrets
from judge.campaign.letters.identity import Actor
from judge.campaign.letters.script import MESSAGES, Part, Text
from judge.rules.dice import slug
from judge.rules.orders import Problem, Reading
from judge.rules.sheet import Cancel
from judge.store.rows import CampaignRow

MOST_COMMANDS = 40
# A reply token of a closed phase may have been passed around, so it is not enough for these.
_WEIGHTY = {"address", "resign", "new_password", "vote", "ready", "away", "roll", "shuffle", *DESK}
_ORDERS_HEADING = re.compile(
    r"\W*((and )?(now|here are|for) )?((my|our|the) )?(orders|moves)\b", re.I
)
# Mail programs wrap lines at no less than this.
_WRAPPED_LINE = 55
_BY_SEAT = ("order_for", "correct", "rule")


class Contents(Struct):
    readings: list[Reading] = []
    commands: list[Command] = []

    @property
    def has_orders(self) -> bool:
        return any(reading.entries or reading.problem for reading in self.readings)

    @property
    def needs_open_phase(self) -> bool:
        return self.has_orders or any(command.verb in _WEIGHTY for command in self.commands)


def sort_script(actor: Actor, script: Sequence[Part]) -> Contents:
    contents = Contents()
    items = [item for part in script for item in _read(actor, part)]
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
            contents.readings.append(Reading(without_secrets(item.line)))
    return contents


def _read(actor: Actor, part: Part) -> Iterator[Command | Reading | Text]:
    """Text that comes through as it is, is chat."""
    if isinstance(part, Command):
        if part.verb == "cancel" and _can_order(actor):
            yield Reading(part.typed, entries=(Cancel(part.args[0][:200]),))
        elif (text := _for_the_game(actor, part)) is None:
            yield part
        else:
            yield from _read(actor, Text(text))
        return
    is_secret = without_password(part.line) != part.line
    readings: Sequence[Reading] = ()
    if actor.campaign and _can_order(actor) and not (part.is_after_end or is_secret):
        readings = actor.campaign.game.read(actor.campaign.view(actor.seat), part.line)
    example = None if part.is_after_end else nearest_example(part.line)
    if any(reading.entries or reading.problem for reading in readings):
        yield from (replace(each, typed=without_secrets(each.typed)) for each in readings)
    elif example:
        yield Command("mistyped", part.line, (example,))
    elif not part.line.startswith(("#", "//")):
        yield part


def _can_order(actor: Actor) -> bool:
    return bool(actor.campaign and actor.seat and actor.campaign.is_playing)


def _for_the_game(actor: Actor, command: Command) -> str | None:
    """The text for the game to read, if what parsed as a command is none in this letter."""
    name = slug(command.args[0]) if command.args else ""
    if command.verb in ("game", "seat"):
        chosen = actor.seat if command.verb == "seat" else actor.campaign and actor.campaign.name
        return None if name == slug(chosen or "") else command.typed
    if not _can_order(actor):
        return None
    if command.verb == "order_for" and name == slug(actor.seat or ""):
        return command.args[1]
    # JOIN is the judge's word only before the name of a campaign.
    if (
        command.verb == "join"
        and name
        and not actor.work.tx.count(CampaignRow, name=command.args[0].lower())
    ):
        return command.typed
    return None


def _close_message(
    message: Command, items: Sequence[Command | Reading | Text], start: int
) -> tuple[Command, int]:
    """A message with no end marker runs on through chat, and never into an order."""
    starts_on_its_line = len(message.args) > (message.verb == "press")
    body: list[str] = []
    meets_orders = False
    for item in items[start:]:
        meets_orders = isinstance(item, Reading) or (
            isinstance(item, Text) and _ORDERS_HEADING.match(item.line) is not None
        )
        if meets_orders or not isinstance(item, Text) or item.ends_a_message:
            break
        is_wrapped = len((body or [message.typed])[-1]) >= _WRAPPED_LINE or item.line[0].islower()
        if starts_on_its_line and message.verb != "gm" and not is_wrapped:
            break
        body.append(item.line)
    if meets_orders and not starts_on_its_line:
        reason = (
            "This message was not sent: it has no END PRESS line, and runs into what look like "
            "orders. I took those as your orders, so check them below."
        )
        return Command("refused", message.typed, (reason,)), start
    return replace(message, body=tuple(body)), start + len(body)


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
        contents.readings.append(Reading(without_secrets(command.typed), problem=problem))
