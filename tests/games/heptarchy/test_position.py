import json

import pytest

from judge.errors import Refusal
from tests.games.cases import Table
from tests.games.heptarchy.positions import board, points, units, won_by
from tests.games.manuals import examples

BOTH = {"Anglia": ["A Cambridge"], "Mercia": ["A Cambridge"]}


def battle(space="Cambridge", attacker="Anglia", defender="Mercia"):
    return {"space": space, "attacker": {"kingdom": attacker}, "defender": {"kingdom": defender}}


def test_a_position_is_sorted_in_full_names_and_leaves_out_empty_seats():
    table = board("f652m", welsh="f stanraer, a Cotswald", centres={"Wales": "York, Scillies"})
    assert table.position == {
        "phase": "F652M",
        "units": {"Wales": ["A Cotswold", "F Stranraer"]},
        "centres": {"Wales": ["Scillonia", "York"]},
        "dislodged": {},
    }


def test_a_key_left_out_keeps_its_value():
    assert board("F660M").position == board().position | {"phase": "F660M"}


def test_the_manuals_position_is_shown_as_given_and_can_be_played():
    (text,) = examples("heptarchy", "json")
    table = Table("heptarchy", json.loads(text))
    assert table.position == json.loads(text)
    assert points(table) == {"Cambridge": (8, 6)}
    assert "A Oxford" in units(table.play(Anglia=won_by("Mercia")).play(), "Anglia")


def test_a_unit_placed_where_it_cannot_retreat_is_destroyed():
    table = Table("heptarchy", {"phase": "S651R", "dislodged": {"Wales": ["A Isle of Man"]}})
    assert "is destroyed" in table.play(Wales="Oh dear").story


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"phase": "W651M"}, "one like S651M"),
        ({"phase": "S651A"}, "one like S651M"),
        ({"unit": {}}, 'Did you mean "units"'),
        ({"units": {"Anglia": "A London"}}, "a list was expected"),
        ({"units": {"Wessex": []}}, 'no power called "Wessex"'),
        ({"units": {"Anglia": ["London"]}}, "Write A or F"),
        ({"units": {"Anglia": ["A Londn"]}}, 'Did you mean "London"'),
        ({"units": {"Anglia": ["F Oxford"]}}, "no fleet can stand there"),
        ({"units": BOTH}, "too many units or battles in Cambridge"),
        ({"centres": {"Anglia": ["Essex"]}}, "has no city"),
        ({"centres": {"Anglia": ["York"], "Wales": ["York"]}}, "listed twice"),
        ({"dislodged": {"Anglia": ["A Essex"]}}, "no unit can be dislodged in S651M"),
        ({"phase": "S651R", "dislodged": BOTH}, "only one unit can be dislodged from Cambridge"),
        ({"units": BOTH, "battles": [battle()]}, "not a phase of battles"),
        ({"phase": "S651B", "battles": [battle()]}, "needs a unit of Anglia's"),
        ({"phase": "S651B", "battles": [battle("London", defender="Anglia")]}, "two different"),
        ({"phase": "S651B", "battles": [battle("The Wash")]}, "diced at once"),
        ({"phase": "S651B", "units": BOTH, "battles": [battle()] * 2}, "too many units or battles"),
    ],
)
def test_a_faulty_position_is_refused(position, reason):
    with pytest.raises(Refusal, match=reason):
        Table("heptarchy", position)


def test_the_manuals_scenario_can_be_played(tmp_path):
    (text,) = examples("heptarchy", "toml")
    (tmp_path / "narrow.toml").write_text(text)
    table = Table("heptarchy", scenario=str(tmp_path / "narrow.toml"))
    table.play(Kent="A can - dov", Francia="F bou - narrow")
    assert table.position["units"] == {"Francia": ["F Narrow Sea"], "Kent": ["A Dover"]}
