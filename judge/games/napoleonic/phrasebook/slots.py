"""The slots that several shapes share."""

from collections.abc import Collection, Mapping
from itertools import pairwise

from judge.rules.prose.shapes import NUMBER, Match, Slot

DIVISIONS, SQUADRONS = ("division", "divisions"), ("squadron", "squadrons")

WHO = Slot("who", "nation", "_ for with of", unsaid="optional")
# With no `among` he is never guessed: "On to Vienna!" is a toast unless a general is in question.
GENERAL = Slot("general", "general", "_ with for of", unsaid="implied")
OTHERS = Slot("others", "officer", "with bring", unsaid="optional", many="and , with")
OUT_OF = Slot("out_of", NUMBER, "of", unsaid="optional")
"""As in "2 of the 4 divisions"."""
WORTH = Slot("worth", "worth", "_ for with spend budget use play of", unsaid="optional")
VIA = Slot("via", "place", "via", unsaid="optional", many="and , then via")
ROUTE = Slot(
    "route", "place", "to for on head_for attack against", many="to then , and on head_for attack"
)


def threaded(match: Match, start: str, links: Mapping[str, Collection[str]]) -> list[str]:
    """The route, with the places that it goes "via" put in where they join up."""
    route, via = list(match["route"] or ()), match["via"] or ()
    ways = [[*route[:at], *via, *route[at:]] for at in range(len(route))] or [list(via)]
    joined = (w for w in ways if all(b in links.get(a, ()) for a, b in pairwise([start, *w])))
    return next(joined, ways[-1])
