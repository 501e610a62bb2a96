"""A mail's own headers, read without trusting them to be well formed."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.parser import BytesHeaderParser
from email.utils import parseaddr, parsedate_to_datetime

from judge.config import checked_address
from judge.decoding import decode
from judge.errors import Refusal
from judge.mail import limits
from judge.mail.text import one_line

MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")

# The standard library's header parsers take quadratic time, so they see no more than this.
FIELD_LENGTH = 2_000

_HEADER_LINES = re.compile(rb"(?:(?:From (?! *:)|[!-9;-~]*:|[ \t])[^\r\n]*+(?:\r\n|\r|\n)?)*+")
_LEAD = re.compile(rb"(?:\xef\xbb\xbf)?[\r\n]*+")
_SPACE = re.compile(rb"\s*+")
_PARAGRAPH = re.compile(rb"(?:[^\r\n]+(?:\r\n|\r|\n)?)*")
_NAME = re.compile(rb"([!-9;-~]+)[ \t]*:")
_NEEDED = frozenset(
    b"from to subject date message-id in-reply-to references mime-version content-type"
    b" content-transfer-encoding content-disposition auto-submitted".split()
)
_ENCODED_WORDS = re.compile(r"(?:=\?[!->@-~]*\?[BQbq]\?[ ->@-~]*\?=(?: (?==\?))?)+")
_QUOTED_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|\((?:[^()\\]|\\.|\([^()]*\))*\)')
_NAME_AND_ADDRESS = re.compile(r"([^<>]*)<([^<>]*)>")


class Headers:
    def __init__(self, head: bytes) -> None:
        self._items = list(BytesHeaderParser().parsebytes(head).raw_items())
        self._values: dict[str, list[str]] = {}
        for name, value in self._items:
            self._values.setdefault(name.lower(), []).append(value)

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def in_order(self) -> Iterator[tuple[str, str]]:
        return ((name.lower(), unfold(value)) for name, value in self._items)

    def all(self, name: str) -> list[str]:
        return [unfold(value) for value in self._values.get(name, ())]

    def first(self, name: str) -> str:
        return unfold(self._values[name][0]) if name in self._values else ""

    @property
    def sender(self) -> str | None:
        values = self.all("from")
        return _sole_address(values[0]) if len(values) == 1 else None

    @property
    def sender_name(self) -> str:
        return decode_words(parseaddr(self.first("from")[:FIELD_LENGTH])[0])

    @property
    def has_null_path(self) -> bool:
        path = self.first("return-path").replace(" ", "").lower()
        return path == "<>" or path.lstrip("<").startswith("mailer-daemon")

    @property
    def message_id(self) -> str | None:
        found = MESSAGE_ID.search(self.first("message-id"))
        return found[0] if found else None

    @property
    def subject(self) -> str:
        return decode_words(self.first("subject"))

    @property
    def date(self) -> datetime | None:
        try:
            date = parsedate_to_datetime(self.first("date")[:FIELD_LENGTH])
            return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
        except (ValueError, OverflowError, IndexError):
            return None


def split_head(raw: bytes) -> tuple[bytes, bytes]:
    """The header lines, mended and cut off just past their limit, and all that follows them."""
    head, body = find_head(raw)
    return head, raw[body:]


def find_head(raw: bytes, start: int = 0, end: int | None = None) -> tuple[bytes, int]:
    """The same for a stretch of the bytes, but with only the offset of what follows."""
    end = len(raw) if end is None else end
    start = _past(_LEAD, raw, start, end)
    most = min(end, start + limits.MAX_HEADER_BYTES + FIELD_LENGTH)
    paragraph = raw[start : _past(_PARAGRAPH, raw, start, most)]
    if _HEADER_LINES.fullmatch(paragraph):
        return paragraph, start + len(paragraph)
    head = _own_header_lines(paragraph.splitlines(keepends=True))
    return b"".join(_mended(head)), start + sum(map(len, head))


def _past(pattern: re.Pattern[bytes], raw: bytes, start: int, end: int) -> int:
    found = pattern.match(raw, start, end)
    return found.end() if found else start


def _own_header_lines(lines: list[bytes]) -> list[bytes]:
    """A broken line starts the body, unless a header that is still missing comes after it."""
    end, missing = 0, set(_NEEDED)
    for index, line in enumerate(lines):
        name = found[1].lower() if (found := _NAME.match(line)) else b""
        is_parameter = index > 0 and lines[index - 1].rstrip().endswith(b";") and b"=" in line
        if name in missing or (index == end and (is_parameter or _HEADER_LINES.fullmatch(line))):
            end = index + 1
        missing.discard(name)
    return lines[:end]


def _mended(lines: list[bytes]) -> Iterator[bytes]:
    """A line without a name is taken for one that has lost its fold."""
    may_fold = False
    for line in lines:
        if name := _NAME.match(line):
            yield name[1] + b":" + line[name.end() :]
            may_fold = name[1].lower() != b"from" or b"@" not in line
        elif line.startswith((b" ", b"\t")):
            yield line
        else:
            yield (b" " if may_fold else b"X-Broken: ") + line


def fingerprint(raw: bytes) -> str:
    """The same for two copies of a letter, whatever their line ends and trace headers."""
    head, start = find_head(raw)
    headers = Headers(head)
    # Without a Message-ID, only these tell this week's CONFIRM from last week's.
    identity = headers.message_id or " ".join(map(headers.first, ("message-id", "date", "subject")))
    digest = hashlib.sha256(f"{headers.sender or headers.first('from')}\n{identity}\n".encode())
    # A piece at a time, since a photo must not be copied.
    start, end = _past(_SPACE, raw, start, len(raw)), len(raw)
    while end > start and raw[end - 1 : end].isspace():
        tail = raw[max(start, end - limits.MEGABYTE) : end]
        end -= len(tail) - len(tail.rstrip())
    while start < end:
        stop = min(start + limits.MEGABYTE, end)
        stop += raw[stop - 1 : stop + 1] == b"\r\n"
        digest.update(raw[start:stop].replace(b"\r\n", b"\n"))
        start = stop
    return digest.hexdigest()


def unfold(value: str) -> str:
    """A value from the standard parser, which smuggles 8-bit bytes as surrogates, as one line."""
    if not value.isascii():
        value = decode(value.encode("utf-8", "surrogateescape"))
    return " ".join(value.split())


def first_word(value: str) -> str:
    words = re.sub(r"\([^()]*\)|;", " ", value).lower().split()
    return words[0] if words else ""


def decode_words(value: str) -> str:
    """Undo `=?utf-8?q?...?=`, or leave it be if it is broken."""
    value = one_line(value[:FIELD_LENGTH])
    try:
        return one_line(_ENCODED_WORDS.sub(_decoded, value))
    except HeaderParseError:
        return value


def _decoded(words: re.Match[str]) -> str:
    # A charset may have a language after it, as in koi8-r*ru.
    pieces = decode_header(words[0])
    return "".join(decode(data, label and label.partition("*")[0]) for data, label in pieces)


def _sole_address(value: str) -> str | None:
    """Stricter than the standard library, which reads `a@x <b@x>` as a, where others see b."""
    if len(value) > FIELD_LENGTH:
        return None
    address = _QUOTED_OR_COMMENT.sub(" ", value).strip()
    if named := _NAME_AND_ADDRESS.fullmatch(address):
        name, address = named[1].strip(), named[2].strip()
        if '"' in name or ("@" in name and name.lower() != address.lower()):
            return None
    # Lower-casing would turn the Kelvin sign into an ordinary k.
    if "<" in address or not unicodedata.is_normalized("NFC", address):
        return None
    try:
        return checked_address(address, "From")
    except Refusal:
        return None
