"""A form that is sent back as it is must not undo what its reader has already ordered."""

import pytest

from judge.campaign.core.options import split_options
from judge.campaign.core.scenario_files import scenario_text
from judge.campaign.mailroom.forms import filled_form
from judge.games import find_game, game_names, parsed_scenario
from judge.rules.caretaker import phase_dice, trial_seats
from judge.rules.play import advance, begin
from judge.rules.sheet import read_lines, take


def test_a_reminders_form_has_the_orders_on_file(saxons):
    saxons.ask("Anglia", "A Oxford - Cotswold")
    (reminder,) = (mail for mail in saxons.run(days=6, hours=1) if mail.to.startswith("anglia"))
    assert "\nA Oxford - Cotswold\nF Dover STAND\nA London STAND\n\n" in reminder.text


@pytest.mark.parametrize("name", game_names())
def test_a_filled_form_is_accepted_whole_and_keeps_every_order(name):
    game = find_game(name)
    scenario = parsed_scenario(game, scenario_text(game, None))
    seats, options = trial_seats(game.seating(scenario)), split_options(game, {})[1]
    state = begin(game, scenario, seats, options, phase_dice("1", 0), dice_battles=True).state
    for number in range(1, 7):
        orders = {}
        for seat in game.phase(state).awaited:
            view = game.view(state, seat)

            def after(sheet, lines, view=view):
                return take(game, view, sheet, read_lines(game, view, lines))

            advice = game.suggest(view, phase_dice(seat, number)).splitlines()
            orders[seat] = after(game.standing(view), advice).sheet
            begun = after(game.standing(view), advice[: len(advice) // 2 + 1]).sheet
            returned = after(begun, filled_form(game, view, begun).splitlines())
            assert returned.refused == [], filled_form(game, view, begun)
            assert [order.text for order in begun if order not in returned.sheet] == []
        state = advance(game, state, orders, {}, phase_dice("1", number), dice_battles=True).state
