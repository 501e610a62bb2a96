"""Bishops, offices, ageing, victory, and the order of the year."""

import pytest

from judge.errors import Refusal
from judge.games.kingmaker import GAME
from judge.rules.dice import Dice
from tests.games.cases import Table
from tests.games.kingmaker.invariants import REALM
from tests.games.kingmaker.positions import SIEGE, fight, held, points, pounds, report, war

SIXTEEN = list(REALM.places)[:16]
FAR = {"Holland": "Carisbrooke"}


def offices(table):
    return {event.most: event.paid for event in table.told("OfficeFilled")}


def test_k4_ruling_10_the_order_of_the_year():
    table = war(
        SIEGE[0] | {"Tudor": "Cardiff"},
        SIEGE[1] | {"Holland": "Exeter"},
        treasuries={"Tudor": 1},
        dice=[1],
    )
    told = list(table.play(Tudor="MUSTER 1\nMARCH Exeter").last.events)
    told += report(table, "Exeter", None, Tudor="0%", Holland="0%").last.events
    steps = ["Mustered", "Activated", "Bled", "Starved", "Reckoned", "OfficeFilled", "Aged"]
    kinds = [kind for event in told if (kind := type(event).__name__) in steps]
    assert kinds == sorted(kinds, key=steps.index)
    assert set(kinds) == set(steps)


def test_k28_ruling_15_a_free_bishop_joins_the_first_lord_to_come_or_stay():
    table = war({"Percy": "Durham", "Stanley": "Lincoln"}, {"Talbot": "Coventry"})
    table.play(Stanley="MARCH York")
    assert held(table, "bishops") == {"Percy": ["Durham"], "Stanley": ["York"]}


def test_k28_a_bishop_does_not_join_a_second_comer_or_an_army_of_200():
    table = war(
        {"Percy": "Durham", "Stanley": "York"},
        FAR,
        bishops={"Holland": ["York"]},
        armies={"Percy": 200},
    )
    assert held(table.play(), "bishops") == {"Holland": ["York"]}


def test_ruling_15_a_pinned_lord_wins_no_bishop():
    table = war({"Percy": "Lincoln"}, {"Talbot": "Durham"}).play(Percy="MARCH Durham")
    assert held(table, "bishops") == {}


def test_k30_lords_and_bishops_die_on_15_and_their_bishops_are_free_again():
    table = war(
        {"Percy": "Bamburgh"},
        FAR,
        bishops={"Percy": ["Exeter"], "Holland": ["Durham", "York"]},
        dice=[15, 1, 16, 15, 16, 99, 99, 99, 99, 1],
    ).play()
    assert table.position["armies"] == {"Percy": 810, "Holland": 400}
    assert held(table, "bishops") == {"Holland": ["York"]}
    assert pounds(table, "Percy") == 3


def test_ruling_23_a_new_heir_and_a_free_bishop_age_too():
    table = fight("Percy", "0% KILLED", "0%", dice=[1, 1, 1, 99, 1, *[99] * 5, 1])
    assert [event.cause for event in table.told("Succeeded")] == ["battle", "age"]
    assert points(table, "Percy") == 486
    assert [event.followed for event in table.told("BishopDied")] == [None]


def test_k34_each_office_goes_to_whoever_has_most():
    table = war(
        {"Percy": "Bamburgh"},
        {"Tudor": "Cardiff", "Talbot": "Coventry"},
        control={"Percy": ["Berwick", "Sandwich"]},
        wrecked=["Berwick", "Sandwich"],
        bishops={"Talbot": ["York"]},
    ).play()
    assert offices(table) == {
        "castles": ("Percy",),
        "bishops": ("Talbot",),
        "ships": ("Tudor",),
        "ports": ("Percy",),
    }
    assert table.position["treasuries"] == {"Percy": 4 + 6, "Tudor": 8 + 2, "Talbot": 10 + 4}


def test_ruling_5_a_players_lords_count_together_and_his_first_is_paid():
    seats = {
        "Red": {"house": "York", "lords": ["Tudor", "Percy"]},
        "Blue": {"house": "Lancaster", "lords": ["Holland"]},
    }
    table = war({"Percy": "Bamburgh", "Tudor": "Harlech"}, FAR, seats=seats).play()
    assert table.position["treasuries"] == {"Tudor": 4, "Percy": 0, "Holland": 0}


@pytest.mark.parametrize(("ties", "paid"), [("nobody", ()), ("all", ("Percy", "Holland"))])
def test_ruling_5_a_tie_pays_nobody_unless_the_option_pays_all(ties, paid):
    table = war({"Percy": "Bamburgh"}, FAR, options={"office_ties": ties}).play()
    assert (offices(table)["castles"], offices(table)["ports"]) == (paid, ())


def test_k36_four_whole_areas_win_for_a_house_even_with_a_castle_besieged():
    table = war(
        SIEGE[0],
        SIEGE[1] | {"Tudor": "Cardiff"},
        control={"Talbot": SIXTEEN[:8], "Tudor": SIXTEEN[8:]},
        dice=[1],
    ).play()
    assert table.outcome.winners == ("Talbot", "Tudor")
    assert table.outcome.reason == "York holds 4 whole areas"
    assert len(table.told("Accounted")) == 3
    assert "over" in table.refusal("Tudor", "MARCH York").reason


def test_k36_ruling_10_a_castle_starved_out_that_year_denies_the_victory():
    table = war(
        SIEGE[0],
        SIEGE[1] | {"Tudor": "Cardiff"},
        control={"Tudor": [place for place in SIXTEEN if place != "Pontefract"]},
        armies={"Talbot": 200},
        dice=[1],
    ).play()
    assert table.outcome is None
    assert "For York: 15 places, with all of Northern Marches, Wales and Midlands." in table.story


@pytest.mark.parametrize(
    ("order", "winners"), [("STAY", ("Percy", "Holland")), ("MARCH York", ("Percy",))]
)
def test_ruling_25_in_a_last_year_the_house_with_more_places_wins(order, winners):
    table = war({"Percy": "Bamburgh"}, FAR, options={"last_year": 1456})
    assert table.play().outcome is None
    assert table.play(Percy=order).outcome.winners == winners


def test_ruling_25_there_is_no_last_year_unless_one_is_set():
    assert war({"Percy": "Bamburgh"}, FAR, phase="1999M").play().phase.code == "2000M"
    with pytest.raises(Refusal, match="last_year=1464"):
        Table("kingmaker", options={"last_year": 10})


def test_k39_a_rule_changed_in_the_position_applies_at_once():
    state = war({"Percy": "Bamburgh"}, FAR).state
    changed = GAME.amend(state, {"options": {"office_ties": "all"}})
    for before, paid in ((state, 0), (changed, 4)):
        after, _ = GAME.resolve(before, {}, {}, Dice("seed"))
        assert after.lord("Percy").treasury == paid
