"""Loading, sailing and landing."""

from msgspec.structs import replace

from judge.games.dragon_king.events import Impossible, Landed, Sailed, cause
from judge.games.dragon_king.figures import FLEET_LIMIT, FLEET_MOVE
from judge.games.dragon_king.movement.stacking import AnyState, crowding
from judge.games.dragon_king.orders import Sail
from judge.games.dragon_king.play import Play, who
from judge.games.dragon_king.state import Fleet, Force


def embarked(state: AnyState, force: Force, name: str) -> AnyState:
    """Puts aboard a force that is off the map."""
    fleet, place = state.fleet(name), state.scenario.label(force.at)
    if not state.is_friendly_port(force.seat, force.at):
        raise Impossible(cause("not_a_friendly_port", place=place))
    if fleet is None or fleet.at != force.at:
        raise Impossible(cause("fleet_elsewhere", fleet=name, place=place))
    cargo = state.cargo(name)
    if cargo and (cargo.army or force.army):
        raise Impossible(cause("fleet_full", fleet=name, cargo=cargo.name))
    loaded = replace(force, aboard=name, units=(cargo.units if cargo else ()) + force.units)
    if not force.army and loaded.points > FLEET_LIMIT:
        raise Impossible(cause("fleet_overloaded", points=loaded.points, limit=FLEET_LIMIT))
    return state.with_forces([cargo] if cargo else [], [loaded])


def sail(play: Play, seat: str, order: Sail, card: int) -> None:
    fleet = play.state.fleet(order.fleet)
    assert fleet is not None
    if play.state.is_pinned(seat, fleet.at):
        raise Impossible(cause("fleet_pinned", place=play.board.label(fleet.at)))
    way = (fleet.at, *order.path[:FLEET_MOVE])
    if way[1:] and play.board.is_land(way[-1]) and not play.state.is_friendly_port(seat, way[-1]):
        way = way[:-1]
    finished = way[1:] == order.path
    fleet = replace(fleet, at=way[-1])
    play.state = play.state.with_fleet(fleet)
    if order.path:
        play.tell(Sailed(seat, fleet.id, way, play.labels(way), finished))
    if order.landing and finished:
        _land(play, fleet, order.landing, card)


def _land(play: Play, fleet: Fleet, beach: str, card: int) -> None:
    cargo = play.state.cargo(fleet.id)
    assert cargo is not None
    if reason := crowding(play.state, cargo, beach):
        raise Impossible(cause("no_room_to_land", reason=reason))
    opposed = beach in play.state.hostile_hexes(cargo.seat)
    play.swap([cargo])
    play.tell(Landed(who(cargo), (fleet.at, beach), play.board.label(beach), opposed))
    came_from = None if fleet.at == beach else fleet.at
    play.put(replace(cargo, at=beach, aboard=None, card=card, came_from=came_from, landed=True))
