"""Finds which of a scenario's names some typed words could mean."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from judge.rules.reading.words import folded_words

_JOINERS = {"of", "and", "the"}


class Fit(IntEnum):
    """How well words fit a name. A reading's cost is the sum of these, and the cheapest wins."""

    EXACT = 0
    ABBREVIATED = 1
    MISSPELT = 100
    GUESSED = 10_000
    """A contraction (`lvp`), or an abbreviation with a slip in it."""
    UNKNOWN = 1_000_000


class Match(NamedTuple):
    fit: Fit
    names: tuple[str, ...]


class _Spelling(NamedTuple):
    name: str
    words: tuple[str, ...]
    letters: str
    has_marks: bool


class Names:
    """The names of one kind of thing, each with its aliases. `noun` is for error messages.

    Words that fit several names mean the one that makes a legal order. The aliases in `vague` are
    queried instead, whenever several names share them. `codes` are further words, each with the
    value that it stands for, which count only if typed exactly.
    """

    def __init__(
        self,
        noun: str,
        aliases: Mapping[str, Iterable[str]],
        vague: Iterable[str] = (),
        codes: Mapping[str, str] | None = None,
    ) -> None:
        self.noun = noun
        self._vague = {_spelling("", text).letters for text in vague}
        self.all = tuple(aliases)
        self._spellings = [
            spelling
            for name, others in aliases.items()
            for text in (name, *others)
            if (spelling := _spelling(name, text)).words
        ]
        self.longest = max((len(spelling.words) for spelling in self._spellings), default=0)
        self._exact: dict[str, dict[str, None]] = defaultdict(dict)
        self._by_initial: dict[str, list[_Spelling]] = defaultdict(list)
        for spelling in self._spellings:
            self._exact[spelling.letters][spelling.name] = None
            for initial in {word[0] for word in spelling.words}:
                self._by_initial[initial].append(spelling)
        for code, value in (codes or {}).items():
            self._exact[_spelling("", code).letters][value] = None
        self._beginnings = {each[:end] for each in self._exact for end in range(len(each))}
        self._as_spelt = {spelling.words for spelling in self._spellings}
        self._as_spelt |= {_spelling("", code).words for code in codes or ()}
        self.inexact = lru_cache(maxsize=4096)(self._inexact)

    def exact(self, words: Sequence[str]) -> tuple[str, ...]:
        return tuple(self._exact.get("".join(words), ()))

    def could_begin(self, words: Sequence[str]) -> bool:
        """Whether more words could make these an exact name."""
        return "".join(words) in self._beginnings

    def is_spelt(self, words: tuple[str, ...]) -> bool:
        """Whether some name has just these words, and not only the same letters."""
        return words in self._as_spelt

    def is_vague(self, words: Sequence[str]) -> bool:
        return "".join(words) in self._vague and len(self.exact(words)) > 1

    def find(self, text: str) -> str | None:
        """The name that the text spells exactly, apart from case, spaces and punctuation."""
        found = self.exact(_spelling("", text).words)
        return found[0] if len(found) == 1 else None

    def nearest(self, words: Sequence[str]) -> list[str]:
        """Names to offer in place of unknown words, the likeliest first."""
        typed = "".join(words)
        scores: dict[str, float] = {}
        for name, _, letters, _ in self._spellings:
            score = max(fuzz.ratio(typed, letters), fuzz.ratio(typed, letters[: len(typed)]))
            scores[name] = max(score, scores.get(name, 0))
        return sorted((name for name in scores if scores[name] >= 60), key=lambda n: -scores[n])[:8]

    def _inexact(self, words: tuple[str, ...], has_marks: bool) -> Match | None:
        typed = "".join(words)
        if any(character.isdigit() for character in typed):
            return None
        candidates = self._spellings if len(typed) >= 5 else self._by_initial.get(typed[0], [])
        fits: dict[Fit, dict[str, None]] = defaultdict(dict)
        for spelling in candidates:
            if (spelling.has_marks or not has_marks) and (fit := _fit(words, typed, spelling)):
                fits[fit][spelling.name] = None
        if not fits:
            return None
        best = min(fits)
        if best >= Fit.MISSPELT and _is_real_place(typed, or_its_start=best == Fit.GUESSED):
            return None
        return Match(best, tuple(fits[best]))


@lru_cache(maxsize=256)
def cached_names(
    noun: str, aliases: tuple[tuple[str, tuple[str, ...]], ...], vague: tuple[str, ...] = ()
) -> Names:
    """For names that change as a game goes on, and so cannot be kept with the scenario."""
    return Names(noun, dict(aliases), vague)


def is_misspelling(typed: str, word: str) -> bool:
    if len(typed) < 4:
        return False
    if typed[0] != word[0]:
        # Wessex is not Essex: a wrong first letter is forgiven only as a slip of the finger.
        return len(typed) == len(word) >= 5 and OSA.distance(typed, word) == 1
    return OSA.distance(typed, word, score_cutoff=2) <= (2 if len(word) >= 8 else 1)


@lru_cache(maxsize=16384)
def _spelling(name: str, text: str) -> _Spelling:
    words = folded_words(text)
    if len(words) > 1 and words[0] == "the":
        del words[0]
    return _Spelling(name, tuple(words), "".join(words), any(mark in text for mark in "-/("))


def _fit(words: tuple[str, ...], typed: str, spelling: _Spelling) -> Fit | None:
    if len(words) > len(spelling.words):
        return None
    word_by_word = _fit_word_by_word(words, spelling.words) if len(typed) >= 3 else None
    if word_by_word:
        return word_by_word
    if len(spelling.words) > 1 and typed == "".join(word[0] for word in spelling.words):
        return Fit.ABBREVIATED if len(typed) >= 3 else Fit.GUESSED
    if len(words) == 1 and len(typed) >= 3 and spelling.letters.startswith(typed):
        return Fit.ABBREVIATED
    if is_misspelling(typed, spelling.letters):
        return Fit.MISSPELT
    if len(words) == 1 and _is_guessable(typed, spelling.letters):
        return Fit.GUESSED
    return None


def _fit_word_by_word(typed: tuple[str, ...], name: tuple[str, ...]) -> Fit | None:
    """Each typed word starts, or misspells, one of the name's, in order. Others may be left out."""
    fit, at = Fit.ABBREVIATED, 0
    for index, word in enumerate(name):
        wanted = typed[at]
        # A name can go by a later word (`Uplands`), but not by a scrap of one.
        too_little = len(wanted) < 4 and (wanted != word or word in _JOINERS)
        if at == 0 and index > 0 and too_little:
            continue
        if word.startswith(wanted):
            at += 1
        elif len(word) >= 5 and is_misspelling(wanted, word):
            fit, at = Fit.MISSPELT, at + 1
        if at == len(typed):
            return fit
    return None


def _is_guessable(typed: str, letters: str) -> bool:
    if not 3 <= len(typed) <= 5 or typed[0] != letters[0]:
        return False
    if OSA.distance(typed, letters[: len(typed)]) == 1:
        return True
    remaining = iter(letters)
    return len(typed) <= 4 and all(letter in remaining for letter in typed)


def _is_real_place(typed: str, or_its_start: bool) -> bool:
    places = _real_places()
    return typed in places or (or_its_start and any(place.startswith(typed) for place in places))


@cache
def _real_places() -> frozenset[str]:
    lines = Path(__file__).with_name("real_places.txt").read_text("utf-8").splitlines()
    names = (name for line in lines if not line.startswith("#") for name in line.split(","))
    return frozenset(letters for name in names if (letters := _spelling("", name).letters))
