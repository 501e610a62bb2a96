"""Taking back a march or a voyage."""

import pytest

from judge.games.napoleonic import GAME
from judge.rules.sheet import on_file
from tests.games.napoleonic.positions import at, board, told, where, why


def camp():
    return board(France={"Metz": "Davout, Murat, 4", "Paris": "Soult, 2", "Brest": "2s"})


@pytest.mark.parametrize(
    "typed",
    ["HOLD Davout", "Davout: hold", "Davout stays in Metz", "Davout stays put", "stand Davout"],
)
def test_a_general_is_told_to_stay_in_many_words(typed):
    assert camp().reads("France", typed) == ["France: HOLD Davout"]


def test_a_hold_in_a_later_letter_takes_his_march_off_the_sheet():
    t = camp()
    letters = ["MOVE Davout Ulm THEN OCCUPY\nMOVE Soult Dijon", "Davout stays put"]
    sheet = on_file(
        GAME, t.view("France"), [t.check("France", each).filing for each in letters]
    ).orders
    assert [order.words for order in sheet] == ["MOVE Soult Dijon", "HOLD Davout"]


def test_a_hold_in_the_same_letter_takes_back_the_march_and_what_was_to_follow():
    letter = "MOVE Davout Ulm THEN OCCUPY\nMOVE Soult Dijon\nDavout stays put"
    t = camp()
    said = " ".join(remark.text for remark in t.check("France", letter).remarks)
    assert "MOVE Davout Ulm is not carried out" in said
    assert "spends 1: 1 for MOVE Soult Dijon." in said
    t.play(France=letter)
    assert (where(t, "Davout"), where(t, "Soult")) == ("Metz", "Dijon")
    assert (t.position["occupied"], told(t, "Halted")) == ({}, [])


def test_a_march_after_a_hold_is_carried_out():
    letter = "MOVE Davout Ulm\nHOLD Davout\nMOVE Davout Mainz"
    assert any("gives way" in remark.text for remark in camp().check("France", letter).remarks)
    assert where(camp().play(France=letter), "Davout") == "Mainz"


def test_a_hold_leaves_an_order_that_needs_no_march():
    t = camp().play(France="Davout OCCUPY Ulm\nDavout stays in Metz")
    assert t.position["occupied"] == {"Ulm": "France"}


def test_a_fleet_is_kept_in_port():
    t = camp().play(France="Brest fleet to Biscay\nBrest fleet stays")
    assert at(t, "France", "Brest")["squadrons"] == 2
    assert camp().reads("France", "France: HOLD FLEET AT Brest") == ["France: HOLD FLEET AT Brest"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Davout stays in Ulm", "Davout is at Metz, not Ulm"),
        ("MOVE Davout WITH Murat Ulm\nMurat stays", "Send that again without him"),
        ("HOLD Charles", "no general of yours"),
        ("HOLD FLEET AT Toulon", "no fleet at Toulon"),
    ],
)
def test_a_hold_that_cannot_be_obeyed_is_refused(typed, reason):
    assert reason in why(camp(), "France", typed)
