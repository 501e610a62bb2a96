"""Writes a player's list of lords, and his wish for a House, from plain words."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from judge.games.kingmaker.orders import HOUSES, Pick
from judge.games.kingmaker.phrasebook.steps import Unclear, labels, require, spelt, values
from judge.rules.orders import Illegal
from judge.rules.prose.shapes import Match, Step, Written
from judge.rules.reading.numbers import ORDINAL_WORDS

_OTHER: dict[str, str] = dict(zip(HOUSES, reversed(HOUSES), strict=True))
_CHOOSING = frozenset("pick want join rank spare same add drop if failing or".split())
_PLAIN_WORDS = frozenset(
    """please pls thanks cheers ta my the for in if as that this order hi hello do preferably all
    obvs obv = .""".split()
)
_OWN_WISH = frozenset("i we my our me us mine please pls".split())
_ESTEEM = ("favourite", "top", "pick", "choice")
_IF_GONE = (
    r"\b(?:if (?:lord=\S+ (?:and |or |, )?)*gone "
    r"|failing (?:lord=\S+ (?=(?:, |then |pick |want )*lord=))?)"
)


def write_pick(match: Match) -> Written:
    with suppress(Unclear):
        # What adds to this letter's pick is read again as a part of it, unless it is our own
        # "You join York, unless it is the larger House by then".
        is_echo = any(step.word == "unless" for step in match.steps)
        require(is_echo or not any(isinstance(order, Pick) for order in match.in_letter))
        text = spelt(_ranked(step) for step in match.steps if step.word != "should")
        _check_it_is_meant(match.steps, text)
        text = re.sub(r"not (?:for )?house=(\S+)", lambda m: f"house={_OTHER[m[1]]}", text)
        houses, lords = set(values(text, "house")), _lords(text)
        require(len(houses) < 2 and (lords or houses) and not labels(text) & {"against", "not"})
        filed = [order for order in match.earlier if isinstance(order, Pick)]
        is_promoted = len(lords) == 1 and "rank" in labels(text) and any(p.lords for p in filed)
        if is_promoted or labels(text) & {"same", "drop", "add"}:
            lords = _amended([name for pick in filed for name in pick.lords], lords, text)
            houses = houses or {pick.house for pick in filed if pick.lords and pick.house}
        else:
            is_trailing = text.find("lord=") < text.find("rank=")
            lords.sort(key=lambda name: not is_trailing or f"lord={name} rank=1 " not in text)
        _check_ranks(text, lords)
        line = Pick(tuple(lords), next((house for house in HOUSES if house in houses), None)).text
        if _is_an_opinion(match.steps):
            raise Illegal("I cannot tell whether this is your own choice.", line)
        return line
    return None


def _check_it_is_meant(steps: Sequence[Step], text: str) -> None:
    if not labels(text) & _CHOOSING:
        # "Good old Warwick" and "York is mine" choose nothing, though "Percy it is" does.
        idle = [step for step in steps if step.label in ("filler", "courtesy", "copula", "he")]
        if [step.word for step in steps[1:3]] == ["it", "is"]:
            idle = idle[2:]
        require(all(step.word in _PLAIN_WORDS for step in idle))
        require(not re.match("(to|of|in|on|from|with) ", text))
    # "They all want Percy" and "Percy will go first" are about the other players.
    told = [step.label for step in steps if step.label in ("he", "lord", "house")]
    require(told[:1] != ["he"])
    require("house" in labels(text) or not re.search(r"lord=\S+ join ", text))
    require(not re.search(r"lord=\S+ (to|on|in) house=", text) or "join" in labels(text))


def _is_an_opinion(steps: Sequence[Step]) -> bool:
    """For "Percy is the favourite" and "Go York", in which the writer asks nothing for himself."""
    names = [step for step in steps if step.label in ("lord", "house")]
    if len(names) != 1 or any(step.word in _OWN_WISH for step in steps):
        return False
    at = steps.index(names[0])
    is_a_cheer = any(step.label == "join" and step.word == "go" for step in steps[:at])
    is_told = [step.label for step in steps[at + 1 :]][:1] == ["copula"] and steps[at + 2 :]
    is_anybodys = any(a.word == "the" and b.word in _ESTEEM for a, b in pairwise(steps))
    return bool(is_a_cheer or is_told or is_anybodys)


def _lords(text: str) -> list[str]:
    """In "if Percy is gone", Percy must be the first choice, or one that has been listed."""
    lords: list[str] = []
    for index, part in enumerate(re.split(f"({_IF_GONE})", text)):
        named = values(part, "lord")
        if index % 2:
            require(set(named) <= set(lords) if lords else named)
        else:
            require(not labels(part) & {"if", "gone"})
        lords += named
    require(lords or not labels(text) & {"if", "failing", "or"})
    return list(dict.fromkeys(lords))


def _amended(listed: list[str], named: list[str], text: str) -> list[str]:
    """The list on file, with one change."""
    changes = labels(text) & {"drop", "add", "rank"}
    require(listed and len(changes) == bool(named) and "spare" not in labels(text))
    kept = [name for name in listed if name not in named]
    if "drop" in changes:
        require(kept and set(named) <= set(listed) and text.index("drop") < text.index("lord="))
        require(not re.search(r"lord=.*(pick|want) .*lord=", text))
        return kept
    return named + kept if "rank" in changes else kept + named


def _ranked(step: Step) -> Step:
    if step.label not in ("rank", "number"):
        return step
    is_a_word = step.word in ORDINAL_WORDS
    rank = str(ORDINAL_WORDS.index(step.word) + 1) if is_a_word else re.sub(r"\D", "", step.word)
    return Step("rank", step.word, step.value or rank or "1")


def _check_ranks(text: str, lords: list[str]) -> None:
    """Whoever is called first, second or a reserve must have come in that place."""
    marks = re.findall(r"\b(lord|rank|spare)=?(\S*)", text) if lords else []
    for index, (label, rank) in enumerate(marks):
        names = [name for kind, name in marks[max(index - 1, 0) : index + 2] if kind == "lord"]
        beside = [lords.index(name.replace("_", " ")) + 1 for name in names if label != "lord"]
        if label == "spare":
            require(any(each > 1 for each in beside))
        elif label == "rank":
            require(int(rank) in (beside if marks[0][0] == "lord" else beside[-1:]))
