import pytest

from judge.games import default_scenario
from judge.games.alto_peru import GAME, events
from judge.games.alto_peru.state import Options
from judge.reports.render import renderer
from judge.rules.caretaker import phase_dice, play_letters
from judge.rules.dice import Dice, derive_seed
from judge.rules.events import known_to, plain
from judge.rules.play import begin
from tests.games.alto_peru.positions import SIDES, campaign, fight, pair
from tests.games.cases import event_kinds


def on_file(table, seat):
    return [order.text for order in GAME.standing(table.view(seat))]


@pytest.mark.parametrize(("minimum", "made"), [(3, 1), (4, 0)])
def test_a_minimum_capital_decides_without_asking(minimum, made):
    table = fight(campaign(dice=[6]), (0, 6), f"TAKE\nPROCLAIM IF {minimum}")
    assert (table.phase.code, pair(table, "proclamations")) == ("B3", (made, 0))
    assert on_file(table, "Royalists") == []


def test_a_proclamation_written_alone_waits_for_the_action():
    table = fight(campaign(), (0, 6), "PROCLAIM")
    assert (table.phase.code, on_file(table, "Royalists")) == ("A2", ["PROCLAIM"])
    assert "already decided" in table.page("wanted", "Royalists")
    assert pair(table.play(Royalists="TAKE"), "proclamations") == (1, 0)


def test_the_losers_orders_lapse_and_only_he_is_told():
    table = fight(campaign(), (0, 6), patriots="SEIZE\nPROCLAIM")
    assert on_file(table, "Patriots") == []
    told = {
        seat: renderer().events(GAME.name, known_to(seat, plain(table.last.events)))
        for seat in (*SIDES, None)
    }
    assert "You did not win battle 2.\n| ACTION SEIZE" in told["Patriots"]
    assert "SEIZE" not in told["Royalists"] + told[None]


def test_a_beaten_side_writes_for_the_next_battle():
    table = campaign("A1")
    assert "battle 2 only" in table.check("Patriots", "PROCLAIM").readings[0].notes[0]
    table.play(Royalists="TAKE", Patriots="TAKE\nPROCLAIM IF 5")
    fight(table, (6, 0), winner="Patriots")
    assert (table.phase.code, pair(table, "tokens")) == ("B3", (3, 3))


def test_an_action_that_has_become_impossible_lapses_and_the_winner_is_asked():
    table = campaign("A1", tokens=(3, 2)).play(Royalists="TAKE", Patriots="TAKE")
    assert "lapsed. No token is uncontrolled." in table.story
    assert fight(table, (6, 0), winner="Patriots").phase.code == "A2"


def test_a_winner_with_every_token_is_not_asked_for_an_action():
    table = fight(campaign(tokens=(6, 0)), (0, 6))
    assert "hold every token" in table.story
    assert table.phase.code == "P2"


def test_with_dice_battles_orders_in_advance_are_used_once():
    patriots_win, royalists_win = [6, 6, *[1] * 6], [6, 6, *[6] * 6]
    table = campaign("A1", dice=patriots_win + royalists_win, options={"battles": "dice"})
    table.play(Royalists="ACTION NONE", Patriots="TAKE\nNO PROCLAMATION")
    assert (table.phase.code, table.phase.awaited) == ("A3", ("Royalists",))
    assert (pair(table, "tokens"), on_file(table, "Patriots")) == ((2, 3), [])


LETTERS = (
    *("", "ACTION NONE", "TAKE", "FORCE ELSE TAKE", "SEIZE", "PROCLAIM"),
    *("FORCE; PROCLAIM IF 4", "TAKE ELSE SEIZE; PROCLAIM", "TAKE; NO PROCLAMATION"),
    "WINNER Patriots",
)


def random_turns(seed, victory, dice_battles):
    scenario, options = default_scenario(GAME), Options(victory)
    played = begin(GAME, scenario, SIDES, options, phase_dice(seed, 0), dice_battles=dice_battles)
    whims = Dice(derive_seed(seed, "whims"))
    # Even starts almost never reach the rare case of one side holding every token.
    tokens = dict(zip(SIDES, whims.choose([(2, 2), (5, 1)], "tokens"), strict=True))
    state = GAME.amend(played.state, {"tokens": tokens})
    for number in range(1, 300):
        letters = {seat: [whims.choose(LETTERS, f"{number}/{seat}")] for seat in SIDES}
        dice = phase_dice(seed, number)
        played = play_letters(GAME, state, letters, dice, dice_battles=dice_battles).played
        yield played
        state = played.state
        if GAME.outcome(state):
            return
    pytest.fail("the campaign did not end")


def test_random_campaigns_keep_the_books_and_show_every_kind_of_event():
    seen = set()
    for number in range(120):
        victory = "tokens" if number % 3 == 0 else "proclamation"
        acted = []
        for played in random_turns(f"random/{number}", victory, dice_battles=number % 2 == 0):
            state = played.state
            assert min(state.uncontrolled, *state.tokens.values()) >= 0
            assert min(state.demoralisation.values()) >= 0
            assert renderer().events(GAME.name, plain(played.events))
            seen |= {type(event).__name__ for event in played.events}
            acted += [e for e in played.events if type(e) is events.Acted]
        assert len(acted) <= state.battle
        assert state.battle >= 2 or victory == "tokens"
    assert seen == event_kinds(events)
