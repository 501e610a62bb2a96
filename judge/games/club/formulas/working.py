"""A formula with its figures filled in."""

from collections.abc import Iterator, Mapping
from typing import Any

from judge.games.club.formulas.formula import Formula
from judge.games.club.formulas.syntax import Node, called, parts, source_of
from judge.games.club.values import shown

Working = tuple[tuple[str, str], ...]
"""Pieces of text, each with the part of the formula that gave it, if it is a figure."""

SIGNS = {"*": "×", "/": "÷", "-": "−", ">=": "≥", "<=": "≤", "<>": "≠", "!=": "≠", "==": "="}
_CONSTANTS = ("yes", "no", "true", "false", "nobody", "nowhere", "none")
# What stands before, between and after the arguments.
_SHOWN_WHOLE = {
    "MIN": ("the least of [", "; ", "]"),
    "MAX": ("the greatest of [", "; ", "]"),
    "SUM": ("(", " + ", ")"),
    "ROUND": ("[", ", to places: ", ", rounded]"),
    "ROUNDDOWN": ("[", ", to places: ", ", rounded down]"),
    "ROUNDUP": ("[", ", to places: ", ", rounded up]"),
    **dict.fromkeys(["INT", "FLOOR"], ("[", ", in steps of ", ", rounded down]")),
    "CEILING": ("[", ", in steps of ", ", rounded up]"),
    "SQRT": ("the root of [", "", "]"),
}


def working_of(formula: Formula, notes: Mapping[int, Any]) -> Working:
    """Empty for a plain number, which needs none."""
    if formula.tree.data in ("number", "text") or formula.source.lower() in _CONSTANTS:
        return ()
    pieces = tuple(_Writer(formula.source, notes).pieces(formula.tree))
    return pieces if pieces[1:] or pieces[0][1] else ()


class _Writer:
    def __init__(self, source: str, notes: Mapping[int, Any]) -> None:
        self._source, self._notes = source, notes

    def pieces(self, node: Node) -> Iterator[tuple[str, str]]:
        if node.data in ("number", "text") or id(node) not in self._notes:
            typed = source_of(node, self._source)
            yield shown(int(typed)) if typed.isdigit() else typed, ""
        elif node.data == "arithmetic" and self._adds_nothing(*parts(node)[1:]):
            yield from self.pieces(parts(node)[0])
        elif node.data in ("arithmetic", "compare"):
            left, sign, right = parts(node)
            yield from self._joined([left, right], f" {SIGNS.get(sign, sign)} ")
        elif node.data in ("and", "or"):
            reached = [each for each in parts(node) if id(each) in self._notes]
            yield from self._joined(reached, f" {node.data} ")
        elif node.data == "brackets":
            yield from self._joined(parts(node), "", "(", ")")
        elif node.data == "percent":
            yield from self._joined(parts(node), "", "", "%")
        elif node.data == "signed":
            yield from self._joined(parts(node)[1:], "", SIGNS.get(parts(node)[0], ""))
        elif node.data == "call":
            yield from self._call(node)
        else:
            yield self._figure(node)

    def _adds_nothing(self, sign: str, node: Node) -> bool:
        """Whether it is a bonus that does not apply."""
        is_a_choice = node.data == "call" and called(node)[0] == "IF"
        return sign in "+-" and is_a_choice and self._notes.get(id(node)) == 0

    def _call(self, node: Node) -> Iterator[tuple[str, str]]:
        name, arguments = called(node)
        has_a_list = any(type(self._notes.get(id(each))) is tuple for each in arguments)
        if name in _SHOWN_WHOLE and not has_a_list:
            before, between, after = _SHOWN_WHOLE[name]
            yield from self._joined(arguments, between, before, after)
        elif name == "IF" and arguments[2:]:
            holds = self._notes.get(id(arguments[0]))
            chosen, test = arguments[1 if holds else 2], source_of(arguments[0], self._source)
            if chosen.data == "number":
                yield shown(self._notes[id(node)]), f"?{test}" if holds else f"?not ({test})"
            else:
                is_long = chosen.data == "arithmetic"
                yield from self._joined([chosen], "", "(" * is_long, ")" * is_long)
        else:
            yield self._figure(node)

    def _figure(self, node: Node) -> tuple[str, str]:
        return shown(self._notes[id(node)]), source_of(node, self._source)

    def _joined(
        self, nodes: list[Node], between: str, before: str = "", after: str = ""
    ) -> Iterator[tuple[str, str]]:
        for number, node in enumerate(nodes):
            if lead := between if number else before:
                yield lead, ""
            yield from self.pieces(node)
        if after:
            yield after, ""
