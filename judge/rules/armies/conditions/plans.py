"""A retreat, a build or a removal that waits to see how the moves come out."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, ClassVar, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from judge.rules.armies.board import Unit
from judge.rules.armies.conditions.condition import Condition, by_the_position, folded
from judge.rules.armies.conditions.wording import read_condition
from judge.rules.armies.holdings import Holdings
from judge.rules.orders import Illegal

Held = TypeVar("Held", bound=Holdings)
Arrivals = Collection[tuple[str, str, str]]
"""The power of each unit that has moved, and from where to where."""


class Conditional(Struct, frozen=True):
    """Each game adds the field `plan`, with the kinds that it has."""

    condition: str
    words: str
    plan: ClassVar[Any]

    @property
    def key(self) -> str:
        return f"if/{self.condition}/{self.plan.key}"

    @property
    def group(self) -> str:
        return self.plan.group or "retreat if"

    @property
    def text(self) -> str:
        return f"IF {self.condition} THEN {self.plan.text}"

    @property
    def meaning(self) -> str:
        return f"{self.plan.meaning} This applies only if, by then, {self.words}."


def is_a_retreat(plan: Any) -> bool:
    return str(getattr(plan, "key", "")).startswith("retreat/")


def is_an_adjustment(plan: Any) -> bool:
    return getattr(plan, "group", None) in ("build", "remove")


def plan_of(order: Any) -> Any:
    return order.plan if isinstance(order, Conditional) else order


def after_the_moves(state: Held, arrivals: Arrivals) -> Held:
    """A move that has been made may still be undone by a battle."""

    def judge(test: Condition, _: Any) -> Condition | bool:
        return (test.op != "succeeds" or (test.power, test.origin, test.space) in arrivals) and test

    return _settled(state, judge)


def when_retreats_open(state: Held, beaten: Collection[Unit]) -> Held:
    def judge(test: Condition, plan: Any) -> Condition | bool:
        if test.op == "dislodged":
            there = (unit for unit in beaten if unit.space == test.space)
            return any(test.power in ("", u.power) and test.kind in ("", u.kind) for u in there)
        if test.op == "succeeds":
            return by_the_position(state, replace(test, op="in"))
        return by_the_position(state, test) if is_a_retreat(plan) else test

    return _settled(state, judge)


def when_winter_opens(state: Held) -> Held:
    return _settled(state, lambda test, _: by_the_position(state, test) is True)


def _settled(state: Held, judge: Callable[[Condition, Any], Condition | bool]) -> Held:
    plans = getattr(state, "plans", {})
    if not any(isinstance(order, Conditional) for orders in plans.values() for order in orders):
        return state
    # The units have moved since the conditions were written.
    later = replace(state, stage="battles")

    def settled(power: str, orders: Iterable[Any]) -> tuple[Any, ...]:
        kept: dict[str, Any] = {}
        for order in orders:
            if isinstance(order, Conditional):
                order = _judged(later, power, order, judge)
            if order:
                kept.pop(order.key, None)
                kept[order.key] = order
        return tuple(kept.values())

    return replace(state, plans={p: settled(p, orders) for p, orders in plans.items()})


def _judged(
    state: Holdings,
    power: str,
    order: Conditional,
    judge: Callable[[Condition, Any], Condition | bool],
) -> Any:
    try:
        left = folded(read_condition(state, power, order.condition), lambda t: judge(t, order.plan))
    except Illegal:
        return None
    if isinstance(left, bool):
        return order.plan if left else None
    return replace(order, condition=left.text, words=left.meaning)
