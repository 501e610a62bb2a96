"""Finding the lines with which a mail program introduces a quote.

They are known by their shape (a date and time, an address, a colon), so that any language will
do. The few words listed here only help where the shape is incomplete. Press that merely looks
like a quote, such as "From: England" or "On Monday the Tsar wrote:", has no such shape.
"""

import itertools
import re
from collections.abc import Iterator, Sequence

from judge.mail.markers import OPENING

_LONGEST = 400
_FIELD = re.compile(r"\*?[^\W\d_][^:：\d<>@|]{0,24}[:：]")
_FROM = re.compile(r"\*?(from|von|de|da|van|från|fra|od|от|lähettäjä|差出人|发件人) ?[:：]", re.I)
_TO = re.compile(r"\*?(to|cc) ?:", re.I)
_ADDRESS = re.compile(r"\w@\w")
_TIME = re.compile(r"(?<![\d.])\d\d?(?:[:.h]| h )\d\d(?!\d|\.\d)")
_DATE = re.compile(r"(?<!\d)(?:2\d\d\d|\d\d?[/.-]\d\d?[/.-]\d\d)(?!\d)")
_WROTE = re.compile(
    r"\b(wrote|writes|schrieb|écrit|escribió|scritto|schreef|skrev|escreveu|kirjoitti|napisał"
    r"|написал|пишет)",
    re.I,
)
_ENDS_ATTRIBUTION = re.compile(rf"[:：]$|> ?(a |ha )?{_WROTE.pattern} ?:", re.I)
_RULE = re.compile(r"_{8,}|-{8,}|[-_]{2,} ?[^-_]{4,40}[-_]{2,}|Begin forwarded message:")
_NAMED_RULE = re.compile(
    r"-{2,} ?(original message|forwarded message|ursprüngliche nachricht|message d.origine"
    r"|mensaje original|messaggio originale|oorspronkelijk bericht) ?-{2,}",
    re.I,
)


def find_introductions(lines: Sequence[str], judge_address: str) -> dict[int, int]:
    """Maps the index of each introduction's first line to the index after its last."""
    # Quoted lines and long paragraphs are no part of one; blanking them also bounds the work.
    own = ["" if len(line) > _LONGEST or line[0] in ">|" else line for line in lines]
    blocks = list(_header_blocks(own, judge_address))
    taken = {index for start, end in blocks for index in range(start, end)}
    rest = ["" if index in taken else line for index, line in enumerate(own)]
    found = {index: index + 1 for index, line in enumerate(own) if _NAMED_RULE.fullmatch(line)}
    for start, end in (*blocks, *_attributions(rest, lines, judge_address)):
        found[start - 1 if _follows_rule(own, start) else start] = end
    return found


def _follows_rule(lines: Sequence[str], index: int) -> bool:
    return index > 0 and bool(_RULE.fullmatch(lines[index - 1]))


def _has_timestamp(text: str) -> bool:
    return bool(_DATE.search(text) and _TIME.search(text))


def _is_field(line: str) -> bool:
    if line.startswith(("<", "[mailto:")):
        return "@" in line
    return bool(_FIELD.match(line)) and not (line.endswith(":") and _WROTE.search(line))


def _header_blocks(lines: Sequence[str], judge_address: str) -> Iterator[tuple[int, int]]:
    for is_run, indexes in itertools.groupby(range(len(lines)), lambda i: _is_field(lines[i])):
        run = list(indexes)
        if is_run and len(run) > 1:
            start, end = _block_start(lines, run), run[-1] + 1
            if _is_header(lines[start:end], _follows_rule(lines, start), judge_address):
                yield start, end


def _block_start(lines: Sequence[str], run: list[int]) -> int:
    """Typed lines such as "Orders: ..." may sit right above the block, and are not part of it."""
    telling = (i for i in run if _ADDRESS.search(lines[i]) or _has_timestamp(lines[i]))
    first = next(telling, run[0])
    for index in run:
        if index >= first - 2 and _FROM.match(lines[index]):
            return index
    return first if _ADDRESS.search(lines[first]) else max(run[0], first - 1)


def _is_header(block: Sequence[str], after_rule: bool, judge_address: str) -> bool:
    if len(block) > 1 and judge_address in block[0].lower() and not _TO.match(block[0]):
        return True
    return (
        len(block) > 2
        and any(map(_has_timestamp, block))
        and (after_rule or bool(_FROM.match(block[0])) or any(map(_ADDRESS.search, block)))
    )


def _attributions(
    own: Sequence[str], lines: Sequence[str], judge_address: str
) -> Iterator[tuple[int, int]]:
    for index, line in enumerate(own):
        if not line:
            continue
        quote_follows = index + 1 < len(lines) and lines[index + 1].startswith((">", OPENING))
        if _ENDS_ATTRIBUTION.search(line):
            start = _attribution_start(own, index)
            text = " ".join(own[start : index + 1])
            if _is_attribution(text, quote_follows, judge_address):
                yield start, index + 1
        elif quote_follows and _has_timestamp(line) and re.search(r"<[^<>\s]+@[^<>\s]+$", line):
            # Wrapped just before the address's ">", so that its end looks quoted.
            yield index, index + 1


def _attribution_start(lines: Sequence[str], last: int) -> int:
    """A wrapped attribution starts at its date, with nothing but the writer in between."""
    if _DATE.search(lines[last]):
        return last
    for start in range(last - 1, max(last - 3, -1), -1):
        line = lines[start]
        if _has_timestamp(line) and not _ENDS_ATTRIBUTION.search(line):
            wrapped = " ".join(lines[start : last + 1])
            tail = lines[last]
            is_tail = _WROTE.search(tail) or _ADDRESS.search(tail) or " " not in tail
            return start if is_tail and _ADDRESS.search(wrapped) else last
        if not _ADDRESS.search(line):
            break
    return last


def _is_attribution(text: str, quote_follows: bool, judge_address: str) -> bool:
    timestamp, wrote = _has_timestamp(text), bool(_WROTE.search(text))
    address = bool(_ADDRESS.search(text))
    if quote_follows:
        return timestamp or wrote or address
    return (timestamp and (wrote or address)) or (wrote and judge_address in text.lower())
