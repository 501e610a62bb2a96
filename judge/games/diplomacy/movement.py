"""Plays a season's moves, and tells what came of each order."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from judge.games.diplomacy import events as happened
from judge.games.diplomacy.contest import Contest
from judge.games.diplomacy.events import ConvoyResult, SupportResult
from judge.games.diplomacy.orders import UNIT_ORDERS, Convoy, Hold, Move, Order, Support, UnitOrder
from judge.games.diplomacy.state import Dislodged, State
from judge.rules.armies.board import Unit, berth
from judge.rules.events import Event


def move_units(
    state: State, sheets: Mapping[str, Sequence[Order]], *, explain: bool = True
) -> tuple[State, list[Event]]:
    """Unless it is to `explain`, the only events are the dislodgements."""
    filed: list[Any] = [order for sheet in sheets.values() for order in sheet]
    given = {order.unit.space: order for order in filed if type(order) in UNIT_ORDERS}
    # In the units' own order, so that not even an explanation depends on the order of writing.
    orders = [given[unit.space] for unit in state.units if unit.space in given]
    contest = Contest(state.scenario, state.occupants, orders)
    arrivals = contest.arrivals()
    invaders = {move.to: move for move in arrivals.values()}
    placed = [move.arrived for move in arrivals.values()]
    beaten: dict[Unit, Move] = {}
    for unit in [unit for unit in state.units if unit.space not in arrivals]:
        if unit.space in invaders:
            beaten[unit] = invaders[unit.space]
        else:
            placed.append(unit)
    after = replace(state, stage="retreats", units=tuple(sorted(placed)))
    events = list(_explained(contest, state.units, given)) if explain else []
    if not beaten:
        return after, events
    after, more = _dislodge(after, contest, beaten)
    return after, events + more


def _explained(
    contest: Contest, units: Sequence[Unit], given: Mapping[str, UnitOrder]
) -> Iterator[Event]:
    power = None
    for unit in units:
        if unit.power != power:
            yield happened.PowerActs(power := unit.power)
        order = given.get(unit.space)
        if isinstance(order, Move):
            yield _move_outcome(contest, order)
        else:
            yield _outcome_in_place(contest, unit, order)


def _outcome_in_place(contest: Contest, unit: Unit, order: Hold | Support | Convoy | None) -> Event:
    if type(order) is Support:
        result, cutter = _support_result(contest, order)
        return happened.Supported(order.text, unit, order.helped, order.into, result, cutter)
    if type(order) is Convoy:
        return happened.Convoyed(order.text, unit, _convoy_result(contest, order))
    return happened.Held((order or Hold(unit)).text, unit, unordered=order is None)


def _move_outcome(contest: Contest, move: Move) -> Event:
    unit, to = move.unit, berth(move.to, move.coast) if move.coast else move.to
    by_sea = unit.space in contest.at_sea
    if not by_sea or contest.gets_through(move):
        struggle = contest.struggle(move)
        seas = contest.safe_route(move) if by_sea else ()
        told = happened.Moved if struggle.is_won else happened.Bounced
        return told(move.text, unit, to, seas, struggle)
    seas = contest.ordered_route(move)
    if unit.space in contest.paradoxical:
        return happened.Stranded(move.text, unit, to, seas, "paradox")
    lost = tuple(sea for sea in seas if contest.intruder(sea))
    return happened.Stranded(move.text, unit, to, seas, "dislodged" if seas else "no convoy", lost)


def _support_result(contest: Contest, support: Support) -> tuple[SupportResult, Unit | None]:
    move = contest.moves.get(support.helped.space)
    if not support.fits(move):
        return "unmatched", None
    if cutter := contest.cutter(support):
        return "cut", cutter
    if move and not contest.gets_through(move):
        return "stranded", None
    if move and (defender := contest.stayer(move)) and defender.power == support.unit.power:
        return "against its own", None
    return "given", None


def _convoy_result(contest: Contest, convoy: Convoy) -> ConvoyResult:
    if not contest.is_taken_up(convoy):
        return "unmatched"
    move = contest.moves[convoy.army.space]
    if convoy.army.space not in contest.at_sea:
        return "marched"
    if contest.intruder(convoy.unit.space):
        return "dislodged"
    if not contest.gets_through(move):
        return "paradox" if convoy.army.space in contest.paradoxical else "broken"
    return "carried" if convoy.unit.space in contest.safe_route(move) else "spare"


def _dislodge(
    after: State, contest: Contest, beaten: Mapping[Unit, Move]
) -> tuple[State, list[Event]]:
    events: list[Event] = [happened.DislodgementsBegan()]
    waiting = []
    for unit, attack in beaten.items():
        empty = [space for space in after.scenario.landings(unit) if space not in after.occupants]
        by_land = attack.unit.space in empty and attack.unit.space not in contest.at_sea
        origin = attack.unit.space if by_land else None
        stood_off = tuple(s for s in empty if s != origin and contest.is_stood_off(s))
        dislodged = Dislodged(unit, tuple(s for s in empty if s == origin or s in stood_off))
        if refuges := after.refuges(dislodged):
            waiting.append(dislodged)
        events.append(happened.DrivenOut(unit, attack.unit, tuple(refuges), origin, stood_off))
    return replace(after, dislodged=tuple(waiting)), events
