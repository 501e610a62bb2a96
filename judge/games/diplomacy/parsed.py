"""What a line says, whatever the position."""

from functools import lru_cache

from msgspec import Struct

from judge.rules.armies.parsed import Named, Place, named, places
from judge.rules.reading.grammar import Clause

UNIT_RULES = {"move", "hold", "support", "convoy"}


class Gist(Struct, frozen=True):
    clause: Clause
    writer: str | None
    """The power whose order it says it is."""
    units: tuple[Named, ...]
    """The unit ordered, and then any that it supports or convoys."""
    places: tuple[Place, ...]
    """Where to: for a move the last is its end, and for a retreat each is a choice."""
    by_sea: bool
    fallback: tuple[Place, ...]


@lru_cache(maxsize=8192)
def gist_of(line: Clause) -> Gist:
    clause = line.need()
    by_sea, fallback = clause.child("by_sea"), clause.child("fallback")
    where = (*(places(by_sea) if by_sea else ()), *places(clause))
    return Gist(
        clause,
        line.find("POWER"),
        tuple(map(named, clause.children("unit", "typed_unit", "helped"))),
        where,
        by_sea is not None or (clause.rule == "move" and len(where) > 1),
        tuple(places(fallback)) if fallback else (),
    )
