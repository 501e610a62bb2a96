"""Divides a sentence into orders and harmless remarks. If any of it is neither, it is not read."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from judge.rules.battles.battle import Claim
from judge.rules.orders import Entry, Problem, Unread
from judge.rules.prose import talk
from judge.rules.prose.clauses import Candidate, ClauseReader, Context, replaces
from judge.rules.prose.second_thoughts import Parse, cancellation
from judge.rules.prose.sentences import Phrase, Sentence, sentences_in
from judge.rules.reading.words import folded_words
from judge.rules.sheet import Cancel

MOST_WORDS = 90
MOST_CHOICES = 4
_MOST_CLAUSES_TRIED = 150
_LONGEST_FOR_THE_GRAMMAR = 14
_BREAKS = frozenset(
    [",", ":", "(", ")", "-", "/", "&", "and", "then", "but", "so", "while", "whilst"]
)


class Part(NamedTuple):
    typed: str
    found: Candidate


def entries_of(parts: Sequence[Part]) -> list[Entry]:
    return [entry for part in parts for entry in part.found.entries]


def is_sound(parts: Sequence[Part] | None) -> bool:
    return parts is not None and not any(part.found.problem for part in parts)


class SentenceReader:
    def __init__(
        self,
        clauses: ClauseReader,
        parse: Parse,
        is_bearable: Callable[[Sequence[Entry], Context], bool],
        letters_before: int,
    ) -> None:
        self.clauses, self.book, self.grammar = clauses, clauses.book, clauses.grammar
        self.parse = parse
        self._is_bearable = is_bearable
        self._letters_before = letters_before
        self._tries = 0

    def read(self, sentence: Sentence, context: Context) -> list[Part] | None:
        """Its orders, each taken or refused. None if there is none, or a word is left over."""
        if len(sentence) > MOST_WORDS:
            return self._by_the_grammar_alone(sentence)
        if not (context.heading or context.heading_cues) and (
            parts := self._before_thanks(sentence)
        ):
            return parts
        self._tries = 0
        if not any(p.has("likewise") for p in sentence.phrases()):
            context = replace(context, carried=frozenset())
        parts = self._from(sentence, 0, context, (), set())
        readings = self.grammar(sentence.text)
        refusals = [each.problem for each in readings if each.problem]
        is_followed = all(each.entries or type(each.problem) is Problem for each in readings)
        if parts and len(parts) > len(readings) and not entries_of(parts) and refusals:
            return self._by_the_grammar_alone(sentence)
        dangers = [p for p in sentence.phrases() if talk.is_danger(p) and p.word != "but"]
        if dangers or not (refusals and is_followed):
            return parts or None
        # The game follows every word, and may have seen a fault that no clause shows by itself.
        entries = entries_of(parts or ())
        is_a_report = len(parts or ()) > 1 and all(isinstance(e, Claim) for e in entries)
        if not parts or (len(parts) > len(readings) and (is_a_report or not is_sound(parts))):
            is_likely = not all(refusal.unlikely for refusal in refusals)
            return self._by_the_grammar_alone(sentence) if is_likely or not parts else parts
        return parts

    def after(self, context: Context, found: Candidate) -> Context:
        """The context once these orders have been given."""
        texts = [entry.text for entry in found.entries if not isinstance(entry, Cancel)]
        named = [[n for p in self.parse(text).phrases() for n in p.names] for text in texts]
        mentioned = (*found.mentioned, *(named[-1] if named else ()))
        return replace(
            context,
            mentioned=mentioned or context.mentioned,
            ordered=context.ordered | {name for names in named for name in _subjects(names)},
            carried=found.cues,
            entries=(*context.entries, *found.entries),
        )

    def suggestions(self, sentence: Sentence, context: Context) -> list[Candidate]:
        """What it would order, were a few of its words passed over."""
        found = self.clauses.candidates(sentence, 0, min(len(sentence), MOST_WORDS), context, 3)
        legal = [c for c in found[: 3 * MOST_CHOICES] if c.entries]
        if any(p.has("if") and talk.is_danger(p) for p in sentence.phrases()):
            legal = [c for c in legal if "if" in c.cues]
        return [c for c in legal if self._is_bearable(c.entries, context)]

    def holds_an_order(self, sentence: Sentence, context: Context) -> bool:
        """Whether any of its clauses is one, with no word left over."""
        ends = list(clause_ends(sentence, 0, at_dangers=True))[:12]
        return any(
            found.entries and not found.is_guess
            for index, start in enumerate([0, *ends[:-1]])
            for end in ends[index : index + 3]
            for found in self.clauses.candidates(sentence, start + (start > 0), end, context)
        )

    def without_asides(self, sentence: Sentence) -> list[Phrase]:
        ends = list(clause_ends(sentence, 0))
        spans = zip([0, *(end + 1 for end in ends)], ends, strict=False)
        kept = [span for span in spans if span[0] < span[1] and not _is_aside(sentence, *span)]
        return [phrase for span in kept for phrase in sentence.phrases(*span)]

    def subject_of(self, entry: Entry) -> object:
        """What an order is, less its last name: "no, wait" changes that and leaves the rest."""
        words = self.parse(entry.text).phrases()
        return tuple(p.word for p in words[:2])

    def echo(self, sentence: Sentence, context: Context) -> Candidate | None:
        """The order that the judge itself would explain in these words."""
        words = folded_words(sentence.text)
        told = [s for entry in context.entries[-1:] for s in sentences_in(entry.meaning)[1:]]
        if words in map(folded_words, told):
            return Candidate()
        known = [Candidate((order,)) for order in context.on_file]
        for found in (*known, *self.clauses.candidates(sentence, 0, len(sentence), context, 12)):
            meanings = [folded_words(s) for e in found.entries for s in sentences_in(e.meaning)]
            if words in meanings[:1]:
                return found
        return None

    def _before_thanks(self, sentence: Sentence) -> list[Part] | None:
        """Orders that the grammar takes, with only a courtesy after them."""
        ends = list(clause_ends(sentence, 0))[-3:-1]
        end = next((e for e in ends if talk.is_only_courtesy(sentence.phrases(e))), None)
        parts = self._by_the_grammar_alone(self.parse(sentence.typed(0, end))) if end else None
        return parts if is_sound(parts) else None

    def _by_the_grammar_alone(self, sentence: Sentence) -> list[Part] | None:
        readings = self.grammar(sentence.text)
        if not all(each.entries or each.problem for each in readings):
            return None
        return [Part(r.typed, Candidate(r.entries, r.problem, r.notes)) for r in readings]

    def _from(
        self,
        sentence: Sentence,
        start: int,
        context: Context,
        before: tuple[Any, ...],
        dead: set[int],
    ) -> list[Part] | None:
        """Takes the longest clause that leaves the rest readable. `before` are this sentence's."""
        while start < len(sentence) and sentence.tokens[start].word in _BREAKS - {"but"}:
            start += 1
        if start == len(sentence):
            return []
        fallback = None
        ends = list(clause_ends(sentence, start))
        for end in [*_before_a_companion(sentence, start), *reversed(ends)]:
            if end in dead or (found := self._clause(sentence, start, end, context)) is None:
                continue
            own = [Cancel(entry.text) for entry in before]
            # "To York, but don't attack" neither replaces its own order nor cancels it.
            if any(e in own or (replaces(e, before) and e not in before) for e in found.entries):
                continue
            after = self.after(context, found)
            rest = self._from(sentence, end, after, (*before, *found.entries), dead)
            if rest is not None:
                parts = [Part(sentence.typed(start, end), found), *rest]
                if not any(part.found.problem for part in parts):
                    return parts
                fallback = min(fallback or parts, parts, key=_refused_share)
        for end in ends:
            if end not in dead and _is_aside(sentence, start, end):
                rest = self._from(sentence, end, context, before, dead)
                if rest is not None and not (fallback and any(p.found.problem for p in rest)):
                    return rest
        if fallback is None and not before:
            dead.add(start)
        return fallback

    def _clause(
        self, sentence: Sentence, start: int, end: int, context: Context
    ) -> Candidate | None:
        self._tries += 1
        if self._tries > _MOST_CLAUSES_TRIED:
            return None
        words = sentence.phrases(start, end)
        if words[0].word in ("but", "with") and start and len(words) > 1:
            if words[0].word == "with" and not any(p.has("verb") for p in words):
                return None
            words, start = words[1:], start + 1
        is_a_report = any(isinstance(entry, Claim) for entry in context.entries)
        if context.on_file + context.entries and not is_a_report and talk.leaves_as_sent(words):
            return Candidate()
        if not talk.pith(words) and not any(p.has("verb") and not p.has("courtesy") for p in words):
            return None
        orders = [e for e in context.on_file + context.entries if not isinstance(e, Claim | Cancel)]
        if cancelled := cancellation(words, orders, self.parse, self._letters_before):
            return cancelled
        shaped = self._chosen(self.clauses.candidates(sentence, start, end, context), context)
        is_nameless = not any(p.has("name") for p in words)
        if shaped and shaped.problem and shaped.is_guess and is_nameless and context.entries:
            return None
        if shaped and shaped.uses_heading:
            return shaped
        by_grammar = self._by_the_grammar(
            sentence, start, end, is_worth_trying=not (shaped and shaped.entries)
        )
        if shaped and (not by_grammar or (by_grammar.problem and not shaped.problem)):
            return shaped
        if (
            by_grammar
            and shaped
            and shaped.is_guess
            and shaped.problem
            and shaped.problem.alternatives
            and by_grammar.problem
        ):
            return shaped
        if by_grammar and isinstance(by_grammar.problem, Unread):
            # One that is garbled is refused by itself only if it starts like an order of its own.
            is_apart = (start > 0 or end < len(sentence)) and not any(map(talk.is_danger, words))
            starts_anew = any(p.has("own") for p in words[:2]) or not self.book.shapes
            return shaped or (by_grammar if is_apart and starts_anew else None)
        return by_grammar

    def _by_the_grammar(
        self, sentence: Sentence, start: int, end: int, is_worth_trying: bool
    ) -> Candidate | None:
        """As it was read within the whole sentence, or else by itself."""
        typed = sentence.typed(start, end)
        readings = [r for r in self.grammar(sentence.text) if _bare(r.typed) == _bare(typed)]
        is_whole = (start, end) == (0, len(sentence))
        is_unread = not (is_whole or any(r.entries for r in readings))
        if is_unread and is_worth_trying and self._is_fit_for_the_grammar(sentence, start, end):
            readings = list(self.grammar(typed))
        if len(readings) != 1 or not (readings[0].entries or readings[0].problem):
            return None
        return Candidate(readings[0].entries, readings[0].problem, readings[0].notes)

    def _is_fit_for_the_grammar(self, sentence: Sentence, start: int, end: int) -> bool:
        """It forgives much, and could make an order of a scrap of talk."""
        if end - start > _LONGEST_FOR_THE_GRAMMAR:
            return False
        words = sentence.phrases(start, end)
        is_named = any(
            tag.values for tags in sentence.tags[start:end] for tag in tags if tag.cost <= 1
        )
        return not self.book.shapes or is_named or any(p.has("verb") for p in words)

    def _chosen(self, found: list[Candidate], context: Context) -> Candidate | None:
        if len(found) > 1:
            found = [c for c in found if self._is_bearable(c.entries, context)] or found[:0]
        if len(found) > 1:
            first, *others = (each.text for each in found)
            reason = "This can be read in more than one way. Which is it?"
            if len(found) > MOST_CHOICES:
                return Candidate(problem=Problem(reason), is_guess=True)
            return Candidate(
                problem=Problem(reason, first, alternatives=tuple(others)), is_guess=True
            )
        return next(iter(found), None)


