"""A command as it is defined, as it was written, and as it is answered."""

from collections.abc import Callable
from enum import Flag, auto
from typing import TypeGuard

from msgspec import Struct

from judge.campaign.core.actor import Actor
from judge.mail_types import Photo
from judge.store.rows import Thread

EVERYBODY = ("all", "everybody", "everyone")
"""What may stand in the place of a seat's name."""


class Trait(Flag):
    NONE = 0
    FOR_THE_GM = auto()
    """Only the GM or the deputy may use it."""
    NEEDS_OPEN_PHASE = auto()
    """A closed phase's reply token may have been passed around, so it is not proof enough."""
    MAKES_MAIL = auto()
    """It counts against its writer's daily allowance."""
    MESSAGE = auto()
    """Its words may go on over the next lines."""
    FREE_TEXT = auto()
    """A semicolon does not end it."""
    LINES_JOIN = auto()
    """Several lines of it for one seat are one act."""
    EVERYDAY_WORD = auto()
    """It starts ordinary sentences too, so a line in lower case that fails is only conversation."""
    HEADING_WORD = auto()
    """It heads a sheet ("ORDERS FOR SPRING") or starts a shout, so no such line is mistyped."""
    CAPITALS_ONLY = auto()
    """It is hard to take back, and can be the last word of a wrapped sentence."""
    HOME_MADE = auto()
    """It is for the GM of a campaign that has a rules file. From anybody else it is only text."""


class Reply(Struct, frozen=True):
    text: str
    appendix: str = ""
    """A longer answer, which goes at the end."""
    with_map: bool = False
    tells_status: bool = False
    """It gives the deadline and the battles, so the receipt need not."""
    is_in_the_opening: bool = False
    """The mail that it has sent to all says as much, and can stand for the receipt."""
    topic: str | None = None
    """For the receipt, if that is to carry a calendar entry."""


class Verb(Struct, frozen=True):
    name: str
    syntax: str
    """What follows its keyword, in the terminals of `commands.lark`."""
    handler: "Callable[[Actor, Command], Reply | None]"
    """It refuses before it changes anything, since the rest of the letter goes on without it."""
    example: str
    """Its first word is the keyword. It is offered for a mistyped line."""
    traits: Trait = Trait.NONE
    spelling: str = ""
    """A regular expression, if there is more to the keyword than that word."""
    help: tuple[str, ...] | None = None
    """Its lines in HELP, if not the example. They may use {name}, {own}, {other} and {phase}."""
    terminal: tuple[str, str] | None = None
    """If `judge` has it too: its arguments, and a summary."""

    @property
    def keyword(self) -> str:
        return self.example.split()[0].rstrip(":")

    @property
    def help_lines(self) -> tuple[str, ...]:
        return (self.example,) if self.help is None else self.help


class Command(Struct, frozen=True):
    verb: Verb
    typed: str
    args: tuple[str, ...] = ()
    body: tuple[str, ...] | None = None
    """The further lines of a message, once it is known where they end."""
    may_be_chat: bool = False
    thread: Thread | None = None
    """Where a message goes, if it is a reply."""
    photos: tuple[Photo, ...] = ()
    """Or whatever other attached files it is about."""


class Mistyped(Struct, frozen=True):
    typed: str
    nearest: Verb


class Refused(Struct, frozen=True):
    typed: str
    reason: str


Request = Command | Mistyped | Refused
"""A line that was meant as a command."""


def is_verb(part: object, *names: str) -> TypeGuard[Command]:
    return isinstance(part, Command) and part.verb.name in names


def has_trait(part: object, trait: Trait) -> TypeGuard[Command]:
    return isinstance(part, Command) and trait in part.verb.traits
