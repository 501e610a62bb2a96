"""Whether a sentence that could not be read is asked about, and what is then offered for it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile, pairwise
from typing import NamedTuple

from judge.rules.orders import Named, Problem, Reading, Unread
from judge.rules.prose import talk
from judge.rules.prose.clauses import Candidate, Context
from judge.rules.prose.sentence_reader import MOST_CHOICES, SentenceReader, clause_ends
from judge.rules.prose.sentences import Phrase, Sentence
from judge.rules.wording import listing

_UNSURE = "This may be an order, but I cannot follow it."


def is_talk(sentence: Sentence, is_reporting: bool) -> bool:
    words = sentence.phrases()
    if _is_asking(sentence):
        return True
    return talk.is_for_others(words) or all(
        talk.is_news(clause, is_reporting) or not talk.pith(clause) for clause in _clauses(sentence)
    )


class _Case(NamedTuple):
    """A sentence that could not be read, and what has been found in it."""

    sentence: Sentence
    words: list[Phrase]
    context: Context
    is_reporting: bool
    offers: list[Candidate]
    holds_an_order: bool
    is_like_an_order: bool
    """The grammar takes it for a faulty one."""

    def has(self, *cues: str) -> bool:
        return any(phrase.has(*cues) for phrase in self.words)

    @property
    def has_a_sure_offer(self) -> bool:
        return any(not offer.is_guess for offer in self.offers)


def doubt_of(
    sentence: Sentence, reader: SentenceReader, context: Context, is_signed: bool
) -> Problem | None:
    """None if it is talk. Where it could be either, it is asked about."""
    readings, has_shapes = reader.grammar(sentence.text), bool(reader.book.shapes)
    case = _Case(
        sentence,
        sentence.phrases(),
        context,
        reader.book.is_reporting,
        reader.suggestions(sentence, context),
        any(each.entries for each in readings) or reader.holds_an_order(sentence, context),
        any(each.problem or (isinstance(each, Named) and not has_shapes) for each in readings),
    )
    if not any(sign(case) for sign in _signs_for(case, is_signed)):
        return None
    return _question(case, readings, has_shapes)


def _signs_for(case: _Case, is_signed: bool) -> tuple[Callable[[_Case], bool], ...]:
    """Any one of these makes it a question. Less will do in the writer's own voice."""
    is_for_others = talk.is_for_others(case.words)
    if _is_asking(case.sentence):
        return () if is_for_others else (_asks_leave, _asks_a_favour)
    if is_signed:
        return (_has_a_plain_order,)
    loose_ends = _resolves, _leaves_a_choice, _cancels, _has_a_second_result
    if is_for_others:
        return _has_a_plain_order, _goes_on_to_command, *loose_ends
    return _is_about_an_order, _has_a_condition, _puts_off, _asks_a_favour, *loose_ends


def _asks_leave(case: _Case) -> bool:
    """For "Can I move to York?" and "Percy to York?", but not "Why did Percy go to York?"."""
    first, opening = case.words[0], [token.word for token in case.sentence.tokens[:2]]
    if first.word not in ("can", "could") and first.has("question", "if"):
        return False
    is_own = opening[-1] in ("i", "we") or case.has("contrast")
    is_own |= talk.names_a_piece(case.words[:2])
    is_named = is_own and opening[0] in ("can", "could") and case.has("name")
    return bool(case.offers) or case.holds_an_order or is_named


def _asks_a_favour(case: _Case) -> bool:
    """Something is to be done about a battle, or it cannot be played."""
    is_wanted = case.has("postpone", "dice", "concede")
    is_wanted |= case.has("excuse") and case.has("battle") and case.has("them")
    return case.is_reporting and is_wanted and not case.words[0].has("question")


def _has_a_plain_order(case: _Case) -> bool:
    is_past = case.has("past") and not case.is_reporting
    return (case.holds_an_order or case.has_a_sure_offer) and not is_past


def _goes_on_to_command(case: _Case) -> bool:
    firsts = [p for clause in list(_clauses(case.sentence))[1:] for p in talk.pith(clause)[:1]]
    return any(p.has("verb") and not p.has("past") and p.word[-3:] != "ing" for p in firsts)


def _is_about_an_order(case: _Case) -> bool:
    """It has one, nearly is one, or has a clause about the game that is no news."""
    is_past = case.has("past") or any(p.word.endswith("ed") for p in case.words)
    if case.holds_an_order or (case.has_a_sure_offer and (case.is_reporting or not is_past)):
        return True
    return any(
        (case.is_like_an_order or talk.is_of_the_game(clause, case.is_reporting))
        and talk.pith(clause)
        and not talk.is_news(clause, case.is_reporting)
        for clause in _clauses(case.sentence)
    )


def _has_a_condition(case: _Case) -> bool:
    commands = any(p.has("own") and q.has("verb") for p, q in pairwise(case.words))
    return case.words[0].has("condition") and commands


def _resolves(case: _Case) -> bool:
    """For "I'll raise an army in Munich", whatever news comes before it."""
    tokens = case.sentence.tokens
    starts = (q.start for p, q in pairwise(tokens) if p.word in ("i", "we") and q.word == "will")
    start = next(starts, len(case.sentence.text))
    rest = talk.pith([p for p in case.words if tokens[p.start].start >= start])
    return any(p.has("verb") for p in rest[:1]) and any(p.has("name") for p in rest[1:])


def _puts_off(case: _Case) -> bool:
    return case.has("later") and case.has("verb") and case.has("anaphor")


def _leaves_a_choice(case: _Case) -> bool:
    return case.has("vague")


def _cancels(case: _Case) -> bool:
    return bool(case.context.on_file) and any(p.has("cancel") for p in talk.pith(case.words)[:1])


def _has_a_second_result(case: _Case) -> bool:
    after_but = dropwhile(lambda p: p.word != "but", case.words)
    return case.is_reporting and any(p.has("won", "lost", "beat", "drew") for p in after_but)


def _question(case: _Case, readings: Sequence[Reading], has_shapes: bool) -> Problem:
    """The grammar's own refusal where that is apt, or else ours, with the best few readings."""
    refusal = next((each.problem for each in readings if each.problem), None)
    dangers, opening = list(filter(talk.is_danger, case.words)), case.sentence.typed(0, 1)
    is_formal = len(opening) > 2 and opening.isupper()
    is_a_name = isinstance(refusal, Unread) and refusal.is_a_name
    if refusal and (not has_shapes or ((is_formal or is_a_name) and not dangers)):
        return refusal
    choices = [each.text for each in case.offers] if len(case.offers) <= MOST_CHOICES else []
    choices = choices or list(refusal.choices if refusal and len(readings) == 1 else ())
    # To offer the order that was forbidden or put off would invite the very mistake.
    if not choices or any(p.has("negation", "later", "cancel") for p in dangers):
        return Problem(_reason(case.sentence, case.words))
    return Problem(_reason(case.sentence, case.words), choices[0], alternatives=tuple(choices[1:]))


def _is_asking(sentence: Sentence) -> bool:
    return talk.is_question(sentence) and not talk.is_request(sentence.phrases())


def _clauses(sentence: Sentence) -> Iterator[list[Phrase]]:
    start = 0
    for end in clause_ends(sentence, 0):
        if end == len(sentence) or sentence.tokens[end].word not in ("and", "-", "/", "&"):
            yield sentence.phrases(start, end)
            start = end


def _reason(sentence: Sentence, words: list[Phrase]) -> str:
    if _is_asking(sentence):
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
