"""A sentence as words, each with all that it could be: a cue, a name or a number."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.rules.prose.lexicon import english, lexicon_of
from judge.rules.prose.shapes import NUMBER, Phrasebook, Spot
from judge.rules.reading.names import Fit, Names
from judge.rules.reading.numbers import NUMBER_WORDS
from judge.rules.reading.words import DASH, PRONOUNS, split_words

PREPOSITIONS = frozenset("to in on for of from with via by toward against or".split())
JOINERS = frozenset([",", "and", "then"])

_END = re.compile(
    r"(?<=[!?;])(?![!?)])\s*|(?<=\.)(?<!\b[SsMmFf]t\.)(?<!\b[A-Za-z]\.)\s+|(?<=\.\.\.)"
)
_DICTATED = re.compile(r"(?i) (comma|full stop|new line)\b")
_ENDINGS = {"nt": "not", "ll": "will", "re": "are", "ve": "have", "m": "am", "d": "would"}
_DENIED = "do does did is are was were have has had could would should must need".split()
_SUBJECTS = """he she that there what here who someone anyone somebody anybody nobody everyone
    whatever whoever whichever wherever""".split()
_CONTRACTED = {f"{verb}nt": (verb, "not") for verb in _DENIED}
_CONTRACTED |= {f"{who}s": (who, "is") for who in _SUBJECTS}
_CONTRACTED |= {
    "cant": ("can", "not"), "cannot": ("can", "not"), "wont": ("will", "not"),
    "shant": ("shall", "not"), "lets": ("let", "us"), "im": ("i", "am"), "ive": ("i", "have"),
    "ill": ("i", "will"), "id": ("i", "would"), "theyre": ("they", "are"),
}  # fmt: skip
_MARKS = {
    **dict.fromkeys(",:()/;", (",",)),
    **dict.fromkeys("&+", ("and",)),
    **dict.fromkeys("=.!", ("filler",)),
    DASH: ("to", ","),
}
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_NUMBERS = {word: n for n, word in enumerate([*NUMBER_WORDS, *_TEENS])} | {"couple": 2, "dozen": 12}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS, start=2)}
_TIMES = {"hundred": 100, "thousand": 1000, "k": 1000, "dozen": 12}
_FIGURE = re.compile(r"x?([0-9]{1,9})x?")
_RUN_ON = re.compile(r"([0-9]+)([a-z]{2,}|k)")
_PEOPLE = re.compile(r"(ans?|ish|ese|ists?|ks?|ts|ch)$")
_ORDINAL = ("st", "nd", "rd", "th")
# "Next round" is not "next", and then the "round" of "round the coast".
_NEVER_IDLE = ("later", "condition", "hedge", "negation", "offer", "vague")
_IDLE = ("filler", "then", "courtesy", "on", "in", "for", "to")
_COMPASS = ("north", "south", "east", "west")
_SHORT_SENTENCE = 40
_LONGEST_NAME = 7
_SPOT = "zq0zq"
"""The word of a token that stands for a `Spot`, which is like no other."""


class Token(NamedTuple):
    word: str
    start: int
    end: int
    is_possessive: bool = False
    spot: Spot | None = None


class Tag(NamedTuple):
    end: int
    label: str
    """A cue, or a kind of name."""
    values: tuple[str, ...] = ()
    """Empty for a cue."""
    cost: int = 0
    is_solid: bool = True
    """False for a name that is as likely an ordinary word."""
    correction: str = ""


def sentences_in(line: str) -> list[str]:
    line = _DICTATED.sub(lambda word: "," if word[1].lower() == "comma" else ".", line)
    return [text for part in _END.split(line) if (text := part.strip(" ;"))]


class Tagger:
    def __init__(self, book: Phrasebook, seats: Mapping[str, str], now: Collection[str]) -> None:
        """`seats` gives the cue for each seat's name, and `now` has phrases for the open phase."""
        words = [(cue, seat.lower()) for seat, cue in seats.items()]
        words += [
            (cue, f"{seat[:3].lower()} :") for seat, cue in seats.items() if seat[:3].isalpha()
        ]
        words += [(cue, f"for/in/this? {each}") for each in now for cue in ("now", "filler")]
        # The game's many words are kept apart from these few, so that they are compiled only once.
        self._lexicons = english(), lexicon_of(tuple(book.words.items())), lexicon_of(tuple(words))
        self._names, self._spots = book.names, book.spots
        self._peoples = {seat.lower()[:4]: (seat, cue) for seat, cue in seats.items() if seat[4:]}
        needed = {cue for shape in book.shapes for cue in re.split("[ |]", shape.needs)}
        allowed = {cue for shape in book.shapes for cue in shape.allows.split()}
        needed |= allowed & {"move", "attack", "retreat", "build", "support", "hold"}
        self.verbs = needed - PREPOSITIONS - {"", "if", "all", "both", "rest", "want", "battle"}
        """The cues that show which order is meant."""
        self.own = {
            (slot.kind, value)
            for shape in book.shapes
            for slot in shape.slots
            if slot.unsaid == "implied"
            for value in slot.among or ()
        }

    def tokens(self, text: str) -> list[Token]:
        spots = self._spots(text) if self._spots else ()
        kept = [t for t in _tokens(text) if not any(s.start <= t.start < s.end for s in spots)]
        kept += [Token(_SPOT, spot.start, spot.end, spot=spot) for spot in spots]
        return sorted(kept, key=lambda token: token.start) if spots else kept

    def tags(self, text: str, tokens: Sequence[Token]) -> list[list[Tag]]:
        words = [token.word for token in tokens]
        cues = [self._cues(words, at) for at in range(len(words))]
        known = [any(tag.end == at + 1 for tag in tags) for at, tags in enumerate(cues)]
        found = []
        for at, token in enumerate(tokens):
            if spot := token.spot:
                found.append([Tag(at + 1, spot.kind or "filler", (spot.value,) * bool(spot.kind))])
                continue
            is_capital = text[token.start].isupper()
            names = [
                tag
                for kind, each in self._names.items()
                for tag in _names(kind, each, tokens, at, known, is_capital)
            ]
            if any(not tag.cost and tag.end == at + 1 for tag in names):
                names = [tag for tag in names if tag.cost < Fit.MISSPELT or tag.end > at + 1]
            is_initial = len(token.word) == 1 and token.word != "i"
            is_marked = at > 0 or (is_initial and _is_capital(text, tokens[1:2]))
            exact = [tag for tag in names if not tag.cost and (tag.is_solid or is_initial)]
            # Each word of "I Corps" could be passed over, but together they cannot.
            is_long = any(tag.end > at + 1 for tag in exact)
            if is_long or (is_capital and is_marked and exact):
                cues[at] = [t for t in cues[at] if t.label != "filler" or t.end > at + 1]
            found.append([*cues[at], *names, *_numbers(words, at)] or self._slips(token, at))
        return found

    def _cues(self, words: Sequence[str], at: int) -> list[Tag]:
        """The longest phrase hides the others, unless it is filler: "going to" may be a move."""
        found = {each for lexicon in self._lexicons for each in lexicon.cues(words, at)}
        found |= {(at + 1, cue) for cue in _MARKS.get(words[at], ())}
        if any(end == at + 1 and cue == words[at] for end, cue in found if cue in self.verbs):
            found.discard((at + 1, "filler"))
        if words[at] in _COMPASS and words[at - 1 : at] == ["the"]:
            # "Marches north to York" says no more than "to York", but "guards the north" does.
            found.discard((at + 1, "filler"))
        hiding = self.verbs | {"excuse", "hearsay", "courtesy", "negation", "correction"}
        longest = max((end for end, cue in found if cue in hiding), default=0)
        if any(cue in _NEVER_IDLE and end > at + 1 for end, cue in found):
            stop = max(end for end, cue in found if cue in _NEVER_IDLE)
            found = {(end, cue) for end, cue in found if end >= stop or cue not in _IDLE}
        return [
            Tag(end, cue) for end, cue in sorted(found) if end >= longest or cue not in self.verbs
        ]

    def _slips(self, token: Token, at: int) -> list[Tag]:
        if token.word[:4] in self._peoples and _PEOPLE.search(token.word):
            seat, cue = self._peoples[token.word[:4]]
            found = {kind: names.exact((seat.lower(),)) for kind, names in self._names.items()}
            return [
                Tag(at + 1, cue),
                *(Tag(at + 1, k, v) for k, v in found.items() if v and k in ("side", "power")),
            ]
        return [
            Tag(at + 1, cue, cost=Fit.MISSPELT, is_solid=False, correction=word)
            for lexicon in self._lexicons
            for word, cue in lexicon.misspelt(token.word)
            if cue in self.verbs
        ]


