"""The names, besides those of seats, to which press can be sent."""

from msgspec import Struct


class Party(Struct, frozen=True):
    """Such as a House, a camp or a lord. A game's `parties` gives them from the public view."""

    name: str
    seats: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    is_a_team: bool = False
    """Its seats can call it "team", and their replies go to all of them."""
