"""The parts of a position's JSON: its phase, and its units and centres by seat."""

import re
from collections import defaultdict
from collections.abc import Iterable

from judge.errors import Refusal
from judge.rules.armies.board import Board, Unit
from judge.rules.armies.holdings import Season, Stage

BySeat = dict[str, list[str]]

_SEASONS: dict[str, Season] = {"S": "Spring", "F": "Fall", "W": "Winter"}
_STAGES: dict[str, Stage] = {"M": "movement", "B": "battles", "R": "retreats", "A": "adjustments"}


def by_seat(pairs: Iterable[tuple[str, str]]) -> BySeat:
    grouped: BySeat = defaultdict(list)
    for seat, text in pairs:
        grouped[seat].append(text)
    for texts in grouped.values():
        texts.sort()
    return dict(sorted(grouped.items()))


def read_phase(board: Board, code: str, stages: str) -> tuple[Season, int, Stage]:
    """`stages` has the letter of each stage that Spring and Fall can be in."""
    match = re.fullmatch(rf"([SF])([0-9]{{1,4}})([{stages}])|(W)([0-9]{{1,4}})(A)", code.upper())
    if match is None:
        first = board.first_year
        raise Refusal(
            f'phase is "{code}", but one like S{first}M, F{first}R or W{first}A was expected.'
        )
    season, year, stage = (part for part in match.groups() if part)
    return _SEASONS[season], int(year), _STAGES[stage]


def read_units(board: Board, units: BySeat) -> list[Unit]:
    powers = {seat: board.power(seat) for seat in units}
    return [board.unit(powers[seat], text) for seat in units for text in units[seat]]


def read_owners(board: Board, centres: BySeat) -> dict[str, str]:
    owners = {}
    for seat, names in centres.items():
        power = board.power(seat)
        for city in map(board.space, names):
            if city not in board.cities:
                raise Refusal(f"{city} is listed under centres, but it has no city.")
            if city in owners:
                raise Refusal(f"{city} is listed twice under centres.")
            owners[city] = power
    return owners
