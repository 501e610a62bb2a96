"""Keeps track of the headings and conditions that stand over a letter's sentences."""

from msgspec.structs import replace

from judge.rules.game import Phase
from judge.rules.orders import Problem
from judge.rules.prose import headings, talk
from judge.rules.prose.doubts import doubt_of
from judge.rules.prose.leftovers import take_unread
from judge.rules.prose.sentence_reader import SentenceReader
from judge.rules.prose.sentences import Sentence
from judge.rules.prose.tally import CONDITIONAL, Bar, Tally


class Outline:
    """Each method that takes a sentence gives true if it has dealt with it."""

    def __init__(self, reader: SentenceReader, tally: Tally, phase: Phase) -> None:
        self._reader, self._book, self._tally, self._phase = reader, reader.book, tally, phase
        self.first_under_heading = 0
        self._bare_heading: Sentence | None = None
        self._counted_as: str | None = None

    def plain_heading(self, sentence: Sentence, starts_a_line: bool) -> bool:
        """One that is known for a heading before it has been tried as an order."""
        names = headings.subject_of(sentence, self._book.headings)
        is_next = starts_a_line and names and names[0].keys() & self._tally.context.heading
        return self._phase_heading(sentence, starts_a_line) or (
            bool(sentence.text.endswith(":") or is_next) and self.heading(sentence)
        )

    def _phase_heading(self, sentence: Sentence, starts_a_line: bool) -> bool:
        if (when := headings.time_named(sentence, self._phase)) is None:
            return False
        if when == "unsure":
            # "Turn 3" may be his own count of the seasons, unless he has given another.
            count = next(p.word for p in sentence.phrases() if p.has("number"))
            self._counted_as = self._counted_as or count
            when = "now" if count == self._counted_as else "other"
        self._tally.end_bar()
        if when == "other":
            problem = Problem(f"This is not for {self._phase.title}, so I have not taken it.")
            words = [token.word for token in sentence.tokens]
            allows = tuple(start for word in words for start in self._book.ahead.get(word, ()))
            self._tally.open_bar(
                Bar(sentence.text, problem, self._tally.last, allows), starts_a_line
            )
        self.heading(sentence)
        self._bare_heading = None
        return True

    def condition(self, sentence: Sentence, starts_a_line: bool) -> bool:
        tally = self._tally
        if is_one := headings.bars(sentence):
            looks_back = sentence.text[0].islower() or talk.is_continuing(sentence.phrases())
            is_apart = tally.bar is not None or (starts_a_line and not looks_back)
            doubt = doubt_of(sentence, self._reader, tally.context, tally.is_signed)
            tally.open_bar(Bar(sentence.text, CONDITIONAL, tally.last, (), doubt), is_apart)
        return is_one

    def heading(self, sentence: Sentence) -> bool:
        found = headings.subject_of(sentence, self._book.headings)
        if found is None or headings.bars(sentence):
            return False
        (names, cues), tally = found, self._tally
        self.end_heading()
        self._bare_heading = None if sentence.text.endswith(":") else sentence
        over = tally.context.heading
        heading = {k: v for k, v in over.items() if not names or k in self._book.governing} | names
        tally.context = replace(
            tally.context, heading=heading, heading_cues=cues, mentioned=tuple(names.items())
        )
        self.first_under_heading = len(tally.units)
        return True

    def end_heading(self) -> None:
        """What looked like a heading, but had nothing under it, may have been meant as an order."""
        sentence, self._bare_heading = self._bare_heading, None
        is_unused = all(unit.is_chat for unit in self._tally.units[self.first_under_heading :])
        if sentence and is_unused and not self._tally.is_signed:
            take_unread(sentence, self._reader, self._tally)
