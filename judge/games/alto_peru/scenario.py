"""Who is at war, and the political tokens that they start with."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from judge.rules.battles.battle import DRAW
from judge.rules.faults import Faults
from judge.rules.game import Seating
from judge.rules.reading.names import Names, cached_names
from judge.rules.reading.words import folded_words
from judge.rules.validation import read_toml

_NAME = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+){0,3}")


class Faction(Struct, frozen=True):
    tokens: Annotated[int, Meta(ge=1, le=20)]
    aliases: tuple[str, ...] = ()


class Scenario(Struct, frozen=True):
    title: str
    sides: dict[str, Faction]
    uncontrolled: Annotated[int, Meta(ge=0, le=20)]
    credit: str = ""

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self.sides)

    @property
    def all_tokens(self) -> int:
        return self.uncontrolled + sum(side.tokens for side in self.sides.values())

    @property
    def names(self) -> Names:
        return cached_names("side", tuple((name, s.aliases) for name, s in self.sides.items()))

    def enemy(self, seat: str) -> str:
        return next(other for other in self.sides if other != seat)


def load_scenario(text: str) -> Scenario:
    with Faults() as faults:
        scenario = read_toml(text, Scenario, faults)
        if len(scenario.sides) != 2:
            faults.add(f"a scenario has two [sides.NAME] tables, not {len(scenario.sides)}.")
        for seat, side in scenario.sides.items():
            for name in (seat, *side.aliases):
                if not _NAME.fullmatch(name) or folded_words(name) == [DRAW]:
                    faults.add(
                        f'"{name}" cannot name a side. '
                        "Use one to four words of letters, but not DRAW."
                    )
                elif scenario.names.find(name) != seat:
                    faults.add(f'"{name}" names both sides. Give each its own names.')
    return scenario


def seating(scenario: Scenario) -> Seating:
    return Seating(2, 2, scenario.seats)
