"""A caretaker's orders: take the nearest cities, back each attack, and guard the home ones."""

from judge.games.heptarchy.orders import Convert, Convoy, Move, Order, Stand, Support, UnitOrder
from judge.games.heptarchy.reach import support_reach
from judge.games.heptarchy.sheet import form
from judge.games.heptarchy.view import View
from judge.rules.armies.board import Unit
from judge.rules.armies.orders import Build
from judge.rules.armies.planning import UNREACHABLE, Planner
from judge.rules.dice import Dice


def suggest(view: View, dice: Dice) -> str:
    if view.stage != "movement" or view.seat is None:
        return form(view)
    orders: list[Order] = [*_Staff(view, dice).plan()]
    if view.season == "Fall" and dice.roll(2, "build-early") == 1:
        orders += [Build(kind, city) for city, kind in view.scenario.homes(view.seat).items()]
    return "\n".join(order.text for order in orders)


class _Staff(Planner):
    def __init__(self, view: View, dice: Dice) -> None:
        super().__init__(view, view.seat, dice)
        self._view = view
        self._orders: dict[Unit, UnitOrder] = {}

    def plan(self) -> list[UnitOrder]:
        for task in (self._keep, self._seize, self._ferry, self._attack, self._back, self._advance):
            for unit in self.own:
                if unit not in self._orders and (order := task(unit)):
                    self._give(order)
        return [self._orders.get(unit, Stand(unit)) for unit in sorted(self.own)]

    def _give(self, order: UnitOrder) -> None:
        self._orders[order.unit] = order
        self.send(order.unit, order.to if isinstance(order, Move) else order.unit.space)

    def _keep(self, unit: Unit) -> UnitOrder | None:
        if not self.must_stay(unit):
            return None
        self.send(unit, unit.space)
        return self._back(unit) or Stand(unit)

    def _seize(self, unit: Unit) -> UnitOrder | None:
        return Move(unit, to) if (to := self.empty_goal(unit)) else None

    def _ferry(self, fleet: Unit) -> UnitOrder | None:
        shores = self._board.reach("F", fleet.space) if fleet.kind == "F" else ()
        for army in (u for u in self.own if u.kind == "A" and u.space in shores):
            if army not in self._orders and (to := self.landfall(army, shores)):
                self._give(Stand(army))
                self.claimed[to] = army
                return Convoy(fleet, army.space, to)
        return None

    def _attack(self, unit: Unit) -> UnitOrder | None:
        if backing := self._back(unit):
            return backing
        held = self.open_goals(unit)
        if not held:
            return None
        return Move(unit, self.pick(unit, held, "attack"), "WITHDRAW IF OUTNUMBERED")

    def _back(self, unit: Unit) -> UnitOrder | None:
        for space in support_reach(self._view, unit):
            if space in self.enemies and (attacker := self.claimed.get(space)):
                aid = self._view.aid_in(space)
                return Support(
                    unit, helped_kind=attacker.kind, origin=attacker.space, space=space, points=aid
                )
        return None

    def _advance(self, unit: Unit) -> UnitOrder | None:
        is_port = unit.space in self._board.cities and self._board.terrain[unit.space] == "coast"
        converted = self.steps["F" if unit.kind == "A" else "A"].get(unit.space, UNREACHABLE)
        if is_port and converted + 1 < self.distance(unit, unit.space):
            return Convert(unit)
        return Move(unit, to) if (to := self.next_step(unit)) else None
