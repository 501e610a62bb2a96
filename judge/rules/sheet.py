"""A seat's sheet of orders, and how each letter changes it."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from judge.rules.battles.battle import Claim
from judge.rules.game import AnyGame
from judge.rules.orders import Order, Problem, Reading, Remark, entries_in
from judge.rules.reading.words import folded_words
from judge.rules.wording import listing

MOST_ENTRIES = 200
"""The orders, cancellations and claims that are taken from one letter."""
MOST_REFUSALS = 25
"""Each costs a review of the whole sheet, since one refusal may mend or cause another."""

_TOO_MANY = Problem(f"One letter can have {MOST_ENTRIES} orders, so I have not taken this one.")
_TOO_MANY_REFUSED = Problem(
    f"Over {MOST_REFUSALS} of this letter's orders cannot stand beside the others, so I have "
    "taken none from here on."
)
_EVERYTHING = {"all", "my", "orders", "everything"}
_FILLER = {"my", "the", "in", "for", "order", "orders", "all"}
_POSSESSIVE = re.compile(r"['’]s\b", re.IGNORECASE)
_VERBS = {
    word: synonyms[0]
    for synonyms in (
        ("move", "moves", "march", "sail", "attack", "relieve", "-"),
        ("hold", "stand", "stay"),
        ("support", "s"),
        ("convoy", "c"),
    )
    for word in synonyms
}


class Cancel(Struct, frozen=True, forbid_unknown_fields=True):
    """Withdraws the orders that `words` describe."""

    words: str

    @property
    def text(self) -> str:
        return f"CANCEL {self.words}"

    @property
    def meaning(self) -> str:
        return "Takes orders off your sheet."


# What one letter does to a sheet, in the form that is stored: canonical orders, and cancellations.
Filing = tuple[str | Cancel, ...]
_Rereader = Callable[[str], list[Order]]


class OnFile(Struct, frozen=True):
    orders: tuple[Order, ...] = ()
    read: frozenset[str] = frozenset()
    unread: tuple[str, ...] = ()
    """The texts that were once accepted, and that now give no order."""


class SheetUpdate(Struct, frozen=True):
    readings: tuple[Reading, ...]
    sheet: tuple[Order, ...]
    remarks: tuple[Remark, ...]

    @property
    def filing(self) -> Filing:
        entries = [e for each in self.readings for e in each.entries if not isinstance(e, Claim)]
        return tuple(entry if isinstance(entry, Cancel) else entry.text for entry in entries)

    @property
    def claims(self) -> list[Claim]:
        return [e for reading in self.readings for e in reading.entries if isinstance(e, Claim)]

    @property
    def refused(self) -> list[Reading]:
        return [reading for reading in self.readings if reading.problem]


def read_lines(game: AnyGame, view: Any, lines: Iterable[str]) -> list[Reading]:
    return [reading for line in lines for reading in game.read(view, line)]


def reread(game: AnyGame, view: Any, texts: Iterable[str]) -> list[Order]:
    """Orders from their canonical texts, less any that the position no longer allows."""
    return [cast(Order, e) for reading in read_lines(game, view, texts) for e in reading.entries]


def _rereader(game: AnyGame, view: Any) -> _Rereader:
    known: dict[str, list[Order]] = {}

    def read(text: str) -> list[Order]:
        if text not in known:
            known[text] = reread(game, view, [text])
        return known[text]

    return read


def on_file(game: AnyGame, view: Any, filings: Iterable[Filing]) -> OnFile:
    """The sheet after these letters, which come in the order that they were written."""
    orders, read = list(game.standing(view)), _rereader(game, view)
    reads: dict[str, bool] = {}
    for filing in filings:
        sheet = _Sheet(orders)
        for step in filing:
            if isinstance(step, Cancel):
                _cancel(read, sheet.orders, step)
                reads = {} if _cancels_all(step) else reads
            else:
                reads[step] = bool(found := read(step))
                for order in found:
                    sheet.add(order)
        orders = sheet.orders
    unread = tuple(text for text in reads if not reads[text])
    return OnFile(tuple(orders), frozenset(reads).difference(unread), unread)


def take(
    game: AnyGame, view: Any, before: Sequence[Order], readings: Sequence[Reading]
) -> SheetUpdate:
    """Apply one letter to a sheet, refusing those of its orders that the whole cannot bear."""
    entries = entries_in(readings)
    if not before and len(entries) <= MOST_ENTRIES and _are_distinct_orders(entries):
        # Most letters replace nothing, and are borne whole.
        remarks = game.review(view, entries)
        if not remarks or _first_refused(readings, remarks) is None:
            return SheetUpdate(tuple(readings), tuple(entries), tuple(remarks))
    accepted = list(readings)
    if len(entries) > MOST_ENTRIES:
        counts = list(accumulate(len(reading.entries) for reading in readings))
        accepted = _cut(readings, bisect_right(counts, MOST_ENTRIES), _TOO_MANY)
    apply = partial(_apply, game, view, _rereader(game, view), before)
    for _ in range(MOST_REFUSALS + 1):
        taken = apply(accepted)
        culprit = _first_refused(accepted, taken.remarks)
        if culprit is None:
            return taken
        index, remark = culprit
        accepted[index] = Reading(accepted[index].typed, problem=Problem(remark.text))
    return apply(_cut(accepted, _bearable_start(apply, accepted), _TOO_MANY_REFUSED))


def _are_distinct_orders(entries: Sequence[Any]) -> bool:
    """A claim and a cancellation have no key."""
    keys = {getattr(entry, "key", None) for entry in entries}
    return len(keys) == len(entries) and None not in keys


def _cut(readings: Sequence[Reading], end: int, problem: Problem) -> list[Reading]:
    rest = (Reading(r.typed, problem=problem) if r.entries else r for r in readings[end:])
    return [*readings[:end], *rest]


def _bearable_start(apply: Callable[[list[Reading]], SheetUpdate], readings: list[Reading]) -> int:
    """How many readings from the start the sheet can bear, found by halving."""
    borne, too_many = 0, len(readings) + 1
    while too_many - borne > 1:
        start = readings[: (borne + too_many) // 2]
        if _first_refused(start, apply(start).remarks):
            too_many = len(start)
        else:
            borne = len(start)
    return borne


def _first_refused(
    readings: Sequence[Reading], remarks: Sequence[Remark]
) -> tuple[int, Remark] | None:
    for remark in remarks:
        if remark.kind == "refused":
            for index in reversed(range(len(readings))):
                if any(entry.text == remark.order for entry in readings[index].entries):
                    return index, remark
    return None


def _apply(
    game: AnyGame, view: Any, read: _Rereader, before: Sequence[Order], readings: list[Reading]
) -> SheetUpdate:
    sheet = _Sheet(before)
    losses: dict[int, list[Order]] = {}
    readings = list(readings)
    for index, reading in enumerate(readings):
        # Whatever is neither a cancellation nor a claim is an order.
        entry: Any
        for entry in reading.entries:
            if isinstance(entry, Claim):
                continue
            is_cancel = isinstance(entry, Cancel)
            gone = _cancel(read, sheet.orders, entry) if is_cancel else sheet.add(entry)
            if isinstance(gone, Problem):
                readings[index] = Reading(reading.typed, problem=gone)
            elif gone:
                losses.setdefault(index, []).extend(gone)
    for index, lost in losses.items():
        readings[index] = _noting_what_went(readings[index], lost, sheet.orders)
    return SheetUpdate(tuple(readings), tuple(sheet.orders), tuple(game.review(view, sheet.orders)))


def _noting_what_went(reading: Reading, gone: list[Order], sheet: list[Order]) -> Reading:
    texts = [order.text for order in gone if order not in sheet]
    if not texts:
        return reading
    return replace(reading, notes=(*reading.notes, f"No longer on file: {'; '.join(texts)}."))


class _Sheet:
    """The orders on file, while one letter changes them."""

    def __init__(self, orders: Iterable[Order]) -> None:
        self.orders = list(orders)
        self._keys_seen = {order.key for order in self.orders}
        self._lists_begun: set[str] = set()

    def add(self, order: Order) -> list[Order]:
        """Put the order last, since written order can matter, and return those that it replaces."""
        key, group = order.key, order.group
        is_new_list = group is not None and group not in self._lists_begun
        if group is not None:
            self._lists_begun.add(group)
        gone = []
        if is_new_list or (key is not None and key in self._keys_seen):
            gone = [
                old
                for old in self.orders
                if (is_new_list and old.group == group) or (key is not None and old.key == key)
            ]
            self.orders = [old for old in self.orders if old not in gone]
        self._keys_seen.add(key)
        self.orders.append(order)
        return gone


def _cancels_all(cancel: Cancel) -> bool:
    return set() < set(folded_words(cancel.words)) <= _EVERYTHING


def _cancel(read: _Rereader, sheet: list[Order], cancel: Cancel) -> list[Order] | Problem:
    words = folded_words(cancel.words)
    if _cancels_all(cancel):
        gone = list(sheet)
    else:
        spelt_out = read(cancel.words)
        gone = [order for order in sheet if order in spelt_out]
        if not gone:
            described = _described(sheet, words) or _paraphrased(sheet, cancel.words)
            if isinstance(described, Problem):
                return described
            if not described:
                return _nothing_fits(sheet)
            gone = described
    sheet[:] = [order for order in sheet if order not in gone]
    return gone


def _nothing_fits(sheet: list[Order]) -> Problem:
    if not sheet:
        return Problem("No order on file fits that: you have none.")
    texts = listing((f'"{order.text}"' for order in sheet), "or")
    return Problem(f"No order on file fits that. After CANCEL, copy one of these: {texts}.")


def _paraphrased(sheet: list[Order], text: str) -> list[Order] | Problem:
    """The orders that `Red's move` describes, in whatever words and order the game writes them."""
    words = folded_words(_POSSESSIVE.sub("", text))
    if not (verb := next((word for word in words if word in _VERBS), None)):
        return _described(sheet, words) or _described(sheet, [*words[-1:], *words[:-1]])
    whose = [word for word in words if word != verb and word != "of"]
    return _described([order for order in sheet if _verb_of(order) == _VERBS[verb]], whose)


def _verb_of(order: Order) -> str | None:
    return next((_VERBS[word] for word in order.text.lower().split() if word in _VERBS), None)


def _described(sheet: list[Order], words: list[str]) -> list[Order] | Problem:
    """The orders in which the words come soonest: `Oxford` means the unit there."""
    words = [word for word in words if word not in _FILLER]
    found = [(match, order) for order in sheet if (match := _find(words, folded_words(order.text)))]
    if not found:
        return []
    soonest = min(end for (end, _), _ in found)
    best = [(matched, order) for (end, matched), order in found if end == soonest]
    if len({matched for matched, _ in best}) > 1:
        return Problem(f"Which order? {listing((order.text for _, order in best), 'or')}.")
    return [order for _, order in best]


def _find(typed: list[str], text: list[str]) -> tuple[int, tuple[str, ...]] | None:
    matched: list[str] = []
    for index, word in enumerate(text if typed else ()):
        wanted = typed[len(matched)]
        # "army" describes an "A", and "builds" a "BUILD".
        is_initial = index == 0 and word == wanted[0] and len(typed) > 1
        if word.startswith(wanted) or is_initial or wanted == f"{word}s":
            matched.append(word)
            if len(matched) == len(typed):
                return index, tuple(matched)
        elif index == 1 and matched and len(matched[0]) == 1 and word not in _FILLER:
            # "A Oxford" is the army there, and does not describe "A London - Oxford".
            return None
    return None
