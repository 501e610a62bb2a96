from fractions import Fraction
from itertools import product

import pytest

from judge.campaign.core.options import split_options
from judge.rules.dice import LoadedDice
from judge.rules.play import open_battles
from tests.games.alto_peru.positions import SIDES, campaign, fight, pair
from tests.games.cases import Table

OLD_RULE = {"victory": "tokens"}


def test_p1_ruling_2_two_tokens_each_two_uncontrolled_and_no_demoralisation():
    table = Table("alto-peru")
    assert (pair(table, "tokens"), table.position["uncontrolled"]) == ((2, 2), 2)
    assert pair(table, "demoralisation") == (0, 0)
    assert (table.phase.code, table.phase.awaited) == ("B1", SIDES)


def test_p2_only_the_winner_acts_and_only_once():
    table = fight(campaign("B1"), (6, 3), "TAKE", winner="Patriots", patriots="SEIZE\nTAKE")
    assert (pair(table, "tokens"), table.phase.code) == ((2, 3), "B2")


@pytest.mark.parametrize(
    ("action", "roll", "tokens", "uncontrolled"),
    [
        pytest.param("NONE", 1, (2, 2), 2, id="p2 may pass"),
        pytest.param("TAKE", 6, (3, 2), 1, id="p3"),
        pytest.param("FORCE", 4, (2, 1), 3, id="p4 edge 5 success"),
        pytest.param("FORCE", 5, (2, 2), 2, id="p4 edge 5 failure"),
        pytest.param("SEIZE", 2, (3, 1), 2, id="p5 edge 6 success"),
        pytest.param("SEIZE", 3, (2, 2), 2, id="p5 edge 6 failure"),
    ],
)
def test_p3_p4_p5_the_three_actions(action, roll, tokens, uncontrolled):
    table = campaign("A1", dice=[roll]).play(Royalists=f"ACTION {action}")
    assert (pair(table, "tokens"), table.position["uncontrolled"]) == (tokens, uncontrolled)


def test_p6_under_the_older_rule_the_last_token_ends_the_campaign():
    table = campaign("A2", tokens=(2, 1), dice=[4], options=OLD_RULE).play(Royalists="FORCE")
    assert table.outcome.winners == ("Royalists",)
    assert "The Patriots have no tokens left." in table.story


def test_p6_the_older_rule_has_no_proclamations():
    table = campaign("A2", tokens=(4, 1), options=OLD_RULE)
    assert "no proclamations" in table.refusal("Royalists", "PROCLAIM").reason
    assert "PROCLAIM" not in table.page("guide", "Royalists") + table.page("wanted", "Royalists")
    assert table.play(Royalists="TAKE").phase.code == "B3"


def test_p7_a_destroyed_army_has_twelve_elements_again():
    table = fight(campaign("B1"), (0, 12), "TAKE")
    assert "12 elements a side" in table.page("briefing", "Royalists")
    assert table.reads("Patriots", "LOSSES Patriots 12") == ["LOSSES Patriots 12"]


@pytest.mark.parametrize(
    ("before", "losses", "after"),
    [
        pytest.param((1, 0), (1, 4), (0, 1), id="p8 edge 2"),
        pytest.param((3, 0), (1, 6), (1, 2), id="edge 3"),
        ((3, 3), (5, 6), (2, 4)),
        ((3, 3), (4, 6), (2, 4)),
        ((3, 3), (3, 6), (1, 4)),
        ((3, 3), (2, 6), (1, 4)),
        ((3, 3), (0, 12), (1, 5)),
        pytest.param((0, 9), (0, 6), (0, 11), id="ruling 2 no cap"),
    ],
)
def test_p8_p9_the_difference_in_losses_moves_demoralisation(before, losses, after):
    assert pair(fight(campaign(demoralisation=before), losses), "demoralisation") == after


@pytest.mark.parametrize(
    ("rolls", "points"), [([2, 3], (4, 6)), ([3, 2], (6, 4)), ([1, 2], (4, 4))]
)
def test_p10_p11_edge_1_a_roll_within_demoralisation_lowers_the_break_point(rolls, points):
    table = campaign("A1", demoralisation=(2, 2), dice=rolls).play(Royalists="TAKE")
    assert pair(table, "break_points") == points


