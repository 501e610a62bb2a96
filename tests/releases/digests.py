"""A digest of whole self-played games. `python -m tests.releases.digests` prints each game's."""

import hashlib
import json
from itertools import count, islice

from judge.campaign.core.options import split_options
from judge.games import default_scenario, find_game, game_names
from judge.rules.caretaker import phase_dice, play_letters, trial_seats, write_letter
from judge.rules.causes import is_cause
from judge.rules.events import plain
from judge.rules.play import begin

# Enough games of each for its rarer rules to come into play, within a few seconds.
GAMES = {"alto-peru": 12, "kingmaker": 4}
USUAL_GAMES = 2
MOST_PHASES = 500


def digest(name):
    game = find_game(name)
    history = [
        list(islice(_phases(game, number), MOST_PHASES))
        for number in range(GAMES.get(name, USUAL_GAMES))
    ]
    return hashlib.sha256(json.dumps(history, sort_keys=True).encode()).hexdigest()[:24]


def _phases(game, number):
    """In every other game the battles are diced, and a seat is sometimes silent."""
    seed, is_careless = f"digest/{number}", number % 2 == 1
    scenario = default_scenario(game)
    seats = trial_seats(game.seating(scenario))
    options = split_options(game, game.trial_options)[1]
    dice = phase_dice(seed, 0)
    played = begin(game, scenario, seats, options, dice, dice_battles=is_careless)
    for phase in count(1):
        yield _facts(game, played, dice)
        state = played.state
        if game.outcome(state):
            return
        letters = {
            seat: write_letter(game, state, seat, f"{seed}/{phase}")
            for place, seat in enumerate(game.phase(state).awaited)
            if not (is_careless and (phase + place) % 7 == 0)
        }
        dice = phase_dice(seed, phase)
        played = play_letters(game, state, letters, dice, dice_battles=is_careless).played


def _facts(game, played, dice):
    state = played.state
    public, outcome = game.view(state, None), game.outcome(state)
    return plain(
        {
            "phase": (game.phase(state).code, game.phase(state).awaited),
            "position": game.position(public),
            "fortunes": game.fortunes(public).scores,
            "winners": outcome and outcome.winners,
            "rolls": (*dice.rolls, *dice.hidden.rolls),
            "events": [(e["event"], e["audience"], _figures(e)) for e in plain(played.events)],
        }
    )


def _figures(value):
    """Words are left out, so that rewording changes no digest. A cause stands for words."""
    if isinstance(value, dict):
        return [] if is_cause(value) else _figures(list(value.values()))
    if isinstance(value, list):
        return [figure for each in value for figure in _figures(each)]
    return [value] if isinstance(value, int | float) else []


if __name__ == "__main__":
    for name in game_names():
        print(name, find_game(name).rules_version, digest(name))
