"""HTML to the lines that its writer saw, with `>` before the quoted ones."""

import re
from collections.abc import Mapping

from judge.mail import limits
from judge.mail.markers import CLOSING, MARKER
from judge.mail.quotes.introductions import QUOTE_RULE

_BLOCK = re.compile(
    r"address|article|blockquote|body|br|center|d[dlt]|div|figure|footer|h[1-6r]|header|li|[ou]l"
    r"|p|pre|section|table|tr"
)
_HIDDEN = frozenset(("style", "script", "title", "xml"))
_KEEPS_BREAKS = re.compile(r"white-space: ?(pre|break-spaces)")
_CITED = re.compile(r"cite|quote|border-left")
# Browsers obey these even where they match nothing, or an element inside is still open.
_OVERLOOKED_END = re.compile(r"</(blockquote|br|p)>", re.I)
_INLINE_TAG = re.compile(
    r"</?(?:a|b|big|em|font|i|nobr|o:p|s|small|span|strike|strong|su[bp]|tt|u)(?:[\s/][^<>]*)?>",
    re.I,
)
# The classes, ids and names of what mail programs put round a quote, and before one.
_CONTAINER = re.compile(
    r"(?:gmail|protonmail|tutanota|skiff|missive|zohomail|airmail_ext)_(?:quote|on)\b|yahoo_quoted"
    r"|messagereplysection|olk_src_body_section|zmail_extra\b|moz-forward-container|__quoted_text__"
    r"|mail-editor-reference-message-container|aolmsgpart|quoted-?content|front-blockquote"
    r"|\bname=quote\b|original-?message|mailcontentcontainer"
)
_DIVIDER = re.compile(r"divrplyfwdmsg|\bid=(?:stopspelling|zwchr)\b|data-marker=__divider__")


class _Page:
    """Takes the parser's events as they come: a tree would be cut off in silence if deep."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._words: list[str] = []
        self._quotes: list[bool] = []
        # For each open element, whether it is hidden and whether it keeps line breaks.
        self._open = [(False, False)]
        # The depth and the first line of the outermost open container, and that of a divider.
        self._container: tuple[int, int] | None = None
        self._divided_at: int | None = None

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        limits.enforce(len(self._open), limits.MAX_HTML_DEPTH, "HTML tags within tags")
        self._separate(tag)
        looks = " ".join(map("=".join, attributes.items())).lower() if attributes else ""
        if looks and tag != "blockquote":
            self._note_quote(looks)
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
        if self._container and self._container[0] == len(self._open):
            self._separate("br")
            if self._introduce(self._container[1]):
                self._lines.append(CLOSING)
            self._container = None

    def data(self, text: str) -> None:
        hidden, preformatted = self._open[-1]
        if not hidden:
            self._words.append(text if preformatted else text.replace("\n", " "))

    def close(self) -> str:
        self._separate("br")
        if self._divided_at is not None:
            self._introduce(self._divided_at)
        return "\n".join(self._lines)

    def _note_quote(self, looks: str) -> None:
        if self._container or self._divided_at is not None:
            return
        if _DIVIDER.search(looks):
            self._divided_at = len(self._lines)
        elif _CONTAINER.search(looks):
            self._separate("br")
            self._container = len(self._open), len(self._lines)

    def _introduce(self, start: int) -> bool:
        """Not where marks or markers show the quote, since players type in the rest of it."""
        text = "\n".join(["", *self._lines[start:]])
        if not text or "\n>" in text or MARKER.search(text):
            return False
        self._lines.insert(start, QUOTE_RULE)
        return True

    def _separate(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._words.append(" ")
        elif _BLOCK.fullmatch(tag):
            # The parser writes U+FFFD for a NUL or a broken character reference.
            for line in "".join(self._words).replace("\ufffd", "").split("\n"):
                if line := " ".join(line.split()):
                    self._lines.append(f"> {line}" if any(self._quotes) else line)
            self._words.clear()


def count_tags(source: str) -> int:
    return source.count("<")


def html_to_text(source: str, tags_before: int = 0) -> str:
    """`tags_before` counts those in the letter's earlier parts, which share the limit."""
    # A page past both limits is refused for the one that it passes first.
    allowed = "<".join(source.split("<")[: limits.MAX_HTML_TAGS - tags_before + 1])
    try:
        # Gmail puts <wbr> in every long word, and the parser would nest them.
        text = _parse(allowed.replace("<wbr>", ""))
    except limits.Unreadable:
        # Some programs open a <font> on each line and close none.
        text = _parse(_INLINE_TAG.sub(_if_it_keeps_breaks, allowed.replace("<wbr>", "")))
    limits.enforce(tags_before + count_tags(source), limits.MAX_HTML_TAGS, "HTML tags")
    return text


def _if_it_keeps_breaks(tag: re.Match[str]) -> str:
    """As an element that only the next of its kind, or the end of its block, will close."""
    keeps_breaks = _KEEPS_BREAKS.search(tag[0].lower())
    return '</span><span style="white-space:pre">' if keeps_breaks else ""


def _parse(source: str) -> str:
    from lxml import etree

    parser = etree.HTMLParser(target=_Page(), encoding="utf-8", huge_tree=True)
    marked = _OVERLOOKED_END.sub(r"<br ends=\1>\g<0>", source)
    return str(etree.fromstring(marked.encode(errors="replace"), parser))
