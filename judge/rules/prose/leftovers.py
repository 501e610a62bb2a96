"""What a sentence that is no order does: nothing, raise a question, or unsettle other orders."""

import re
from collections.abc import Callable, Iterator

from judge.rules.battles.battle import Claim
from judge.rules.orders import Unread
from judge.rules.prose import talk
from judge.rules.prose.doubts import doubt_of
from judge.rules.prose.sentence_reader import Part, SentenceReader
from judge.rules.prose.sentences import PREPOSITIONS, Sentence
from judge.rules.prose.shapes import NUMBER
from judge.rules.prose.tally import CONDITIONAL, QUALIFIED, Bar, Tally, Unit

_COUNT = re.compile(r"\b[0-9]+ ")
_LONG_VERB = 8
"""A slip for a shorter one may be the writer's name, as Conroy is for "convoy"."""


def take_unread(sentence: Sentence, reader: SentenceReader, tally: Tally) -> None:
    words = sentence.phrases()
    if tally.is_signed and len(talk.pith(words)) == 1 and words[-1].has("name"):
        return
    has_a_slip = any(len(tag.correction) >= _LONG_VERB for tags in sentence.tags for tag in tags)
    if talk.is_courtesy(words) and not has_a_slip:
        refusal = next((r.problem for r in reader.grammar(sentence.text)), None)
        if refusal and not isinstance(refusal, Unread):
            tally.ask(sentence.text, refusal)
        if any(p.has("wavering") for p in words):
            tally.waver()
        tally.is_signed |= any(p.has("sign_off") for p in words) and bool(tally.units)
    elif echoed := reader.echo(sentence, tally.context):
        tally.take(sentence.text, [Part(sentence.text, echoed)])
    else:
        _doubt(sentence, reader, tally)


def _doubt(sentence: Sentence, reader: SentenceReader, tally: Tally) -> None:
    words, last = sentence.phrases(), tally.last
    problem = doubt_of(sentence, reader, tally.context, tally.is_signed)
    named = _names(reader.parse(last.text)) if last else set()
    is_muddled = any(p.has("muddle") for p in words)
    # An order with a name that is not known is still an order of its own.
    is_doubtful = problem is not None and not (isinstance(problem, Unread) and problem.is_a_name)
    goes_on = is_muddled or talk.goes_on(words, named, is_doubtful=is_doubtful)
    if last and all(isinstance(entry, Claim) for entry in last.entries):
        goes_on &= not talk.adds_only_colour(words)
    if last and goes_on and not tally.bar:
        is_of_all = is_muddled or any(p.has("these") for p in words)
        for unit in [each for each in tally.units if each.entries] if is_of_all else [last]:
            tally.refuse(unit, sentence.text, QUALIFIED)
    elif problem:
        if not (tally.bar or sentence.is_question) and talk.is_a_second_thought(words):
            piece = _piece(sentence)
            tally.refuse_orders(tally.recent, lambda order: piece & _piece(order))
        tally.ask(sentence.text, problem)
    elif not tally.is_signed:
        tally.note(sentence.text)
    labels = {tag.label for tags in sentence.tags for tag in tags}
    if labels.intersection(reader.book.governing) and NUMBER not in labels and not tally.bar:
        tally.open_bar(Bar(sentence.text, CONDITIONAL, None, is_of_reports=True), True)


def refuse_corrected(
    sentence: Sentence, reader: SentenceReader, tally: Tally, earlier: list[Unit], had: list[str]
) -> None:
    """A correction was not followed, so none of the orders that it may be about can stand.

    `had` are the texts of those that `earlier` gave before it came.
    """
    for fits in _likenesses(sentence):
        if any(fits(reader.parse(text)) for text in had):
            tally.refuse_orders(earlier, fits)
            return


def refuse_recounted(tally: Tally, earlier: list[Unit]) -> None:
    """After "5 foot for Red", "actually 4 foot for Red" must not make nine."""
    new = [e for unit in tally.recent if not any(unit is e for e in earlier) for e in unit.entries]
    listed = {_COUNT.sub("", e.text) for e in new if getattr(e, "key", "") is None}
    tally.refuse_orders(earlier, lambda order: _COUNT.sub("", order.text) in listed)


def _likenesses(correction: Sentence) -> Iterator[Callable[[Sentence], object]]:
    """Ways to tell an order that it may be about, from the surest to the loosest."""
    words = [p for p in talk.pith(correction.phrases()) if not p.has(*PREPOSITIONS)]
    pieces = {name for p in words if p.has("own") for name in p.names}
    stems = {p.word.removesuffix("s") for p in words if len(p.word) > 2 and not p.has(NUMBER)}
    yield lambda order: pieces & _piece(order)
    yield lambda order: _names(correction) & _names(order)
    if pieces:
        return
    yield lambda order: stems & {token.word.removesuffix("s") for token in order.tokens}
    if any(p.has(NUMBER) for p in words):
        yield lambda order: any(p.has(NUMBER) for p in order.phrases())


def _piece(sentence: Sentence) -> set[tuple[str, str]]:
    return next((set(p.names) for p in sentence.phrases() if p.has("own")), set())


def _names(sentence: Sentence) -> set[tuple[str, str]]:
    return {name for phrase in sentence.phrases() for name in phrase.names}
