"""Sorts a script into what the game makes of it and the commands that are left to carry out."""

import re
from collections.abc import Iterator, Sequence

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
from judge.campaign.commands.messages import extension_meant
from judge.campaign.commands.pace import gives_a_holiday
from judge.campaign.commands.syntax import nearest_verb
from judge.campaign.core import people
from judge.campaign.core.actor import Actor
from judge.campaign.core.passwords import without_password, without_secrets
from judge.campaign.core.spoken_dates import mentions_a_day
from judge.campaign.letters.opening import OpenLetter
from judge.campaign.letters.reading.choices import read_texts, with_words_as_numbers
from judge.campaign.letters.reading.contents import Contents
from judge.campaign.letters.reading.new_rules import note_new_rules
from judge.campaign.letters.reading.players_lines import read_for_the_seat
from judge.campaign.letters.reading.stories import note_story
from judge.campaign.letters.reading.talk_or_orders import as_press
from judge.campaign.letters.script import Part, Text, commands
from judge.rules.dice import slug
from judge.rules.home_made import home_made
from judge.rules.orders import Problem, Reading
from judge.rules.prose.ear import Ear
from judge.rules.prose.headings import WRAPPED_LINE
from judge.store.rows import CampaignRow

MOST_COMMANDS = 40
_LONGEST_MISTYPED = 120
_ORDERS_HEADING = re.compile(
    r"\W*((and )?(now|here are|for) )?((my|our|the) )?(orders|moves)\b", re.I
)
_BY_THE_WAY = re.compile(
    r"(?i)\W*(oh|also|p\.?s|btw|by the way|anyway|please|actually|on second thoughts?|make that"
    r"|(i )?(almost|nearly) forgot|before i forget|one (more|last) thing)\b"
)


def read(actor: Actor, letter: OpenLetter) -> Contents:
    _note_what_it_answers(actor, letter)
    contents, items = Contents(actor), _items(actor, letter.script)
    lines: list[Text] = []
    for item in _with_messages_closed(actor, items):
        if isinstance(item, Request):
            _add_command(contents, item)
        elif item.line:
            lines.append(item)
    contents.note_words(items)
    own = [text for text in lines if _is_for_the_game(actor, text)]
    others = (
        [text for text in lines if text not in own and not text.is_comment] if own != lines else []
    )
    if _can_order(actor):
        read_for_the_seat(contents, letter, own)
    elif actor.thread and contents.words and not contents.has_a_message:
        said = [text for text in others if not (text.ends_a_message or text.is_after_end)]
        contents.requests += [as_press(actor.thread, [text.line for text in said])] if said else []
        others = [text for text in others if text not in said]
    for text in list(others) if actor.office else ():
        if command := extension_meant(actor, text.line):
            cure = f"Send {command}, or another length or date."
            _add_command(contents, Refused(text.line, f"This has not moved the deadline. {cure}"))
            others.remove(text)
    readings = contents.readings + [Reading(text.line) for text in others]
    contents.readings = [replace(each, typed=without_secrets(each.typed)) for each in readings]
    note_story(contents, letter)
    note_new_rules(contents, letter)
    return contents


def _items(actor: Actor, script: list[Part]) -> list[Part]:
    """Whether a line is a command depends on its writer, and on the mail that it answers."""
    if actor.thread:
        script = _without_idle_commands(script)
    elif _can_order(actor):
        script = with_words_as_numbers(*actor.need_seat(), script)
    # Each line that may be a mistyped command is read by itself, which is slow.
    alike = [p for p in script if isinstance(p, Text) and nearest_verb(p.line)]
    tried = [text for text in alike if len(text.line) <= _LONGEST_MISTYPED][:MOST_COMMANDS]
    untried = set(map(id, alike)) - set(map(id, tried))
    return [part if id(part) in untried else _item(actor, part) for part in script]


def _with_messages_closed(actor: Actor, items: Sequence[Part]) -> Iterator[Part]:
    """A message with no end marker takes the lines that belong to it."""
    index = 0
    while index < len(items):
        item = items[index]
        index += 1
        if is_verb(item, "account") and item.body is None:
            item, index = _close_account(actor, item, items, index)
        elif has_trait(item, Trait.MESSAGE) and item.body is None:
            item, index = _close_message(actor, item, items, index)
        yield item


def _note_what_it_answers(actor: Actor, letter: OpenLetter) -> None:
    token, campaign = letter.token, actor.campaign
    actor.message_id = letter.mail.message_id
    if campaign and actor.address:
        people.learn_name(campaign, actor.address, letter.mail.sender_name)
    if token and token.campaign_id in (None, campaign and campaign.id) and actor.address:
        actor.thread = token.thread
    if commands(letter.script, "seat"):
        actor.hat = "seat"
    elif actor.thread:
        actor.hat = "office" if actor.thread.as_office else "seat"
    elif actor.office and token and token.seat is None and campaign and actor.address:
        actor.hat = "office" if len(campaign.seats_of(actor.address)) == 1 else None


