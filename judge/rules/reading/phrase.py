"""Reads one run of words as one order, or says what is wrong with it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from math import prod
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from judge.rules.orders import Entry, Illegal, Note, Problem, Reading, Unread
from judge.rules.reading.grammar import Clause, Grammar, is_told
from judge.rules.reading.look_alikes import LookAlikes
from judge.rules.reading.names import Fit
from judge.rules.reading.splits import (
    Piece,
    Split,
    Splitter,
    TooTangled,
    Vocabulary,
    cost,
    terminals_of,
)
from judge.rules.reading.words import DASH, QUALIFIERS, Word
from judge.rules.wording import listing

Built = Entry | tuple[Entry | Note, ...] | Problem
Build = Callable[[Clause], Built]

MAX_READINGS = 2000
_MOST_TERSE_WORDS = 4
_PROSE = {"was", "were", "are", "to", "of", "for", "with", "me", "us", "you", "your", "it", "this"}


class Slip(Note, frozen=True):
    """A mistake that was overlooked, which makes any other legal reading of the line likelier."""


class _Parse(Struct, frozen=True):
    split: Split
    values: tuple[str, ...]
    meaning: Clause | Problem
    corrections: tuple[str, ...]

    def built(self, build: Build) -> Built:
        if isinstance(self.meaning, Problem):
            return self.meaning
        try:
            return build(self.meaning)
        except Illegal as illegal:
            return illegal.problem


class _Rejected(NamedTuple):
    problem: Problem
    parse: _Parse


class Phrase:
    """It knows nothing of the position, so it can be kept, and read again with another `build`."""

    def __init__(
        self,
        grammar: Grammar,
        vocabulary: Vocabulary,
        line: str,
        words: Sequence[Word],
        look_alikes: LookAlikes | None = None,
    ) -> None:
        self._look_alikes = look_alikes
        self._grammar = grammar
        self._line = line
        self._words = words
        self._vocabulary = vocabulary
        self.typed = line[words[0].start : words[-1].end]

    def read(self, build: Build) -> Reading | None:
        """None if the words are not a line of the grammar, however they are split."""
        if not self._parses:
            return None
        legal: list[Reading] = []
        unlikely: list[Reading] = []
        problems: list[_Rejected] = []
        for parse in self._parses:
            built = parse.built(build)
            if isinstance(built, Problem):
                problems.append(_Rejected(built, parse))
                continue
            reading, is_unlikely = self._accepted(parse, built)
            rivals = unlikely if is_unlikely else legal
            if not rivals or all(reading.entries != other.entries for other in rivals):
                rivals.append(reading)
        legal = legal or unlikely
        if len(legal) == 1:
            return legal[0]
        if legal := [reading for reading in legal if reading.entries]:
            if len(legal) == 1:
                return legal[0]
            texts = listing((f'"{_text_of(reading.entries)}"' for reading in legal[:6]), "or")
            return Reading(self.typed, problem=Problem(f"This could mean {texts}. Which is it?"))
        return self._likeliest(problems)

    @property
    def clauses(self) -> list[Clause]:
        return [parse.meaning for parse in self._parses if isinstance(parse.meaning, Clause)]

    def read_with_unknown_name(self, build: Build) -> Reading | None:
        """The refusal of what would be a line of the grammar, if only its names existed."""
        splits = [
            split
            for split in self._splitter.complete(Fit.UNKNOWN)
            if cost(split) >= Fit.UNKNOWN and self._is_credible(split)
            if (
                self._is_told_in_earnest(split, build) if _is_told(split) else self._is_meant(split)
            )
        ]
        if not splits:
            return None
        split = min(splits, key=cost)
        stand_in = _with_any_names(split)
        if all(piece.values for piece in stand_in) and self._is_conversation(stand_in, build):
            return None
        unknown = next(piece for piece in split if piece.fit == Fit.UNKNOWN)
        assert unknown.names is not None
        reason = f'There is no {unknown.names.noun} called "{self._text(unknown)}".'
        if 0 < len(unknown.names.all) <= 12:
            reason += f" Write {listing(unknown.names.all, 'or')}."
        offered = tuple(
            replace(piece, values=tuple(piece.names.nearest(self._folded(piece))))
            if piece.names and piece.fit == Fit.UNKNOWN
            else piece
            for piece in split
        )
        # "The Elves" is no slip for Delve.
        is_another_kind = any(
            each.exact(self._folded(unknown)) for each in self._vocabulary.values()
        )
        suggestion = None if is_another_kind else self._first_legal(offered, build)
        return Reading(self.typed, problem=Unread(reason, suggestion, is_a_name=True))

    def read_as_failure(self, example: Callable[[], str], build: Build) -> Reading | None:
        """The refusal of words that start like an order. None if they are only chat."""
        every_beginning = list(self._splitter.beginnings(Fit.MISSPELT))
        beginnings = [
            (split, at)
            for split, at in every_beginning
            if (
                self._is_told_in_earnest(split, build)
                if _is_told(split)
                else self._starts_like_an_order(split)
            )
        ]
        if not beginnings:
            return None
        split, at = max(beginnings, key=lambda each: (each[0][-1].end, -cost(each[0]), each[1]))
        as_far = (other for other, _ in every_beginning if other and other[-1].end >= split[-1].end)
        if any(_is_told(other) and self._is_conversation(other, build) for other in as_far):
            return None
        if at == len(self._words):
            reason = "This stops before the order is complete."
        else:
            understood = self._line[self._words[0].start : self._words[split[-1].end - 1].end]
            rest = self._line[self._words[at].start : self._words[-1].end]
            reason = f'I follow "{understood}", but not "{rest}".'
        whole = self._grammar.is_complete(terminals_of(split)) and self._adds_nothing(at)
        if suggestion := self._first_legal(split, build) if whole else None:
            return Reading(self.typed, problem=Unread(reason, suggestion))
        return Reading(self.typed, problem=Unread(f"{reason} Orders look like {example()}."))

    @property
    def has_a_name(self) -> bool:
        folded = [word.folded for word in self._words]
        runs = [folded[at : at + length] for at in range(len(folded)) for length in (1, 2, 3)]
        return any(names.exact(run) for names in self._vocabulary.values() for run in runs)

    @property
    def _splitter(self) -> Splitter:
        return Splitter(self._grammar, self._vocabulary, self._words)

    @cached_property
    def _parses(self) -> list[_Parse]:
        """Those of the splits that fit best."""
        known = self._look_alikes
        splits = known.exact_splits(self._words) if known else self._splitter.complete(Fit.EXACT)
        if not splits:
            splits = list(filter(self._is_credible, self._splitter.complete(Fit.GUESSED)))
            cheapest = min(map(cost, splits), default=0)
            splits = [split for split in splits if cost(split) == cheapest]
        if sum(prod([len(piece.values) for piece in split]) for split in splits) > MAX_READINGS:
            raise TooTangled
        return [parse for split in splits for parse in self._parses_of(split)]

    def _likeliest(self, problems: list[_Rejected]) -> Reading:
        likely = [each for each in problems if not each.problem.unlikely] or problems
        problem, parse = likely[0]
        vague = [piece for piece in parse.split if len(piece.values) > 1]
        if not vague or all(other.problem == problem for other in likely):
            return Reading(self.typed, problem=problem, notes=parse.corrections)
        piece = vague[0] if problem.unlikely else vague[-1]
        doubt = f'"{self._text(piece)}" could be {listing(piece.values, "or")}, but none fits.'
        return Reading(self.typed, problem=Problem(f"{doubt} {problem.reason}"))

    def _parses_of(self, split: Split) -> Iterator[_Parse]:
        terminals = terminals_of(split)
        doubt = self._doubt(split)
        for values in islice(product(*(piece.values for piece in split)), MAX_READINGS):
            meaning = doubt or self._grammar.clause(terminals, values)
            yield _Parse(split, values, meaning, self._corrections(split, values))

    def _doubt(self, split: Split) -> Problem | None:
        for piece in split:
            if piece.names and len(piece.values) > 1 and piece.names.is_vague(self._folded(piece)):
                names = listing(piece.values, "or")
                return Problem(f'"{self._text(piece)}" could be {names}. Write the one you mean.')
        return None

    def _accepted(
        self, parse: _Parse, built: Entry | tuple[Entry | Note, ...]
    ) -> tuple[Reading, bool]:
        """The reading, and whether it is unlikely."""
        entries, notes, is_unlikely = [], parse.corrections, False
        for part in built if isinstance(built, tuple) else (built,):
            if isinstance(part, Note):
                notes += (part.text,)
                is_unlikely |= isinstance(part, Slip)
            else:
                entries.append(part)
        return Reading(self.typed, tuple(entries), None, notes), is_unlikely

    def _corrections(self, split: Split, values: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(
            f'I read "{self._text(piece)}" as {value if piece.names else value.upper()}.'
            for piece, value in zip(split, values, strict=True)
            if piece.fit >= Fit.MISSPELT
        )

    def _first_legal(self, split: Split, build: Build) -> str | None:
        for parse in self._parses_of(split):
            if not isinstance(built := parse.built(build), Problem):
                return _text_of(self._accepted(parse, built)[0].entries)
        return None

    def _is_credible(self, split: Split) -> bool:
        """Nearly any short word can be guessed into a name: "A bit late" is not a move."""
        if cost(split) < Fit.GUESSED:
            return True
        before = [self._words[p.start - 1].folded for p in split[1:] if p.fit == Fit.GUESSED]
        if _is_told(split) and {"the", "my", "our"}.intersection(before):
            # "I won the bet" says nothing of Belfast.
            return False
        return any(len(word) > 1 or not word.isalpha() for word in self._keywords(split)) or (
            len(self._keywords(split)) > 1
        )

    def _is_meant(self, split: Split) -> bool:
        """Whether words with an unknown name in them still look like an order."""
        first = split[0]
        shouts = any(self._is_shouted(piece) for piece in split)
        if first.fit == Fit.UNKNOWN and not (shouts or self._resembles_a_name(first)):
            return False
        return (
            any(piece.names and piece.fit <= Fit.MISSPELT for piece in split)
            or self._commands(first)
            or sum(len(word) > 2 or word == "-" for word in self._keywords(split)) >= 2
            or (self._keywords(split)[:2] == [self._text(first).lower(), "-"])
        )

    def _starts_like_an_order(self, split: Split) -> bool:
        if not split:
            return False
        named = any(piece.names and piece.fit <= Fit.MISSPELT for piece in split)
        is_counted = [piece.terminal for piece in split[1:2]] == ["NUMBER"]
        return (
            (named and bool(self._keywords(split)))
            or self._commands(split[0])
            or (is_counted and self._is_own_word(split[0]) and self._text(split[1]).isdigit())
        )

    def _is_told_in_earnest(self, split: Split, build: Build) -> bool:
        """Whether a faulty sentence such as `I beat Dave` would count, if it were mended."""
        unknown = [piece for piece in split if piece.fit == Fit.UNKNOWN]
        if unknown and any(word.folded == "." for word in self._words):
            return False
        if split[0] in unknown and not self._text(split[0]).istitle():
            return False
        is_pointed = any(
            piece.fit < Fit.GUESSED or self._text(piece).istitle() for piece in split if piece.names
        ) or not (split[0].names or is_told(split[0].terminal))
        if not is_pointed or not self._grammar.is_complete(terminals_of(split)):
            return False
        return not self._is_conversation(_with_any_names(split), build)

    def _is_conversation(self, split: Split, build: Build) -> bool:
        return self._grammar.is_complete(terminals_of(split)) and all(
            parse.built(build) == () for parse in self._parses_of(split)
        )

    def _adds_nothing(self, at: int) -> bool:
        """Whether the order before this word can be offered with no loss of what was typed."""
        rest = [word.folded for word in self._words[at:]]
        if len(rest) == 2 and rest[0] == DASH:
            # One step too many.
            return True
        return not any(
            word in QUALIFIERS
            or word == "but"
            or word.isdigit()
            or (word,) in self._grammar.keywords
            or any(names.exact((word,)) for names in self._vocabulary.values())
            or any(names.inexact((word,), False) for names in self._vocabulary.values())
            for word in rest
            if word not in self._grammar.noise
        )

    def _resembles_a_name(self, piece: Piece) -> bool:
        following = self._words[piece.end : piece.end + 1]
        before_a_mark = any(word.is_mark for word in following)
        return bool(before_a_mark and piece.names and piece.names.nearest(self._folded(piece)))

    def _commands(self, first: Piece) -> bool:
        """Whether a line's first keyword alone shows it to be an order.

        In lower case it must be the grammar's own word for the order, and no synonym, at the head
        of a terse line: `action bribe`, but not `place your bets` or `battle was fun`.
        """
        if first.names or first.fit != Fit.EXACT:
            return False
        is_own_word = len(first.values[0]) > 4 and self._is_own_word(first)
        words = [word.folded for word in self._words if not word.is_mark]
        is_prose = any(word in _PROSE or word in self._grammar.noise for word in words)
        is_terse = len(words) <= _MOST_TERSE_WORDS and not is_prose
        return self._is_shouted(first) or (is_own_word and is_terse)

    def _is_own_word(self, piece: Piece) -> bool:
        return piece.terminal.lower().rpartition("_")[2] == piece.values[0]

    def _is_shouted(self, piece: Piece) -> bool:
        text = self._text(piece)
        return piece.names is None and piece.fit == Fit.EXACT and len(text) > 3 and text.isupper()

    def _keywords(self, split: Split) -> list[str]:
        return [p.values[0] for p in split if p.names is None and p.fit == Fit.EXACT]

    def _folded(self, piece: Piece) -> list[str]:
        return [word.folded for word in self._words[piece.start : piece.end] if not word.is_mark]

    def _text(self, piece: Piece) -> str:
        return self._line[self._words[piece.start].start : self._words[piece.end - 1].end]


def _with_any_names(split: Split) -> Split:
    """The split with some real name, if there is one, in place of each that is unknown."""
    return tuple(
        replace(piece, values=piece.names.all[:1])
        if piece.names and piece.fit == Fit.UNKNOWN
        else piece
        for piece in split
    )


def _is_told(split: Split) -> bool:
    return any(is_told(piece.terminal) for piece in split)


def _text_of(entries: Sequence[Entry]) -> str:
    return "; ".join(entry.text for entry in entries)
