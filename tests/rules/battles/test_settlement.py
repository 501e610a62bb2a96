import pytest
from msgspec.structs import replace

from judge.rules.battles.battle import Battle, Claim, Field, Report, Side
from judge.rules.battles.settlement import Statement, assess, postponements

PLAIN = Battle("ford", "Ford", Side("Percy", "Ann"), Side("Talbot", "Bob"))
BLOODY = replace(
    PLAIN,
    fields=(
        Field("percy", "Percy's losses", owner="Ann"),
        Field("talbot", "Talbot's losses", owner="Bob"),
        Field("rout", "whether it was a rout", default=False),
    ),
)
GM = None
WHOLE = {"winner": "Percy", "percy": 1, "talbot": 5}


def says(seat, act="report", battle="ford", **fields):
    return Statement(seat, Claim(battle, act, "", "", fields))


ANN_WON = says("Ann", winner="Percy")
BOB_WON = says("Bob", winner="Talbot")
ANN_LOST = says("Ann", winner="Talbot")


@pytest.mark.parametrize(
    ("talk", "status", "waiting_for"),
    [
        ([], "unreported", ("Ann", "Bob")),
        ([says("Ann", battle="other", winner="Percy")], "unreported", ("Ann", "Bob")),
        ([ANN_WON], "unanswered", ("Bob",)),
        ([ANN_WON, says("Ann", "agree")], "unanswered", ("Bob",)),
        ([says("Bob", "agree"), ANN_WON], "unanswered", ("Bob",)),
        ([ANN_WON, BOB_WON], "disputed", ()),
        ([ANN_WON, says("Bob", "dispute")], "disputed", ()),
        ([ANN_WON, says("Bob", "agree"), says("Ann", winner="draw")], "disputed", ()),
        ([says("Ann", "dice")], "unreported", ("Bob",)),
        ([says("Ann", "dice"), says("Bob", "dice")], "dice", ()),
        ([says("Ann", "dice"), ANN_WON, says("Bob", "dice")], "unanswered", ("Bob",)),
        ([ANN_WON, BOB_WON, says("Ann", "dice"), says("Bob", "dice")], "dice", ()),
        ([ANN_WON, BOB_WON, says(GM, "dice")], "dice", ()),
    ],
)
def test_where_an_open_battle_stands(talk, status, waiting_for):
    standing = assess(PLAIN, talk)
    assert (standing.status, standing.waiting_for) == (status, waiting_for)


@pytest.mark.parametrize(
    ("talk", "winner", "how"),
    [
        ([ANN_WON, says("Bob", "agree")], "Percy", "agreed"),
        ([ANN_WON, says("Bob", winner="Percy")], "Percy", "agreed"),
        ([ANN_WON, BOB_WON, ANN_LOST], "Talbot", "agreed"),
        ([ANN_WON, says("Bob", "dispute"), says("Bob", "agree")], "Percy", "agreed"),
        ([ANN_WON, says("Bob", "dispute"), says("Bob", winner="Percy")], "Percy", "agreed"),
        ([ANN_WON, BOB_WON, says("Bob", "dispute"), says("Ann", "agree")], "Talbot", "agreed"),
        ([ANN_WON, BOB_WON, says("Bob", "dispute"), ANN_LOST], "Talbot", "agreed"),
        ([ANN_WON, says("Ann", "concede")], "Talbot", "conceded"),
        ([says("Bob", "concede"), says("Ann", "concede")], "Percy", "conceded"),
        ([ANN_WON, BOB_WON, says(GM, winner="draw")], "draw", "ruled"),
        ([says("Ann", "concede"), says(GM, winner="Percy")], "Percy", "ruled"),
        ([says(GM, "dice"), says(GM, winner="Percy")], "Percy", "ruled"),
    ],
)
def test_what_settles_a_battle(talk, winner, how):
    standing = assess(PLAIN, talk)
    assert (standing.status, standing.report) == ("settled", Report({"winner": winner}, how))


@pytest.mark.parametrize("again", [ANN_WON, says("Ann", "agree")])
def test_a_reporter_cannot_wave_the_other_sides_dispute_away(again):
    assert assess(PLAIN, [ANN_WON, says("Bob", "dispute"), again]).status == "disputed"
    agreed = [ANN_WON, says("Bob", "agree")]
    assert assess(PLAIN, [*agreed, says("Bob", "dispute"), again]).status == "disputed"


def test_to_grant_the_winner_does_not_end_a_dispute_about_the_rest():
    talk = [says("Ann", **WHOLE), says("Bob", "dispute"), says("Bob", winner="Percy")]
    assert assess(BLOODY, talk).status == "disputed"


