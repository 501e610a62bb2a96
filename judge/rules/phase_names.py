"""What a heading such as "Fall 651", "next turn" or "PHASE F1901M" says of a phase."""

import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.rules.game import Phase
from judge.rules.reading.numbers import NUMBER_WORDS
from judge.rules.reading.words import folded_words

_SEASONS = {"spring": 0, "summer": 1, "fall": 2, "autumn": 2, "winter": 3}
# From the longest period to the shortest.
_COUNTS = ("year", "turn", "battle", "season", "round")
_PERIODS = frozenset("turn turns year years season seasons round rounds phase time go".split())
_STAGES = {
    word: words.split()[0]
    for words in (
        "battles",
        "retreats retreat",
        "adjustments adjustment builds build removals disbands",
        "interphase",
        "reinforcement reinforcements",
        "action",
        "proclamation",
    )
    for word in words.split()
}
_STAGE_OF_A_CODE = {"r": "retreats", "a": "adjustments", "b": "battles", "i": "interphase"}
_IDLE = frozenset(
    "here heres are is these those my our the for of in on and now also so then as follows below "
    "orders order moves move movement marches march muster phase advance ahead early just case "
    "after before please ok right hi sending i im am ill send some a with s provisional "
    "provisionally".split()
)
_SEASON_CODE = re.compile(r"([sfw])([0-9]{2,4})([mrab]?)")
_COUNTED_CODE = re.compile(r"(t?)([0-9]{1,4})(?:r([0-9]+)|([mbi])[0-9]*)?")
_FARTHEST = 20


class PhaseName(Struct, frozen=True):
    counts: dict[str, int] = {}
    """Those of `_COUNTS` that it gives. With none, it is simply the next turn."""
    stage: str | None = None
    """None for a phase of orders."""

    @property
    def title(self) -> str:
        """`phase_named` reads it back."""
        counts, seasons = self.counts, {number: word for word, number in reversed(_SEASONS.items())}
        words = [seasons[counts["season"]].title()] if "season" in counts else []
        words += [str(counts["year"])] if "year" in counts else []
        words += [
            f"{count} {counts[count]}" for count in ("turn", "battle", "round") if count in counts
        ]
        words += [self.stage] if self.stage and "Winter" not in words else []
        return " ".join(words) or "the next turn"

    def compared_with(self, other: "PhaseName") -> Literal["earlier", "same", "later"]:
        both = [count for count in _COUNTS if count in self.counts and count in other.counts]
        mine, theirs = ([name.counts[count] for count in both] for name in (self, other))
        return "same" if mine == theirs else "earlier" if mine < theirs else "later"


def name_of_phase(title: str, code: str) -> PhaseName:
    words = folded_words(title)
    counts = _counts(words)[0]
    if turn := re.match(r"T([0-9]+)", code):
        counts = {"turn": int(turn[1])} | counts
    return PhaseName(counts, next((_STAGES[word] for word in words if word in _STAGES), None))


def phase_named(heading: str, now: PhaseName, *, has_battles: bool) -> PhaseName | None:
    """None unless it says nothing else. What it leaves out is the nearest that is still to come."""
    words = [w for word in folded_words(heading) if word.isalnum() for w in _spelt(word, now)]
    rest = [word for word in words if word not in _IDLE]
    if rest[:1] in (["next"], ["following"]) and set(rest[1:]) <= _PERIODS:
        return PhaseName() if rest[1:] or set(words) & {"orders", "moves", "phase"} else None
    counts, others = _counts([word for word in rest if word != "next"], now.counts.get("year"))
    stages = {_STAGES.get(word) for word in others if word not in _PERIODS}
    if None in stages or len(stages) > 1 or not counts.keys() <= now.counts.keys():
        return None
    stage = next(iter(stages), None)
    if stage == "battles" and not has_battles:
        # The B of njudge's F1901B is for builds.
        stage = "adjustments"
    if "season" in counts and (stage == "adjustments" or counts["season"] == _SEASONS["winter"]):
        counts, stage = counts | {"season": _SEASONS["winter"]}, "adjustments"
    if not counts or (counts.keys() == {"battle"} and not stage):
        return None
    return replace(PhaseName(_completed(counts, now, "next" in rest)), stage=stage)


def is_named(name: PhaseName, phase: Phase) -> bool:
    actual = name_of_phase(phase.title, phase.code)
    is_of_its_kind = name.stage == actual.stage and (name.stage or phase.kind != "battles")
    return bool(is_of_its_kind) and name.compared_with(actual) == "same"


def _spelt(word: str, now: PhaseName) -> list[str]:
    """A phase's code, as words."""
    if (code := _SEASON_CODE.fullmatch(word)) and "season" in now.counts:
        season = {"s": "spring", "f": "fall", "w": "winter"}[code[1]]
        return [season, code[2], _STAGE_OF_A_CODE.get(code[3], "moves")]
    if (code := _COUNTED_CODE.fullmatch(word)) and not word.isdigit():
        rest = ["round", code[3]] if code[3] else [_STAGE_OF_A_CODE.get(code[4], "moves")]
        return [*["turn"] * bool(code[1]), code[2], *rest]
    return [str(NUMBER_WORDS.index(word)) if word in NUMBER_WORDS else word]


def _counts(words: list[str], year: int | None = None) -> tuple[dict[str, int], list[str]]:
    """And the words that are no part of them. A year must be near `year`, if that is given."""
    counts: dict[str, int] = {}
    others: list[str] = []
    for word in words:
        if word in _SEASONS and "season" not in counts:
            counts["season"] = _SEASONS[word]
        elif not (word.isdigit() and len(word) < 5) or not word.isascii():
            others.append(word)
        elif others and others[-1] in _COUNTS[1:] and others[-1] not in (*counts, "season"):
            counts[others.pop()] = int(word)
        elif year is None:
            counts.setdefault("year", int(word))
        else:
            is_short = len(word) == 2 and "season" in counts
            meant = int(word) + (year - year % 100) * is_short
            if abs(meant - year) < _FARTHEST and "year" not in counts:
                counts["year"] = meant
            else:
                others.append(word)
    return counts, others


def _completed(counts: dict[str, int], now: PhaseName, is_next: bool) -> dict[str, int]:
    for short, long in (("season", "year"), ("round", "turn")):
        if short in counts and long not in counts and long in now.counts:
            has_passed = counts[short] < now.counts[short] + is_next
            # Under "Spring" in Fall there is more likely a late letter than next year's orders.
            is_late = has_passed and not is_next and now.counts[short] != _SEASONS["winter"]
            return counts | {long: now.counts[long] + (has_passed and not is_late)}
    return counts
