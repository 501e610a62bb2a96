"""Supply lines, by road and by sea."""

from judge.games.dragon_king.figures import FLEET_LIMIT
from judge.games.dragon_king.state import Fleet, Force, PublicState
from judge.rules.maps.hexes import distance
from judge.rules.paths import rings

FERRY_RANGE = 5


def is_supplied(state: PublicState, force: Force) -> bool:
    if force.aboard:
        return False
    ferries = [
        fleet
        for fleet in state.fleets_of(force.seat)
        if force.army and fleet.supplies == force.army and _ferry_reaches(state, fleet, force.at)
    ]
    by_sea = bool(ferries) and force.points <= FLEET_LIMIT * len(ferries)
    return by_sea or has_supply_line(state, force.seat, force.at)


def has_supply_line(state: PublicState, seat: str | None, start: str) -> bool:
    """One hex to a friendly city, or to a road that reaches one. Enemies in `start` don't count."""
    board = state.scenario
    barred = (state.hostile_hexes(seat) - {start}) | state.afflicted.keys()
    near = (start, *board.land_around[start])
    line = rings(near, lambda at: board.roads.get(at, ()), barred)
    return any(state.is_friendly_city(seat, at) for ring in line for at in ring)


def _ferry_reaches(state: PublicState, fleet: Fleet, at: str) -> bool:
    """Whether the fleet's supplies can reach a hex."""
    source = fleet.source
    return (
        source is not None
        and all(state.scenario.sea_around[end] for end in (source, at))
        and max(distance(source, at), distance(fleet.at, at)) <= FERRY_RANGE
        and source not in state.hostile_hexes(fleet.seat) | state.afflicted.keys()
        and has_supply_line(state, fleet.seat, source)
    )
