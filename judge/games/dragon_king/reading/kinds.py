"""What people call the kinds of unit."""

import re
from functools import lru_cache
from itertools import product

from judge.games.dragon_king.catalogue import Catalogue
from judge.games.dragon_king.troops import TROOPS
from judge.rules.dice import slug
from judge.rules.reading.names import Names

_WEIGHTS = {
    "Elite": "elite",
    "Heavy": "heavy hvy hv",
    "Light": "light lt lgt",
    "Greater": "greater great gtr big large",
    "Lesser": "lesser small",
    "Bellicose": "bellicose belli",
}
_ARMS = {
    "Riders": "riders cavalry cav horse horsemen",
    "Warbeasts": "warbeasts beasts",
    "Foot": "foot infantry inf footmen",
    "Missiles": "missiles missles archers bows bowmen shooters",
    "Scouts": "scouts",
    "Hordes": "hordes",
}
_NICKNAMES = {
    "Bellicose Foot": ("bellicose", "berserkers"),
    "Hordes": ("ravenous hordes", "ravenous horde"),
}


@lru_cache(maxsize=8)
def formal_names(catalogue: Catalogue) -> Names:
    """For the grammar, which forgives slips, and so takes no everyday word for a kind."""
    return Names(
        "kind of unit",
        {
            sort: tuple(
                name
                for plural in (sort, sort.replace("Light", "Lt").replace("Warb", "B"))
                for name in (plural, plural.removesuffix("s"))
            )
            for sort in catalogue.sorts
        },
    )


@lru_cache(maxsize=8)
def spellings(catalogue: Catalogue) -> dict[str, tuple[str, ...]]:
    """A scenario's own kind comes before a nickname for a stock one."""
    own = {sort: (sort, sort.removesuffix("s")) for sort in catalogue.sorts if sort not in TROOPS}
    taken = {slug(name) for names in own.values() for name in names}
    return {
        sort: own.get(sort) or tuple(name for name in _nicknames(sort) if slug(name) not in taken)
        for sort in catalogue.sorts
    }


@lru_cache(maxsize=8)
def any_kind(catalogue: Catalogue) -> re.Pattern[str]:
    names = {name for each in spellings(catalogue).values() for name in each}
    return re.compile(rf"\b(?:{any_of(names)})\b", re.IGNORECASE)


def any_of(names: set[str]) -> str:
    """A pattern that tries the longest first. With no names it matches nothing."""
    return "|".join(map(re.escape, sorted(names, key=lambda n: (-len(n), n)))) or "(?!)"


def _nicknames(kind: str) -> tuple[str, ...]:
    """`riders` alone is a name for each of the three kinds, and so is asked about."""
    weight, _, arm = kind.rpartition(" ")
    plurals = _ARMS[arm].split()
    nouns = [noun for plural in plurals for noun in (plural, plural.removesuffix("s"))]
    weighed = map(" ".join, product(_WEIGHTS.get(weight, "").split(), nouns))
    return *weighed, *nouns, *_NICKNAMES.get(kind, ())
