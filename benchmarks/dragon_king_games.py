"""Plays seeded games of Empires of the Dragon King between caretakers, checking its invariants.

    python benchmarks/dragon_king_games.py [GAMES [FIRST_SEED]]

Plays 100 games of 15 turns by default, all through order text. Stops at the first broken invariant.
Exits 1 if some kind of event never occurred, or a kingdom won under 10% or over 40% of the games.
"""

import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from judge.games.dragon_king import GAME
from tests.games.dragon_king.invariants import BOARD, EVENT_KINDS, check_game

ONLY_BY_PEOPLE = {"Renamed", "StrengthsDiced"}


def main(games: int = 100, first: int = 0) -> int:
    kinds: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    points: Counter[str] = Counter()
    for number in range(first, first + games):
        last, told = check_game(number)
        kinds.update(type(event).__name__ for event in told)
        winners = GAME.outcome(last).winners
        wins.update(dict.fromkeys(winners, 1 / len(winners)))
        points.update(GAME.fortunes(GAME.view(last, None)).scores)
    for kind in sorted(EVENT_KINDS):
        print(f"{kinds[kind]:8,} {kind}")
    for seat in BOARD.kingdoms:
        print(f"{seat}: won {wins[seat] / games:.1%}, mean score {points[seat] / games:.0f}")
    print(f"{games} games, {time.process_time():.0f} s of CPU. Every invariant held.")
    print(f"{len(EVENT_KINDS & set(kinds))} of {len(EVENT_KINDS)} kinds of event occurred.")
    is_fair = all(0.1 <= wins[seat] / games <= 0.4 for seat in BOARD.kingdoms)
    return int(not (is_fair and set(kinds) >= EVENT_KINDS - ONLY_BY_PEOPLE))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
