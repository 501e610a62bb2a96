from hypothesis import given
from hypothesis import strategies as st

from judge.reports.roll_lines import RollLine, roll_lines, rolls_in
from judge.rules.dice import Roll


def test_a_handful_of_like_dice_share_a_line():
    rolls = [Roll(f"volley/{n}", 6, n) for n in (1, 2, 3)] + [Roll("volley/4", 100, 77)]
    assert list(roll_lines(rolls)) == [
        RollLine("volley/1..3", 6, "1, 2, 3"),
        RollLine("volley/4", 100, "77"),
    ]


@given(st.lists(st.tuples(st.sampled_from("ab"), st.integers(1, 5), st.sampled_from([6, 100]))))
def test_the_lines_give_back_every_roll(handfuls):
    rolls = [
        Roll(f"{stem}/{n}", sides, n)
        for stem, count, sides in handfuls
        for n in range(1, count + 1)
    ]
    assert [roll for line in roll_lines(rolls) for roll in rolls_in(line)] == rolls
