"""Spending gold. Receipts try a sheet's purchases with the same code that later makes them."""

from collections.abc import Sequence

from msgspec.structs import replace

from judge.games.dragon_king.economy.supply import supplied_units
from judge.games.dragon_king.events import Built, Ferried, Impossible, OrderFailed, Rebuilt, cause
from judge.games.dragon_king.figures import ARMY_OR_FLEET_COST, CONQUEST_SURCHARGE, FLEET_LIMIT
from judge.games.dragon_king.movement.stacking import AnyState, crowding, placed
from judge.games.dragon_king.orders import (
    BuildArmy,
    BuildFleet,
    BuildUnits,
    Order,
    Purchase,
    Rebuild,
    Supply,
)
from judge.games.dragon_king.state import Fleet, Force, PublicState
from judge.games.dragon_king.troops import Unit, ids
from judge.rules.events import Event


def spend(state: AnyState, seat: str, orders: Sequence[Order]) -> tuple[AnyState, list[Event]]:
    """Ferries first, since they let an army rebuild, and then the purchases as written."""
    state, events = _ferry(state, seat, orders)
    for order in orders:
        if isinstance(order, Purchase):
            try:
                state, event = _buy(state, seat, order)
            except Impossible as impossible:
                event = OrderFailed(seat, order.text, impossible.reason)
            events.append(event)
    return state, events


def _ferry(state: AnyState, seat: str, orders: Sequence[Order]) -> tuple[AnyState, list[Event]]:
    rebuilding = tuple(order.unit for order in orders if isinstance(order, Rebuild))
    ferries = [order for order in orders if isinstance(order, Supply)]
    for order in ferries:
        if fleet := state.fleet(order.fleet):
            source = state.scenario.hex_of[order.source]
            busy = replace(fleet, supplies=order.army, source=source, feeds_first=rebuilding)
            state = state.with_fleet(busy)
    events: list[Event] = []
    for order in ferries:
        if army := state.army(seat, order.army):
            fed = supplied_units(state, army)
            unfed = tuple(name for name in ids(army.units) if name not in fed)
            events.append(Ferried(seat, order.fleet, order.army, order.source, fed, unfed))
    return state, events


def default_roster(state: PublicState, seat: str) -> list[BuildUnits]:
    rosters = state.scenario.rosters[seat]
    return [BuildUnits(n, troop, None, each.army) for each in rosters for n, troop in each.units]


def open_cities(state: PublicState, seat: str | None) -> list[str]:
    return [city.name for city in state.cities_of(seat) if city.at not in state.afflicted]


def _buy(state: AnyState, seat: str, order: Purchase) -> tuple[AnyState, Event]:
    match order:
        case BuildUnits():
            return _units(state, seat, order)
        case BuildArmy():
            return _army(state, seat, order)
        case BuildFleet():
            return _fleet(state, seat, order)
        case Rebuild():
            return _rebuild(state, seat, order)


def _units(state: AnyState, seat: str, order: BuildUnits) -> tuple[AnyState, Built]:
    army = state.army(seat, order.army)
    if order.city is not None:
        at = _site(state, seat, state.scenario.hex_of[order.city])
    elif army is None:
        raise Impossible(cause("no_such_army", army=order.army))
    elif army.aboard:
        raise Impossible(cause("army_aboard", army=order.army, fleet=army.aboard))
    else:
        at = _site(state, seat, army.at)
    troop, first = order.troop, state.last_unit + 1
    units = tuple(Unit.fresh(f"U{first + n}", troop, order.title) for n in range(order.count))
    surcharge = order.count * CONQUEST_SURCHARGE * state.is_conquered(at)
    cost = order.count * troop.cost + surcharge
    state = _place(_pay(state, seat, cost), Force(seat=seat, at=at, units=units))
    state = replace(state, last_unit=state.last_unit + order.count)
    return state, _built(state, seat, troop.name, ids(units), at, cost, surcharge)


def _army(state: AnyState, seat: str, order: BuildArmy) -> tuple[AnyState, Built]:
    at = _site(state, seat, state.scenario.hex_of[order.city])
    existing = state.army(seat, order.army)
    if existing and not order.free:
        raise Impossible(cause("army_exists", army=order.army, unused=state.unused_armies(seat)))
    cost = 0 if order.free else ARMY_OR_FLEET_COST
    state = _pay(state, seat, cost).with_forces([existing] if existing else [])
    army = Force(seat=seat, at=at, army=order.army, units=existing.units if existing else ())
    army = replace(army, title=order.title or (existing.title if existing else ""))
    state = _place(state, army)
    return state, _built(state, seat, "army", (order.army,), at, cost)


def _fleet(state: AnyState, seat: str, order: BuildFleet) -> tuple[AnyState, Built]:
    at = _site(state, seat, state.scenario.hex_of[order.city])
    if not state.scenario.is_port(at):
        ports = [city.name for city in state.cities_of(seat) if city.port]
        raise Impossible(cause("not_a_port", city=order.city, ports=ports))
    if order.free and (own := state.fleets_of(seat)):
        name, cost = own[0].id, 0
    else:
        name, cost = f"F{state.last_fleet + 1}", ARMY_OR_FLEET_COST
        state = replace(_pay(state, seat, cost), last_fleet=state.last_fleet + 1)
    state = state.with_fleet(Fleet(name, seat, at))
    return state, _built(state, seat, "fleet", (name,), at, cost)


def _rebuild(state: AnyState, seat: str, order: Rebuild) -> tuple[AnyState, Rebuilt]:
    found = state.find_unit(order.unit)
    assert found is not None
    army, unit = found
    if unit.id not in (fed := supplied_units(state, army)):
        if fed:
            raise Impossible(cause("ferry_full", fed=list(fed), fleet_limit=FLEET_LIMIT))
        raise Impossible(cause("out_of_supply", army=army.army, fleet_limit=FLEET_LIMIT))
    better = replace(unit, sp=unit.rebuilt_sp)
    state = _pay(state, seat, unit.rebuilding_cost).with_unit(army, better)
    return state, Rebuilt(seat, better, unit.sp, unit.rebuilding_cost, state.gold[seat])


def _site(state: PublicState, seat: str, at: str) -> str:
    if state.owners.get(at) == seat and at not in state.afflicted:
        return at
    place, affliction = state.scenario.label(at), state.afflicted.get(at)
    sites = cause("building_sites", cities=open_cities(state, seat))
    if state.owners.get(at) == seat:
        raise Impossible(cause("city_afflicted", place=place, affliction=affliction, sites=sites))
    raise Impossible(cause("not_own_city", place=place, sites=sites))


def _pay(state: AnyState, seat: str, cost: int) -> AnyState:
    if cost > state.gold[seat]:
        raise Impossible(cause("too_dear", cost=cost, left=state.gold[seat], stage=state.stage))
    return state.with_gold(seat, -cost)


def _place(state: AnyState, force: Force) -> AnyState:
    if reason := crowding(state, force, force.at):
        raise Impossible(reason)
    return placed(state, force)


def _built(
    state: PublicState,
    seat: str,
    what: str,
    names: tuple[str, ...],
    at: str,
    cost: int,
    extra: int = 0,
) -> Built:
    force, place = state.force_at(seat, at), state.scenario.name(at)
    army = force.army if force else None
    return Built(seat, what, names, at, place, army, cost, extra, state.gold[seat])
