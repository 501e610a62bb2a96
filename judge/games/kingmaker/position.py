"""The position as plain JSON, for `show`, the sandbox and the GM's edits."""

import re
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from judge.errors import Refusal
from judge.games.kingmaker.figures import SMALLEST_ARMY
from judge.games.kingmaker.orders import House
from judge.games.kingmaker.scenario import Points, Pounds, Scenario
from judge.games.kingmaker.state import Lord, Options, Posture, PublicState, Stage, State
from judge.rules.dice import slug
from judge.rules.validation import convert
from judge.rules.wording import hint, listing

T = TypeVar("T")

_PREFIXES: dict[Posture, str] = {
    "countryside": "countryside of ",
    "sallying": "sallying from ",
    "besieging": "besieging ",
    "attacking": "attacking ",
    "relieving": "relieving ",
    "inside": "",
}
_STAGES: dict[str, Stage] = {"M": "opening", "B": "battles", "E": "over"}
# Who can be at one place together, and for each whether he is of the occupier's House.
_OPEN_GATHERINGS = ({"inside": True}, {"inside": True, "attacking": False})
_WALLED_GATHERINGS = (
    {"inside": True},
    {"inside": True, "besieging": False},
    {"sallying": True, "besieging": False},
    {"inside": True, "besieging": False, "relieving": True},
)


class _Seat(Struct, frozen=True):
    house: House | None = None
    lords: list[str] = []


class _Position(Struct, frozen=True):
    phase: str | None = None
    seats: dict[str, _Seat] | None = None
    order: list[str] | None = None
    whereabouts: dict[str, str] = {}
    armies: dict[str, Points] = {}
    treasuries: dict[str, Pounds] = {}
    control: dict[str, list[str]] | None = None
    bishops: dict[str, list[str]] | None = None
    wrecked: list[str] | None = None
    sailed: list[str] | None = None
    options: dict[str, str | int | bool | None] = {}


def position(state: PublicState) -> dict[str, Any]:
    names = [lord.name for lord in state.lords]
    return {
        "phase": state.code,
        "seats": {
            seat: {"house": own[0].house if own else None, "lords": [lord.name for lord in own]}
            for seat in state.seats
            for own in [state.lords_of(seat)]
        },
        "order": list(state.order),
        "whereabouts": {
            lord.name: _PREFIXES[lord.posture] + (lord.place or lord.area) for lord in state.lords
        },
        "armies": {lord.name: lord.points for lord in state.lords},
        "treasuries": {lord.name: lord.treasury for lord in state.lords},
        "control": {name: sorted(state.places_of(name)) for name in names},
        "bishops": {name: sorted(state.sees_of(name)) for name in names},
        "wrecked": list(state.lost_ships),
        "sailed": list(state.sailed),
        "options": asdict(state.options),
    }


def amend(state: State, patch: Mapping[str, Any]) -> State:
    wanted = convert(dict(patch), _Position)
    if wanted.seats is not None:
        state = _seated(state, wanted.seats)
    state = _with_armies(state, wanted)
    state = _with_holdings(state, wanted)
    opening = f"{state.year}M" if state.stage == "draft" and state.lords else state.code
    state = _in_phase(_in_order(state, wanted.order), wanted.phase or opening)
    options = convert(asdict(state.options) | wanted.options, Options, "option")
    state = replace(state, options=options)
    _check(state)
    return state


def _seated(state: State, seats: dict[str, _Seat]) -> State:
    scenario = state.scenario
    if not seats or len({slug(seat) for seat in seats} - {""}) < len(seats):
        raise Refusal("seats needs at least one seat, and each a name of its own.")
    drafted = any(each.lords for each in seats.values())
    if not drafted and len(seats) > len(scenario.lords):
        raise Refusal(
            f"there are {len(seats)} seats, but only {len(scenario.lords)} lords to draft."
        )
    before = {lord.name: lord for lord in state.lords}
    lords: dict[str, Lord] = {}
    for seat, each in seats.items() if drafted else ():
        if each.house is None or len(each.lords) not in (1, 2):
            raise Refusal(f"{seat} needs a house, York or Lancaster, and one or two lords.")
        for name in (_named(scenario, text, scenario.lords, "lord") for text in each.lords):
            if name in lords:
                raise Refusal(f"{name} is listed twice under seats.")
            peer = scenario.lords[name]
            fresh = Lord(name=name, seat=seat, house=each.house, points=peer.points, area=peer.home)
            lords[name] = replace(before.get(name, fresh), seat=seat, house=each.house)
    same = [name for name in lords if name in before and before[name].seat == lords[name].seat]
    return replace(
        state,
        seats=tuple(seats),
        lords=tuple(lords.values()),
        control={place: name for place, name in state.control.items() if name in lords},
        bishops={see: name for see, name in state.bishops.items() if name in lords},
        stances=tuple(order for order in state.stances if order.lord in same),
        marches=tuple(order for order in state.marches if order.lord in same),
    )


def _with_armies(state: State, wanted: _Position) -> State:
    """A lord must be somewhere and have some strength, so those left out stay as they were."""
    whereabouts = _by_lord(state, wanted.whereabouts)
    points, treasuries = _by_lord(state, wanted.armies), _by_lord(state, wanted.treasuries)
    lords = []
    for lord in state.lords:
        if lord.name in whereabouts:
            lord = _placed(state.scenario, lord, whereabouts[lord.name])
        if points.get(lord.name, lord.points) != lord.points:
            lord = replace(lord, points=points[lord.name], points_book=())
        if treasuries.get(lord.name, lord.treasury) != lord.treasury:
            lord = replace(lord, treasury=treasuries[lord.name], pounds_book=())
        lords.append(lord)
    return replace(state, lords=tuple(lords))


