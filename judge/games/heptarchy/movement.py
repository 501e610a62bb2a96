"""A movement season: the kingdoms act one after another, and each move takes effect at once."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from judge.games.heptarchy import events as happened
from judge.games.heptarchy.orders import (
    Authorize,
    Convert,
    Convoy,
    Move,
    Nerve,
    Order,
    Stand,
    Support,
    UnitOrder,
)
from judge.games.heptarchy.state import Clash, Combatant, State
from judge.rules.armies.board import Unit
from judge.rules.events import Event


def move_units(state: State, orders: Mapping[str, Sequence[Order]]) -> tuple[State, list[Event]]:
    season = _Season(state, orders)
    log = [entry for kingdom in state.acting_order for entry in season.act(kingdom)]
    clashes = tuple(
        Clash(number, *season.combatants(attacker, defender))
        for number, (attacker, defender) in enumerate(season.fights.values())
    )
    # Whether a support counted is known only when every kingdom has acted.
    events = [season.outcome_of(entry) if isinstance(entry, Support) else entry for entry in log]
    units = tuple(sorted(season.now.values()))
    return replace(state, units=units, clashes=clashes), events


class _Season:
    """The board while the kingdoms act. A unit goes by the value that it began the season with."""

    def __init__(self, state: State, orders: Mapping[str, Sequence[Order]]) -> None:
        self._state = state
        given = [order for kingdom in state.scenario.powers for order in orders.get(kingdom, ())]
        self._orders = {order.unit: order for order in given if isinstance(order, UnitOrder)}
        self._authorised = {order.army: order for order in given if isinstance(order, Authorize)}
        supports = (order for order in self._orders.values() if isinstance(order, Support))
        self._supports = sorted(supports, key=lambda order: order.unit)
        self.now = {unit: unit for unit in state.units}
        self._holders = {unit.space: unit for unit in state.units}
        self.fights: dict[str, tuple[Unit, Unit]] = {}

    def act(self, kingdom: str) -> list[Event | Support]:
        own = [order for unit, order in self._orders.items() if unit.power == kingdom]
        outcomes: dict[UnitOrder, Event | Support] = {}
        waiting = own
        while waiting:
            for order in waiting:
                outcomes[order] = self._obey(order)
            blocked = [order for order in waiting if _is_blocked_by_own_unit(outcomes[order])]
            waiting = blocked if len(blocked) < len(waiting) else []
        unordered = [
            happened.Stood(Stand(unit).text, unordered=True)
            for unit in self._state.units_of(kingdom)
            if unit not in self._orders
        ]
        log = [*outcomes.values(), *unordered]
        return [happened.KingdomActs(kingdom), *log] if log else []

    def combatants(self, attacker: Unit, defender: Unit) -> tuple[Combatant, Combatant]:
        space = self.now[defender].space
        first, second = (
            Combatant(
                replace(self.now[unit], space=space),
                origin=None if unit.space == space else unit.space,
                supports=tuple(
                    order.unit
                    for order in self._supports
                    if order.space == space
                    if self._helped(order, attacker, defender) == unit
                    if order.unit.power != enemy.power and not self._is_cut(order)
                ),
                scale=self._state.scale,
            )
            for unit, enemy in ((attacker, defender), (defender, attacker))
        )
        return first, second

    def outcome_of(self, support: Support) -> Event:
        fight = self.fights.get(support.space)
        if self._is_cut(support):
            return happened.Supported(support.text, "cut")
        if fight is None or self._helped(support, *fight) is None:
            return happened.Supported(support.text, "no battle")
        counted = any(support.unit in side.supports for side in self.combatants(*fight))
        return happened.Supported(support.text, "counted" if counted else "own kingdom")

    def _obey(self, order: UnitOrder) -> Event | Support:
        if isinstance(order, Support):
            return order
        if isinstance(order, Stand):
            return happened.Stood(order.text, unordered=False)
        if attacker := self._attacker_of(order.unit):
            return happened.Pinned(order.text, by=attacker.power)
        if isinstance(order, Convert):
            self.now[order.unit] = replace(order.unit, kind="F" if order.unit.kind == "A" else "A")
            return happened.Converted(order.text, self.now[order.unit])
        if isinstance(order, Move):
            return self._enter(order, order.unit, order.nerve)
        return self._convoy(order)

    def _convoy(self, order: Convoy) -> Event:
        army = self._state.unit_at(order.army)
        assert army is not None
        stand = self._orders.get(army, Stand(army))
        leave = self._authorised.get(order.army)
        if leave and leave.to != order.to:
            leave = None
        if not isinstance(stand, Stand):
            return happened.ConvoyFailed(order.text, "not standing")
        if army.power != order.unit.power and leave is None:
            return happened.ConvoyFailed(order.text, "not authorised")
        if self.now[army] != army:
            return happened.ConvoyFailed(order.text, "already carried")
        if self._attacker_of(army):
            return happened.ConvoyFailed(order.text, "pinned")
        written = (order.nerve, leave.nerve if leave else "FIGHT", stand.nerve)
        return self._enter(order, army, next((n for n in written if n != "FIGHT"), "FIGHT"))

    def _enter(self, order: Move | Convoy, unit: Unit, nerve: Nerve) -> Event:
        convoyed = isinstance(order, Convoy)
        holder = self._holders.get(order.to)
        if order.to in self.fights:
            return happened.Blocked(order.text, order.to, by="battle")
        if holder and holder.power == unit.power:
            return happened.Blocked(order.text, order.to, by="own unit")
        if holder and nerve == "WITHDRAW":
            return happened.Withdrew(order.text, self.now[holder], points=None)
        if holder and nerve == "WITHDRAW IF OUTNUMBERED":
            ours, theirs = (side.points for side in self.combatants(unit, holder))
            if ours < theirs:
                return happened.Withdrew(order.text, self.now[holder], (ours, theirs))
        del self._holders[unit.space]
        self.now[unit] = replace(unit, space=order.to)
        if holder is None:
            self._holders[order.to] = unit
            return happened.Moved(order.text, unit, order.to, convoyed)
        self.fights[order.to] = (unit, holder)
        return happened.Attacked(order.text, unit, self.now[holder], convoyed)

    def _attacker_of(self, unit: Unit) -> Unit | None:
        attacker, defender = self.fights.get(self.now[unit].space, (None, None))
        return attacker if defender == unit else None

    def _is_cut(self, support: Support) -> bool:
        return self._state.options.cut_support and self._attacker_of(support.unit) is not None

    def _helped(self, support: Support, attacker: Unit, defender: Unit) -> Unit | None:
        """Which of the two that meet in its space a support names, if either."""
        named = [unit for unit in (attacker, defender) if support.helped_kind in (None, unit.kind)]
        if support.origin:
            return next((unit for unit in named if unit.space == support.origin), None)
        own = (unit for unit in named if unit.power == support.unit.power)
        began_there = (unit for unit in named if unit.space == support.space)
        return next(own, None) or next(began_there, None)


def _is_blocked_by_own_unit(outcome: Event | Support) -> bool:
    return isinstance(outcome, happened.Blocked) and outcome.by == "own unit"
