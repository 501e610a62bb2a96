"""Rolls as a result lists them, with each handful of dice on one line, and back again."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.rules.dice import Roll

_HANDFUL = 3
_SEVERAL = re.compile(r"(.+)/1\.\.[0-9]+")


class RollLine(NamedTuple):
    label: str
    sides: int
    faces: str


def roll_lines(rolls: Sequence[Roll]) -> Iterator[RollLine]:
    start = 0
    while start < len(rolls):
        first, count = rolls[start], 0
        stem = first.label.removesuffix("/1")
        for roll in rolls[start : start + 100]:
            if (roll.label, roll.sides) != (f"{stem}/{count + 1}", first.sides):
                break
            count += 1
        count = count if count >= _HANDFUL else 1
        faces = ", ".join(str(roll.value) for roll in rolls[start : start + count])
        yield RollLine(f"{stem}/1..{count}" if count > 1 else first.label, first.sides, faces)
        start += count


def rolls_in(line: RollLine) -> list[Roll]:
    values = [int(face) for face in re.findall(r"[0-9]+", line.faces)]
    several = _SEVERAL.fullmatch(line.label)
    return [
        Roll(f"{several[1]}/{number}" if several else line.label, line.sides, value)
        for number, value in enumerate(values, start=1)
    ]
