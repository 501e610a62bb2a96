"""The HTML that goes beside a mail's plain text. It says the same, and fetches nothing."""

from collections.abc import Sequence
from pathlib import Path

from judge.post import Attachment
from judge.reports.render import renderer


def as_html(home: Path, subject: str, text: str, pictures: Sequence[Attachment]) -> str:
    return renderer(home).text("mail.html", subject=subject, text=text, pictures=pictures) + "\n"


def map_attachment(png: bytes) -> Attachment:
    return Attachment("map.png", "image/png", png)
