"""Takes a sentence as orders, or as what continues or corrects those before it."""

from collections.abc import Callable

from msgspec.structs import replace

from judge.rules.battles.battle import WINNER
from judge.rules.game import Phase
from judge.rules.orders import Problem
from judge.rules.prose import doubts, talk
from judge.rules.prose.clauses import Context, replaces
from judge.rules.prose.leftovers import refuse_corrected, refuse_recounted, take_unread
from judge.rules.prose.lists import is_adding
from judge.rules.prose.outline import Outline
from judge.rules.prose.rewording import rewordings
from judge.rules.prose.second_thoughts import (
    correction_in,
    substitutions,
    without_contrast,
    without_listed_item,
)
from judge.rules.prose.sentence_reader import Part, SentenceReader, entries_of, is_sound
from judge.rules.prose.sentences import Phrase, Sentence
from judge.rules.prose.tally import Tally
from judge.rules.reading.reader import MAX_LINE
from judge.rules.sheet import Cancel


class SentenceTaker:
    def __init__(
        self, reader: SentenceReader, tally: Tally, phase: Phase, is_plain: Callable[[str], bool]
    ) -> None:
        self._reader, self._parse, self._tally = reader, reader.parse, tally
        self._outline, self._is_plain = Outline(reader, tally, phase), is_plain

    def take(self, sentence: Sentence, starts_a_line: bool) -> None:
        tally, words = self._tally, sentence.phrases()
        earlier, refusals = tally.recent, tally.refusals
        had = [entry.text for unit in earlier for entry in unit.entries]
        if talk.is_a_footer(words):
            tally.is_signed = True
        elif not (starts_a_line and talk.may_be_a_signature(sentence)) or self._is_plain(
            sentence.text
        ):
            self._order_or_heading(sentence, starts_a_line)
        elif not self._correction(sentence):
            self._unread(sentence)
        if tally.bar or not talk.is_a_correction(words):
            return
        if tally.refusals > refusals:
            refuse_corrected(sentence, self._reader, tally, earlier, had)
        elif not is_adding(sentence.text):
            refuse_recounted(tally, earlier)

    def close(self) -> None:
        self._outline.end_heading()
        self._tally.close()

    def _order_or_heading(self, sentence: Sentence, starts_a_line: bool) -> None:
        """Each step gives true if it has dealt with the sentence."""
        (
            self._outline.plain_heading(sentence, starts_a_line)
            or self._orders(sentence)
            or self._correction(sentence)
            or self._continuation(sentence)
            or self._outline.condition(sentence, starts_a_line)
            or (starts_a_line and self._outline.heading(sentence))
            or self._unread(sentence)
        )

    def _unread(self, sentence: Sentence) -> bool:
        take_unread(sentence, self._reader, self._tally)
        return True

    def _orders(self, sentence: Sentence) -> bool:
        tally = self._tally
        parts = self.parts(sentence, tally.context)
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
        is_followed = any(type(r.problem) is Problem for r in self._reader.grammar(sentence.text))
        is_followed |= any(map(_is_a_question, parts))
        is_talk = doubts.is_talk(sentence, self._reader.book.is_reporting)
        if is_talk and not (entries or is_sound(parts) or is_followed):
            return False
        tally.take(sentence.text, parts)
        return True

    def _in_plainer_words(self, sentence: Sentence, less_contrast: str | None) -> list[Part] | None:
        context = self._tally.context
        less_item, old_item = without_listed_item(sentence, context.on_file, self._parse)
        for text in filter(None, [*rewordings(sentence), less_contrast, less_item]):
            if (parts := self.parts(self._parse(text), context)) and is_sound(parts):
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

    def parts(self, sentence: Sentence, context: Context) -> list[Part] | None:
        words = sentence.phrases()
        is_request = talk.is_request(words)
        if talk.is_for_others(words) or (talk.is_question(sentence) and not is_request):
            return None
        is_another = any(kind in context.heading for p in words[:2] for kind, _ in p.names)
        if context.heading and not (is_another or context.heading_cues):
            under = " ".join([f"{name}:" for name in context.heading.values()] + [sentence.text])
            whole = self._reader.clauses.through_grammar([under])
            if whole and whole.entries and self._is_plain(sentence.text):
                return [Part(sentence.text, whole)]
        parts = self._reader.read(sentence, context)
        # "Can you support me into Burgundy?" may be meant for another player.
        is_request &= not any(token.word in ("my", "our", "i", "we") for token in sentence.tokens)
        is_a_guess = any(part.found.is_guess for part in parts or ())
        return None if is_a_guess and (is_request or self._tally.is_signed) else parts

    def _continuation(self, sentence: Sentence) -> bool:
        """Joins it to the sentence before, or with "all" to every one under the heading."""
        tally = self._tally
        if tally.is_signed or talk.is_only_courtesy(sentence.phrases()):
            return False
        is_for_all = any(p.has("all", "both") for p in sentence.phrases())
        first = (
            self._outline.first_under_heading if is_for_all and tally.context.heading_cues else -1
        )
        units = tally.units[first:]
        is_past_a_heading = self._outline.first_under_heading == len(tally.units)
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
                self.parts(self._parse(text), units[0].before) if text[MAX_LINE:] == "" else None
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
            self.take(self._parse(before), starts_a_line=False)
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
        orders = (last.entries if old else last.entries[-1:]) if last else tally.context.on_file
        found = substitutions(words, old, orders, self._parse, self._reader.clauses)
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


def _is_a_question(part: Part) -> bool:
    """The game has a reading to offer, and only wants to be sure of it."""
    problem = part.found.problem
    return type(problem) is Problem and bool(problem.choices) and not part.found.is_guess
