"""The standard library's MIME parser, kept within our limits."""

import itertools
import re
from collections.abc import Iterator
from email.message import Message
from email.parser import BytesParser
from typing import Any

from judge.decoding import decode
from judge.mail import limits
from judge.mail.headers import FIELD_LENGTH, decode_words, unfold

_CURE = "Send your orders in a fresh mail, without attachments."


class Part(Message):
    depth = 0

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        limits.enforce(payload.depth, limits.MAX_MIME_DEPTH, "parts within parts", _CURE)
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        value = unfold(value[:FIELD_LENGTH])
        if name.lower() == "content-transfer-encoding":
            value = re.split(r"[ ;(]", value)[0].strip('"')
        super().set_raw(name, value)

    def get_boundary(self, failobj: Any = None) -> Any:
        return self.parameter("boundary").rstrip() or failobj

    def parameter(self, name: str, header: str = "content-type") -> str:
        try:
            value = self.get_param(name, "", header)
        except (TypeError, ValueError):  # RFC 2231 continuations, wrongly numbered
            return ""
        if isinstance(value, tuple):
            return decode(value[2].encode("latin-1", "replace"), value[0])
        return value

    @property
    def filename(self) -> str:
        name = self.parameter("filename", "content-disposition") or self.parameter("name")
        return decode_words(name)

    @property
    def children(self) -> list["Part"]:
        payload = self.get_payload() if self.is_multipart() else []
        return [child for child in payload if isinstance(child, Part)]

    @property
    def data(self) -> bytes:
        payload = self.get_payload(decode=True)
        return payload if isinstance(payload, bytes) else b""

    def own_parts(self) -> Iterator["Part"]:
        """Every part, but nothing from inside an attached message."""
        yield self
        if self.get_content_maintype() == "multipart":
            for child in self.children:
                yield from child.own_parts()


def parse(raw: bytes) -> Part:
    lines = raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n")
    limits.enforce(lines, limits.MAX_ENCODED_LINES, "lines, attachments included", _CURE)
    # The parser makes one part to try out the factory.
    made = itertools.count()

    def new_part(**options: Any) -> Part:
        limits.enforce(next(made), limits.MAX_MIME_PARTS, "parts and attachments", _CURE)
        return Part(**options)

    return BytesParser(new_part).parsebytes(raw)
