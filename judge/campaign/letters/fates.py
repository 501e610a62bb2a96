"""What can become of a letter."""

from msgspec import Struct

from judge.campaign.core.actor import Actor
from judge.campaign.letters.receipt import Receipt
from judge.campaign.mailroom.notices import WhyHeld


class Automatic(Struct, frozen=True):
    pass


class FromAStranger(Struct, frozen=True):
    pass


class MisnamedFile(Struct, frozen=True):
    why: str


class OverTheLimit(Struct, frozen=True):
    most: int
    is_news: bool


class Held(Struct, frozen=True):
    """It waits for a CONFIRM."""

    actor: Actor
    why: WhyHeld
    closed: str | None
    """The title of the earlier phase for which it may have been written."""


class Late(Struct, frozen=True):
    """It came after its phase closed, and is read again once that has been played."""

    phase: int


class Obeyed(Struct, frozen=True):
    actor: Actor
    receipt: Receipt | None
    """None if it only confirmed other letters, which have their own."""


NotAdmitted = Automatic | FromAStranger | MisnamedFile | OverTheLimit | Held
Fate = NotAdmitted | Late | Obeyed
