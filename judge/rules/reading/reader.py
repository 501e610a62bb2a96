"""Reads a whole line, which may hold several orders, and chat between them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import groupby, pairwise, takewhile
from pathlib import Path

from msgspec.structs import replace

from judge.rules.orders import Named, Problem, Reading, Unread
from judge.rules.reading.grammar import Clause, Grammar, is_told
from judge.rules.reading.look_alikes import LookAlikes
from judge.rules.reading.names import Names
from judge.rules.reading.phrase import Build, Phrase
from judge.rules.reading.pieces import Pieces, Spotter
from judge.rules.reading.splits import TooTangled, Vocabulary
from judge.rules.reading.words import DASH, Word, split_words, tidy, without_lead_in
from judge.rules.wording import listing

MAX_LINE = 500
# An order may run across this many commas and full stops, as a list of twelve names does.
MAX_PARTS = 16
_MOST_WORDS_BY_PIECES = 60
_SHORT_LINE = 120
_LINES_KEPT = 8192
_VOCABULARIES_KEPT = 32
_BREAKS = {",", ".", "/"}
_CONDITIONS = {"if", "unless", "provided", "except", "otherwise", "else"}
_CONSEQUENCES = {"then", "otherwise", "else"}
_COURTESIES = {
    "good", "luck", "cheers", "thank", "thanks", "you", "ta", "regards", "best", "wishes", "bye",
    "fingers", "crossed", "to", "all", "everyone", "everybody",
}  # fmt: skip
_JOINERS = {"and", "then", "also"}
_DOUBTS = {"or", "not", "dont", "never", "maybe", "perhaps", "?"}

Words = Sequence[Word]
FindPieces = Callable[[], Pieces]


class Reader:
    """Reads lines by the grammar at `path`. `example` is shown to whoever writes nonsense."""

    def __init__(self, path: Path, example: str = "", *, more: str = "") -> None:
        """`more` is Lark text that completes the grammar."""
        self.path, self._more = path, more
        self._example = example
        self._memory = lru_cache(maxsize=_VOCABULARIES_KEPT)(self._new_memory)

    @cached_property
    def _grammar(self) -> Grammar:
        return Grammar(self.path, self._more)

    def compile(self) -> None:
        """Meet any fault in the grammar now, and not at the first line."""
        self._grammar.expects(())

    def read(
        self,
        line: str,
        vocabulary: Vocabulary,
        build: Build,
        pieces: FindPieces | None = None,
        examples: Callable[[], Sequence[str]] = list,
    ) -> list[Reading]:
        """`build` turns one parse into orders, or says why it is illegal.

        With `pieces`, a piece and a place alone are read as if a dash stood between them.
        `examples` gives lines that the writer could send now, to be shown in place of `example`.
        """
        try:
            # Most lines are one order, and many have been seen before.
            whole = self._remembered(line, vocabulary)
            if whole and (reading := whole.read(build)):
                return [reading]
            return self._read_in_parts(line, vocabulary, build, pieces, examples)
        except TooTangled:
            reason = "This can be read in too many ways. Write one order a line, names in full."
            return [Reading(tidy(line[: MAX_LINE * 4]), problem=Unread(reason))]

    def clauses(self, line: str, vocabulary: Vocabulary) -> list[Clause]:
        """Each parse that `read` would build, if the line is plainly a single order. Else none."""
        whole = self._remembered(line, vocabulary)
        try:
            return whole.clauses if whole else []
        except TooTangled:
            return []

    def _remembered(self, line: str, vocabulary: Vocabulary) -> Phrase | None:
        return self._memory(*vocabulary.items())(line) if len(line) <= _SHORT_LINE else None

    def _new_memory(self, *names: tuple[str, Names]) -> Callable[[str], Phrase | None]:
        known = LookAlikes(self._grammar, dict(names))
        return lru_cache(maxsize=_LINES_KEPT)(partial(self._as_one_phrase, dict(names), known))

    def _as_one_phrase(self, vocabulary: Vocabulary, known: LookAlikes, line: str) -> Phrase | None:
        """The line, if there is nothing in it to set aside or to cut at first."""
        text = tidy(line)
        words = split_words(text)
        if not 0 < len(words) <= MAX_PARTS or ";" in text or without_lead_in(text) != text:
            return None
        if words[0].is_mark or words[0].start > 0 or words[-1].end < len(text):
            return None
        return Phrase(self._grammar, vocabulary, text, words, known)

    def _read_in_parts(
        self,
        line: str,
        vocabulary: Vocabulary,
        build: Build,
        pieces: FindPieces | None,
        examples: Callable[[], Sequence[str]],
    ) -> list[Reading]:
        text = tidy(line[: MAX_LINE * 4])
        words = split_words(text)
        phrase = partial(Phrase, self._grammar, vocabulary, text)
        spotter = Spotter(self._grammar, vocabulary, pieces()) if pieces else None

        def example() -> str:
            return listing((f'"{each}"' for each in examples()), "or") or self._example

        reader = _Line(self._grammar, phrase, build, example, spotter)
        if len(text) > MAX_LINE or len(line.strip()) > MAX_LINE * 4:
            reason = f"This line is over {MAX_LINE} characters long. Write one order a line."
            problem = Problem(reason) if reader.could_be_order(words[:12]) else None
            return [Reading(f"{text[:60]}...", problem=problem)]
        lead_in = len(text) - len(without_lead_in(text))
        if lead_in and not reader.could_be_order(words):
            words = [word for word in words if word.start >= lead_in]
        readings = reader.read(words)
        if len(readings) == 1 or not any(each.entries or each.problem for each in readings):
            named = [reading for reading in readings if isinstance(reading, Named)]
            return [replace(reading, typed=text) for reading in (named or readings)[:1]]
        return readings


class _Line:
    def __init__(
        self,
        grammar: Grammar,
        phrase: Callable[[Words], Phrase],
        build: Build,
        example: Callable[[], str],
        spotter: Spotter | None,
    ) -> None:
        self._grammar = grammar
        self._phrase = phrase
        self._build = build
        self._example = example
        self._spotter = spotter

    def could_be_order(self, words: Words) -> bool:
        return bool(words and self._phrase(words).read_as_failure(self._example, self._build))

    def read(self, words: Words) -> list[Reading]:
        runs = [list(run) for cut, run in groupby(words, lambda w: w.folded == ";") if not cut]
        parts = [part for run in runs for part in self._parts(run)]
        unread = [words for reading, words in parts if not reading.entries]
        if any(map(self._qualifies, unread)) and any(self._holds_an_order(*part) for part in parts):
            # To obey the order and drop its condition would be a guess.
            reason = (
                "Part of this line is a condition that I cannot follow, so none of it was taken. "
                "Send the order by itself."
            )
            return [Reading(self._phrase(words).typed, problem=Unread(reason))]
        return [reading for reading, _ in parts]

    def _holds_an_order(self, reading: Reading, words: Words) -> bool:
        """Whether the words are an order, or end in one, as in `if it rains then A York H`."""
        if reading.entries or reading.problem:
            return bool(reading.entries)
        starts = [at + 1 for at, word in enumerate(words[:-1]) if word.folded in _CONSEQUENCES]
        endings = (self._order(words[start:]) for start in starts[:MAX_PARTS])
        return any(ending and ending.entries for ending in endings)

    def _parts(self, words: Words) -> Iterator[tuple[Reading, Words]]:
        """Take the longest stretch that reads as one order, and go on from its end."""
        ends = [*_breaks(words), len(words)]
        start = 0
        while ends:
            stretches = [(end, words[start:end]) for end in reversed(ends[:MAX_PARTS])]
            end, readings = self._first_readable(stretches)
            yield from ((reading, words[start:end]) for reading in readings)
            start, ends = end + 1, [later for later in ends if later > end]

    def _first_readable(self, stretches: list[tuple[int, Words]]) -> tuple[int, list[Reading]]:
        shortest_end, shortest = stretches[-1]
        if all(word.is_mark for word in shortest):
            return shortest_end, []
        for (end, words), (_, shorter) in pairwise([*stretches, (0, ())]):
            phrase = self._phrase(words)
            if reading := phrase.read(self._build):
                return end, [reading]
            if words is shortest and (readings := self._run_together(words)):
                return end, readings
            if reading := self._after_joiner(words):
                return end, [reading]
            if words is shortest and (readings := self._by_pieces(words)):
                return end, readings
            if shorter and self._stands_alone(words[len(shorter) + 1 :]):
                continue
            if reading := phrase.read_with_unknown_name(self._build):
                return end, [reading]
        failure = phrase.read_as_failure(self._example, self._build)
        return shortest_end, [failure or self._unread(shortest)]

    def _stands_alone(self, words: Words) -> bool:
        """Whether what follows a comma is an order or a courtesy, and so no name in a list."""
        if all(word.is_mark for word in words):
            return False
        if all(word.is_mark or word.folded in _COURTESIES for word in words):
            return True
        if reading := self._order(words):
            return bool(reading.entries)
        readings = self._by_pieces(words)
        return bool(readings) and all(reading.entries for reading in readings)

    def _unread(self, words: Words) -> Reading:
        phrase = self._phrase(words)
        return Named(phrase.typed) if phrase.has_a_name else Reading(phrase.typed)

    def _by_pieces(self, words: Words) -> list[Reading]:
        """The orders in `lon nth` and `lon-nth edi-nwg`, where only a name starts each one."""
        if self._spotter is None or len(words) > _MOST_WORDS_BY_PIECES:
            return []
        if (move := self._spotter.as_a_move(words)) and (reading := self._order(move)):
            return [reading]
        names = [
            index
            for index in range(1, len(words) - 1)
            if words[index - 1].folded != DASH and self._spotter.starts_a_name(words, index)
        ]
        readings = self._divided(words, sorted({*names, *self._seams(words)})) if names else []
        # A refused part with no dash in it suggests a wrong cut, as in `A Lon Nth - Nwy`.
        is_sound = all(each.entries or (each.problem and DASH in each.typed) for each in readings)
        return readings if is_sound else []

    def _order(self, words: Words) -> Reading | None:
        return self._phrase(words).read(self._build)

    def _after_joiner(self, words: Words) -> Reading | None:
        """The reading of `then A York H`, which is what a comma leaves of a second order."""
        if len(words) > 1 and words[0].folded in _JOINERS:
            return self._order(words[1:])
        return None

    def _run_together(self, words: Words) -> list[Reading]:
        """The orders in `A York H A Durham H`."""
        return self._divided(words, self._seams(words))

    def _seams(self, words: Words) -> list[int]:
        starters = self._grammar.expects(())
        return [
            index
            for index, word in enumerate(words)
            if index and any(t in starters for t in self._grammar.keywords.get((word.folded,), ()))
            if self._is_a_seam(words, index)
        ][: MAX_PARTS * 3]

    def _divided(self, words: Words, cuts: list[int]) -> list[Reading]:
        """The orders between some of these cuts, if just one division gives the fewest."""
        if not cuts:
            return []
        ways: dict[int, list[list[Reading]]] = {0: [[]]}
        for end in (*cuts, len(words)):
            found = [
                [*way, reading]
                for start in list(ways)[-4:]
                if (reading := self._order(words[start:end]))
                for way in ways[start]
            ]
            if found:
                fewest = min(map(len, found))
                # A word such as "I" may go with the order before it or after it, to the same end.
                distinct = {_upshot(way): way for way in found if len(way) == fewest}
                ways[end] = list(distinct.values())[:2]
        whole = ways.get(len(words), [])
        return whole[0] if len(whole) == 1 else []

    def _is_a_seam(self, words: Words, index: int) -> bool:
        """Whether a new order could start here. In `I lost my dice` the sentence only goes on."""
        word = words[index].folded
        if word in self._grammar.noise and index >= len(words) - 2:
            return False
        if len(word) <= 3 and all(map(is_told, self._grammar.keywords[(word,)])):
            # A pronoun, which may also be short for a name.
            return words[index - 1].folded in _JOINERS
        gap = list(takewhile(lambda w: w.folded in self._grammar.noise, reversed(words[:index])))
        if any(word.is_mark or word.folded in _JOINERS for word in gap):
            return True
        is_last = all(word.folded in self._grammar.noise for word in words[index + 1 :])
        return not gap and (not is_last or self._phrase(words[index:]).typed.isupper())

    def _qualifies(self, words: Words) -> bool:
        """Whether unread words may have been meant to change the order beside them."""
        folded = [word.folded for word in words]
        terminals = self._grammar.keywords.get((folded[0],), ())
        keyword_first = len(folded[0]) > 4 and not all(map(is_told, terminals))
        begins_a_line = any(terminal in self._grammar.expects(()) for terminal in terminals)
        return (
            bool(_CONDITIONS.intersection(folded[:3]))
            or folded[0] in _DOUBTS
            or (keyword_first and not begins_a_line)
        )


def _upshot(readings: list[Reading]) -> tuple[str | Problem | None, ...]:
    texts = (entry.text for reading in readings for entry in reading.entries)
    return (*texts, *(reading.problem for reading in readings))


def _breaks(words: Words) -> Iterator[int]:
    """Where an order might end: at punctuation that is outside brackets."""
    depth = 0
    for index, word in enumerate(words):
        depth = max(0, depth + (word.folded == "(") - (word.folded == ")"))
        if word.folded in _BREAKS and depth == 0:
            yield index
