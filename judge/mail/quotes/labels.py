"""Labels each line of a letter as typed or quoted. No line is ever cut."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.mail import limits
from judge.mail.markers import CLOSING, MARKER, OPENING, token_of
from judge.mail.quotes.introductions import find_introductions, unglue
from judge.mail.text import one_line
from judge.mail_types import ECHO_PREFIX, Line, LineKind

_QUOTE_MARKS = (">", ECHO_PREFIX.strip())
_MARKED_OPENING, _MARKED_CLOSING = f"> {OPENING}", f"> {CLOSING}"
_MARKERS = (OPENING, CLOSING, _MARKED_OPENING, _MARKED_CLOSING)
# A button of ours, as a mail program writes it out in a quote, wrapped or not.
_TAP_LINK = re.compile(
    r"[<(\[] ?mailto:[^\s?<>]{1,300}\?subject="
    r"(?:[\w%&=.,:~-]|\n(?:> ?)*+(?=[\w%&=.,:~-]))*+ ?[>)\]]"
)
_SIGN_OFF = re.compile(
    r"--|(sent (from|with|via) (my|yahoo|mail for|outlook|proton|gmail|samsung)|get outlook for"
    r"|envoyé de mon|enviado desde mi|inviato da|von meinem .{1,30} gesendet)\b.{0,60}",
    re.I,
)


class Labelled(NamedTuple):
    lines: list[Line]
    presumed: int
    """How many are taken for quoted only because of an introduction above them."""


def split_lines(text: str) -> tuple[list[str], list[str]]:
    """The tidied lines, with each marker in standard form on a line of its own; and its tokens."""
    physical = text.splitlines()
    limits.enforce_text_lines(len(physical))
    tidy = _TAP_LINK.sub("", "\n".join(filter(None, map(one_line, physical))))
    pieces, tokens, position, mark = [], [], 0, ""
    for marker in MARKER.finditer(tidy):
        before = mark + tidy[position : marker.start()]
        mark = "> " if before.rpartition("\n")[2].startswith(_QUOTE_MARKS) else ""
        pieces += [before, mark + (OPENING if marker["opening"] else CLOSING)]
        position = marker.end()
        if token := token_of(marker):
            tokens.append(token)
    pieces.append(mark + tidy[position:])
    lines = (line.strip() for piece in pieces for line in piece.split("\n"))
    return [piece for line in lines if line.strip("> ") for piece in unglue(line)], tokens


def label_lines(lines: Sequence[str], judge_address: str, is_file: bool = False) -> Labelled:
    introductions = find_introductions(lines, judge_address.lower())
    kinds: list[LineKind] = []
    if is_file and _starts_with_own_headers(lines, introductions, judge_address.lower()):
        kinds += ["quoted"] * introductions[0]
    reader = _Reader(lines, introductions, len(kinds), judge_address.lower())
    kinds += reader.kinds()
    labelled = [
        Line(text, "quoted" if text.startswith(_QUOTE_MARKS) else kind)
        for text, kind in zip(lines, kinds, strict=True)
        if text not in _MARKERS
    ]
    return Labelled(labelled, reader.presumed)


def _starts_with_own_headers(
    lines: Sequence[str], introductions: dict[int, int], judge_address: str
) -> bool:
    """A reply saved as text starts with its headers, which introduce no quote."""
    return introductions.get(0, 0) > 2 and lines[0][0].isalpha() and judge_address not in lines[0]


class _Reader:
    """Walks the lines once, giving the kind that each has unless it bears a quote mark."""

    def __init__(
        self, lines: Sequence[str], introductions: dict[int, int], start: int, judge_address: str
    ) -> None:
        self.presumed = 0
        self._judge_address = judge_address
        self._lines = lines
        self._introductions = introductions
        self._at = start
        self._last_marked = max((i for i, line in enumerate(lines) if line[0] == ">"), default=-1)
        self._last = {line: index for index, line in enumerate(lines) if line in _MARKERS}

    def kinds(self) -> Iterator[LineKind]:
        own: LineKind = "typed"
        while self._at < len(self._lines):
            line = self._lines[self._at]
            if self._at in self._introductions:
                yield from self._introduced_quote()
            elif line == OPENING:
                yield from self._unmarked_mail()
            elif line == _MARKED_OPENING:
                yield from self._marked_mail()
            elif line[0] == ">":
                yield from self._up_to(self._at + 1, "quoted")
            else:
                own = "signature" if _SIGN_OFF.fullmatch(line) else own
                yield from self._up_to(self._at + 1, own)
                continue
            own = "typed"

    def _up_to(self, end: int, kind: LineKind) -> list[LineKind]:
        count, self._at = end - self._at, end
        return [kind] * count

    def _next(self, marker: str) -> int | None:
        found = self._last.get(marker, -1) >= self._at
        return self._lines.index(marker, self._at) if found else None

    def _introduced_quote(self) -> Iterator[LineKind]:
        lines, start = self._lines, self._introductions[self._at]
        names_us = self._judge_address in " ".join(lines[self._at : start]).lower()
        yield from self._up_to(start, "quoted")
        if start < len(lines) and lines[start][0] == ">":
            return
        # Nothing marks the end of this quote, unless it is a mail of ours. Ours inside a second
        # quote does not count: what follows it there was typed in an earlier letter.
        ends = (
            index
            for index in range(start, len(lines))
            if index in self._introductions or lines[index] in (OPENING, CLOSING)
        )
        end = next(ends, len(lines))
        meets_marker = end < len(lines) and end not in self._introductions
        if not (meets_marker and names_us and lines[end] == OPENING):
            self.presumed += sum(not line.startswith(_QUOTE_MARKS) for line in lines[start:end])
        yield from self._up_to(end if meets_marker else len(lines), "quoted")

    def _unmarked_mail(self) -> list[LineKind]:
        closing = self._next(CLOSING)
        if closing is None:
            return self._up_to(len(self._lines), "quoted")
        return self._up_to(closing + 1, "echoed")

    def _marked_mail(self) -> list[LineKind]:
        """If the sender trimmed the closing marker away, the quote ends with its last mark."""
        closing = self._next(_MARKED_CLOSING)
        return self._up_to((self._last_marked if closing is None else closing) + 1, "echoed")
