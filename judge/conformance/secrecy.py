"""Checks that secrets are kept, by changing one and looking at what the others see."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from judge.conformance.differences import first_difference
from judge.conformance.trial import Trial
from judge.rules.dice import Dice, Roll
from judge.rules.events import known_to, plain
from judge.rules.play import Played

T = TypeVar("T")

_MOST_KINDS = 20


class _Thrown(NamedTuple):
    phase: int
    roll: Roll
    is_hidden: bool


def open_dice_decide_no_secret(trial: Trial) -> None:
    kinds = defaultdict(list)
    for thrown in _rolls(trial):
        if not thrown.is_hidden:
            kinds[re.split(r"[/\d]", thrown.roll.label)[0]].append(thrown)
    for thrown in (each for kind in list(kinds.values())[:_MOST_KINDS] for each in _few(kind)):
        real, other = _both_ways(trial, thrown)
        if _known(trial, real, None) == _known(trial, other, None):
            for seat in trial.game.seats(real.state):
                assert _known(trial, real, seat) == _known(trial, other, seat), (
                    f'In {trial.title_of(thrown.phase)}, the roll "{thrown.roll.label}" decides '
                    f"something that {seat} knows and the public does not. Every result lists the "
                    "open rolls, so roll it on dice.hidden."
                )


def hidden_dice_are_not_shown_to_all(trial: Trial) -> None:
    """A card may be turned face up. But not all of a kind at the set-up, nor all after it."""
    kinds = defaultdict(list)
    for thrown in _rolls(trial):
        if thrown.is_hidden:
            kinds["" if thrown.phase else re.sub(r"\d+", "#", thrown.roll.label)].append(thrown)
    for kind in list(kinds.values())[-_MOST_KINDS:]:
        assert not all(_shown_to_all(trial, each) for each in _few(kind, 7)), (
            f'In {trial.title_of(kind[0].phase)}, the hidden roll "{kind[0].roll.label}" shows in '
            f"the public's {_shown_to_all(trial, kind[0])}. Leave a secret out of the others' "
            "views, and give its event an `audience`. If it is no secret, roll it on the open dice."
        )


def a_hidden_roll_is_never_made_again(trial: Trial) -> None:
    first: dict[Roll, int] = {}
    for phase, roll, is_hidden in _rolls(trial):
        assert not is_hidden or first.setdefault(roll, phase) == phase, (
            f'The hidden roll "{roll.label}" is made in {trial.title_of(first[roll])} and '
            f"again in {trial.title_of(phase)}, where it must fall the same. Put the turn in it."
        )


def a_seats_secret_makes_no_difference_to_what_others_see(trial: Trial) -> None:
    for field in trial.secrets:
        tables: list[Any] = [getattr(state, field, None) for state in trial.states]
        assert all(isinstance(table, Mapping) for table in tables), (
            f'`secrets` names "{field}", which must be a field of the state, and a dict by seat.'
        )
        values = [value for table in tables for value in table.values()]
        assert any(value != values[0] for value in values), (
            f'"{field}" is the same for every seat all through the trial, so it cannot be tested. '
            "Have `setup` or `suggest` vary it."
        )
        # At the end, a game may show all.
        for state in _few([state for state in trial.states[:-1] if getattr(state, field)], 7):
            table = getattr(state, field)
            for seat, secret in table.items():
                another = next(value for value in values if value != secret)
                changed = replace(state, **{field: {**table, seat: another}})
                cure = "Give `view` only the reader's."
                _others_see_the_same(trial, seat, state, changed, f"{field}.{seat}", cure)


def nobody_else_can_tell_that_a_seat_has_standing_orders(trial: Trial) -> None:
    """Replay each phase without the orders that it only stored: the others must see the same."""
    game = trial.game
    for number, turn in enumerate(trial.turns, start=1):
        after = turn.played.state
        assert list(game.standing(game.view(after, None))) == [], (
            f"In {trial.title(after)}, `standing` gives orders for the public, whose seat is None."
        )
        for seat, sheet in turn.sheets.items():
            stored = game.standing(game.view(after, seat))
            if not stored or game.outcome(after):
                continue
            rest = [order for order in sheet if order not in stored]
            without = trial.again(number, trial.dice(number), {seat: rest})
            had_no_effect = without.events == turn.played.events
            if had_no_effect and game.phase(without.state) == game.phase(after):
                secret, cure = f"the standing orders of {seat}", "Keep them to its own `view`."
                _others_see_the_same(trial, seat, after, without.state, secret, cure)


def _others_see_the_same(
    trial: Trial, seat: str, state: Any, changed: Any, secret: str, cure: str
) -> None:
    for other in (None, *trial.game.seats(state)):
        if other != seat:
            leak = first_difference(trial.seen_by(state, other), trial.seen_by(changed, other))
            assert not leak, (
                f"In {trial.title(state)}, {other or 'the public'} can see a change to {secret}, "
                f"at {leak}. {cure}"
            )


@lru_cache(maxsize=1)
def _rolls(trial: Trial) -> list[_Thrown]:
    return [thrown for phase in range(len(trial.states)) for thrown in _rolls_of(trial, phase)]


def _rolls_of(trial: Trial, phase: int) -> Iterator[_Thrown]:
    dice = trial.dice(phase)
    trial.again(phase, dice)
    for each in (dice, dice.hidden):
        yield from (_Thrown(phase, roll, each is not dice) for roll in each.rolls if roll.sides > 1)


def _few(items: Sequence[T], most: int = 3) -> list[T]:
    """The first, the last, and some that are evenly between."""
    places = {step * (len(items) - 1) // (most - 1) for step in range(most)}
    return [items[place] for place in sorted(places)] if items else []


class _Nudged(Dice):
    """Falls as other dice do, except for one label."""

    def __init__(self, real: Dice, label: str | None, hidden: Dice | None = None) -> None:
        super().__init__("", hidden)
        self._real = real
        self._label = label

    def _value(self, sides: int, label: str) -> int:
        value = self._real.roll(sides, label)
        # Half way round, so that a roll which has only to be high or low changes too.
        return (value - 1 + sides // 2) % sides + 1 if label == self._label else value


def _both_ways(trial: Trial, thrown: _Thrown) -> tuple[Played, Played]:
    """The phase as it went, and as it would have gone if this roll had fallen otherwise."""
    dice, label = trial.dice(thrown.phase), thrown.roll.label
    hidden = _Nudged(dice.hidden, label if thrown.is_hidden else None)
    nudged = _Nudged(dice, None if thrown.is_hidden else label, hidden)
    real = trial.turns[thrown.phase - 1].played if thrown.phase else trial.opening()
    return real, trial.again(thrown.phase, nudged)


def _known(trial: Trial, played: Played, seat: str | None) -> dict[str, Any]:
    return {"events": known_to(seat, plain(played.events))} | trial.seen_by(played.state, seat)


def _shown_to_all(trial: Trial, thrown: _Thrown) -> str:
    real, other = _both_ways(trial, thrown)
    return first_difference(_known(trial, real, None), _known(trial, other, None))
