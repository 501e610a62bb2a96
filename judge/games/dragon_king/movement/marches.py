"""The cards, and the marches made as they come up."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from judge.games.dragon_king import events as happened
from judge.games.dragon_king.figures import FORCED_ROAD_PENALTY, LOOSE_PENALTY
from judge.games.dragon_king.map.routes import by_road, costs, gait_of
from judge.games.dragon_king.movement.stacking import divide, placed
from judge.games.dragon_king.movement.voyages import embarked, sail
from judge.games.dragon_king.movement.ways import how_far, way_through
from judge.games.dragon_king.orders import Action, Assign, Load, Move, Order, Sail, Troops
from judge.games.dragon_king.play import Play, who
from judge.games.dragon_king.state import Force, PublicState
from judge.games.dragon_king.troops import ids
from judge.rules.dice import slug

# For each face of the die: the movement points gained, and the Courage checks that they cost.
_FORCED_MARCH = {
    1: ((0, 0), (0, 1), (1, 0), (1, 0), (1, 1), (1, 1)),
    2: ((0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2)),
}


def move_all(play: Play, orders: Mapping[str, Sequence[Order]]) -> None:
    state = play.state
    deck: list[tuple[str, str | None]] = [(f.seat, f.army) for f in state.forces if f.army]
    deck += [(seat, None) for seat in state.seats if seat not in state.eliminated]
    cards = play.dice.shuffle(deck, f"t{state.turn}/cards")
    play.tell(happened.CardsDrawn(tuple(cards)))
    plans = {seat: actions(state, seat, orders.get(seat, ())) for seat in state.seats}
    for number, (seat, army) in enumerate(cards, start=1):
        for text, action in plans[seat]:
            if _card_of(state, action) != army:
                continue
            try:
                if isinstance(action, Sail):
                    sail(play, seat, action, number)
                else:
                    _march_or_load(play, seat, action, number, dropped_units(orders[seat]), state)
            except happened.Impossible as impossible:
                play.tell(happened.OrderFailed(seat, text, impossible.reason))


def actions(state: PublicState, seat: str, orders: Sequence[Order]) -> list[tuple[str, Action]]:
    """Each order's text, and the order with its troops named now that the builds are made."""
    named = {name for o in orders if isinstance(o, Move | Load) for name in o.troops.units}
    found: list[tuple[str, Action]] = []
    for order in orders:
        if isinstance(order, Move | Load):
            troops = order.troops
            force = None if troops.army or troops.units else state.force_at(seat, troops.at)
            if force:
                rest = tuple(name for name in ids(force.units) if name not in named)
                troops = Troops(troops.at, force.army, () if force.army else rest)
            found.append((order.text, replace(order, troops=troops)))
        elif isinstance(order, Sail):
            found.append((order.text, order))
    return found


def dropped_units(orders: Sequence[Order]) -> list[str]:
    """Those that their army does not take along, since they stay or have a move of their own."""
    moves = (order.troops for order in orders if isinstance(order, Move | Load))
    detached = [name for troops in moves if troops.parent for name in troops.units]
    return detached + [o.unit for o in orders if isinstance(o, Assign) and o.dropped]


def routed(state: PublicState, order: Move, force: Force) -> Move:
    """With every hex of its path, which for a new army could not be known before."""
    if order.troops.at:
        return order
    way = way_through(state, force, order.path)
    if not way[1:]:
        raise happened.Impossible(happened.cause("there_already", army=force.army))
    return replace(order, path=tuple(way[1:]))


def _card_of(state: PublicState, action: Action) -> str | None:
    if isinstance(action, Sail):
        cargo = state.cargo(action.fleet)
        return cargo.army if cargo else None
    return action.troops.army


def _march_or_load(
    play: Play,
    seat: str,
    order: Move | Load,
    card: int,
    dropped: Collection[str],
    before: PublicState,
) -> None:
    whole, going, staying = divide(play.state, seat, order.troops, dropped)
    place = play.board.label(whole.at)
    if play.state.is_pinned(seat, whole.at):
        raise happened.Impossible(happened.cause("troops_pinned", place=place))
    began_at_sea = {unit.id for force in before.forces if force.aboard for unit in force.units}
    if began_at_sea.intersection(ids(going.units)):
        raise happened.Impossible(happened.cause("just_landed"))
    if isinstance(order, Load):
        play.state = embarked(play.state.with_forces([whole], [staying]), going, order.fleet)
        play.tell(happened.Loaded(who(going), order.fleet, place))
    else:
        order = routed(before, order, going)
        way = (whole.at, *order.path)
        furthest = len(costs(play.board, gait_of(going.units), way, order.forced))
        if how_far(play.state, going, way, furthest)[0] == 0:
            play.tell(happened.Marched(who(going), way[:1], (place,), (), "crowded", way[1]))
            return
        play.swap([whole], [staying])
        _march(play, going, order, card)
    is_left = play.state.force_at(seat, whole.at) == staying
    if going.army and staying.units and is_left:
        play.tell(happened.Dropped(who(staying), going.army, place))


def _march(play: Play, force: Force, order: Move, card: int) -> None:
    way, gait, bonus = (force.at, *order.path), gait_of(force.units), 0
    if order.forced:
        hoped = way[: len(costs(play.board, gait, way, order.forced)) + 1]
        effort = _force_march(play, force, order.forced, by_road(play.board, hoped))
        play.tell(effort)
        left = play.survivors(force, [check.unit for check in effort.checks] or force.units)
        if left is None:
            return
        force, bonus = left, effort.gained
    paid = costs(play.board, gait, way, bonus)
    steps, stop = how_far(play.state, force, way, len(paid))
    walked, barred = way[: steps + 1], next(iter(way[steps + 1 :]), None)
    play.tell(
        happened.Marched(who(force), walked, play.labels(walked), tuple(paid[:steps]), stop, barred)
    )
    if not steps:
        play.state = placed(play.state, force)
        return
    for at in walked[1:-1]:
        play.visit(force.seat, at)
    play.put(replace(force, at=walked[-1], card=card, came_from=walked[-2]))


def _force_march(play: Play, force: Force, tried: int, on_road: bool) -> happened.MarchForced:
    label = f"t{play.state.turn}/march/{slug(force.seat)}/{slug(force.army or force.units[0].id)}"
    roll = play.dice.roll(6, label)
    gained, stars = _FORCED_MARCH[tried][max(1, roll - FORCED_ROAD_PENALTY * on_road) - 1]
    checks = []
    for unit in force.units if stars else ():
        rolls = play.dice.throw(stars, f"{label}/{slug(unit.id)}")
        lost = sum(die - LOOSE_PENALTY * (not force.army) < unit.troop.courage for die in rolls)
        tired = replace(unit, sp=max(0, unit.sp - lost))
        checks.append(happened.Check(tired, unit.troop.courage, rolls, unit.sp))
    return happened.MarchForced(who(force), tried, roll, on_road, gained, tuple(checks))
