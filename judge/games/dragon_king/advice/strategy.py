"""Where a caretaker sends its troops and fleets."""

from collections.abc import Iterator
from functools import lru_cache

from judge.games.dragon_king.economy.supply import has_supply_line
from judge.games.dragon_king.figures import FERRY_RANGE
from judge.games.dragon_king.map.board import Board
from judge.games.dragon_king.map.routes import costs, gait_of, route, sea_route
from judge.games.dragon_king.movement.stacking import crowded_hexes, crowding
from judge.games.dragon_king.state import Fleet, Force
from judge.games.dragon_king.troops import Unit
from judge.games.dragon_king.view import View
from judge.rules.dice import Dice
from judge.rules.maps.hexes import distance
from judge.rules.paths import steps_from

_ODDS_AGAINST_TROOPS, _ODDS_AGAINST_GARRISONS = 0.9, 1.8


@lru_cache(maxsize=1024)
def _steps_from(board: Board, start: str) -> dict[str, int]:
    return steps_from(start, board.land_around.__getitem__)


def _strength(units: tuple[Unit, ...]) -> float:
    return sum(unit.troop.cost * unit.sp / unit.troop.sp for unit in units)


class MovePlanner:
    """`view` is the map after this turn's builds, and `before` the one that orders are read by."""

    def __init__(self, view: View, before: View, seat: str, dice: Dice) -> None:
        self._view, self._before, self._seat, self._dice = view, before, seat, dice
        self._board = view.scenario
        self._hostile = view.hostile_hexes(seat)
        self._claimed: set[str] = set()
        self._busy_fleets: set[str] = set()

    def orders(self) -> Iterator[str]:
        for force in sorted(self._view.forces_of(self._seat), key=lambda force: -force.points):
            if force.aboard:
                yield from self._invade(force, force.aboard)
            elif force.units:
                yield from list(self._ashore(force)) or [f"HOLD {self._name(force)}"]
        for fleet in self._before.fleets_of(self._seat):
            if fleet.id not in self._busy_fleets and self._board.is_sea(fleet.at):
                yield from self._ferry_or_go_home(fleet)

    def _name(self, force: Force) -> str:
        return str(force.army) if self._before.army(self._seat, force.army) else f"FROM {force.at}"

    def _prizes(self, force: Force) -> dict[str, float]:
        """What each hex is worth to a force that is strong enough to take it."""
        view, board = self._view, self._board
        worth = {
            at: 2.5 for at in board.henges if not view.are_friends(self._seat, view.henges.get(at))
        }
        for at in sorted(self._hostile):
            troops = tuple(
                unit for other in view.ashore(at) for unit in other.units if other != force
            )
            city = board.cities.get(at) if not view.is_friendly_city(self._seat, at) else None
            needed = _ODDS_AGAINST_TROOPS * _strength(troops)
            needed += _ODDS_AGAINST_GARRISONS * _strength(view.garrison(at) if city else ())
            value = 1 + 2 * city.value + 6 * city.capital if city else 0
            worth[at] = worth.get(at, 0) + value + 4 * bool(troops)
            if _strength(force.units) < needed:
                del worth[at]
        crowded = crowded_hexes(view, force)
        return {at: worth[at] for at in worth if at not in self._claimed and at not in crowded}

    def _best(self, force: Force, steps: dict[str, int]) -> str | None:
        appeal = {
            at: worth * whim / (1 + steps[at]) ** 1.5
            for at, worth in self._prizes(force).items()
            if at in steps
            for whim in [12 + self._dice.roll(6, f"{force.at}/{force.aboard}/{at}")]
        }
        return max(appeal, key=lambda at: appeal[at], default=None)

    def _overseas(self, start: str) -> dict[str, int]:
        """The cities and henges that a fleet could land at, and about how many turns off."""
        board = self._board
        return {
            at: distance(start, at) // 3 + 1
            for at in (*board.cities, *board.henges)
            if board.is_beach(at)
            if sea_route(board, start, board.sea_around[at]) is not None
        }

    def _ashore(self, force: Force) -> Iterator[str]:
        steps = _steps_from(self._board, force.at)
        fleets = [f for f in self._before.fleets_of(self._seat) if f.at == force.at]
        ready = [f for f in fleets if not self._view.cargo(f.id)]
        can_sail = force.army and ready and self._view.is_friendly_port(self._seat, force.at)
        overseas = self._overseas(force.at) if can_sail else {}
        goal = self._best(force, overseas | steps) if force.army else None
        if goal in overseas.keys() - steps.keys() and self._dice.roll(2, f"{force.at}/voyage") == 1:
            self._busy_fleets.add(ready[0].id)
            yield f"LOAD {self._name(force)} ON {ready[0].id}"
            return
        if goal not in steps:
            near = [at for at in self._prizes(force) if at in steps] if force.army else []
            goal = min(near or self._havens(force), key=lambda at: steps[at], default=None)
        if goal is not None and goal != force.at:
            self._claimed.add(goal)
            yield from self._march(force, goal)

    def _havens(self, force: Force) -> list[str]:
        """Armies for loose units to join, or cities for an army to recruit in."""
        view, steps = self._view, _steps_from(self._board, force.at)
        if force.army:
            places = [city.at for city in view.cities_of(self._seat)]
        else:
            places = [f.at for f in view.forces_of(self._seat) if f.army and not f.aboard]
        if force.at in self._board.henges and not force.army:
            return []
        return [
            at for at in places if at == force.at or (at in steps and not crowding(view, force, at))
        ]

    def _march(self, force: Force, goal: str) -> Iterator[str]:
        board, gait = self._board, gait_of(force.units)
        crowded = crowded_hexes(self._view, force)
        way = [force.at, *(route(board, gait, force.at, goal, self._hostile | crowded) or ())]
        reach = len(costs(board, gait, way))
        hurry = reach < len(way) - 1 == len(costs(board, gait, way, 1))
        hurry = hurry and self._dice.roll(3, f"{force.at}/hurry") == 1
        path = []
        for at in way[1 : reach + 1 + hurry]:
            if at in crowded or (at in self._hostile and at != goal):
                break
            path.append(at)
        if not path:
            return
        known = self._before.army(self._seat, force.army)
        if known and force.at in board.henges and len(force.units) > 4:
            yield f"ASSIGN {min(known.units, key=lambda unit: _strength((unit,))).id} TO LOOSE"
        pace = " FORCE 1" if len(path) > reach else ""
        yield f"MOVE {self._name(force)} TO {' '.join(path)}{pace}"

    def _invade(self, force: Force, name: str) -> Iterator[str]:
        fleet = self._view.fleet(name)
        self._busy_fleets.add(name)
        if fleet is None or self._view.is_stormbound(fleet):
            return
        coast = self._overseas(fleet.at)
        goal = self._best(force, coast)
        free = [at for at in coast if at not in self._hostile and not self._view.ashore(at)]
        goal = goal or min(free, key=lambda at: coast[at], default=None)
        if goal:
            self._claimed.add(goal)
            yield f"SAIL {name} LAND {goal}"

    def _ferry_or_go_home(self, fleet: Fleet) -> Iterator[str]:
        view, board = self._before, self._board
        ports = [city for city in view.cities_of(self._seat) if city.port]
        ports = [c for c in ports if sea_route(board, fleet.at, board.sea_around[c.at]) is not None]
        if not ports:
            return
        port = min(ports, key=lambda city: distance(city.at, fleet.at))
        is_open = port.at not in view.afflicted
        for army in view.forces_of(self._seat) if is_open else ():
            is_near = distance(army.at, port.at) <= FERRY_RANGE
            can_receive = army.army and not army.aboard and is_near
            if can_receive and not has_supply_line(view, self._seat, army.at):
                yield f"SUPPLY {army.army} BY {fleet.id} FROM {port.name}"
                return
        yield f"SAIL {fleet.id} TO {port.name}"