def _placed(scenario: Scenario, lord: Lord, text: str) -> Lord:
    posture, prefix = next(each for each in _PREFIXES.items() if text.lower().startswith(each[1]))
    where = text[len(prefix) :]
    if posture == "countryside":
        area = _named(scenario, where, scenario.areas, "area")
        return replace(lord, area=area, place=None, posture=posture)
    place = _named(scenario, where, scenario.places, "place")
    return replace(lord, area=scenario.places[place].area, place=place, posture=posture)


def _with_holdings(state: State, wanted: _Position) -> State:
    scenario = state.scenario
    occupied = {lord.place: lord.name for lord in state.lords if lord.place and lord.occupies}
    control, bishops = state.control, state.bishops
    if wanted.control is not None:
        control = _owners(state, wanted.control, scenario.places, "place")
        for place, name in occupied.items():
            if control.get(place, name) != name:
                raise Refusal(f"{name} occupies {place}, so {control[place]} cannot control it.")
    if wanted.bishops is not None:
        bishops = _owners(state, wanted.bishops, scenario.sees, "bishop's seat")

    def ports(texts: list[str] | None, before: tuple[str, ...]) -> tuple[str, ...]:
        named = before if texts is None else texts
        return tuple(sorted({_named(scenario, text, scenario.ports, "port") for text in named}))

    return replace(
        state,
        control=control | occupied,
        bishops=bishops,
        lost_ships=ports(wanted.wrecked, state.lost_ships),
        sailed=ports(wanted.sailed, state.sailed),
    )


def _owners(
    state: State, by_lord: dict[str, list[str]], known: Collection[str], noun: str
) -> dict[str, str]:
    owners: dict[str, str] = {}
    for name, texts in _by_lord(state, by_lord).items():
        for place in (_named(state.scenario, text, known, noun) for text in texts):
            if owners.setdefault(place, name) != name:
                raise Refusal(f"{place} is listed under both {owners[place]} and {name}.")
    return owners


def _in_order(state: State, given: list[str] | None) -> State:
    actors = [lord.name for lord in state.lords] or list(state.seats)
    if given is None:
        order = list(dict.fromkeys(name for name in (*state.order, *actors) if name in actors))
    else:
        order = [state.scenario.targets.find(t) or t for t in given] if state.lords else given
    if sorted(order) != sorted(actors):
        raise Refusal(f"order must name each of {listing(actors)} once.")
    return replace(state, order=tuple(order))


def _in_phase(state: State, text: str) -> State:
    if text.upper() == "DRAFT":
        if state.lords:
            raise Refusal("nobody has a lord before the draft. Give seats with no lords.")
        return replace(state, stage="draft", turn=0, outcome=None)
    code = re.fullmatch(r"([0-9]{1,4})(?:([MBE])|M([1-9][0-9]?))", text.upper())
    if code is None or (code[2] == "E" and state.outcome is None):
        raise Refusal(f'phase is "{text}", but DRAFT, or one like 1455M, 1455M3 or 1455B, is due.')
    if not state.lords:
        raise Refusal(f"{text} comes after the draft, so seats must give everybody's lords.")
    turn = int(code[3] or 1) - 1
    if turn >= len(state.lords):
        raise Refusal(f"there is no phase {text}, as only {len(state.lords)} lords are in play.")
    stage = _STAGES.get(code[2], "one-by-one")
    outcome = state.outcome if stage == "over" else None
    return replace(state, year=int(code[1]), stage=stage, turn=turn, outcome=outcome)


def _check(state: State) -> None:
    for place in state.scenario.places:
        _check_gathering(state, place)
    for name in state.bishops.values():
        if state.lord(name).points <= SMALLEST_ARMY:
            raise Refusal(f"no bishop follows {name} at {SMALLEST_ARMY} points. Change bishops.")
    if state.clashes and state.stage not in ("one-by-one", "battles"):
        raise Refusal(f"no battle can be waiting at {state.clashes[0].place} in {state.code}.")
    if state.stage == "battles" and not state.clashes:
        raise Refusal(f"{state.code} needs an army that is attacking, sallying or relieving.")


def _check_gathering(state: State, place: str) -> None:
    here, occupier = state.lords_at(place), state.occupier(place)
    found = {lord.posture: lord.house == occupier.house for lord in here} if occupier else {}
    walled = state.scenario.places[place].walled
    allowed = _WALLED_GATHERINGS if walled else _OPEN_GATHERINGS
    if here and (len(found) < len(here) or found not in allowed):
        rule = (
            "one enemy besieging him, and then either his sally or one housemate relieving him"
            if walled
            else "one enemy attacking him"
        )
        armies = listing(f"{lord.name} ({lord.house}) {lord.posture}" for lord in here)
        raise Refusal(f"{place} cannot have {armies}. It can have one lord inside, and {rule}.")


def _by_lord(state: State, values: dict[str, T]) -> dict[str, T]:
    names = [lord.name for lord in state.lords]
    return {_named(state.scenario, t, names, "lord in play"): value for t, value in values.items()}


def _named(scenario: Scenario, text: str, known: Collection[str], noun: str) -> str:
    name = scenario.targets.find(text)
    if name is None or name not in known:
        raise Refusal(f'there is no {noun} called "{text}". {hint(text, known)}')
    return name
