"""A caretaker's orders: take the nearest cities, back each attack, and guard the home ones."""

from judge.games.heptarchy.orders import (
    Build,
    Convert,
    Convoy,
    Move,
    Order,
    Stand,
    Support,
    UnitOrder,
)
from judge.games.heptarchy.reach import support_reach
from judge.games.heptarchy.sheet import form
from judge.games.heptarchy.state import View
from judge.rules.board import KIND_NAMES, Unit
from judge.rules.dice import Dice, slug

_UNREACHABLE = 99


def suggest(view: View, dice: Dice) -> str:
    if view.stage != "movement" or view.seat is None:
        return form(view)
    orders: list[Order] = [*_Staff(view, dice).plan()]
    if view.season == "Fall" and dice.roll(2, "build-early") == 1:
        orders += [Build(kind, city) for city, kind in view.scenario.homes(view.seat).items()]
    return "\n".join(order.text for order in orders)


class _Staff:
    def __init__(self, view: View, dice: Dice) -> None:
        self._view = view
        self._dice = dice
        self._board = view.scenario
        self._own = dice.shuffle(view.units_of(view.seat), "units")
        self._enemies = {unit.space: unit for unit in view.units if unit.power != view.seat}
        self._goals = sorted(self._board.cities - set(view.cities_of(view.seat)))
        self._steps = {kind: self._board.distances(kind, self._goals) for kind in KIND_NAMES}
        self._orders: dict[Unit, UnitOrder] = {}
        self._claimed: dict[str, Unit] = {}

    def plan(self) -> list[UnitOrder]:
        for task in (self._keep, self._seize, self._ferry, self._attack, self._back, self._advance):
            for unit in self._own:
                if unit not in self._orders and (order := task(unit)):
                    self._give(order)
        return [self._orders.get(unit, Stand(unit)) for unit in sorted(self._own)]

    def _give(self, order: UnitOrder) -> None:
        self._orders[order.unit] = order
        self._claimed[order.to if isinstance(order, Move) else order.unit.space] = order.unit

    def _keep(self, unit: Unit) -> UnitOrder | None:
        """Stay on a city that Winter will make ours, or on one that an enemy could walk into."""
        threatened = any(
            unit.space in self._board.reach(enemy.kind, enemy.space)
            for enemy in self._enemies.values()
        )
        at_stake = self._view.season == "Fall" and unit.space in self._board.cities and threatened
        guards = at_stake and self._dice.roll(3, f"guard/{slug(unit.space)}") > 1
        if unit.space in self._goals or guards:
            self._claimed[unit.space] = unit
            return self._back(unit) or Stand(unit)
        return None

    def _seize(self, unit: Unit) -> UnitOrder | None:
        empty = [space for space in self._open_goals(unit) if space not in self._enemies]
        return Move(unit, self._pick(unit, empty, "seize")) if empty else None

    def _ferry(self, fleet: Unit) -> UnitOrder | None:
        shores = self._board.reach("F", fleet.space) if fleet.kind == "F" else ()
        armies = [u for u in self._own if u.kind == "A" and u.space in shores]
        for army in (army for army in armies if army not in self._orders):
            nearer = [
                space
                for space in shores
                if self._is_free(space) and space not in self._board.reach("A", army.space)
                if self._distance(army, space) < self._distance(army, army.space)
            ]
            if nearer:
                to = min(nearer, key=lambda space: self._distance(army, space))
                self._give(Stand(army))
                self._claimed[to] = army
                return Convoy(fleet, army.space, to)
        return None

    def _attack(self, unit: Unit) -> UnitOrder | None:
        if backing := self._back(unit):
            return backing
        held = self._open_goals(unit)
        if not held:
            return None
        return Move(unit, self._pick(unit, held, "attack"), "WITHDRAW IF OUTNUMBERED")

    def _back(self, unit: Unit) -> UnitOrder | None:
        for space in support_reach(self._view, unit):
            if space in self._enemies and (attacker := self._claimed.get(space)):
                naval = self._board.terrain[space] == "sea"
                return Support(
                    unit, helped_kind=attacker.kind, origin=attacker.space, space=space, naval=naval
                )
        return None

    def _advance(self, unit: Unit) -> UnitOrder | None:
        here = self._distance(unit, unit.space)
        is_port = unit.space in self._board.cities and self._board.terrain[unit.space] == "coast"
        converted = self._steps["F" if unit.kind == "A" else "A"].get(unit.space, _UNREACHABLE)
        if is_port and converted + 1 < here:
            return Convert(unit)
        free = [s for s in self._board.reach(unit.kind, unit.space) if self._is_free(s)]
        best = min((self._distance(unit, space) for space in free), default=_UNREACHABLE + 1)
        if best > here:
            return None
        nearest = [space for space in free if self._distance(unit, space) == best]
        return Move(unit, self._pick(unit, nearest, "advance"))

    def _open_goals(self, unit: Unit) -> list[str]:
        reach = self._board.reach(unit.kind, unit.space)
        return [space for space in reach if space in self._goals and self._is_free(space)]

    def _is_free(self, space: str) -> bool:
        """Whether no unit of ours is going there, or may stay there."""
        staying = any(
            unit.space == space and not isinstance(self._orders.get(unit), Move)
            for unit in self._own
        )
        return space not in self._claimed and not staying

    def _distance(self, unit: Unit, space: str) -> int:
        return self._steps[unit.kind].get(space, _UNREACHABLE)

    def _pick(self, unit: Unit, spaces: list[str], purpose: str) -> str:
        return self._dice.choose(spaces, f"{purpose}/{slug(unit.space)}")
