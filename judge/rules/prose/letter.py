"""Reads a letter. A sentence, with all that qualifies it, is taken whole or not at all."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.rules.battles.battle import WINNER
from judge.rules.game import AnyGame
from judge.rules.orders import Entry, Named, Problem, Reading, Unread
from judge.rules.prose import doubts, headings, talk
from judge.rules.prose.allowance import TOO_LONG, TOO_MUCH, Allowance, lines_allowed
from judge.rules.prose.clauses import Candidate, ClauseReader, Context, replaces
from judge.rules.prose.lists import with_lists_settled
from judge.rules.prose.rewording import rewordings
from judge.rules.prose.second_thoughts import (
    correction_in,
    substitutions,
    without_contrast,
    without_listed_item,
)
from judge.rules.prose.sentence_reader import Part, SentenceReader, entries_of, is_sound
from judge.rules.prose.sentences import Phrase, Sentence, Tagger, sentences_in
from judge.rules.prose.shapes import NUMBER, Phrasebook
from judge.rules.prose.tally import QUALIFIED, Bar, Tally
from judge.rules.reading.reader import MAX_LINE
from judge.rules.reading.words import tidy, without_lead_in
from judge.rules.sheet import Cancel, take

_CONDITIONAL = Problem(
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
    """Greetings and signatures give no reading. `signature_at` is the signature's first line."""
    if (end := lines_allowed(lines)) < len(lines):
        unread = Reading(f"{tidy(lines[end][:60])}...", problem=TOO_LONG)
        return [*read_letter(to, lines[:end], signature_at), unread]
    readings: list[Reading] = []
    allowance = Allowance(to.game, to.view)
    for line in lines:
        found = allowance.grammar(line)
        if not _is_plain(line, found):
            readings = _Letter(to, allowance).read(lines, signature_at)
            break
        readings += found
    if not (to.letters_before and hasattr(to.game, "phrasebook")):
        return readings
    return with_lists_settled(to.game, to.view, to.sheet, readings, lines)


def _is_plain(line: str, readings: Sequence[Reading]) -> bool:
    """Whether the grammar takes it all. That passes over a lead-in, which may name a phase."""
    has_lead_in = ":" in line and without_lead_in(line) != line
    return all(reading.entries for reading in readings) and not has_lead_in


