"""A kingdom's sheet as a whole: what it cannot bear, what is missing, and a form to start from."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from judge.games.dragon_king.economy.building import default_roster, spend
from judge.games.dragon_king.economy.supply import supplied_units
from judge.games.dragon_king.events import OrderFailed, cause
from judge.games.dragon_king.figures import FERRY_RANGE, FLEET_LIMIT, FLEET_MOVE
from judge.games.dragon_king.map.routes import costs, gait_of
from judge.games.dragon_king.movement.marches import actions, dropped_units, routed
from judge.games.dragon_king.movement.stacking import crowding, divide
from judge.games.dragon_king.movement.voyages import embarked
from judge.games.dragon_king.movement.ways import account, how_far
from judge.games.dragon_king.orders import (
    Action,
    BuildUnits,
    Garrison,
    Hold,
    Load,
    Move,
    Order,
    Rename,
    Sail,
    Supply,
)
from judge.games.dragon_king.state import Force
from judge.games.dragon_king.troops import ids
from judge.games.dragon_king.view import View
from judge.rules.orders import Illegal, Remark
from judge.rules.wording import listing


def standing(view: View) -> Sequence[Order]:
    return view.standing


def review(view: View, orders: Sequence[Order]) -> list[Remark]:
    seat = view.seat
    if seat is None or view.stage not in ("muster", "moves"):
        return []
    built, events = spend(view, seat, orders)
    failures = (event for event in events if isinstance(event, OrderFailed))
    remarks = [Remark("refused", str(failure.reason), failure.order) for failure in failures]
    for order in orders:
        if isinstance(order, Rename) and order.piece in built.unused_armies(seat):
            reason = str(cause("no_such_army", army=order.piece))
            remarks.append(Remark("refused", reason, order.text))
    if view.stage == "moves":
        return remarks + _Marches(view, built, seat, orders).remarks()
    if not any(isinstance(order, BuildUnits) for order in orders):
        remarks.append(Remark("missing", "You take the ready-made armies."))
    elif built.gold[seat]:
        waste = f"You have {built.gold[seat]} points unspent, and they will be lost."
        remarks.append(Remark("warning", f"{waste} Send all your BUILD lines in one letter."))
    return remarks


def form(view: View) -> str:
    if view.seat is None:
        return ""
    orders: list[Order] = []
    if view.stage == "muster":
        kind = view.garrisons[view.seat]
        garrison = Garrison(kind, view.scenario.catalogue.guards(kind))
        orders = [*default_roster(view, view.seat), garrison]
    elif view.stage == "moves":
        orders = [Hold(force.name) for force in view.own_ashore]
    return "\n".join(order.text for order in orders)


def _both_load_and_sail(*pair: Action) -> bool:
    loading = {action.fleet for action in pair if isinstance(action, Load)}
    return any(isinstance(action, Sail) and action.fleet in loading for action in pair)


def _already_moved(units: Sequence[str], order: str, going: Force) -> str | None:
    twice = [name for name in units if name in ids(going.units)]
    return f'"{order}" already moves {listing(twice)}. CANCEL that first.' if twice else None


class _Marches:
    """Judges the moves of a sheet against the map as it will be after that sheet's builds."""

    def __init__(self, before: View, view: View, seat: str, orders: Sequence[Order]) -> None:
        self._before = before
        self._view = view
        self._seat = seat
        self._orders = orders
        self._actions = actions(view, seat, orders)
        self._accepted: set[str] = set()
        self._leaving: dict[str, Force] = {}
        self._routed: dict[str, Action] = {}
        self._ends: dict[str, Force] = {}

    def remarks(self) -> list[Remark]:
        found, afloat = [], self._view
        for text, action in self._actions:
            try:
                afloat = self._set_out(text, action, afloat)
                self._accepted.add(text)
            except Illegal as illegal:
                found.append(Remark("refused", illegal.problem.reason, text))
        for text, action in self._actions:
            if text in self._leaving:
                action = self._routed.get(text, action)
                found += [*self._crowding(text, action), *self._pace(text, action)]
        return [*found, *self._idle_holds(), *self._idle_ferries(), *self._without_orders()]

    def _set_out(self, text: str, action: Action, afloat: View) -> View:
        for other, earlier in self._actions:
            if other in self._accepted and _both_load_and_sail(action, earlier):
                raise Illegal(f'Loading takes a fleet\'s whole turn, so CANCEL "{other}" first.')
        if isinstance(action, Sail):
            if cargo := self._view.cargo(action.fleet):
                self._leaving[text] = cargo
            return afloat
        _, going, _ = divide(self._view, self._seat, action.troops, dropped_units(self._orders))
        for other, force in self._leaving.items():
            if reason := _already_moved(ids(going.units), other, force):
                raise Illegal(reason)
        if isinstance(action, Load):
            afloat = embarked(afloat, going, action.fleet)
        else:
            self._routed[text] = routed(self._view, action, going)
        self._leaving[text] = going
        return afloat

    def _crowding(self, text: str, action: Action) -> Iterator[Remark]:
        view, force = self._view, self._leaving[text]
        if isinstance(action, Load):
            return
        if isinstance(action, Sail):
            if action.landing is None or len(action.path) > FLEET_MOVE:
                return
            way, reach = [force.at, action.landing], 1
        else:
            way = [force.at, *action.path]
            reach = len(costs(view.scenario, gait_of(force.units), way))
        steps, stop = how_far(view, force, way, reach)
        if stop != "crowded":
            yield from self._meeting(text, replace(force, at=way[steps], aboard=None))
            return
        # Where it would have ended: it can pass through the others.
        at = next(
            (h for h in way[1 : reach + 1] if h in view.hostile_hexes(self._seat)), way[reach]
        )
        reason = crowding(view, force, at)
        is_leaving = any(other.at == at for other in self._leaving.values())
        if is_leaving or view.force_at(self._seat, at) is None:
            yield Remark("warning", f"{text}: {reason} It gets in only if they leave first.")
        elif steps and at != way[-1]:
            end = view.scenario.label(way[steps])
            yield Remark("warning", f"{text}: {reason} This turn it gets only to {end}.")
        else:
            yield Remark("refused", f"{reason} Go another way, or move them off too.", text)

    def _meeting(self, text: str, force: Force) -> Iterator[Remark]:
        earlier = replace(self._view, forces=tuple(self._ends.values()))
        if crowding(earlier, force, force.at):
            place = self._view.scenario.label(force.at)
            yield Remark("warning", f"{text}: others of yours go to {place}, and not all will fit.")
        self._ends[text] = force

    def _pace(self, text: str, action: Action) -> Iterator[Remark]:
        """The order's own meaning was worked out without the units that are bought with it."""
        if not isinstance(action, Move):
            return
        force, board = self._leaving[text], self._view.scenario
        way = [force.at, *action.path]
        if not action.troops.at:
            yield Remark("note", account(self._view, force.name, force, way, action.forced))
            return
        old = [unit for unit in force.units if self._before.find_unit(unit.id)]
        said, real = (len(costs(board, gait_of(units), way)) for units in (old, force.units))
        if real < said:
            end = board.label(way[real])
            yield Remark("warning", f"{text}: its new units are slower, so it gets only to {end}.")

    def _idle_holds(self) -> Iterator[Remark]:
        """A move overrides an earlier HOLD, but a later HOLD cannot pick units out of a move."""
        earlier: dict[str, Force] = {}
        for order in self._orders:
            if order.text in self._leaving:
                earlier[order.text] = self._leaving[order.text]
            elif isinstance(order, Hold):
                # An army can hold while some of its units march off.
                held = [name for name in order.units if name not in dropped_units(self._orders)]
                reasons = (_already_moved(held, *move) for move in earlier.items())
                yield from (Remark("refused", why, order.text) for why in reasons if why)

    def _idle_ferries(self) -> Iterator[Remark]:
        for order in self._orders:
            army = self._view.army(self._seat, order.army) if isinstance(order, Supply) else None
            if army is None:
                continue
            places = (army, *(force for force in self._ends.values() if force.army == army.army))
            fed = max((supplied_units(self._view, force) for force in places), key=len)
            unfed = [name for name in ids(army.units) if name not in fed]
            if unfed and not fed:
                lack = f"{army.army} must be within {FERRY_RANGE} hexes of the source."
                yield Remark("warning", f"{order.text} does not reach. {lack}")
            elif unfed:
                lack = f"A fleet feeds {FLEET_LIMIT} points, which leaves out {listing(unfed)}."
                yield Remark("warning", f"{order.text} is not enough for all. {lack}")

    def _without_orders(self) -> Iterator[Remark]:
        ordered = {order.key for order in self._orders} | {f.army for f in self._leaving.values()}
        for force in self._view.own_ashore:
            if force.army and ordered.isdisjoint((force.army, f"FROM {force.at}")):
                place = self._view.scenario.label(force.at)
                yield Remark("missing", f"{force.army} stays in {place}.")
