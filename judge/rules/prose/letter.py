"""Reads a letter: by the grammar if that takes every line, and otherwise as sentences."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.rules.battles.battle import Claim
from judge.rules.game import AnyGame
from judge.rules.orders import Entry, Named, Problem, Reading
from judge.rules.prose import headings, talk
from judge.rules.prose.allowance import TOO_LONG, TOO_MUCH, Allowance, lines_allowed
from judge.rules.prose.clauses import Candidate, ClauseReader, Context
from judge.rules.prose.lists import with_lists_settled
from judge.rules.prose.plain import (
    is_plain,
    is_taken_as_typed,
    split_at_number_sign,
    split_at_slashes,
)
from judge.rules.prose.reports import with_figures_joined
from judge.rules.prose.sentence_reader import Part, SentenceReader, entries_of, is_sound
from judge.rules.prose.sentences import Sentence, Tagger, sentences_in
from judge.rules.prose.shapes import Phrasebook
from judge.rules.prose.taking import SentenceTaker
from judge.rules.prose.tally import Tally
from judge.rules.reading.reader import MAX_LINE
from judge.rules.reading.words import tidy, without_lead_in
from judge.rules.sheet import Cancel, take

_COMMENTED = "A {} starts a comment, so I have not taken what follows it."


class Addressee(Struct, frozen=True):
    """Whose letter it is, and what the seat has sent before."""

    game: AnyGame
    state: Any
    seat: str | None
    view: Any
    sheet: Sequence[Any]
    letters_before: int = 0
    claims: Sequence[Claim] = ()
    battle: str | None = None
    """The name of the one whose mail is being answered."""

    @property
    def afresh(self) -> "Addressee":
        """As for a first letter, which is not asked whether it adds to a list on file."""
        return replace(self, letters_before=0)

    @property
    def phrasebook(self) -> Phrasebook:
        book_for = getattr(self.game, "phrasebook", None)
        return book_for(self.view) if book_for and self.seat else Phrasebook()

    @property
    def seat_cues(self) -> dict[str, str]:
        return {s: "own_seat" if s == self.seat else "rival" for s in self.game.seats(self.state)}


def read_letter(
    to: Addressee, lines: Sequence[str], signature_at: int | None = None
) -> list[Reading]:
    """Greetings and signatures give no reading. `signature_at` is the signature's first line."""
    if (end := lines_allowed(lines)) < len(lines):
        unread = Reading(f"{tidy(lines[end][:60])}...", problem=TOO_LONG)
        return [*read_letter(to, lines[:end], signature_at), unread]
    allowance = Allowance(to.game, to.view)
    signature = lines[signature_at] if signature_at is not None and lines[signature_at:] else None

    def read(some: Sequence[str]) -> list[Reading]:
        at = signature_at if some is lines else some.index(signature) if signature in some else None
        found = _by_the_grammar(to, allowance, some)
        return _Letter(to, allowance).read(some, at) if found is None else found

    branches = getattr(to.game, "branches", None)
    readings = (branches and branches.of_a_letter(to.view, lines, read)) or read(lines)
    readings = with_figures_joined(to.game, to.state, allowance.grammar, to.claims, readings)
    if not (to.letters_before and hasattr(to.game, "phrasebook")):
        return readings
    return with_lists_settled(to.game, to.view, to.sheet, readings, lines)


def _by_the_grammar(
    to: Addressee, allowance: Allowance, lines: Sequence[str]
) -> list[Reading] | None:
    readings: list[Reading] = []
    for line in lines:
        found = allowance.grammar(line)
        if not is_plain(line, found):
            return None
        if readings and found and _doubt_after(to, readings[-1], found[0]):
            return None
        readings += found
    return readings


def _doubt_after(to: Addressee, before: Reading, reading: Reading) -> Problem | None:
    doubt_after = getattr(to.game, "doubt_after", None)
    return doubt_after(to.view, before, reading) if doubt_after else None


