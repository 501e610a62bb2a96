"""A caretaker's orders: take what pays, finish areas, fight the weak and relieve the besieged."""

from collections.abc import Iterator

from judge.games.kingmaker import orders
from judge.games.kingmaker.figures import POINTS_A_POUND, SMALLEST_ARMY
from judge.games.kingmaker.sheet import due_to_march, due_to_muster
from judge.games.kingmaker.state import Lord
from judge.games.kingmaker.view import View
from judge.rules.dice import Dice, slug

# Worth is reckoned in pounds a year.
_VOYAGE_RISK = 7
_GOALS = 3


def suggest(view: View, dice: Dice) -> str:
    if view.stage == "draft":
        return _pick(view, dice).text
    lords = view.lords_of(view.seat) if view.still_to_march else []
    return "\n".join(order.text for lord in lords for order in _orders(view, lord, dice))


def _pick(view: View, dice: Dice) -> orders.Pick:
    lords = view.scenario.lords
    fancy = {name: lords[name].points + dice.roll(300, f"fancy/{slug(name)}") for name in lords}
    ranked = tuple(sorted(lords, key=lambda name: -fancy[name]))
    return orders.Pick(ranked, dice.choose(orders.HOUSES, "house"))


def _orders(view: View, lord: Lord, dice: Dice) -> Iterator[orders.Order]:
    points = lord.points
    if lord in due_to_muster(view):
        points += lord.can_spend * POINTS_A_POUND
        yield orders.Muster(lord.name, None)
    # He will fight any enemy below this strength.
    nerve = points * (80 + 10 * dice.roll(5, f"nerve/{slug(lord.name)}")) // 100
    if lord in due_to_march(view):
        yield orders.March(lord.name, tuple(_choices(view, lord, nerve, dice)))
    if view.besieger_of(lord) and points < SMALLEST_ARMY * 5 // 4:
        yield orders.Stance(lord.name, sortie=True)
    else:
        yield orders.Stance(lord.name, True, orders.Condition("ENEMY UNDER", nerve))


def _choices(view: View, lord: Lord, nerve: int, dice: Dice) -> Iterator[orders.Choice]:
    beatable = orders.Condition("ENEMY UNDER", nerve)
    near = view.scenario.reach(lord.area)
    others = [other for other in view.lords if other.place in near and other != lord]
    is_threatened = any(o.house != lord.house and o.points > nerve * 5 // 4 for o in others)
    if lord.posture == "besieging" and not is_threatened:
        yield orders.Choice("STAY")
        return
    walled = [o for o in others if o.occupies and view.scenario.places[str(o.place)].walled]
    if any(other.house == lord.house for other in walled):
        yield orders.Choice("RELIEVE", condition=beatable)
    worth = {
        place: _worth(view, lord, place, nerve)
        + dice.roll(4, f"whim/{slug(lord.name)}/{slug(place)}")
        - (0 if place in near else _VOYAGE_RISK)
        for place in (view.scenario.places if view.has_ship(lord) else near)
        if place != lord.place or lord.occupies
    }
    for place in sorted(worth, key=lambda place: -worth[place])[:_GOALS]:
        if place == lord.place:
            yield orders.Choice("STAY")
            return
        condition = beatable if nerve > 2 * SMALLEST_ARMY else orders.Condition("EMPTY")
        yield orders.Choice("MARCH" if place in near else "SAIL", place, condition)


def _worth(view: View, lord: Lord, name: str, nerve: int) -> int:
    scenario = view.scenario
    place, occupier = scenario.places[name], view.occupier(name)
    worth = scenario.sees[name].income if name in scenario.sees and name not in view.bishops else 0
    if occupier and occupier != lord and occupier.house == lord.house:
        besieger = view.besieger_of(occupier)
        return 20 if besieger and besieger.points < nerve else -20
    houses = [view.house_at(other) for other in scenario.places_in(place.area)]
    if view.house_at(name) == lord.house:
        return worth + (3 if place.walled and lord.points < 2 * SMALLEST_ARMY else 0)
    worth += 3 + place.income + 2 * houses.count(lord.house)
    if name in scenario.ports and name not in view.lost_ships:
        worth += scenario.ship_income
    if houses.count(lord.house) == len(houses) - 1 or view.holder(place.area):
        worth += 5
    if occupier:
        worth += 4 if occupier.points < nerve else -12
    return worth
