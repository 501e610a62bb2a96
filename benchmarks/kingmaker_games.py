"""Plays seeded games of Kingmaker between caretakers, checking its invariants after each phase.

    python benchmarks/kingmaker_games.py [GAMES [YEARS]]

Plays 200 games of at most 20 years by default, all through order text. Stops at the first broken
invariant, and exits 1 if some kind of event never occurred.
"""

import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.games.kingmaker.invariants import EVENT_KINDS, REALM, check_game


def main(games: int = 200, years: int = 20) -> int:
    kinds: Counter[str] = Counter()
    lengths, conquests = [], []
    for number in range(games):
        last, told = check_game(number, years)
        kinds.update(type(event).__name__ for event in told)
        lengths.append(last.year - REALM.first_year + 1)
        if any(type(event).__name__ == "WarEnded" and event.by == "areas" for event in told):
            conquests.append(lengths[-1])
    for kind in sorted(EVENT_KINDS):
        print(f"{kinds[kind]:8,} {kind}")
    print(f"{games} games, {sum(lengths):,} years, {time.process_time():.0f} s of CPU")
    print(f"Every invariant held. {len(kinds)} of {len(EVENT_KINDS)} kinds of event occurred.")
    if conquests:
        print(
            f"{len(conquests)} games were won outright, in a median of {median(conquests)} years."
        )
    return int(set(kinds) != EVENT_KINDS)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
