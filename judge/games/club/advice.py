"""A caretaker's orders. It knows only what is legal, and what places are worth."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator
from itertools import count, islice

from judge.games.club.armies.ways import Ways
from judge.games.club.facts import Facts
from judge.games.club.legality import (
    deed_order,
    legal_deeds,
    limit_of,
    obstacle,
    on_offer,
    prices,
    spendable,
)
from judge.games.club.orders import Order
from judge.games.club.scenario import Armies, Deed
from judge.games.club.sheet import standing
from judge.games.club.values import Number
from judge.games.club.view import View
from judge.rules.dice import Dice

_MOST_WEIGHED = 200
_MOST_OF_A_KIND = 3
_GOALS_WEIGHED = 12


def suggest(view: View, dice: Dice) -> str:
    if view.seat is None:
        return ""
    return "\n".join(order.text for order in _Caretaker(view, view.seat, dice).orders())


class _Caretaker:
    def __init__(self, view: View, seat: str, dice: Dice) -> None:
        self._facts: Facts = view.facts
        self._seat, self._dice, self._rolls = seat, dice, count()
        self._kept = standing(view)
        self._spent: Tally[str] = Tally()
        self._busy = {order.army for order in self._kept if order.is_an_armys_turn}

    def _roll(self, sides: int) -> int:
        return self._dice.roll(sides, str(next(self._rolls)))

    def orders(self) -> Iterator[Order]:
        facts, scenario, stage = self._facts, self._facts.scenario, self._facts.world.stage
        if stage == "draft":
            best = sorted(on_offer(facts, self._seat), key=lambda p: -self._worth(p))
            yield from [Order("pick", names=tuple(best[:12]))] * bool(best)
        is_ordering = stage == "orders" or (stage == "battles" and scenario.has_only_league_games)
        for deed in scenario.deeds.values():
            if stage == "aftermath" if deed.is_given_late else is_ordering:
                yield from self._deeds(deed)
        if is_ordering:
            yield from self._recruits()
            yield from self._marches(scenario.armies) if scenario.armies else ()
            yield from [Order("umpire", words="We keep watch.")] * scenario.has_umpire

    def _worth(self, place: str) -> Number:
        worth: Number = self._facts.of("place", place, "value")
        is_free = self._facts.place_owner(place) is None
        return max(worth, 0) * (1 + is_free) * self._roll(3)

    def _deeds(self, deed: Deed) -> Iterator[Order]:
        """It makes no alliances, and always attacks or challenges if it can."""
        is_a_game = deed.is_built_in and deed.verb in ("ATTACK", "CHALLENGE")
        if (deed.is_built_in and not is_a_game) or any(o.verb == deed.verb for o in self._kept):
            return
        legal = list(islice(legal_deeds(self._facts, self._seat, [deed]), _MOST_WEIGHED))
        legal.sort(
            key=lambda o: -self._worth(o.target) if deed.target_kind == "place" else self._roll(20)
        )
        limit = limit_of(self._facts, self._seat, deed)
        chosen = (o for o in legal if is_a_game or self._roll(6) > (5 if deed.is_an_armys else 2))
        yield from islice(
            self._affordable(self._with_amounts(deed, chosen)),
            min(_MOST_OF_A_KIND, _MOST_OF_A_KIND if limit is None else max(limit, 0)),
        )

    def _with_amounts(self, deed: Deed, orders: Iterable[Order]) -> Iterator[Order]:
        for order in orders:
            price = prices(self._facts, self._seat, order) if deed.has_amount else {}
            most = min((self._left(key) // each for key, each in price.items() if each), default=1)
            larger = deed_order(deed, order.army, order.target, order.choice, int(min(most, 10**6)))
            is_better = (
                deed.has_amount and most > 1 and not obstacle(self._facts, self._seat, larger)
            )
            yield larger if is_better else order

    def _left(self, key: str) -> Number:
        return spendable(self._facts, self._seat, key) - self._spent[key]

    def _affordable(self, orders: Iterable[Order]) -> Iterator[Order]:
        for order in orders:
            price = prices(self._facts, self._seat, order)
            is_free = not (order.is_an_armys_turn and order.army in self._busy)
            if is_free and all(each <= self._left(key) for key, each in price.items()):
                self._spent.update(price)
                self._busy |= {order.army} if order.is_an_armys_turn else set()
                yield order

    def _recruits(self) -> Iterator[Order]:
        """It keeps back a turn's upkeep."""
        facts, rosters = self._facts, self._facts.scenario.rosters
        if not (rosters and rosters.money and rosters.types) or "RECRUIT" in facts.scenario.deeds:
            return
        units, kinds = facts.owned("unit", self._seat), list(rosters.types)
        self._spent[rosters.money.key] += sum(facts.of("unit", unit, "upkeep") for unit in units)
        armies = facts.owned("army", self._seat) if facts.scenario.armies else [""]
        for army in sorted(armies, key=lambda each: each and facts.army_points(each))[:2]:
            order = Order("recruit", army=army, choice=kinds[self._roll(len(kinds)) - 1], amount=1)
            if len(units) < 30 and not obstacle(facts, self._seat, order):
                yield from self._affordable([order])

    def _marches(self, rules: Armies) -> Iterator[Order]:
        facts, ways = self._facts, Ways(self._facts, rules)
        taken = {order.target for order in self._kept if order.kind == "move"}

        def is_a_prize(place: str) -> bool:
            is_foreign = not facts.are_friends(self._seat, facts.place_owner(place))
            return is_foreign and place not in taken and facts.of("place", place, "value") > 0

        for army in [each for each in facts.owned("army", self._seat) if each not in self._busy]:
            near = ((cost, p) for cost, p in ways.nearest_first(army) if is_a_prize(p))
            goals = list(islice(near, _GOALS_WEIGHED)) if ways.speed(army) > 0 else []
            # Left to their names, ties would send every side towards A1.
            weighed = ((self._worth(p) / (cost + 1), self._roll(100), p) for cost, p in goals)
            *_, goal = max(weighed, default=(0, 0, ""))
            is_besieging = bool(goals) and goals[0][1] == facts.where(army)
            if not goal or (is_besieging and self._roll(3) > 1):
                yield Order("hold", army=army)
                continue
            goal = facts.where(army) if is_besieging else goal
            taken.add(goal)
            is_bold = is_besieging or rules.are_cautious
            yield Order("move", "ATTACK" if is_bold else "MOVE", army, (goal,))
