"""Spots words about the writer's own pieces, which are seldom chat even when no rule fits them."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from judge.rules.reading.grammar import Grammar, is_told
from judge.rules.reading.names import Fit, Names
from judge.rules.reading.splits import Vocabulary
from judge.rules.reading.words import DASH, QUALIFIERS, Word

_MOST_WORDS = 10
_LONGEST_NAME = 4
# With no keyword beside it, a shorter word that is nearly a name is more likely just a word.
_SHORTEST_MISSPELT = 7
_LEAD_INS = {
    "ill", "id", "want", "would", "like", "let", "lets", "have", "can", "could", "you", "send",
    "tell", "order", "get", "make", "take", "put", "now", "ok", "so", "just", "to",
}  # fmt: skip
_PREPOSITIONS = {"to", "into", "in", "at", "on", "of", "for", "from", "with", "by", "over", DASH}
_BEFORE_NO_SUBJECT = _PREPOSITIONS | {"i", "we", "ill"}
_NOT_VERBS = _PREPOSITIONS | {
    "army", "fleet", "units", "points", "battle", "report", "result", "house", "place", "else",
    "north", "east", "south", "west", "york", "lancaster",
}  # fmt: skip
_NEWS = {
    "was", "were", "has", "had", "did", "looks", "seems", "lost", "won", "died",
    "beat", "v", "vs", "?",
}  # fmt: skip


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

    def is_about_a_piece(self, words: Sequence[Word]) -> bool:
        """Whether a short sentence has a piece as its subject, and a place or a verb for it."""
        folded = [word.folded for word in words]
        if sum(not word.is_mark for word in words) > _MOST_WORDS or _is_news(folded):
            return False
        for at, word in enumerate(folded):
            is_subject = at == 0 or folded[at - 1] not in _BEFORE_NO_SUBJECT
            if is_subject and (end := self._end_of_own(words, at)):
                later = range(end, len(words))
                return any(self._is_place(words, each) for each in later) or any(
                    self._is_verb(folded, each) for each in (*range(at), *later)
                )
            if not (word in _LEAD_INS or word in self._grammar.noise or self._is_verb(folded, at)):
                break
        return False

    def _end_of_own(self, words: Sequence[Word], at: int) -> int | None:
        """Where the longest name that starts here ends, if it is that of an own piece."""
        found = [each for names in self._names for each in self._found(names, words, at)]
        longest = max((end for end, _ in found), default=None)
        meant = (name for end, names in found if end == longest for name in names)
        return longest if any(name in self._pieces.own for name in meant) else None

    def _is_place(self, words: Sequence[Word], at: int) -> bool:
        is_listed = words[at - 1].folded == "and"
        return not is_listed and any(self._found(self._pieces.places, words, at))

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

    def _is_verb(self, folded: list[str], at: int) -> bool:
        if len(folded[at]) < 4 or folded[at] in _NOT_VERBS:
            return False
        ends = range(at + 1, at + 1 + self._grammar.longest_keyword_from.get(folded[at], 0))
        keywords = self._grammar.keywords
        return any(self._verbs.intersection(keywords.get(tuple(folded[at:e]), ())) for e in ends)

    @cached_property
    def _verbs(self) -> set[str]:
        """The keywords that start a line, or follow a piece that does."""
        firsts = self._grammar.expects(())
        subjects = [name for name, declared in firsts.items() if declared in self._pieces.terminals]
        seconds = [name for subject in subjects for name in self._grammar.expects((subject,))]
        return {name for name in (*firsts, *seconds) if not is_told(name)}


def _is_news(folded: list[str]) -> bool:
    """`Percy is besieged in York` tells of him, but `Percy is heading for York` may order him."""
    return bool(_NEWS.intersection(folded)) or any(
        word in ("is", "are") and not (after in ("to", "off") or after.endswith("ing"))
        for word, after in zip(folded, [*folded[1:], ""], strict=True)
    )
