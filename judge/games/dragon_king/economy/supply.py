"""Supply lines, by road and by sea."""

from judge.games.dragon_king.figures import FERRY_RANGE, FLEET_LIMIT
from judge.games.dragon_king.state import Fleet, Force, PublicState
from judge.games.dragon_king.troops import ids
from judge.rules.maps.hexes import distance
from judge.rules.paths import rings


def is_supplied(state: PublicState, force: Force) -> bool:
    """Whether all of it is."""
    if force.aboard:
        return False
    if has_supply_line(state, force.seat, force.at):
        return True
    ferries = _ferries(state, force)
    return bool(ferries) and force.points <= FLEET_LIMIT * len(ferries)


def supplied_units(state: PublicState, force: Force) -> tuple[str, ...]:
    """Fleets feed those that are to rebuild, and then in roster order each that still fits."""
    if is_supplied(state, force):
        return ids(force.units)
    ferries = [] if force.aboard else _ferries(state, force)
    first = [name for fleet in ferries for name in fleet.feeds_first]
    left, fed = FLEET_LIMIT * len(ferries), set()
    for unit in sorted(force.units, key=lambda unit: [*first, unit.id].index(unit.id)):
        if unit.troop.cost <= left:
            left -= unit.troop.cost
            fed.add(unit.id)
    return tuple(name for name in ids(force.units) if name in fed)


def has_supply_line(state: PublicState, seat: str | None, start: str) -> bool:
    """One hex to a friendly city, or to a road that reaches one. Enemies in `start` don't count."""
    board = state.scenario
    barred = (state.hostile_hexes(seat) - {start}) | state.afflicted.keys()
    near = (start, *board.land_around[start])
    line = rings(near, lambda at: board.roads.get(at, ()), barred)
    return any(state.is_friendly_city(seat, at) for ring in line for at in ring)


def _ferries(state: PublicState, force: Force) -> list[Fleet]:
    return [
        fleet
        for fleet in state.fleets_of(force.seat)
        if force.army and fleet.supplies == force.army and fleet.source
        if distance(fleet.source, force.at) <= FERRY_RANGE
        and fleet.source not in state.hostile_hexes(fleet.seat) | state.afflicted.keys()
        and has_supply_line(state, fleet.seat, fleet.source)
    ]
