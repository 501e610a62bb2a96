"""Lines that say whom, which phase, or on what condition the lines beneath them are for."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise
from typing import Literal

from judge.rules.game import Phase
from judge.rules.prose.sentences import PREPOSITIONS, Phrase, Sentence
from judge.rules.prose.talk import is_danger, is_idle, is_question, is_request, pith
from judge.rules.reading.words import folded_words, split_words

When = Literal["now", "other", "unsure"]

_PERIODS = ("turn", "round", "phase", "season")
_SEASONS = ("spring", "summer", "fall", "winter")
_CODE = re.compile(r"[sfwa][0-9]{2,4}[mrab]?|t[0-9]+[a-z][0-9a-z]*|[0-9]{3,4}[a-z]")
_HARMLESS_ABOVE = ("provisional", "draft", "only", "after", "but", "no", "wait")
_UNFINISHED = frozenset(
    "not dont never wont maybe might will would if unless to into from with via and or but then "
    "the my -".split()
)
# Mail programs wrap lines at no less than this.
WRAPPED_LINE = 55
_MOST_JOINED = 400
_CANCEL = re.compile(r"(?i)^cancel:? ")
_END_OF_CONDITION = re.compile(
    r"\W*(end ?if|in any case|either way|regardless|whatever happens)\W*", re.I
)


def phrases_for(phase: Phase) -> list[str]:
    """The ways to name the open phase."""
    title = folded_words(phase.title)
    years = [word for word in title if word.isdigit() and len(word) > 2]
    seasons = [f"{word}/autumn" if word == "fall" else word for word in title if word in _SEASONS]
    counted = [f"{a} {b}" for a, b in pairwise(title) if a in _PERIODS and b.isdigit()]
    dated = [f"{season} of? {year}/{year[-2:]}" for season in seasons for year in years]
    code = phase.code.lower()
    codes = (
        [code, code[:-1], code[0] + code[-3:-1], code[0] + code[-3:]]
        if _CODE.fullmatch(code)
        else []
    )
    return [*years, *seasons, *counted, *dated, *(c for c in codes if _CODE.fullmatch(c))]


def time_named(sentence: Sentence, phase: Phase) -> When | None:
    """None unless it is a heading that names a phase. Its writer may count in his own way."""
    words, title = sentence.phrases(), folded_words(phase.title)
    named: set[When] = set()
    others = []
    for before, phrase in zip([None, *words], words, strict=False):
        if phrase.has("now"):
            named.add("now")
        elif phrase.has("later") or _is_a_date(phrase, title):
            named.add("other")
        elif phrase.has("number") and before and before.has("period"):
            named.add("other" if before.word in title else "unsure")
        elif not (is_idle(phrase) or phrase.has("period", "copula", "these", *PREPOSITIONS)):
            others.append(phrase)
    is_heading = sentence.text.endswith(":") and not any(p.has("you") for p in others)
    is_bare = all(
        (p.has("verb", "battle") and p.word.endswith("s")) or p.word in title for p in others
    )
    later = {p.word for p in words if p.has("later")}
    is_only_soon = bool(later) and later <= {"soon", "later"} and named == {"other"}
    is_vague = is_only_soon and not sentence.text.endswith(":")
    if not named or is_vague or not (is_heading or is_bare):
        return None
    return "other" if "other" in named else "now" if "now" in named else "unsure"


def _is_a_date(phrase: Phrase, title: Sequence[str]) -> bool:
    has_year = [word for word in title if word.isdigit() and len(word) > 2]
    is_year = phrase.word.isdigit() and any(
        0 < abs(int(phrase.word[:9]) - int(y)) < 20 for y in has_year
    )
    is_season = phrase.has("season") and any(word in _SEASONS for word in title)
    return is_year or is_season or (bool(_CODE.fullmatch(phrase.word)) and not phrase.has("name"))


def bars(sentence: Sentence) -> bool:
    """Whether it says "if", or makes an offer, and leaves the rest to the next lines."""
    words = sentence.phrases()
    rest = pith(words)
    if sentence.text.endswith((":", ",")) or (words and words[-1].word == "then"):
        comma = max((p.start for p in words[:-1] if p.word == ","), default=0)
        last = [p for p in rest if p.start >= comma and p.word not in _HARMLESS_ABOVE]
        is_anothers = sentence.text.endswith(":") and any(p.has("you", "hearsay") for p in last)

        if (
            is_anothers
            or any(p.has("if") for p in rest)
            or any(is_danger(p) or p.has("or") for p in last)
        ):
            return True
    if words[-1].has("coming") or (sentence.is_question and any(p.word == "this" for p in words)):
        is_doubted = is_question(sentence) and not is_request(words) and len(rest) <= 3
        if is_doubted or any(
            is_danger(p) or (p.has("hearsay") and not p.has("excuse")) for p in rest[:3]
        ):
            return not any(p.has("name") and not p.has("rival") for p in rest)
    if not rest or sentence.is_question:
        return False
    if rest[0].has("offer"):
        return len(rest) == 1 and rest[0].word != "deal"
    if not rest[0].has("if", "or") and rest[0].word not in ("unless", "assuming", "suppose"):
        return False
    later = [p for p in words if p.start > rest[0].end + 1]
    return not any(
        p.word in (",", "then", "will", "shall", "would", "let", "am") or p.has("you")
        for p in later
    )


def ends_a_condition(line: str) -> bool:
    return _END_OF_CONDITION.fullmatch(line) is not None


def subject_of(
    sentence: Sentence, kinds: Collection[str]
) -> tuple[dict[str, str], frozenset[str]] | None:
    """The names and the verbs of a heading such as "Red army", "Builds:" or "Exeter result"."""
    words = sentence.phrases()
    rest = [p for p in words if p.has("verb", "name") or not is_idle(p)]
    rest = [
        p
        for p in rest
        if not p.has("battle", "story", "season", "period", *PREPOSITIONS) or p.has("name")
    ]
    names = {kind: value for p in rest for kind, value in p.names if kind in kinds}
    verbs = [p for p in rest if p.has("verb") and not p.has("name")]
    others = [p for p in rest if p not in verbs and not any(kind in kinds for kind, _ in p.names)]
    has_colon = sentence.text.endswith(":")
    is_about_battle = any(p.has("battle") for p in words)
    if others or sentence.is_question or len(rest) - len(verbs) > len(names):
        return None
    if not has_colon and (
        any(p.word[-1] != "s" for p in verbs) or (verbs and names and not is_about_battle)
    ):
        return None
    if not (rest or is_about_battle or has_colon):
        return None
    return names, frozenset(cue for p in verbs for cue in p.labels)


def unwrapped(lines: Sequence[str], is_plain: Callable[[str], bool]) -> Iterator[tuple[int, str]]:
    """Each line with its index, and with those that only go on with its last sentence."""
    first, text = 0, ""
    for index, line in enumerate(lines):
        last = [word.folded for word in split_words(text[-30:])][-1:]
        is_wrapped = (
            len(lines[index - 1]) >= WRAPPED_LINE and line[:1].islower() and not is_plain(line)
        )
        is_open = text[-1:].isalnum() or text[-1:] == "-" or (text[-1:] == "," and is_wrapped)
        is_unfinished = (
            last and last[0] in _UNFINISHED and not (last == ["then"] and "if" in text.lower())
        )
        if (
            is_open
            and len(text) < _MOST_JOINED
            and (is_wrapped or (is_unfinished and not is_plain(_CANCEL.sub("", text))))
        ):
            text = f"{text} {line}"
            continue
        if index:
            yield first, text
        first, text = index, line.rstrip()
    if lines:
        yield first, text
