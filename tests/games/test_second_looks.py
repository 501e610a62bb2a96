"""Words that only look like an order, and corrections that come some lines after theirs."""

import re

import pytest

from judge.rules.prose.letter import Addressee, read_letter
from tests.games.cases import Table

SIDES = ("Royalists", "Patriots")


@pytest.fixture(scope="module")
def draft():
    return Table("kingmaker", seats=["Red", "Blue", "Green", "Gold", "Black", "White", "Purple"])


@pytest.fixture(scope="module")
def muster():
    return Table("dragon-king", seats=["Elves", "Dwarves", "Orcs", "Undead"])


@pytest.fixture(scope="module")
def battle():
    return Table("alto-peru", seats=SIDES)


@pytest.mark.parametrize("typed", ["Talbot is the favourite", "Percy is top", "Go Lancaster"])
def test_an_opinion_or_a_cheer_picks_nothing(draft, typed):
    assert draft.asks("Red", typed)


def test_the_writers_own_favourite_is_his_pick(draft):
    assert draft.reads("Red", "Talbot is my favourite\nYork it is") == ["PICK Talbot FOR York"]


@pytest.mark.parametrize(
    "correction",
    ["make it 2 foot, they are not painted", "only 2 of the foot", "On reflection fewer foot"],
)
def test_a_vague_correction_unsettles_an_order_some_lines_above(muster, correction):
    taken = muster.check("Elves", f"ALLY Orcs\n3 heavy foot for Red\nLOOT NO\n{correction}")
    assert "ALLY Orcs" in taken.filing
    assert not any("Heavy Foot" in text for text in taken.filing)


def test_a_recount_is_not_added_to_the_first_count(muster):
    taken = muster.check("Elves", "3 heavy foot for Red\nLOOT NO\nactually 2 heavy foot for Red")
    assert taken.filing == ("LOOT NO", "BUILD 2 Heavy Foot FOR Red")
    assert taken.refused


@pytest.mark.parametrize("typed", ["Friends with the Dwarves, haha", "Allied with the Dwarves"])
def test_a_remark_on_a_friendship_is_no_alliance(muster, typed):
    assert muster.asks("Elves", typed)


@pytest.mark.parametrize("typed", ["I will lose 5", "I lost. 5 elements"])
def test_a_forecast_or_a_result_is_not_filed_as_losses(battle, typed):
    assert battle.asks("Royalists", typed)


def test_a_battle_can_be_given_up_with_an_excuse(battle):
    assert battle.reads("Royalists", "He gets this game, I am away") == ["BATTLE 1 CONCEDE"]
    assert battle.asks("Royalists", "The battle is his, I can't get a table")


def test_losses_told_apart_make_one_line_and_canonical_ones_stay(battle):
    lines = ["LOSSES Royalists 2", "LOSSES Patriots 6"]
    assert battle.reads("Royalists", "\n".join(lines)) == lines
    assert battle.reads("Royalists", "I lost 2. He lost 6.") == ["LOSSES Royalists 2 Patriots 6"]


@pytest.mark.parametrize(
    ("more", "line"), [("", "LOSSES Royalists 3 Patriots 6"), ("AGREE", "LOSSES Royalists 3")]
)
def test_a_corrected_figure_keeps_the_rest_of_its_line_unless_that_is_stale(battle, more, line):
    claims = battle.check("Royalists", f"LOSSES Royalists 2 Patriots 6\n{more}").claims
    to = Addressee(battle.game, battle.state, "Royalists", battle.view("Royalists"), (), 1, claims)
    assert [e.text for each in read_letter(to, ["I lost 3"]) for e in each.entries] == [line]


@pytest.mark.parametrize("line", ["ACTION TAKE ELSE FORCE", "ACTION SEIZE ELSE TAKE ELSE NONE"])
def test_the_meaning_of_an_action_with_choices_can_be_sent_back(battle, line):
    (order,) = battle.check("Royalists", line).sheet
    assert battle.reads("Royalists", order.meaning) == [line]


def test_a_pace_is_not_passed_over():
    assert Table("heptarchy").asks("Mercia", "Nottingham to Sheffield at a stroll")


@pytest.mark.parametrize(("game", "seat"), [("diplomacy", "Turkey"), ("heptarchy", "Wales")])
def test_the_examples_in_a_refusal_are_the_seats_own(game, seat):
    table = Table(game)
    examples = re.findall('"(.+?)"', table.refusal(seat, "BUILD BUILD").reason.split("like")[1])
    assert [table.reads(seat, line) for line in examples] == [[line] for line in examples] != []
