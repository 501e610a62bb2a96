"""An outgoing mail to its finished bytes."""

import binascii
import secrets
from datetime import datetime
from email.header import Header
from email.utils import format_datetime

from judge.mail import markers
from judge.mail.headers import MESSAGE_ID
from judge.mail.text import ascii_domain, one_line, without_controls
from judge.post import Mail

_SUBJECT_LENGTH = 200
_SMTP_LINE_LENGTH = 998


def compose(mail: Mail, sender: str, now: datetime) -> tuple[str, bytes]:
    """The Message-ID and the bytes.

    The headers are written directly: the standard library is slow at it, and in some versions
    encodes a long In-Reply-To, which breaks the thread.
    """
    unique = ".".join(filter(None, (mail.token, secrets.token_hex(10))))
    message_id = f"<{unique}@{ascii_domain(sender)}>"
    encoding, body = _encode_body(mail)
    headers = {
        "From": one_line(sender),
        "To": one_line(mail.recipient),
        "Subject": _encode_subject(mail.subject),
        "Date": format_datetime(now),
        "Message-ID": message_id,
    }
    if mail.in_reply_to and MESSAGE_ID.fullmatch(mail.in_reply_to):
        headers["In-Reply-To"] = headers["References"] = mail.in_reply_to
    headers |= {
        "Auto-Submitted": "auto-replied" if mail.is_answer else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Transfer-Encoding": encoding,
    }
    head = "".join(f"{name}: {value}\n" for name, value in headers.items())
    return message_id, (head.encode() + b"\n" + body).replace(b"\n", b"\r\n")


def _encode_subject(subject: str) -> str:
    text = markers.defuse(one_line(subject))[:_SUBJECT_LENGTH].rstrip()
    if text.isascii() and "=?" not in text:
        return text
    return Header(text, "utf-8", header_name="Subject").encode()


def _encode_body(mail: Mail) -> tuple[str, bytes]:
    text = markers.defuse(without_controls(mail.body)).strip("\r\n")
    lines = [markers.opening(mail.token), "", *text.splitlines(), "", markers.CLOSING, ""]
    body = "\n".join(lines).encode()
    if body.isascii() and max(map(len, lines)) < _SMTP_LINE_LENGTH:
        return "7bit", body
    return "quoted-printable", binascii.b2a_qp(body)
