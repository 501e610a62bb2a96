"""Finds a letter's IF, ELSE IF, ELSE and ENDIF, and gives each line the condition over it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from judge.rules.armies.conditions.condition import Condition, denied, joined
from judge.rules.armies.conditions.sentences import (
    PLAN,
    THEN,
    Reader,
    branches_of,
    one_to_a_line,
    tried,
)
from judge.rules.armies.conditions.wording import DEEPEST, LONGEST, read_condition
from judge.rules.armies.holdings import Holdings
from judge.rules.orders import Illegal

_IF = re.compile(r"(?i)if\b *(.*?)(?:,? then)?[ ,:]*")
_ELSE = re.compile(
    r"(?i)(?:(?:else ?if|elif|elsif)\b *(.*?)(?:,? then)?|else|otherwise|if not)[ ,:]*"
)
_MOST_TRIED = 300
_ENDIF = re.compile(r"(?i)end[ -]?if\W*")


@dataclass
class Statement:
    """A line as it was typed. One that has no branches and no fault has no condition either."""

    typed: str
    branches: list[tuple[Condition, str]] = field(default_factory=list)
    fault: str = ""
    is_in_form: bool = True
    """Else it is a sentence, which may be talk after all."""


@dataclass
class _Block:
    earlier: list[Condition] = field(default_factory=list)
    own: Condition | None = None
    """None under ELSE."""


def statements(holdings: Holdings, seat: str, lines: Sequence[str]) -> list[Statement]:
    known: dict[str, Condition | str] = {}

    def read(text: str) -> Condition:
        if (text := text.strip(" ,:")) not in known and len(known) < _MOST_TRIED:
            try:
                known[text] = read_condition(holdings, seat, text)
            except Illegal as illegal:
                known[text] = str(illegal.reason)
        found = known.get(text, "This letter has too many conditions. Send the rest in another.")
        if isinstance(found, str):
            raise Illegal(found)
        return found

    return list(_Blocks(read).of(_with_ends(read, one_to_a_line(read, lines))))


def _with_ends(read: Reader, lines: list[str]) -> list[tuple[str, bool]]:
    """Each line, and whether it opens a block. Retreats and builds need no ENDIF after them."""
    heads = {n: m[1] for n, line in enumerate(lines) if (m := _IF.fullmatch(line))}
    heads = {n: text for n, text in heads.items() if not _ELSE.fullmatch(lines[n])}
    firm = {n for n, text in heads.items() if tried(read, text)}
    ends = sum(bool(_ENDIF.fullmatch(line)) for line in lines)
    if ends or any(line.startswith("ELSE") and _ELSE.fullmatch(line) for line in lines):
        bare = [n for n, text in heads.items() if n not in firm and not THEN.search(text)]
        unread = [
            n for n in heads if n not in firm and n not in bare and not branches_of(read, lines[n])
        ]
        firm |= {*bare, *unread[: max(0, ends - len(firm) - len(bare))]}
        return [(line, n in firm) for n, line in enumerate(lines)]
    found, is_open = [], False
    for n, line in enumerate(lines):
        if is_open and not (PLAN.match(line) or _ELSE.fullmatch(line)):
            found.append(("ENDIF", False))
            is_open = False
        has_plans = n in firm and any(map(PLAN.match, lines[n + 1 : n + 2]))
        found.append((line, has_plans or (n in firm and line.startswith("IF"))))
        is_open |= has_plans
    return found + [("ENDIF", False)] * is_open


class _Blocks:
    def __init__(self, read: Reader) -> None:
        self._read = read
        self._open: list[_Block] = []
        self._refused: tuple[Statement, int] | None = None
        """With how many blocks were open around the one at fault."""

    def of(self, lines: list[tuple[str, bool]]) -> Iterator[Statement]:
        for number, (line, opens) in enumerate(lines):
            if self._refused:
                self._refused[0].typed += f"\n{line}"
            if opens:
                self._open.append(_Block())
                yield from self._head(line, line[2:], _is_ended(lines[number:]))
            elif self._open and (other := _ELSE.fullmatch(line)):
                yield from self._head(line, other[1], True)
            elif self._open and _ENDIF.fullmatch(line):
                self._open.pop()
                is_over = self._refused and len(self._open) <= self._refused[1]
                self._refused = None if is_over else self._refused
            elif not self._refused:
                yield self._statement(line)

    def _head(self, line: str, text: str | None, is_ended: bool) -> Iterator[Statement]:
        block = self._open[-1]
        try:
            if not is_ended:
                raise Illegal("It has no ENDIF, so I cannot tell where it ends.")
            if len(self._open) > DEEPEST or (block.earlier and block.own is None):
                raise Illegal("It is nested too deep, or comes after an ELSE.")
            block.earlier += filter(None, [block.own])
            block.own = None if text is None else self._read(re.sub(r"(?i),? then\W*$", "", text))
        except Illegal as illegal:
            if not self._refused:
                fault = f"{illegal.reason} I have taken nothing that is under it."
                self._refused = Statement(line, fault=fault), len(self._open) - 1
                yield self._refused[0]

    def _statement(self, line: str) -> Statement:
        over = [c for b in self._open for c in (*map(denied, b.earlier), b.own) if c]
        is_in_form = bool(over or re.match(r"IF .* THEN ", line))
        own = branches_of(self._read, line)
        branches = [(joined("and", [*over, condition]), order) for condition, order in own]
        branches = branches or [(joined("and", over), line) for _ in over[:1]]
        if any(len(condition.text) > LONGEST for condition, _ in branches):
            return Statement(line, fault="The conditions over this are too long. Use fewer.")
        return Statement(line, branches, is_in_form=is_in_form)


def _is_ended(lines: list[tuple[str, bool]]) -> bool:
    depth = 0
    for line, opens in lines:
        depth += opens - bool(_ENDIF.fullmatch(line))
        if not depth:
            return True
    return False
