"""HTML to the lines that its writer saw, with `>` before the quoted ones."""

import re
from collections.abc import Mapping

from judge.mail import limits

_BLOCK = re.compile(
    r"address|article|blockquote|body|br|center|d[dlt]|div|figure|footer|h[1-6r]|header|li|[ou]l"
    r"|p|pre|section|table|tr"
)
_HIDDEN = frozenset(("style", "script", "title", "xml"))
_KEEPS_BREAKS = re.compile(r"white-space: ?(pre|break-spaces)")
_CITED = re.compile(r"cite|quote|border-left")
# Browsers obey these even where they match nothing, or an element inside is still open.
_OVERLOOKED_END = re.compile(r"</(blockquote|br|p)>", re.I)


class _Page:
    """Takes the parser's events as they come: a tree would be cut off in silence if deep."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._words: list[str] = []
        self._quotes: list[bool] = []
        # For each open element, whether it is hidden and whether it keeps line breaks.
        self._open = [(False, False)]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        limits.enforce(len(self._open), limits.MAX_HTML_DEPTH, "HTML tags within tags")
        self._separate(tag)
        looks = " ".join(map("=".join, attributes.items())).lower() if attributes else ""
        hidden, preformatted = self._open[-1]
        keeps_breaks = tag == "pre" or bool(_KEEPS_BREAKS.search(looks))
        self._open.append((hidden or tag in _HIDDEN, preformatted or keeps_breaks))
        if tag == "blockquote":
            # Gmail's indent button makes a blockquote too, but one without a border.
            self._quotes.append(bool(_CITED.search(looks) or not re.search("border: ?none", looks)))
        elif looks == "ends=blockquote":
            del self._quotes[-1:]

    def end(self, tag: str) -> None:
        self._separate(tag)
        self._open.pop()

    def data(self, text: str) -> None:
        hidden, preformatted = self._open[-1]
        if not hidden:
            self._words.append(text if preformatted else text.replace("\n", " "))

    def close(self) -> str:
        self._separate("br")
        return "\n".join(self._lines)

    def _separate(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._words.append(" ")
        elif _BLOCK.fullmatch(tag):
            # The parser writes U+FFFD for a NUL or a broken character reference.
            for line in "".join(self._words).replace("\ufffd", "").split("\n"):
                if line := " ".join(line.split()):
                    self._lines.append(f"> {line}" if any(self._quotes) else line)
            self._words.clear()


def html_to_text(source: str) -> str:
    from lxml import etree

    parser = etree.HTMLParser(target=_Page(), encoding="utf-8", huge_tree=True)
    # Gmail puts <wbr> in every long word, and the parser would nest them.
    marked = _OVERLOOKED_END.sub(r"<br ends=\1>\g<0>", source.replace("<wbr>", ""))
    return str(etree.fromstring(marked.encode(errors="replace"), parser))
