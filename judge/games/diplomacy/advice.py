"""A caretaker's orders: take the nearest centres, attack only with support, and guard the rest."""

from collections.abc import Iterator

from judge.games.diplomacy.convoys import route
from judge.games.diplomacy.orders import Convoy, Disband, Hold, Move, Order, Support, UnitOrder
from judge.games.diplomacy.sheet import form
from judge.games.diplomacy.view import View
from judge.games.diplomacy.winter import possible_builds
from judge.rules.armies.board import Unit, split_berth
from judge.rules.armies.orders import Build, Retreat
from judge.rules.armies.planning import UNREACHABLE, Planner
from judge.rules.dice import Dice, slug


def suggest(view: View, dice: Dice) -> str:
    if view.seat is None or view.outcome:
        return ""
    if view.stage == "adjustments" and view.surplus(view.seat) < 0:
        return form(view)
    planner = _Staff(view, dice)
    if view.stage == "movement":
        orders: list[Order] = [*planner.plan()]
    elif view.stage == "retreats":
        orders = [*planner.retreats()]
    else:
        orders = [*planner.builds(view.seat)]
    return "\n".join(order.text for order in orders)


class _Staff(Planner):
    def __init__(self, view: View, dice: Dice) -> None:
        super().__init__(view, view.seat, dice)
        self._view = view
        self._orders: dict[Unit, UnitOrder] = {}
        self._staying: set[Unit] = set()

    def plan(self) -> list[UnitOrder]:
        for unit in filter(self.must_stay, self.own):
            self._staying.add(unit)
            self.send(unit, unit.space)
        for task in (self._seize, self._attack, self._ferry, self._advance):
            for unit in self.own:
                if unit not in self._orders and unit not in self._staying:
                    task(unit)
        return [self._orders.get(unit) or self._help(unit) for unit in sorted(self.own)]

    def retreats(self) -> Iterator[Retreat | Disband]:
        for beaten in self._view.dislodged_of(self._view.seat):
            spaces = {each: split_berth(each)[0] for each in self._view.refuges(beaten)}
            ranked = sorted(
                (space not in self._board.cities, self.distance(beaten.unit, space), refuge)
                for refuge, space in spaces.items()
                if space not in self.claimed
            )
            if ranked:
                self.send(beaten.unit, spaces[ranked[0][-1]])
            yield Retreat(beaten.unit.space, ranked[0][-1:]) if ranked else Disband(beaten.unit)

    def builds(self, seat: str) -> Iterator[Build]:
        """In each site the kind that is nearer to a centre to take, or either if neither is."""
        sites = self._dice.shuffle(self._view.building_sites(seat), "sites")
        for site in sites[: possible_builds(self._view, seat)]:
            steps = {kind: self.steps[kind].get(site, UNREACHABLE) for kind in self.steps}
            choices = [
                Build(kind, site, coast)
                for kind in steps
                if self._board.can_hold(kind, site) and steps[kind] == min(steps.values())
                for coast in self._board.coasts_for(kind, site)
            ]
            yield self._dice.choose(choices, f"build/{slug(site)}")

    def _give(self, order: UnitOrder) -> None:
        self._orders[order.unit] = order
        self.send(order.unit, order.to if isinstance(order, Move) else order.unit.space)

    def _move(self, unit: Unit, to: str) -> None:
        self._give(Move(unit, to, self.pick(unit, self._board.landings(unit)[to], "coast")))

    def _seize(self, unit: Unit) -> None:
        if to := self.empty_goal(unit):
            self._move(unit, to)

    def _attack(self, unit: Unit) -> None:
        """With every unit that can help. Now and then it holds back, so as not to be foreseen."""
        for to in self._board.landings(unit):
            helpers = [
                other
                for other in self.own
                if other != unit and other not in self._orders and to in self._board.landings(other)
            ]
            is_gain = self.distance(unit, to) < self.distance(unit, unit.space)
            if not (helpers and is_gain and to in self.enemies and self.is_free(to)):
                continue
            if self._dice.roll(4, f"attack/{slug(unit.space)}/{slug(to)}") > 1:
                self._move(unit, to)
                for helper in helpers:
                    self._give(Support(helper, unit, to))
                return

    def _ferry(self, army: Unit) -> None:
        if army.kind != "A":
            return
        idle = {unit.space: unit for unit in self.own if unit not in self._orders}
        seas = sorted(self._view.manned_seas & idle.keys())
        shores = [
            space
            for sea in seas
            for space in self._board.reach("F", sea)
            if self._board.can_hold("A", space) and space not in self.enemies
            if route(self._board, seas, army.space, space)
        ]
        if to := self.landfall(army, shores):
            self._give(Move(army, to, by_convoy=True))
            for sea in route(self._board, seas, army.space, to):
                self._give(Convoy(idle[sea], army, to))

    def _advance(self, unit: Unit) -> None:
        if to := self.next_step(unit):
            self._move(unit, to)

    def _help(self, unit: Unit) -> UnitOrder:
        for space in self._board.landings(unit):
            friend = self.claimed.get(space)
            if friend and (space in self.enemies or self.is_threatened(space)):
                return Support(unit, friend, None if friend.space == space else space)
        return Hold(unit)
