"""Writes a player's list of lords, and his wish for a House, from plain words."""

import re
from contextlib import suppress

from judge.games.kingmaker.orders import Pick
from judge.games.kingmaker.phrasebook.steps import Unclear, labels, require, spelt, values
from judge.rules.prose.shapes import Match, Written

_RANKS = "first second third fourth fifth sixth seventh eighth ninth".split()
_PLAIN_WORDS = frozenset(
    "please pls thanks cheers ta my the for in if as that this order hi hello do preferably = .".split()
)
_IF_GONE = r"(?:if (?:lord=\S+ (?:and |or |, )?)*gone |failing (?:lord=\S+ (?=(?:, |then |pick |want )*lord=))?)"


def write_pick(match: Match) -> Written:
    with suppress(Unclear):
        # What adds to this letter's pick is read again as a part of it.
        require(not any(isinstance(order, Pick) for order in match.in_letter))
        text = spelt(match.steps)
        if not labels(text) & {"pick", "want", "join", "rank"} and len(values(text, "lord")) < 2:
            # "Good old Warwick" and "York is mine" choose nothing.
            idle = [s for s in match.steps if s.label in ("filler", "courtesy", "copula", "he")]
            require(all(step.word in _PLAIN_WORDS for step in idle))
            require(not re.match("(to|of|in|on|from|with) ", text))
        houses, lords = set(values(text, "house")), _lords(text)
        require(len(houses) < 2 and (lords or houses) and "against" not in labels(text))
        require(not re.search(r"lord=\S+ (to|on|in) house=", text) or "join" in labels(text))
        _check_ranks(match, lords)
        opening = f"PICK {', '.join(lords)}" if lords else "DECLARE"
        return f"{opening} FOR {houses.pop()}" if houses else opening
    return None


def _lords(text: str) -> list[str]:
    """In "if Percy is gone", Percy must be the first choice, or one that has been listed."""
    lords: list[str] = []
    for index, part in enumerate(re.split(f"({_IF_GONE})", text)):
        named = values(part, "lord")
        if index % 2:
            require(not lords or set(named) <= set(lords))
        else:
            require(not labels(part) & {"if", "gone"})
        lords += named
    require(lords or not labels(text) & {"if", "failing", "or"})
    return list(dict.fromkeys(lords))


def _check_ranks(match: Match, lords: list[str]) -> None:
    """Whatever is called first, second or a reserve must have come in that place."""
    marks = [s for s in match.steps if s.label in ("lord", "rank", "number", "spare")]
    for before, step, after in zip([None, *marks], marks, [*marks[1:], None], strict=False):
        beside = [lords.index(s.value) + 1 for s in (before, after) if s and s.label == "lord"]
        is_leading = marks[0].label != "lord"
        if step.label == "spare":
            require(any(rank > 1 for rank in beside))
        elif step.label != "lord" and lords:
            rank = _RANKS.index(step.word) + 1 if step.word in _RANKS else 1
            rank = int(step.value or re.sub(r"\D", "", step.word) or rank)
            require(rank in (beside[-1:] if is_leading else beside))
        else:
            require(step.label != "number")
