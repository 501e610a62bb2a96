"""How many battles an Alto Peru campaign lasts.

    python benchmarks/alto_peru_length.py [CAMPAIGNS]

Plays 1,000 seeded campaigns for each way of playing, through order text, with dice battles. The
same number of campaigns always gives the same figures.
"""

import sys
from collections.abc import Callable
from math import sqrt
from statistics import mean, median, stdev

from judge.games import default_scenario
from judge.games.alto_peru import GAME
from judge.games.alto_peru.state import Options
from judge.games.alto_peru.view import View
from judge.rules.caretaker import phase_dice, play_letters
from judge.rules.dice import Dice, derive_seed
from judge.rules.play import begin

Player = Callable[[View, Dice], str]


def proclaiming_at(minimum: int) -> Player:
    def player(view: View, dice: Dice) -> str:
        return "ACTION TAKE ELSE FORCE" if view.stage == "action" else f"PROCLAIM IF {minimum}"

    return player


WAYS: dict[str, tuple[Options, Player]] = {
    "Caretakers (proclaim at 3)": (Options(), GAME.suggest),
    **{f"Proclaim at {least}": (Options(), proclaiming_at(least)) for least in (1, 2, 4, 5)},
    "victory=tokens, caretakers": (Options(victory="tokens"), GAME.suggest),
}


def battles_in_campaign(options: Options, player: Player, seed: str) -> int:
    scenario = default_scenario(GAME)
    opening = begin(GAME, scenario, scenario.seats, options, phase_dice(seed, 0), dice_battles=True)
    state, number = opening.state, 0
    while GAME.outcome(state) is None:
        number += 1
        (seat,) = GAME.phase(state).awaited
        letter = player(GAME.view(state, seat), Dice(derive_seed(seed, f"player/{number}")))
        dice = phase_dice(seed, number)
        turn = play_letters(GAME, state, {seat: letter.splitlines()}, dice, dice_battles=True)
        assert not turn.refused, turn.refused
        state = turn.played.state
    return state.battle


def main(campaigns: int) -> None:
    print(f"{'':28}{'mean':>6}{'error':>7}{'median':>8}{'3 to 5':>8}{'longest':>9}")
    for name, (options, player) in WAYS.items():
        lengths = [battles_in_campaign(options, player, f"length/{n}") for n in range(campaigns)]
        error = stdev(lengths) / sqrt(campaigns)
        expected = mean(3 <= length <= 5 for length in lengths)
        print(
            f"{name:28}{mean(lengths):6.2f}{error:7.2f}{median(lengths):8g}"
            f"{expected:8.0%}{max(lengths):9}"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
