"""A battle that is over, as the record lists it."""

from msgspec import Struct


class Fought(Struct, frozen=True):
    name: str
    """That of its `Battle`, if it went to the table."""
    sides: tuple[str, ...]
    seats: tuple[str | None, ...]
    """Who played each side, if anybody did."""
    winner: str | None
    """One of the sides, or None for a draw."""
    title: str = ""
    """If it has a fuller name."""
