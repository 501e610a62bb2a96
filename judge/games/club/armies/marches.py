"""Moves armies together, a step at a time, so that they can meet on the way.

An army with speed S enters a place at the time C / S, where C is what its way has cost so far.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from judge.games.club import changes
from judge.games.club import events as happened
from judge.games.club.armies import ground
from judge.games.club.armies.ways import Ways
from judge.games.club.facts import Facts
from judge.games.club.obeying import is_possible, take_orders, transfer
from judge.games.club.orders import Order
from judge.games.club.play import Play
from judge.games.club.scenario import Armies
from judge.games.club.sight import look
from judge.games.club.values import Number, Thing, shown
from judge.games.club.view import seen_by

_ENDS_THE_ORDER = ("met", "halted", "held", "lost", "pinned")


@dataclass
class _March:
    army: str
    side: str | None
    order: Order
    ahead: list[str]
    path: list[str]
    speed: Number
    spent: Number = 0
    next_cost: Number = 0
    halt: happened.Halt = ""

    @property
    def due(self) -> Number:
        return min(Fraction(1), Fraction(self.spent + self.next_cost) / self.speed)


def move_armies(play: Play, sides: Sequence[str], *, with_neutrals: bool) -> None:
    rules = play.scenario.armies
    if rules is None:
        return
    orders: list[Order] = []
    for side in sides:
        for order in take_orders(play, side, lambda o: o.kind in ("split", "merge")):
            orders += _regroup(play, side, order) if is_possible(play, side, order) else ()
        for order in take_orders(play, side, lambda o: o.kind in ("move", "hold", "support")):
            if is_possible(play, side, order):
                orders += [order] * (order.kind == "move")
                play.world.supports |= {order.army: order.target} if order.kind == "support" else {}
    _Marching(play, rules).run([*orders, *(_of_neutrals(play, rules) if with_neutrals else ())])


def _regroup(play: Play, side: str, order: Order) -> list[Order]:
    """Returns the march of an army that has been split off."""
    old = Thing("army", order.army)
    if order.kind == "merge":
        units, amount = play.units_in(old.name), play.get(old, "strength")
        new = Thing("army", order.target)
    else:
        units, amount = list(order.names), order.amount
        values = play.world.things["army"][old.name] | {"strength": 0}
        # In fog, whether an enemy has the name is not for the side to know.
        name = f"{side} {order.words}" if order.words else ""
        new = changes.raise_army(play, side, play.where(old.name), "SPLIT", name, values)
    changes.adjust(play, old, "strength", "-", amount, order.kind.upper())
    changes.adjust(play, new, "strength", "+", amount, order.kind.upper())
    transfer(play, side, units, new.name)
    if order.kind == "merge":
        changes.remove(play, old, "merged")
    return [Order("move", "MOVE", new.name, (order.choice,))] if order.kind == "split" else []


def _of_neutrals(play: Play, rules: Armies) -> list[Order]:
    ways, orders = Ways(play, rules), []
    for army in play.owned("army", None):
        goal = play.of("army", army, "goal")
        if goal in (None, play.where(army)) and play.of("army", army, "roams"):
            near = ways.in_one_turn(army)
            goal = play.choose(near, "roam", army) if near else None
        if goal not in (None, play.where(army)):
            orders.append(Order("move", "ATTACK", army, (goal,)))
    return orders


class _Marching:
    def __init__(self, play: Play, rules: Armies) -> None:
        self._play, self._rules, self._ways = play, rules, Ways(play, rules)
        self._ways_of = cache(self._as_known_by)
        self._going: list[_March] = []

    def run(self, orders: list[Order]) -> None:
        play = self._play
        marches = [self._set_out(o) for o in orders if o.army in play.world.things["army"]]
        self._going = [march for march in marches if self._can_go_on(march)]
        while self._going:
            now = min(march.due for march in self._going)
            self._step([march for march in self._going if march.due == now])
        for march in marches:
            self._arrive(march)
        look(play, ((m.side, place) for m in marches if m.side for place in m.path))

    def _as_known_by(self, side: str | None) -> Ways:
        play = self._play
        if side is None or not play.scenario.has_secrets:
            return self._ways
        return Ways(Facts(play.scenario, seen_by(play, side)), self._rules)

    def _set_out(self, order: Order) -> _March:
        play, army = self._play, order.army
        side = play.army_owner(army)
        speed = self._ways.speed(army, is_forced=order.verb == "FORCE MARCH")
        way = self._ways_of(side).way(army, order.names)
        march = _March(army, side, order, way or [], [play.where(army)], speed)
        if way is None or (way and speed <= 0):
            march.halt = "lost"
        elif way and ground.is_in_contact(play, army):
            march.halt = "pinned"
        return march

    def _can_go_on(self, march: _March) -> bool:
        """Whatever it costs, an army can take one step in a turn."""
        if march.halt or not march.ahead or march.army not in self._play.world.things["army"]:
            return False
        march.next_cost = self._ways.cost(march.army, march.path[-1], march.ahead[0])
        march.halt = "" if march.next_cost else "barred"
        return not march.halt and (not march.spent or march.spent + march.next_cost <= march.speed)

    def _step(self, due: list[_March]) -> None:
        play, armies = self._play, self._play.world.things["army"]
        for march in due:
            march.halt = self._obstacle(march, due) if march.army in armies else "stopped"
        for march in due:
            self._settle_a_crossing(march, due)
        moving = [march for march in due if not march.halt and march.army in armies]
        for march in moving:
            march.spent += march.next_cost
            march.path.append(march.ahead.pop(0))
            play.put("army", march.army, at=march.path[-1], came_from=march.path[-2], moved=True)
        for march in moving:
            self._enter(march)
        entered = {march.path[-1] for march in moving}
        for march in self._going:
            is_there = march.army in armies and play.where(march.army) in entered
            may_meet = is_there and march.halt in ("", "found", "held")
            if may_meet and ground.is_in_contact(play, march.army):
                march.halt = "met"
        stopped = [m for m in self._going if (m.halt or m in due) and not self._can_go_on(m)]
        play.world.arrivals += (march.army for march in stopped if march.path[1:])
        self._going = [march for march in self._going if march not in stopped]

    def _obstacle(self, march: _March, due: list[_March]) -> happened.Halt:
        play, place = self._play, march.ahead[0]
        with play.listening() as signals:
            play.fire("army moves", **self._ways.names(march.army, march.path[-1], place))
        if signals or march.army not in play.world.things["army"]:
            return "stopped"
        is_wary = self._rules.are_cautious and march.order.verb != "ATTACK"
        if is_wary and ground.foes_at(play, place, march.side):
            return "halted"
        if any(clash.place == place for clash in play.world.clashes):
            return "halted"
        after = march.ahead[1:2] and self._ways.cost(march.army, place, march.ahead[1])
        if after and march.spent + march.next_cost + after <= march.speed:
            return ""
        leaving = {each.army for each in self._going if not each.halt}
        there = [army for army in play.armies_at(place) if army not in leaving]
        coming = [m.army for m in due[: due.index(march)] if not m.halt and m.ahead[0] == place]
        return "" if ground.has_room(play, place, march.army, there + coming) else "full"

    def _settle_a_crossing(self, march: _March, due: list[_March]) -> None:
        """Enemies cannot pass on one road. He who is on his own land waits there, or dice say."""
        play = self._play
        for other in due:
            is_crossing = (other.path[-1], other.ahead[0]) == (march.ahead[0], march.path[-1])
            if not is_crossing or march.halt or other.halt:
                continue
            both = [march, other]
            are_friends = play.are_friends(march.side, other.side)
            if are_friends or any(ground.slips(play, each.army) for each in both):
                continue
            at_home = [m for m in both if not ground.is_hostile(play, m.path[-1], m.side)]
            places = sorted(m.path[-1] for m in (at_home if len(at_home) == 1 else both))
            place, ends = play.choose(places, "crossing", *places), [m.path[-1] for m in both]
            for each in due:
                if not each.halt and each.path[-1] == place and each.ahead[0] in ends:
                    each.halt = "met"

    def _enter(self, march: _March) -> None:
        play, (origin, place) = self._play, march.path[-2:]
        if march.army not in play.world.things["army"]:
            return
        names, sight = self._ways.names(march.army, origin, place), play.scenario.sight
        with play.listening() as signals:
            if march.side and not play.of("place", place, "explored"):
                play.put("place", place, explored=True)
                play.fire("place explored", **names)
            play.fire("army enters", **names)
        known = play.world.known.get(march.side or "")
        if signals or play.world.things["army"].get(march.army, {}).get("at") != place:
            march.halt = "stopped"
        elif sight and sight.is_unexplored and known and place not in known.seen:
            march.halt = "found"
        elif march.side and ground.is_hostile(play, place, march.side):
            is_held = ground.is_defended(play, place) and not ground.slips(play, march.army)
            march.halt = "held" if is_held else ""

    def _arrive(self, march: _March) -> None:
        """A march that is not over stays on the side's sheet."""
        play, order = self._play, march.order
        if march.army not in play.world.things["army"]:
            return
        is_further = march.spent > self._ways.speed(march.army)
        play.put("army", march.army, forced=is_further and order.verb == "FORCE MARCH")
        if order.verb == "ATTACK" and play.where(march.army) == order.target:
            play.world.assaults.append(march.army)
        if march.path[1:] or march.halt:
            facts = tuple(march.path), march.halt, shown(march.spent), shown(march.speed)
            audience = play.witnesses(march.side)
            play.tell(happened.Marched(march.army, march.side, *facts, audience=audience))
        if march.side and march.ahead and march.halt not in _ENDS_THE_ORDER:
            stops = tuple(stop for stop in order.names[:-1] if stop not in march.path)
            verb = "MOVE" if order.verb == "FORCE MARCH" else order.verb
            rest = replace(order, verb=verb, names=(*stops, order.target))
            play.world.plans.setdefault(march.side, []).append(rest)
