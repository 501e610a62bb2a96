"""Sheets, shown with Heptarchy's orders."""

from unittest.mock import Mock

import pytest

from judge.rules.orders import Reading
from judge.rules.sheet import MOST_ENTRIES, MOST_REFUSALS, Cancel, on_file, read_lines, take
from tests.games.dragon_king.positions import War
from tests.games.heptarchy.positions import board, clash_at_cambridge
from tests.games.kingmaker.positions import war
from tests.games.napoleonic import positions as napoleonic

FALL = board("F651M", Anglia="A London, A Oxford, A The Downs, F Dover")
WINTER = board("W651A", Anglia="A Essex")
SHEET = [
    "A London - Essex",
    "A Oxford S A The Downs - Cotswold",
    "A The Downs - Cotswold",
    "BUILD A Oxford",
    "BUILD F London",
]


def send(table, *letters, seat="Anglia"):
    """The last letter as taken. The stored filings must give the same sheet."""
    view = table.view(seat)
    sheet, filings = table.game.standing(view), []
    for letter in letters:
        readings = [
            reading
            for line in letter
            for reading in (
                [Reading(line, (Cancel(line.removeprefix("CANCEL ")),))]
                if line.startswith("CANCEL ")
                else read_lines(table.game, view, [line])
            )
        ]
        taken = take(table.game, view, sheet, readings)
        sheet = taken.sheet
        filings.append(taken.filing)
    assert on_file(table.game, view, filings).orders == sheet
    return taken


def texts(taken):
    return [order.text for order in taken.sheet]


def test_a_later_order_replaces_the_units_earlier_one_and_goes_last():
    taken = send(FALL, SHEET, ["A London H"])
    assert texts(taken) == [*SHEET[1:], "A London STAND"]
    assert taken.readings[0].notes == ("No longer on file: A London - Essex.",)


def test_a_bad_line_spoils_neither_its_letter_nor_the_order_on_file():
    taken = send(FALL, SHEET, ["A London - York", "hello", "F Dover H"])
    assert texts(taken) == [*SHEET, "F Dover STAND"]
    assert [reading.typed for reading in taken.refused] == ["A London - York"]


def test_a_letter_replaces_only_the_lists_that_it_mentions():
    taken = send(FALL, [*SHEET, "REMOVE F Dover"], ["BUILD A Dover", "BUILD A London"])
    assert texts(taken) == [*SHEET[:3], "REMOVE F Dover", "BUILD A Dover", "BUILD A London"]


def test_a_resent_letter_changes_nothing_and_reports_no_loss():
    taken = send(FALL, SHEET, SHEET)
    assert texts(taken) == SHEET
    assert not any("No longer" in note for reading in taken.readings for note in reading.notes)


@pytest.mark.parametrize(
    ("words", "gone"),
    [
        ("ALL", SHEET),
        ("all my orders", SHEET),
        ("a lon to ess", SHEET[:1]),
        ("London", SHEET[:1]),
        ("the army in Oxford", SHEET[1:2]),
        ("A The Downs", SHEET[2:3]),
        ("London's move", SHEET[:1]),
        ("the move of The Downs", SHEET[2:3]),
        ("Oxford’s support", SHEET[1:2]),
        ("London's build", SHEET[4:]),
        ("builds", SHEET[3:]),
        ("build London", SHEET[4:]),
    ],
)
def test_cancel_withdraws_the_orders_that_it_describes(words, gone):
    assert texts(send(FALL, SHEET, [f"CANCEL {words}"])) == [o for o in SHEET if o not in gone]


@pytest.mark.parametrize("words", ["F Dover", "that", "A Essex", "A London - Sussex", "my order"])
def test_a_cancel_that_fits_nothing_is_refused(words):
    taken = send(FALL, SHEET, [f"CANCEL {words}"])
    assert texts(taken) == SHEET
    assert "No order on file fits" in taken.refused[0].problem.reason


