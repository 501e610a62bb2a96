"""The pages, maps and mails of a campaign's record."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.maps import map_or_none
from judge.campaign.mailroom.outbox import templates
from judge.campaign.mailroom.template_context import last_played, story
from judge.campaign.record.entries import Entry, Record, without_addresses
from judge.mail.compose import mbox_entry
from judge.mail_types import Mail
from judge.reports.chart import chart
from judge.reports.html_mail import HtmlWriter, map_attachment
from judge.reports.structure import plain_text
from judge.rules.game import scene_of
from judge.store.rows import ResultRow

INDEX = "index.html"


class Site:
    """Of the record's entries, only those whose pages are written need be more than outlines."""

    def __init__(self, campaign: Campaign, folder: Path, record: Record, redraw: bool) -> None:
        self._campaign = campaign
        self._folder = folder
        self._record = record
        self._redraw = redraw
        self._words = templates(campaign.work)
        self._html = HtmlWriter(campaign.work.config.home)
        self._facts = {"r": record, "title": campaign.game.title, "timezone": campaign.timezone}

    def write_page(self, index: int, result: ResultRow) -> tuple[dict[str, Any], bytes | None]:
        """Returns what the page was made from, and its map."""
        campaign = self._campaign
        position = ""
        if result.after is not None:
            view = campaign.game.view(campaign.state_at(result.after), None)
            position = self._words.text(f"{campaign.game.name}/position.txt", view=view)
        facts = self._facts | {
            "entry": self._record.phases[index],
            "index": index,
            "events": story(campaign, result, None).events,
            "position": position,
        }
        picture = self._map(index, result)
        page = self._words.text("record/phase.html", map=picture and self._map_name(index), **facts)
        write_whole(self._folder / _page_name(index), page.encode())
        return facts, picture

    def add(self, index: int, result: ResultRow) -> bytes:
        """Write a result's page and map, and return its mail."""
        facts, picture = self.write_page(index, result)
        subject, _, body = self._words.text("record/result.txt", **facts).partition("\n\n")
        body = without_addresses(body)
        pictures = (map_attachment(picture),) if picture else ()
        mail = Mail(
            recipient="players@judge.invalid",
            subject=subject,
            body=plain_text(body),
            message_id=f"<{index}.{self._record.phases[index].commitment[:16]}@judge.invalid>",
            date=result.at,
            html=self._html.page(subject, body, pictures),
            pictures=pictures,
        )
        return mbox_entry(mail, "judge@judge.invalid")

    def write_index(self) -> None:
        entries, game = self._record.phases, self._campaign.game
        in_force = _still_in_force(entries, self._campaign)
        series = [(entries[index].phase, entries[index].fortunes) for index in in_force]
        scene = scene_of(game, self._campaign.view(None), [])
        latest = self._map_name(in_force[-1])
        page = self._words.text(
            "record/index.html",
            # A home's own copy of the template may list the phases by this.
            standing=in_force,
            rows=_rows(entries, set(in_force), ZoneInfo(self._campaign.timezone)),
            measure=game.fortunes(self._campaign.view(None)).measure,
            chart=chart(series, scene.sides),
            map=latest if (self._folder / latest).exists() else None,
            **self._facts,
        )
        write_whole(self._folder / INDEX, page.encode())

    def remove_stale_pages(self) -> None:
        for page in self._folder.glob("phase-*.html"):
            if page.stem[6:].isdigit() and int(page.stem[6:]) >= len(self._record.phases):
                page.unlink()

    def _map_name(self, index: int) -> str:
        return f"maps/{index:03}-{self._record.phases[index].commitment[:8]}.png"

    def _map(self, index: int, result: ResultRow) -> bytes | None:
        path = self._folder / self._map_name(index)
        if result.after is None or not self._campaign.settings.maps:
            return None
        if path.exists() and not self._redraw:
            return path.read_bytes()
        if picture := map_or_none(self._campaign, result.after, None):
            write_whole(path, picture)
        return picture


def _page_name(index: int) -> str:
    return f"phase-{index:03}.html"


def _rows(
    entries: list[Entry], in_force: set[int], zone: ZoneInfo
) -> Iterator[tuple[str, str, str, str]]:
    for index, entry in enumerate(entries):
        counts = index in in_force or entry.kind == "abandoned"
        day = entry.at.astimezone(zone).strftime("%d %B %Y").lstrip("0") if entry.at else ""
        yield _page_name(index), entry.title, entry.kind if counts else "void", day


def _still_in_force(entries: list[Entry], campaign: Campaign) -> list[int]:
    """The indexes of the results that have been neither undone nor corrected."""
    latest = {entry.number: index for index, entry in enumerate(entries)}
    in_force, number = [], last_played(campaign)
    while number is not None:
        in_force.append(latest[number])
        number = entries[latest[number]].follows
    return in_force[::-1]


def write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.tmp")
    draft.write_bytes(content)
    draft.replace(path)
