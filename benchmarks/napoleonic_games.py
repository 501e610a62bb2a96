"""Plays seeded games of The Napoleonic Wars between caretakers, checking each phase.

    python benchmarks/napoleonic_games.py [GAMES [FIRST]]

Plays 100 games by default, with five seats and the default options, all through order text. Stops
at the first broken invariant. Exits 1 if some kind of event never occurred, or if one power won
more than 60% of the games.
"""

import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.games.napoleonic.invariants import EVENT_KINDS, check_game

MOST_WINS = 0.6


def main(games: int = 100, first: int = 0) -> int:
    kinds: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    endings: Counter[str] = Counter()
    for number in range(first, first + games):
        last, told = check_game(number)
        kinds.update(type(event).__name__ for event in told)
        wins.update(last.outcome.winners)
        endings[told[-1].why] += 1
    print(
        ", ".join(f"{kind} {kinds[kind]:,}" for kind in sorted(EVENT_KINDS, key=kinds.__getitem__))
    )
    print(f"{games} games, {time.process_time():.0f} s of CPU. Every invariant held.")
    print(f"{len(kinds)} of {len(EVENT_KINDS)} kinds of event occurred.")
    print("Won or shared:", ", ".join(f"{seat} {count}" for seat, count in wins.most_common()))
    print("Ended by:", ", ".join(f"{why} {count}" for why, count in endings.most_common()))
    return int(set(kinds) != EVENT_KINDS or max(wins.values()) > MOST_WINS * games)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
