"""The short mails. Each is worded by the macro of its name in its template, given its fields."""

from typing import ClassVar, Literal

from msgspec import Struct

WhyHeld = Literal["applies", "restored", "late", "conflict", "other address", "failed", "unproven"]


class Notice(Struct):
    template: ClassVar[str] = "notices.txt"


class Announcement(Notice):
    subject: str
    text: str


class Trouble(Announcement):
    pass


class Digest(Notice):
    holdups: dict[str, list[str]]


class Held(Notice):
    number: int
    why: WhyHeld
    sender: str | None
    lines: list[str]
    is_too_long: bool
    facts: dict[Literal["closed", "open", "conflict"], str | None]


class LateFile(Notice):
    seat: str | None
    number: int


class MisnamedFile(Notice):
    path: str
    why: str
    lines: list[str]


class SetAside(Notice):
    number: int
    sender: str
    why: str


class Flood(Notice):
    address: str
    number: int


class TooMany(Notice):
    address: str
    most: int


class Stranger(Notice):
    pass


class StrangerWrote(Notice):
    sender: str | None


class Undeliverable(Notice):
    address: str
    reason: str
    name: str | None
    seat: str | None


class Forming(Notice):
    name: str
    game: str
    vacancies: int
    commitment: str


class Enrolled(Notice):
    address: str
    role: str


class Invitation(Notice):
    name: str
    seat: str


class NewAddress(Invitation):
    pass


class Replaced(Notice):
    seat: str


class OrderedFor(Notice):
    seat: str
    texts: list[str]


class OrdersLost(Notice):
    texts: list[str]


class Unreadable(OrderedFor):
    kept: list[str]
    deadline: str | None


class UnreadableOfASeat(OrderedFor):
    """For the GM. It has no texts if the GM plays another seat."""


class Press(Notice):
    sender: str
    to: list[str]
    lines: list[str]
    seat: None = None
    """A home's own macro may still take it."""


class ForTheGm(Notice):
    sender: str
    address: str | None
    lines: list[str]


class WhereRepliesGo(Notice):
    template = "talk.txt"
    whom: str
    takes_orders: bool
    takes_commands: bool


class LateDispute(Notice):
    template = "talk.txt"
    name: str
    battle: str
    seat: str
    lines: list[str]
    stood: str
    cures: list[str]


class Objection(Notice):
    template = "talk.txt"
    battle: str
    other: str


class Arranging(Notice):
    template = "talk.txt"
    battle: str
    other: str
    proposed: list[str]
    agreed: str | None
    called_off: str | None


class Roll(Notice):
    number: int
    text: str
    commitment: str


class NotPublished(Notice):
    template: ClassVar[str] = "post.txt"
    what: str
    said: list[str]
