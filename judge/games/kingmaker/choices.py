"""Whether a lord can do what he was ordered to, as things stand when his turn comes."""

from judge.games.kingmaker.events import Obstacle, Why
from judge.games.kingmaker.orders import Choice, Condition
from judge.games.kingmaker.state import Lord, PublicState

_Fault = tuple[Why, Lord | None]


def destination(state: PublicState, lord: Lord, choice: Choice) -> str | Obstacle:
    if choice.verb == "STAY":
        places = [lord.place] if lord.place else []
    else:
        places = [choice.place] if choice.place else sieges_to_relieve(state, lord)
    faults: list[_Fault] = []
    for place in places:
        fault = _bar(state, lord, choice, place) or unmet(state, lord, choice.condition, place)
        if fault is None:
            return place
        faults.append(fault)
    why, other = faults[0] if faults else ("no siege" if choice.is_relief else "countryside", None)
    name, points = (other.name, other.points) if other else (None, None)
    return Obstacle(choice.text, why, name, points)


def sieges_to_relieve(state: PublicState, lord: Lord) -> list[str]:
    """Where his housemates are besieged, the weakest first."""
    garrisons = sorted(
        (other.points, other.place)
        for other in state.lords
        if other.place and other.house == lord.house and state.besieger_of(other)
    )
    return [place for _, place in garrisons]


def unmet(state: PublicState, lord: Lord, condition: Condition | None, place: str) -> _Fault | None:
    if condition is None:
        return None
    others = [other for other in state.lords_at(condition.place or place) if other != lord]
    enemy = next((other for other in others if other.house != lord.house), None)
    if condition.test == "EMPTY":
        return ("not empty", others[0]) if others else None
    if condition.test == "ENEMY":
        return None if enemy else ("no enemy", None)
    limit = lord.points if condition.points is None else condition.points
    return ("too strong", enemy) if enemy and enemy.points >= limit else None


def default_refuge(state: PublicState, lord: Lord) -> str | None:
    """Where a lord in the countryside goes when he has no usable order."""
    places = state.scenario.places
    return min(
        (place for place in state.scenario.reach(lord.area) if not state.lords_at(place)),
        key=lambda place: (places[place].area != lord.area, -places[place].income, place),
        default=None,
    )


def confinement(state: PublicState, lord: Lord) -> str | None:
    """A sentence that says why the lord can no longer march this year, if he cannot."""
    if lord.name not in state.still_to_march:
        return f"{lord.name} has had his turn this year."
    if enemy := state.opponent_of(lord):
        return f"{lord.name} is pinned at {lord.place}, where he must fight {enemy.name}."
    besieger = state.besieger_of(lord)
    sooner = state.still_to_march[: state.still_to_march.index(lord.name)]
    if besieger and (besieger.name not in sooner or state.opponent_of(besieger)):
        return f"{lord.name} is besieged in {lord.place} by {besieger.name}, and cannot march."
    return None


def _bar(state: PublicState, lord: Lord, choice: Choice, place: str) -> _Fault | None:
    if place == lord.place and not choice.is_relief:
        return None
    if choice.by_sea and not state.has_ship(lord):
        return "no ship", None
    if not choice.by_sea and place not in state.scenario.reach(lord.area):
        return "out of reach", None
    friend = next((other for other in state.lords_at(place) if other.house == lord.house), None)
    if friend and state.besieger_of(friend):
        return ("battle", None) if state.clash_at(place) else None
    if choice.is_relief:
        return "no siege", None
    return ("housemate", friend) if friend else None