class _Letter:
    """Deals with what concerns a whole line, and hands on its sentences."""

    def __init__(self, to: Addressee, allowance: Allowance) -> None:
        self._to, self._allowance, self._phase = to, allowance, to.game.phase(to.state)
        book = to.phrasebook
        tagger = Tagger(book, to.seat_cues, headings.phrases_for(self._phase))
        self._parse = cache(lambda text: Sentence(text, tagger))
        clauses = ClauseReader(allowance.counted_grammar, book)
        self._reader = SentenceReader(clauses, self._parse, self._is_bearable, to.letters_before)
        spoken_of = (("battle", to.battle),) if to.battle else ()
        context = Context(on_file=tuple(to.sheet), mentioned=spoken_of)
        self._tally = Tally(self._reader, context, lambda *both: _doubt_after(to, *both))
        self._taker = SentenceTaker(self._reader, self._tally, self._phase, self._is_plain)

    def read(self, lines: Sequence[str], signature_at: int | None) -> list[Reading]:
        for index, line in headings.unwrapped(lines, self._is_plain):
            self._tally.is_signed |= signature_at is not None and index >= signature_at
            if (parts := split_at_number_sign(line)) and not self._is_plain(line):
                self._with_number_sign(*parts)
            elif (slashed := split_at_slashes(line)) and not self._is_plain(line):
                self._with_slashes(*slashed)
            else:
                self._line(line)
        self._taker.close()
        return self._tally.readings()

    def _is_plain(self, line: str) -> bool:
        return not self._allowance.is_spent and is_plain(line, self._reader.grammar(line))

    def _is_bearable(self, entries: Sequence[Entry], context: Context) -> bool:
        """Whether the sheet as a whole could take them, which the grammar cannot always tell."""
        to, earlier = self._to, [Reading("", (entry,)) for entry in context.entries[-50:]]
        taken = take(to.game, to.view, to.sheet, [*earlier, Reading("", tuple(entries))])
        return taken.readings[-1].problem is None

    def _with_number_sign(self, before: str, after: str) -> None:
        """In "play #46" it starts no comment. Where it may, an order after it is asked about."""

        def orders_after() -> list[Entry]:
            return self._orders_in(after) or self._orders_in(after.lstrip("0123456789.): "))

        is_unfinished = tidy(before) and not self._orders_in(before)
        if is_unfinished and (self._orders_in(before + after) or not orders_after()):
            self._line(before + after)
            return
        if tidy(before):
            self._line(before)
        self._ask_of_comment("#", after, orders_after())

    def _with_slashes(self, before: str, rest: list[str]) -> None:
        self._line(before)
        orders = [order for each in rest if tidy(each) for order in self._orders_in(each)]
        self._ask_of_comment("//", "//".join(rest), orders)

    def _ask_of_comment(self, sign: str, comment: str, orders: list[Entry]) -> None:
        if orders:
            suggestion = "; ".join(order.text for order in orders)
            self._tally.note(sign + comment, Problem(_COMMENTED.format(sign), suggestion))

    def _orders_in(self, line: str) -> list[Entry]:
        if self._allowance.is_spent or len(line) > MAX_LINE:
            return []
        self._allowance.note_loose(line)
        context, sentences = self._tally.context, self._sentences(tidy(line), False)
        return [e for s in sentences for e in entries_of(self._taker.parts(s, context) or ())]

    def _line(self, line: str) -> None:
        text, tally = tidy(line[: MAX_LINE * 4]), self._tally
        if self._allowance.is_spent:
            tally.note(text[:60], TOO_MUCH)
            return
        readings = self._reader.grammar(line)
        if not (is_whole := is_plain(line, readings)):
            self._allowance.note_loose(text)
        if cancel := self._plain_cancel(text):
            tally.take(text, [Part(text, Candidate((cancel,)))])
        elif headings.ends_a_condition(text):
            tally.end_bar()
        elif is_whole and not (tally.context.heading or tally.context.heading_cues):
            parts = [Part(r.typed, Candidate(r.entries, None, r.notes)) for r in readings]
            tally.take(line.strip() if is_taken_as_typed(line, readings) else text, parts)
        elif len(readings) == 1 and _is_set_aside(text, readings[0]):
            tally.note(readings[0].typed, readings[0].problem)
        else:
            for number, sentence in enumerate(self._sentences(text, is_whole)):
                self._taker.take(sentence, starts_a_line=number == 0)

    def _plain_cancel(self, text: str) -> Cancel | None:
        """CANCEL has its own ways to find an order. If none does, the words may be a sentence."""
        if not re.match(r"(?i)cancel\b:? *\S", text):
            return None
        cancel, context = Cancel(text[6:].lstrip(": ")[:200]), self._tally.context
        if self._is_bearable([cancel], context):
            return cancel
        is_read = any(is_sound(self._taker.parts(s, context)) for s in self._sentences(text, False))
        return None if is_read else cancel

    def _sentences(self, text: str, is_whole: bool) -> Iterator[Sentence]:
        for each in [text] if is_whole else sentences_in(text):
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


def _is_set_aside(text: str, reading: Reading) -> bool:
    """Whether the line is refused for its length, or the game has hidden a password in it."""
    if reading.problem:
        return len(text) > MAX_LINE
    is_cut = len(reading.typed) < len(text) and text.startswith(f"{reading.typed} ")
    return is_cut and not reading.entries and not isinstance(reading, Named)
