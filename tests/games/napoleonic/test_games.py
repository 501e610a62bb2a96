import pytest

from tests.games.napoleonic.invariants import check_game


@pytest.mark.parametrize("number", range(3))
def test_in_a_whole_game_no_piece_or_card_is_lost_or_made(number):
    last, told = check_game(number, peace=False)
    assert last.outcome.winners
    assert len({type(event) for event in told}) > 25
