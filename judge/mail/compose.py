"""An outgoing mail to its finished bytes."""

import base64
import binascii
import hashlib
import re
import secrets
from datetime import UTC
from email.header import Header
from email.utils import format_datetime
from functools import lru_cache

from judge.mail import markers
from judge.mail.headers import MESSAGE_ID
from judge.mail.text import ascii_domain, one_line, without_controls
from judge.mail_types import SEEDS_HEADER, Attachment, Mail

_SUBJECT_LENGTH = 200
_SMTP_LINE_LENGTH = 998
_SOURCE = re.compile(r"""cid:(?<=["'(=]cid:)[\w.-]+""")


def new_message_id(token: str | None, sender: str) -> str:
    unique = ".".join(filter(None, (token, secrets.token_hex(10))))
    return f"<{unique}@{ascii_domain(sender)}>"


def compose(mail: Mail, sender: str) -> bytes:
    """The same mail always gives the same bytes."""
    text = framed(without_controls(mail.body), mail.token)
    return _message(mail, sender, text).replace(b"\n", b"\r\n")


def mbox_entry(mail: Mail, sender: str) -> bytes:
    """The mail as an mbox file holds it. Nobody replies to it, so it has no marker lines."""
    message = _message(mail, sender, without_controls(mail.body) + "\n")
    escaped = re.sub(rb"(?m)^(>*From )", rb">\1", message)
    return f"From {sender} {mail.date.astimezone(UTC).ctime()}\n".encode() + escaped + b"\n"


def _message(mail: Mail, sender: str, text: str) -> bytes:
    # The headers are written directly: the standard library is slow at it, and in some versions
    # encodes a long In-Reply-To, which breaks the thread.
    headers = {
        "From": one_line(sender),
        "To": one_line(mail.recipient),
        "Subject": _encode_subject(mail.subject),
        "Date": format_datetime(mail.date),
        "Message-ID": mail.message_id,
    }
    if mail.in_reply_to and MESSAGE_ID.fullmatch(mail.in_reply_to):
        headers["In-Reply-To"] = headers["References"] = mail.in_reply_to
    if mail.token:
        # Outlook.com gives the mail another Message-ID, and leaves this header alone.
        earlier = headers.get("References")
        headers["References"] = f"{earlier}\n {mail.message_id}" if earlier else mail.message_id
    if mail.seeds:
        headers[SEEDS_HEADER] = Header(one_line(mail.seeds), header_name=SEEDS_HEADER).encode()
    headers |= {
        "Auto-Submitted": "auto-replied" if mail.is_answer else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
        "MIME-Version": "1.0",
    }
    head = "".join(f"{name}: {value}\n" for name, value in headers.items())
    content = _text_part("plain", text)
    # No text can hold a digest of itself, so nothing that a player writes can end a part early.
    digest = hashlib.sha256(content + (mail.html or "").encode(errors="replace")).hexdigest()[:32]
    if mail.html is not None:
        content = _multipart("alternative", digest, [content, _page(mail, mail.html, digest)])
    if mail.attachments:
        files = (_attached(mail, each, "attachment") for each in mail.attachments)
        content = _multipart("mixed", digest, [content, *files])
    return head.encode() + content


def _page(mail: Mail, html: str, digest: str) -> bytes:
    ids = {f"cid:{each.name}": f"cid:{_content_id(mail, each)}" for each in mail.pictures}
    page = _text_part("html", _SOURCE.sub(lambda m: ids.get(m[0], m[0]), without_controls(html)))
    shown = [_attached(mail, picture, "inline") for picture in mail.pictures]
    return _multipart('related; type="text/html"', digest, [page, *shown]) if shown else page


def _content_id(mail: Mail, attachment: Attachment) -> str:
    """iOS Mail shows the picture that it last saw under an id, whichever mail that was in."""
    checksum, _ = _encoded(attachment.content)
    digest = hashlib.sha256(f"{mail.message_id} {checksum}".encode()).hexdigest()
    return f"{attachment.name}@{digest[:24]}.invalid"


@lru_cache(maxsize=8)
def _encoded(content: bytes) -> tuple[int, bytes]:
    """Its checksum and its base64. Most mails of a result carry the same map."""
    return binascii.crc32(content), base64.encodebytes(content)


def framed(body: str, token: str | None) -> str:
    """The text between our two marker lines."""
    text = markers.defuse(body).strip("\r\n")
    return "\n".join([markers.opening(token), "", *text.splitlines(), "", markers.CLOSING, ""])


def _encode_subject(subject: str) -> str:
    text = markers.defuse(one_line(subject))[:_SUBJECT_LENGTH].rstrip()
    if text.isascii() and "=?" not in text:
        return text
    return Header(text, "utf-8", header_name="Subject").encode()


def _text_part(subtype: str, text: str) -> bytes:
    body, encoding = text.encode(), "7bit"
    if not body.isascii() or max(map(len, text.split("\n"))) >= _SMTP_LINE_LENGTH:
        body, encoding = binascii.b2a_qp(body), "quoted-printable"
    head = f"Content-Type: text/{subtype}; charset=utf-8\nContent-Transfer-Encoding: {encoding}\n\n"
    return head.encode() + body


def _attached(mail: Mail, attachment: Attachment, disposition: str) -> bytes:
    head = (
        f"Content-Type: {attachment.content_type}\n"
        f'Content-Disposition: {disposition}; filename="{attachment.name}"\n'
        f"Content-ID: <{_content_id(mail, attachment)}>\n"
        "Content-Transfer-Encoding: base64\n\n"
    )
    return head.encode() + _encoded(attachment.content)[1]


def _multipart(subtype: str, digest: str, parts: list[bytes]) -> bytes:
    boundary = f"{subtype[:3]}-{digest}"
    head = f'Content-Type: multipart/{subtype}; boundary="{boundary}"\n'
    line = f"\n--{boundary}".encode()
    return head.encode() + b"".join(line + b"\n" + part for part in parts) + line + b"--\n"
