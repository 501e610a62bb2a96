"""Keeping and cancelling orders for a later phase. `letters/reading/later_phases.py` finds them."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from judge.campaign.commands.command import Command, Refused, Reply, Request, Trait, Verb
from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.passwords import without_secrets
from judge.campaign.play import orders_ahead
from judge.campaign.play.roster import note_activity
from judge.errors import Refusal
from judge.rules.orders import Reading
from judge.rules.wording import count_of, listing
from judge.store.rows import Ahead


def requests_to_keep(
    campaign: Campaign, seat: str, typed: str, args: tuple[str, ...], lines: Sequence[str]
) -> list[Request]:
    """A refusal for each condition that cannot be tested, and a command for the other lines.

    `args` are the heading, and the number of the phase in which it was written.
    """
    branches = getattr(campaign.game, "branches", None)
    readings = list(branches.ahead(campaign.view(seat), lines) if branches else map(Reading, lines))
    refused: list[Request] = [Refused(r.typed, r.problem.reason) for r in readings if r.problem]
    kept = tuple(without_secrets(each.typed) for each in readings if not each.problem)
    notes = [without_secrets(note) for each in readings for note in each.notes]
    return [*refused, Command(KEEP, typed, (*args, *notes), kept)] if kept else refused


def _keep(actor: Actor, command: Command) -> Reply:
    campaign, seat = actor.need_seat()
    heading, written_in, *notes = command.args
    lines = command.body or ()
    orders_ahead.keep(
        campaign, seat, Ahead(heading=heading, lines=lines, written_in=int(written_in))
    )
    note_activity(campaign, seat)
    kept = (
        f"I am keeping {count_of(len(lines), 'line')} for {heading}, in private. I will read "
        f"{'them' if lines[1:] else 'it'} when that opens, and send you a receipt."
    )
    return Reply("\n- ".join([f"{kept} Then:", *notes]) if notes else kept)


def _cancel(actor: Actor, command: Command) -> Reply:
    """Its arguments are a heading, or none for all, and any words that pick lines out."""
    campaign, seat = actor.need_seat()
    heading, words = command.args
    letters = campaign.ahead.get(seat, [])
    waiting = [each for each in letters if each.read_in is None]
    headings = list(dict.fromkeys(each.heading for each in waiting))
    is_the_only_one = len(headings) == 1 and orders_ahead.NEXT_TURN in (heading, *headings)
    wanted = set(re.findall(r"\w+", words.lower())) - {"all", "the", "my", "order", "orders", "s"}
    kept, gone = [], []
    for letter in letters:
        is_meant = letter in waiting and (is_the_only_one or heading in ("", letter.heading))
        lines = [
            x for x in letter.lines if is_meant and wanted <= set(re.findall(r"\w+", x.lower()))
        ]
        gone += lines
        if left := tuple(line for line in letter.lines if line not in lines):
            kept.append(replace(letter, lines=left))
    if not gone:
        have = f"You have some for {listing(headings)}." if headings else "You have none."
        raise Refusal(f"No orders ahead fit that. {have}")
    campaign.set_ahead(seat, kept)
    return Reply(f"No longer kept: {'; '.join(gone)}."[:1000])


KEEP = Verb("ahead", "", _keep, "NEXT TURN", Trait.NEEDS_OPEN_PHASE)
CANCEL = Verb("cancel_ahead", "", _cancel, "CANCEL AHEAD", Trait.NEEDS_OPEN_PHASE)
