"""Sorts a script into what the game makes of it and the commands that are left to carry out."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.campaign.commands.command import (
    Command,
    Mistyped,
    Refused,
    Request,
    Trait,
    has_trait,
    is_verb,
)
from judge.campaign.commands.syntax import nearest_verb
from judge.campaign.core.actor import Actor
from judge.campaign.core.passwords import without_password, without_secrets
from judge.campaign.letters.script import Part, Text
from judge.rules.dice import slug
from judge.rules.orders import Problem, Reading
from judge.rules.sheet import Cancel
from judge.store.rows import CampaignRow

MOST_COMMANDS = 40
_ORDERS_HEADING = re.compile(
    r"\W*((and )?(now|here are|for) )?((my|our|the) )?(orders|moves)\b", re.I
)
# Mail programs wrap lines at no less than this.
_WRAPPED_LINE = 55


class Contents(Struct):
    readings: list[Reading] = []
    requests: list[Request] = []

    @property
    def has_orders(self) -> bool:
        return any(reading.entries or reading.problem for reading in self.readings)

    @property
    def needs_open_phase(self) -> bool:
        return self.has_orders or any(has_trait(r, Trait.NEEDS_OPEN_PHASE) for r in self.requests)

    def with_confirmations_done(self, refusals: list[Refused]) -> "Contents":
        others = [request for request in self.requests if not is_verb(request, "confirm")]
        return Contents(self.readings, [*others, *refusals])


def read(actor: Actor, script: Sequence[Part]) -> Contents:
    contents = Contents()
    items = [item for part in script for item in _items(actor, part)]
    index = 0
    while index < len(items):
        item = items[index]
        index += 1
        if has_trait(item, Trait.MESSAGE) and item.body is None:
            item, index = _close_message(item, items, index)
        if isinstance(item, Request):
            _add_command(contents, item)
        elif isinstance(item, Reading):
            contents.readings.append(item)
        elif item.line:
            contents.readings.append(Reading(without_secrets(item.line)))
    return contents


def _items(actor: Actor, part: Part) -> Iterator[Request | Reading | Text]:
    """Text that comes through as it is, is chat."""
    if isinstance(part, Mistyped | Refused):
        yield part
        return
    if isinstance(part, Command):
        if part.verb.name == "cancel" and _can_order(actor):
            yield Reading(part.typed, entries=(Cancel(part.args[0][:200]),))
        elif (text := _for_the_game(actor, part)) is None:
            yield part
        else:
            yield from _items(actor, Text(text))
        return
    is_secret = without_password(part.line) != part.line
    readings: Sequence[Reading] = ()
    if actor.campaign and _can_order(actor) and not (part.is_after_end or is_secret):
        readings = actor.campaign.game.read(actor.campaign.view(actor.seat), part.line)
    nearest = None if part.is_after_end else nearest_verb(part.line)
    if any(reading.entries or reading.problem for reading in readings):
        yield from (replace(each, typed=without_secrets(each.typed)) for each in readings)
    elif nearest:
        yield Mistyped(part.line, nearest)
    elif not part.line.startswith(("#", "//")):
        yield part


def _can_order(actor: Actor) -> bool:
    return bool(actor.campaign and actor.seat and actor.campaign.is_playing)


def _for_the_game(actor: Actor, command: Command) -> str | None:
    """The text for the game to read, if what parsed as a command is none in this letter."""
    name = slug(command.args[0]) if command.args else ""
    if command.verb.name in ("game", "seat"):
        chosen = (
            actor.seat if command.verb.name == "seat" else actor.campaign and actor.campaign.name
        )
        return None if name == slug(chosen or "") else command.typed
    if not _can_order(actor):
        return None
    if command.verb.name == "order_for" and name == slug(actor.seat or ""):
        return command.args[1]
    # JOIN is the judge's word only before the name of a campaign.
    if (
        command.verb.name == "join"
        and name
        and not actor.work.tx.count(CampaignRow, name=command.args[0].lower())
    ):
        return command.typed
    return None


def _close_message(
    message: Command, items: Sequence[Request | Reading | Text], start: int
) -> tuple[Request, int]:
    """A message with no end marker runs on through chat, and never into an order."""
    starts_on_its_line = len(message.args) > (message.verb.name == "press")
    body: list[str] = []
    meets_orders = False
    for item in items[start:]:
        meets_orders = isinstance(item, Reading) or (
            isinstance(item, Text) and _ORDERS_HEADING.match(item.line) is not None
        )
        if meets_orders or not isinstance(item, Text) or item.ends_a_message:
            break
        is_wrapped = len((body or [message.typed])[-1]) >= _WRAPPED_LINE or item.line[0].islower()
        if starts_on_its_line and message.verb.name != "gm" and not is_wrapped:
            break
        body.append(item.line)
    if meets_orders and not starts_on_its_line:
        reason = (
            "This message was not sent: it has no END PRESS line, and runs into what look like "
            "orders. I took those as your orders, so check them below."
        )
        return Refused(message.typed, reason), start
    return replace(message, body=tuple(body)), start + len(body)


def _add_command(contents: Contents, command: Request) -> None:
    """Several lines of the GM's for one seat are one act, as they would be in its own letter."""
    last = contents.requests[-1] if contents.requests else None
    if (
        has_trait(last, Trait.LINES_JOIN)
        and is_verb(command, last.verb.name)
        and last.args[:-1] == command.args[:-1]
    ):
        typed, body = f"{last.typed}\n{command.typed}", (*(last.body or ()), command.args[-1])
        contents.requests[-1] = replace(last, typed=typed, body=body)
    elif len(contents.requests) < MOST_COMMANDS:
        contents.requests.append(command)
    else:
        problem = Problem(f"One letter can have {MOST_COMMANDS} commands. Send this one again.")
        contents.readings.append(Reading(without_secrets(command.typed), problem=problem))
