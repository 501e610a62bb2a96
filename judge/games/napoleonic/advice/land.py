"""A caretaker on land: raise troops, bring them to the generals, and take what is near."""

from collections.abc import Iterator, Sequence

from judge.games.napoleonic.advice.counsel import Counsel
from judge.games.napoleonic.board import Piece, of_kind
from judge.games.napoleonic.land.attrition import FREE_STEPS
from judge.games.napoleonic.land.command import (
    Occasion,
    command_rating,
    commander_of,
    for_hire,
    may_go,
    price_of_general,
    will_serve,
)
from judge.games.napoleonic.land.ground import can_be_taken, occupation_cost
from judge.games.napoleonic.land.recruiting import default_builds, depot, scattered
from judge.games.napoleonic.land.sides import array
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.forces import Build, Move, Party, Sluice, Take
from judge.games.napoleonic.orders.standing import Redraw, Stance
from judge.rules.paths import paths


def stances(c: Counsel) -> Iterator[Order]:
    if not c.standing and c.chance(50, "stances"):
        yield Stance("PURSUE", 1.5, nation=c.nation)
        yield Redraw(3 * c.record.hand[0], nation=c.nation)


def sluices(c: Counsel) -> Iterator[Order]:
    b = c.b
    for place in b.held_by(c.nation):
        if b.scenario.duchies[place].floods:
            threatened = any(b.enemies(c.nation, near) for near in b.scenario.routes[place])
            is_timely = threatened == (b.world.stage == "round")
            if is_timely and threatened != (place in b.world.flooded):
                yield Sluice(place, threatened, nation=c.nation)


def recruit(c: Counsel, points: float) -> Iterator[Order]:
    b, nation = c.b, c.nation
    if not (place := depot(b, nation)):
        return
    waiting = scattered(b, nation)
    for general in of_kind(waiting, "general")[: max(0, int(points))]:
        yield Build("general", place, general=general.name, regroup=True, nation=nation)
        points -= 1
    own = [piece for piece in b.troops(place) if piece.nation == nation]
    hires = [name for name in for_hire(b, nation) if price_of_general(b, name) <= points]
    if hires and len(own) >= 3 and not of_kind(own, "general"):
        best = max(hires, key=lambda name: b.scenario.generals[name].br)
        yield Build("general", place, general=best, nation=nation)
        points -= price_of_general(b, best)
    yield from default_builds(b, nation, points)


def armies_of(c: Counsel) -> list[list[Piece]]:
    """One to a duchy, each with its commander first, the largest first."""
    b, found = c.b, []
    for place in b.world.forces.get(c.nation, {}):
        own = [piece for piece in b.troops(place) if piece.nation == c.nation]
        if place in b.scenario.duchies and (chief := commander_of(b, own, Occasion())):
            rating = command_rating(b, chief.name)
            staff = [g for g in of_kind(own, "general") if g is not chief]
            staff = [general for general in staff if will_serve(b, general.name, chief.name)]
            found.append([chief, *[*of_kind(own, "division"), *staff][:rating]])
    return sorted(found, key=lambda army: -len(army))


def campaign(c: Counsel, points: int) -> Iterator[Order]:
    claimed: set[str] = set()
    has_besieged = False
    for army in armies_of(c):
        route = _best_route(c, army, claimed) if points > 0 else None
        if route is None:
            continue
        chief, goal = army[0].name, route[-1]
        claimed.add(goal)
        steps = _until_stopped(c, route)[: min(points, FREE_STEPS) + 1]
        if len(steps) > 1:
            staff = tuple(piece.name for piece in of_kind(army[1:], "general"))
            yield Move(Party(chief, staff), steps, nation=c.nation)
            points -= len(steps) - 1
        if can_be_taken(c.b, c.nation, end := steps[-1]):
            walled = c.b.fortress(end)
            cost = 0 if walled else occupation_cost(c.b, c.nation, end)
            if cost <= points and not (walled and has_besieged):
                has_besieged |= bool(walled)
                yield Take("SIEGE" if walled else "OCCUPY", chief, end, nation=c.nation)
                points -= cost


def _until_stopped(c: Counsel, route: tuple[str, ...]) -> tuple[str, ...]:
    for index, place in enumerate(route[1:], start=1):
        if c.b.enemies(c.nation, place) or can_be_taken(c.b, c.nation, place):
            return route[: index + 1]
    return route


def _best_route(c: Counsel, army: Sequence[Piece], claimed: set[str]) -> tuple[str, ...] | None:
    """To the best prize, or for a general with too few men, to the most divisions."""
    b, nation, chief = c.b, c.nation, army[0]
    divisions, reached = len(of_kind(army, "division")), {chief.place}

    def onward(at: str) -> Iterator[str]:
        for place in (near for near in b.scenario.routes[at] if near not in reached):
            allowed = b.may_enter(nation, place) and may_go(b, chief.name, place)
            if allowed and not b.is_closed(nation, at, place) and can_beat(c, army, at, place):
                reached.add(place)
                yield place

    def worth(place: str) -> float:
        if divisions >= 2:
            return 0 if place in claimed else prize(c, place, divisions)
        idle = [piece for piece in b.troops(place) if piece.nation == nation]
        return 0 if of_kind(idle, "general") else max(0, len(idle) - 1)

    routes = paths(chief.place, onward)
    best = max(routes, key=lambda place: worth(place) / (len(routes[place]) + 1) ** 1.5)
    return routes[best] if worth(best) else None


def can_beat(c: Counsel, army: Sequence[Piece], start: str | None, place: str) -> bool:
    if not (enemies := c.b.enemies(c.nation, place)):
        return True
    if not of_kind(army, "division"):
        return False
    terrain = c.b.terrain(start, place) if start else None
    attacker, defender = array(c.b, army, army[0], enemies, place, terrain)
    return attacker.dice(c.b) > defender.dice(c.b)


def prize(c: Counsel, place: str, divisions: int) -> float:
    b, duchy = c.b, c.b.scenario.duchies[place]
    if not can_be_taken(b, c.nation, place):
        return 4 if b.enemies(c.nation, place) else 0
    if 2 * b.fortress(place) > divisions:
        return 0
    return 1 + 3 * duchy.key + 8 * duchy.capital + 3 * (b.owner(place) == c.nation)