def clause_ends(sentence: Sentence, start: int, at_dangers: bool = False) -> Iterator[int]:
    for at in range(start + 1, len(sentence)):
        word, before = sentence.tokens[at].word, sentence.tokens[at - 1].word
        is_a_reason = sentence.cue_ends(at, "because") > sentence.cue_ends(
            at, "filler", "condition"
        )
        is_break = word in _BREAKS or (is_a_reason and sentence.starts_a_phrase(at))
        is_break |= at_dangers and bool(
            sentence.cue_ends(at, "condition", "hedge", "negation", "later")
        )
        is_a_box = [token.word for token in sentence.tokens[at : at + 2]] == ["(", ")"]
        if is_break and not is_a_box and before not in _BREAKS - {")"}:
            yield at
    yield len(sentence)


def _before_a_companion(sentence: Sentence, start: int) -> list[int]:
    """Where ", and Ruhr helps" or "with Ruhr helping" begins, which may be an order of its own."""
    has_verb = False
    for phrase in sentence.phrases(start):
        if has_verb and phrase.word in ("with", "and", ","):
            words = sentence.phrases(phrase.start + 1, next(clause_ends(sentence, phrase.start)))
            rest = [p for p in words if p.has("verb") or p.word == "which" or not talk.is_idle(p)]
            verb = next((p for p in rest[1:] if not p.has("name", "in") or p.has("verb")), None)
            if verb and verb.has("verb") and (rest[0].has("name") or rest[0].word == "which"):
                return [phrase.start]
        has_verb |= phrase.has("verb", "to")
    return []


def _is_aside(sentence: Sentence, start: int, end: int) -> bool:
    words = sentence.phrases(start, end)
    before = sentence.tokens[start - 1].word if start else ""
    after = [token.word for token in sentence.tokens[end : end + 2]]
    is_reason = "so" in after[: 1 + (after[:1] == [","])] or (words[0].has("because") and start > 0)
    if any(p.word in _BREAKS - {"and", "so"} for p in words[1:]) and not (
        is_reason or before == "("
    ):
        return False
    if before == "-" and not sentence.text[sentence.tokens[start - 1].end].isspace():
        return not talk.pith(words)
    if after[:1] == [":"] and (words[0].has("rival") or talk.is_a_summary(words)):
        return not words[0].has("rival")
    return talk.is_aside(
        words, is_reason=is_reason, is_bracketed=before == "(", is_first=start == 0
    )


def _subjects(names: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """The first name of each kind."""
    return iter({kind: (kind, value) for kind, value in reversed(names)}.values())


def _refused_share(parts: list[Part]) -> int:
    return sum(len(part.typed) for part in parts if part.found.problem)


def _bare(text: str) -> str:
    return text.strip(" .!)")
