"""Takes photos and other bulky files out of a letter, before anything parses or stores it.

The standard parser needs ten times a letter's size, so this finds the parts by their offsets.
"""

import binascii
import itertools
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from email.parser import BytesHeaderParser
from typing import NamedTuple

from msgspec.structs import replace

from judge.mail import limits
from judge.mail.content import is_never_read
from judge.mail.headers import find_head
from judge.mail.mime import Part
from judge.mail_types import Arrival

KeepFile = Callable[[str, bytes | memoryview], None]

_PICTURE = re.compile(r"image/(jpeg|png|gif|webp|hei[cf]|avif)")


class _Leaf(NamedTuple):
    headers: Part
    start: int
    end: int


def without_bulk(arrival: Arrival, keep: KeepFile) -> Arrival:
    """The letter with those parts left empty. Each goes to `keep`, under a name of our making."""
    raw, view = arrival.raw, memoryview(arrival.raw)
    pieces, position = [], 0
    for number, leaf in enumerate(_bulky(raw, 0, len(raw), itertools.count(), 0), 1):
        keep(f"{number:03}{_suffix(leaf.headers)}", _decoded(leaf, view[leaf.start : leaf.end]))
        pieces.append(view[position : leaf.start])
        position = leaf.end
    pieces.append(view[position:])
    size = sum(map(len, pieces))
    if size > limits.MAX_STORED_BYTES:
        return replace(arrival, raw=find_head(raw)[0], size=size)
    return replace(arrival, raw=b"".join(pieces), size=size) if position else arrival


def _bulky(raw: bytes, start: int, end: int, count: Iterator[int], depth: int) -> Iterator[_Leaf]:
    is_plain_text = depth and raw[start : start + 1] in b"\r\n"
    if end - start <= limits.BULKY_BYTES or depth > limits.MAX_MIME_DEPTH or is_plain_text:
        return
    head, body = find_head(raw, start, end)
    headers = BytesHeaderParser(Part).parsebytes(head)
    assert isinstance(headers, Part)
    if blank := re.compile(rb"\r\n|\r|\n").match(raw, body, end):
        body = blank.end()
    if headers.get_content_maintype() == "multipart":
        for first, last in _children(raw, body, end, headers.get_boundary(""), count):
            yield from _bulky(raw, first, last, count, depth + 1)
    elif headers.get_content_type() == "message/rfc822" and headers.encoding != "base64":
        yield from _bulky(raw, body, end, count, depth + 1)
    elif is_never_read(headers):
        yield _Leaf(headers, body, end)


def _children(
    raw: bytes, start: int, end: int, boundary: str, count: Iterator[int]
) -> Iterator[tuple[int, int]]:
    """Where each lies, without the line break that belongs to the boundary after it."""
    if not boundary or not boundary.isascii():
        return
    line = re.compile(rb"--%b(--)?[ \t]*+(?:\r\n|\r|\n|\Z)" % re.escape(boundary.encode()))
    first = None
    for found in line.finditer(raw, start, end):
        at = found.start()
        if next(count) > 2 * limits.MAX_MIME_PARTS:
            return
        if raw[at - 1] not in b"\r\n":
            continue
        if first is not None:
            yield first, at - 1 - (raw[at - 2 : at] == b"\r\n")
        if found[1]:
            return
        first = found.end()
    if first is not None:
        yield first, end


def _decoded(leaf: _Leaf, data: memoryview) -> bytes | memoryview:
    """One that is too damaged to decode is kept as it came."""
    if leaf.headers.encoding == "base64":
        with suppress(binascii.Error):
            return binascii.a2b_base64(data)
    return binascii.a2b_qp(data) if leaf.headers.encoding.startswith("quoted") else data


def _suffix(headers: Part) -> str:
    """Only a picture keeps its kind, so that no stranger's file can be run by a double click."""
    pictures = map(_PICTURE.fullmatch, headers.claimed_types)
    return next((f".{found[1]}" for found in pictures if found), ".bin")
