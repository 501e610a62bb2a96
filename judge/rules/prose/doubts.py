"""Whether a sentence that could not be read is asked about, and what is then offered for it."""

from collections.abc import Iterator
from itertools import pairwise

from judge.rules.orders import Named, Problem, Unread
from judge.rules.prose import talk
from judge.rules.prose.clauses import Context
from judge.rules.prose.sentence_reader import MOST_CHOICES, SentenceReader, clause_ends
from judge.rules.prose.sentences import Phrase, Sentence
from judge.rules.prose.shapes import Phrasebook
from judge.rules.wording import listing

_UNSURE = "This may be an order, but I cannot follow it."


def is_talk(sentence: Sentence, is_reporting: bool) -> bool:
    words = sentence.phrases()
    if talk.is_question(sentence) and not talk.is_request(words):
        return True
    return talk.is_for_others(words) or all(
        talk.is_news(clause, is_reporting) or not talk.pith(clause) for clause in _clauses(sentence)
    )


def doubt_of(
    sentence: Sentence, reader: SentenceReader, context: Context, book: Phrasebook, is_signed: bool
) -> Problem | None:
    """None if it is talk. Where it could be either, it is asked about."""
    words, readings = sentence.phrases(), reader.grammar(sentence.text)
    refusal = next((each.problem for each in readings if each.problem), None)
    offers = reader.suggestions(sentence, context)
    holds_an_order = any(each.entries for each in readings) or reader.holds_an_order(
        sentence, context
    )
    is_named = any(isinstance(each, Named) for each in readings) and not book.shapes
    if talk.is_question(sentence) and not talk.is_request(words):
        is_own = any(t.word in ("i", "we") for t in sentence.tokens[1:2]) or any(
            p.has("contrast") for p in words
        )
        asks_leave = (
            is_own
            and sentence.tokens[0].word in ("can", "could")
            and any(p.has("name") for p in words)
        )
        is_meant = words[0].word in ("can", "could") or not words[0].has("question", "if")
        is_doubtful = (
            is_meant
            and not talk.is_for_others(words)
            and bool(offers or holds_an_order or asks_leave)
        )
    elif is_signed or talk.is_for_others(words):
        is_past = any(p.has("past") for p in words) and not book.is_reporting
        is_doubtful = (holds_an_order or any(not each.is_guess for each in offers)) and not is_past
        later = [talk.pith(clause) for clause in _clauses(sentence)][1:]
        is_doubtful |= not is_signed and any(
            p.has("verb") and not p.has("past") and p.word[-3:] != "ing"
            for c in later
            for p in c[:1]
        )
    else:
        is_doubtful = holds_an_order or any(
            (refusal or is_named or talk.is_of_the_game(clause, book.is_reporting))
            and talk.pith(clause)
            and not talk.is_news(clause, book.is_reporting)
            for clause in _clauses(sentence)
        )
        is_past = (
            any(p.has("past") or p.word.endswith("ed") for p in words) and not book.is_reporting
        )
        is_doubtful |= any(not each.is_guess for each in offers) and not is_past
        is_doubtful |= words[0].has("condition") and any(
            p.has("own") and q.has("verb") for p, q in pairwise(words)
        )
        is_doubtful |= (
            any(p.has("later") for p in words)
            and any(p.has("verb") for p in words)
            and any(p.has("anaphor") for p in words)
        )
    if not (is_signed or talk.is_question(sentence)):
        is_doubtful |= any(p.has("vague") for p in words)
        is_doubtful |= any(p.has("cancel") for p in talk.pith(words)[:1]) and bool(context.on_file)
        after_but = [p for p in words if any(q.word == "but" and q.start < p.start for q in words)]
        is_doubtful |= book.is_reporting and any(
            p.has("won", "lost", "beat", "drew") for p in after_but
        )
    if book.is_reporting and not (is_signed or talk.is_for_others(words)):
        asks_a_favour = any(p.has("postpone", "dice", "concede") for p in words)
        is_doubtful |= asks_a_favour and not words[0].has("question")
    if not is_doubtful:
        return None
    # To offer the order that was forbidden or put off would invite the very mistake.
    is_safe = not any(p.has("negation", "later", "cancel") and talk.is_danger(p) for p in words)
    choices = [each.text for each in offers] if len(offers) <= MOST_CHOICES else []
    if isinstance(refusal, Unread) and refusal.is_a_name and not any(map(talk.is_danger, words)):
        return refusal
    opening = sentence.typed(0, 1)
    is_formal = len(opening) > 2 and opening.isupper() and not any(map(talk.is_danger, words))
    if refusal and (is_formal or not book.shapes):
        return refusal
    choices = choices or list(refusal.choices if refusal and len(readings) == 1 else ())
    first, *others = choices if choices and is_safe else [None]
    return Problem(_reason(sentence, words), first, alternatives=tuple(filter(None, others)))


def _clauses(sentence: Sentence) -> Iterator[list[Phrase]]:
    start = 0
    for end in clause_ends(sentence, 0):
        if end == len(sentence) or sentence.tokens[end].word not in ("and", "-", "/", "&"):
            yield sentence.phrases(start, end)
            start = end


def _reason(sentence: Sentence, words: list[Phrase]) -> str:
    if talk.is_question(sentence) and not talk.is_request(words):
        return "This is a question, so I have not taken it as an order."
    if any(p.has("later") for p in words):
        return (
            "This seems to be for another phase, so I have not taken it. Send it when that opens."
        )
    if any(p.has("if") or p.word == "unless" for p in words):
        return "I cannot follow this condition, so I have taken none of the sentence."
    strange = [p for p in words if talk.is_danger(p) or not (p.labels or sentence.tags[p.start])]
    if not 0 < len(strange) <= 3:
        return _UNSURE
    quoted = listing(dict.fromkeys(f'"{sentence.typed(p.start, p.end)}"' for p in strange), "or")
    return f"I do not follow {quoted} here, so I have taken none of the sentence."
