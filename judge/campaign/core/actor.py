"""Whoever is giving orders or commands: by letter, by order file or at the terminal."""

from typing import Literal

from msgspec import Struct

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import UnitOfWork
from judge.errors import Refusal
from judge.store.rows import Thread


class Actor(Struct, kw_only=True):
    work: UnitOfWork
    address: str | None = None
    campaign: Campaign | None = None
    seat: str | None = None
    office: Literal["GM", "deputy"] | None = None
    doubt: str | None = None
    """Why the campaign or the seat is not known, and how to say which is meant."""
    conflict: str | None = None
    """How the letter's GAME or SEAT line is at odds with the mail that it answers."""
    is_stranger: bool = False
    is_handed_in: bool = False
    """The GM has put a file in the inbox for the seat."""
    message_id: str | None = None
    thread: Thread | None = None
    """The conversation that the letter goes on with."""
    hat: Literal["office", "seat"] | None = None
    """Which of the two a GM who plays is writing as, if the letter shows it."""

    def need_campaign(self) -> Campaign:
        if self.campaign is None:
            raise Refusal(self.doubt or "You are not in any campaign.")
        return self.campaign

    def need_seat(self) -> tuple[Campaign, str]:
        campaign = self.need_campaign()
        if self.seat is None:
            raise Refusal(self.doubt or f"You hold no seat in {campaign.name}.")
        return campaign, self.seat

    def need_playing(self) -> Campaign:
        campaign = self.need_campaign()
        campaign.require_playing()
        return campaign

    def need_address(self) -> str:
        if self.address is None:
            raise Refusal("Only the player can do this, by mail from their own address.")
        return self.address

    @property
    def reader(self) -> str | None:
        return self.need_campaign().reader(self.address, self.seat)

    @property
    def name(self) -> str:
        """As the other players are to know the writer."""
        return self.seat or (f"The {self.office}" if self.office else "An onlooker")
