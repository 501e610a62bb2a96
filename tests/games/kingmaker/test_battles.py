"""Battles on the table: briefings, reports, losses and heirs."""

import pytest

from judge.games.kingmaker import GAME
from judge.reports.render import renderer
from judge.rules.battles.battle import Report
from judge.rules.dice import Dice
from judge.rules.play import open_battles
from tests.games.kingmaker.positions import armies, fight, held, points, pounds, war

MIDLANDS = "countryside of Midlands"
ESTATES = {"Talbot": ["Cardiff", "Harlech", "Norwich"]}


def at_coventry(**keys):
    return war({"Percy": "attacking Coventry"}, {"Talbot": "Coventry"}, phase="1455B", **keys)


def test_k38_the_briefing_gives_each_armys_points_after_the_muster():
    table = war({"Percy": "Lincoln"}, {"Talbot": "Coventry"}, treasuries={"Talbot": 9})
    table.play(Percy="MARCH Coventry", Talbot="MUSTER ALL")
    (battle,) = open_battles(GAME, table.state)
    briefing = renderer().text("kingmaker/briefing.txt", view=table.view("Talbot"), battle=battle)
    assert "Field of Glory" in briefing
    assert "Attacking: Percy of Lancaster (Percy), with 900 points." in briefing
    assert "Defending: Talbot of York (you), with 445 points." in briefing


@pytest.mark.parametrize(("winner", "left"), [("Percy", 540), (None, 480), ("Talbot", 420)])
def test_k25_ruling_2_losses_are_halved_kept_or_raised_by_half(winner, left):
    assert points(fight(winner, "2400 OF 12000", "0%"), "Percy") == left


def test_k20_ruling_16_a_winning_attacker_takes_the_town_and_a_beaten_one_leaves():
    won = fight("Percy", "0%", "0%")
    assert armies(won) == {"Percy": "Coventry", "Talbot": MIDLANDS}
    assert held(won, "control") == {"Percy": ["Coventry"]}
    assert armies(fight("Talbot", "0%", "0%")) == {"Percy": MIDLANDS, "Talbot": "Coventry"}


def test_k24_ruling_4_a_destroyed_lord_forfeits_all_but_his_treasury():
    table = fight(
        "Percy",
        "0%",
        "50%",
        control=ESTATES,
        bishops={"Talbot": ["York"]},
        treasuries={"Talbot": 9},
    )
    assert (held(table, "control"), held(table, "bishops")) == ({"Percy": ["Coventry"]}, {})
    assert (points(table, "Talbot"), pounds(table, "Talbot")) == (400, 9)


def test_ruling_4_option_a_destroyed_lord_keeps_his_castles():
    table = fight("Percy", "0%", "50%", control=ESTATES, options={"castles_forfeited": "no"})
    assert table.position["control"]["Talbot"] == ["Harlech"]


@pytest.mark.parametrize(("inherited", "castles"), [("yes", ["Harlech"]), ("no", [])])
def test_k26_ruling_4_an_heir_keeps_the_army_land_and_treasury(inherited, castles):
    table = fight(
        "Percy",
        "0%",
        "0% KILLED",
        control=ESTATES,
        treasuries={"Talbot": 9},
        options={"castles_inherited": inherited},
        dice=[1],
    )
    assert table.position["control"]["Talbot"] == ["Cardiff", *castles, "Norwich"]
    assert points(table, "Talbot") == 450
    assert "/ £9 + " in table.story


@pytest.mark.parametrize(("roll", "left"), [(50, 486), (51, 432), (75, 432), (76, 621)])
def test_k27_the_heirs_roll_comes_after_the_casualties(roll, left):
    assert points(fight("Percy", "20% KILLED", "0%", dice=[roll]), "Percy") == left


@pytest.mark.parametrize(("talbot", "follows"), [("0%", "Talbot"), ("0% KILLED", "Percy")])
def test_k29_a_bishop_leaves_on_his_lords_death_and_not_when_his_seat_falls(talbot, follows):
    dice = [1] * talbot.endswith("KILLED")
    table = fight("Percy", "0%", talbot, place="Durham", bishops={"Talbot": ["Durham"]}, dice=dice)
    assert held(table, "bishops") == {follows: ["Durham"]}


def test_ruling_20_a_destroyed_winner_takes_nothing_and_the_loser_leaves_but_keeps_control():
    table = fight("Percy", "50%", "0%", points=(210, 500))
    assert armies(table) == {"Percy": "countryside of Northern Marches", "Talbot": MIDLANDS}
    assert held(table, "control") == {"Talbot": ["Coventry"]}


@pytest.mark.parametrize(("winner", "control"), [(None, {"Percy": ["Coventry"]}), ("Talbot", {})])
def test_ruling_20_only_an_undefeated_attacker_takes_a_destroyed_lords_town(winner, control):
    assert held(fight(winner, "0%", "90%", points=(600, 210)), "control") == control


def test_ruling_24_a_report_without_both_losses_keeps_its_winner_and_dices_the_rest():
    table = at_coventry(years=0).play(Percy="BATTLE Coventry WINNER Percy\nLOSSES Percy 1 OF 10")
    (ended,) = table.told("BattleEnded")
    assert (ended.winner, ended.how) == ("Percy", "unanswered")
    percy, talbot = table.told("Bled")
    assert ((percy.lost, percy.men), talbot.lost > 0) == ((1, 10), True)


@pytest.mark.parametrize(("fate", "how"), [(" KILLED", "agreed"), ("", "unanswered")])
def test_ruling_24_a_lord_has_the_last_word_on_whether_he_was_killed(fate, how):
    opening = "BATTLE Coventry DRAW\nLOSSES Percy 1 OF 10\nLOSSES Talbot 2 OF 10"
    table = at_coventry(years=0).play(Percy=opening + " KILLED", Talbot=opening + fate)
    assert table.told("BattleEnded")[0].how == how
    assert len(table.told("Succeeded")) == bool(fate)


@pytest.mark.parametrize(
    ("option", "dice", "left"),
    [("dice", [1, 1, 6, 6, 99, 99], [801, 268]), ("none", [], [900, 400])],
)
def test_ruling_24_a_conceded_battle_is_lost_whatever_the_dice_for_its_losses(option, dice, left):
    table = at_coventry(options={"conceded_losses": option}, dice=dice).play(Talbot="CONCEDE")
    assert armies(table) == {"Percy": "Coventry", "Talbot": MIDLANDS}
    assert list(table.position["armies"].values()) == left


def test_ruling_24_a_concession_does_not_undo_losses_already_reported():
    tolls = {"Percy/lost": 1, "Percy/men": 10, "Talbot/lost": 2, "Talbot/men": 10}
    reports = {"1455-coventry": Report({"winner": "Percy"} | tolls, "conceded")}
    _, told = GAME.resolve(at_coventry().state, {}, reports, Dice("seed"))
    assert [event.after for event in told if type(event).__name__ == "Bled"] == [855, 280]


def test_the_accounts_leave_out_what_changed_nothing():
    assert "(Percy): 600 points /" in fight("Percy", "0%", "10%").story


def test_the_result_says_who_gains_a_place_and_who_loses_it():
    assert "Coventry falls to Percy, and Talbot loses it." in fight("Percy", "5%", "10%").story
