"""Sorting a mail's parts into its body, its text files and what cannot be read."""

import itertools
import re
from dataclasses import dataclass, field

from judge.decoding import decode
from judge.mail import limits
from judge.mail.flowed import unflow
from judge.mail.html_text import count_tags, html_to_text
from judge.mail.mime import Part

_TEXT_TYPES = ("text/plain", "text/html", "text/csv", "text/markdown")
_TEXT_SUFFIXES = (".txt", ".text", ".md", ".csv")
_MESSAGE_SUFFIXES = (".eml", ".msg", ".mbox")
_NOT_WORTH_NAMING = re.compile(r".*(-signature|pgp-keys|vcard|applefile|watch-html|amp-html)")
_DOCUMENT_MAGIC = (
    b"%PDF-",
    b"PK\x03\x04",
    b"\xd0\xcf\x11\xe0",
    b"{\\rtf",
    b"\x89PNG",
    b"\xff\xd8\xff",
)
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_HTML_START = re.compile(r"\s*<(!doctype html|html)\b", re.I)
_GMAIL_REACTION = "text/vnd.google.email-reaction+json"
_DAMAGED = "a part of your letter that was cut off or damaged on its way"
_SAMPLE_LENGTH = 4_000
_SAMPLE_LINES = 50


@dataclass
class Content:
    body: list[str] = field(default_factory=list)
    """One text, in pieces where pictures split it."""
    files: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    has_reaction: bool = False
    has_rules: bool = False
    """A rules file is attached. Neither it nor its tables are a part of the letter."""
    size: int = 0
    tags: int = 0


def read_content(message: Part) -> Content:
    names = (part.filename.lower() for part in message.own_parts())
    content = Content(has_rules=any(name.endswith(".toml") for name in names))
    content.body = _read(message, content)
    return content


def file_text(data: bytes, charset: str = "", content: Content | None = None) -> str | None:
    """None if the file is not text, whatever its name says."""
    if data.startswith(_DOCUMENT_MAGIC):
        return None
    text = decode(data, charset).rstrip("\0")
    sample = text[:_SAMPLE_LENGTH]
    if len(_BINARY.findall(sample)) > 2 + len(sample) // 50:
        return None
    return _from_html(text, content or Content()) if _HTML_START.match(text) else text


def is_never_read(part: Part) -> bool:
    """Whether a letter reads the same without the content of this part."""
    is_unnamed_text = part.get_content_maintype() == "text" and not part.filename
    return not (_may_be_text(part) or is_unnamed_text)


def _may_be_text(part: Part) -> bool:
    return part.get_content_type() in _TEXT_TYPES or part.filename.lower().endswith(_TEXT_SUFFIXES)


def _read(part: Part, content: Content) -> list[str]:
    """Returns the part's share of the body, and notes its attachments in `content`."""
    kind, name = part.get_content_type(), part.filename
    if kind.startswith("multipart/") and part.children:
        shares = [_read(child, content) for child in part.children]
        if kind == "multipart/alternative":
            return _best_alternative(shares)
        return list(itertools.chain.from_iterable(shares))
    if kind == _GMAIL_REACTION or part.get_content_disposition() == "reaction":
        content.has_reaction = True
        return []
    attached = bool(name) or part.get_content_disposition() == "attachment"
    # A multipart whose boundary is missing has no children, but may well have orders.
    if not attached and (kind in _TEXT_TYPES or kind.startswith("multipart/")):
        return [_body_text(part, content)]
    if (text := _attached_text(part, content)) is not None:
        if text not in content.files:
            content.files.append(text)
    elif _is_worth_naming(part):
        unnamed = "an attached message" if kind.startswith("message/") else f"a file ({kind})"
        content.unread.append(part.shown_name(unnamed))
    return []


def _counted_data(part: Part, content: Content) -> bytes:
    data, is_damaged = part.decoded
    if is_damaged and _DAMAGED not in content.unread:
        content.unread.append(_DAMAGED)
    content.size += len(data)
    limits.enforce_text_size(content.size)
    return data


def _from_html(source: str, content: Content) -> str:
    text = html_to_text(source, tags_before=content.tags)
    content.tags += count_tags(source)
    return text


def _body_text(part: Part, content: Content) -> str:
    text = decode(_counted_data(part, content), part.parameter("charset"))
    if part.get_content_type() == "text/html" or _HTML_START.match(text):
        return _from_html(text, content)
    if part.parameter("format").lower() == "flowed":
        return unflow(text, delete_space=part.parameter("delsp").lower() == "yes")
    return text


def _attached_text(part: Part, content: Content) -> str | None:
    kind, name = part.get_content_type(), part.filename.lower()
    if part.children or name.endswith(_MESSAGE_SUFFIXES) or not _may_be_text(part):
        return None
    if content.has_rules and name.endswith((".toml", ".csv", ".tsv")):
        return None
    if kind == "text/html":
        return _body_text(part, content)
    return file_text(_counted_data(part, content), part.parameter("charset"), content)


def _is_worth_naming(part: Part) -> bool:
    kind = part.get_content_type()
    if kind.startswith("image/") and "content-id" in part:
        return part.get_content_disposition() == "attachment"
    return not _NOT_WORTH_NAMING.fullmatch(kind)


def _best_alternative(shares: list[list[str]]) -> list[str]:
    """The plainest, which comes first, unless it is empty or has run its lines together."""
    written = [share for share in shares if any(piece.strip() for piece in share)]
    if not written:
        return []
    plain, rich = "\n".join(written[0]), "\n".join(written[-1])
    lines = rich[:_SAMPLE_LENGTH].split("\n")[:_SAMPLE_LINES]
    sample = plain[: 2 * _SAMPLE_LENGTH]
    glued = any(one and other and one + other in sample for one, other in itertools.pairwise(lines))
    return written[-1] if glued else written[0]
