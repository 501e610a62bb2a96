"""Spots the names of the writer's own pieces, where only those show that an order starts."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from judge.rules.reading.grammar import Grammar
from judge.rules.reading.names import Fit, Names
from judge.rules.reading.splits import Vocabulary
from judge.rules.reading.words import DASH, QUALIFIERS, Word

_LONGEST_NAME = 4
# With no keyword beside it, a shorter word that is nearly a name is more likely just a word.
_SHORTEST_MISSPELT = 7


class Pieces(NamedTuple):
    """What the writer can give orders to."""

    own: Collection[str]
    terminals: tuple[str, ...]
    """The declared terminals that stand for such names."""
    places: Names
    """Where a piece can be sent."""


class Spotter:
    def __init__(self, grammar: Grammar, vocabulary: Vocabulary, pieces: Pieces) -> None:
        self._grammar = grammar
        self._pieces = pieces
        self._names = [vocabulary[terminal] for terminal in pieces.terminals]

    def starts_a_name(self, words: Sequence[Word], at: int) -> bool:
        return self._end_of_own(words, at) is not None

    def as_a_move(self, words: Sequence[Word]) -> list[Word] | None:
        """For just a piece and a place, as in `lon nth`, the same words with a dash between."""
        end = self._end_of_own(words, 0)
        if end is None or end == len(words):
            return None
        start = end + (words[end].folded == ":")
        if len(words) not in dict(self._found(self._pieces.places, words, start)):
            return None
        gap = words[end - 1].end
        return [*words[:end], Word(DASH, gap, gap, is_mark=True), *words[start:]]

    def _end_of_own(self, words: Sequence[Word], at: int) -> int | None:
        """Where the longest name that starts here ends, if it is that of an own piece."""
        found = [each for names in self._names for each in self._found(names, words, at)]
        longest = max((end for end, _ in found), default=None)
        meant = (name for end, names in found if end == longest for name in names)
        return longest if any(name in self._pieces.own for name in meant) else None

    def _found(
        self, names: Names, words: Sequence[Word], at: int
    ) -> Iterator[tuple[int, tuple[str, ...]]]:
        run: tuple[str, ...] = ()
        for end, word in enumerate(words[at : at + _LONGEST_NAME], start=at + 1):
            is_before_a_dash = any(each.folded == DASH for each in words[end : end + 1])
            if word.is_mark or (word.folded in QUALIFIERS and not is_before_a_dash):
                return
            run += (word.folded,)
            # `swe den` is two names, and not Sweden.
            if (exact := names.exact(run)) and (len(run) == 1 or names.is_spelt(run)):
                yield end, exact
            elif word.folded in self._grammar.noise or run in self._grammar.keywords:
                continue
            elif match := names.inexact(run, False):
                is_long = len("".join(run)) >= _SHORTEST_MISSPELT
                if match.fit <= (Fit.MISSPELT if is_long else Fit.ABBREVIATED):
                    yield end, match.names
