"""The scenario, and the draft."""

import pytest

from judge.errors import Refusal
from judge.games.kingmaker import GAME
from judge.games.kingmaker.state import Options
from judge.rules.dice import Dice
from tests.games.cases import Table
from tests.games.kingmaker.invariants import REALM


def draft(players=4):
    seats = list("ABCDEFGHIJKLM"[:players])
    return Table("kingmaker", {"order": seats}, seats=seats)


def picks(table):
    return {seat: (each["house"], *each["lords"]) for seat, each in table.position["seats"].items()}


def test_k1_the_map_incomes_and_lords_are_the_sources():
    incomes = [[REALM.places[p].income for p in REALM.places_in(area)] for area in REALM.areas]
    assert incomes == [
        [4, 3, 2, 0],
        [7, 4, 3, 0],
        [5, 3, 3, 0],
        [5, 4, 2, 0],
        [6, 4, 2, 0],
        [8, 4, 2, 0],
    ]
    assert [place.kind for place in REALM.places.values()] == ["city", "town", "port", "castle"] * 6
    assert [bishop.income for bishop in REALM.sees.values()] == [5, 6, 4, 5, 3, 6]
    number = {area: n for n, area in enumerate(REALM.areas, 1)}
    borders = [[number[other] for other in area.borders] for area in REALM.areas.values()]
    assert borders == [[2], [1, 3, 4], [2, 4, 5], [2, 3, 6], [3, 6], [4, 5]]
    assert [(lord.points // 100, number[lord.home]) for lord in REALM.lords.values()] == [
        *[(10, 6), (9, 1), (9, 2), (8, 1), (7, 5), (7, 2)],
        *[(6, 6), (5, 3), (5, 4), (4, 4), (4, 3), (4, 5)],
    ]
    assert all(50 < place.lat < 56 and -6 < place.lon < 2 for place in REALM.places.values())


@pytest.mark.parametrize("players", [3, 13])
def test_k1_four_to_twelve_play(players):
    with pytest.raises(Refusal, match=f"4 to 12 players, not {players}"):
        draft(players)


def test_k2_the_draft_order_is_rolled():
    orders = {GAME.setup(REALM, "ABCD", Options(), Dice(seed))[0].order for seed in "abcdef"}
    assert len(orders) > 1
    assert {tuple(sorted(order)) for order in orders} == {tuple("ABCD")}


def test_k2_k3_picks_go_there_and_back_and_houses_are_kept_level():
    table = draft().play(
        A="PICK Talbot, Percy, Holland FOR Lancaster",
        B="PICK Talbot, Percy, Tudor FOR Lancaster",
        C="PICK Herbert\nPICK Tudor\nDECLARE FOR Lancaster",
    )
    assert picks(table) == {
        "A": ("Lancaster", "Talbot", "Holland"),
        "B": ("York", "Percy", "Salisbury"),
        "C": ("Lancaster", "Herbert", "Tudor"),
        "D": ("York", "Warwick", "Plantagenet"),
    }
    assert "Already taken: Talbot. York was the smaller House" in table.story
    assert "Not in play: Beaufort, Stanley, Stafford and Mowbray." in table.story


@pytest.mark.parametrize(
    ("players", "counts"), [(5, [2] * 5), (7, [1, 1] + [2] * 5), (12, [1] * 12)]
)
def test_k3_second_lords_go_to_the_last_pickers_while_any_are_left(players, counts):
    assert [len(each) - 1 for each in picks(draft(players).play()).values()] == counts


def test_ruling_9_lords_start_in_their_home_countryside_with_nothing():
    position = draft().play(A="PICK Tudor").position
    assert position["phase"] == "1455M"
    assert position["whereabouts"]["Tudor"] == "countryside of Wales"
    assert set(position["treasuries"].values()) == {0}
    assert not any([*position["control"].values(), *position["bishops"].values()])


def test_a_missing_or_short_list_of_picks_is_pointed_out():
    table = draft()
    assert table.reads("A", "I pick Per and NW for York") == ["PICK Percy, Warwick FOR York"]
    assert table.check("A", "").remarks[0].kind == "missing"
    assert "number 8" in table.check("A", "PICK Percy").remarks[0].text


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('home = "Wales"', 'home = "Whales"', 'Did you mean "Wales"'),
        ('borders = ["Northern England"]', 'borders = ["Narnia"]', "which is unknown"),
        ("areas_to_win = 4", "areas_to_win = 3", "from 4 up to 6"),
        ("points = 1000", "points = 1200", "up to 1000"),
        ("[places.Windsor]", "[places.Tudor]", "cannot be told from another"),
        ("lat = 51.48", "lat = 510", "lat"),
    ],
)
def test_a_faulty_scenario_is_refused_with_the_cause(old, new, fault):
    text = GAME.scenarios["england-1455"].read_text("utf-8")
    with pytest.raises(Refusal, match=fault):
        GAME.load_scenario(text.replace(old, new))
