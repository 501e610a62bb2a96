"""The HTML that goes beside a mail's plain text. It says the same, and fetches nothing."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

from markupsafe import Markup

from judge.mail_types import Attachment
from judge.reports.blocks import paragraphs
from judge.reports.render import renderer

# Gmail clips a page of 102 KB, counted after it has been encoded for the post.
MOST_BYTES = 85_000
WHOLE_PAGE = "whole-mail.html"


class HtmlWriter:
    """The mails of one result share most of their paragraphs, and each is dressed only once."""

    def __init__(self, home: Path) -> None:
        self._words = renderer(home)
        self._dressed = lru_cache(maxsize=1024)(self._dress)

    def page(self, subject: str, text: str, pictures: Sequence[Attachment]) -> str:
        dressed = [self._dressed(paragraph) for paragraph in paragraphs(text)]
        facts = {"subject": subject, "text": text, "paragraphs": dressed, "pictures": pictures}
        return self._words.text("mail.html", **facts) + "\n"

    def unclipped(
        self, subject: str, text: str, pictures: Sequence[Attachment]
    ) -> tuple[str, tuple[Attachment, ...]]:
        """The page, or as much of it as Gmail will show, with the whole of it as a file."""
        page = self.page(subject, text, pictures)
        if (excess := len(page.encode()) - MOST_BYTES) <= 0:
            return page, ()
        *body, closing = paragraphs(text)
        from_the_end = accumulate(len(self._dressed(each)[1].encode()) for each in reversed(body))
        kept = body[: max(1, len(body) - 1 - bisect_right(list(from_the_end), excess + 1000))]
        shorter = "\n\n".join([*kept, self._words.macro("parts.txt", "cut", WHOLE_PAGE), closing])
        whole = self.page(subject, text, ()).encode()
        file = Attachment(WHOLE_PAGE, "text/html; charset=utf-8", whole)
        return self.page(subject, shorter, pictures), (file,)

    def _dress(self, paragraph: str) -> tuple[str, Markup]:
        """The kind of its first line, and its HTML."""
        rows = self._words.rows(paragraph)
        return rows[0].kind, Markup(self._words.macro("blocks.html", "block", rows))


def map_attachment(picture: bytes, name: str = "map") -> Attachment:
    if picture.startswith(b"\x89PNG"):
        return Attachment(f"{name}.png", "image/png", picture)
    return Attachment(f"{name}.jpg", "image/jpeg", picture)
