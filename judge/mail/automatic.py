"""Knowing mail that no person wrote (RFC 3834), and reading the bounces among it."""

import re
from collections.abc import Iterable

from judge.decoding import decode
from judge.mail.headers import MESSAGE_ID, Headers
from judge.mail.mime import Part
from judge.mail.text import excerpt
from judge.mail_types import Bounce

_ROBOT_HEADERS = (
    "x-autoreply",
    "x-autorespond",
    "x-failed-recipients",
    "list-id",
    "list-post",
    "list-help",
    "list-unsubscribe",
)
_ROBOT_SENDER = re.compile(r"(owner-.*|.*-request|.*-bounces|(do-?not|no)-?reply)@")
_ROBOT_SUBJECT = re.compile(
    r"(automatic reply|(out of office )?auto-? ?reply|automatische antwort|réponse automatique) ?:",
    re.I,
)
_DAEMON = re.compile(r"(^|<)mailer-daemon\b", re.I)
_FAILURE_SUBJECT = re.compile(
    r"undeliver|returned mail|failure notice|(mail )?delivery (status|fail|has failed)", re.I
)
_DELAY_SUBJECT = re.compile(r"^(warning|delayed|delivery delayed)|\(delay\)", re.I)
_DELAY_TEXT = re.compile(
    r"warning (message )?only|not yet been delivered|will (keep trying|be retried|retry)", re.I
)
_RETURNED_MAIL = re.compile(r"^(received|return-path|from|message-id):|^## ", re.I | re.M)
_ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
_STATUS = re.compile(r"\b5\d\d[ -]|\b5\.\d\.\d")
_MENTIONED_ID = re.compile(rf"(?:message-id|in-reply-to):\s{{0,80}}({MESSAGE_ID.pattern})", re.I)
_NOTICE_BYTES = 20_000
_MOST_NAMED = 100


def is_automatic(headers: Headers, judge_address: str) -> bool:
    sender = headers.sender or ""
    return (
        any(_first_word(value) != "no" for value in headers.all("auto-submitted"))
        or any(name in headers for name in _ROBOT_HEADERS)
        or _first_word(headers.first("precedence")) in ("bulk", "junk", "list", "auto_reply")
        or _first_word(headers.first("content-type")) == "multipart/report"
        or _has_null_path(headers)
        or sender == judge_address.lower()
        or bool(_ROBOT_SENDER.match(sender) or _ROBOT_SUBJECT.match(headers.subject))
        or _is_from_mail_server(headers)
    )


def read_bounce(headers: Headers, message: Part, raw: bytes, judge_address: str) -> Bounce | None:
    """None unless this automatic mail says that a delivery has failed for good."""
    reports = [
        block
        for part in message.own_parts()
        if part.get_content_type() == "message/delivery-status"
        for block in part.children
        if "action" in block
    ]
    notice = _notice(message)
    if reports:
        failed = [block for block in reports if _first_word(block["action"]) == "failed"]
        if not failed:
            return None
        named = " ".join(f"{b.get('original-recipient') or b['final-recipient']}" for b in failed)
        reason = failed[0].get("diagnostic-code") or failed[0].get("status", "")
        reason = re.sub(r"^[\w-]+; ?", "", reason)
    elif _is_from_mail_server(headers) and not _is_delay(headers, notice):
        named = headers.first("x-failed-recipients") or notice
        reason = next(filter(_STATUS.search, notice.splitlines()), "")
    else:
        return None
    recipients = (address.lower() for address in _ADDRESS.findall(named))
    return Bounce(
        recipients=_distinct(recipients, but=(judge_address.lower(), headers.sender)),
        reason=excerpt(reason) or excerpt(headers.subject) or "No reason was given.",
        message_ids=_distinct(_mentioned_ids(headers, message, raw), but=(headers.message_id,)),
    )


def _first_word(value: str) -> str:
    words = re.sub(r"\([^()]*\)|;", " ", value).lower().split()
    return words[0] if words else ""


def _has_null_path(headers: Headers) -> bool:
    return headers.first("return-path").replace(" ", "") == "<>"


def _is_from_mail_server(headers: Headers) -> bool:
    if "x-failed-recipients" in headers or _DAEMON.search(headers.first("from")):
        return True
    # A postmaster may be a person, and out-of-office replies have a null path too.
    official = _has_null_path(headers) or (headers.sender or "").startswith("postmaster@")
    return official and bool(_FAILURE_SUBJECT.match(headers.subject))


def _is_delay(headers: Headers, notice: str) -> bool:
    return bool(_DELAY_SUBJECT.search(headers.subject) or _DELAY_TEXT.search(notice))


def _text(part: Part) -> str:
    return decode(part.data[:_NOTICE_BYTES], part.parameter("charset"))


def _notice(message: Part) -> str:
    """The server's own words, without the mail that it returns."""
    texts = (_text(part) for part in message.own_parts() if part.get_content_maintype() == "text")
    return _RETURNED_MAIL.split(next(texts, ""), maxsplit=1)[0]


def _mentioned_ids(headers: Headers, message: Part, raw: bytes) -> Iterable[str]:
    yield from MESSAGE_ID.findall(f"{headers.first('in-reply-to')} {headers.first('references')}")
    yield from _MENTIONED_ID.findall(raw.decode("latin-1"))
    for part in message.own_parts():
        if part.get_content_maintype() == "text":
            yield from _MENTIONED_ID.findall(_text(part))


def _distinct(values: Iterable[str], but: tuple[str | None, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value for value in values if value not in but))[:_MOST_NAMED]