@pytest.mark.parametrize("words", ["F Dover", "Oxford's move", "my move"])
def test_a_cancel_that_fits_nothing_lists_the_orders_and_suggests_none(words):
    (refused,) = send(FALL, SHEET, [f"CANCEL {words}"]).refused
    assert all(f'"{order}"' in refused.problem.reason for order in SHEET)
    assert refused.problem.suggestion is None


def test_a_move_is_cancelled_whatever_the_game_calls_it():
    table = war({"Percy": "Lincoln"}, {"Talbot": "Coventry"})
    taken = send(table, ["MUSTER 0", "MARCH York"], ["CANCEL Percy's move"], seat="Percy")
    assert texts(taken) == ["Percy: MUSTER 0"]
    table = War("Elves Red I3: Scouts")
    assert texts(send(table, ["MOVE Red J3"], ["CANCEL Red's move"], seat="Elves")) == []


def test_a_cancel_that_fits_two_units_is_queried():
    table = board(Anglia="A Norwich, A Northumberland")
    taken = send(table, ["A Norwich H", "A Northumberland H"], ["CANCEL Nor"])
    assert len(taken.sheet) == 2
    assert taken.refused[0].problem.reason.startswith("Which order?")


def test_a_standing_order_starts_the_sheet_and_can_be_cancelled():
    table = clash_at_cambridge(anglia="RETREAT Cambridge TO Essex")
    assert texts(send(table, [])) == ["RETREAT Cambridge TO Essex"]
    assert texts(send(table, ["CANCEL retreat"])) == []


def test_an_order_that_the_whole_sheet_cannot_bear_is_refused_and_not_filed():
    taken = send(WINTER, ["BUILD A Oxford", "BUILD A London", "BUILD F Dover"])
    assert list(taken.filing) == texts(taken) == ["BUILD A Oxford", "BUILD A London"]
    (refused,) = taken.refused
    assert (refused.typed, refused.problem.reason) == (
        "BUILD F Dover",
        "You build only 2 this Winter.",
    )
    assert taken.remarks == ()


@pytest.mark.parametrize("count", [MOST_ENTRIES, 2000])
def test_a_letter_of_orders_that_cannot_be_borne_costs_few_reviews(count):
    table = napoleonic.board(France={"Paris": "Napoleon, 2"})
    view, game = table.view("France"), Mock(wraps=table.game)
    (build,) = read_lines(table.game, view, ["BUILD 1 DIVISION AT Paris"])
    few = take(table.game, view, [], [build] * 10)
    many = take(game, view, [], [build] * count)
    assert game.review.call_count <= MOST_REFUSALS + 2 + count.bit_length()
    assert few.sheet
    assert few.refused
    assert many.sheet == few.sheet
    assert len(many.refused) == count - len(many.sheet)
    assert many.remarks == few.remarks


def test_each_of_the_first_refusals_has_its_own_reason():
    taken = send(WINTER, ["BUILD A Oxford", "BUILD A London", *["BUILD F Dover"] * MOST_REFUSALS])
    reasons = [reading.problem.reason for reading in taken.refused]
    assert reasons == ["You build only 2 this Winter."] * MOST_REFUSALS


def test_orders_past_a_letters_limit_are_refused_and_its_chat_is_not():
    taken = send(FALL, [*["A London H"] * MOST_ENTRIES, "hello", "F Dover H", "CANCEL ALL"])
    assert texts(taken) == ["A London STAND"]
    assert [reading.typed for reading in taken.refused] == ["F Dover H", "CANCEL ALL"]
    assert str(MOST_ENTRIES) in taken.refused[0].problem.reason


def test_a_battle_report_is_a_claim_and_stays_off_the_sheet():
    taken = send(clash_at_cambridge(), ["BATTLE Cambridge WINNER Anglia"])
    assert (taken.sheet, taken.filing) == ((), ())
    assert [claim.fields for claim in taken.claims] == [{"winner": "Anglia"}]
