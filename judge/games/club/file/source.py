"""The text of a rules file: its TOML, however a GM has typed it, and the line of each key."""

import re
import tomllib
from bisect import bisect_right
from typing import Any

from judge.games.club.values import key_of
from judge.rules.faults import Faults
from judge.rules.toml_text import read_past_faults

Path = tuple[str, ...]

_KEY = r"""(?:"[^"]*"|“[^”]*”|'[^']*'|[^\[\]"'=#,{}.])++"""
_DOTTED = rf"{_KEY}(?:\.{_KEY})*+"
_HEADING = re.compile(rf"\s*+(\[+)({_DOTTED})\]+\s*(#.*)?$")
_ENTRY = re.compile(rf"({_DOTTED})=")
_IN_QUOTES = r'"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|#.*'
_SLIPS = re.compile(
    rf"(?i){_IN_QUOTES}|(?P<flag>(?<==) *(?:yes|no|true|false)\b)"
    r"|(?<=[=\[,{\n])(?P<space> *)[‘’](?P<curled>.*?)[‘’](?= *(?:[,\]}=#]|\n|$))"
)


class Source:
    def __init__(self, text: str, faults: Faults) -> None:
        self._lines = text.split("\n")
        self._starts = _statements(self._lines)
        self._numbers = sorted(set(self._starts.values()))
        self.data: dict[str, Any] = read_past_faults(mended(text), faults)

    def line(self, path: Path, quoting: str = "") -> int:
        """Of a key, or of some text in its value, which may run over several lines."""
        while path and path not in self._starts:
            path = path[:-1]
        start = self._starts.get(path, 1)
        end = (*self._numbers, len(self._lines) + 1)[bisect_right(self._numbers, start)]
        found = (n for n in range(start, end) if quoting.strip()[:30] in self._lines[n - 1])
        return next(found, start)


def mended(text: str) -> str:
    """With the quotes that a word processor has curled, and Yes or No, as TOML wants them."""
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        straight = text.translate({0x201C: '"', 0x201D: '"', 0xA0: " "})
        # Curled quotes within straight ones are only text.
        inner = re.compile(r'^([^"\n]*"[^"\n]*[“”].*)$', re.MULTILINE)
        kept = {line.translate({0x201C: '"', 0x201D: '"'}): line for line in inner.findall(text)}
        return _SLIPS.sub(_mend, "\n".join(kept.get(line, line) for line in straight.split("\n")))
    return text


def _mend(slip: re.Match[str]) -> str:
    if slip["flag"]:
        return " true" if slip["flag"].strip().lower() in ("yes", "true") else " false"
    return slip[0] if slip["curled"] is None else f"{slip['space']}'{slip['curled']}'"


def _statements(lines: list[str]) -> dict[Path, int]:
    """The line on which each heading and key stands. Those of a [[list]] are numbered."""
    starts: dict[Path, int] = {}
    table: Path = ()
    is_in_text = False
    for number, line in enumerate(lines, 1):
        if not is_in_text and len(line) < 10_000 and (heading := _HEADING.match(line)):
            table = _path(heading[2])
            if heading[1] == "[[":
                count = next(n for n in range(len(starts) + 1) if (*table, str(n)) not in starts)
                table = (*table, str(count))
            for end in range(1, len(table) + 1):
                starts.setdefault(table[:end], number)
        elif not is_in_text and (entry := _ENTRY.match(line[:300])):
            starts.setdefault((*table, *_path(entry[1])), number)
        is_in_text ^= bool((line.count('"""') + line.count("'''")) % 2)
    return starts


def _path(dotted: str) -> Path:
    return tuple(key_of(name) for name in re.findall(_KEY, dotted))
