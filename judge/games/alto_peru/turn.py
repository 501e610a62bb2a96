"""The course of a turn: battle, action, proclamation. It stops only for a decision."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from judge.games.alto_peru.battles import end_battle, open_next_battle
from judge.games.alto_peru.events import CapitalCounted, LastTokenLost, OrderLapsed, cause
from judge.games.alto_peru.orders import Action, Order
from judge.games.alto_peru.politics import act, obstacle, proclaim
from judge.games.alto_peru.scenario import Scenario
from judge.games.alto_peru.state import Options, State
from judge.rules.battles.battle import Report
from judge.rules.causes import Cause
from judge.rules.dice import Dice
from judge.rules.events import Event
from judge.rules.game import Outcome, Phase

Progress = tuple[State, list[Event]]


def setup(scenario: Scenario, seats: Sequence[str], options: Options, dice: Dice) -> Progress:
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
    return open_next_battle(before_the_war, dice)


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
) -> Progress:
    plans = {seat: tuple(orders[seat]) for seat in state.scenario.seats if orders.get(seat)}
    state, events = _lapse_the_futile(replace(state, plans=plans))
    while True:
        state, played = _play_stage(state, reports, dice)
        state, lapsed = _lapse_the_futile(state)
        events += played + lapsed
        if not _is_decided(state):
            return state, events


def _is_decided(state: State) -> bool:
    """Whether the stage can be played without asking anybody."""
    if state.winner is None or state.stage == "end":
        return False
    if any(order.key == state.stage for order in state.plans.get(state.winner, ())):
        return True
    return state.stage == "action" and not state.possible(state.winner)


def _play_stage(state: State, reports: Mapping[str, Report], dice: Dice) -> Progress:
    winner = state.winner
    if winner is None:
        return _battle(state, reports[str(state.battle)], dice)
    order = next((o for o in state.plans.get(winner, ()) if o.key == state.stage), None)
    state = _without(state, winner, order)
    if state.stage == "action":
        state, event = act(state, winner, order if isinstance(order, Action) else None, dice)
        state, more = _after_action(state, winner, dice)
    else:
        state, event = proclaim(state, winner, order, dice)
        state, more = (state, []) if state.stage == "end" else open_next_battle(state, dice)
    return state, [event, *more]


def _battle(state: State, report: Report, dice: Dice) -> Progress:
    state, events = end_battle(state, report)
    for seat in state.scenario.seats:
        if seat != state.winner:
            state, lapsed = _lapse_all(state, seat, cause("not_the_winner", battle=state.battle))
            events += lapsed
    if state.winner:
        return replace(state, stage="action"), events
    state, opening = open_next_battle(state, dice)
    return state, events + opening


def _after_action(state: State, winner: str, dice: Dice) -> Progress:
    loser = state.scenario.enemy(winner)
    if state.options.victory == "tokens" and not state.tokens[loser]:
        return replace(state, stage="end"), [LastTokenLost(winner, loser)]
    events: list[Event] = []
    if state.may_proclaim_after(state.battle):
        events.append(CapitalCounted(winner, state.capital(winner)))
        if state.capital(winner).chances:
            return replace(state, stage="proclamation"), events
    state, lapsed = _lapse_all(state, winner, cause("no_chance_to_proclaim"))
    state, opening = open_next_battle(state, dice)
    return state, events + lapsed + opening


def _lapse_all(state: State, seat: str, reason: Cause) -> Progress:
    events: list[Event] = []
    for order in state.plans.get(seat, ()):
        state = _without(state, seat, order)
        events.append(OrderLapsed(order.text, reason, audience=(seat,)))
    return state, events


def _lapse_the_futile(state: State) -> Progress:
    events: list[Event] = []
    for seat, planned in state.plans.items():
        for order in planned:
            if reason := obstacle(state, seat, order):
                state = _without(state, seat, order)
                events.append(OrderLapsed(order.text, reason, audience=(seat,)))
    return state, events


def _without(state: State, seat: str, order: Order | None) -> State:
    left = tuple(other for other in state.plans.get(seat, ()) if other != order)
    return replace(state, plans={s: p for s, p in (state.plans | {seat: left}).items() if p})
