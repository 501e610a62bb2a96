"""Knowing a mail server's reports, standard (RFC 3464) or not, and reading the failures."""

import re
from collections.abc import Iterable

from judge.decoding import decode
from judge.mail.blame import blame
from judge.mail.headers import MESSAGE_ID, Headers
from judge.mail.mime import DELIVERY_STATUS, Part
from judge.mail.text import excerpt
from judge.mail_types import Bounce

_DAEMON = re.compile(r"\bm(ail(er)?[-_ .]?)?daemon\b|\b(mail.)?delivery.(sub)?system\b|<>", re.I)
_POSTMASTER = re.compile(r"\bpost[-_]?master\b|\b(mail|system) administrator\b", re.I)
_FAILURE = re.compile(
    r"undeliver|(?:non|not)[- ]?(?:yet )?(?:be(?:en)? )?deliver|n't be delivered|returned e?-?mail"
    r"|unable to deliver|failure notice|deliver\w*[ _](?:has )?(?:status|fail|error|problem|report"
    r"|notification|warning)|fail\w* (?:deliver|mail|message)|(?:mail|message) (?:fail|error"
    r"|rejected|bounced)|rejected mail|error sending|\[bounce\]|user unknown|unknown user"
    r"|no such user|unzustellbar|nicht zugestellt|non[ _]remis|non recapitabile"
    r"|no se puede entregar|não é possível entregar|onbestelbaar|olevererbart|не ?доставлен"
    r"|не удается доставить|配信不能|配信エラー|送信エラー|退信|无法投递|未送达",
    re.I,
)
_PERSONS_SUBJECT = re.compile(r"(\[[^\]]*\] )?(re|fwd?|aw|wg|tr|sv) ?:", re.I)
_PERSONS_WORDS = re.compile(r"\b(my|orders|moves|password)\b", re.I)
_DELAY_SUBJECT = re.compile(r"^(delayed|delivery delayed)|\(delay\)|delayed (mail|\d)", re.I)
_DELAY_TEXT = re.compile(
    r"warning (message )?only|only a (temporary failure|warning)|not yet been delivered"
    r"|will (keep trying|be retried|retry|continue (to try|to be|trying))|need to re-?send",
    re.I,
)
_FINAL = re.compile(r"permanent (error|failure)|given up|user unknown|unknown user", re.I)
_NOT_FAILED = re.compile(r"delay|deliver|relay|expand|success", re.I)
_RETURNED_MAIL = re.compile(r"^[> ]{0,8}((received|return-path|from|message-id):|## )", re.I | re.M)
_RETURNED_TO = re.compile(r"^to: .{0,200}", re.I | re.M)
_ADDRESS = re.compile(r"(?<![\w.+-])\w[\w.+'-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
_STATUS = re.compile(r"\b5\d\d[ -]|\b5\.\d\.\d")
_MENTION = re.compile(
    rf"(?:message-id|in-reply-to|references):(?:\s{{0,80}}{MESSAGE_ID.pattern}){{1,5}}", re.I
)
_NOTICE_BYTES = 20_000
_SEARCHED_BYTES = 1_000_000
_MOST_NAMED = 100


def is_from_mail_server(headers: Headers, message: Part, is_automatic: bool) -> bool:
    """The less its headers say that no person wrote it, the more its words must."""
    sender, subject = headers.first("from"), headers.subject
    if "x-failed-recipients" in headers or _DAEMON.search(sender) or _reports(message):
        return True
    is_titled = bool(_FAILURE.search(subject))
    is_official = headers.sender is None or bool(_POSTMASTER.search(sender))
    if not (is_titled or is_official or is_automatic):
        return False
    notice = _notice(message)
    is_worded = bool(_FAILURE.search(notice))
    names_another = any(each.lower() != headers.sender for each in _ADDRESS.findall(notice))
    has_status = bool(_STATUS.search(notice))
    if is_automatic:
        return is_titled or (names_another and is_worded)
    if _PERSONS_SUBJECT.match(subject) or _PERSONS_WORDS.search(f"{subject} {notice}"):
        return False
    if is_official:
        return is_titled or (names_another and is_worded and has_status)
    returns_mail = any(part.get_content_type() == "message/rfc822" for part in message.own_parts())
    return is_titled and (names_another or returns_mail) and (is_worded or has_status)


def read_bounce(headers: Headers, message: Part, raw: bytes, judge_address: str) -> Bounce | None:
    """None unless this mail server's report says that a delivery has failed for good."""
    if _is_about_something_else(headers, message):
        return None
    notice, raw = _notice(message), raw[:_SEARCHED_BYTES]
    report = "\n\n".join(_reports(message)) or notice
    blocks = [block for block in re.split(r"\n[ \t]*\n", report) if _field(block, "action")]
    failed = [block for block in blocks if not _NOT_FAILED.match(_field(block, "action"))]
    if not failed and (blocks or _is_delay(headers.subject, notice)):
        return None
    sources = (
        " ".join(_field(each, "(?:original|final)-recipient") for each in failed),
        headers.first("x-failed-recipients"),
        f"{notice}\n{report}",
        " ".join(_RETURNED_TO.findall(raw.decode("latin-1"))),
    )
    ours = (judge_address.lower(), headers.sender)
    named = (_distinct(_ADDRESS.findall(source.lower()), but=ours) for source in sources)
    reason = _reason(failed, notice)
    # The words round a diagnosis are the same for every bounce, and list its usual causes.
    is_diagnosed = failed and _field(failed[0], "diagnostic-code")
    return Bounce(
        recipients=next(filter(None, named), ()),
        reason=excerpt(reason or headers.subject) or "No reason was given.",
        message_ids=_distinct(_mentioned_ids(headers, message, raw), but=(headers.message_id,)),
        blame=blame(reason if is_diagnosed else f"{reason} {notice}"),
    )


def _is_about_something_else(headers: Headers, message: Part) -> bool:
    kind = message.parameter("report-type").lower()
    # Dovecot refuses mail in the form of a read receipt, but a real one comes from the reader.
    is_from_daemon = _DAEMON.search(headers.first("from"))
    is_read_receipt = kind == "disposition-notification" and not is_from_daemon
    return is_read_receipt or kind == "feedback-report"


def _field(block: str, name: str) -> str:
    found = re.search(rf"^{name} *:(.*(?:\n[ \t].*)*)", block, re.I | re.M)
    return found[1].strip() if found else ""


def _reason(failed: list[str], notice: str) -> str:
    block = failed[0] if failed else ""
    return (
        re.sub(r"^[\w-]+; ?", "", _field(block, "diagnostic-code"))
        or next(filter(_STATUS.search, notice.splitlines()), "")
        or next(filter(blame, notice.splitlines()), "")
        or _field(block, "status")
    )


def _is_delay(subject: str, notice: str) -> bool:
    if _DELAY_SUBJECT.search(subject):
        return True
    is_warning = "warning" in subject.lower() or bool(_DELAY_TEXT.search(notice))
    return is_warning and not _FINAL.search(f"{subject} {notice}")


def _text(part: Part) -> str:
    return decode(part.data[:_NOTICE_BYTES], part.parameter("charset"))


def _reports(message: Part) -> list[str]:
    parts = message.own_parts()
    return [_text(part) for part in parts if part.get_content_type() == DELIVERY_STATUS][:5]


def _notice(message: Part) -> str:
    """The server's own words, without the mail that it returns."""
    leaves = (part for part in message.own_parts() if not part.children)
    texts = (_text(part) for part in leaves if part.get_content_maintype() in ("text", "multipart"))
    return _RETURNED_MAIL.split(next(filter(str.strip, texts), ""), maxsplit=1)[0]


def _mentioned_ids(headers: Headers, message: Part, raw: bytes) -> Iterable[str]:
    yield from MESSAGE_ID.findall(f"{headers.first('in-reply-to')} {headers.first('references')}")
    texts = (_text(part) for part in message.own_parts() if part.get_content_maintype() == "text")
    for text in (raw.decode("latin-1"), *texts):
        yield from MESSAGE_ID.findall(" ".join(_MENTION.findall(text)))


def _distinct(values: Iterable[str], but: tuple[str | None, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value for value in values if value not in but))[:_MOST_NAMED]
