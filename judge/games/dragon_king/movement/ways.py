"""The way that a march takes between the hexes that its player gave, and how far it gets."""

from collections.abc import Sequence

from judge.games.dragon_king.events import Impossible, Stop, cause
from judge.games.dragon_king.map.routes import by_road, costs, gait_of, route
from judge.games.dragon_king.movement.stacking import crowded_hexes
from judge.games.dragon_king.state import Force, PublicState
from judge.rules.maps.hexes import around

LONGEST_PATH = 60


def way_through(state: PublicState, force: Force, stops: Sequence[str]) -> list[str]:
    """Every hex, from the one that the force is in."""
    way = _joined(state, force, stops, state.hostile_hexes(force.seat))
    reach = len(costs(state.scenario, gait_of(force.units), way))
    if reach < len(way) - 1 and way[reach] in (crowded := crowded_hexes(state, force)):
        return _joined(state, force, stops, state.hostile_hexes(force.seat) | crowded)
    return way


def _joined(state: PublicState, force: Force, stops: Sequence[str], shunned: set[str]) -> list[str]:
    board, way = state.scenario, [force.at]
    for stop in stops:
        if stop in around(way[-1]):
            way.append(stop)
        elif (leg := route(board, gait_of(force.units), way[-1], stop, shunned)) is not None:
            way += leg
        else:
            raise Impossible(cause("no_way", ends=[board.label(way[-1]), board.label(stop)]))
        if len(way) > LONGEST_PATH:
            raise Impossible(cause("way_too_long", most=LONGEST_PATH))
    return way


def how_far(state: PublicState, force: Force, way: Sequence[str], reach: int) -> tuple[int, Stop]:
    """The steps that the force takes of the `reach` that it can pay for, and why no more."""
    hostile, crowded = state.hostile_hexes(force.seat), crowded_hexes(state, force)
    end = next((step for step in range(1, reach + 1) if way[step] in hostile), reach)
    if end and way[end] in crowded:
        return next((n for n in reversed(range(end)) if way[n] not in crowded), 0), "crowded"
    if end and way[end] in hostile:
        return end, "enemy"
    return end, "arrived" if end == len(way) - 1 else "spent"


def account(state: PublicState, name: str, force: Force, way: Sequence[str], forced: int) -> str:
    """For a receipt."""
    board, gait = state.scenario, gait_of(force.units)
    paid = costs(board, gait, way)
    reached = way[: len(paid) + 1]
    through = f" by {', '.join(way[1:-1])}" if way[2:] else ""
    total = " + ".join(map(str, paid)) + (f" = {sum(paid)}" if paid[1:] else "")
    allowance = f"{gait.move}{', +1 by road' if by_road(board, reached) else ''}"
    said = [
        f"Marches {name} from {board.label(way[0])}{through} to {board.label(way[-1])}.",
        f"Cost this turn: {total} (its Move is {allowance}{'' if force.units else ', if foot'}).",
    ]
    if reached != way:
        said.append(f"That takes it as far as {board.label(reached[-1])}.")
    if forced:
        best = way[: len(costs(board, gait, way, forced)) + 1]
        gain = f"may reach {board.label(best[-1])}" if best != reached else "can gain nothing"
        said.append(f"Forcing the march for +{forced} {gain}, and risks losses.")
        reached = best
    hostile = state.hostile_hexes(force.seat)
    if fight := next((at for at in reached[1:] if at in hostile), None):
        said.append(f"As things stand, it stops to fight in {board.label(fight)}.")
    return " ".join(said)
