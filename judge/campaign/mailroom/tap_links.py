"""Makes a mail's buttons into `mailto:` links, each of which opens a letter with its own proof."""

from collections.abc import Iterator
from textwrap import wrap
from urllib.parse import quote

from judge.reports.structure import Piece, with_pieces

# Outlook and Windows cut a link at about 2,000 characters.
LONGEST_LINK = 1900
_LONGEST_LABEL = 60
_WIDEST_COMMENT = 68


def with_links(text: str, judge_address: str, campaign: str | None, token: str | None) -> str:
    def links(label: str, letter: str) -> Iterator[tuple[str, str]]:
        subject = " ".join(
            filter(None, [campaign and f"[{campaign}]", label[:_LONGEST_LABEL], token])
        )
        start = f"mailto:{quote(judge_address, safe='@')}?subject={quote(subject, safe='')}&body="
        bodies = list(_bodies(letter, LONGEST_LINK - len(start)))
        for number, body in enumerate(bodies, 1):
            yield f"{label} ({number} of {len(bodies)})" if bodies[1:] else label, start + body

    def linked(piece: Piece) -> Piece:
        return Piece(
            "links", [link for label, letter in piece.rows for link in links(label, letter)]
        )

    return with_pieces(text, "buttons", linked) if token else text


def _bodies(letter: str, room: int) -> Iterator[str]:
    """A letter too long for one link goes as several. A line too long for one is left to Reply."""
    lines = [quote(f"{line}\r\n", safe=",:") for line in _lines(letter)]
    if any(len(line) > room for line in lines):
        return
    body = ""
    for line in lines:
        if len(body) + len(line) > room:
            yield body
            body = ""
        body += line
    yield body


def _lines(letter: str) -> Iterator[str]:
    """If a mail program wrapped a comment, the rest of it would be read as an order."""
    for line in letter.splitlines():
        is_comment = line.startswith("#")
        yield from wrap(line, _WIDEST_COMMENT, subsequent_indent="# ") if is_comment else [line]
