"""The grammar passes over some words and marks. This tells when its reading cannot be trusted."""

import re
from collections.abc import Callable, Sequence

from judge.rules.battles.battle import WINNER, Claim
from judge.rules.orders import Entry, Named, Reading
from judge.rules.reading.reader import MAX_LINE
from judge.rules.reading.words import tidy, without_lead_in

Grammar = Callable[[str], Sequence[Reading]]

_NUMBER_SIGN = re.compile(r"((?:(?!//)[^#])*)#([0-9].*)")
_SLASHES = re.compile(r"((?:(?!//)[^#])*)(?<!:)//(.*)")
_TO_COME = re.compile(r"(?i)\b(will|shall|gonna|going to)\b|\w['’]ll\b")


def is_plain(line: str, readings: Sequence[Reading]) -> bool:
    """Whether the grammar takes it all. That passes over a lead-in, which may name a phase."""
    has_lead_in = ":" in line and without_lead_in(line) != line
    has_sign = split_at_number_sign(line) or split_at_slashes(line)
    is_cut = has_lead_in or (has_sign and not is_taken_as_typed(line, readings))
    return all(reading.entries for reading in readings) and not is_cut


def is_taken_as_typed(line: str, readings: Sequence[Reading]) -> bool:
    """Words for an umpire or a courier run to the end of the line, past any `#` or `//`."""
    return [each.typed for each in readings] == [line.strip()]


def split_at_number_sign(line: str) -> tuple[str, str] | None:
    """For "play #46": the words on each side of a `#` that may be no comment."""
    found = _NUMBER_SIGN.fullmatch(line) if "#" in line else None
    return (found[1], found[2]) if found else None


def split_at_slashes(line: str) -> tuple[str, list[str]] | None:
    """For "A par - bur // A mar - spa". A line that starts with them is surely a comment."""
    found = _SLASHES.fullmatch(line) if "//" in line and len(line) <= MAX_LINE else None
    return (found[1], found[2].split("//")) if found and tidy(found[1]) else None


def is_foretold(typed: str, entries: Sequence[Entry]) -> bool:
    """For "Talbot will lose 50%", which reports nothing."""
    return all(map(_is_a_report, entries)) and bool(entries and _TO_COME.search(typed))


def trusted(reading: Reading, grammar: Grammar) -> Reading:
    """Unread, if it is a forecast, or has run "I lost. 5000 men" into one sentence."""
    if not (reading.entries and _is_a_report(reading.entries[0])):
        return reading
    first, stop, _ = reading.typed.partition(". ")
    alone = [entry for each in grammar(first) for entry in each.entries] if stop else []
    drops_a_result = any(_has_winner(entry) and entry not in reading.entries for entry in alone)
    is_unsound = drops_a_result or is_foretold(reading.typed, reading.entries)
    return Named(reading.typed) if is_unsound else reading


def _is_a_report(entry: Entry) -> bool:
    return isinstance(entry, Claim) and entry.act == "report"


def _has_winner(entry: Entry) -> bool:
    return isinstance(entry, Claim) and WINNER in entry.fields
