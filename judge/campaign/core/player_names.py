"""In an order or a report, a player's name stands for the seat."""

import re
from collections.abc import Sequence

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.people import nicknames
from judge.rules.dice import slug
from judge.rules.orders import Reading
from judge.rules.prose.letter import Addressee, read_letter

_MOST_RENAMED = 10


def with_seats_for_names(campaign: Campaign, to: Addressee, lines: Sequence[str]) -> list[str]:
    seats = {name: found[0] for name, found in nicknames(campaign).items() if not found[1:]}
    longest_first = sorted(seats, key=len, reverse=True)
    names = (re.escape(name).replace("\\-", "[ -]") for name in longest_first)
    pattern = re.compile(rf"\b({'|'.join(names)})\b", re.I)
    named = [line for line in lines if seats and pattern.search(line) and " " in line]

    def renamed(line: str) -> str:
        other = pattern.sub(lambda name: seats.get(slug(name[0]), name[0]), line)
        readings = read_letter(to.afresh, [line])
        if _is_read(readings) and _has_as_its_own(readings, pattern):
            return line
        is_mistaken = any(map(pattern.fullmatch, _names_in_doubt(readings)))
        return other if is_mistaken or _is_read(read_letter(to.afresh, [other])) else line

    return [renamed(line) if line in named[:_MOST_RENAMED] else line for line in lines]


def _is_read(readings: Sequence[Reading]) -> bool:
    return bool(readings) and all(reading.entries for reading in readings)


def _has_as_its_own(readings: Sequence[Reading], names: re.Pattern[str]) -> bool:
    """Whether the game has that very name, as it may for a player called Percy."""
    return any(names.search(entry.text) for reading in readings for entry in reading.entries)


def _names_in_doubt(readings: Sequence[Reading]) -> list[str]:
    """Those that the reader did not know, or took for a slip."""
    said = [text for r in readings for text in (*r.notes, r.problem.reason if r.problem else "")]
    return re.findall('(?:called|I read) "(.*?)"', " ".join(said))