class Sentence:
    def __init__(self, text: str, tagger: Tagger) -> None:
        self.text = text
        self.tokens = tagger.tokens(text)
        while self.tokens and self.tokens[-1].word in (".", "?"):
            self.tokens.pop()
        self.tags = tagger.tags(text, self.tokens)
        self.is_question = "?" in text[self.tokens[-1].end :] if self.tokens else False
        self._tagger = tagger
        self._phrases: dict[tuple[int, int], list[Phrase]] = {}

    def __len__(self) -> int:
        return len(self.tokens)

    def typed(self, start: int, end: int) -> str:
        text = self.text[self.tokens[start].start : self.tokens[end - 1].end]
        is_closed = end < len(self) and self.tokens[end].word == ")"
        return text + ")" * (is_closed and text.count("(") > text.count(")"))

    def starts_a_phrase(self, at: int) -> bool:
        return not any(tag.end > at for tags in self.tags[max(0, at - 5) : at] for tag in tags)

    def cue_ends(self, at: int, *cues: str) -> int:
        """Where the longest phrase for one of these cues ends, if one starts here. Else 0."""
        tags = self.tags[at] if at < len(self) else ()
        return max((tag.end for tag in tags if tag.label in cues and not tag.values), default=0)

    def phrases(self, start: int = 0, end: int | None = None) -> list["Phrase"]:
        """The plainest division of these words, each part with all that it could be."""
        span = start, len(self) if end is None else end
        if span not in self._phrases:
            self._phrases[span] = list(self._divided(*span))
        return self._phrases[span]

    def _divided(self, at: int, end: int) -> Iterator["Phrase"]:
        while at < end:
            tags = [tag for tag in self.tags[at] if tag.end <= end and tag.is_solid]
            stop = max((tag.end for tag in tags), default=at + 1)
            longest = [tag for tag in tags if tag.end == stop]
            labels = {tag.label for tag in longest if not tag.values}
            names = tuple((t.label, v) for t in longest for v in t.values if t.label != NUMBER)
            is_idle = labels <= {"filler", "want"}
            labels |= {"future" for tag in tags if tag.label == "future" and is_idle}
            labels |= {"verb"} if labels & self._tagger.verbs else set()
            labels |= {NUMBER for tag in longest if tag.label == NUMBER}
            labels |= {"name"} if names else set()
            labels |= {"own"} if self._tagger.own.intersection(names) else set()
            yield Phrase(at, stop, self.tokens[at].word, frozenset(labels), names)
            at = stop


