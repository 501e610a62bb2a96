"""Checks that a seat's mail, and the record, show nothing of what the fog hides.

A trial's `two_worlds(state, seat, dice)` gives two states, or None. They differ only in what the
seat cannot see, and go on doing so through a turn in which no seat sends orders. Each is put into a
real campaign, where the seat asks all that it can, and the turn is played.
"""

from judge.conformance.differences import first_difference
from judge.conformance.trial import Trial
from judge.rules.dice import Dice, derive_seed

_MOST_PROBES = 40


def two_worlds_that_a_seat_cannot_tell_apart_give_it_the_same_mail(trial: Trial) -> None:
    if trial.two_worlds is None:
        return
    # It brings in the whole judge, which no other check needs.
    from judge.conformance.shown import all_that_is_shown

    game, dice = trial.game, Dice(derive_seed(trial.seed, "two worlds"))
    states = [state for state in trial.states[:-1] if game.phase(state).has_moves]
    tried = (
        (seat, trial.two_worlds(state, seat, dice))
        for state in states[len(states) // 3 :]
        for seat in game.seats(state)
    )
    seat, worlds = next(((seat, worlds) for seat, worlds in tried if worlds), ("", None))
    assert worlds, "`two_worlds` never gave two states."
    assert worlds[0] != worlds[1], "`two_worlds` gave the same state twice."
    # Every order of every seat, which name places and pieces that this one may know nothing of.
    probes = dice.shuffle(sorted(set(trial.lines_written())), "probes")[:_MOST_PROBES]
    one, other = (dict(all_that_is_shown(trial, state, seat, probes)) for state in worlds)
    leak = first_difference(one, other)
    assert not leak, f"{seat} can tell the two worlds apart, at {leak}."
