"""Finding the From, Sent, To and Subject lines that head a quote, in any order."""

import re
from collections.abc import Iterator, Sequence

from judge.mail.quotes.clues import ADDRESS, BRACKETED_ADDRESS, DATE, has_timestamp

_LABELS = {
    "from": "from|von|de|de la|da|van|från|fra|od|nadawca|mittente|expéditeur|lähettäjä|feladó"
    "|kimden|gönderen|от|от кого|отправитель|від|από|差出人|送信元|发件人|寄件者|보낸 ?사람",
    "to": "to|cc|an|à|a|pour|para|aan|till?|do|komu|vastaanottaja|címzett|kime|кому|προς|宛先"
    "|收件人|收件者|받는 ?사람",
    "date": "sent|date|gesendet|datum|envoyé(?: le)?|enviad[oa](?: el| em)?|fecha|data|inviato"
    "|verzonden|skickat|sendt|dato|wysłano|odesláno|lähetetty|elküldve|dátum|tarih|отправлено"
    "|дата|送信日時|日付|发送时间|日期|时间|보낸 ?날짜|날짜",
    "subject": "subject|subj|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|ämne|emne|temat"
    "|předmět|aihe|tárgy|konu|тема|θέμα|件名|主题|主旨|제목",
}
_LABEL = re.compile(
    r"(?<![^\s>\]])\*{0,2}(?:"
    + "|".join(f"(?P<{kind}>{words})" for kind, words in _LABELS.items())
    + r")\*{0,2} ?[:：]"
)
_FIELD = re.compile(r"\*{0,2}[^\W\d_][^:：\d<>@|]{0,24}[:：]")
_LONGEST_LOOKED_AT = 12


def find_header_blocks(
    lines: Sequence[str], rules: set[int], judge_address: str
) -> Iterator[tuple[int, int]]:
    """The first index of each, and that after its last. `rules` are the ruled lines."""
    lines = [line.lower() for line in lines]
    labels = [found.lastgroup if (found := _LABEL.match(line)) else None for line in lines]
    for run in _runs(lines, labels):
        for start in _starts(lines, labels, run):
            block = lines[start : run.stop][:_LONGEST_LOOKED_AT]
            if _is_header(block, start - 1 in rules, start == 0, judge_address):
                is_dated = any(map(has_timestamp, block))
                if start > run.start and not is_dated and has_timestamp(lines[start - 1]):
                    start -= 1
                while start > run.start and labels[start - 1] in ("date", "subject"):
                    start -= 1
                yield start, run.stop
                break


def _runs(lines: Sequence[str], labels: Sequence[str | None]) -> Iterator[range]:
    start = None
    for index, line in enumerate([*lines, ""]):
        is_field = bool(_FIELD.match(line)) and (bool(labels[index]) or not line.endswith(":"))
        if start is None:
            start = index if is_field else None
        elif not (is_field or (line and _is_wrapped(lines, labels, index))):
            yield range(start, index)
            start = None


def _is_wrapped(lines: Sequence[str], labels: Sequence[str | None], index: int) -> bool:
    line = lines[index]
    if "@" in line and (line.startswith(("<", "[mailto:")) or lines[index - 1][-1] in ":<,;"):
        return not line.endswith(":")
    # Not before a From: there it may be typed between a heading and a quote.
    following = labels[index + 1] if index + 1 < len(lines) else None
    return bool(labels[index - 1]) and following not in (None, "from", labels[index - 1])


def _starts(lines: Sequence[str], labels: Sequence[str | None], run: range) -> Iterator[int]:
    """Typed lines such as "Orders: ..." may sit right above the block, and are not part of it."""
    telling = (i for i in run if ADDRESS.search(lines[i]) or has_timestamp(lines[i]))
    first = next(telling, run.start)
    senders = (i for i in run if labels[i] == "from" and _is_near(lines, labels, i, first))
    sender = min(senders, key=lambda index: abs(index - first), default=None)
    if sender is not None:
        yield sender
    is_named_above = sender is None and not (labels[first] or ADDRESS.search(lines[first]))
    yield max(run.start, first - 1) if is_named_above else first


def _is_near(lines: Sequence[str], labels: Sequence[str | None], sender: int, first: int) -> bool:
    between = range(sender + 1, first)
    if len(between) < 2:
        return True
    return len(between) < 6 and all(labels[i] or not _FIELD.match(lines[i]) for i in between)


def _is_header(block: Sequence[str], after_rule: bool, is_first: bool, judge_address: str) -> bool:
    text = " ".join(block)
    # Some programs run the fields together on one line.
    labels = {found.lastgroup for found in _LABEL.finditer(text)}
    fields = max(len(labels), sum(1 for line in block if _FIELD.match(line)))
    opening = _LABEL.match(text)
    opens_with = opening.lastgroup if opening else None
    address = bool(ADDRESS.search(text))
    if fields > 1 and judge_address in block[0] and opens_with != "to":
        return True
    if fields > 2 and has_timestamp(text):
        return after_rule or address or "from" in labels
    # What is left could be the player's own heading, but for its place.
    if is_first:
        return False
    if has_timestamp(text):
        return "date" in labels and len(labels) > 1 and (address or after_rule)
    if "from" not in labels:
        return False
    if BRACKETED_ADDRESS.search(text):
        return len(labels) > 1 or after_rule or "[mailto:" in text
    return "subject" in labels and len(labels) > 2 and (address or bool(DATE.search(text)))
