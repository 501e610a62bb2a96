"""The functions of a formula whose arguments are simply worked out first."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from judge.games.club.formulas.derived import things
from judge.games.club.formulas.formula import Evaluation, Failure
from judge.games.club.values import FLAG, NUMBER, PLACE, PLACES, Number, Thing, Type

MOST_DICE = 100
MOST_FACES = 1_000_000
FAR = 999
"""The distance between places that no borders join."""
NUMBERS = Type("number", True)
ANY_LIST, ITS_ITEM = Type("any", True), Type("any")
_ROOT_SCALE = 10**6


class Function(NamedTuple):
    takes: tuple[Type, ...]
    gives: Type
    run: Callable[..., Any]
    example: str
    fewest: int | None = None
    """If the later arguments may be left out."""
    repeats: bool = False
    """The last may come any number of times."""
    rolls: bool = False


def throw(working: Evaluation, count: Number, faces: Number) -> int:
    if not (0 <= count <= MOST_DICE and 1 <= faces <= MOST_FACES):
        raise Failure(f"rolls more than {MOST_DICE} dice, or dice that cannot exist")
    return sum(working.roll(int(faces)) for _ in range(int(count)))


def _over_all(reduce: Callable[[list[Number]], Any], name: str) -> Function:
    def run(_: Evaluation, *lists: Sequence[Number]) -> Any:
        numbers = [number for each in lists for number in each]
        return reduce(numbers) if numbers else 0

    return Function((NUMBERS,), NUMBER, run, f"{name}(1, 2) or {name}(places.value)", repeats=True)


def _rounding(to_whole: Callable[[Fraction], int], name: str) -> Function:
    """As in a spreadsheet, up is away from zero."""

    def run(_: Evaluation, number: Number, digits: Number = 0) -> Number:
        step = Fraction(10) ** -int(max(-9, min(9, digits)))
        return to_whole(abs(Fraction(number)) / step) * step * (1 if number >= 0 else -1)

    return Function((NUMBER, NUMBER), NUMBER, run, f"{name}(gold / 3)", fewest=1)


def _to_a_multiple(to_whole: Callable[[Fraction], int], name: str) -> Function:
    def run(_: Evaluation, number: Number, step: Number = 1) -> Number:
        return to_whole(Fraction(number) / step) * step

    return Function((NUMBER, NUMBER), NUMBER, run, f"{name}(gold, 50)", fewest=1)


def _root(_: Evaluation, number: Number) -> Number:
    if number < 0:
        raise Failure("takes the square root of a number below zero")
    return Fraction(math.isqrt(int(number * _ROOT_SCALE**2)), _ROOT_SCALE)


def _lookup(_: Evaluation, number: Number, *bands: Number) -> Number:
    pairs = zip(bands[::2], bands[1::2], strict=False)
    return max((pair for pair in pairs if pair[0] <= number), default=(0, 0))[1]


def _distance(working: Evaluation, one: Thing | None, other: Thing | None) -> int:
    return working.facts.steps_from(one.name).get(other.name, FAR) if one and other else FAR


def _near(working: Evaluation, places: Sequence[Thing], steps: Number = 1) -> tuple[Thing, ...]:
    found = working.facts.scenario.board.within((place.name for place in places), int(steps))
    return things("place", found)


def _nearest(working: Evaluation, places: Sequence[Thing], to: Thing | None) -> Thing | None:
    return min(places, key=lambda place: _distance(working, to, place), default=None)


def _random(working: Evaluation, items: Sequence[Any]) -> Any:
    return items[working.roll(len(items)) - 1] if items[1:] else next(iter(items), None)


FUNCTIONS = {
    "SUM": _over_all(sum, "SUM"),
    "MIN": _over_all(min, "MIN"),
    "MAX": _over_all(max, "MAX"),
    "AVERAGE": _over_all(lambda numbers: Fraction(sum(numbers), len(numbers)), "AVERAGE"),
    "ROUND": _rounding(lambda number: math.floor(number + Fraction(1, 2)), "ROUND"),
    "ROUNDDOWN": _rounding(math.floor, "ROUNDDOWN"),
    "ROUNDUP": _rounding(math.ceil, "ROUNDUP"),
    "INT": _to_a_multiple(math.floor, "INT"),
    "FLOOR": _to_a_multiple(math.floor, "FLOOR"),
    "CEILING": _to_a_multiple(math.ceil, "CEILING"),
    "ABS": Function((NUMBER,), NUMBER, lambda _, number: abs(number), "ABS(gold - 5)"),
    "SQRT": Function((NUMBER,), NUMBER, _root, "SQRT(COUNT(places))"),
    "MOD": Function((NUMBER, NUMBER), NUMBER, lambda _, a, b: a % b, "MOD(turn, 4)"),
    "LOOKUP": Function((NUMBER,) * 3, NUMBER, _lookup, "LOOKUP(turn, 1, 500, 4, 750)", None, True),
    "AND": Function((FLAG,), FLAG, lambda _, *flags: all(flags), "AND(a > 1, b > 1)", None, True),
    "OR": Function((FLAG,), FLAG, lambda _, *flags: any(flags), "OR(a > 1, b > 1)", None, True),
    "COUNT": Function(
        (ANY_LIST,), NUMBER, lambda _, items: len(items), "COUNT(places WHERE value > 1)"
    ),
    "FIRST": Function((ANY_LIST,), ITS_ITEM, lambda _, items: next(iter(items), None), "FIRST(x)"),
    "RANDOM": Function((ANY_LIST,), ITS_ITEM, _random, "RANDOM(rivals)", rolls=True),
    "DICE": Function((NUMBER, NUMBER), NUMBER, throw, "DICE(COUNT(places), 6)", rolls=True),
    "DISTANCE": Function((PLACE, PLACE), NUMBER, _distance, "DISTANCE(place, home)"),
    "NEAR": Function((PLACES, NUMBER), PLACES, _near, "NEAR(place, 2)", fewest=1),
    "NEAREST": Function((PLACES, PLACE), PLACE, _nearest, "NEAREST(places, home)"),
}
