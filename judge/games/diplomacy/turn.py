"""The course of a year, which stops only where a power has something to decide."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from judge.games.diplomacy.events import DrivenOut, Moved
from judge.games.diplomacy.movement import move_units
from judge.games.diplomacy.orders import UNIT_ORDERS, Disband, Order, UnitOrder
from judge.games.diplomacy.retreats import retreat, undecided_retreats
from judge.games.diplomacy.state import Options, State
from judge.games.diplomacy.winter import adjust, undecided_adjustments
from judge.rules.armies.board import Board, split_berth
from judge.rules.armies.conditions.plans import (
    after_the_moves,
    when_retreats_open,
    when_winter_opens,
)
from judge.rules.armies.holdings import check_victory, opening
from judge.rules.armies.orders import Retreat
from judge.rules.armies.winter import take_stock
from judge.rules.battles.battle import Report
from judge.rules.dice import Dice
from judge.rules.events import Event
from judge.rules.game import Phase
from judge.rules.years import check_last_year


def setup(
    board: Board, seats: Sequence[str], options: Options, dice: Dice
) -> tuple[State, list[Event]]:
    check_last_year(board.first_year, options.last_year, usual_length=5)
    check_victory(board, "victory_centres", options.victory_centres)
    return _played_on(State(options=options, **opening(board, options.winter_start)), [])


def phase(state: State) -> Phase:
    awaited, powers = _awaited(state), state.scenario.powers
    # Units outlive their power's last centre until Winter's removals, but can take no more.
    alive = awaited.union(state.cities.values())
    if state.stage == "retreats":
        alive |= state.in_play() | {beaten.unit.power for beaten in state.dislodged}
    return Phase(
        code=state.code,
        title=state.title,
        kind="orders" if state.stage == "movement" else "minor",
        awaited=tuple([power for power in powers if power in awaited]),
        eliminated=tuple([power for power in powers if power not in alive]),
    )


def resolve(
    state: State,
    orders: Mapping[str, Sequence[Order]],
    reports: Mapping[str, Report],
    dice: Dice,
    *,
    explain: bool = True,
) -> tuple[State, list[Event]]:
    plans = {
        power: tuple([order for order in sheet if not isinstance(order, UnitOrder)])
        for power, sheet in orders.items()
        if sheet and not UNIT_ORDERS.issuperset(map(type, sheet))
    }
    # Unchanged, it keeps what has been worked out of it for the views.
    state = state if plans == state.plans else replace(state, plans=plans)
    if state.stage != "movement":
        return _played_on(*_play_minor_stage(state))
    # A plan's condition is tested on the events.
    state, events = move_units(state, orders, explain=explain or bool(plans))
    return _played_on(_with_conditions_tested(state, events), events)


def _played_on(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    while state.outcome is None and state.stage != "movement" and not _awaited(state):
        state, more = _play_minor_stage(state)
        events += more
    return state, events


def _play_minor_stage(state: State) -> tuple[State, list[Event]]:
    if state.stage == "adjustments":
        state, events = adjust(state)
        spring = replace(state, year=state.year + 1, season="Spring", stage="movement", plans={})
        return spring, events
    state, events = retreat(state)
    if state.season == "Spring":
        return replace(state, season="Fall", stage="movement", plans={}), events
    plans = {
        power: tuple(plan for plan in planned if not isinstance(plan, Retreat | Disband))
        for power, planned in state.plans.items()
    }
    state, more = take_stock(state, state.victory_centres, state.options.last_year)
    return when_winter_opens(replace(state, plans=plans)), events + more


def _with_conditions_tested(state: State, events: Sequence[Event]) -> State:
    if not any(state.plans.values()):
        return state
    moves = (event for event in events if isinstance(event, Moved))
    arrivals = {(e.unit.power, e.unit.space, split_berth(e.to)[0]) for e in moves}
    beaten = [event.unit for event in events if isinstance(event, DrivenOut)]
    return when_retreats_open(after_the_moves(state, arrivals), beaten)


def _awaited(state: State) -> set[str]:
    if state.outcome:
        return set()
    if state.stage == "movement":
        return {unit.power for unit in state.units}
    return undecided_retreats(state) if state.stage == "retreats" else undecided_adjustments(state)
