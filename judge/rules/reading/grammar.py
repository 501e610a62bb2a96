"""A game's Lark grammar, asked about sequences of terminals instead of text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from lark import Token, Tree, UnexpectedToken
from lark.parsers.lalr_interactive_parser import InteractiveParser
from msgspec import Struct

from judge.resources import shipped
from judge.rules.reading.lalr import lalr
from judge.rules.reading.words import split_words

Terminals = tuple[str, ...]


class Leaf(Struct, frozen=True):
    terminal: str
    value: str


class Clause(Struct, frozen=True, cache_hash=True):
    """A node of a parsed line. Its methods look only at its own parts, not inside them."""

    rule: str
    parts: "tuple[Clause | Leaf, ...]"

    def all(self, terminal: str) -> list[str]:
        return [p.value for p in self.parts if isinstance(p, Leaf) and p.terminal == terminal]

    def find(self, terminal: str) -> str | None:
        return next(iter(self.all(terminal)), None)

    def get(self, terminal: str) -> str:
        return self.all(terminal)[0]

    def has(self, terminal: str) -> bool:
        return bool(self.all(terminal))

    def children(self, *rules: str) -> "list[Clause]":
        """The parts that are clauses of one of these rules, or of any if none is named."""
        return [p for p in self.parts if isinstance(p, Clause) and (not rules or p.rule in rules)]

    def child(self, *rules: str) -> "Clause | None":
        return next(iter(self.children(*rules)), None)

    def need(self, *rules: str) -> "Clause":
        return self.children(*rules)[0]


class Grammar:
    """Keywords are terminals made of alternative strings. Names and numbers are `%declare`d."""

    def __init__(self, path: Path, more: str = "") -> None:
        self._lark = lalr(
            f"{path.read_text('utf-8')}\n{more}\n",
            source_path=str(path),
            lexer="basic",
            maybe_placeholders=False,
            # So that a club's own grammar, wherever it lies, can import from common.lark.
            import_paths=[str(shipped("grammars"))],
        )
        self.keywords: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self.noise: set[str] = set()
        self._defined = {terminal.name for terminal in self._lark.terminals}
        for terminal in self._lark.terminals:
            for words in _alternatives(terminal.pattern.to_regexp()):
                if terminal.name in self._lark.lexer_conf.ignore:
                    self.noise.update(words)
                else:
                    self.keywords[words].append(terminal.name)
        shortest_first = sorted(filter(None, self.keywords), key=len)
        self.words = {word for words in self.keywords for word in words} | self.noise
        self.long_keywords: dict[str, list[str]] = defaultdict(list)
        """By their first letter, the single words whose misspellings can be corrected."""
        for words in self.keywords:
            if len(words) == 1 and len(words[0]) >= 5:
                self.long_keywords[words[0][0]].append(words[0])
        self.longest_keyword_from = {words[0]: len(words) for words in shortest_first}
        # A line's shape depends only on its terminals, and few sequences of them ever occur.
        self.expects = lru_cache(maxsize=8192)(self._expects)
        self.expects_declared = lru_cache(maxsize=8192)(self._expects_declared)
        self._shape = lru_cache(maxsize=8192)(self._parse)

    def is_complete(self, terminals: Terminals) -> bool:
        return self._shape(terminals) is not None

    def clause(self, terminals: Terminals, values: Sequence[str]) -> Clause:
        shape = self._shape(terminals)
        assert shape is not None
        return _fill(shape, values)

    def _fed(self, terminals: Terminals) -> InteractiveParser:
        parser = self._lark.parse_interactive("")
        for index, terminal in enumerate(terminals):
            parser.feed_token(Token(terminal, str(index)))
        return parser

    def _expects(self, terminals: Terminals) -> dict[str, str]:
        """What may come next, by its name here and as declared. Empty if no line starts so."""
        try:
            symbols = self._fed(terminals).choices()  # type: ignore[no-untyped-call]
        except UnexpectedToken:
            return {}
        return {name: _unprefixed(name) for name in sorted(symbols) if _unprefixed(name).isupper()}

    def _expects_declared(self, terminals: Terminals) -> list[tuple[str, str]]:
        """As `expects`, less the keywords."""
        return [pair for pair in self.expects(terminals).items() if pair[0] not in self._defined]

    def _parse(self, terminals: Terminals) -> Tree[Token] | None:
        try:
            tree: Tree[Token] = self._fed(terminals).feed_token(Token("$END", ""))
        except UnexpectedToken:
            return None
        return tree


def is_told(terminal: str) -> bool:
    """Whether a keyword belongs to a sentence that is as often conversation as a report."""
    return "TOLD_" in terminal


def _fill(shape: Tree[Token], values: Sequence[str]) -> Clause:
    return Clause(
        _unprefixed(shape.data),
        tuple(
            [
                _leaf(part.type, values[int(part)])
                if isinstance(part, Token)
                else _fill(part, values)
                for part in shape.children
            ]
        ),
    )


@lru_cache(maxsize=4096)
def _leaf(terminal: str, value: str) -> Leaf:
    return Leaf(_unprefixed(terminal), value)


@lru_cache(maxsize=1024)
def _unprefixed(name: str) -> str:
    """Lark calls what an imported rule depends on `common__NAME`."""
    return str(name).rpartition("__")[2]


def _alternatives(regexp: str) -> list[tuple[str, ...]]:
    """The strings of `"a" | "b"`, which Lark has compiled to `(?:a|b)`, each as its words."""
    ungrouped = re.sub(r"(?<!\\)(?:\(\?:|\))", "", regexp)
    strings = (re.sub(r"\\(.)", r"\1", each) for each in re.split(r"(?<!\\)\|", ungrouped))
    return [tuple(word.folded for word in split_words(string)) for string in strings]
