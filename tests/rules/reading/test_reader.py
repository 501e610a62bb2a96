"""Where the reader draws the line between orders and chat, which is the same in every game."""

import pytest

from tests.games.alto_peru.positions import campaign

TABLE = campaign()


@pytest.mark.parametrize(
    "typed", ["I lost my dice", "I LOST MY DICE", "we won dice", "we won at dice", "I won the toss"]
)
def test_a_sentence_is_not_cut_into_orders(typed):
    readings = TABLE.check("Royalists", typed).readings
    assert [reading.entries for reading in readings] == [()]


@pytest.mark.parametrize(
    "typed", ["take and proclaim", "TAKE PROCLAIM", "take and I will proclaim"]
)
def test_orders_run_together_are_parted(typed):
    assert TABLE.reads("Royalists", typed) == ["ACTION TAKE", "PROCLAIM"]


@pytest.mark.parametrize(
    "line", ["action bribe", "proclaim loudly", "losses lots", "action: bribe"]
)
@pytest.mark.parametrize("case", [str.lower, str.capitalize, str.upper])
def test_a_failed_order_with_no_name_in_it_is_refused_in_any_case(line, case):
    assert len(TABLE.check("Royalists", case(line)).refused) == 1


@pytest.mark.parametrize(
    "typed", ["take care", "action at last", "losses were dreadful", "steal away", "battle was fun"]
)
def test_chat_that_starts_with_a_keyword_files_nothing(typed):
    assert TABLE.files("Royalists", typed) == []


@pytest.mark.parametrize("word", ["eighty", "there", "seen"])
def test_a_word_that_only_looks_like_a_number_is_not_taken_for_one(word):
    assert TABLE.refusal("Royalists", f"LOSSES Patriots {word}")
