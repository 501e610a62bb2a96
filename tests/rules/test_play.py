import pytest

from judge.games import default_scenario, find_game
from judge.rules.battles.battle import Report
from judge.rules.caretaker import phase_dice
from judge.rules.dice import LoadedDice
from judge.rules.play import advance, begin, open_battles
from judge.rules.sheet import reread
from tests.games.heptarchy.positions import board, clash_at_cambridge


def loaded(*values):
    return LoadedDice(list(values), "0" * 64)


def test_only_the_unreported_battles_are_diced():
    table = board(Anglia="A Oxford, F Dover", Mercia="A Cambridge, A London")
    table.play(Anglia="A Oxford - Cambridge\nF Dover - London")
    reported, _ = open_battles(table.game, table.state)
    dice = loaded(6, 1)
    played = advance(
        table.game, table.state, {}, {reported.id: Report({"winner": "Mercia"}, "agreed")}, dice
    )
    assert [roll.label for roll in dice.rolls] == [
        "battle/s651-london/1/attacker",
        "battle/s651-london/1/defender",
    ]
    assert [(e.winner.power, e.how) for e in played.events if hasattr(e, "how")] == [
        ("Mercia", "agreed"),
        ("Anglia", "diced"),
    ]


@pytest.mark.parametrize(("orders", "phase"), [({}, "F651M"), ({"Mercia": []}, "S651R")])
def test_a_silent_seat_keeps_its_standing_orders_and_an_empty_sheet_drops_them(orders, phase):
    table = clash_at_cambridge(mercia="RETREAT Cambridge TO Essex")
    played = advance(table.game, table.state, orders, {}, loaded(6, 1))
    assert table.game.phase(played.state).code == phase


@pytest.mark.parametrize(("dice_battles", "phase"), [(False, "S651B"), (True, "S651R")])
def test_dice_battles_are_fought_in_the_phase_that_raises_them(dice_battles, phase):
    table = board(Anglia="A Oxford", Mercia="A Cambridge")
    orders = {"Anglia": reread(table.game, table.view("Anglia"), ["A Oxford - Cambridge"])}
    played = advance(table.game, table.state, orders, {}, loaded(6, 1), dice_battles=dice_battles)
    assert table.game.phase(played.state).code == phase
    assert type(played.events[0]).__name__ == "KingdomActs"


@pytest.mark.parametrize("dice_battles", [False, True])
def test_a_game_that_opens_with_a_battle_dices_it_at_once_if_asked(dice_battles):
    game = find_game("alto-peru")
    scenario = default_scenario(game)
    seats, dice = game.seating(scenario).names, phase_dice("a", 0)
    played = begin(game, scenario, seats, game.options_type(), dice, dice_battles=dice_battles)
    assert bool(open_battles(game, played.state)) != dice_battles
