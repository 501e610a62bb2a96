"""Rolls for the players' own purposes: numbered, told to all, and made from the phase's seed."""

import re

from judge.campaign.commands.command import Command, Reply
from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.passwords import without_secrets
from judge.campaign.mailroom import notices
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.mailroom.outbox import Draft, tell_all
from judge.errors import Refusal
from judge.rules.dice import Dice
from judge.store.rows import JournalRow

MOST_DICE = 100
MOST_SIDES = 1_000_000
_THROW = re.compile(r"([0-9]*)d([0-9]+|%) *(?:([+-]) *([0-9]+))?", re.IGNORECASE)


def roll(actor: Actor, command: Command) -> Reply:
    campaign, number, dice = _next_roll(actor)
    return _publish(actor, campaign, number, dice, thrown(command, dice, f"roll/{number}"))


def thrown(command: Command, dice: Dice, stem: str) -> str:
    """Its purpose and its results, to follow who rolled."""
    matches = [_THROW.fullmatch(arg) for arg in command.args]
    throws = [
        (int(m[1] or 1), 100 if m[2] == "%" else int(m[2]), int((m[3] or "+") + (m[4] or "0")))
        for m in matches
        if m
    ]
    if sum(count for count, _, _ in throws) > MOST_DICE or not all(c for c, _, _ in throws):
        raise Refusal(f"One roll can have from 1 to {MOST_DICE} dice.")
    if not all(2 <= sides <= MOST_SIDES for _, sides, _ in throws):
        raise Refusal(f"A die can have from 2 to {MOST_SIDES:,} sides.")
    results = []
    for count, sides, bonus in throws:
        faces = [dice.roll(sides, f"{stem}/{len(dice.rolls) + 1}") for _ in range(count)]
        sum_ = " + ".join(map(str, faces))
        sum_ += f" {'+' if bonus > 0 else '-'} {abs(bonus)}" if bonus else ""
        total = f" = {sum(faces) + bonus}" if count > 1 or bonus else ""
        results.append(f"{count}d{sides}{f'{bonus:+}' if bonus else ''}: {sum_}{total}")
    purpose = "" if matches[-1] else f" for {without_secrets(command.args[-1])[:200].rstrip('.')}"
    return f"{purpose}. {'; '.join(results)}."


def shuffle(actor: Actor, command: Command) -> Reply:
    campaign, number, dice = _next_roll(actor)
    text = without_secrets(command.args[0]).rstrip(".")
    items = [item.strip()[:60] for item in text.split("," if "," in text else None) if item.strip()]
    if not 2 <= len(items) <= MOST_DICE or (command.may_be_chat and "," not in text):
        raise Refusal(f"List from 2 to {MOST_DICE} things, with commas between them.")
    order = ", ".join(dice.shuffle(items, f"roll/{number}"))
    return _publish(actor, campaign, number, dice, f". Shuffled {', '.join(items)} into: {order}.")


def _next_roll(actor: Actor) -> tuple[Campaign, int, Dice]:
    campaign = actor.need_campaign() if actor.office else actor.need_seat()[0]
    if campaign.stage == "finished":
        raise Refusal(f"{campaign.name} is over, and its seeds are known to all.")
    number = campaign.count(JournalRow, kind="roll") + 1
    return campaign, number, Dice(campaign.opening.seed)


def _publish(actor: Actor, campaign: Campaign, number: int, dice: Dice, rest: str) -> Reply:
    text = f"Roll {number}, by {actor.name.replace('The ', 'the ', 1)}{rest}"
    put_on_record(campaign, "roll", text, dice.rolls)
    tell_all(campaign, Draft(notices.Roll(number, text, campaign.opening.commitment)))
    return Reply(text)
