"""Reads the orders to fleets."""

from judge.games.dragon_king.economy.supply import has_supply_line
from judge.games.dragon_king.figures import FLEET_MOVE
from judge.games.dragon_king.map.routes import sea_route
from judge.games.dragon_king.orders import Load, Sail, Supply
from judge.games.dragon_king.reading.parsed import (
    force_in,
    hexes_in,
    origin_in,
    own_army,
    own_fleet,
    troops_ashore,
)
from judge.games.dragon_king.state import Fleet
from judge.games.dragon_king.view import View
from judge.rules.orders import Illegal
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Built
from judge.rules.wording import listing

_LONGEST_COURSE = 60


def read_load(view: View, clause: Clause) -> Built:
    origin = origin_in(view, clause)
    troops = troops_ashore(view, clause.child("troops"), origin)
    return Load(troops, _fleet(view, clause, troops.at or None).id)


def read_sail(view: View, clause: Clause) -> Built:
    board, course, landing = view.scenario, clause.child("course"), clause.child("landing")
    fleet = _carrier(view, clause, origin_in(view, course or clause) or origin_in(view, clause))
    stops = hexes_in(view, course) if course else []
    beach = next(iter(hexes_in(view, landing) if landing else ()), None)
    ends_ashore = bool(stops) and board.is_land(stops[-1])
    if beach is None and ends_ashore and (landing or _is_invasion(view, fleet, stops[-1])):
        beach = stops.pop()
    if beach is None and landing:
        raise Illegal("Say where the troops land, as in LAND C4.")
    if beach:
        _check_landing(view, fleet, beach)
    way = _course(view, fleet, stops, beach)
    if way[1:] and view.is_stormbound(fleet):
        raise Illegal(f"A storm keeps {fleet.id} in {board.label(fleet.at)} this turn.")
    if not way[1:] and not beach:
        raise Illegal(f"That is where {fleet.id} lies. To stay, write HOLD {fleet.id}.")
    return Sail(fleet.id, tuple(way[1:]), beach, _meaning(view, fleet, way, beach))


def read_supply(view: View, clause: Clause) -> Built:
    board, fleet = view.scenario, own_fleet(view, clause.get("FLEET"))
    if not clause.has("PLACE"):
        raise Illegal("Where do the supplies come from? End the line with FROM and a port.")
    army, (source,) = own_army(view, clause.get("ARMY")), hexes_in(view, clause)
    place = board.label(source)
    if not board.is_sea(fleet.at):
        raise Illegal(
            f"{fleet.id} is in harbour, and must start the turn at sea to carry supplies."
        )
    if view.cargo(fleet.id):
        raise Illegal(f"{fleet.id} has troops aboard, and must be empty to carry supplies.")
    if not board.is_land(source):
        raise Illegal(f"Supplies are fetched from land, and {place} is sea.")
    closed = view.hostile_hexes(view.seat) | view.afflicted.keys()
    if source in closed or not has_supply_line(view, view.seat, source):
        raise Illegal(f"{place} has no supplies to give. Name a friendly port.")
    return Supply(fleet.id, str(army.army), board.name(source))


def _fleet(view: View, clause: Clause, at: str | None) -> Fleet:
    if clause.has("FLEET"):
        return own_fleet(view, clause.get("FLEET"))
    fleets = [fleet for fleet in view.fleets_of(view.seat) if at in (None, fleet.at)]
    if len(fleets) == 1:
        return fleets[0]
    if fleets:
        raise Illegal(f"Which fleet? Name {listing((fleet.id for fleet in fleets), 'or')}.")
    raise Illegal(f"You have no fleet{f' in {view.scenario.label(at)}' if at else ''}.")


def _carrier(view: View, clause: Clause, origin: str | None) -> Fleet:
    if troops := clause.child("troops"):
        force = force_in(view, troops)
        if force.aboard is None:
            raise Illegal(f"{force.name} is ashore. LOAD it in a port this turn, to sail the next.")
        fleet = own_fleet(view, force.aboard)
    else:
        fleet = _fleet(view, clause, origin)
    if origin not in (None, fleet.at):
        raise Illegal(f"{fleet.id} is in {view.scenario.label(fleet.at)}, not {origin}.")
    return fleet


def _is_invasion(view: View, fleet: Fleet, at: str) -> bool:
    return view.cargo(fleet.id) is not None and not view.is_friendly_port(view.seat, at)


def _check_landing(view: View, fleet: Fleet, beach: str) -> None:
    board = view.scenario
    if view.cargo(fleet.id) is None:
        raise Illegal(f"{fleet.id} has no troops aboard. Loading takes a turn of its own.")
    if beach == fleet.at and board.is_land(beach):
        return
    if not board.is_land(beach) or not board.sea_around[beach]:
        raise Illegal(f"{board.label(beach)} is not land on the coast.")
    if not board.is_beach(beach) and not view.is_friendly_port(view.seat, beach):
        near = list(filter(board.is_beach, board.land_around[beach]))
        instead = f", such as {listing(near, 'or')}" if near else ""
        raise Illegal(
            f"{board.label(beach)} is {board.terrain[beach]}, and troops land only on clear or "
            f"rough coast{instead}."
        )


def _course(view: View, fleet: Fleet, stops: list[str], beach: str | None) -> list[str]:
    board, way = view.scenario, [fleet.at]
    for stop in stops:
        if stop == way[-1]:
            continue
        is_harbour = stop == stops[-1] and view.is_friendly_port(view.seat, stop)
        if board.is_land(stop) and not is_harbour:
            raise Illegal(
                f"{board.label(stop)} is land. A fleet keeps to the sea, and may end in a "
                "friendly port."
            )
        way += _passage(view, way[-1], stop, enter=True)
    if beach and beach != way[-1]:
        if board.is_land(way[-1]) and way[1:]:
            raise Illegal(f"A fleet that ends in {board.label(way[-1])} can unload only there.")
        enter = not stops and not _is_invasion(view, fleet, beach)
        way += _passage(view, way[-1], beach, enter=enter)
    if len(way) > _LONGEST_COURSE:
        raise Illegal(f"That course is over {_LONGEST_COURSE} hexes long. Give a nearer goal.")
    return way


def _passage(view: View, start: str, goal: str, *, enter: bool) -> list[str]:
    board = view.scenario
    ashore = board.is_land(goal)
    leg = sea_route(board, start, board.sea_around[goal] if ashore else [goal])
    if leg is None:
        raise Illegal(f"There is no way by sea from {board.label(start)} to {board.label(goal)}.")
    return [*leg, goal] if ashore and enter else leg


def _meaning(view: View, fleet: Fleet, way: list[str], beach: str | None) -> str:
    board, cargo, far = view.scenario, view.cargo(fleet.id), len(way) - 1
    said = []
    if far:
        ends = f"from {board.label(way[0])} to {board.label(way[-1])}"
        said.append(f"Sails {fleet.id} {ends}: {min(far, FLEET_MOVE)} of its {FLEET_MOVE} hexes.")
    if far > FLEET_MOVE:
        unlanded = f", so nobody lands in {board.label(beach)}" if beach else ""
        said.append(f"This turn it gets only as far as {way[FLEET_MOVE]}{unlanded}.")
    elif cargo and beach:
        opposed = ", against opposition" if beach in view.hostile_hexes(view.seat) else ""
        said.append(f"Lands {cargo.name} in {board.label(beach)}{opposed}.")
    elif cargo:
        said.append("The troops stay aboard.")
    return " ".join(said)
