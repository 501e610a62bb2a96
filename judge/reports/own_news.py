"""The few lines at the top of a result that say what happened to its reader."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from textwrap import shorten
from typing import Any

from judge.mail_types import ECHO_PREFIX
from judge.reports.structure import plain_text

# With more than this, the first button would be off a phone's first screen.
MOST_LINES = 5
MOST_LETTERS = 330
_LONGEST_LINE = 160


def by_kind(events: Iterable[dict[str, Any]]) -> dict[str, list[dict[str, Any]]]:
    """A kind of which there was none has an empty list."""
    grouped = defaultdict(list)
    for event in events:
        grouped[event["event"]].append(event)
    return grouped


def mentions(seat: str, story: str) -> Iterator[str]:
    """For a game with no `yours.txt`: the lines that name the seat, or stand under its name."""
    name = re.compile(rf"(?<!\w){re.escape(seat)}(?!\w)")
    for paragraph in plain_text(story).split("\n\n"):
        lines = [
            line.removeprefix(ECHO_PREFIX).removeprefix("- ") for line in paragraph.split("\n")
        ]
        yield from lines[1:] if lines[0] == seat else filter(name.search, lines)


def in_brief(lines: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for line in dict.fromkeys(filter(None, (shorten(each, _LONGEST_LINE) for each in lines))):
        if len(kept) == MOST_LINES or sum(map(len, [*kept, line])) > MOST_LETTERS:
            break
        kept.append(line)
    return kept
