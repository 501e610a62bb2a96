"""Hands each command to whatever carries it out.

A handler refuses before it changes anything, since the rest of the letter goes on without it.
"""

from collections.abc import Callable

from judge.campaign.commands import (
    desk,
    dice_server,
    editing,
    enquiries,
    membership,
    messages,
    pace,
    rewinding,
)
from judge.campaign.commands.reply import Reply
from judge.campaign.commands.syntax import Command
from judge.campaign.letters.identity import Writer
from judge.errors import Refusal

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
_FOR_THE_GM: dict[str, Handler] = {
    "start_campaign": desk.start_campaign,
    "extend": desk.extend,
    "pause": desk.pause,
    "resume": desk.resume,
    "run": desk.run,
    "replace": desk.replace,
    "dismiss": desk.dismiss,
    "order_for": desk.order_for,
    "release": desk.release,
    "discard": desk.discard,
    "rule": desk.rule,
    "deputy": desk.deputy,
    "finish": desk.finish,
    "set": desk.set_option,
    "edit": editing.edit,
    "correct": rewinding.correct,
    "undo": rewinding.undo,
}


def carry_out(writer: Writer, command: Command) -> Reply | None:
    """None if there is nothing to say."""
    if command.verb in _FOR_THE_GM:
        if writer.office is None:
            raise Refusal("Only the GM can do that. To ask him, start a line with GM:")
        return _FOR_THE_GM[command.verb](writer, command)
    if command.verb in _FOR_ANYBODY:
        return _FOR_ANYBODY[command.verb](writer, command)
    if command.verb == "refused":
        raise Refusal(command.args[0])
    if command.verb == "mistyped":
        raise Refusal(f'I do not follow this. The nearest command looks like "{command.args[0]}".')
    if command.verb in ("cancel", "confirm"):
        writer.need_seat()[0].require_playing()
        raise Refusal("Only the player can do this, by mail from his own address.")
    # GAME and SEAT have done their work already.
    return None
