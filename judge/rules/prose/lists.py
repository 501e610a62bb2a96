"""A letter replaces each list that it mentions. If it may mean to add to one, that is asked."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from judge.rules.game import AnyGame
from judge.rules.orders import Problem, Reading, entries_in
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
    entries = entries_in(readings)
    cancelled = {entry.words for entry in entries if isinstance(entry, Cancel)}
    words = set(folded_words(" ".join(lines)))
    for group in dict.fromkeys(filter(None, (getattr(entry, "group", None) for entry in entries))):
        new = [entry for entry in entries if getattr(entry, "group", None) == group]
        listed = [order for order in sheet if order.group == group]
        old = [each for each in listed if each.text not in cancelled and not replaces(each, new)]
        if not old or any(order in new for order in listed) or "ALL" in cancelled:
            continue
        own = [reading for reading in readings if any(entry in new for entry in reading.entries)]
        others = Reading("", tuple(entry for entry in entries if entry not in new))
        fits = partial(_fits, game, view, sheet, others)
        match _intent(old, new, own, words, fits, is_partly_changed=len(old) < len(listed)):
            case "add":
                kept = Reading("", tuple(old), notes=("That was on file already, and stays.",))
                readings.insert(readings.index(own[0]), kept)
            case "unclear":
                readings[readings.index(own[0])] = _question(old, own)
                readings = [reading for reading in readings if reading not in own]
    return readings


def _intent(
    old: Sequence[Any],
    new: Sequence[Any],
    own: Sequence[Reading],
    words: set[str],
    fits: Callable[[Sequence[Reading]], bool],
    *,
    is_partly_changed: bool,
) -> Literal["add", "replace", "unclear"]:
    """`own` are the readings that gave the `new` orders, and `words` are the whole letter's."""
    said = set(folded_words(" ".join(reading.typed for reading in own)))
    both = [Reading(order.text, (order,)) for order in (*old, *new)]
    if any(getattr(order, "replaces_its_list", False) for order in new):
        # Such lines add to the list only where they make no sense without it.
        return "add" if not said & _REPLACING and not fits(own) and fits(both) else "replace"
    if said & _SURELY_ADDING and not said & _REPLACING:
        return "add"
    if (words & _REPLACING and not is_partly_changed) or not fits(both):
        return "replace"
    return "add" if is_partly_changed or words & _ADDING else "unclear"


def _fits(
    game: AnyGame, view: Any, sheet: Sequence[Any], others: Reading, readings: Sequence[Reading]
) -> bool:
    return not take(game, view, sheet, [others, *readings]).refused


def _question(old: Sequence[Any], own: Sequence[Reading]) -> Reading:
    now = "; ".join(entry.text for reading in own for entry in reading.entries)
    was = "; ".join(order.text for order in old)
    reason = f"Is this as well as {was}, or instead? Until you say, only that is on file."
    problem = Problem(reason, f"{was}; {now}", alternatives=(now,))
    return Reading("; ".join(reading.typed for reading in own), problem=problem)
