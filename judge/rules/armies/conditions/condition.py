"""A condition as a value: its text, its meaning, and whether it holds."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.rules.armies.holdings import Holdings
from judge.rules.wording import count_of

Test = Literal["in", "owns", "takes", "builds", "succeeds", "dislodged"]

OF_THE_MOVES = ("succeeds", "dislodged")
"""The tests that the position alone cannot answer."""

_UNITS = {"A": "an army", "F": "a fleet", "": "a unit"}
_WORDS = {"A": "ARMY", "F": "FLEET", "": "UNIT"}


class Condition(Struct, frozen=True):
    op: Test | Literal["and", "or", "not"]
    parts: tuple["Condition", ...] = ()
    power: str = ""
    kind: str = ""
    space: str = ""
    origin: str = ""
    count: int = 0
    """Of builds, at the least. At least none means that no unit is to be removed."""
    is_to_come: bool = False
    """It was written as a thing that will happen: "moves to", and not "is in"."""

    @property
    def text(self) -> str:
        if self.parts:
            inner = [f"({p.text})" if p.op in ("and", "or") else p.text for p in self.parts]
            return f"NOT {inner[0]}" if self.op == "not" else f" {self.op.upper()} ".join(inner)
        texts = {
            "in": f"{_WORDS[self.kind]} IN {self.space}",
            "builds": f"HAS AT LEAST {self.count} BUILDS",
            "succeeds": f"{_WORDS[self.kind]} {self.origin} - {self.space} SUCCEEDS",
            "dislodged": f"{_WORDS[self.kind]} IN {self.space} IS DISLODGED",
        }
        return f"{self.power} {texts.get(self.op, f'{self.op.upper()} {self.space}')}".strip()

    @property
    def meaning(self) -> str:
        return self._meant(is_denied=False)

    def _meant(self, *, is_denied: bool, is_inner: bool = False) -> str:
        """A denial is taken down to each test, where it can be said plainly."""
        if self.op == "not":
            return self.parts[0]._meant(is_denied=not is_denied, is_inner=is_inner)
        if not self.parts:
            return self._said(is_denied=is_denied)
        least = self.parts[0]
        if self.op == "and" and self.parts[1:] == (denied(replace(least, count=least.count + 1)),):
            verb = "has not" if is_denied else "has"
            return f"{least.power} {verb} just {count_of(least.count, 'build')}"
        link = " and " if (self.op == "and") != is_denied else " or "
        said = link.join(part._meant(is_denied=is_denied, is_inner=True) for part in self.parts)
        return f"({said})" if is_inner else said

    def _said(self, *, is_denied: bool) -> str:
        power, space, unit = self.power, self.space, _UNITS[self.kind]
        none, builds = f"no {unit.split()[1]}", count_of(self.count, "build")
        whose, of = f"{power} has" if power else "there is", power and f" of {power}'s"
        move = f"the move from {self.origin} to {space}"
        return {
            "in": (f"{whose} {unit} in {space}", f"{whose} {none} in {space}"),
            "owns": (f"{power} owns {space}", f"{power} does not own {space}"),
            "takes": (f"{power} takes or keeps {space}", f"{power} does not take or keep {space}"),
            "builds": (f"{power} has {builds} or more", f"{power} has fewer than {builds}")
            if self.count
            else (f"{power} need remove no unit", f"{power} must remove a unit"),
            "succeeds": (f"{move} succeeds", f"{move} does not succeed"),
            "dislodged": (f"{unit}{of} is beaten in {space}", f"{none}{of} is beaten in {space}"),
        }[self.op][is_denied]

    def tests(self) -> Iterator["Condition"]:
        for part in self.parts:
            yield from part.tests()
        yield from [self] * (not self.parts)


Judge = Callable[[Condition], Condition | bool]
"""Answers one test, or gives back what is still to be asked."""


def denied(condition: Condition) -> Condition:
    return condition.parts[0] if condition.op == "not" else Condition("not", (condition,))


def joined(op: Literal["and", "or"], parts: list[Condition]) -> Condition:
    flat = tuple(each for part in parts for each in (part.parts if part.op == op else [part]))
    return Condition(op, flat) if flat[1:] else flat[0]


def folded(condition: Condition, judge: Judge) -> Condition | bool:
    """What is left of it, once the judge has answered all that he can."""
    if not condition.parts:
        return judge(condition)
    parts = [folded(part, judge) for part in condition.parts]
    if condition.op == "not":
        return not parts[0] if isinstance(parts[0], bool) else denied(parts[0])
    decisive, left = condition.op == "or", [p for p in parts if isinstance(p, Condition)]
    if any(part is decisive for part in parts):
        return decisive
    return (
        (replace(condition, parts=tuple(left)) if left[1:] else left[0]) if left else not decisive
    )


def by_the_position(holdings: Holdings, test: Condition) -> Condition | bool:
    def holder(space: str) -> str | None:
        """Who would own it, if Winter came now."""
        unit = holdings.unit_at(space)
        return unit.power if unit else holdings.cities.get(space)

    match test.op:
        case "in":
            here = (unit for unit in holdings.units if unit.space == test.space)
            return any(test.power in ("", u.power) and test.kind in ("", u.kind) for u in here)
        case "owns":
            return holdings.cities.get(test.space) == test.power
        case "takes":
            return holder(test.space) == test.power
        case "builds":
            held = sum(holder(city) == test.power for city in holdings.scenario.cities)
            return held - len(holdings.units_of(test.power)) >= test.count
    return test
