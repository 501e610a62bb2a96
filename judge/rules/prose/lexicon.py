"""Finds the cues that a run of words gives."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

from judge.rules.reading.names import is_misspelling
from judge.rules.reading.words import split_words

_ARTICLES = frozenset(["the", "a", "an", "my", "our", "his", "their", "its"])
_WITHIN_A_PHRASE = _ARTICLES | {"it", "him", "them"}
_SHORT_VERBS = ("go", "do", "be")
_IRREGULAR = {"does": "do", "has": "have", "lying": "lie"}
# Each only looks like a form of another word.
_UNINFLECTED = frozenset(
    "this thing evening morning nothing news its his yes besides losses forces means unless "
    "as us".split()
)


class _Node:
    def __init__(self) -> None:
        self.cues: set[str] = set()
        self.onward: dict[str, _Node] = defaultdict(_Node)


class Lexicon:
    def __init__(self, words: Sequence[tuple[str, str]]) -> None:
        self._root = _Node()
        self.labels = [cue for cue, _ in words]
        for cue, phrases in words:
            for phrase in _expanded(phrases):
                node = self._root
                for word in phrase:
                    node = node.onward[word]
                node.cues.add(cue)

    def cues(self, words: Sequence[str], start: int) -> Iterator[tuple[int, str]]:
        """Each cue that a phrase from `start` gives, and where that phrase ends."""
        nodes = [self._root]
        for at in range(start, len(words)):
            found = [n.onward[b] for n in nodes for b in _bases(words[at]) if b in n.onward]
            yield from ((at + 1, cue) for node in found for cue in node.cues)
            nodes = found + nodes * (at > start and words[at] in _WITHIN_A_PHRASE)
            if not nodes:
                return

    def misspelt(self, typed: str) -> Iterator[tuple[str, str]]:
        """Each long word of which this may be a slip, with a cue that it gives."""
        if typed.endswith(("ed", "ly", "er")):
            return
        for word, node in self._root.onward.items():
            is_near = len(word) >= 6 and word[0] == typed[0]
            if is_near and any(is_misspelling(base, word) for base in _bases(typed)):
                yield from ((word, cue) for cue in sorted(node.cues))


@lru_cache(maxsize=32)
def lexicon_of(words: tuple[tuple[str, str], ...]) -> Lexicon:
    return Lexicon(words)


@cache
def english() -> Lexicon:
    text = Path(__file__).with_name("english.toml").read_text("utf-8")
    return Lexicon(list(tomllib.loads(text).items()))


def _expanded(phrases: str) -> Iterator[tuple[str, ...]]:
    for phrase in filter(str.strip, phrases.split(",")):
        choices = [
            [*part.removesuffix("?").split("/"), *[""] * part.endswith("?")]
            for part in phrase.split()
        ]
        for words in product(*choices):
            text = " ".join(filter(None, words))
            is_plain = re.fullmatch("[a-z ]*", text)
            folded = text.split() if is_plain else [word.folded for word in split_words(text)]
            yield (
                folded[0],
                *(w for w in folded[1:-1] if w not in _ARTICLES),
                *folded[1:][-1:],
            )


@lru_cache(maxsize=4096)
def _bases(word: str) -> tuple[str, ...]:
    """The word, and those of which it may be a form. The past tense is none: it tells news."""
    if word in _UNINFLECTED:
        return (word,)
    if word in _IRREGULAR:
        return word, _IRREGULAR[word]
    stems = []
    if word.endswith("ing"):
        stems = [word[:-3], f"{word[:-3]}e", word[:-4] if word[-4:-3] == word[-5:-4] else ""]
    elif word.endswith("s") and not word.endswith("ss"):
        is_long = re.search("(ch|sh|ss|x|o)es$", word)
        stems = [word[:-1], word[:-2] if is_long else "", re.sub("ies$", "y", word)]
    return (word, *(s for s in stems if s != word and (len(s) > 2 or s in _SHORT_VERBS)))
