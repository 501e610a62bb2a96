"""Writes a page that shows one player's mail, as on a phone, beside the campaign's record."""

import email
import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.admin.demo.players import Letter
from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.outbox import templates
from judge.campaign.record.site import INDEX
from judge.store.rows import MailRow


class Entry(NamedTuple):
    page: str
    subject: str
    is_own: bool
    """The player wrote it."""


def write_tour(campaign: Campaign, letters: Sequence[Letter]) -> Path:
    """It is of the player who has the most to show. Returns the page to open."""
    config, words = campaign.work.config, templates(campaign.work)
    folder, seat = config.home / "mail", max(letters, key=_worth).seat if letters else None
    folder.mkdir(mode=0o700, exist_ok=True)
    own = {letter.message_id: letter for letter in letters if letter.seat == seat}
    entries: list[Entry] = []
    pages: dict[Letter, str] = {}
    for mail in campaign.all(MailRow, seat=seat):
        if letter := own.pop(mail.in_reply_to or "", None):
            pages[letter] = f"{mail.id}-letter.html"
            page = words.text("demo_letter.html", l=letter, answer=f"{mail.id}.html")
            (folder / pages[letter]).write_text(page, "utf-8")
            entries.append(Entry(pages[letter], letter.text.strip().replace("\n", " ")[:90], True))
        (file,) = config.outbox.glob(f"{mail.id:06}-*.eml")
        (folder / f"{mail.id}.html").write_bytes(_as_a_page(file.read_bytes(), folder))
        entries.append(Entry(f"{mail.id}.html", mail.subject.partition("] ")[2], False))
    in_english = max(pages, key=lambda letter: letter.sentences, default=None)
    tour = words.text(
        "demo.html",
        title=campaign.game_title,
        seat=seat,
        entries=entries,
        in_english=in_english and in_english.sentences and pages[in_english],
        with_a_story=next((page for letter, page in pages.items() if letter.has_a_story), None),
        record=Path(os.path.relpath(config.archive / campaign.name / INDEX, folder)).as_posix(),
    )
    (folder / INDEX).write_text(tour, "utf-8")
    return folder / INDEX


def _worth(letter: Letter) -> tuple[bool, int]:
    return letter.has_a_story, letter.sentences


def _as_a_page(raw: bytes, folder: Path) -> bytes:
    """The mail's own HTML. Its pictures are written beside it."""
    parts = [
        (part, content)
        for part in email.message_from_bytes(raw).walk()
        if isinstance(content := part.get_payload(decode=True), bytes)
    ]
    page = next(content for part, content in parts if part.get_content_type() == "text/html")
    for part, content in parts:
        if part.get_content_maintype() == "image":
            name = f"{hashlib.sha256(content).hexdigest()[:16]}.{part.get_content_subtype()}"
            (folder / name).write_bytes(content)
            page = page.replace(f"cid:{part['Content-ID'][1:-1]}".encode(), name.encode())
    return page
