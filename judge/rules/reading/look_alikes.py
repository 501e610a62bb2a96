"""Lines that differ only in their names split in the same way, so one search serves them all."""

from collections.abc import Sequence
from functools import lru_cache

from judge.rules.reading.grammar import Grammar
from judge.rules.reading.names import Fit
from judge.rules.reading.numbers import NUMBER_WORDS
from judge.rules.reading.splits import Piece, Split, Splitter, Vocabulary
from judge.rules.reading.words import Word

_MOST_KEPT = 4096


class LookAlikes:
    def __init__(self, grammar: Grammar, vocabulary: Vocabulary) -> None:
        self._grammar, self._vocabulary = grammar, vocabulary
        self._likeness = lru_cache(maxsize=_MOST_KEPT)(self._likeness_of)
        self._starts_a_name = lru_cache(maxsize=_MOST_KEPT)(self._could_start_a_name)
        self._splits: dict[tuple[object, ...], list[Split]] = {}

    def exact_splits(self, words: Sequence[Word]) -> list[Split]:
        """What `Splitter.complete` gives, with no name shortened or misspelt."""
        folded = [word.folded for word in words]
        likeness = tuple(map(self._likeness, folded))
        is_simple = not self._has_a_long_name([word.folded for word in words if not word.is_mark])
        if is_simple and (known := self._splits.get(likeness)) is not None:
            return [tuple([_renamed(piece, folded) for piece in split]) for split in known]
        found = Splitter(self._grammar, self._vocabulary, words).complete(Fit.EXACT)
        if is_simple and len(self._splits) < _MOST_KEPT:
            self._splits[likeness] = found
        return found

    def _likeness_of(self, word: str) -> object:
        """For a word that can be nothing but a name, the kinds of name that it is."""
        if word in self._grammar.words or word in NUMBER_WORDS or not word.isalpha():
            return word
        return tuple(kind for kind, names in self._vocabulary.items() if names.exact((word,)))

    def _has_a_long_name(self, words: Sequence[str]) -> bool:
        for start in range(len(words) - 1):
            end = start + 1
            while end < len(words) and self._starts_a_name("".join(words[start:end])):
                end += 1
                if any(names.exact(words[start:end]) for names in self._vocabulary.values()):
                    return True
        return False

    def _could_start_a_name(self, letters: str) -> bool:
        return any(names.could_begin((letters,)) for names in self._vocabulary.values())


def _renamed(piece: Piece, folded: Sequence[str]) -> Piece:
    if (names := piece.names) is None:
        return piece
    values = names.exact((folded[piece.start],))
    return Piece(piece.terminal, piece.start, piece.end, values, Fit.EXACT, names)
