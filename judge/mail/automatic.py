"""Knowing mail that no person typed (RFC 3834)."""

import re
from collections.abc import Sequence

from judge.mail.headers import Headers, first_word

_LIST_HEADERS = ("list-id", "list-post", "list-help", "list-unsubscribe")
# Not X-Auto-Response-Suppress, which Exchange puts on people's letters too.
_ROBOT_HEADER = re.compile(
    r"auto-submitted|x-fc-machinegenerated|x-ms-exchange-generated-message-source|x-vacation.*"
    r"|x-(.*-)?auto-?(reply|replied|respond|responder|response|generated|submitted)(-from|-to)?"
)
_ROBOT_VALUES = {
    "precedence": "bulk|junk|list|auto.?reply",
    "x-precedence": "bulk|junk|list|auto.?reply",
    "preference": "auto.?reply",
    "content-type": "multipart/report",
    "delivered-to": "autoresponder$",
    "x-apple-action": "vacation",
    "x-post-messageclass": "9; autoresponder",
}
_ROBOT_SENDER = re.compile(r"(owner-.*|.*-request|.*-bounces|(do[-_.]?not|no)[-_.]?reply)@")

_AUTOMATIC_REPLY = (
    r"(?:(?:out of (?:the )?office |vacation )?auto(?:matic|mated)?[- ]?(?:reply|respon(?:se|der))"
    r"|(?:out of (?:the )?office|vacation) (?:reply|response)|automatische antwort"
    r"|abwesenheitsnotiz|réponse automatique|(?:auto)?respuesta automática|resposta automática"
    r"|risposta automatica|automatisch antwoord|automatiskt? svar|autosvar|automaattinen vastaus"
    r"|odpowiedź automatyczna|automatyczna odpowiedź|automatická odpově[dď]|automatická odpoveď"
    r"|automatikus válasz|răspuns automat|otomatik yanıt|автоматический ответ|автоответ"
    r"|автоматична відповідь|αυτόματη απάντηση|自動応答|自動返信|自动回复|自动答复|自動回覆"
    r"|자동 ?(?:회신|응답))"
)
_ROBOT_SUBJECT = re.compile(
    rf"(?:\[[^\]]*\] )?\W*{_AUTOMATIC_REPLY}(?: ?[:：\])*]| - | re:| from |\W*$)|auto ?:"
    rf"|re:.*[(\[]{_AUTOMATIC_REPLY}[)\]]$|complaint about message from ",
    re.I,
)
# A player might type these himself.
_AWAY = (
    r"(?:out[- ]of[- ](?:the[- ])?office|ooo|away from (?:the office|my mail)|on vacation"
    r"|abwesend|außer haus|absente? du bureau|absence|fuera de la oficina|ausente|fuori sede"
    r"|fuori ufficio|fora do escritório|afwezig|niet aanwezig|frånvaro|fraværende|poza biurem)"
)
_AWAY_PREFIX = re.compile(rf"\W*{_AWAY}(?: ?[:：\]]| re:| - (?=re:|\[))(?P<rest>.*)", re.I)
_AWAY_ALONE = re.compile(rf"\W*{_AWAY}( (notice|notification|message))?\W*", re.I)
_AWAY_BY_NAME = re.compile(r"[^:]+ is out of (the )?office(\.| \(returning .*\))?", re.I)
_OWN_TITLE = re.compile(r"(?!.*(\[|\bre:)).*\b(orders?|moves?|my|i)\b", re.I)

_OUTLOOK_REACTION = re.compile(r"(\[\w+\] ?|\W+)?[^:]{1,80} reacted to your message:")
_REACTION_WORDING = re.compile(r"\W*|.*\bGmail\b.*|<?https?://\S*")


def is_automatic(headers: Headers, judge_address: str) -> bool:
    sender = headers.sender or ""
    return (
        _has_robot_header(headers)
        or headers.has_null_path
        or sender == judge_address.lower()
        or bool(_ROBOT_SENDER.match(sender))
        or _has_robot_subject(headers)
    )


def is_only_a_reaction(typed: Sequence[str], has_reaction_part: bool) -> bool:
    """An emoji sent with one tap, and the words that its mail program put round it."""
    if len(typed) > 5 or any(len(line) > 300 for line in typed):
        return False
    if has_reaction_part:
        # In some languages a verb comes after Gmail's link, and is wrapped.
        is_wrapped = len(typed) > 1 and typed[-2].endswith(">") and " " not in typed[-1]
        return all(map(_REACTION_WORDING.fullmatch, typed[:-1] if is_wrapped else typed))
    worded = [line for line in typed if re.search(r"[^\W_]", re.sub(r"^\[\w+\]", "", line))]
    return len(worded) == 1 and bool(_OUTLOOK_REACTION.fullmatch(worded[0]))


def _has_robot_header(headers: Headers) -> bool:
    flags = (
        value for name in headers if _ROBOT_HEADER.fullmatch(name) for value in headers.all(name)
    )
    return (
        any(first_word(value) not in ("no", "false", "0") for value in flags)
        or any(name in headers for name in _LIST_HEADERS)
        or any(re.match(value, headers.first(name), re.I) for name, value in _ROBOT_VALUES.items())
    )


def _has_robot_subject(headers: Headers) -> bool:
    subject = headers.subject
    if away := _AWAY_PREFIX.match(subject):
        return not _OWN_TITLE.match(away["rest"])
    if _AWAY_ALONE.fullmatch(subject):
        # A person who answers a mail leaves its subject be.
        return "in-reply-to" in headers or "x-auto-response-suppress" in headers
    return bool(_ROBOT_SUBJECT.match(subject) or _AWAY_BY_NAME.fullmatch(subject))
