import pytest

from judge.errors import Refusal
from judge.rules.armies.board import Board, Unit

TEXT = """
title = "Two shores"
first_year = 800
powers.Norland.units = ["A Aldmoor"]
powers.Sudmark.units = ["F Elmsey"]
inland.Aldmoor = {city = true, armies = ["Carrow"]}
coast.Carrow = {aliases = ["Carr"], armies = ["Aldmoor"], fleets = ["Kelp Sea"]}
coast.Elmsey = {city = true, fleets = ["Kelp Sea"]}
sea."Kelp Sea" = {fleets = ["Elmsey", "carr"]}
"""


def test_a_board_knows_its_borders_homes_and_distances():
    board = Board(TEXT)
    assert board.reach("F", "Kelp Sea") == ("Carrow", "Elmsey")
    assert board.borders("Carrow") == ("Aldmoor", "Kelp Sea")
    assert board.homes("Sudmark") == {"Elmsey": "F"}
    assert board.distances("F", ["Elmsey", "Aldmoor"]) == {"Elmsey": 0, "Kelp Sea": 1, "Carrow": 2}
    assert board.unit(board.power("norland"), "f CARR") == Unit("Norland", "Carrow", "F")


@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [
        ('"Two shores"', "Two shores", "not valid TOML"),
        ('title = "Two shores"', "", "title is missing"),
        ("800", "0", "a whole number from 1 up to 9000"),
        ("aliases", "alias", 'Did you mean "aliases"'),
        ('armies = ["Carrow"]', 'armies = ["Carow"]', 'borders of Aldmoor, .* "Carow". Did you'),
        ('armies = ["Carrow"]', 'armies = ["Carrow", "Kelp Sea"]', "Kelp Sea is listed under"),
        ('armies = ["Carrow"]', 'armies = ["Carrow", "Aldmoor"]', "lists itself"),
        ('armies = ["Carrow"]', 'armies = ["Carrow"], fleets = ["Carrow"]', "cannot go there"),
        ('["Carr"]', '["Elmsey"]', "cannot be told from another"),
        ("coast.Elmsey", "coast.Aldmoor", "cannot be told from another"),
        ("powers.Sudmark", "powers.NORLAND", "cannot be told from another"),
        ('powers.Sudmark.units = ["F Elmsey"]', "", "at least two powers"),
        ('["F Elmsey"]', "[]", "Sudmark has no starting unit"),
        ("F Elmsey", "Elmsey", "Write A or F"),
        ("F Elmsey", "F Aldmoor", "no fleet can stand there"),
        ("F Elmsey", "F Carrow", "needs city = true"),
        ("F Elmsey", "A Aldmoor", "two units start in Aldmoor"),
        ("{fleets", "{city = true, fleets", "cannot have a city"),
    ],
)
def test_a_faulty_board_is_refused_with_the_cause(right, wrong, reason):
    with pytest.raises(Refusal, match=reason):
        Board(TEXT.replace(right, wrong))
