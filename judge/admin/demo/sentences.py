"""Puts a caretaker's orders into the words that a person might use, from each game's demo.toml."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from typing import Any

from judge.resources import shipped

_BLANK = re.compile(r"\\\{(\w+)\\\}")
_ANY_NAME = r"(?:(?![A-Z]{2}| - | [SC] |,).)+?"
"""It stops at the next keyword."""


def in_english(game: str, seat: str, orders: Sequence[str], turn: int) -> tuple[list[str], int]:
    """A letter, and how many of the orders it has as sentences. `turn` varies the wording."""
    lines, sentences = [], 0
    for order in (each for each in orders if not each.startswith("#")):
        choices = _ways_to_say(game, seat, order)
        lines.append(_one_of(choices, turn + sentences) if choices else order)
        sentences += bool(choices)
    words = _words("")
    return [_one_of(words["greetings"], turn), *lines, _one_of(words["endings"], turn)], sentences


def story_of(battle: str, loser: str, number: int) -> list[str]:
    story = _one_of(_words("")["stories"], number).format(loser=loser)
    return [f"ACCOUNT {battle}", *story.splitlines()]


def _ways_to_say(game: str, seat: str, order: str) -> list[str]:
    for pattern, sentences in _patterns(game):
        if (match := pattern.fullmatch(order)) and match.groupdict().get("me", seat) == seat:
            return [sentence.format_map(match.groupdict()) for sentence in sentences]
    return []


@cache
def _patterns(game: str) -> list[tuple[re.Pattern[str], list[str]]]:
    orders = _words(game) | {k: v for k, v in _words("")["orders"].items() if k not in _words(game)}
    return [
        (re.compile(_BLANK.sub(lambda blank: f"(?P<{blank[1]}>{_ANY_NAME})", re.escape(o))), ways)
        for o, ways in orders.items()
    ]


@cache
def _words(game: str) -> dict[str, Any]:
    path = shipped("templates") / game / "demo.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}


def _one_of(choices: Sequence[str], number: int) -> str:
    return choices[number % len(choices)]
