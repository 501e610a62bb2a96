"""What counters hold and formulas give, and how each is stored and shown."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple
from unicodedata import normalize

from judge.rules.dice import slug
from judge.rules.wording import listing

Number = int | Fraction
Stored = bool | int | str | None
"""A fraction is text such as "5/2", and a thing is its name."""

KINDS = ("campaign", "side", "place", "army", "unit")
LARGEST = 10**15
_FINEST = 10**9
_THOUSANDS = re.compile(r"(?<=[0-9])[, ](?=[0-9]{3}(?![0-9]))")
_NUMBER = re.compile(r"[+-]?([0-9]{1,15}(\.[0-9]{1,9}|/[1-9][0-9]{0,9})?|\.[0-9]{1,9})")
_FLAGS = {"yes": True, "true": True, "y": True, "no": False, "false": False, "n": False}


class Thing(NamedTuple):
    kind: str
    name: str
    """A unit's has its side before it, as in "Red/1st Spears"."""

    def __str__(self) -> str:
        return unit_name(self.name) if self.kind == "unit" else self.name


CAMPAIGN = Thing("campaign", "")


class Type(NamedTuple):
    base: str
    """One of `KINDS`, or "number", "flag", "text" or "nothing"."""
    is_list: bool = False

    @property
    def is_thing(self) -> bool:
        return self.base in KINDS

    @property
    def empty(self) -> Any:
        return () if self.is_list else {"number": 0, "flag": False, "text": ""}.get(self.base)

    def __str__(self) -> str:
        if self.is_list:
            return f"a list of {plural(self.base)}"
        nouns = {"flag": "yes or no", "text": "text", "army": "an army", "nothing": "nobody"}
        return nouns.get(self.base, f"a {self.base}")


NUMBER, FLAG, TEXT, NOTHING = map(Type, ("number", "flag", "text", "nothing"))
SIDE, PLACE, ARMY, UNIT = map(Type, KINDS[1:])
SIDES, PLACES, ARMIES, UNITS = (Type(kind, True) for kind in KINDS[1:])


@dataclass(frozen=True)
class Counter:
    """Anything that a side, place, army or unit, or the campaign, has a value for."""

    label: str
    on: str
    holds: Type
    start: Stored
    least: Number | None = None
    most: Number | None = None
    seen_by: Literal["all", "owner", "umpire"] = "all"
    origin: Literal["judge", "counters", "figure"] = "judge"
    """A figure is a key that places, sides, forces or units have, with no entry in [counters]."""
    is_settable: bool = True
    is_computed: bool = False
    choices: Collection[str] | None = None
    about: str = ""

    @cached_property
    def key(self) -> str:
        return key_of(self.label)

    def loaded(self, value: Stored) -> Any:
        if not isinstance(value, str) or self.holds.base == "text":
            return value
        return Thing(self.holds.base, value) if self.holds.is_thing else Fraction(value)

    def bounded(self, number: Number) -> Number:
        number = number if self.least is None else max(number, self.least)
        return number if self.most is None else min(number, self.most)


def unit_name(name: str) -> str:
    """Without its side. Any other name is left as it is."""
    return name.rpartition("/")[2]


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """A name as formulas write it."""
    return slug(name).replace("-", "_")


def spelt_as_in(known: Iterable[str], name: str) -> str | None:
    key = key_of(name)
    return next((each for each in known if key_of(each) == key), None)


def plural(noun: str) -> str:
    if noun.endswith("s"):
        return noun
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"


def whole_if_it_is(number: Number) -> Number:
    return number.numerator if number.denominator == 1 else number


def stored(value: Any) -> Stored:
    if isinstance(value, Fraction):
        kept = whole_if_it_is(value.limit_denominator(_FINEST))
        return kept if isinstance(kept, int) else str(kept)
    plain: Stored = value.name if isinstance(value, Thing) else value
    return plain


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | Fraction):
        return f"{int(value):,}" if value == int(value) else f"{round(float(value), 2):,}"
    if isinstance(value, tuple) and not isinstance(value, Thing):
        return listing(map(shown, value)) or "none"
    return "nobody" if value is None else str(value)


def as_json(value: Any) -> Any:
    return float(value) if isinstance(value, Fraction) else stored(value)


def number_in(value: object) -> Number | None:
    """From a number, or from text as a spreadsheet of any country writes one."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    text = f"{value:.9f}" if isinstance(value, float) else normalize("NFKC", str(value)).strip()
    text = _THOUSANDS.sub("", text).replace(",", ".")
    return whole_if_it_is(Fraction(text)) if _NUMBER.fullmatch(text) else None


def flag_in(value: object) -> bool | None:
    return _FLAGS.get(str(value).strip().lower())
