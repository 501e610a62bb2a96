"""Writes the losses of one or both sides in a battle from plain words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from judge.games.kingmaker.phrasebook.steps import JOINER, Unclear, labels, require, spelt, values
from judge.rules.battles.battle import Battle
from judge.rules.orders import Illegal
from judge.rules.prose.battles import US, side_in
from judge.rules.prose.shapes import Match, Step, Written

_FIGURE = r"number=(\d+) (?:men )?"
# The first of these that fits says what a figure is.
_FIGURES = (
    ("percent", r"number=(\d+) percent "),
    ("left", rf"left (?:with |to |on )?{_FIGURE}"),
    (
        "men",
        rf"(?:started (?:with |on |of )?|(?:of|from|slash) (?:started )?){_FIGURE}(?:started (?!with|number))?",
    ),
    ("left", rf"{_FIGURE}(?:left|lived) "),
    ("men", rf"{_FIGURE}started "),
    ("lost", _FIGURE),
)


def write_losses(battles: Sequence[Battle], seat: str, match: Match) -> Written:
    battle = next(each for each in battles if each.name == match["battle"])
    with suppress(Unclear):
        require(set(values(spelt(match.steps), "battle")) <= {battle.name})
        text = spelt(_with_sides(battle, seat, match))
        # "3,000 dead" are men, and "I killed 3,000" tells of the other side.
        text = re.sub(
            r"(?<!of )(?<!from )(?<!slash )(number=\d+ (?:men )?)killed ", r"toll \1", text
        )
        text = re.sub(r"started (?=toll |number=\d+ (men )?(toll|percent|of) )", "", text)
        require(not re.search(r"killed (side=|number=)|men killed |\bby |toll (to|against) ", text))
        require("to number=" not in text.replace("left to", "left"))
        require(labels(text) & {"toll", "percent", "of", "slash", "started", "left"})
        told: dict[str, str] = {}
        sides = [match["side"] or US] if "side=" not in re.split(JOINER, text)[0] else []
        # After one lord's losses, figures with no name may well be the other's.
        is_second = any(entry.text.startswith("LOSSES") for entry in match.in_letter)
        require(match["side"] or "both" in labels(text) or not is_second)
        sides = [side_in(battle, seat, name) or "" for name in sides]
        for part in re.split(
            rf"{JOINER}|(?<=\d )(?=side=\S+ number=)|(?<=percent )(?=side=\S+ number=)", text
        ):
            named = set(values(part, "side"))
            is_both = "both" in labels(part)
            require(len(named) < 2 and not (is_both and re.search("side=.*number=.*both", part)))
            sides = [s.name for s in battle.sides] if is_both else [*named] or sides
            for side in sides if labels(part) - {"in", "of", "on", "for", "toll"} else ():
                told[side] = f"{told.get(side, '')}{part}, "
        require(told and "" not in told)
        return [f"LOSSES {side} {_toll(each)}" for side, each in told.items()]
    return None


def _with_sides(battle: Battle, seat: str, match: Match) -> Iterator[Step]:
    """Puts a lord for each pronoun. "He" may be one's own lord, unless that one is "I"."""
    own, last = side_in(battle, seat, US), None
    is_own_told = any(step.value == US for step in match.steps) or any(
        entry.text.startswith(f"LOSSES {own} ") for entry in match.in_letter[-1:]
    )
    for before, step in zip([None, *match.steps], match.steps, strict=False):
        if step.label == "side" and step.word in ("he", "him", "his"):
            is_within = before and before.label in ("of", "from", "toll", "with")
            is_named = any(each.word == (last or "").lower() for each in match.steps)
            if last and (is_within or (is_named and not is_own_told)):
                continue
            require(is_own_told)
        if step.label == "side":
            last = side_in(battle, seat, step.value)
            require(last)
            yield step._replace(value=last or "")
        elif step.label != "battle":
            yield step._replace(label="slash") if step.word == "/" else step


def _toll(text: str) -> str:
    figures: dict[str, int] = {}
    for role, pattern in _FIGURES:
        for figure in map(int, re.findall(pattern, text)):
            require(figures.setdefault(role, figure) == figure)
        text = re.sub(pattern, "", text)
    said = labels(text)
    require(not said >= {"killed", "lived"} and "left" not in said)
    require("general" not in said or said & {"killed", "lived"})
    if "left" in figures:
        left = figures.pop("left")
        require(figures.keys() & {"men", "lost"})
        men = figures.setdefault("men", figures.get("lost", 0) + left)
        require(figures.setdefault("lost", men - left) == men - left >= 0)
    fate = " KILLED" * ("killed" in said)
    if figures.keys() >= {"lost", "men"}:
        return f"{figures['lost']} OF {figures['men']}{fate}"
    if figures.keys() == {"men"}:
        raise Illegal("Say also how many of them he lost.")
    require(figures.keys() - {"men"} == {"percent"})
    return f"{figures['percent']}%{fate}"
