"""A letter replaces each list that it mentions. If it may mean to add to one, that is asked."""

from collections.abc import Sequence
from typing import Any

from judge.rules.game import AnyGame
from judge.rules.orders import Problem, Reading
from judge.rules.prose.clauses import replaces
from judge.rules.reading.words import folded_words
from judge.rules.sheet import Cancel, take

_ADDING = frozenset(
    "also too another additionally addition add extra plus forgot well further top".split()
)
_SURELY_ADDING = frozenset(["also", "another", "additionally"])
_REPLACING = frozenset(
    "instead change changed replace replaces rather revised cancel scrap correction redo".split()
)


def is_adding(text: str) -> bool:
    return any(word in _ADDING or word == "more" for word in folded_words(text))


def with_lists_settled(
    game: AnyGame, view: Any, sheet: Sequence[Any], readings: list[Reading], lines: Sequence[str]
) -> list[Reading]:
    entries: list[Any] = [entry for reading in readings for entry in reading.entries]
    cancelled = {entry.words for entry in entries if isinstance(entry, Cancel)}
    words = set(folded_words(" ".join(lines)))
    for group in dict.fromkeys(filter(None, (getattr(entry, "group", None) for entry in entries))):
        new = [entry for entry in entries if getattr(entry, "group", None) == group]
        listed = [order for order in sheet if order.group == group]
        old = [
            order for order in listed if order.text not in cancelled and not replaces(order, new)
        ]
        if not old or any(order in new for order in listed) or "ALL" in cancelled:
            continue
        own = [reading for reading in readings if any(entry in new for entry in reading.entries)]
        said = set(folded_words(" ".join(reading.typed for reading in own)))
        both = [Reading(order.text, (order,)) for order in (*old, *new)]
        others = [Reading("", tuple(e for e in entries if e not in new))]
        if any(getattr(order, "replaces_its_list", False) for order in new):
            # Such lines add to the list only where they make no sense without it.
            is_added = not said & _REPLACING and bool(take(game, view, sheet, others + own).refused)
            if not is_added or take(game, view, sheet, others + both).refused:
                continue
        elif not (is_added := bool(said & _SURELY_ADDING and not said & _REPLACING)):
            is_replaced = words & _REPLACING and len(old) == len(listed)
            if is_replaced or take(game, view, sheet, others + both).refused:
                continue
        if is_added or len(old) < len(listed) or words & _ADDING:
            kept = Reading("", tuple(old), notes=("That was on file already, and stays.",))
            readings.insert(readings.index(own[0]), kept)
            continue
        now = "; ".join(entry.text for reading in own for entry in reading.entries)
        was = "; ".join(order.text for order in old)
        reason = f"Is this as well as {was}, or instead? Until you say, only that is on file."
        problem = Problem(reason, f"{was}; {now}", alternatives=(now,))
        asked = Reading("; ".join(reading.typed for reading in own), problem=problem)
        readings = [asked if r is own[0] else r for r in readings if r is own[0] or r not in own]
    return readings
