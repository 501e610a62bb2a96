"""A caretaker's orders: it rebuilds, recruits, takes what it can beat, and sails for islands."""

from msgspec.structs import replace

from judge.games.dragon_king import orders
from judge.games.dragon_king.advice.strategy import MovePlanner
from judge.games.dragon_king.economy.building import default_roster, spend
from judge.games.dragon_king.events import OrderFailed
from judge.games.dragon_king.figures import CONQUEST_SURCHARGE
from judge.games.dragon_king.view import View
from judge.rules.dice import Dice
from judge.rules.maps.hexes import distance

_RECRUITS = ("Elite Foot", "Heavy Foot", "Heavy Missiles", "Elite Riders", "Bellicose Foot")
_GARRISONS = ("Heavy Foot", "Heavy Missiles", "Bellicose Foot")
_HOARDING_TURNS = 2
_PRICE_OF_A_NEW_ARMY = 19
_RUNAWAY_LEAD = 40


def suggest(view: View, dice: Dice) -> str:
    seat = view.seat
    if seat is None or view.stage not in ("muster", "moves"):
        return ""
    if view.stage == "muster":
        catalogue = view.scenario.catalogue
        kind = dice.choose([k for k in _GARRISONS if k in catalogue.garrison_kinds], "garrison")
        garrison = orders.Garrison(kind, catalogue.guards(kind))
        return "\n".join([*(order.text for order in default_roster(view, seat)), garrison.text])
    buyer = _Buyer(view, seat)
    if view.options.turns - view.turn >= _HOARDING_TURNS:
        buyer.rebuild()
        buyer.recruit(dice)
    moves = MovePlanner(buyer.view, view, seat, dice).orders()
    return "\n".join([*buyer.lines, *moves, *_alliances(view, seat)])


def _alliances(view: View, seat: str) -> list[str]:
    """The two hindmost kingdoms make common cause against a runaway leader."""
    totals = {each: view.score(each).total for each in view.seats}
    ranked = sorted(view.seats, key=lambda each: totals[each])
    is_runaway = len(ranked) > 2 and totals[ranked[-1]] - totals[ranked[1]] >= _RUNAWAY_LEAD
    friends = ranked[:2] if is_runaway and seat in ranked[:2] else []
    return [
        orders.Ally(other, other in friends).text
        for other in view.seats
        if other != seat
        and (other in friends) != (orders.Ally(other, wanted=True) in view.standing)
    ]


class _Buyer:
    def __init__(self, view: View, seat: str) -> None:
        self.view = view
        self.lines: list[str] = []
        self._seat = seat

    def rebuild(self) -> None:
        for army in self.view.forces_of(self._seat):
            for unit in army.units if army.army else ():
                if 3 * (unit.rebuilt_sp - unit.sp) >= unit.troop.sp:
                    self._buy(orders.Rebuild(unit.id, ""))

    def recruit(self, dice: Dice) -> None:
        view, seat = self.view, self._seat
        for army in view.forces_of(seat):
            if army.army and not army.aboard and view.owners.get(army.at) == seat:
                self._fill(army.at, dice)
        hostile, unused = view.hostile_hexes(seat), view.unused_armies(seat)
        sites = [c for c in view.cities_of(seat) if c.homeland == seat and not view.ashore(c.at)]
        if not sites or not hostile or self.view.gold[seat] < _PRICE_OF_A_NEW_ARMY:
            return
        site = min(
            dice.shuffle(sites, "site"), key=lambda c: min(distance(c.at, h) for h in hostile)
        )
        if site.port and not view.fleets_of(seat):
            self._buy(orders.BuildFleet(site.name, free=False))
        if unused and sum(bool(force.army) for force in view.forces_of(seat)) < 4:
            self._buy(orders.BuildArmy(unused[0], site.name, free=False))
        self._fill(site.at, dice)

    def _fill(self, at: str, dice: Dice) -> None:
        for number, kind in enumerate(dice.shuffle(_RECRUITS, f"recruits/{at}")):
            troop = self.view.scenario.catalogue.sorts[kind]
            each = troop.cost + CONQUEST_SURCHARGE * self.view.is_conquered(at)
            count = min(self.view.gold[self._seat] // each, 1 + (number < 3))
            order = orders.BuildUnits(count, troop, self.view.scenario.name(at))
            if count and not self._buy(order) and count > 1:
                self._buy(replace(order, count=1))

    def _buy(self, order: orders.Purchase) -> bool:
        self.view, (event,) = spend(self.view, self._seat, [order])
        if bought := not isinstance(event, OrderFailed):
            self.lines.append(order.text)
        return bought
