"""Reads a long list of purchases an item at a time, where the grammar would search at length."""

import re
from collections.abc import Callable

from judge.games.dragon_king.orders import BuildUnits
from judge.games.dragon_king.reading.kinds import any_kind
from judge.games.dragon_king.view import View
from judge.rules.orders import Entry, Reading, Unread
from judge.rules.reading.reader import MAX_LINE
from judge.rules.reading.words import tidy

_MOST_ITEMS_AT_ONCE = 6
_BETWEEN_ITEMS = re.compile(r",? and |[,&+]", re.IGNORECASE)
_UNIT = re.compile(r"\bu[0-9]", re.IGNORECASE)
_END = re.compile(r";|\.(?: |$)| / |(?:,| and|, and) (?=(?:build|buy|garrison)\b)", re.IGNORECASE)
_TOO_MUCH = "I cannot follow this list. Give each army or city a line, and start it with BUILD."


def read_lists(view: View, line: str, read: Callable[[str], list[Reading]]) -> list[Reading] | None:
    """None unless the line has many items."""
    start = line[: MAX_LINE * 4]
    is_long = len(any_kind(view.scenario.catalogue).findall(start)) > _MOST_ITEMS_AT_ONCE
    if not is_long or _UNIT.search(line) or len(text := tidy(start)) > MAX_LINE:
        return None
    return [each for part in _END.split(text) if part.strip() for each in _list(part.strip(), read)]


def _list(text: str, read: Callable[[str], list[Reading]]) -> list[Reading]:
    items = _BETWEEN_ITEMS.split(text)
    if len(items) <= _MOST_ITEMS_AT_ONCE:
        return read(text)
    # The first and the last have the words that say whom the others are for.
    first, *middle, last = items
    bought: list[Entry] = []
    notes: dict[str, None] = {}
    for item in middle:
        reading, *others = read(f"{first}, {item}, {last}")
        entries = reading.entries
        if reading.problem and not others and not isinstance(reading.problem, Unread):
            return [Reading(text, problem=Unread(reading.problem.reason))]
        if others or [type(entry) for entry in entries] != [BuildUnits] * 3:
            return [Reading(text, problem=Unread(_TOO_MUCH))]
        bought = [*(bought[:-1] or entries[:1]), *entries[1:]]
        notes |= dict.fromkeys(reading.notes)
    return [Reading(text, tuple(bought), notes=tuple(notes))]
