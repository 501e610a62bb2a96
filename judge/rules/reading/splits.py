"""Lists the ways in which a run of words divides into a grammar's keywords and a game's names."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from judge.rules.reading.grammar import Grammar, Terminals
from judge.rules.reading.names import Fit, Names, is_misspelling
from judge.rules.reading.numbers import NUMBER_WORDS, from_digits, from_misspelling
from judge.rules.reading.words import DASH, PRONOUNS, QUALIFIERS, Word

# The names that each `%declare`d terminal stands for. NUMBER and REST need no entry.
Vocabulary = Mapping[str, Names]

MAX_STEPS = 3000
MAX_UNKNOWN_NAMES = 2
_KEYWORDS = "any keyword"
_MARKS_IN_NAMES = {"-", "/", "(", "."}


class Piece(Struct, frozen=True):
    terminal: str
    start: int
    end: int
    values: tuple[str, ...]
    """Everything that these words could mean equally well."""
    fit: Fit = Fit.EXACT
    names: Names | None = None


Split = tuple[Piece, ...]


def cost(split: Split) -> int:
    return sum(piece.fit for piece in split)


def terminals_of(split: Split) -> Terminals:
    return tuple(piece.terminal for piece in split)


class Splitter:
    def __init__(self, grammar: Grammar, vocabulary: Vocabulary, words: Sequence[Word]) -> None:
        self._grammar = grammar
        self._vocabulary = vocabulary
        self._words = words
        self._folded = [word.folded for word in words]

    def complete(self, worst: Fit) -> list[Split]:
        """The splits of all the words that make a whole line, using no fit worse than `worst`."""
        return [
            split
            for split, terminals, at in self._search(worst)
            if at == len(self._words) and self._grammar.is_complete(terminals)
        ]

    def beginnings(self, worst: Fit) -> Iterator[tuple[Split, int]]:
        """Each split of the first words that could begin a line, and the index where it stops."""
        return ((split, at) for split, _, at in self._search(worst))

    def _search(self, worst: Fit) -> Iterator[tuple[Split, Terminals, int]]:
        pending: list[tuple[Split, Terminals, int]] = [((), (), 0)]
        # Many splits come to the same word, and what it could be is found only once.
        found: dict[tuple[int, str], list[Piece]] = {}
        for _ in range(MAX_STEPS):
            if not pending:
                return
            split, terminals, at = step = pending.pop()
            if not (expected := self._grammar.expects(terminals)):
                continue
            yield step
            if at == len(self._words):
                continue
            if self._folded[at] in self._grammar.noise:
                pending.append((split, terminals, at + 1))
            if (at, _KEYWORDS) not in found:
                found[at, _KEYWORDS] = self._keywords(at, worst)
            keywords = [piece for piece in found[at, _KEYWORDS] if piece.terminal in expected]
            for piece in keywords + self._declared(at, terminals, worst, found):
                if piece.fit < Fit.UNKNOWN or cost(split) < MAX_UNKNOWN_NAMES * Fit.UNKNOWN:
                    pending.append(((*split, piece), (*terminals, piece.terminal), piece.end))
        # A search that was cut short might have missed a rival reading.
        raise TooTangled

    def _declared(
        self,
        at: int,
        terminals: Terminals,
        worst: Fit,
        found: dict[tuple[int, str], list[Piece]],
    ) -> list[Piece]:
        pieces = []
        for terminal, declared in self._grammar.expects_declared(terminals):
            if declared in self._vocabulary:
                if (at, terminal) not in found:
                    names = self._vocabulary[declared]
                    found[at, terminal] = list(self._names(at, terminal, names, worst))
                pieces += found[at, terminal]
            elif declared == "NUMBER":
                pieces += self._numbers(at, terminal, terminals, worst)
            elif declared == "REST":
                pieces.append(Piece(terminal, at, len(self._words), ("",)))
        return pieces

    def _numbers(self, at: int, terminal: str, before: Terminals, worst: Fit) -> Iterator[Piece]:
        typed, fit = self._folded[at], Fit.EXACT
        number = from_digits(typed)
        if number is None and not self._is_grammar_word(typed):
            if typed in NUMBER_WORDS:
                number = None if self._is_name_due(typed, before) else NUMBER_WORDS.index(typed)
            elif worst >= Fit.MISSPELT and not self._is_name(typed):
                number, fit = from_misspelling(typed), Fit.MISSPELT
        if number is not None:
            yield Piece(terminal, at, at + 1, (str(number),), fit)

    def _keywords(self, at: int, worst: Fit) -> list[Piece]:
        keywords, typed = self._grammar.keywords, self._folded[at]
        if longest := self._grammar.longest_keyword_from.get(typed):
            rest = tuple(self._folded[at : at + longest])
            pieces = [
                Piece(terminal, at, at + length, (" ".join(rest[:length]),))
                for length in range(1, len(rest) + 1)
                for terminal in keywords.get(rest[:length], ())
            ]
        else:
            pieces = []
        if worst < Fit.MISSPELT or typed in QUALIFIERS:
            return pieces
        if self._is_grammar_word(typed) or self._is_name(typed):
            return pieces
        corrections = {
            terminal: word
            for word in self._grammar.long_keywords.get(typed[0], ())
            if is_misspelling(typed, word) and not _is_past_tense(typed, word)
            for terminal in keywords[(word,)]
        }
        return pieces + [
            Piece(terminal, at, at + 1, (word,), Fit.MISSPELT)
            for terminal, word in corrections.items()
        ]

    def _names(self, at: int, terminal: str, names: Names, worst: Fit) -> Iterator[Piece]:
        for end, words, has_marks in self._runs(at, max(names.longest + 1, 3)):
            if exact := names.exact(words):
                if len(words) == 1 or not self._is_two_things(words, names):
                    yield Piece(terminal, at, end, exact, Fit.EXACT, names)
                if worst == Fit.EXACT and not names.could_begin(words):
                    return
            elif worst == Fit.EXACT and not names.could_begin(words):
                return
            elif (limit := self._loosest_fit(at, words, worst)) == Fit.EXACT:
                continue
            elif (match := names.inexact(words, has_marks)) and match.fit <= limit:
                yield Piece(terminal, at, end, match.names, match.fit, names)
            elif (
                not has_marks and self._could_be_a_name(words, names)
                if limit == Fit.UNKNOWN
                else worst == Fit.UNKNOWN and self._is_misplaced_qualifier(at)
            ):
                yield Piece(terminal, at, end, (), Fit.UNKNOWN, names)

    def _loosest_fit(self, at: int, words: tuple[str, ...], worst: Fit) -> Fit:
        """A keyword may be short for a name, as `was` is for The Wash, but is no slip for one."""
        if len(words) > 1:
            return worst
        if words[0] in self._grammar.noise or self._is_denial(at):
            return Fit.EXACT
        is_a_word = words in self._grammar.keywords or self._is_qualifier(at)
        is_a_word |= words[0] in PRONOUNS
        return min(worst, Fit.ABBREVIATED) if is_a_word else worst

    def _is_qualifier(self, at: int) -> bool:
        """Where a name is due, as in `A par - but`, "but" is only a slip of the finger."""
        if self._folded[at] == "but":
            return at > 0 and not self._is_grammar_word(self._folded[at - 1])
        return self._folded[at] in QUALIFIERS

    def _is_misplaced_qualifier(self, at: int) -> bool:
        """In `F not - Belgium` it can only be a name gone wrong."""
        following = self._folded[at + 1 : at + 2]
        return at > 0 and self._folded[at] in QUALIFIERS and following == [DASH]

    def _is_denial(self, at: int) -> bool:
        """`A not - she` names Nottingham, and `I will not attack Sheffield` does not."""
        if self._folded[at] != "not":
            return False
        if at == 0:
            return not any(word.is_mark for word in self._words[1:2])
        return self._folded[at - 1] in self._grammar.noise and not self._words[at - 1].is_mark

    def _runs(self, at: int, most: int) -> Iterator[tuple[int, tuple[str, ...], bool]]:
        """Runs of words from here, with where each ends and whether a dash or the like is in it."""
        words: tuple[str, ...] = ()
        has_marks = False
        for index in range(at, len(self._words)):
            word = self._words[index]
            if not word.is_mark:
                words += (word.folded,)
                yield index + 1, words, has_marks
            elif words and word.folded in _MARKS_IN_NAMES:
                has_marks |= word.folded != "."
            else:
                return
            if len(words) == most:
                return

    def _is_two_things(self, words: tuple[str, ...], names: Names) -> bool:
        """Spaces in a name are forgiven, but `Swe - Den` is not Sweden, nor `Lyon S` Lyons."""

        def stands_alone(part: tuple[str, ...]) -> bool:
            return bool(names.exact(part)) or (len(part[0]) == 1 and part in self._grammar.keywords)

        return not names.is_spelt(words) and any(
            stands_alone(words[:cut]) and stands_alone(words[cut:]) for cut in range(1, len(words))
        )

    def _could_be_a_name(self, words: tuple[str, ...], names: Names) -> bool:
        if any(names.exact(words[:length]) for length in range(1, len(words))):
            return False
        if len(words) > 3 or self._is_grammar_word(words[0]) or self._is_grammar_word(words[-1]):
            return False
        return not any((word,) in self._grammar.keywords or word in QUALIFIERS for word in words)

    def _is_name(self, word: str) -> bool:
        return any(names.exact((word,)) for names in self._vocabulary.values())

    def _is_name_due(self, word: str, before: Terminals) -> bool:
        """Whether it is a name that could come next. `Two` names a battle only after BATTLE."""
        due = (declared for _, declared in self._grammar.expects_declared(before))
        return any(
            self._vocabulary[each].exact((word,)) for each in due if each in self._vocabulary
        )

    def _is_grammar_word(self, word: str) -> bool:
        return word in self._grammar.noise or (word,) in self._grammar.keywords


def _is_past_tense(typed: str, keyword: str) -> bool:
    """A line that says who "is besieged in York" is news, and no slip for BESIEGE."""
    stem = keyword.removesuffix("s").removesuffix("e")
    return typed == f"{stem}ed"


class TooTangled(Exception):
    """The words can be divided in more ways than are worth trying."""
