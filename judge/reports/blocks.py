"""A mail's text as paragraphs of rows, for `blocks.html` to dress.

Where a template marks no structure, as older ones do not, it is told from the shape of the text.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from judge.mail_types import ECHO_PREFIX
from judge.reports.structure import Piece, pieces, without_asides

_BULLET = "- "
_HEX = re.compile(r"[0-9a-f]{64}")

Kind = Literal["marker", "heading", "subheading", "echo", "table", "hex", "text", "html", "maps"]


class Row(NamedTuple):
    kind: Kind
    text: str


def paragraphs(text: str) -> list[str]:
    shown = without_asides(text).strip("\n")
    return [each for each in shown.split("\n\n") if each.strip("\n")]


def rows_of(paragraph: str, html_of: Callable[[Piece], str]) -> list[Row]:
    parts = list(pieces(paragraph))
    return [row for part in parts for row in _rows(part, html_of, is_alone=len(parts) == 1)]


def _rows(part: str | Piece, html_of: Callable[[Piece], str], *, is_alone: bool) -> Iterator[Row]:
    if isinstance(part, str):
        lines = part.strip("\n").split("\n")
        filled = (at for at, line in enumerate(lines) if line)
        for is_a_list, run in groupby(filled, key=lambda at: lines[at].startswith(_BULLET)):
            if is_a_list:
                items = [[lines[at].removeprefix(_BULLET)] for at in run]
                yield Row("html", html_of(Piece("bullets", items)))
            else:
                yield from (_row(lines, at, is_alone) for at in run)
    elif part.kind == "heading":
        yield Row("heading", part.rows[0][0].upper())
    elif part.kind == "subheading":
        yield Row("subheading", part.rows[0][0])
    elif part.kind == "maps":
        yield Row("maps", "")
    else:
        yield Row("html", html_of(part))


def _row(lines: list[str], index: int, is_alone: bool) -> Row:
    line = lines[index]
    if line.startswith("## "):
        return Row("marker", line)
    if "  " in line.lstrip():
        return Row("table", line)
    if line.startswith(ECHO_PREFIX):
        return Row("echo", line.removeprefix(ECHO_PREFIX))
    if _HEX.fullmatch(line):
        return Row("hex", line)
    if is_alone and len(lines) == 1 and line.isupper():
        return Row("heading", line)
    # A form's first line has no full stop either, but nor has the one after it.
    introduces = index == 0 and any(
        following.startswith(ECHO_PREFIX) or following.endswith(".") for following in lines[1:2]
    )
    is_title = introduces and len(line) < 60 and line[-1] not in ".:?!" and line[0] != "#"
    return Row("subheading" if is_title else "text", line)
