"""Finding the lines with which a mail program introduces a quote.

They are known by their shape (a date and time, an address, a colon), so that any language will
do. Listed words only help where the shape is incomplete. Press that merely looks like a quote,
such as "From: England" or "On Monday the Tsar wrote:", has no such shape.
"""

import re
from collections.abc import Sequence

from judge.mail.quotes.attributions import find_attributions
from judge.mail.quotes.clues import DATE
from judge.mail.quotes.header_blocks import find_header_blocks

QUOTE_RULE = "----- Original Message -----"

_LONGEST = 400
_RULE = re.compile(r"\*?(?:_{8,}|-{8,}|={4,}|[-_]{2,} ?[^-_]{4,40}[-_]{2,})\*?")
_EARLIER = (
    r"(?:ori[gj]in|oryginal|d.origine|ursprüngl|ursprungl|oorspronk|oprindel|opprinn|alkuperäi"
    r"|původn|pôvodn|eredeti|özgün|исходн|оригінальн|αρχικ|forwarded|weitergeleit|transféré"
    r"|transmis|réexpédié|reenviad|inoltrat|doorgestuurd|(?:re)?encaminhad|videresend|vidarebef"
    r"|välitet|przekazan|přeposl|továbbít|iletil|пересыла|перенаправл|переадресов|reply|replied"
    r"|antwort|previous|quoted)\w{0,8}"
)
_MESSAGE = (
    r"(?:e?-?mail|mes+a[gj]|mensa[gj]|nachricht|bericht|meddel|besked|melding|viesti|wiadomoś"
    r"|zpráv|správ|üzenet|ileti|сообщени|повідомленн|μήνυμα)\w{0,6}"
)
_EARLIER_MESSAGE = (
    rf"(?:{_EARLIER}[ -]?{_MESSAGE}|{_MESSAGE} {_EARLIER}|original"
    r"|原始[邮郵]件|转发的?邮件|回复的原邮件|元のメッセージ"
    r"|オリジナル ?メッセージ|원본 ?(?:메시지|메일))"
)
_NAMED = rf"(?<![-_=—‐])[-_=—‐]{{2,}}+ ?\*?{_EARLIER_MESSAGE}\*? ?"
_NAMED_RULE = re.compile(
    rf"[*<]{{0,2}} ?{_NAMED}[-_=—‐]* ?[*>]{{0,2}}"
    rf"|(?:begin|début du|anfang der|inicio del|início da|inizio) {_EARLIER_MESSAGE} ?:"
    r"|forwarded message:",
    re.I,
)
_GLUED_RULE = re.compile(rf"(\*?{_NAMED}[-_=—‐]{{2,}}\*?)", re.I)
_GLUED_ATTRIBUTION = re.compile(
    r"(?<![-_])[-_]*+ ?(?:On|Le|Am|El|Em|Op|Den|Il giorno) (?:[^\W\d_]{2,10}\.?,? ){0,2}\d"
)


def find_introductions(lines: Sequence[str], judge_address: str) -> dict[int, int]:
    """Maps the index of each introduction's first line to the index after its last."""
    # Long paragraphs are no part of one; blanking them also bounds the work.
    short = [line if len(line) <= _LONGEST and line[0] != "|" else line[:1] for line in lines]
    named = {index for index, line in enumerate(short) if _NAMED_RULE.fullmatch(line)}
    rules = named | {index for index, line in enumerate(short) if _RULE.fullmatch(line)}
    unmarked = ["" if line[0] in ">|" else line for line in short]
    blocks = list(find_header_blocks(unmarked, rules, judge_address))
    taken = {index for start, end in blocks for index in range(start, end)}
    rest = ["" if index in taken else line for index, line in enumerate(short)]
    spans = [(index, index + 1) for index in named] + blocks
    found: dict[int, int] = {}
    opened_at: dict[int, int] = {}
    for start, end in sorted([*spans, *find_attributions(rest, judge_address)]):
        if start - 1 in rules:
            start = opened_at.get(start, start - 1)
        found[start], opened_at[end] = end, start
    return found


def unglue(line: str) -> list[str]:
    """Some programs run an introduction on from the last typed line."""
    if len(line) > 2 * _LONGEST or line[0] in ">|":
        return [line]
    if len(pieces := _GLUED_RULE.split(line, maxsplit=1)) > 1:
        return [piece.strip() for piece in pieces if piece.strip("<>* ")]
    glued = _GLUED_ATTRIBUTION.search(line) if line.endswith((":", "<", ">", "--")) else None
    if glued and line[: glued.start()].strip("*") and DATE.search(line, glued.start()):
        typed, rest = line[: glued.start()].strip(), line[glued.start() :].strip()
        if line[-1] in "<>" or any(find_attributions([rest], "@")):
            return [typed, rest]
    return [line]
