"""HTML to the lines that its writer saw, with `>` before the quoted ones.

`html.parser` is not used: on broken markup, many Python releases raise or take quadratic time.
"""

import html
import re

_MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z)
    | <(?P<hidden>style|script|title|xml)\b.*?(?:</(?P=hidden)\s*>|\Z)
    | <[!?][^<>]*>?
    | <(?P<closing>/?)(?P<name>[a-z][^\s/<>]*)
      (?P<attributes>(?:[^<>=]+|="[^"<]*"|='[^'<]*'|=){0,200})>?""",
    re.I | re.S | re.X,
)
_BLOCK = re.compile(
    r"address|article|blockquote|body|br|center|d[dlt]|div|figure|footer|h[1-6r]|header|li|[ou]l"
    r"|p|pre|section|table|tr"
)
_KEEPS_BREAKS = re.compile(r"white-space: ?(pre|break-spaces)")
_BORDERLESS = re.compile(r"border: ?none")
_CITED = re.compile(r"cite|quote|border-left")
_OVERLONG_NUMBER = re.compile(r"&#[0-9]{10,};?")


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._words: list[str] = []
        # For each kind of open element, whether each one quotes and whether it keeps line breaks.
        self._open: dict[str, list[tuple[bool, bool]]] = {}
        self._quoting = 0
        self._preformatted = 0

    def write(self, source: str) -> None:
        text = html.unescape(_OVERLONG_NUMBER.sub("", source))
        first, *others = text.split("\n") if self._preformatted else [text]
        self._words.append(first)
        for line in others:
            self.end_line()
            self._words.append(line)

    def end_line(self) -> None:
        if line := " ".join("".join(self._words).split()):
            self.lines.append(f"> {line}" if self._quoting else line)
        self._words.clear()

    def tag(self, name: str, closing: bool, attributes: str) -> None:
        if _BLOCK.fullmatch(name):
            self.end_line()
        elif name in ("td", "th"):
            self._words.append(" ")
        if name not in ("blockquote", "pre", "div", "p", "span", "body", "code"):
            return
        stack = self._open.setdefault(name, [])
        if not closing:
            quotes = name == "blockquote" and not _only_indents(attributes)
            stack.append((quotes, name == "pre" or bool(_KEEPS_BREAKS.search(attributes))))
            self._count(*stack[-1], step=1)
        elif stack:
            self._count(*stack.pop(), step=-1)

    def _count(self, quotes: bool, keeps_breaks: bool, step: int) -> None:
        self._quoting += step * quotes
        self._preformatted += step * keeps_breaks


def html_to_text(source: str) -> str:
    page, position = _Page(), 0
    for markup in _MARKUP.finditer(source):
        if markup.start() > position:
            page.write(source[position : markup.start()])
        if markup["name"]:
            page.tag(markup["name"].lower(), bool(markup["closing"]), markup["attributes"].lower())
        position = markup.end()
    page.write(source[position:])
    page.end_line()
    return "\n".join(page.lines)


def _only_indents(attributes: str) -> bool:
    """Gmail's indent button makes a blockquote too, but one without a border."""
    return bool(_BORDERLESS.search(attributes)) and not _CITED.search(attributes)
