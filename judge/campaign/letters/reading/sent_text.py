"""Compares quoted lines with the mail that we sent, whatever a mail program has done to them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import mode
from typing import NamedTuple

from rapidfuzz import fuzz, process

from judge.campaign.core.passwords import without_secrets
from judge.mail_types import ECHO_PREFIX
from judge.rules.reading.reader import MAX_LINE

_MOST_LINES = 2000
_MOST_CHANGES = 80
_MOST_WRAPS = 3
_ALIKE = 70
_MARKS = re.compile(r"[>| ]*")
_TICK = re.compile(r"\[ ?[^\w\s\]]{1,2} ?\]")
_REST_OF_A_BOX = re.compile(r"\[? ?[^\s\]]{0,2} ?\]|\[")
# Mail programs add links, and spoil accents.
_UNSTEADY = re.compile(r"<(mailto|https?|tel):[^ >]{0,200}>|\?|[^\x00-\x7f\s–—]")


class Quoted(NamedTuple):
    text: str
    key: str
    depth: int
    has_bar: bool


class Change(NamedTuple):
    at: int
    text: str
    has_bar: bool
    original: str
    """The line of ours that it was, or nothing if it has been added."""


@lru_cache(maxsize=2048)
def key_of(text: str) -> str:
    steady = _UNSTEADY.sub("", _TICK.sub(" x ", text))
    return " ".join(re.findall("[a-z0-9]+", steady.lower()))


def quoted_lines(lines: Sequence[str]) -> list[Quoted]:
    found: list[Quoted] = []
    for line in lines[:_MOST_LINES]:
        text = _MARKS.sub("", line, count=1)
        marks = line[: len(line) - len(text)]
        depth, has_bar = marks.count(">"), "|" in marks
        # Without its empty box, "Routed [ ]" would say the opposite.
        if found and _REST_OF_A_BOX.fullmatch(text):
            above, _, depth, has_bar = found.pop()
            text = f"{above} {text}"
        if len(text) <= MAX_LINE and without_secrets(text) == text and (key := key_of(text)):
            found.append(Quoted(text, key, depth, has_bar))
    return found


class SentText:
    def __init__(self, bodies: Sequence[str], form: Sequence[str]) -> None:
        lines = [*(line for body in bodies for line in body.splitlines()), *form]
        keys = {line: key_of(line) for line in lines}
        barred = [line for line in keys if line.startswith(ECHO_PREFIX)]
        self._plain = {keys[line] for line in keys.keys() - set(barred)}
        self._barred = {keys[line] for line in barred}
        self._sorted = sorted(keys.values())
        self._words = f" {' '.join(filter(None, map(keys.get, lines)))} "
        self._letters = self._words.replace(" ", "")
        self._to_fill_in = {keys[each]: each.removeprefix(ECHO_PREFIX) for each in (*form, *barred)}

    def changes(self, lines: Sequence[Quoted], own: set[str]) -> Iterator[Change]:
        """Each line that is not as we sent it, unwrapped. `own` are the keys of those obeyed."""
        keys = ["", *(line.key for line in lines), ""]
        is_ours = [self._has(keys[at], line, keys[at + 2]) for at, line in enumerate(lines)]
        anchors = [at for at, line in enumerate(lines) if is_ours[at] and line.key.count(" ") > 1]
        # At any other depth is a letter that quoted ours. With none, he kept only a changed form.
        depth = mode([lines[at].depth for at in anchors] or [1])
        anchors = [at for at in anchors if lines[at].depth == depth]
        changed = [
            at
            for at, line in enumerate(lines)
            if not (is_ours[at] or line.key in own) and (line.has_bar or line.depth == depth)
        ]
        done = 0
        for at in changed[:_MOST_CHANGES]:
            if at < done:
                continue
            likeness, start, end, original = max(self._unwrappings(lines, at, done))
            has_bar = lines[start].has_bar
            is_inside = bool(anchors) and anchors[0] < at < anchors[-1]
            if not (likeness >= _ALIKE and (depth or is_inside or has_bar)):
                start, end, original, has_bar = at, at + 1, "", lines[at].has_bar
                if not (has_bar or is_inside):
                    continue
            # What he added at its end may have been wrapped too.
            while end < min(len(lines), at + _MOST_WRAPS) and self._runs_on(lines, end):
                end += 1
            done, text = end, " ".join(each.text for each in lines[start:end])
            is_an_example = not has_bar and key_of(text) in self._barred
            yield Change(at, text, has_bar, "" if is_an_example else original)

    def _has(self, before: str, line: Quoted, after: str) -> bool:
        key = line.key
        if key in self._plain or (line.has_bar and key in self._barred):
            return True
        if before and f" {before} {key} " in self._words:
            return True
        # A form may be changed into one of our own examples, which lacks only its bar.
        if not line.has_bar and f"{key} {after}" in self._barred:
            return False
        return bool(after) and (
            f" {key} {after} " in self._words
            or (bool(before) and f"{before}{key}{after}".replace(" ", "") in self._letters)
        )

    def _runs_on(self, lines: Sequence[Quoted], at: int) -> bool:
        line = lines[at]
        if line.has_bar or line.text.endswith(":") or not 0 < line.depth == lines[at - 1].depth:
            return False
        # A paragraph of ours may have been flowed together, so only its start is compared.
        start = " ".join(line.key.split()[:2])
        nearest = self._sorted[min(bisect_left(self._sorted, start), len(self._sorted) - 1)]
        is_whole = any(line.key.startswith(f"{key} ") for key in self._plain if key)
        return not (is_whole or nearest.startswith(start) or self._likest(line.key)[0] >= _ALIKE)

    def _unwrappings(
        self, lines: Sequence[Quoted], at: int, done: int
    ) -> Iterator[tuple[float, int, int, str]]:
        """Each run of lines around this that may once have been one, and the likest of ours."""
        for start in range(max(done, at - _MOST_WRAPS), at + 1):
            for end in range(at + 1, min(len(lines), start + _MOST_WRAPS + 1) + 1):
                run = lines[start:end]
                is_several = any(line.has_bar for line in run[1:]) or (
                    len(run) > 1 and any(line.key in self._to_fill_in for line in run)
                )
                if not is_several:
                    likeness, original = self._likest(" ".join(line.key for line in run))
                    yield likeness, start, end, original

    def _likest(self, key: str) -> tuple[float, str]:
        best = process.extractOne(key, self._to_fill_in.keys(), scorer=fuzz.ratio)
        return (best[1], self._to_fill_in[best[0]]) if best else (0, "")
