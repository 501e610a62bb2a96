"""Hands a command to its handler, if its writer may use it."""

from datetime import timedelta

from judge.campaign.commands.command import Command, Mistyped, Refused, Reply, Request, Trait
from judge.campaign.core.actor import Actor
from judge.campaign.mailroom.gate import withholding
from judge.errors import Refusal
from judge.store.rows import MailRow

# One command can make a mail for everybody, and the judge's account may send only so many a day.
MOST_MAILS_CAUSED = 120
MOST_MAILS_CAUSED_BY_AN_ONLOOKER = 10


def carry_out(actor: Actor, request: Request, *, is_check: bool = False) -> Reply | None:
    """None if there is nothing to say."""
    if isinstance(request, Refused):
        raise Refusal(request.reason)
    if isinstance(request, Mistyped):
        advice = f'The nearest command looks like "{request.nearest.example}".'
        if Trait.FOR_THE_GM in request.nearest.traits and actor.office is None:
            advice = "Send RULES for this game's orders, or HELP for the other commands."
        raise Refusal(f"I do not follow this. {advice}")
    if is_check:
        # A ROLL that was shown and then taken back would be a look at the real dice.
        return Reply("This is a command, and a check carries out none.")
    if Trait.FOR_THE_GM in request.verb.traits and actor.office is None:
        raise Refusal("Only the GM can do that. To ask for it, start a line with GM:")
    if Trait.FOR_THE_GM not in request.verb.traits:
        return _within_allowance(actor, request)
    with withholding(actor, request.verb.keyword):
        return request.verb.handler(actor, request)


def _within_allowance(actor: Actor, command: Command) -> Reply | None:
    work = actor.work
    if Trait.MAKES_MAIL in command.verb.traits and actor.address and not actor.office:
        most = MOST_MAILS_CAUSED if actor.seat else MOST_MAILS_CAUSED_BY_AN_ONLOOKER
        since = work.now - timedelta(days=1)
        if work.tx.count(MailRow, caused_by=actor.address, created_at__from=since) >= most:
            raise Refusal(f"Your commands have made {most} mails today. Send this again tomorrow.")
        work.caused_by = actor.address
    try:
        return command.verb.handler(actor, command)
    finally:
        work.caused_by = None
