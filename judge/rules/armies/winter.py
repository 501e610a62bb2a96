"""Winter: cities change hands, the campaign may end, and units are built and removed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from judge.rules.armies.board import Unit, same_unit
from judge.rules.armies.events import CityTaken, Counted, Eliminated, WinterCame
from judge.rules.armies.holdings import Holdings
from judge.rules.armies.orders import Build, Remove
from judge.rules.events import Event
from judge.rules.game import Outcome
from judge.rules.orders import Remark

Held = TypeVar("Held", bound=Holdings)


def take_stock(state: Held, goal: int, last_year: int | None) -> tuple[Held, list[Event]]:
    """Open the Winter. A sole leader with `goal` cities wins, unless that is 0."""
    events: list[Event] = [WinterCame(state.year)]
    cities = dict(state.cities)
    for unit in state.units:
        if unit.space in state.scenario.cities and cities.get(unit.space) != unit.power:
            events.append(CityTaken(unit.space, unit.power, cities.get(unit.space)))
            cities[unit.space] = unit.power
    owned, units = Counter(cities.values()), Counter(unit.power for unit in state.units)
    for power in state.scenario.powers:
        if owned[power]:
            events.append(Counted(power, owned[power], units[power]))
        elif units[power] or power in state.cities.values():
            events.append(Eliminated(power))
    outcome = _outcome(state, owned, goal, last_year)
    winter = replace(state, season="Winter", stage="adjustments", cities=cities, outcome=outcome)
    return winter, events


def ordered_builds(holdings: Holdings, power: str, orders: Iterable[object]) -> list[Unit]:
    """The first of the builds that are possible, as many as are due."""
    sites = holdings.building_sites(power)
    builds = {o.space: o for o in orders if isinstance(o, Build) and o.space in sites}
    units = [same_unit(power, build.space, build.kind, build.coast) for build in builds.values()]
    return units[: max(0, holdings.surplus(power))]


def ordered_removals(holdings: Holdings, power: str, orders: Iterable[object]) -> list[Unit]:
    """The first of the removals that are possible, as many as are due."""
    units = [
        unit
        for order in orders
        if isinstance(order, Remove) and (unit := holdings.unit_at(order.space))
        if unit.power == power and order.kind in (None, unit.kind)
    ]
    return units[: max(0, -holdings.surplus(power))]


def too_many(holdings: Holdings, power: str, orders: Sequence[object]) -> Iterator[Remark]:
    owed = abs(holdings.surplus(power))
    for order in [order for order in orders if isinstance(order, Build | Remove)][owed:]:
        verb = "build" if isinstance(order, Build) else "remove"
        yield Remark("refused", f"You {verb} only {owed} this Winter.", order.text)


def _outcome(
    state: Holdings, owned: Counter[str], goal: int, last_year: int | None
) -> Outcome | None:
    most, cities = max(owned.values(), default=0), state.city_words[1]
    leaders = tuple(power for power in state.scenario.powers if owned[power] == most)
    if len(leaders) == 1 and 0 < goal <= most:
        return Outcome(leaders, f"sole leader with {most} {cities}, where {goal} were needed")
    if len(owned) <= 1:
        return Outcome(leaders, f"the last {state.power_word} left")
    if last_year is not None and state.year >= last_year:
        return Outcome(leaders, f"most {cities}, {most}, at the end of {state.year}, the last year")
    return None