class _Letter:
    def __init__(self, to: Addressee, allowance: Allowance) -> None:
        self._to, self._phase = to, to.game.phase(to.state)
        book_for = getattr(to.game, "phrasebook", None)
        self._book: Phrasebook = book_for(to.view) if book_for and to.seat else Phrasebook()
        seats = {s: "own_seat" if s == to.seat else "rival" for s in to.game.seats(to.state)}
        tagger = Tagger(self._book, seats, headings.phrases_for(self._phase))
        self._parse = cache(lambda text: Sentence(text, tagger))
        self._clauses = ClauseReader(allowance.counted_grammar, self._book)
        self._reader = SentenceReader(
            self._clauses, self._parse, self._is_bearable, to.letters_before
        )
        self._tally = Tally(self._reader, Context(on_file=tuple(to.sheet)))
        self._first_under_heading = 0
        self._bare_heading: Sentence | None = None
        self._counted_as: str | None = None
        self._is_signed = False
        self._allowance = allowance

    def read(self, lines: Sequence[str], signature_at: int | None) -> list[Reading]:
        for index, line in headings.unwrapped(lines, self._is_plain):
            self._is_signed |= signature_at is not None and index >= signature_at
            self._line(line)
        self._end_heading()
        self._tally.close()
        return self._tally.readings()

    def _is_plain(self, line: str) -> bool:
        return not self._allowance.is_spent and _is_plain(line, self._clauses.grammar(line))

    def _is_bearable(self, entries: Sequence[Entry], context: Context) -> bool:
        """Whether the sheet as a whole could take them, which the grammar cannot always tell."""
        to, earlier = self._to, [Reading("", (entry,)) for entry in context.entries[-50:]]
        taken = take(to.game, to.view, to.sheet, [*earlier, Reading("", tuple(entries))])
        return taken.readings[-1].problem is None

    def _line(self, line: str) -> None:
        text, tally = tidy(line[: MAX_LINE * 4]), self._tally
        if self._allowance.is_spent:
            tally.note(text[:60], TOO_MUCH)
            return
        readings = self._clauses.grammar(line)
        if not (is_plain := _is_plain(line, readings)):
            self._allowance.note_loose(text)
        if cancel := self._plain_cancel(text):
            tally.take(text, [Part(text, Candidate((cancel,)))])
        elif headings.ends_a_condition(text):
            tally.end_bar()
        elif is_plain and not (tally.context.heading or tally.context.heading_cues):
            tally.take(text, [Part(r.typed, Candidate(r.entries, None, r.notes)) for r in readings])
        elif len(readings) == 1 and _is_set_aside(text, readings[0]):
            tally.note(readings[0].typed, readings[0].problem)
        else:
            for number, sentence in enumerate(self._sentences(text, is_plain)):
                self._sentence(sentence, starts_a_line=number == 0)

    def _plain_cancel(self, text: str) -> Cancel | None:
        """CANCEL has its own ways to find an order. If none does, the words may be a sentence."""
        if not re.match(r"(?i)cancel\b:? *\S", text):
            return None
        cancel, context = Cancel(text[6:].lstrip(": ")[:200]), self._tally.context
        if self._is_bearable([cancel], context):
            return cancel
        is_read = any(is_sound(self._parts(s, context)) for s in self._sentences(text, False))
        return None if is_read else cancel

    def _sentences(self, text: str, is_plain: bool) -> Iterator[Sentence]:
        for each in [text] if is_plain else sentences_in(text):
            head, _, rest = each.partition(": ")
            heading = self._parse(f"{head}:")
            is_headed = rest and (
                headings.time_named(heading, self._phase) or headings.bars(heading)
            )
            if is_headed and (
                without_lead_in(each) != each
                or not self._reader.read(self._parse(each), self._tally.context)
            ):
                yield heading
                each = rest
            elif rest and without_lead_in(each) != each and talk.names_a_piece(heading.phrases()):
                # The grammar would pass over "Orders for Charles:", and so lose whose they are.
                each = f"{head} {rest}"
            if len(sentence := self._parse(each)):
                yield sentence

    def _sentence(self, sentence: Sentence, starts_a_line: bool) -> None:
        if talk.is_a_footer(sentence.phrases()):
            self._is_signed = True
            return
        if not (starts_a_line and talk.may_be_a_signature(sentence)) or self._is_plain(
            sentence.text
        ):
            self._order_or_heading(sentence, starts_a_line)
        elif not self._correction(sentence):
            self._unread(sentence)

    def _order_or_heading(self, sentence: Sentence, starts_a_line: bool) -> None:
        """Each step gives true if it has dealt with the sentence."""
        names = headings.subject_of(sentence, self._book.headings)
        is_next_heading = starts_a_line and names and names[0].keys() & self._tally.context.heading
        (
            self._phase_heading(sentence, starts_a_line)
            or ((sentence.text.endswith(":") or is_next_heading) and self._heading(sentence))
            or self._orders(sentence)
            or self._correction(sentence)
            or self._continuation(sentence)
            or self._condition(sentence, starts_a_line)
            or (starts_a_line and self._heading(sentence))
            or self._unread(sentence)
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
        self._heading(sentence)
        self._bare_heading = None
        return True

    def _condition(self, sentence: Sentence, starts_a_line: bool) -> bool:
        if is_one := headings.bars(sentence):
            looks_back = sentence.text[0].islower() or talk.is_continuing(sentence.phrases())
            is_apart = self._tally.bar is not None or (starts_a_line and not looks_back)
            doubt = self._doubt_of(sentence)
            self._tally.open_bar(
                Bar(sentence.text, _CONDITIONAL, self._tally.last, (), doubt), is_apart
            )
        return is_one

    def _heading(self, sentence: Sentence) -> bool:
        if (found := headings.subject_of(sentence, self._book.headings)) is None or headings.bars(
            sentence
        ):
            return False
        (names, cues), tally = found, self._tally
        self._end_heading()
        self._bare_heading = None if sentence.text.endswith(":") else sentence
        over = tally.context.heading
        heading = {k: v for k, v in over.items() if not names or k in self._book.governing} | names
        tally.context = replace(
            tally.context, heading=heading, heading_cues=cues, mentioned=tuple(names.items())
        )
        self._first_under_heading = len(tally.units)
        return True

    def _end_heading(self) -> None:
        """What looked like a heading, but had nothing under it, may have been meant as an order."""
        sentence, self._bare_heading = self._bare_heading, None
        is_unused = all(unit.is_chat for unit in self._tally.units[self._first_under_heading :])
        if sentence and is_unused and not self._is_signed:
            self._unread(sentence)

    def _orders(self, sentence: Sentence) -> bool:
        tally = self._tally
        parts = self._parts(sentence, tally.context)
        if not is_sound(parts):
            text, old = without_contrast(sentence) or (None, None)
            parts = self._in_plainer_words(sentence, text) or parts
            if (
                text
                and not is_sound(parts)
                and self._substitute(self._parse(text), sentence.text, old)
            ):
                return True
        if parts is None or (
            tally.has_just_refused and talk.is_a_second_choice(sentence.phrases())
        ):
            return False
        entries, last = entries_of(parts), tally.last
        is_bare = not any(p.has("verb", "to") for p in sentence.phrases())
        is_next_in_a_list = is_bare and last and any(replaces(e, last.entries) for e in entries)
        may_go_on = not is_sound(parts) or (is_next_in_a_list and not tally.is_correcting)
        if not entries and (tally.is_correcting or may_go_on) and self._correction(sentence):
            return True
        if may_go_on and self._continuation(sentence):
            return True
        is_followed = any(type(r.problem) is Problem for r in self._clauses.grammar(sentence.text))
        is_talk = doubts.is_talk(sentence, self._book.is_reporting)
        if is_talk and not (entries or is_sound(parts) or is_followed):
            return False
        tally.take(sentence.text, parts)
        return True

    def _in_plainer_words(self, sentence: Sentence, less_contrast: str | None) -> list[Part] | None:
        context = self._tally.context
        less_item, old_item = without_listed_item(sentence, context.on_file, self._parse)
        for text in filter(None, [*rewordings(sentence), less_contrast, less_item]):
            if (parts := self._parts(self._parse(text), context)) and is_sound(parts):
                entries, notes = entries_of(parts), [n for p in parts for n in p.found.notes]
                is_of_its_list = old_item and getattr(old_item, "group", "") in {
                    getattr(e, "group", None) for e in entries
                }
                if old_item and is_of_its_list:
                    entries.insert(0, Cancel(old_item.text))
                elif text == less_item and text != less_contrast:
                    return None
                found = replace(parts[-1].found, entries=tuple(entries), notes=tuple(notes))
                return [Part(sentence.text, found)]
        return None

    def _parts(self, sentence: Sentence, context: Context) -> list[Part] | None:
        words = sentence.phrases()
        is_request = talk.is_request(words)
        if talk.is_for_others(words) or (talk.is_question(sentence) and not is_request):
            return None
        is_another = any(kind in context.heading for p in words[:2] for kind, _ in p.names)
        if context.heading and not (is_another or context.heading_cues):
            under = " ".join([f"{name}:" for name in context.heading.values()] + [sentence.text])
            whole = self._clauses.through_grammar([under])
            if whole and whole.entries and self._is_plain(sentence.text):
                return [Part(sentence.text, whole)]
        parts = self._reader.read(sentence, context)
        # "Can you support me into Burgundy?" may be meant for another player.
        is_request &= not any(token.word in ("my", "our", "i", "we") for token in sentence.tokens)
        is_a_guess = any(part.found.is_guess for part in parts or ())
        return None if is_a_guess and (is_request or self._is_signed) else parts

    def _continuation(self, sentence: Sentence) -> bool:
        """Joins it to the sentence before, or with "all" to every one under the heading."""
        tally = self._tally
        if self._is_signed or talk.is_only_courtesy(sentence.phrases()):
            return False
        is_for_all = any(p.has("all", "both") for p in sentence.phrases())
        first = self._first_under_heading if is_for_all and tally.context.heading_cues else -1
        units = tally.units[first:]
        is_past_a_heading = self._first_under_heading == len(tally.units)
        if (
            not units
            or is_past_a_heading
            or tally.bar
            or units[0].is_chat
            or correction_in(sentence)
        ):
            return False
        old = [entry.text for unit in units for entry in unit.entries]
        results = {e.text for u in units for e in u.entries if WINNER in getattr(e, "fields", ())}
        for gap in (" ", ", "):
            text = ", ".join(unit.text.rstrip(".,;") for unit in units) + gap + sentence.text
            parts = (
                self._parts(self._parse(text), units[0].before) if text[MAX_LINE:] == "" else None
            )
            new = [entry.text for entry in entries_of(parts or ())]
            # If only the old words are read, the new ones were passed over as a remark.
            if parts and is_sound(parts) and new != old and results.issubset(new):
                tally.take_again(first, text, parts)
                return True
        return False

    def _correction(self, sentence: Sentence) -> bool:
        tally = self._tally
        if (found := correction_in(sentence)) is None:
            return tally.is_correcting and self._substitute(sentence, sentence.text, None)
        before, after = found
        if before:
            self._sentence(self._parse(before), starts_a_line=False)
        tally.is_correcting = True
        if not after:
            return tally.last is not None or self._unread(sentence)
        rest = self._parse(after)
        text, old = without_contrast(rest) or (after, None)
        if not (self._substitute(self._parse(text), sentence.text, old) or self._orders(rest)):
            self._unread(rest if before else sentence)
        tally.end_correction()
        return True

    def _substitute(self, sentence: Sentence, typed: str, old: Phrase | None) -> bool:
        """For "make that Lincoln": of the last order, or else of the one on file that it fits."""
        tally, words = self._tally, self._reader.without_asides(sentence)
        last = tally.last
        orders = (last.entries if old else last.entries[-1:]) if last else self._to.sheet
        found = substitutions(words, old, orders, self._parse, self._clauses)
        if len(found) != 1 or tally.bar:
            return False
        ((order, candidate),) = found
        tally.is_correcting = False
        if last:
            tally.withdraw(last, [order])
        else:
            candidate = replace(candidate, entries=(Cancel(order.text), *candidate.entries))
        tally.take(typed, [Part(typed, candidate)])
        return True

    def _unread(self, sentence: Sentence) -> bool:
        tally, words = self._tally, sentence.phrases()
        if self._is_signed and len(talk.pith(words)) == 1 and words[-1].has("name"):
            return True
        if talk.is_courtesy(words):
            refusal = next((r.problem for r in self._clauses.grammar(sentence.text)), None)
            if refusal and not isinstance(refusal, Unread):
                tally.ask(sentence.text, refusal)
            if any(p.has("wavering") for p in words):
                tally.waver()
            self._is_signed |= any(p.has("sign_off") for p in words) and bool(tally.units)
        elif echoed := self._reader.echo(sentence, tally.context):
            tally.take(sentence.text, [Part(sentence.text, echoed)])
        else:
            self._doubt(sentence)
        return True

    def _doubt_of(self, sentence: Sentence) -> Problem | None:
        context = self._tally.context
        return doubts.doubt_of(sentence, self._reader, context, self._book, self._is_signed)

    def _doubt(self, sentence: Sentence) -> None:
        tally, words, last = self._tally, sentence.phrases(), self._tally.last
        problem = self._doubt_of(sentence)
        named = {n for p in self._parse(last.text).phrases() for n in p.names} if last else set()
        is_muddled = any(p.has("muddle") for p in words)
        goes_on = is_muddled or talk.goes_on(words, named, is_doubtful=problem is not None)
        if last and goes_on and not tally.bar:
            is_of_all = is_muddled or any(p.has("these") for p in words)
            for unit in [each for each in tally.units if each.entries] if is_of_all else [last]:
                tally.refuse(unit, sentence.text, QUALIFIED)
        elif problem:
            if not (tally.bar or sentence.is_question) and talk.is_a_second_thought(words):
                tally.refuse_orders_for(next((set(p.names) for p in words if p.has("own")), set()))
            tally.ask(sentence.text, problem)
        elif not self._is_signed:
            tally.note(sentence.text)
        labels = {tag.label for tags in sentence.tags for tag in tags}
        if labels.intersection(self._book.governing) and NUMBER not in labels and not tally.bar:
            tally.open_bar(Bar(sentence.text, _CONDITIONAL, None, is_of_reports=True), True)


def _is_set_aside(text: str, reading: Reading) -> bool:
    """Whether the line is refused for its length, or the game has hidden a password in it."""
    if reading.problem:
        return len(text) > MAX_LINE
    is_cut = len(reading.typed) < len(text) and text.startswith(f"{reading.typed} ")
    return is_cut and not reading.entries and not isinstance(reading, Named)
