"""The HTML that goes beside a mail's plain text. It says the same, and fetches nothing."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from markupsafe import Markup

from judge.mail_types import Attachment
from judge.reports.blocks import paragraphs, rows_of
from judge.reports.render import renderer


class HtmlWriter:
    """The mails of one result share most of their paragraphs, and each is dressed only once."""

    def __init__(self, home: Path) -> None:
        self._words = renderer(home)
        self._dressed = lru_cache(maxsize=1024)(self._dress)

    def page(self, subject: str, text: str, pictures: Sequence[Attachment]) -> str:
        dressed = [self._dressed(paragraph) for paragraph in paragraphs(text)]
        facts = {"subject": subject, "text": text, "paragraphs": dressed, "pictures": pictures}
        return self._words.text("mail.html", **facts) + "\n"

    def _dress(self, paragraph: str) -> tuple[str, Markup]:
        """The kind of its first line, and its HTML."""
        rows = rows_of(paragraph)
        return rows[0].kind, Markup(self._words.macro("blocks.html", "block", rows))


def map_attachment(png: bytes) -> Attachment:
    return Attachment("map.png", "image/png", png)
