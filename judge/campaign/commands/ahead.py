"""Keeping and cancelling orders for a later phase. `letters/reading/later_phases.py` finds them."""

import re

from msgspec.structs import replace

from judge.campaign.commands.command import Command, Reply, Trait, Verb
from judge.campaign.core.actor import Actor
from judge.campaign.core.passwords import without_secrets
from judge.campaign.play import orders_ahead
from judge.campaign.play.roster import note_activity
from judge.errors import Refusal
from judge.rules.wording import count_of, listing
from judge.store.rows import Ahead


def _keep(actor: Actor, command: Command) -> Reply:
    campaign, seat = actor.need_seat()
    heading, written_in = command.args
    readings = orders_ahead.with_conditions(campaign, seat, command.body or ())
    lines = tuple(without_secrets(each.typed) for each in readings if not each.problem)
    orders_ahead.keep(
        campaign, seat, Ahead(heading=heading, lines=lines, written_in=int(written_in))
    )
    note_activity(campaign, seat)
    kept = (
        f"I am keeping {count_of(len(lines), 'line')} for {heading}, in private. I will read "
        f"{'them' if lines[1:] else 'it'} when that opens, and send you a receipt."
    )
    branches = [f"- {without_secrets(note)}" for each in readings for note in each.notes]
    return Reply("\n".join([kept + " Then:" * bool(branches), *branches]))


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
