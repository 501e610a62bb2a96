"""Hands each command to whatever carries it out.

A handler refuses before it changes anything, since the rest of the letter goes on without it.
"""

from collections.abc import Callable
from datetime import timedelta

from judge.campaign.commands import (
    desk,
    dice_server,
    editing,
    enquiries,
    membership,
    messages,
    pace,
    rewinding,
    rulings,
    waiting_letters,
)
from judge.campaign.commands.reply import Reply
from judge.campaign.commands.syntax import Command, parse_command
from judge.campaign.letters.identity import Writer
from judge.errors import Refusal
from judge.store.rows import MailRow

Handler = Callable[[Writer, Command], Reply | None]

_FOR_ANYBODY: dict[str, Handler] = {
    "password": membership.password,
    "new_password": membership.password,
    "join": membership.join,
    "watch": membership.watch,
    "resign": membership.resign,
    "address": membership.address,
    "help": enquiries.explain_commands,
    "rules": enquiries.rules,
    "status": enquiries.status,
    "map": enquiries.current_map,
    "orders": enquiries.orders,
    "history": enquiries.history,
    "wait": pace.wait,
    "ready": pace.ready,
    "away": pace.away,
    "back": pace.back,
    "vote": pace.vote,
    "press": messages.press,
    "broadcast": messages.broadcast,
    "gm": messages.to_gm,
    "roll": dice_server.roll,
    "shuffle": dice_server.shuffle,
}
DESK: dict[str, Handler] = {
    "start_campaign": desk.start_campaign,
    "extend": desk.extend,
    "pause": desk.pause,
    "resume": desk.resume,
    "run": desk.run,
    "replace": desk.replace,
    "dismiss": desk.dismiss,
    "order_for": desk.order_for,
    "release": waiting_letters.release,
    "discard": waiting_letters.discard,
    "rule": rulings.rule,
    "deputy": desk.deputy,
    "finish": desk.finish,
    "set": desk.set_option,
    "edit": editing.edit,
    "correct": rewinding.correct,
    "undo": rewinding.undo,
}


# One command can make a mail for everybody, and the judge's account may send only so many a day.
MOST_MAILS_CAUSED = 120
MOST_MAILS_CAUSED_BY_AN_ONLOOKER = 10
_MAILING = (
    "press",
    "broadcast",
    "gm",
    "roll",
    "shuffle",
    "vote",
    "away",
    "address",
    "join",
    "watch",
)


def carry_out(writer: Writer, command: Command) -> Reply | None:
    """None if there is nothing to say."""
    if command.verb in DESK:
        if writer.office is None:
            raise Refusal("Only the GM can do that. To ask him, start a line with GM:")
        return DESK[command.verb](writer, command)
    if command.verb in _FOR_ANYBODY:
        return _within_allowance(writer, command)
    if command.verb == "unchecked":
        return Reply("This is a command, and a check carries out none.")
    if command.verb == "refused":
        raise Refusal(command.args[0])
    if command.verb == "mistyped":
        raise Refusal(f"I do not follow this. {_advice(writer, command.args[0])}")
    if command.verb in ("cancel", "confirm"):
        writer.need_seat()[0].require_playing()
        raise Refusal("Only the player can do this, by mail from his own address.")
    # GAME and SEAT have done their work already.
    return None


def _advice(writer: Writer, example: str) -> str:
    nearest = parse_command(example)
    if nearest and nearest.verb in DESK and writer.office is None:
        return "Send RULES for this game's orders, or HELP for the other commands."
    return f'The nearest command looks like "{example}".'


def _within_allowance(writer: Writer, command: Command) -> Reply | None:
    work = writer.work
    if command.verb in _MAILING and writer.address and not writer.office:
        most = MOST_MAILS_CAUSED if writer.seat else MOST_MAILS_CAUSED_BY_AN_ONLOOKER
        since = work.now - timedelta(days=1)
        if work.tx.count(MailRow, caused_by=writer.address, created_at__from=since) >= most:
            raise Refusal(f"Your commands have made {most} mails today. Send this again tomorrow.")
        work.caused_by = writer.address
    try:
        return _FOR_ANYBODY[command.verb](writer, command)
    finally:
        work.caused_by = None
