"""Reads a letter as a whole. A sentence, with all that qualifies it, is taken whole or not at all."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.rules.game import AnyGame
from judge.rules.orders import Entry, Problem, Reading, Unread
from judge.rules.prose import doubts, headings, talk
from judge.rules.prose.clauses import Candidate, ClauseReader, Context, replaces
from judge.rules.prose.rewording import rewordings
from judge.rules.prose.second_thoughts import (
    correction_in,
    substitutions,
    with_lists_settled,
    without_contrast,
)
from judge.rules.prose.sentence_reader import Part, SentenceReader
from judge.rules.prose.sentences import Sentence, Tagger, sentences_in
from judge.rules.prose.shapes import Phrasebook
from judge.rules.reading.reader import MAX_LINE
from judge.rules.reading.words import tidy, without_lead_in
from judge.rules.sheet import Cancel, take

MOST_LOOSE_CHARACTERS = 12_000
"""Of the lines that are not plainly orders, a letter has this much read."""

_RATHER = ("instead", "actually", "ps", "change", "make")
_TOO_MUCH = "I can puzzle over only so much of one letter, and have not read this. Send it again."
_QUALIFIED = "What comes after the order could change it, and I do not follow that."
_TAKEN_BACK = "You seem to take this back, so I have not taken it."
_CONDITIONAL = (
    "This stands under a condition or a heading that I cannot follow, so I have not taken it."
)


class Addressee(Struct, frozen=True):
    """Whose letter it is, and what the seat has sent before."""

    game: AnyGame
    state: Any
    seat: str | None
    view: Any
    sheet: Sequence[Any]
    letters_before: int = 0


def read_letter(
    to: Addressee, lines: Sequence[str], signature_at: int | None = None
) -> list[Reading]:
    """Greetings and signatures give no reading. `signature_at` is the first line of the signature."""
    readings: list[Reading] = []
    for line in lines:
        found = to.game.read(to.view, line)
        if not _is_plain(line, found):
            readings = _Letter(to).read(lines, signature_at)
            break
        readings += found
    if not (to.letters_before and hasattr(to.game, "phrasebook")):
        return readings
    return with_lists_settled(to.game, to.view, to.sheet, readings, lines)


def _is_plain(line: str, readings: Sequence[Reading]) -> bool:
    """Whether the grammar takes all of it. It passes over a lead-in, which may name another phase."""
    has_lead_in = ":" in line and without_lead_in(line) != line
    return all(reading.entries for reading in readings) and not has_lead_in


class _Unit(Struct):
    """A sentence, with whatever has been found to continue it."""

    text: str
    parts: list[Part]
    before: Context

    @property
    def entries(self) -> list[Entry]:
        return [entry for part in self.parts for entry in part.found.entries]

    def refuse(self, text: str, problem: Problem) -> None:
        self.text, self.parts = text, [Part(text, Candidate(problem=problem))]


class _Bar(Struct):
    """A heading under which orders are not firm ones for this phase."""

    text: str
    problem: Problem
    before: _Unit | None
    allows: tuple[str, ...] = ()
    is_used: bool = False


class _Letter:
    def __init__(self, to: Addressee) -> None:
        game = to.game
        self._to, self._phase = to, game.phase(to.state)
        has_book = to.seat is not None and hasattr(game, "phrasebook")
        self._book: Phrasebook = getattr(game, "phrasebook")(to.view) if has_book else Phrasebook()  # noqa: B009
        seats = {s: "own_seat" if s == to.seat else "rival" for s in game.seats(to.state)}
        tagger = Tagger(self._book, seats, headings.phrases_for(self._phase))
        self._parse = cache(lambda text: Sentence(text, tagger))
        self._clauses = ClauseReader(game, to.view, self._book)
        self._reader = SentenceReader(
            self._clauses, self._parse, self._is_bearable, to.letters_before
        )
        self._context = Context(on_file=tuple(to.sheet))
        self._units: list[_Unit] = []
        self._bar: _Bar | None = None
        self._first_under_heading = 0
        self._unused_heading: Sentence | None = None
        self._counted_as: str | None = None
        self._is_correcting = self._is_signed = False
        self._allowance = MOST_LOOSE_CHARACTERS

    def read(self, lines: Sequence[str], signature_at: int | None) -> list[Reading]:
        for index, line in headings.unwrapped(lines, self._is_plain):
            self._is_signed |= signature_at is not None and index >= signature_at
            self._line(line)
        self._end_correction()
        self._end_heading()
        self._end_bar()
        return [
            Reading(typed, found.entries, found.problem, found.notes)
            for unit in self._units
            for typed, found in unit.parts
        ]

    def _is_plain(self, line: str) -> bool:
        return self._allowance > 0 and _is_plain(line, self._clauses.grammar(line))

    def _line(self, line: str) -> None:
        text = tidy(line[: MAX_LINE * 4])
        if self._allowance <= 0:
            self._add(text[:60], [Part(text[:60], Candidate(problem=Problem(_TOO_MUCH)))])
        elif self._is_a_plain_cancel(text):
            self._take(text, [Part(text, Candidate((Cancel(text[6:].lstrip(": ")[:200]),)))])
        elif headings.ends_a_condition(text):
            self._end_bar()
        elif not (self._context.heading or self._context.heading_cues) and self._is_plain(line):
            readings = self._clauses.grammar(line)
            self._take(text, [Part(r.typed, Candidate(r.entries, None, r.notes)) for r in readings])
        elif len(text) > MAX_LINE and any(r.problem for r in self._clauses.grammar(line)):
            (reading,) = self._clauses.grammar(line)
            self._add(reading.typed, [Part(reading.typed, Candidate(problem=reading.problem))])
        else:
            self._allowance -= 0 if self._is_plain(line) else len(text)
            for number, sentence in enumerate(self._sentences(text, self._is_plain(line))):
                self._sentence(sentence, starts_a_line=number == 0)

    def _is_a_plain_cancel(self, text: str) -> bool:
        """CANCEL has ways of its own to find an order. If none does, the words may be a sentence."""
        if not re.match(r"(?i)cancel\b:? *\S", text):
            return False
        cancel = Cancel(text[6:].lstrip(": ")[:200])
        if self._is_bearable([cancel], self._context):
            return True
        return not any(
            _is_sound(self._parts(s, self._context)) for s in self._sentences(text, False)
        )

    def _sentences(self, text: str, is_plain: bool) -> Iterator[Sentence]:
        for each in [text] if is_plain else sentences_in(text):
            head, colon, rest = each.partition(": ")
            heading = self._parse(f"{head}:")
            if rest and (headings.time_named(heading, self._phase) or headings.bars(heading)):
                if (
                    not self._reader.read(self._parse(each), self._context)
                    or without_lead_in(each) != each
                ):
                    yield heading
                    each = rest
            if len(sentence := self._parse(each)):
                yield sentence

    def _sentence(self, sentence: Sentence, starts_a_line: bool) -> None:
        """Each step gives true if it has dealt with the sentence."""
        (
            self._phase_heading(sentence, starts_a_line)
            or (sentence.text.endswith(":") and self._heading(sentence))
            or self._orders(sentence)
            or self._correction(sentence)
            or self._continuation(sentence)
            or self._condition(sentence, starts_a_line)
            or (starts_a_line and self._heading(sentence))
            or self._unread(sentence)
        )

    # Headings

    def _phase_heading(self, sentence: Sentence, starts_a_line: bool) -> bool:
        if (when := headings.time_named(sentence, self._phase)) is None:
            return False
        if when == "unsure":
            # "Turn 3" may be his own count of the seasons, unless he has given another.
            count = next(p.word for p in sentence.phrases() if p.has("number"))
            self._counted_as = self._counted_as or count
            when = "now" if count == self._counted_as else "other"
        self._end_bar()
        if when == "other":
            problem = Problem(f"This is not for {self._phase.title}, so I have not taken it.")
            words = [token.word for token in sentence.tokens]
            allows = tuple(start for word in words for start in self._book.ahead.get(word, ()))
            self._open_bar(sentence, problem, starts_a_line, allows)
        self._heading(sentence)
        return True

    def _condition(self, sentence: Sentence, starts_a_line: bool) -> bool:
        if is_one := headings.bars(sentence):
            looks_back = sentence.text[0].islower() or talk.is_continuing(sentence.phrases())
            is_else = self._bar is not None
            self._open_bar(
                sentence, Problem(_CONDITIONAL), is_else or (starts_a_line and not looks_back)
            )
        return is_one

    def _open_bar(
        self, sentence: Sentence, problem: Problem, is_apart: bool, allows: tuple[str, ...] = ()
    ) -> None:
        before = self._last_unit
        if not (is_apart or sentence.text.endswith(":")) and before:
            self._refuse_with(before, sentence.text, problem)
        self._bar = _Bar(sentence.text, problem, before, allows)

    def _end_bar(self) -> None:
        """One with nothing under it was about the order before it."""
        bar, self._bar = self._bar, None
        if bar and not bar.is_used and bar.before and bar.before.entries and bar.text[-1] != ":":
            self._refuse_with(bar.before, bar.text, bar.problem)

    def _heading(self, sentence: Sentence) -> bool:
        if (found := headings.subject_of(sentence, self._book.headings)) is None:
            return False
        names, cues = found
        self._end_heading()
        self._unused_heading = None if sentence.text.endswith(":") else sentence
        kept = {} if names else self._context.heading
        self._context = replace(
            self._context, heading=kept | names, heading_cues=cues, mentioned=tuple(names.items())
        )
        self._first_under_heading = len(self._units)
        return True

    def _end_heading(self) -> None:
        """What looked like a heading, but had nothing under it, may have been meant as an order."""
        sentence, self._unused_heading = self._unused_heading, None
        if sentence and not self._is_signed and len(talk.pith(sentence.phrases())) > 1:
            self._unread(sentence)

    # Orders

    def _orders(self, sentence: Sentence) -> bool:
        parts = self._parts(sentence, self._context)
        for text in () if _is_sound(parts) else rewordings(sentence):
            if _is_sound(reworded := self._parts(self._parse(text), self._context)):
                entries = [entry for part in reworded or () for entry in part.found.entries]
                notes = [note for part in reworded or () for note in part.found.notes]
                parts = [Part(sentence.text, Candidate(tuple(entries), notes=tuple(notes)))]
                break
        if not _is_sound(parts) and (contrast := without_contrast(sentence)):
            text, old = contrast
            if _is_sound(plainer := self._parts(self._parse(text), self._context)):
                parts = plainer
            elif self._substitute(self._parse(text), sentence.text, old):
                return True
        words = sentence.phrases()
        is_bare = not any(p.has("verb", "to") for p in words)
        entries = [entry for part in parts or () for entry in part.found.entries]
        last = self._last_unit
        is_next_in_a_list = is_bare and last and any(replaces(e, last.entries) for e in entries)
        goes_on = not _is_sound(parts) or (is_next_in_a_list and not self._is_correcting)
        if parts is None or (goes_on and self._continuation(sentence)):
            return parts is not None
        if not entries and self._is_correcting and self._correction(sentence):
            return True
        if (
            not _is_sound(parts)
            and doubts.is_talk(sentence, self._book.is_reporting)
            and not entries
        ):
            return False
        self._take(sentence.text, parts)
        return True

    def _parts(self, sentence: Sentence, context: Context) -> list[Part] | None:
        words = sentence.phrases()
        if talk.is_for_others(words) or (is_request := talk.is_request(words)) < talk.is_question(
            sentence
        ):
            return None
        if context.heading and not any(k in context.heading for p in words[:2] for k, _ in p.names):
            under = " ".join([f"{name}:" for name in context.heading.values()] + [sentence.text])
            whole = self._clauses.through_grammar([under]) if not context.heading_cues else None
            if whole and whole.entries and self._is_plain(sentence.text):
                return [Part(sentence.text, whole)]
        parts = self._reader.read(sentence, context)
        # "Can you support me into Burgundy?" may be meant for another player.
        is_a_guess = any(part.found.is_guess for part in parts or ())
        is_request &= not any(p.word in ("my", "our", "i", "we") for p in words)
        return None if is_a_guess and (is_request or self._is_signed) else parts

    def _continuation(self, sentence: Sentence) -> bool:
        """Joins it to the sentence before, or with "all" to every one under the heading."""
        is_for_all = any(p.has("all", "both") for p in sentence.phrases())
        first = self._first_under_heading if is_for_all and self._context.heading_cues else -1
        units = self._units[first:]
        if (
            not units
            or self._bar
            or not any(p.found.entries or p.found.problem for p in units[0].parts)
        ):
            return False
        texts = [unit.text.rstrip(".,;") for unit in units]
        for gap in (" ", ", "):
            joined = self._parse(", ".join(texts) + gap + sentence.text)
            parts = self._parts(joined, units[0].before) if len(joined.text) <= MAX_LINE else None
            # If only the old words are read, the new ones were passed over as a remark.
            if (
                parts
                and _is_sound(parts)
                and _texts(parts) != _texts([p for u in units for p in u.parts])
            ):
                del self._units[first:]
                self._context = units[0].before
                self._take(joined.text, parts)
                return True
        return False

    def _take(self, text: str, parts: list[Part]) -> None:
        entries = [entry for part in parts for entry in part.found.entries]
        self._unused_heading = None
        if (bar := self._bar) and not (
            entries and all(e.text.startswith(bar.allows) for e in entries)
        ):
            bar.is_used = True
            typed = f"{bar.text} {text}"
            self._add(typed, [Part(typed, Candidate(problem=bar.problem))])
            return
        if bar:
            bar.is_used = True
        if self._is_correcting:
            self._end_correction(entries)
        self._add(text, [part for part in parts if part.found.entries or part.found.problem])
        for part in parts:
            self._context = self._reader.after(self._context, part.found)

    def _add(self, text: str, parts: list[Part]) -> None:
        self._units.append(_Unit(text, parts, self._context))

    @property
    def _last_unit(self) -> _Unit | None:
        """The last that gave orders, unless one that was refused has come since."""
        for unit in reversed(self._units[-20:]):
            if any(part.found.entries or part.found.problem for part in unit.parts):
                return unit if unit.entries else None
        return None

    def _refuse_with(self, unit: _Unit, text: str, problem: Problem) -> None:
        gone = unit.entries
        unit.refuse(f"{unit.text} {text}".strip(), problem)
        self._forget(gone)

    def _forget(self, gone: Sequence[Entry]) -> None:
        kept = tuple(entry for entry in self._context.entries if entry not in gone)
        self._context = replace(self._context, entries=kept)

    def _is_bearable(self, entries: Sequence[Entry], context: Context) -> bool:
        """Whether the sheet as a whole could take them, which the grammar cannot always tell."""
        to = self._to
        readings = [
            *(Reading("", (e,)) for e in context.entries[-50:]),
            Reading("", tuple(entries)),
        ]
        return take(to.game, to.view, to.sheet, readings).readings[-1].problem is None

    # Second thoughts

    def _correction(self, sentence: Sentence) -> bool:
        if (found := correction_in(sentence)) is None:
            return self._is_correcting and self._substitute(sentence, sentence.text, None)
        before, after = found
        if before:
            self._sentence(self._parse(before), starts_a_line=False)
        self._is_correcting = True
        if not after:
            return self._last_unit is not None or self._unread(sentence)
        rest = self._parse(after)
        text, old = without_contrast(rest) or (after, None)
        if not (self._substitute(self._parse(text), sentence.text, old) or self._orders(rest)):
            self._unread(sentence if not before else rest)
        self._end_correction()
        return True

    def _substitute(self, sentence: Sentence, typed: str, old: Any) -> bool:
        """For "make that Lincoln": of the last order, or else of the one on file that it fits."""
        last, words = self._last_unit, self._reader.without_asides(sentence)
        orders = last.entries[-1:] if last and not old else last.entries if last else self._to.sheet
        found = substitutions(words, old, orders, self._parse, self._clauses)
        if len(found) != 1 or self._bar:
            return False
        ((order, candidate),) = found
        self._is_correcting = False
        if last:
            self._withdraw(last, [order])
        else:
            candidate = replace(candidate, entries=(Cancel(order.text), *candidate.entries))
        self._take(typed, [Part(typed, candidate)])
        return True

    def _end_correction(self, entries: Sequence[Entry] = ()) -> None:
        """The order that "no, wait" takes back goes. If nothing takes its place, its writer is asked."""
        last, was_correcting, self._is_correcting = self._last_unit, self._is_correcting, False
        if not (was_correcting and last):
            return
        subjects = {self._reader.subject_of(entry) for entry in entries}
        gone = [e for e in last.entries if replaces(e, entries)]
        gone = gone or [e for e in last.entries[-1:] if self._reader.subject_of(e) in subjects]
        if gone:
            self._withdraw(last, gone)
        else:
            self._refuse_with(
                last, "", Problem(_TAKEN_BACK, "; ".join(e.text for e in last.entries))
            )

    def _withdraw(self, unit: _Unit, gone: Sequence[Entry]) -> None:
        parts = [
            Part(typed, replace(found, entries=tuple(e for e in found.entries if e not in gone)))
            for typed, found in unit.parts
        ]
        unit.parts = [part for part in parts if part.found.entries or part.found.problem]
        self._forget(gone)

    # What is left

    def _unread(self, sentence: Sentence) -> bool:
        words, last = sentence.phrases(), self._last_unit
        refusal = next((r.problem for r in self._clauses.grammar(sentence.text)), None)
        if talk.is_courtesy(words) and refusal and not isinstance(refusal, Unread):
            self._take(sentence.text, [Part(sentence.text, Candidate(problem=refusal))])
            return True
        if talk.is_courtesy(words) or (
            words[0].has("sign_off") and words[0].word in ("sent", "get")
        ):
            self._is_signed |= any(p.has("sign_off") for p in words) and bool(self._units)
            return True
        if echoed := self._reader.echo(sentence, self._context):
            self._take(sentence.text, [Part(sentence.text, echoed)])
            return True
        problem = doubts.doubt_of(
            sentence, self._reader, self._context, self._book, self._is_signed
        )
        named = {n for p in self._parse(last.text).phrases() for n in p.names} if last else set()
        if last and not self._bar and talk.goes_on(words, named, is_doubtful=problem is not None):
            everything = any(p.has("these") for p in words)
            for unit in [each for each in self._units if each.entries] if everything else [last]:
                self._refuse_with(unit, sentence.text, Problem(_QUALIFIED))
        elif problem:
            self._doubt_orders_for(sentence)
            self._take(sentence.text, [Part(sentence.text, Candidate(problem=problem))])
        elif not self._is_signed:
            self._add(sentence.text, [Part(sentence.text, Candidate())])
        return True

    def _doubt_orders_for(self, sentence: Sentence) -> None:
        """More about a piece that has had its order may be a second thought."""
        words = sentence.phrases()
        if self._bar or any(p.has("later", "season", "if") for p in words) or sentence.is_question:
            return
        if not any(
            talk.is_danger(p) or p.has("weak_correction") or p.word in _RATHER for p in words
        ):
            return
        pieces = next((set(p.names) for p in words if p.has("own")), set())
        for unit in self._units[-50:]:
            for index, (typed, found) in enumerate(unit.parts):
                subjects = [p for e in found.entries[:1] for p in self._parse(e.text).phrases()]
                if pieces & next((set(p.names) for p in subjects if p.has("own")), set()):
                    unit.parts[index] = Part(typed, Candidate(problem=Problem(_QUALIFIED)))
                    self._forget(found.entries)


def _is_sound(parts: list[Part] | None) -> bool:
    return parts is not None and not any(part.found.problem for part in parts)


def _texts(parts: Sequence[Part]) -> list[str]:
    return [entry.text for part in parts for entry in part.found.entries]
