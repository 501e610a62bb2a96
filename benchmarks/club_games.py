"""Has caretakers play each of the club game's recipes, and checks the books after every phase.

    .venv/bin/python -m benchmarks.club_games [GAMES [RECIPE...]]

Plays 100 games of each by default. Exits with 1 if a piece, an owner or a number changed with no
event to explain it, or if an order was refused.
"""

import sys
from collections import Counter

from judge.games.club.state import Options
from judge.rules.caretaker import self_play, trial_seats
from tests.games.club.ledger import unexplained
from tests.games.club.playing import CLUB, text_of


def main(games="100", *recipes):
    faults = 0
    for recipe in recipes or CLUB.scenarios:
        scenario, wins, phases = CLUB.load_scenario(text_of(recipe)), Counter(), 0
        seats = trial_seats(CLUB.seating(scenario))
        for number in range(int(games)):
            for turn in self_play(CLUB, scenario, seats, Options(), f"{recipe}/{number}"):
                phases += 1
                if slips := unexplained(turn) or turn.refused:
                    faults += 1
                    print(recipe, number, CLUB.phase(turn.before).code, slips)
            wins.update(CLUB.outcome(turn.played.state).winners)
        print(f"{recipe}: {games} games, {phases:,} phases.", {seat: wins[seat] for seat in seats})
    print(f"{faults} phases had a fault.")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
