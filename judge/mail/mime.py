"""The standard library's MIME parser, kept within our limits."""

import itertools
import mimetypes
import re
from collections.abc import Iterator
from email.errors import MissingHeaderBodySeparatorDefect
from email.message import Message
from email.parser import BytesHeaderParser, BytesParser
from functools import cached_property
from typing import Any

from judge.decoding import decode
from judge.mail import limits
from judge.mail.headers import FIELD_LENGTH, decode_words, split_head, unfold
from judge.mail.text import one_line
from judge.mail.transfer import Decoded, from_base64, from_quoted_printable

# As text, since the parser would drop the fields of a report that is not quite standard.
DELIVERY_STATUS = "text/x-delivery-status"

_CURE = "Send your orders in a fresh mail, without attachments."
_NAME_LENGTH = 100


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

    def get_content_type(self) -> str:
        kind = super().get_content_type().split()[0]
        is_report = kind in ("message/delivery-status", "message/global-delivery-status")
        return DELIVERY_STATUS if is_report else kind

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

    def shown_name(self, unnamed: str) -> str:
        return one_line(self.filename or unnamed)[:_NAME_LENGTH]

    @property
    def claimed_types(self) -> tuple[str, str]:
        """By its header, and by its name."""
        return self.get_content_type(), mimetypes.guess_type(self.filename)[0] or ""

    @property
    def encoding(self) -> str:
        return str(self.get("content-transfer-encoding", "")).lower()

    @property
    def children(self) -> list["Part"]:
        payload = self.get_payload() if self.is_multipart() else []
        return [child for child in payload if isinstance(child, Part)]

    @cached_property
    def decoded(self) -> Decoded:
        if self.encoding == "base64":
            return from_base64(self._undecoded())
        if self.encoding.startswith("quoted"):
            return from_quoted_printable(self._undecoded())
        payload = self.get_payload(decode=True)
        return Decoded(payload if isinstance(payload, bytes) else b"")

    @property
    def data(self) -> bytes:
        return self.decoded.data

    def _undecoded(self) -> bytes:
        # get_payload would spoil 8-bit bytes, by a charset that it may not even know.
        payload = vars(self)["_payload"]
        return payload.encode("ascii", "surrogateescape") if isinstance(payload, str) else b""

    def mend_headers(self) -> None:
        """Take back those that a broken line has pushed into the body."""
        if self.is_multipart() or not any(
            isinstance(defect, MissingHeaderBodySeparatorDefect) for defect in self.defects
        ):
            return
        known = "".join(f"{name}: {value}\n" for name, value in self.raw_items()).encode()
        raw = known + self._undecoded()
        head, rest = split_head(raw[: 2 * FIELD_LENGTH])
        if len(known) < min(len(head), FIELD_LENGTH):
            for name, value in BytesHeaderParser().parsebytes(head).raw_items():
                del self[name]
                self.set_raw(name, value)
            self.set_payload((rest + raw[2 * FIELD_LENGTH :]).decode("ascii", "surrogateescape"))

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

    message = BytesParser(new_part).parsebytes(raw)
    for part in itertools.islice(message.own_parts(), 1, None):
        part.mend_headers()
    return message
