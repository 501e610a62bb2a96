"""The conformance suite, on every game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.conformance import CHECKS, Trial
from judge.games import game_names


@pytest.fixture(scope="module", params=game_names())
def trial(request):
    return Trial(request.param)


@pytest.mark.parametrize("check", CHECKS)
def test_that(trial, check):
    check(trial)


@settings(max_examples=100)
@given(data=st.data())
def test_any_text_is_read_without_an_exception(trial, data):
    turn = data.draw(st.sampled_from(trial.turns))
    seat = data.draw(st.sampled_from([None, *trial.game.seats(turn.before)]))
    known = sorted({word for lines in turn.letters.values() for word in " ".join(lines).split()})
    word = st.sampled_from([*known, *"-,;:()./"]) | st.text(max_size=6)
    line = data.draw(st.text() | st.lists(word, max_size=12).map(" ".join))
    for reading in trial.game.read(trial.game.view(turn.before, seat), line):
        assert not (reading.entries and reading.problem)
