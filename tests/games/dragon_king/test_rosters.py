"""The strengths with which units ended a battle, as people report them."""

import pytest

from judge.mail_types import ECHO_PREFIX
from judge.rules.battles.settlement import Statement, assess
from judge.rules.play import open_battles
from tests.games.dragon_king.positions import battle


@pytest.fixture(scope="module")
def fought():
    return battle("Elite Foot, 2 Heavy Foot", "Flying Scouts Wizardling")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("U1 2 casualties", "U1 4"),
        ("U1 took 2 hits, U2 3 dead", "U1 4, U2 9"),
        ("Casualties: U1 2, U2 3", "U1 4, U2 9"),
        ("LOSSES U1 2, U2 3 left", "U1 4, U2 3"),
        ("U1 2 lost", "U1 4"),
        ("I lost 2 from U1", "U1 4"),
        ("U1 lost two", "U1 4"),
        ("U1 2, U2 lost 3", "U1 2, U2 9"),
        ("U1 lost 2, U2 3 left", "U1 4, U2 3"),
        ("U1 lost 2, U2 at 3", "U1 4, U2 3"),
        ("U1 lost 2, U2 6", "U1 4, U2 6"),
        ("U1, U2 and U3 destroyed", "U1 0, U2 0, U3 0"),
        ("destroyed: U1, U2", "U1 0, U2 0"),
        ("U1 and U2 lost 2 each", "U1 4, U2 10"),
        ("no losses", "U1 6, U2 12, U3 12"),
        ("Dwarves no losses", "U4 6"),
        ("U1 routed, no losses", "U1 ROUTED 6"),
        ("U1 Elite Foot Starts 6/6 Ends 4 Routed [x]", "U1 ROUTED 4"),
        ("U1 Ends _4_ Routed [✔️]", "U1 ROUTED 4"),
        ("U1 Ends 4 Routed [ ]", "U1 4"),
        ("U1 Ends 4, Routed: no", "U1 4"),
        ("U4 Flying Scouts Wizardling (garrison), 6 pts, wave 2: Starts 6/6 Ends 0", "U4 0"),
    ],
)
def test_a_roster_with_one_meaning_is_followed(fought, typed, read):
    assert fought.reads("Elves", typed) == [f"REPORT J3 {read}"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("U1 lost 2, U2 3", "Did U2 lose 3, or end at 3?"),
        ("U1 2, U2 3 casualties", "Did U1 lose 2, or end at 2?"),
        ("U1, U2 4", "a figure each"),
        ("U1 0 dead", '"U1 DESTROYED" or "U1 UNHURT"'),
        ("U1 lost", '"U1 DESTROYED", or a figure'),
        ("lost U1", '"U1 DESTROYED", or a figure'),
        ("U1 4, routed: U2 3", "Which unit routed?"),
        ("U1 4, no losses", "Who had no losses?"),
        ("Casualties were heavy", "cannot follow"),
        ("Orcs no losses", "between Elves and Dwarves"),
        ("Starts 6/6  Ends 4  Routed [x]", "cannot follow"),
        ("U1 Elite Foot, 6 pts: Starts 6/6 Ends __ Routed [ ]", "strength that it ended at"),
    ],
)
def test_a_roster_with_two_meanings_or_none_is_queried(fought, typed, reason):
    assert reason in fought.why(typed)


@pytest.mark.parametrize("typed", ["No losses would have been nice", "the rest is history"])
def test_talk_of_a_battle_is_no_report(fought, typed):
    taken = fought.check("Elves", typed)
    assert (taken.claims, taken.refused) == ([], [])


@pytest.mark.parametrize(
    "letter",
    [
        "U1 4, U2 0, the rest unharmed",
        "U1 4\nU2 destroyed, no other losses",
        "U1 4\nU2 0\nthe rest unharmed",
        "no other losses\nU2 0\nU1 4",
        "U1 4, U2 0\nREPORT J3 Elves REST UNHURT",
    ],
)
def test_the_rest_are_the_units_that_no_line_gives_a_figure(fought, letter):
    claims = fought.check("Elves", f"{letter}\nU4 6\nWINNER Elves").claims
    (open_battle,) = open_battles(fought.game, fought.state)
    fields = assess(open_battle, [Statement("Elves", claim) for claim in claims]).report.fields
    assert [fields[unit] for unit in ("U1", "U2", "U3")] == [4, 0, 12]


def test_a_word_between_two_units_is_not_taken_for_a_third(fought):
    read = fought.reads("Elves", "U1 routed 4, ouch, U2 3")
    assert read == ["REPORT J3 U1 ROUTED 4, U2 3"]


def test_we_lost_does_not_turn_a_strength_into_losses(fought):
    assert fought.reads("Elves", "U1 4. We lost") == ["REPORT J3 U1 4", "BATTLE J3 WINNER Dwarves"]


def test_the_briefings_roster_is_read_when_it_is_filled_in(fought):
    rows = [row for row in fought.briefing().splitlines() if "Ends __" in row]
    letter = "\n".join(row.removeprefix(ECHO_PREFIX).replace("__", "3") for row in rows)
    assert fought.reads("Elves", letter.replace("[ ]", "[X]", 1)) == [
        f"REPORT J3 {fate}" for fate in ("U1 ROUTED 3", "U2 3", "U3 3", "U4 3")
    ]


def test_the_briefing_teaches_only_the_word_that_every_game_uses(fought):
    assert "REPORT" not in fought.briefing()