def test_p12_only_the_winner_proclaims():
    table = fight(campaign(tokens=(1, 4), dice=[1]), (5, 6), "TAKE", patriots="PROCLAIM")
    assert (table.outcome, pair(table, "proclamations")) == (None, (0, 0))


def test_p13_ruling_8_edge_8_no_proclamation_after_the_first_battle():
    table = fight(campaign("B1", dice=[1]), (0, 6), "TAKE\nPROCLAIM", refusals=1)
    assert "first battle" in table.last.problems[0].reason
    assert (table.phase.code, pair(table, "proclamations")) == ("B2", (0, 0))
    assert fight(table, (0, 6), "TAKE").phase.code == "P2"


def test_p14_capital_counts_the_enemys_demoralisation_and_ones_own_proclamations():
    table = campaign("P4", tokens=(4, 1), demoralisation=(7, 3), proclamations=(2, 5))
    assert (
        "capital is 4: 4 tokens + 3 enemy demoralisation - 1 enemy token"
        " - 2 earlier proclamations = 4."
    ) in table.page("wanted", "Royalists")


def test_p15_p16_edge_7_a_six_always_fails_and_costs_one_next_time():
    table = campaign("P2", tokens=(4, 1), demoralisation=(0, 4), dice=[6])
    table.play(Royalists="PROCLAIM")
    assert "capital of 7. They need 1 to 5 and roll 6: failure, as a 6 always is." in table.story
    assert (table.outcome, table.phase.code) == (None, "B3")
    assert "- 1 earlier proclamation = 6" in fight(table, (4, 4), "ACTION NONE").story


def test_ruling_1_losing_every_token_does_not_end_the_campaign():
    table = campaign("A2", tokens=(2, 1), dice=[1]).play(Royalists="FORCE\nNO PROCLAMATION")
    assert (pair(table, "tokens"), table.phase.code) == ((2, 0), "B3")


def test_ruling_3_demoralisation_and_the_action_both_come_before_the_proclamation():
    table = fight(campaign(dice=[2, 4]), (0, 6), "PROCLAIM\nSEIZE")
    assert "3 tokens + 2 enemy demoralisation - 1 enemy token" in table.story
    assert table.outcome.winners == ("Royalists",)


@pytest.mark.parametrize("losses", [(4, 4), (5, 4)])
def test_ruling_4_edge_4_a_costly_victory_gives_an_action_but_no_demoralisation(losses):
    table = fight(campaign(demoralisation=(2, 1)), losses, "TAKE")
    assert (pair(table, "demoralisation"), pair(table, "tokens")) == ((2, 1), (3, 2))


def test_ruling_5_a_draw_changes_nothing_but_counts_as_a_battle():
    table = campaign("B1", demoralisation=(1, 1))
    fight(table, (0, 5), "TAKE", winner=None, patriots="TAKE")
    assert (pair(table, "demoralisation"), pair(table, "tokens")) == ((1, 1), (2, 2))
    assert fight(table, (0, 5), "TAKE").phase.code == "P2"


def test_ruling_6_withdrawal_is_defeat_with_the_actual_losses():
    table = campaign().play(Patriots="We withdraw\nLOSSES Royalists 0 Patriots 2")
    assert (table.position["winner"], pair(table, "demoralisation")) == ("Royalists", (0, 1))


def test_ruling_6_a_battle_conceded_unfought_has_no_losses():
    table = campaign().play(Patriots="CONCEDE")
    assert (table.phase.code, pair(table, "demoralisation")) == ("A2", (0, 0))


def test_ruling_7_edge_9_an_impossible_action_falls_to_the_next_choice():
    table = campaign("A1", tokens=(3, 3), dice=[1]).play(Royalists="ACTION TAKE ELSE FORCE")
    assert (pair(table, "tokens"), table.position["uncontrolled"]) == ((3, 2), 1)
    assert "There is no token to TAKE" in table.story


def test_ruling_7_a_failed_roll_does_not():
    table = campaign("A1", dice=[3]).play(Royalists="ACTION SEIZE ELSE TAKE")
    assert (pair(table, "tokens"), table.phase.code) == ((2, 2), "B2")


def test_ruling_8_a_proclamation_without_capital_is_not_counted():
    table = fight(campaign(), (4, 4), "ACTION NONE\nPROCLAIM")
    assert "That is below 1" in table.story
    assert (table.phase.code, pair(table, "proclamations")) == ("B3", (0, 0))


