"""Puts a list of choices in order, each with its condition, wherever in a sentence that stood."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from judge.games.kingmaker.phrasebook.steps import JOINER, labels, require, values

_WHO = r"(?:(?:foe|anyone|nobody|not|men|in|of|with|other=\S+|place=\S+) )"
_FIGURE = r"number=\d+ (?:points )?"
_TEST = (
    r"(?:empty|occupied) |(?:weaker|stronger) (?:other=\S+ )?"
    rf"|(?:under|over|at_least|at_most) {_FIGURE}|{_FIGURE}or_(?:less|more) "
)
_CONDITION = (
    rf"(?:(?:if|unless) {_WHO}*|against (?:(?:foe|anyone|men|with|of) )+)(?:{_TEST})"
    r"(?:in (?:place=\S+ )?)?"
    rf"|(?:if|unless) {_WHO}+(?={JOINER}|or |failing |case |$)"
)
_LINKS = re.compile(rf"\b({_CONDITION}|(?:or|failing|case|first) )")

# A sentence is reduced to one sign for each part, so "York if empty, or Lincoln" is APOA.
# A is an action, O "or", F "if not" and W "in which case". P is a condition that the game can test,
# N the opposite of one, and U a testable one after "unless". N is about the choice before.
_LINK_SIGNS = {"or ": "O", "failing ": "F", "case ": "W"}
_FIRST_CHOICE = re.compile("PA|AP?")
_NEXT_CHOICE = re.compile("[OF]+W?(PA|AP?)F?|AP?F|[OF]*NW?AP?|O?AN|WAP?")
_LONGEST_CHOICE, _MOST_SIGNS = 6, 23


class Action(NamedTuple):
    text: str
    place: str | None = None
    """Where it leads. An action with no text goes to the place that its condition names."""


class Test(NamedTuple):
    text: str
    place: str | None
    others: list[str]
    """The lords whom the writer takes to be there."""


Choice = tuple[Action, Test | None]


def choices_in(text: str, read_actions: Callable[[str], Sequence[Action]]) -> list[Choice]:
    """`read_actions` is given what stands between the conditions and the words for "or"."""
    text = re.sub(r"\b(unless (?:(?!or )\S+ )+?), then ", r"\1case ", text.replace("if if ", "if "))
    signs, parts = "", list[Action | Test | None]()
    for index, part in enumerate(_LINKS.split(text)):
        if index % 2 == 0:
            actions = read_actions(part) if labels(part) - {",", "and", "then", "lord"} else []
            signs, parts = signs + "A" * len(actions), [*parts, *actions]
        elif part in _LINK_SIGNS:
            signs, parts = signs + _LINK_SIGNS[part], [*parts, None]
        elif part != "first ":
            follows_its_action = signs == "A" or signs.endswith("FA")
            ends_its_choice = re.search(f"{re.escape(part)}{JOINER}*(or |failing |$)", text)
            sign, test = _test(part, may_seek_a_fight=follows_its_action and bool(ends_its_choice))
            signs, parts = signs + sign, [*parts, test]
    require("first" not in labels(text) or signs.count("A") > 1)
    if turned := _turned_round(signs, parts):
        return turned
    readings = list(_readings(signs, parts, [])) if len(signs) <= _MOST_SIGNS else []
    require(readings and all(each == readings[0] for each in readings))
    return readings[0]


def _test(text: str, may_seek_a_fight: bool) -> tuple[str, Test]:
    said, places = labels(text), values(text, "place")
    require(len(places) < 2)
    is_met = len(said & {"not", "nobody"}) % 2 == 0
    if numbers := values(text, "number"):
        is_met ^= bool(said & {"over", "at_least", "or_more"})
        test = f"ENEMY UNDER {int(numbers[0]) + bool(said & {'over', 'at_most', 'or_less'})}"
    elif said & {"weaker", "stronger"}:
        test, is_met = "ENEMY WEAKER", is_met ^ ("stronger" in said)
    elif "empty" in said:
        test = "EMPTY"
    elif may_seek_a_fight and is_met and said >= {"if", "foe"}:
        test = "ENEMY"
    else:
        # The game cannot ask whether one lord in particular is there.
        require(said & {"occupied", "foe", "anyone", "nobody"} and "other" not in said)
        test, is_met = "EMPTY", not is_met
    met, unmet = ("U", "P") if "unless" in said else ("P", "N")
    return met if is_met else unmet, Test(test, next(iter(places), None), values(text, "other"))


def _turned_round(signs: str, parts: Sequence[Action | Test | None]) -> list[Choice] | None:
    """For "stay, unless York is empty, in which case go there", whose first choice comes last."""
    if not re.fullmatch("AUW?A|APW?A|NAOA", signs):
        return None
    usual, rare = (part for part in parts if isinstance(part, Action))
    (test,) = (part for part in parts if isinstance(part, Test))
    rare = rare if rare.text else Action(f"MARCH {test.place}", test.place)
    is_about_it = test.place is not None and test.place == rare.place != usual.place
    return [(rare, test), (usual, None)] if is_about_it or rare.text == "SORTIE" else None


def _readings(
    signs: str, parts: Sequence[Action | Test | None], before: list[Choice]
) -> Iterator[list[Choice]]:
    if not signs:
        yield from [before] if before else []
    for end in range(1, min(len(signs), _LONGEST_CHOICE) + 1):
        head, is_tested = signs[:end], bool(before and before[-1][1])
        fits = (_NEXT_CHOICE if before else _FIRST_CHOICE).fullmatch(head)
        if not (fits or (head == "AP" and is_tested)) or (head[0] == "W" and not is_tested):
            continue
        found = dict(zip(head, parts, strict=False))
        action, own, earlier = found["A"], found.get("P"), found.get("N")
        assert isinstance(action, Action)
        assert not isinstance(own, Action)
        if not action.text and own and own.place:
            action = Action(f"MARCH {own.place}", own.place)
        chosen = [*before]
        if isinstance(earlier, Test):
            last, test = before[-1]
            if (test and test.text != earlier.text) or earlier.place not in (None, last.place):
                continue
            chosen[-1] = last, test or earlier
        if action.text:
            yield from _readings(signs[end:], parts[end:], [*chosen, (action, own)])
