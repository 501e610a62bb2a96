import pytest

from judge.rules.maps.geometry import Area, Geometry, some
from judge.rules.maps.scene import rectangle

ROW = Geometry(
    height=10,
    coast=(),
    areas={name: Area(rectangle(x, 0, x + 1, 1), (x, 0)) for x, name in enumerate("ABC")},
)


@pytest.mark.parametrize(
    ("names", "borders", "misfit"),
    [
        ("ABC", "AB BC", ""),
        ("ABCD", "AB BC CD", "the geometry has no outline for D"),
        ("AB", "AB", "the geometry has C, which the scenario lacks"),
        ("ABC", "AB BC AC", "A borders C in the scenario, but their outlines do not touch"),
        ("ABC", "AB", "the outlines of B and C touch, but they do not border in the scenario"),
    ],
)
def test_outlines_say_how_they_differ_from_a_board(names, borders, misfit):
    pairs = {pair for a, b in borders.split() for pair in ((a, b), (b, a))}
    assert ROW.misfit(list(names), pairs) == misfit


def test_a_long_list_of_names_is_cut_short():
    assert (some("ABCDE"), some("ABCDEF")) == ("A, B, C, D and E", "A, B, C, D and 2 more")
