"""The plain values that the mail, the store and the reports exchange."""

from datetime import datetime
from pathlib import Path
from typing import Literal

from msgspec import Struct

# A reply token. It travels in the Message-ID and in the marker line of each mail to a player.
TOKEN_PREFIX = "ref-"
TOKEN_PATTERN = rf"{TOKEN_PREFIX}[a-z2-7]{{20}}"

SEEDS_HEADER = "X-Judge-Seeds"

# Our mail puts this before every order that it echoes, and no line that starts so is obeyed.
ECHO_PREFIX = "| "


class Cursor(Struct, frozen=True):
    """How far an IMAP folder has been fetched."""

    folder: str
    uidvalidity: int
    last_uid: int
    unserved: tuple[int, ...] = ()
    """Letters up to there that the server lists but would not give. Each poll asks again."""


class OrderFile(Struct, frozen=True):
    """The names in an order file's path, `CAMPAIGN/SEAT.txt`, as the GM typed them."""

    campaign: str
    seat: str


class Arrival(Struct, frozen=True):
    """A letter as it came, not yet read."""

    raw: bytes
    """Only the headers, or nothing for an order file, if `size` is past the limit."""
    size: int
    arrived: datetime
    fingerprint: str
    """Equal for two fetches of one letter: sender, Message-ID and body, or a file's claim."""
    order_file: OrderFile | None = None
    is_junk: bool = False


LineKind = Literal["typed", "signature", "echoed", "quoted"]


class Line(Struct, frozen=True):
    """One line of a letter, with who seems to have written it.

    typed: the sender, in this letter.
    signature: the same, but below a sign-off such as `-- ` or "Sent from my phone".
    echoed: it has no quote mark, yet lies between the two marker lines of one of our mails. Only
        a comparison with what we sent can tell our words from a line typed among them.
    quoted: somebody else, or the sender in an earlier letter.
    """

    text: str
    kind: LineKind = "typed"


# The judge's own account, the recipient's mailbox, or None if the server's words do not say.
Blame = Literal["account", "mailbox"] | None


class Bounce(Struct, frozen=True):
    """A mail server's report that a mail was not delivered."""

    recipients: tuple[str, ...]
    reason: str
    message_ids: tuple[str, ...]
    """Every Message-ID that the report mentions, for matching it to a mail of ours."""
    blame: Blame = None


class Letter(Struct, frozen=True, kw_only=True):
    """A letter, decoded. Its strings hold no line breaks, control characters or surrogates."""

    sender: str | None = None
    """In lower case. None unless there is exactly one From, with one sound address."""
    sender_name: str = ""
    """What the From header calls him, which proves nothing."""
    message_id: str | None = None
    subject: str = ""
    date: datetime | None = None
    tokens: tuple[str, ...] = ()
    """Reply tokens, that of the mail being answered first."""
    dmarc: Literal["pass", "fail"] | None = None
    is_junk: bool = False
    """The mail server filed it as junk."""
    automatic: bool = False
    """True for bounces, delay notices, list mail, out-of-office replies and our own mail."""
    bounce: Bounce | None = None
    lines: tuple[Line, ...] = ()
    """Without blank lines and our marker lines. Empty for automatic mail."""
    unread_attachments: tuple[str, ...] = ()
    refusal: str | None = None
    """Why there are no lines: a sentence for the sender that names the limit passed."""


class Photo(Struct, frozen=True):
    """A picture that came with a letter."""

    name: str
    source: bytes | Path


class Attachment(Struct, frozen=True):
    name: str
    """Plain ASCII of our own choosing. The HTML shows a picture by `"cid:NAME"`."""
    content_type: str
    content: bytes


class Mail(Struct, frozen=True, kw_only=True):
    """An outgoing mail to one address."""

    recipient: str
    subject: str
    body: str
    message_id: str
    date: datetime
    token: str | None = None
    in_reply_to: str | None = None
    is_answer: bool = False
    html: str | None = None
    """The same words as `body`, marker lines included."""
    pictures: tuple[Attachment, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    seeds: str = ""
    """Seeds and commitments that the text leaves out. They go in SEEDS_HEADER."""


class Parcel(Struct, frozen=True):
    """A finished mail. Sending it twice sends the same bytes."""

    recipient: str
    raw: bytes
    name: str
    """Unique to the mail and safe as a file name, without the `.eml`."""
