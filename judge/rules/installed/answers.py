"""Checks what a game's methods return, before it can fail somewhere far from its cause.

A complaint names classes and the game's own words, and never what a player typed.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, get_args

from msgspec import Struct

from judge.rules.battles.battle import WINNER, Battle, Claim
from judge.rules.events import Event, plain
from judge.rules.game import Fortunes, Outcome, Phase, PhaseKind, Seating
from judge.rules.installed.scenes import undrawable
from judge.rules.maps.scene import Scene
from judge.rules.orders import Reading, Remark
from judge.rules.snapshots import state_as_json
from judge.rules.wording import listing

_ORDER_NEEDS = {
    "text": "its canonical form",
    "meaning": "a sentence for the receipt",
    "key": "None will do",
    "group": "None will do",
}


class WrongAnswer(Exception):
    """Completes a sentence that starts with the method's name."""

    def __init__(self, complaint: str, culprit: type | None = None) -> None:
        super().__init__(complaint)
        self.culprit = culprit


def checked(method: str, answer: Any) -> Any:
    """The answer, with any generator in it run to its end."""
    return _CHECKS[method](answer) if method in _CHECKS else answer


def _one(answer: Any, kind: type) -> Any:
    if not isinstance(answer, kind):
        raise WrongAnswer(f"gave {_kind_of(answer)} where {kind.__name__} was expected")
    return answer


def _several(answer: Any, kind: type = object) -> Any:
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        raise WrongAnswer(f"gave {_kind_of(answer)} where a list was expected")
    items = [_one(each, kind) for each in answer]
    return tuple(items) if isinstance(answer, tuple) else items


def _kind_of(answer: object) -> str:
    return "None" if answer is None else type(answer).__name__


def _pair(answer: Any, first: str) -> Any:
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise WrongAnswer(f"gave {_kind_of(answer)} where ({first}, events) was expected")
    return answer


def _seats(seats: object, field: str, culprit: type | None = None) -> None:
    if isinstance(seats, str):
        raise WrongAnswer(f"gave text as {field}. One seat needs a comma: (seat,)", culprit)


def _state(state: Any) -> Any:
    try:
        state_as_json(_one(state, Struct))
    except TypeError:
        raise WrongAnswer("gave a state that JSON cannot hold", type(state)) from None
    return state


def _events(answer: Any) -> Any:
    events = _several(answer, Event)
    for event in events:
        name = type(event).__name__
        _seats(event.audience, f"the audience of {name}")
        try:
            plain(event)
        except TypeError:
            raise WrongAnswer(f"gave a {name} that JSON cannot hold", type(event)) from None
    return events


def _played(answer: Any) -> Any:
    state, events = _pair(answer, "state")
    return _state(state), _events(events)


def _fought(answer: Any) -> Any:
    fields, events = _pair(answer, "fields")
    if WINNER not in _one(fields, Mapping):
        raise WrongAnswer("gave fields without api.WINNER")
    return fields, _events(events)


def _orders(answer: Any) -> Any:
    orders = _several(answer)
    for order in orders:
        for name, what in _ORDER_NEEDS.items():
            if not (hasattr(type(order), name) or hasattr(order, name)):
                complaint = f"gave the order {_kind_of(order)}, which has no `{name}` ({what})"
                raise WrongAnswer(complaint, type(order))
            # A property that raises must do so here, where the game is held to account.
            getattr(order, name)
    return orders


def _readings(answer: Any) -> Any:
    readings = _several(answer, Reading)
    _orders([entry for each in readings for entry in each.entries if not isinstance(entry, Claim)])
    return readings


def _phase(answer: Any) -> Any:
    _seats(_one(answer, Phase).awaited, "awaited")
    if answer.kind not in get_args(PhaseKind):
        kinds = listing(get_args(PhaseKind), "or")
        raise WrongAnswer(f'gave the kind "{answer.kind}" where {kinds} was expected')
    return answer


def _outcome(answer: Any) -> Any:
    if answer:
        _seats(_one(answer, Outcome).winners, "winners")
    return answer


def _scene(answer: Any) -> Any:
    if complaint := next(undrawable(_one(answer, Scene)), None):
        raise WrongAnswer(f"gave {complaint}")
    return answer


_CHECKS: dict[str, Callable[[Any], Any]] = {
    "seating": lambda answer: _one(answer, Seating),
    "setup": _played,
    "seats": lambda answer: _several(answer, str),
    "phase": _phase,
    "read": _readings,
    "standing": _orders,
    "review": lambda answer: _several(answer, Remark),
    "resolve": _played,
    "outcome": _outcome,
    "position": lambda answer: _one(answer, Mapping),
    "amend": _state,
    "fortunes": lambda answer: _one(answer, Fortunes),
    "form": lambda answer: _one(answer or "", str),
    "picture": _scene,
    "suggest": lambda answer: _one(answer, str),
    "battles": lambda answer: _several(answer, Battle),
    "fight": _fought,
    "report_lines": lambda answer: _several(answer, str),
}
