"""Writes the losses of one or both sides in a battle from plain words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from judge.games.kingmaker.phrasebook.steps import JOINER, Unclear, labels, require, spelt, values
from judge.rules.battles.battle import Battle
from judge.rules.battles.lines import result_claim
from judge.rules.orders import Illegal
from judge.rules.prose.battles import US, side_in
from judge.rules.prose.shapes import Match, Step, Written

# These foretell, or leave it open whose losses are meant.
_UNSURE = ("will", "shall", "should", "would", "can", "must", "going", "gonna", "who")
_LABELS = {"/": "slash", "-": ",", "victor": "won", "overcame": "beat"}
_TOOK = ("took", "retook", "captured", "seized", "stormed", "kept")
_FRACTIONS = {"half": 50, "quarter": 25, "fifth": 20, "tenth": 10}
_RESULT = re.compile(
    rf"{JOINER}*(side=\S+ )?(won|lost|beat) (?:(?:to |against )?side=\S+ )?(?:in |of )?"
    rf"(?:(?:{JOINER}|but )+|$)"
)
_FIGURE = r"number=(\d+) (?:men )?"
# The first of these that fits says what a figure is.
_FIGURES = (
    ("percent", r"number=(\d+) percent "),
    ("left", rf"left (?:with |to |on )?{_FIGURE}"),
    (
        "men",
        rf"(?:started (?:with |on |of )?|(?:of|from|slash) (?:started )?){_FIGURE}"
        r"(?:started (?!with|number))?",
    ),
    ("left", rf"{_FIGURE}(?:left|lived) "),
    ("men", rf"{_FIGURE}started "),
    ("lost", _FIGURE),
)


def write_losses(battles: Sequence[Battle], seat: str, match: Match) -> Written:
    battle = next(each for each in battles if each.name == match["battle"])
    names = [side.name for side in battle.sides]
    with suppress(Unclear):
        require(set(values(spelt(match.steps), "battle")) <= {battle.name})
        text, lines = spelt(_with_sides(battle, seat, match)), []
        text = re.sub(r"(?:(?<=\d )|(?<=percent ))(, )?not number=\d+ (percent )?", "", text)
        require("not" not in labels(text))
        require("copula" not in match.cues or labels(text) & {"toll", "killed", "left", "of"})
        if result := _RESULT.match(text):
            unnamed = "" if result[1] else f"side={side_in(battle, seat, match['side'] or US)} "
            subject, *others = values(unnamed + result[0], "side")
            require(subject not in others and (others or result[2] != "beat"))
            winner = next(name for name in names if (name == subject) == (result[2] != "lost"))
            lines.append(result_claim(battle, winner).text)
            if result.end() == len(text):
                # Any other result by itself is for the shared shapes.
                require(result[1] and any(step.word in _TOOK for step in match.steps))
                return lines
            text = f"side={subject} , toll {text[result.end() :]}"
        elif "side=" not in re.split(JOINER, text)[0] and "both" not in labels(text):
            # After a result or one lord's losses, figures with no name could be either side's.
            require(match["side"] or ("toll" in labels(text) and not match.in_letter))
            text = f"side={side_in(battle, seat, match['side'] or US)} , {text}"
        return [*lines, *(f"LOSSES {name} {_toll(told)}" for name, told in _by_side(text, names))]
    return None


def _by_side(text: str, names: list[str]) -> Iterable[tuple[str, str]]:
    """All that is said of each lord. What names nobody is about the last to be named."""
    text = re.sub(r"(number=\d+ (?:percent |men )?)to (?=side=\S+ number=)", r"\1, ", text)
    # "3,000 dead" are men, and "I killed 3,000" tells of the other side.
    if "toll" not in labels(text):
        text = re.sub(rf"({_FIGURE}of side=\S+ {_FIGURE})killed ", r"toll \1", text)
    text = re.sub(r"(?<!of )(?<!from )(?<!slash )(number=\d+ (?:men )?)killed ", r"toll \1", text)
    text = re.sub(r"started (?=toll |number=\d+ (men )?(toll|percent|of) )", "", text)
    require(
        not re.search(r"killed (side|number)=|men killed |toll (to|against) |(?<!left )to n", text)
    )
    require(labels(text) & {"toll", "percent", "of", "slash", "started", "left"})
    require(not labels(text) & {"won", "lost", "beat", "by"})
    told: dict[str, str] = {}
    sides: list[str] = []
    for part in re.split(rf"{JOINER}|but |(?:(?<=\d )|(?<=percent ))(?=side=\S+ number=)", text):
        named, is_both = {*values(part, "side")}, "both" in labels(part)
        require(len(named) < 2 and not re.search("side=.*number=.*both", part))
        sides = names if is_both else [*named] or sides
        if labels(part) - {"in", "of", "on", "for", "toll", "side"}:
            require(sides)
            told |= {side: f"{told.get(side, '')}{part}, " for side in sides}
    require(told and set(told) <= set(names))
    return told.items()


def _with_sides(battle: Battle, seat: str, match: Match) -> Iterator[Step]:
    """Puts a lord for each pronoun. "He" may be one's own lord, unless that one is "I"."""
    own, last = side_in(battle, seat, US), None
    is_own_told = any(step.value == US for step in match.steps) or any(
        entry.text.startswith(f"LOSSES {own} ") for entry in match.in_letter[-1:]
    )
    for index, step in enumerate(match.steps):
        before, after = match.steps[index - 1] if index else None, match.steps[index + 1 :]
        is_of_the_place = any(each.value == battle.name for each in after[:1])
        if step.label == "side" and step.word in ("he", "him", "his"):
            is_within = before and before.label in ("of", "from", "toll", "with")
            is_named = any(each.word == (last or "").lower() for each in match.steps)
            if last and (is_within or (is_named and not is_own_told)):
                continue
            require(is_own_told)
        require(step.label == "story" or step.word not in _UNSURE)
        if step.label == "fraction":
            require(step.word in _FRACTIONS)
            yield Step("number", step.word, str(_FRACTIONS[step.word]))
            yield Step("percent", step.word)
        elif step.label == "side":
            last = side_in(battle, seat, step.value)
            require(last)
            yield step._replace(value=last or "")
        elif step.word == "lost" and step.label == "toll" and _is_a_result(match.steps, index):
            require(any(each.label in ("toll", "killed") for each in after))
            yield step._replace(label="lost")
        elif step.label == "held" or (step.word == "took" and is_of_the_place):
            require(is_of_the_place)
            yield step._replace(label="won")
        elif step.label != "battle":
            yield step._replace(label=_LABELS.get(step.word) or _LABELS.get(step.label, step.label))


def _is_a_result(steps: Sequence[Step], index: int) -> bool:
    """Whether this "lost" comes before any figure, and with a pause before the first."""
    before = takewhile(lambda step: step.label not in ("number", "fraction"), steps)
    return any(step.word in (",", "and", "but") for step in list(before)[index:])


def _toll(text: str) -> str:
    figures: dict[str, int] = {}
    survivors = r"left (?:to |on )?number=(\d+) percent |number=(\d+) percent left "
    text = re.sub(survivors, lambda m: f"number={100 - int(m[1] or m[2])} percent ", text)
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
    fate = " KILLED" if "killed" in said else ""
    if figures.keys() >= {"lost", "men"}:
        return f"{figures['lost']} OF {figures['men']}{fate}"
    if figures.keys() == {"men"}:
        raise Illegal("Say also how many of them he lost.")
    require(figures.keys() - {"men"} == {"percent"})
    return f"{figures['percent']}%{fate}"
