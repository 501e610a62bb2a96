"""Cancelling and correcting in plain words. Both work on the canonical text of earlier orders."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from judge.rules.orders import Entry, Problem
from judge.rules.prose.clauses import Candidate, ClauseReader
from judge.rules.prose.sentences import PREPOSITIONS, Phrase, Sentence
from judge.rules.prose.shapes import NUMBER
from judge.rules.prose.talk import is_idle
from judge.rules.sheet import Cancel

Parse = Callable[[str], Sentence]

_APOLOGIES = ("sorry", "oops", "whoops", "actually", "er", "erm")
_TAKING = ("take", "withdraw", "remove", "pull")
_MOVING = frozenset(["move", "attack", "enter", "send", "sail", "to"])
_ABOUT_A_LETTER = frozenset(
    "send sent gave earlier previous old last yesterday about plan idea".split()
)


def cancellation(
    words: Sequence[Phrase], orders: Sequence[Any], parse: Parse, letters_before: int
) -> Candidate | None:
    """The reading of "scrap the Cardiff order" or "don't move Lannes"."""
    rest = [p for p in words if p.has("verb", "cancel") or not is_idle(p)]
    rest = rest[1:] if rest and rest[0].has("request") else rest
    if (word := _cancelling(rest, words)) is None:
        return None
    described = [p for p in rest if p is not word or (p.has("hold") and not p.has("cancel"))]
    described = [p for p in described if p.word not in _ABOUT_A_LETTER or p.has("last_letter")]
    described = [
        p
        for p in described
        if p.has("name")
        or not (is_idle(p) or p.has("them", "for", "of") or (p.has("story") and not p.has("verb")))
    ]
    if not all(
        p.has("name", "verb", NUMBER, "all", "last_letter", *PREPOSITIONS) for p in described
    ):
        return None
    if not any(p.has("name", "verb") and not p.has("last_letter") for p in described):
        is_everything = any(p.has("all", "last_letter") or p.word == "orders" for p in words)
        if letters_before > 1 and not any(p.has("all") for p in described) and is_everything:
            reason = "You have sent several letters, so I cannot tell which orders are to go."
            return Candidate(problem=Problem(reason, "CANCEL ALL"))
        return Candidate((Cancel("ALL"),)) if is_everything and word.has("cancel") else None
    fitting = _described(described, orders, parse)
    mentioned = tuple(name for phrase in described for name in phrase.names)
    entries = tuple(Cancel(text) for text in dict.fromkeys(order.text for order in fitting))
    return Candidate(entries, mentioned=mentioned) if fitting else None


def _cancelling(rest: Sequence[Phrase], words: Sequence[Phrase]) -> Phrase | None:
    """The word that takes an order back."""
    if not rest:
        return None
    first, typed = rest[0], {p.word for p in words}
    is_taken_off = first.word in _TAKING and typed & {"order", "orders"} and "back" not in typed
    is_taken_off = is_taken_off and (first.word != "take" or typed & {"off", "out", "away"})
    if first.has("cancel") or is_taken_off:
        return first
    if first.word == "do" and first.has("hold") and first.end - first.start > 2:
        return first
    is_after_do = any(p.word == "do" and p.end == first.start for p in words)
    is_no_more = any(p.word in ("after", "any", "anymore") and p.has("filler") for p in words)
    if first.word in ("not", "no") and is_after_do and len(rest) > 1 and rest[1].has("verb"):
        return first
    negation = next((p for p in rest[:2] if p.word in ("not", "no") and p.has("negation")), None)
    is_no_longer = negation is not None and negation.end - negation.start > 1
    return negation if is_no_more or is_no_longer else None


def _described(described: Sequence[Phrase], orders: Sequence[Any], parse: Parse) -> list[Any]:
    """The orders with each of these names and verbs, and of those, the ones with them soonest."""
    names = [set(p.names) for p in described if p.has("name")]
    numbers = {p.word for p in described if p.has(NUMBER) and not p.has("name")}
    verbs = [
        _MOVING
        if p.word == "do" or (p.has(*_MOVING) and not p.has("hold"))
        else p.labels - {"verb"}
        for p in described
        if p.has("verb") and not p.has("name")
    ]
    found: dict[int, list[Any]] = {}
    for order in orders:
        text = parse(order.text).phrases()
        said = [set(p.names) for p in text if p.has("name")]
        places = [next((i for i, each in enumerate(said) if each & n), None) for n in names]
        verb = next((p.labels for p in text if p.has("verb")), None)
        cues = verb or {cue for p in text for cue in p.labels}
        has_all = None not in places and numbers <= {p.word for p in text}
        if has_all and all(not each.isdisjoint(cues) for each in verbs):
            found.setdefault(min((at or 0 for at in places), default=0), []).append(order)
    return found[min(found)] if found else []


def without_contrast(sentence: Sentence) -> tuple[str, Phrase] | None:
    """For "Lincoln, not York": the sentence less "not York", and the York that it replaces."""
    words = sentence.phrases()
    for index, phrase in enumerate(words):
        following = [p for p in words[index + 1 :] if p.has("name", NUMBER) or not is_idle(p)]
        following = [p for p in following if not p.has("to", "in")]
        before = [p for p in words[:index] if p.has("name", NUMBER)]
        if not (phrase.has("contrast") and following and before):
            continue
        old, is_last = following[0], len(following) == 1
        is_alike = _kinds(old) & _kinds(before[-1]) and words[index - 1].word != "but"
        ends_a_clause = any(p.start == old.end and p.has(",", "and") for p in words)
        is_last |= phrase.word != "not" and not any(_kinds(p) & _kinds(old) for p in following[1:])
        is_an_exception = phrase.word != "rather" and any(p.has("all", "rest") for p in words)
        if is_alike and (is_last or ends_a_clause) and not is_an_exception:
            start, end = sentence.tokens[phrase.start].start, sentence.tokens[old.end - 1].end
            return sentence.text[:start].rstrip(" ,(-") + sentence.text[end:].lstrip(")"), old
    return None


def without_listed_item(
    sentence: Sentence, on_file: Sequence[Any], parse: Parse
) -> tuple[str, Entry] | tuple[None, None]:
    """For "... instead of the London fleet": the words before that, and the order it describes."""
    words = sentence.phrases()
    contrast = next((p for p in words[1:] if p.has("contrast")), None)
    described = [p for p in words if contrast and p.start >= contrast.end and not is_idle(p)]
    described = [p for p in described if p.has("name") or not p.has(*PREPOSITIONS)]
    if not (contrast and described and all(p.has("name", NUMBER) for p in described)):
        return None, None
    listed = [order for order in on_file if order.group]
    fitting = [
        order for order in listed if all(_is_in(phrase, parse(order.text)) for phrase in described)
    ]
    if len(fitting) != 1:
        return None, None
    return sentence.typed(0, contrast.start).rstrip(" ,(-"), fitting[0]


def _is_in(phrase: Phrase, order: Sentence) -> bool:
    names = {(tag.label, value) for tags in order.tags for tag in tags for value in tag.values}
    return bool(names & set(phrase.names)) or any(t.word == phrase.word for t in order.tokens)


def correction_in(sentence: Sentence) -> tuple[str, str] | None:
    """For "to York, no wait, Lincoln": the words before the correction, and those after it."""
    words = sentence.phrases()
    for index, phrase in enumerate(words):
        is_long, is_first = phrase.end - phrase.start > 1, all(map(is_idle, words[:index]))
        is_alone = all(p.has(",", "correction", "courtesy") for p in words[index + 1 : index + 2])
        others = [p for p in words[index + 1 :] if not is_idle(p)]
        is_apology = phrase.word in _APOLOGIES or phrase.has("wavering")
        is_apart = is_first or words[index - 1].has(",")
        if is_apology and is_apart and len(others) == 1 and _is_a_thing(others[0]):
            after = sentence.typed(others[0].start, others[0].end)
        elif phrase.has("correction") and (is_long or (is_alone and is_apart)):
            starts = (
                sentence.tokens[p.start].start
                for p in words[index:]
                if p.has("name") or not p.has("correction", "courtesy", ",")
            )
            after = sentence.text[next(starts, len(sentence.text)) :]
        else:
            continue
        return "" if is_first else sentence.typed(0, phrase.start).rstrip(" ,-("), after
    return None


def substitutions(
    words: Sequence[Phrase],
    old: Phrase | None,
    orders: Sequence[Entry],
    parse: Parse,
    reader: ClauseReader,
) -> list[tuple[Entry, Candidate]]:
    """For "make that Lincoln": each order that is legal with that in it, as it was and is."""
    rest = [
        p
        for p in words
        if p.has("name", NUMBER)
        or not (is_idle(p) or p.has("correction", "to", "in", "them", "send"))
    ]
    if len(rest) != 1 or not rest[0].has("name", NUMBER):
        return []
    found = {
        candidate.text: (order, candidate)
        for order in orders
        for text in _with(rest[0], old, parse(getattr(order, "in_short", order.text)))
        if (candidate := reader.through_grammar([text])) and candidate.entries
    }
    return list(found.values())


def _with(new: Phrase, old: Phrase | None, order: Sentence) -> Iterator[str]:
    """The order with `old` replaced, or else its last name of the same kind."""
    alike = [p for p in order.phrases() if _kinds(p) & _kinds(new)]
    if old:
        alike = [p for p in alike if set(p.names) & set(old.names) or p.word == old.word]
    for phrase in alike if old else alike[-1:]:
        start, end = order.tokens[phrase.start].start, order.tokens[phrase.end - 1].end
        values = [value for kind, value in new.names if kind in _kinds(phrase)]
        for value in values or [new.word]:
            yield order.text[:start] + value + order.text[end:]


def _is_a_thing(phrase: Phrase) -> bool:
    return phrase.has("name") and not phrase.has("rival")


def _kinds(phrase: Phrase) -> set[str]:
    return {kind for kind, _ in phrase.names} or set(phrase.labels & {NUMBER})