class Phrase(NamedTuple):
    start: int
    end: int
    word: str
    """Its first."""
    labels: frozenset[str]
    """Its cues, and "verb", "number", "name" or "own". None if it is unknown."""
    names: tuple[tuple[str, str], ...]

    def has(self, *labels: str) -> bool:
        return not self.labels.isdisjoint(labels)


def _tokens(text: str) -> Iterator[Token]:
    for word in split_words(text):
        stem, mark, ending = re.sub("[’‘`´ʼ]", "'", text[word.start : word.end]).rpartition("'")
        ending = ending.lower()
        parts: tuple[str, ...] = _CONTRACTED.get(word.folded, (word.folded,))
        if mark and len(parts) == 1 and ending in _ENDINGS:
            parts = word.folded.removesuffix(ending), _ENDINGS[ending]
        elif mark and (stem.lower(), ending) == ("it", "s"):
            parts = "it", "is"
        elif (run_on := _RUN_ON.fullmatch(word.folded)) and run_on[2] not in _ORDINAL:
            parts = run_on.groups()
        for part in parts:
            yield Token(
                part, word.start, word.end, bool(mark) and ending == "s" and len(parts) == 1
            )


def _is_capital(text: str, tokens: Sequence[Token]) -> bool:
    return any(text[token.start].isupper() for token in tokens)


def _numbers(words: Sequence[str], at: int) -> list[Tag]:
    """Such as "x3", "12k", "fifty nine" and "six hundred"."""
    first, second, third = [*words[at : at + 3], "", ""][:3]
    figure = _FIGURE.fullmatch(first)
    number, end = int(figure[1]) if figure else _NUMBERS.get(first), at + 1
    if first in ("a", "an") and second in _TIMES:
        number = 1
    if number is None:
        return []
    ones = _NUMBERS.get(third if second == DASH else second, 0)
    if first in _TENS and 0 < ones < 10:
        number, end = number + ones, end + 1 + (second == DASH)
    elif second in _TIMES:
        number, end = number * _TIMES[second], end + 1
    return [Tag(end, NUMBER, (str(number),))]


def _names(
    kind: str, names: Names, tokens: Sequence[Token], at: int, known: list[bool], is_capital: bool
) -> Iterator[Tag]:
    """`known` says which words are everyday English, and so no slip for a name."""
    run: tuple[str, ...] = ()
    has_marks = False
    # Slips in names of several words are slow to look for.
    longest_slip = names.longest if len(tokens) <= _SHORT_SENTENCE else 1
    for end, token in enumerate(tokens[at : at + _LONGEST_NAME], start=at + 1):
        if not token.word[0].isalnum():
            if not run or token.word not in (DASH, ".", "/"):
                return
            has_marks |= token.word != "."
            continue
        run += (token.word,)
        bare = (*run[:-1], token.word[:-1]) if token.is_possessive or len(token.word) > 4 else run
        exact = next((w for w in (run, bare) if names.exact(w)), None)
        if exact and (len(run) == 1 or names.is_spelt(exact) or not all(known[at:end])):
            is_short = len(run[0]) < 4 and run[0].title() not in names.all
            is_word = len(run) == 1 and (known[at] or is_short) and run[0].isalpha()
            is_pronoun = run[0] in PRONOUNS and (kind == "side" or not run[1:])
            is_solid = not is_pronoun and (not is_word or (is_capital and len(run[0]) > 1))
            # `Swe - Den` is two names, and not Sweden.
            if names.is_spelt(exact) or not has_marks:
                yield Tag(end, kind, names.exact(exact), int(exact != run), is_solid)
        elif len(run) <= longest_slip and not (all(known[at:end]) or known[end - 1]):
            match = None if known[at] and not is_capital else names.inexact(run, has_marks)
            if match and match.fit <= (Fit.GUESSED if is_capital and at else Fit.MISSPELT):
                is_solid = is_capital and match.fit < Fit.GUESSED and len("".join(run)) > 3
                yield Tag(end, kind, match.names, match.fit, is_solid)
        if len(run) >= names.longest and not names.could_begin(run):
            return