def _without_idle_commands(script: Sequence[Part]) -> list[Part]:
    """To a person, "Ready?" and "Away next week, sorry" are only words."""

    def is_idle(part: Command) -> bool:
        is_for_us = is_verb(part, "game", "seat", "password", "new_password") or has_trait(
            part, Trait.MESSAGE
        )
        is_talk = part.may_be_chat or part.typed.endswith("?") or is_verb(part, "away", "confirm")
        return is_talk and not is_for_us and not part.typed.split()[0].isupper()

    return [Text(p.typed) if isinstance(p, Command) and is_idle(p) else p for p in script]


def _item(actor: Actor, part: Part) -> Part:
    if isinstance(part, Command):
        text = _for_the_game(actor, part)
        return part if text is None else _item(actor, Text(text))
    if isinstance(part, Mistyped) and _is_wholly_the_games(actor, part.typed):
        return Text(part.typed)
    if isinstance(part, Text) and not part.is_after_end and (nearest := nearest_verb(part.line)):
        return part if _is_an_order(actor, part) else Mistyped(part.line, nearest)
    return part


def _is_for_the_game(actor: Actor, text: Text) -> bool:
    return _can_order(actor) and not text.is_after_end and without_password(text.line) == text.line


def _is_an_order(actor: Actor, text: Text) -> bool:
    if not _is_for_the_game(actor, text):
        return False
    campaign, seat = actor.need_seat()
    readings = campaign.game.read(campaign.view(seat), text.line)
    is_refused = any(reading.problem for reading in readings)
    return is_refused or any(
        reading.entries for reading in read_texts(campaign.addressee(seat), [text])
    )


def _is_wholly_the_games(actor: Actor, line: str) -> bool:
    if not _is_for_the_game(actor, Text(line)):
        return False
    campaign, seat = actor.need_seat()
    return all(reading.entries for reading in campaign.game.read(campaign.view(seat), line))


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
    if command.verb.name in ("name", "meet") and command.may_be_chat and not _is_meant(command):
        return command.typed
    is_its_gm = actor.office and actor.campaign and home_made(actor.campaign.game)
    if Trait.HOME_MADE in command.verb.traits and not (is_its_gm or command.body):
        return command.typed
    if not _can_order(actor):
        return None
    is_for_the_gm = Trait.FOR_THE_GM in command.verb.traits and actor.office is None
    if command.verb.name == "cancel" or (command.may_be_chat and is_for_the_gm):
        return command.typed
    # "Away at the weekend, so here you are" may go on to an order.
    if command.verb.name == "away" and "AWAY" not in command.typed:
        return None if gives_a_holiday(actor, command) else command.typed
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


def _is_meant(command: Command) -> bool:
    """ "Name your price" gives no name, and "Meet me at York" no date."""
    if command.verb.name == "meet":
        return mentions_a_day(command.args[0])
    return command.args[0].istitle() and len(command.args[0].split()) <= 3


def _close_message(
    actor: Actor, message: Command, items: Sequence[Part], start: int
) -> tuple[Request, int]:
    """A message with no end marker runs on through chat, and never into an order."""
    starts_on_its_line = len(message.args) > (message.verb.name in ("press", "tell"))
    body: list[str] = []
    meets_orders = False
    for item in items[start:]:
        meets_orders = isinstance(item, Text) and bool(
            _ORDERS_HEADING.match(item.line) or (item.line and _is_an_order(actor, item))
        )
        if meets_orders or not isinstance(item, Text) or item.ends_a_message:
            break
        is_wrapped = len((body or [message.typed])[-1]) >= WRAPPED_LINE or item.line[0].islower()
        if starts_on_its_line and message.verb.name not in ("gm", "tell") and not is_wrapped:
            break
        body.append(item.line)
    if meets_orders and not starts_on_its_line:
        reason = (
            "This message was not sent: it has no END PRESS line, and runs into what look like "
            "orders. I took those as your orders, so check them below."
        )
        return Refused(message.typed, reason), start
    return replace(message, body=tuple(body)), start + len(body)


def _close_account(
    actor: Actor, account: Command, items: Sequence[Part], start: int
) -> tuple[Command, int]:
    """A story is full of marches, so only an order in capitals or an afterthought ends it."""
    body: list[str] = []
    for item in items[start:]:
        if not isinstance(item, Text) or item.ends_a_message or item.is_after_end:
            break
        if item.line.split()[0].isupper() and _is_wholly_the_games(actor, item.line):
            break
        above = body[-1] if body else "".join(account.args)
        if above.endswith((".", "!", "?")) and _is_an_afterthought(actor, item):
            break
        body.append(item.line)
    return replace(account, body=tuple(body)), start + len(body)


def _is_an_afterthought(actor: Actor, text: Text) -> bool:
    if not _is_for_the_game(actor, text):
        return False
    campaign, seat = actor.need_seat()
    to = campaign.addressee(seat)
    ear = Ear([to])
    if _BY_THE_WAY.match(text.line):
        return ear.names_the_game(text.line) and not ear.is_a_story(text.line)
    readings = read_texts(to, [text])
    is_an_order = any(r.entries or (r.problem and r.problem.choices) for r in readings)
    return is_an_order and ear.is_a_command(text.line)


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
