"""Checks that the same orders and dice always give the same result."""

import json
import os
import re
import subprocess
import sys
import warnings
from itertools import zip_longest
from typing import Any

from judge.conformance.differences import first_difference
from judge.conformance.trial import Trial
from judge.rules.events import plain
from judge.rules.play import advance
from judge.rules.sheet import reread
from judge.rules.snapshots import state_as_json

_PLAY = f"import sys; from {__name__} import print_history; print_history(*sys.argv[1:])"
_LIST_A_SET = "import json, sys; print(json.dumps(list(set(sys.argv[1:]))))"


def replay_from_stored_states_and_canonical_orders_matches_play(trial: Trial) -> None:
    game = trial.game
    setup = trial.dice(0)
    trial.opening(setup)
    rolls = list(setup.rolls)
    for turn, dice in trial.numbered():
        state = trial.reloaded(turn.before)
        orders = {
            seat: reread(game, game.view(state, seat), [order.text for order in sheet])
            for seat, sheet in turn.sheets.items()
        }
        replayed = advance(game, state, orders, turn.reports, dice)
        assert replayed == turn.played, (
            f"{trial.title(turn.before)} comes out differently when it is played again, at "
            f"{first_difference(turn.played, replayed)}. Take every roll from `dice`, and copy a "
            "dict or list of the state before you change it."
        )
        rolls += dice.rolls
    for state, battle in trial.battles():
        rolls += trial.diced(state, battle)[1]
    if unfit := [roll.label for roll in rolls if re.search(r"[\s|>]", roll.label)]:
        warnings.warn(
            f'`judge verify` cannot check the roll "{unfit[0]}" from a saved mail. Keep spaces out '
            "of labels, with api.slug.",
            stacklevel=1,
        )


def play_does_not_depend_on_the_hash_seed(trial: Trial) -> None:
    hash_seed = _contrasting_hash_seed(trial)
    output = _python(hash_seed, "-c", _PLAY, trial.game.name, trial.scenario_name or "")
    there = json.loads(output.splitlines()[-1])
    for number, (ours, theirs) in enumerate(zip_longest(_history(trial), there)):
        assert ours == theirs, (
            f"In another process the game goes differently, first in {trial.title_of(number)}, at "
            f"{first_difference(ours, theirs)}. Take every roll from `dice`, and sort a set before "
            "you loop over it."
        )


def print_history(name: str, scenario: str) -> None:
    # On a line of its own, since a game that is being written may print as well.
    print("\n" + json.dumps(_history(Trial(name, scenario=scenario))))


def _history(trial: Trial) -> Any:
    phases = [({}, trial.opening()), *((turn.letters, turn.played) for turn in trial.turns)]
    return plain(
        [
            {
                "letters": letters,
                "events": played.events,
                "state": (state := state_as_json(played.state)),
                # Equal dicts may still differ in order, and so in the mail that lists them.
                "order of keys": _keys(state),
            }
            for letters, played in phases
        ]
    )


def _keys(value: object) -> object:
    if isinstance(value, dict):
        return {"keys": list(value)} | {f"of {key}": _keys(each) for key, each in value.items()}
    return [_keys(each) for each in value] if isinstance(value, list) else None


def _contrasting_hash_seed(trial: Trial) -> int:
    """One under which a set of the seats has another order than here. With two, half do not."""
    seats = trial.game.seats(trial.states[0])
    others = [seed for seed in range(1, 20) if str(seed) != os.environ.get("PYTHONHASHSEED")]
    for seed in others if len(seats) > 1 else ():
        if json.loads(_python(seed, "-S", "-c", _LIST_A_SET, *seats)) != list(set(seats)):
            return seed
    return others[0]


def _python(hash_seed: int, *arguments: str) -> str:
    run = subprocess.run(
        [sys.executable, *arguments],
        env=os.environ | {"PYTHONHASHSEED": str(hash_seed)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, f"The game fails in another process:\n{run.stderr}"
    return run.stdout
