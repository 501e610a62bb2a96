"""The demo's players. Caretakers decide for them, and every third one writes in plain English."""

import os
from collections.abc import Sequence
from datetime import datetime
from email.message import EmailMessage
from typing import NamedTuple

from judge.admin.demo.sentences import in_english, story_of
from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.rules.battles.battle import WINNER, Claim
from judge.rules.caretaker import write_letter
from judge.rules.dice import derive_seed, slug
from judge.rules.orders import entries_in
from judge.rules.prose.letter import read_letter
from judge.rules.sheet import read_lines

_MOST_STORIES = 3


class Letter(NamedTuple):
    seat: str
    message_id: str
    subject: str
    text: str
    at: datetime
    sentences: int
    """How many of its orders are in plain English."""
    has_a_story: bool


class Players:
    def __init__(self, seats: Sequence[str]) -> None:
        self._talkative = seats[::3]
        self.letters: list[Letter] = []

    def write(self, campaign: Campaign) -> None:
        is_at_will = any(battle.is_casual for battle in campaign.battles)
        for seat in campaign.phase.awaited if is_at_will else deadlines.waiting_for(campaign):
            seed = derive_seed(campaign.opening.seed, "demo")
            orders = write_letter(campaign.game, campaign.state, seat, seed)
            lines, sentences, story = orders, 0, []
            if seat in self._talkative:
                lines, sentences = _as_a_person_would(campaign, seat, orders)
                story = self._story(campaign, seat, orders)
            # Where a caretaker leaves a decision to its default, the judge would wait for it.
            is_done = not orders or is_at_will or campaign.phase.kind != "battles"
            text = "\n".join([*lines, *["READY"] * is_done, *story])
            message_id, subject = _post(campaign, seat, text)
            self.letters.append(
                Letter(seat, message_id, subject, text, campaign.work.now, sentences, bool(story))
            )

    def _story(self, campaign: Campaign, seat: str, lines: Sequence[str]) -> list[str]:
        """The first few battles that these players win are worth telling of."""
        told = sum(letter.has_a_story for letter in self.letters)
        battles = {battle.id: battle for battle in campaign.battles if told < _MOST_STORIES}
        readings = read_lines(campaign.game, campaign.view(seat), lines) if battles else []
        for claim in entries_in(readings):
            if isinstance(claim, Claim):
                battle = battles[claim.battle]
                if claim.fields.get(WINNER) == battle.side_of(seat).name:
                    return ["", *story_of(battle.name, battle.opponents(seat)[0].name, told)]
        return []


def _as_a_person_would(campaign: Campaign, seat: str, orders: list[str]) -> tuple[list[str], int]:
    """With the number of its sentences. It is kept as it was if it would be read differently."""
    lines, sentences = in_english(campaign.game.name, seat, orders, campaign.phase_number)
    if not sentences:
        return orders, 0
    meant = read_lines(campaign.game, campaign.view(seat), orders)
    read = read_letter(campaign.addressee(seat), lines)
    is_same = entries_in(read) == entries_in(meant) and not any(each.problem for each in read)
    return (lines, sentences) if is_same else (orders, 0)


def _post(campaign: Campaign, seat: str, text: str) -> tuple[str, str]:
    """Returns its Message-ID and its subject."""
    config, name = campaign.work.config, f"{campaign.phase_number}.{slug(seat)}"
    message_id, subject = f"<{name}@example.org>", f"[{campaign.name}] {campaign.phase.title}"
    letter = EmailMessage()
    letter["From"], letter["To"] = campaign.addresses(seat)[0], config.address
    letter["Subject"], letter["Message-ID"] = subject, message_id
    letter.set_content(text)
    (path := config.inbox / f"{name}.eml").write_bytes(bytes(letter))
    os.utime(path, (campaign.work.now.timestamp(),) * 2)
    return message_id, subject