def test_an_unanswered_report_is_ready_to_stand_with_its_defaults():
    report = assess(BLOODY, [says("Ann", **WHOLE)]).report
    assert report == Report(WHOLE | {"rout": False}, "unanswered")


def test_reports_merge_field_by_field_and_own_losses_need_no_confirming():
    talk = [says("Ann", winner="Percy", percy=1)]
    standing = assess(BLOODY, talk)
    assert (standing.status, standing.missing) == ("incomplete", ("Talbot's losses",))
    talk.append(says("Bob", winner="Percy", talbot=5))
    assert assess(BLOODY, talk).report == Report(WHOLE | {"rout": False}, "agreed")


def test_a_fact_added_after_agreement_needs_a_new_answer():
    talk = [says("Ann", **WHOLE), says("Bob", "agree"), says("Ann", rout=True)]
    assert assess(BLOODY, talk).waiting_for == ("Bob",)


def test_a_side_that_corrects_its_own_losses_is_not_in_dispute():
    talk = [says("Ann", **WHOLE), says("Bob", talbot=2)]
    found = assess(BLOODY, talk)
    assert (found.status, found.waiting_for) == ("unanswered", ("Ann",))
    assert found.report.fields["talbot"] == 2
    assert assess(BLOODY, [*talk, says("Ann", "agree")]).status == "settled"
    assert assess(BLOODY, [*talk, says("Ann", talbot=5)]).status == "disputed"
    after_agreement = [says("Ann", **WHOLE), says("Bob", "agree"), says("Ann", percy=3)]
    assert assess(BLOODY, after_agreement).report.fields["percy"] == 3
    assert assess(BLOODY, after_agreement).status == "settled"


@pytest.mark.parametrize(
    "ending",
    [
        [says(GM, "dice")],
        [says(GM, winner="Percy")],
        [says("Ann", "dice"), says("Bob", "dice")],
        [says("Bob", "dispute"), says(GM, "dice")],
    ],
)
def test_an_agreed_winner_is_never_diced_away(ending):
    found = assess(BLOODY, [ANN_WON, says("Bob", "agree"), *ending])
    assert (found.status, found.report.winner) == ("settled", "Percy")
    assert found.missing == ("Percy's losses", "Talbot's losses")


def test_dice_decide_a_winner_whom_only_one_side_named_and_the_other_disputed():
    assert assess(BLOODY, [ANN_WON, says("Bob", "dispute"), says(GM, "dice")]).status == "dice"


def test_one_side_asking_for_dice_leaves_the_other_time_to_give_its_figures():
    agreed = [ANN_WON, says("Bob", "agree")]
    assert assess(BLOODY, [*agreed, says("Ann", "dice")]).waiting_for == ("Bob",)
    assert assess(BLOODY, [*agreed, says("Bob", talbot=2), says("Ann", "dice")]).status == "settled"


def test_the_gm_need_rule_only_on_the_field_in_conflict():
    talk = [says("Bob", talbot=2), says("Ann", **WHOLE)]
    assert assess(BLOODY, talk).status == "disputed"
    assert assess(BLOODY, [*talk, says(GM, winner="Percy")]).missing == ("Talbot's losses",)
    ruled = assess(BLOODY, [*talk, says(GM, talbot=3)]).report
    assert ruled == Report(WHOLE | {"talbot": 3, "rout": False}, "ruled")


def test_conceding_does_not_escape_losses_already_reported():
    fought = assess(BLOODY, [says("Ann", **WHOLE), says("Bob", "concede")])
    assert fought.report == Report(WHOLE | {"rout": False}, "conceded")
    unfought = assess(BLOODY, [says("Bob", "concede")])
    assert unfought.report == Report({"winner": "Percy", "rout": False}, "conceded")


def test_a_caretaker_counts_as_asking_for_dice():
    assert assess(PLAIN, [], ["Bob"]).waiting_for == ("Ann",)
    assert assess(PLAIN, [says("Ann", "dice")], ["Bob"]).status == "dice"


@pytest.mark.parametrize(
    ("askers", "granted"),
    [("Ann Ann", 0), ("Ann Bob", 1), ("Ann Ann Bob Bob", 1), ("Ann Bob Bob Ann", 2)],
)
def test_each_postponement_needs_both_sides(askers, granted):
    talk = [says(seat, "postpone") for seat in askers.split()]
    assert postponements(PLAIN, [*talk, says("Bob", "postpone", battle="other")]) == granted
    assert assess(PLAIN, talk).status == "unreported"
