"""A letter's bytes to its sender, its proofs and its labelled lines."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from judge.mail import limits, mime
from judge.mail.automatic import is_automatic, is_only_a_reaction
from judge.mail.bounces import is_from_mail_server, read_bounce
from judge.mail.content import file_text, read_content
from judge.mail.headers import Headers, split_head
from judge.mail.limits import Unreadable
from judge.mail.quotes.labels import label_lines, split_lines
from judge.mail_types import TOKEN_PATTERN, Arrival, Letter, Line

_TOKEN = re.compile(TOKEN_PATTERN, re.I | re.A)
_REWRITTEN_HEADER = re.compile(
    rb"^(?:content-|subject:|thread-topic:).*\n(?:[ \t].*\n)*", re.I | re.M
)
_JUNK_HEADER = "x-judge-found-in-junk"
_MOST_TOKENS = 20


def read_letter(arrival: Arrival, judge_address: str, authserv_id: str | None) -> Letter:
    """Never raises: a letter that cannot be read comes back with a `refusal`."""
    size = max(arrival.size, len(arrival.raw))
    if arrival.order_file is not None:
        return _read_order_file(arrival.raw, size, judge_address)
    head, body = split_head(arrival.raw)
    headers = Headers(head)
    letter = _read_headers(headers, authserv_id)
    try:
        message = _parse(head, body, size)
    except Unreadable as reason:
        # The headers alone may still show a bounce, which the GM should hear of.
        message, letter = mime.Part(), replace(letter, refusal=str(reason))
    automatic = is_automatic(headers, judge_address)
    if is_from_mail_server(headers, message, automatic):
        bounce = read_bounce(headers, message, body, judge_address)
        return replace(letter, automatic=True, bounce=bounce, refusal=None)
    if automatic:
        return replace(letter, automatic=True, refusal=None)
    return letter if letter.refusal else _read_body(letter, headers, message, judge_address)


def transcript(arrival: Arrival, subject: str, lines: Sequence[str]) -> bytes:
    """A stand-in for a letter: its own headers, this subject, and these lines as plain text."""
    body = "".join(f"{line}\n" for line in lines).encode()
    if arrival.order_file is not None:
        return body
    head = _REWRITTEN_HEADER.sub(b"", split_head(arrival.raw)[0].rstrip() + b"\n")
    return head + f"Subject: {subject}\nContent-Type: text/plain; charset=utf-8\n\n".encode() + body


def marked_as_junk(raw: bytes) -> bytes:
    """A sender who wrote this header himself would harm nobody else."""
    head, body = split_head(raw)
    return head.rstrip() + f"\r\n{_JUNK_HEADER}: yes\r\n".encode() + body


def _read_order_file(raw: bytes, size: int, judge_address: str) -> Letter:
    try:
        limits.enforce_text_size(size)
        text = file_text(raw)
        if text is None:
            raise Unreadable(
                "This file is not plain text; it may be a Word, PDF or RTF document. "
                "Save it as plain text and hand it in again."
            )
        lines, tokens = split_lines(text)
        labelled, presumed = label_lines(lines, judge_address, is_file=True)
        return Letter(
            lines=_within_limits(labelled),
            tokens=tuple(dict.fromkeys(tokens))[:_MOST_TOKENS],
            unread_attachments=_passed_over(presumed),
        )
    except Unreadable as reason:
        return Letter(refusal=str(reason))


def _read_headers(headers: Headers, authserv_id: str | None) -> Letter:
    letter = Letter(
        sender=headers.sender,
        sender_name=headers.sender_name if headers.sender else "",
        message_id=headers.message_id,
        subject=headers.subject,
        date=headers.date,
        tokens=_tokens(headers, ()),
        is_junk=_JUNK_HEADER in headers,
    )
    if not (authserv_id and letter.sender):
        return letter
    from judge.mail.dmarc import dmarc_verdict

    return replace(letter, dmarc=dmarc_verdict(headers, letter.sender, authserv_id))


def _read_body(letter: Letter, headers: Headers, message: mime.Part, judge_address: str) -> Letter:
    try:
        content = read_content(message)
        lines, tokens = split_lines("\n".join(content.body))
        letter = replace(
            letter, tokens=_tokens(headers, tokens), unread_attachments=tuple(content.unread)
        )
        labelled, presumed = label_lines(lines, judge_address)
        for text in content.files:
            file = label_lines(split_lines(text)[0], judge_address, is_file=True)
            labelled, presumed = labelled + file.lines, presumed + file.presumed
            limits.enforce_text_lines(len(labelled))
        if not content.unread and is_only_a_reaction(_own(labelled), content.has_reaction):
            return replace(letter, automatic=True)
        unread = (*content.unread, *_passed_over(presumed))
        return replace(letter, lines=_within_limits(labelled), unread_attachments=unread)
    except Unreadable as reason:
        return replace(letter, refusal=str(reason))


def _passed_over(count: int) -> tuple[str, ...]:
    """For the receipt, since no mark shows whether the sender typed in or below such a quote."""
    if not count:
        return ()
    lines = "a line that seems" if count == 1 else f"{count:,} lines that seem"
    return (f"{lines} to be quoted from an earlier mail",)


def _own(lines: Sequence[Line]) -> list[str]:
    return [line.text for line in lines if line.kind in ("typed", "signature")]


def _parse(head: bytes, body: bytes, size: int) -> mime.Part:
    if size > limits.MAX_LETTER_BYTES:
        raise Unreadable(
            f"This letter is past the limit of {limits.MAX_LETTER_BYTES / limits.MEGABYTE:g} MB. "
            "Send it again without the large attachments."
        )
    if size > limits.MAX_STORED_BYTES and not body:
        limits.enforce_text_size(size)
    cure = "Send your orders in a fresh mail."
    limits.enforce(len(head), limits.MAX_HEADER_BYTES, "bytes of headers", cure)
    return mime.parse(head + body)


def _tokens(headers: Headers, from_markers: Sequence[str]) -> tuple[str, ...]:
    found = (
        *_TOKEN.findall(headers.first("in-reply-to")),
        *from_markers,
        *_TOKEN.findall(headers.subject),
        *reversed(_TOKEN.findall(headers.first("references"))),
    )
    return tuple(dict.fromkeys(token.lower() for token in found))[:_MOST_TOKENS]


def _within_limits(lines: Sequence[Line]) -> tuple[Line, ...]:
    own = _own(lines)
    limits.enforce(len(own), limits.MAX_TYPED_LINES, "typed lines")
    limits.enforce(max(map(len, own), default=0), limits.MAX_LINE_LENGTH, "characters in a line")
    return tuple(lines)
