"""Puts turns of phrase that spread an order over a sentence into plainer words."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from judge.rules.prose.sentences import Phrase, Sentence
from judge.rules.prose.talk import is_danger, is_idle, pith

_NOBODY_MOVES = re.compile(r"(?i)\b(nobody|no[ -]?one|nothing) (else )?(is )?mov(es|ing)\b")
_MARKED_AS_NEW = re.compile(r"(?i) ?\((new|revised|amended|corrected|changed|sic)\)")
_CHANGED_FROM = re.compile(r"(?i)((?:please )?(?:change|switch) [\w' ]{1,40}) from \w+ to (.+)")
_THERE = re.compile(r"(?i)\b(?:in )?there\b|\bin$")


def rewordings(sentence: Sentence) -> Iterator[str]:
    if _NOBODY_MOVES.search(sentence.text):
        yield _NOBODY_MOVES.sub(r"everyone \2holds", sentence.text)
    if _MARKED_AS_NEW.search(sentence.text):
        yield _MARKED_AS_NEW.sub("", sentence.text)
    if changed := _CHANGED_FROM.fullmatch(sentence.text):
        yield f"{changed[1]} to {changed[2]}"
    words = sentence.phrases()
    for reword in (_exception_first, _pairs, _without_the_old_verb, _there):
        if text := reword(sentence, words):
            yield _NOBODY_MOVES.sub("the rest hold", text)


def _between(sentence: Sentence, start: int, end: int) -> str:
    return sentence.typed(start, end) if start < end else ""


def _exception_first(sentence: Sentence, words: Sequence[Phrase]) -> str | None:
    """ "All hold except Naples, which goes to Rome" is "Naples goes to Rome, the rest hold"."""
    but = next((p for p in words if p.has("except")), None)
    if but is None or not but.start:
        return None
    after = [p for p in words if p.start >= but.end]
    general = sentence.typed(0, but.start).rstrip(" ,")
    if everyone := next((p for p in words if p.has("all") and p.end < but.start), None):
        verb = sentence.typed(everyone.end, but.start)
        general = f"{_between(sentence, 0, everyone.start)} the rest {verb}"
    elif not _NOBODY_MOVES.search(general):
        return None
    if not any(p.has("verb", "to") for p in after) or not pith(after)[0].has("name"):
        return None
    particular = re.sub(
        r"(?i),? (which|who|he|it|she) |, ", " ", sentence.typed(but.end, len(sentence)), count=1
    )
    return f"{particular}, {general}"


def _pairs(sentence: Sentence, words: Sequence[Phrase]) -> str | None:
    """ "A and B to C and D respectively" is "A to C, B to D"."""
    if not words or words[-1].word != "respectively":
        return None
    names = [p for p in words if p.has("name") and not p.has("filler")]
    half = len(names) // 2
    if len(names) % 2 or half < 2:
        return None
    verb = [p for p in words if names[half - 1].end <= p.start < names[half].start]
    if not verb or not all(p in names or p in verb or is_idle(p) for p in words[:-1]):
        return None
    return ", ".join(
        f"{sentence.typed(a.start, a.end)} {sentence.typed(verb[0].start, verb[-1].end)} "
        f"{sentence.typed(b.start, b.end)}"
        for a, b in zip(names[:half], names[half:], strict=True)
    )


def _without_the_old_verb(sentence: Sentence, words: Sequence[Phrase]) -> str | None:
    """Less "instead of going to York", which tells only what the piece was to have done."""
    for phrase, verb in pairwise(words[1:]):
        if (
            phrase.has("contrast")
            and phrase.word in ("instead", "rather")
            and verb.has("verb", "filler")
        ):
            tail = [p for p in words if p.start >= verb.end]
            is_verb = verb.has("verb") or verb.word == "going"
            if is_verb and all(p.has("name", "to", "in", "on", "filler") for p in tail):
                return sentence.typed(0, phrase.start).rstrip(" ,(-")
    return None


def _there(sentence: Sentence, words: Sequence[Phrase]) -> str | None:
    """ "York is empty, so go there" is "go to York"."""
    cut = next((p for p in reversed(words) if p.word in (",", "so")), None)
    reason = [p for p in words if cut and p.start < cut.start]
    names = [p for p in reason if p.has("name")]
    is_told = any(p.has("copula") or sentence.tokens[p.start].is_possessive for p in reason)
    if cut is None or len(names) != 1 or not is_told or any(map(is_danger, reason)):
        return None
    place = sentence.typed(names[0].start, names[0].end)
    order, count = _THERE.subn(lambda _: f"to {place}", _between(sentence, cut.end, len(sentence)))
    return order if count == 1 else None
