"""Parses a formula."""

import re
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from judge.games.club.values import number_in
from judge.resources import shipped
from judge.rules.reading.lalr import lalr

LONGEST = 1000
DEEPEST = 40
"""Brackets, functions and signs, one within another."""

Node = Tree[Token]

_AS_TYPED = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "×": "*", "÷": "/", "−": "-", "–": "-"}
    | {"≥": ">=", "≤": "<=", "≠": "<>"}
)


class Unsound(Exception):
    """A formula or an effect cannot be read. The message is a sentence or two, with the cure."""


def tidied(text: str) -> str:
    text = " ".join(text.translate(_AS_TYPED).split()).removeprefix("=").strip()
    return text.replace(",", "") if "," in text[-4:-3] and number_in(text) is not None else text


@lru_cache(maxsize=2048)
def parsed(source: str) -> Node:
    if len(source) > LONGEST:
        raise Unsound(f"A formula may have {LONGEST:,} characters. Give a part of it a counter.")
    try:
        tree: Node = _parser().parse(source)
    except UnexpectedInput as error:
        raise Unsound(_complaint(source, error)) from None
    level = [tree]
    for _ in range(DEEPEST):
        level = [child for node in level for child in node.children if isinstance(child, Tree)]
    if level:
        raise Unsound(f"Its parts may be nested {DEEPEST} deep. Give one of them a counter.")
    return tree


def parts(node: Node) -> list[Any]:
    return node.children


def source_of(node: Node, source: str) -> str:
    return source[node.meta.start_pos : node.meta.end_pos]


def called(node: Node) -> tuple[str, list[Node]]:
    function, *arguments = parts(node)
    return str(function.children[0]).upper(), arguments


def masked(text: str) -> str:
    """With whatever is in quotes or brackets blotted out, so that its words are not found."""
    text = re.sub(r"""(?<!\w)'(?:[^']|'(?=\w))*'|"[^"]*\"""", lambda q: "_" * len(q[0]), text)
    depths = accumulate((each in "([") - (each in ")]") for each in text)
    return "".join("_" if depth > 0 else each for each, depth in zip(text, depths, strict=True))


def _complaint(source: str, error: UnexpectedInput) -> str:
    if source.count("(") != source.count(")"):
        return "Its brackets do not match. Add or remove one."
    if getattr(getattr(error, "token", None), "type", "") == "$END":
        return "It stops too soon. Finish it."
    at = error.pos_in_stream or 0
    cure = "Put a name with spaces in 'quotes', and one of + - * / between two numbers."
    if re.match(r",[0-9]{3}", source[at:]):
        cure = "Write thousands without a comma."
    return f'I follow it as far as "{source[at : at + 20]}". {cure}'


@cache
def _parser() -> Lark:
    text = (shipped("grammars") / "club-formula.lark").read_text("utf-8")
    return lalr(text, start="formula", propagate_positions=True)
