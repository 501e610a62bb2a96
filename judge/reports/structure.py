"""Headings, lists, tables and buttons, which a template puts among its text.

Each is kept in the text between control characters, which no letter can hold. A mail's plain text
and its HTML are both made from that, and have the same words but for the buttons.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from judge.mail_types import ECHO_PREFIX

BLANK = "__"

_START, _END, _ROW, _CELL, _BREAK = "\x02", "\x03", "\x04", "\x05", "\x06"
_PIECE = re.compile(f"{_START}([^{_START}{_END}]*){_END}\n?")
_MARKS = re.compile(f"[{_START}-{_BREAK}]")
_WIDEST_IN_COLUMNS = 72
_FIGURE = re.compile(r"[-+−]?[0-9][0-9,.]*%?|-")


class Piece(NamedTuple):
    kind: str
    rows: Sequence[Sequence[str]]

    @property
    def marked(self) -> str:
        rows = (_CELL.join(cell.replace("\n", _BREAK) for cell in row) for row in self.rows)
        return f"{_START}{_ROW.join([self.kind, *rows])}{_END}"

    @property
    def figure_columns(self) -> set[int]:
        columns = enumerate(zip(*self.rows[1:], strict=False))
        return {at for at, cells in columns if at and all(map(_FIGURE.fullmatch, cells))}


def _piece(kind: str, rows: Iterable[Iterable[object]]) -> str:
    cells = [[_MARKS.sub("", plain_text(str(cell))).strip() for cell in row] for row in rows]
    return Piece(kind, cells).marked if cells else ""


def heading(text: str) -> str:
    return _piece("heading", [[text]])


def subheading(text: str) -> str:
    return _piece("subheading", [[text]])


def bullets(items: Iterable[object]) -> str:
    return _piece("bullets", ([item] for item in items))


def table(titles: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """With no rows it is left out. Its titles may be none."""
    body = [["-" if cell is None or not str(cell).strip() else cell for cell in r] for r in rows]
    width = max(map(len, [titles, *body]))
    padded = [[*row, *["-"] * (width - len(row))] for row in body]
    return _piece("table", [[*titles, *[""] * (width - len(titles))], *padded]) if body else ""


def form_table(rows: Iterable[Sequence[object]]) -> str:
    """Each row reads as a line behind a bar, so that one filled in inside a quote is noticed."""
    return _piece("form", rows)


def notice(text: str) -> str:
    """What the reader must not miss."""
    return _piece("notice", ([line] for line in text.strip().splitlines()))


def small_print(text: str) -> str:
    return _piece("small", ([line] for line in plain_text(text).strip().splitlines()))


def buttons(choices: Iterable[tuple[str, str]]) -> str:
    """Each is a label, and the letter to the judge that a tap on it writes."""
    return _piece("buttons", choices)


def link(label: str, url: str) -> str:
    return _piece("link", [[label, url]])


def maps() -> str:
    """Where the mail's pictures go."""
    return Piece("maps", []).marked


def aside(name: str, text: str = "") -> str:
    """Something that goes with the mail and is no part of its text."""
    return _piece("aside", [[name, text]])


_SHOWN = (heading, subheading, bullets, table, form_table, notice, small_print, buttons, link, maps)
GLOBALS: dict[str, Callable[..., str]] = {each.__name__: each for each in (*_SHOWN, aside)}


def pieces(text: str) -> Iterator[str | Piece]:
    for at, part in enumerate(_PIECE.split(text)):
        if at % 2:
            yield _parsed(part)
        elif part:
            yield _MARKS.sub("", part)


def _parsed(marked: str) -> Piece:
    kind, *rows = marked.replace(_BREAK, "\n").split(_ROW)
    return Piece(kind.lower(), [row.split(_CELL) for row in rows])


def with_pieces(text: str, kind: str, change: Callable[[Piece], Piece]) -> str:
    pattern = f"{_START}({kind}{_ROW}[^{_END}]*){_END}"
    return re.sub(pattern, lambda found: change(_parsed(found[1])).marked, text)


def asides(text: str) -> dict[str, str]:
    found = (each for each in pieces(text) if isinstance(each, Piece) and each.kind == "aside")
    return {name: words for each in found for name, words in each.rows}


def blank_lines(text: str) -> set[str]:
    """Those lines of the buttons' letters that have gaps to fill in."""
    found = (each for each in pieces(text) if isinstance(each, Piece) and each.kind == "buttons")
    letters = (letter for each in found for _, letter in each.rows)
    return {line for letter in letters for line in letter.splitlines() if BLANK in line}


def without_asides(text: str) -> str:
    return re.sub(f"{_START}aside{_ROW}[^{_END}]*{_END}", "", text)


def plain_text(text: str) -> str:
    return _written(text, _lines)


def every_word(text: str) -> str:
    """All that a reply may quote, whether from the plain text or from the HTML."""
    return _written(text, lambda piece: _lines(piece) or _labels(piece))


def _written(text: str, lines_of: Callable[[Piece], list[str]]) -> str:
    if _START not in text:
        return text
    parts = (
        part if isinstance(part, str) else "".join(f"{line}\n" for line in lines_of(part))
        for part in pieces(text)
    )
    written = re.sub(r"\n\n\n+", "\n\n", "".join(parts)).lstrip("\n")
    return written if text.endswith("\n") else written.rstrip("\n")


def _labels(piece: Piece) -> list[str]:
    return [" ".join(row[0] for row in piece.rows)] if piece.kind == "buttons" else []


def _lines(piece: Piece) -> list[str]:
    match piece.kind:
        case "heading":
            return [row[0].upper() for row in piece.rows]
        case "bullets":
            return [f"- {row[0]}" for row in piece.rows]
        case "table":
            return _in_columns(piece)
        case "form":
            return [ECHO_PREFIX + " ".join(row) for row in piece.rows]
        case "link":
            return [": ".join(row) for row in piece.rows]
        case "buttons" | "aside":
            return []
    return [row[0] for row in piece.rows]


def _in_columns(piece: Piece) -> list[str]:
    """Long rows would wrap, and their columns be lost."""
    rows = [[" ".join(cell.split()) for cell in row] for row in piece.rows if any(row)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=False)]
    if sum(widths) + 2 * len(widths) > _WIDEST_IN_COLUMNS:
        return [": ".join(filter(None, [row[0], " / ".join(row[1:])])) for row in rows]
    figures = piece.figure_columns
    return [
        "  ".join(
            cell.rjust(width) if at in figures else cell.ljust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=False))
        ).rstrip()
        for row in rows
    ]
