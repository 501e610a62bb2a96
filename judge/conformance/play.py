"""Checks that a game goes from phase to phase to an end, whatever its players leave unsaid."""

from typing import Any

from judge.conformance.differences import first_difference
from judge.conformance.trial import MOST_PHASES, Trial
from judge.rules.play import advance, open_battles


def caretakers_play_to_an_ending_with_no_line_refused(trial: Trial) -> None:
    game, last = trial.game, trial.states[-1]
    for turn in trial.turns:
        for seat, (reading, *_) in turn.refused.items():
            raise AssertionError(
                f'In {trial.title(turn.before)}, {seat} wrote "{reading.typed}" and was told: '
                f"{reading.problem and reading.problem.reason}\n"
                "`read` must accept all that `suggest` and `report_lines` write."
            )
    outcome = game.outcome(last)
    assert outcome is not None, (
        f"There is no `outcome` after {MOST_PHASES} phases, in {trial.title(last)}. Check that "
        "`resolve` moves the game on, and give `trial_options` under which it soon ends."
    )
    assert set(outcome.winners) <= set(game.seats(last)), (
        f"The winners, {outcome.winners}, must be among the `seats`, {game.seats(last)}."
    )
    assert game.phase(last).awaited == (), "Once there is an outcome, `phase` must await ()."


def every_phase_awaits_somebody_and_has_a_code_of_its_own(trial: Trial) -> None:
    codes = set()
    for turn in trial.turns:
        phase = trial.game.phase(turn.before)
        may_be_idle = phase.is_the_umpires or (phase.is_veiled and phase.kind == "battles")
        assert phase.awaited or may_be_idle, (
            f"{phase.title} awaits nobody. `resolve` must play on through it."
        )
        assert phase.code not in codes, (
            f'Two phases have the code "{phase.code}". Put the turn and the step in each code.'
        )
        codes.add(phase.code)


def states_survive_json(trial: Trial) -> None:
    for state in trial.states:
        loaded = trial.reloaded(state)
        assert loaded == state, (
            f"The state of {trial.title(state)} changes when it is stored, at "
            f"{first_difference(state, loaded)}. Give each field the type that it declares."
        )


def total_silence_never_stops_play(trial: Trial) -> None:
    game = trial.game
    for dice_battles in (False, True):
        state = trial.opening(dice_battles=dice_battles).state
        for number in range(1, 40):
            if game.outcome(state):
                break
            assert not dice_battles or all(b.is_casual for b in open_battles(game, state)), (
                f"With battles=dice, a battle is still open in {trial.title(state)}."
            )
            after = advance(game, state, {}, {}, trial.dice(number), dice_battles=dice_battles)
            _has_moved_on(trial, state, after.state)
            state = after.state


def silence_is_playable_in_every_phase(trial: Trial) -> None:
    for turn, dice in trial.numbered():
        _has_moved_on(trial, turn.before, advance(trial.game, turn.before, {}, {}, dice).state)


def _has_moved_on(trial: Trial, before: Any, after: Any) -> None:
    game = trial.game
    assert game.outcome(after) or game.phase(after).code != game.phase(before).code, (
        f"With no orders, {trial.title(before)} does not end. `resolve` needs a default for each "
        "decision."
    )
