"""What a letter was found to hold."""

from collections.abc import Sequence
from functools import cached_property

from judge.campaign.commands.command import Refused, Request, Trait, has_trait, is_verb
from judge.campaign.core.actor import Actor
from judge.campaign.core.passwords import without_password, without_secrets
from judge.campaign.letters.reading.choices import Choices
from judge.campaign.letters.script import Part, Text
from judge.rules.orders import Reading
from judge.rules.prose.ear import Ear
from judge.store.rows import Question

_OF_PROOF = ("game", "seat", "password")


class Contents:
    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.readings: list[Reading] = []
        self.requests: list[Request] = []
        self.choices = Choices()
        self.questions: list[Question] = []
        """Those that are about no order of this phase, and so are not filed with its orders."""
        self.words: list[str] = []
        """What a person would be shown of it."""

    @cached_property
    def ear(self) -> Ear:
        campaign, seat = self.actor.campaign, self.actor.seat
        if not (campaign and seat and campaign.is_playing):
            return Ear()
        return Ear([campaign.addressee(seat), *filter(None, [campaign.addressee_of_moves(seat)])])

    def note_words(self, parts: Sequence[Part]) -> None:
        lines = [
            part.line if isinstance(part, Text) else part.typed
            for part in parts
            if not (is_verb(part, *_OF_PROOF) or (isinstance(part, Text) and part.ends_a_message))
        ]
        self.words = [without_secrets(x) for x in lines if x and without_password(x) == x]

    @property
    def has_orders(self) -> bool:
        return any(reading.entries or reading.problem for reading in self.readings)

    @property
    def has_commands(self) -> bool:
        return not all(is_verb(each, *_OF_PROOF) for each in self.requests)

    @property
    def has_a_message(self) -> bool:
        return any(has_trait(each, Trait.MESSAGE) for each in self.requests)

    @property
    def needs_open_phase(self) -> bool:
        return self.has_orders or any(has_trait(r, Trait.NEEDS_OPEN_PHASE) for r in self.requests)

    def with_confirmations_done(self, refusals: list[Refused]) -> "Contents":
        self.requests = [*(r for r in self.requests if not is_verb(r, "confirm")), *refusals]
        return self
