"""The course of a turn: battle, action, proclamation. It stops only for a decision."""

from collections.abc import Mapping, Sequence

from judge.games.alto_peru.battles import end_battle, open_next_battle
from judge.games.alto_peru.events import CapitalCounted, LastTokenLost, cause
from judge.games.alto_peru.orders import Action, Order
from judge.games.alto_peru.play import Play
from judge.games.alto_peru.politics import act, obstacle, proclaim
from judge.games.alto_peru.scenario import Scenario
from judge.games.alto_peru.state import Options, State
from judge.rules.battles.battle import Report
from judge.rules.causes import Cause
from judge.rules.dice import Dice
from judge.rules.events import Event
from judge.rules.game import Outcome, Phase


def setup(
    scenario: Scenario, seats: Sequence[str], options: Options, dice: Dice
) -> tuple[State, list[Event]]:
    before_the_war = State(
        scenario=scenario,
        options=options,
        battle=0,
        stage="battle",
        tokens={seat: side.tokens for seat, side in scenario.sides.items()},
        demoralisation=dict.fromkeys(scenario.seats, 0),
        proclamations=dict.fromkeys(scenario.seats, 0),
        break_points={},
    )
    play = Play(before_the_war, dice)
    open_next_battle(play)
    return play.state, play.events


def seats(state: State) -> tuple[str, ...]:
    return state.scenario.seats


def phase(state: State) -> Phase:
    if state.winner is None:
        return Phase(state.code, f"Battle {state.battle}", "battles", state.scenario.seats)
    title = f"{state.stage.capitalize()} after battle {state.battle}"
    return Phase(state.code, title, "minor", () if state.stage == "end" else (state.winner,))


def outcome(state: State) -> Outcome | None:
    if state.stage != "end" or state.winner is None:
        return None
    if state.options.victory == "tokens":
        ending = f"The {state.scenario.enemy(state.winner)} lost their last political token"
    else:
        ending = f"The {state.winner} made a successful proclamation"
    return Outcome((state.winner,), f"{ending} after battle {state.battle}")


def resolve(
    state: State, orders: Mapping[str, Sequence[Order]], reports: Mapping[str, Report], dice: Dice
) -> tuple[State, list[Event]]:
    play = Play(state, dice)
    play.change(plans={seat: tuple(orders[seat]) for seat in seats(state) if orders.get(seat)})
    _lapse_the_futile(play)
    while True:
        _play_stage(play, reports)
        _lapse_the_futile(play)
        if not _is_decided(play.state):
            return play.state, play.events


def _is_decided(state: State) -> bool:
    """Whether the stage can be played without asking anybody."""
    if state.winner is None or state.stage == "end":
        return False
    if _order_due(state, state.winner):
        return True
    return state.stage == "action" and not state.possible(state.winner)


def _order_due(state: State, winner: str) -> Order | None:
    return next((order for order in state.plans.get(winner, ()) if order.key == state.stage), None)


def _play_stage(play: Play, reports: Mapping[str, Report]) -> None:
    winner = play.state.winner
    if winner is None:
        _battle(play, reports[str(play.state.battle)])
        return
    if order := _order_due(play.state, winner):
        play.drop_plan(winner, order)
    if play.state.stage == "action":
        act(play, winner, order if isinstance(order, Action) else None)
        _after_action(play, winner)
    elif proclaim(play, winner, order):
        play.change(stage="end")
    else:
        open_next_battle(play)


def _battle(play: Play, report: Report) -> None:
    end_battle(play, report)
    for seat in seats(play.state):
        if seat != play.state.winner:
            _lapse_all(play, seat, cause("not_the_winner", battle=play.state.battle))
    if play.state.winner:
        play.change(stage="action")
    else:
        open_next_battle(play)


def _after_action(play: Play, winner: str) -> None:
    state = play.state
    loser = state.scenario.enemy(winner)
    if state.options.victory == "tokens" and not state.tokens[loser]:
        play.change(stage="end")
        play.tell(LastTokenLost(winner, loser))
        return
    if state.may_proclaim_after(state.battle):
        play.tell(CapitalCounted(winner, state.capital(winner)))
        if state.capital(winner).chances:
            play.change(stage="proclamation")
            return
    _lapse_all(play, winner, cause("no_chance_to_proclaim"))
    open_next_battle(play)


def _lapse_all(play: Play, seat: str, reason: Cause) -> None:
    for order in play.state.plans.get(seat, ()):
        play.lapse(seat, order, reason)


def _lapse_the_futile(play: Play) -> None:
    for seat, planned in play.state.plans.items():
        for order in planned:
            if reason := obstacle(play.state, seat, order):
                play.lapse(seat, order, reason)
