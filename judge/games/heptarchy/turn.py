"""The course of a year, which stops only where a kingdom has something to decide."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from judge.games.heptarchy.battles import end_battles, join_battles
from judge.games.heptarchy.events import Attacked, Moved
from judge.games.heptarchy.movement import move_units
from judge.games.heptarchy.orders import Order, Plan
from judge.games.heptarchy.retreats import destroy_the_trapped, retreat, undecided_retreats
from judge.games.heptarchy.state import Options, State
from judge.games.heptarchy.winter import adjust, open_winter, undecided_adjustments
from judge.rules.armies.board import Board
from judge.rules.armies.conditions.plans import (
    after_the_moves,
    when_retreats_open,
    when_winter_opens,
)
from judge.rules.armies.holdings import check_victory, opening
from judge.rules.armies.orders import Retreat
from judge.rules.battles.battle import Report
from judge.rules.dice import Dice
from judge.rules.events import Event
from judge.rules.game import Phase, PhaseKind
from judge.rules.years import check_last_year


def setup(
    board: Board, seats: Sequence[str], options: Options, dice: Dice
) -> tuple[State, list[Event]]:
    check_last_year(board.first_year, options.last_year, usual_length=5)
    check_victory(board, "victory_cities", options.victory_cities)
    return _played_on(State(options=options, **opening(board, options.winter_start)), [], dice)


def phase(state: State) -> Phase:
    awaited = _awaited(state)
    kinds: dict[str, PhaseKind] = {"movement": "orders", "battles": "battles"}
    return Phase(
        code=state.code,
        title=state.title,
        kind=kinds.get(state.stage, "minor"),
        awaited=tuple(kingdom for kingdom in state.scenario.powers if kingdom in awaited),
        eliminated=tuple(each for each in state.scenario.powers if each not in state.in_play()),
    )


def resolve(
    state: State, orders: Mapping[str, Sequence[Order]], reports: Mapping[str, Report], dice: Dice
) -> tuple[State, list[Event]]:
    plans = {
        kingdom: planned
        for kingdom, sheet in orders.items()
        if (planned := tuple(order for order in sheet if isinstance(order, Plan)))
    }
    state, events = _play_stage(replace(state, plans=plans), orders, reports, dice)
    return _played_on(state, events, dice)


def _played_on(state: State, events: list[Event], dice: Dice) -> tuple[State, list[Event]]:
    while state.outcome is None and state.stage != "movement" and not _awaited(state):
        state, more = _play_stage(state, {}, {}, dice)
        events += more
    return state, events


def _play_stage(
    state: State, orders: Mapping[str, Sequence[Order]], reports: Mapping[str, Report], dice: Dice
) -> tuple[State, list[Event]]:
    match state.stage:
        case "movement":
            state, events = move_units(state, orders)
            state, more = join_battles(state, dice)
            state = after_the_moves(replace(state, stage="battles"), _arrivals(events))
            return state, events + more
        case "battles":
            state, events = end_battles(state, reports)
            state = when_retreats_open(state, [beaten.unit for beaten in state.dislodged])
            state, more = destroy_the_trapped(state)
            return replace(state, stage="retreats"), events + more
        case "retreats":
            state, events = retreat(state)
            if state.season == "Spring":
                return replace(state, season="Fall", stage="movement", plans={}), events
            state, more = open_winter(_without_retreat_plans(state))
            return when_winter_opens(state), events + more
        case "adjustments":
            state, events = adjust(state)
            spring = replace(state, year=state.year + 1, season="Spring", stage="movement")
            return replace(spring, plans={}), events


def _arrivals(events: Sequence[Event]) -> set[tuple[str, str, str]]:
    moves = [(e.unit, e.to) for e in events if isinstance(e, Moved)]
    moves += [(e.unit, e.defender.space) for e in events if isinstance(e, Attacked)]
    return {(unit.power, unit.space, to) for unit, to in moves}


def _awaited(state: State) -> set[str]:
    if state.outcome:
        return set()
    match state.stage:
        case "movement":
            return {unit.power for unit in state.units}
        case "battles":
            return {side.unit.power for clash in state.clashes for side in clash.sides}
        case "retreats":
            return undecided_retreats(state)
        case "adjustments":
            return undecided_adjustments(state)


def _without_retreat_plans(state: State) -> State:
    plans = {
        kingdom: tuple(plan for plan in planned if not isinstance(plan, Retreat))
        for kingdom, planned in state.plans.items()
    }
    return replace(state, plans=plans)