def test_ruling_9_there_are_no_deadlines_unless_the_gm_sets_one():
    game = campaign().game
    assert split_options(game, {})[0].schedule("battles") is None
    assert split_options(game, {})[0].schedule("minor") is None
    assert split_options(game, {"deadline": "7 days"})[0].schedule("battles").span.days == 14


def test_ruling_10_the_briefing_explains_both_break_points():
    table = campaign("A1", demoralisation=(1, 3), dice=[2, 3]).play(Royalists="TAKE")
    for seat in SIDES:
        briefing = table.page("briefing", seat)
        assert "Royalists break at 6 elements lost (12 AP): they rolled 2, above" in briefing
        assert "Patriots break at 4 elements lost (8 AP): they rolled 3, not above" in briefing


@pytest.mark.parametrize(("tokens", "after"), [((2, 2), (3, 2)), ((3, 3), (3, 2))])
def test_ruling_10_silence_takes_or_forces_and_never_proclaims(tokens, after):
    table = fight(campaign(tokens=tokens, dice=[1]), (0, 6))
    assert (table.phase.code, table.phase.awaited) == ("A2", ("Royalists",))
    assert (table.play().phase.code, pair(table, "tokens")) == ("P2", after)
    assert (table.play().phase.code, pair(table, "proclamations")) == ("B3", (0, 0))


def two_victories(second_losses, dice, options=None):
    table = Table("alto-peru", dice=dice, options=options)
    return fight(fight(table, (5, 6), "ACTION FORCE"), second_losses, "ACTION FORCE")


@pytest.mark.parametrize(("roll", "wins"), [(5, True), (6, False)])
def test_example_capital_5(roll, wins):
    table = two_victories((0, 6), [4, 6, 6, 4, roll])
    assert (pair(table, "tokens"), pair(table, "demoralisation")) == ((2, 0), (0, 3))
    assert "capital is 5: 2 tokens + 3 enemy demoralisation - 0 enemy" in table.page(
        "wanted", "Royalists"
    )
    assert "a roll of 1 to 5: 5 in 6 (83%)" in table.page("wanted", "Royalists")
    assert bool(table.play(Royalists="PROCLAIM").outcome) == wins


def test_example_capital_5_would_already_have_won_by_the_older_rule():
    assert two_victories((0, 6), [4, 6, 6, 4], OLD_RULE).outcome.winners == ("Royalists",)


@pytest.mark.parametrize(("roll", "wins"), [(3, True), (4, False)])
def test_example_capital_3(roll, wins):
    table = two_victories((2, 6), [4, 6, 6, 5, roll])
    assert (pair(table, "tokens"), pair(table, "demoralisation")) == ((2, 1), (0, 2))
    assert "capital is 3:" in table.page("wanted", "Royalists")
    assert "3 in 6 (50%)" in table.page("wanted", "Royalists")
    assert bool(table.play(Royalists="PROCLAIM").outcome) == wins


def test_example_a_third_token_takes_three_victories_to_strip():
    table = Table("alto-peru", dice=[1] * 9, options=OLD_RULE)
    fight(table, (6, 5), winner="Patriots", patriots="ACTION TAKE")
    ended = [bool(fight(table, (5, 6), "ACTION SEIZE").outcome) for _ in range(3)]
    assert ended == [False, False, True]


def test_dice_battle_is_fought_until_one_side_breaks():
    table = campaign(break_points=(6, 4), dice=[3, 4, 1, 5, 6, 6])
    table.play(Royalists="BATTLE 2 DICE", Patriots="DICE")
    assert "The Royalists win battle 2 (by dice)." in table.story
    assert "Elements lost: Royalists 2, Patriots 4." in table.story


def test_dice_battle_break_point_4_beats_6_in_65_of_256():
    table = campaign(break_points=(4, 6))
    (battle,) = open_battles(table.game, table.state)
    winners = [
        table.game.tabletop.fight(table.state, battle, LoadedDice(list(rolls), ""))[0]["winner"]
        for rolls in product((3, 4), repeat=9)
    ]
    assert Fraction(winners.count("Royalists"), len(winners)) == Fraction(65, 256)


def test_a_battle_conceded_unfought_costs_no_demoralisation():
    table = campaign().play(Patriots="CONCEDE")
    assert pair(table, "demoralisation") == (0, 0)
    assert "No elements were lost" in table.story
