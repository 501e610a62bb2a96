"""Hands each command to whatever carries it out.

A handler refuses before it changes anything, since the rest of the letter goes on without it.
"""

from collections.abc import Callable
from datetime import timedelta

from judge.campaign.commands import (
    dice_server,
    editing,
    enquiries,
    gm,
    membership,
    messages,
    pace,
    rulings,
    undo,
    waiting_letters,
)
from judge.campaign.commands.reply import Reply
from judge.campaign.commands.syntax import Command, parse_command
from judge.campaign.letters.identity import Actor
from judge.errors import Refusal
from judge.store.rows import MailRow

Handler = Callable[[Actor, Command], Reply | None]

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
    "start_campaign": gm.start_campaign,
    "extend": gm.extend,
    "pause": gm.pause,
    "resume": gm.resume,
    "run": gm.run,
    "replace": gm.replace,
    "dismiss": gm.dismiss,
    "order_for": gm.order_for,
    "release": waiting_letters.release,
    "discard": waiting_letters.discard,
    "rule": rulings.rule,
    "deputy": gm.deputy,
    "finish": gm.finish,
    "set": gm.set_option,
    "edit": editing.edit,
    "correct": undo.correct,
    "undo": undo.undo,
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


def carry_out(actor: Actor, command: Command) -> Reply | None:
    """None if there is nothing to say."""
    if command.verb in DESK:
        if actor.office is None:
            raise Refusal("Only the GM can do that. To ask him, start a line with GM:")
        return DESK[command.verb](actor, command)
    if command.verb in _FOR_ANYBODY:
        return _within_allowance(actor, command)
    if command.verb == "unchecked":
        return Reply("This is a command, and a check carries out none.")
    if command.verb == "refused":
        raise Refusal(command.args[0])
    if command.verb == "mistyped":
        raise Refusal(f"I do not follow this. {_advice(actor, command.args[0])}")
    if command.verb in ("cancel", "confirm"):
        actor.need_seat()[0].require_playing()
        raise Refusal("Only the player can do this, by mail from his own address.")
    # GAME and SEAT have done their work already.
    return None


def _advice(actor: Actor, example: str) -> str:
    nearest = parse_command(example)
    if nearest and nearest.verb in DESK and actor.office is None:
        return "Send RULES for this game's orders, or HELP for the other commands."
    return f'The nearest command looks like "{example}".'


def _within_allowance(actor: Actor, command: Command) -> Reply | None:
    work = actor.work
    if command.verb in _MAILING and actor.address and not actor.office:
        most = MOST_MAILS_CAUSED if actor.seat else MOST_MAILS_CAUSED_BY_AN_ONLOOKER
        since = work.now - timedelta(days=1)
        if work.tx.count(MailRow, caused_by=actor.address, created_at__from=since) >= most:
            raise Refusal(f"Your commands have made {most} mails today. Send this again tomorrow.")
        work.caused_by = actor.address
    try:
        return _FOR_ANYBODY[command.verb](actor, command)
    finally:
        work.caused_by = None
