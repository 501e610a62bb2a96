"""The pages, maps and mails of a campaign's record."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.battle_roll import standings
from judge.campaign.mailroom.maps import map_or_none
from judge.campaign.mailroom.outbox import templates
from judge.campaign.mailroom.template_context import last_played, story
from judge.campaign.record.battle_pages import BattlePage, battle_pages, named_pages
from judge.campaign.record.entries import Entry, Record, without_addresses
from judge.mail.compose import mbox_entry
from judge.mail_types import Mail
from judge.reports.chart import chart
from judge.reports.html_mail import HtmlWriter, map_attachment
from judge.reports.structure import plain_text
from judge.rules.game import scene_of
from judge.rules.phase_names import name_of_phase
from judge.store.rows import AccountRow, ResultRow

INDEX = "index.html"

_Row = tuple[str, str, str, str]
"""A phase's page, title, kind and date."""


class Site:
    """Of the record's entries, only those whose pages are written need be more than outlines."""

    def __init__(self, campaign: Campaign, folder: Path, record: Record, redraw: bool) -> None:
        self._campaign = campaign
        self._folder = folder
        self._record = record
        self._redraw = redraw
        self._reader = campaign.after_the_end(None)
        self._words = templates(campaign.work)
        self._html = HtmlWriter(campaign.work.config.home)
        self._facts = {"r": record, "title": campaign.game_title, "timezone": campaign.timezone}

    def write_page(self, index: int, result: ResultRow) -> tuple[dict[str, Any], bytes | None]:
        """Returns what the page was made from, and its map."""
        campaign = self._campaign
        position = ""
        if result.after is not None:
            view = campaign.game.view(campaign.state_at(result.after), self._reader)
            position = self._words.text(f"{campaign.game.name}/position.txt", view=view)
        facts = self._facts | {
            "entry": self._record.phases[index],
            "index": index,
            "events": story(campaign, result, None).events,
            "position": position,
            "battles": list(named_pages(self._record.phases[index])),
        }
        picture = self._map(index, result, self._reader)
        facts["beliefs"] = [
            (seat, self._map_name(index, seat))
            for seat in self._in_the_fog(result)
            if self._map(index, result, seat)
        ]
        page = self._words.text(
            "record/phase.html", map=picture and self._map_name(index, self._reader), **facts
        )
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

    def write_front(self, first_new: int) -> None:
        """The index, and the pages of those battles that are new or have accounts."""
        campaign, entries = self._campaign, self._record.phases
        in_force = _still_in_force(entries, campaign)
        battles = battle_pages(campaign, entries, in_force)
        for battle in battles:
            if battle.has_had_accounts or (battle.phase_index or 0) >= first_new:
                page = self._words.text("record/battle.html", b=battle, **self._facts)
                write_whole(self._folder / battle.page, page.encode())
        self._keep_only("battle-*.html", {battle.page for battle in battles})
        self._write_photos(battles)
        series = [(entries[index].phase, entries[index].fortunes) for index in in_force]
        view = campaign.view(None)
        maps = {index: self._map_name(index, self._reader) for index in in_force}
        slides = [
            (entries[i].title, _page_name(i), maps[i])
            for i in maps
            if (self._folder / maps[i]).exists()
        ]
        rows = list(_rows(entries, set(in_force), ZoneInfo(campaign.timezone)))
        page = self._words.text(
            "record/index.html",
            # A home's own copy of the template may be older, and use these three.
            standing=in_force,
            rows=rows,
            map=slides[-1][2] if slides else None,
            turns=_by_turn(entries, rows),
            slides=slides,
            battles=battles,
            players=standings(campaign, [b.fought for b in battles if b.phase_index is not None]),
            measure=campaign.game.fortunes(view).measure,
            chart=chart(series, scene_of(campaign.game, view, []).sides),
            **self._facts,
        )
        write_whole(self._folder / INDEX, page.encode())

    def _write_photos(self, battles: list[BattlePage]) -> None:
        shown = [each for battle in battles for each in battle.accounts if each.photo]
        for account in shown:
            if not (path := self._folder / account.photo).exists():
                path.parent.mkdir(exist_ok=True)
                row = self._campaign.one(AccountRow, number=account.number)
                write_whole(path, row.photo or b"")
        self._keep_only("photos/*.jpg", {each.photo for each in shown})

    def _keep_only(self, pattern: str, names: set[str]) -> None:
        for path in self._folder.glob(pattern):
            if path.relative_to(self._folder).as_posix() not in names:
                path.unlink()

    def remove_stale_pages(self) -> None:
        for page in self._folder.glob("phase-*.html"):
            if page.stem[6:].isdigit() and int(page.stem[6:]) >= len(self._record.phases):
                page.unlink()

    def _in_the_fog(self, result: ResultRow) -> Sequence[str]:
        """At the end, the seats whose maps are shown beside the true one, once for each turn."""
        game = self._campaign.game
        if self._reader is None or result.after is None:
            return ()
        phase = game.phase(state := self._campaign.state_at(result.after))
        return game.seats(state) if phase.is_veiled and phase.has_moves else ()

    def _map_name(self, index: int, reader: str | None) -> str:
        whose = f"-{hashlib.sha256(reader.encode()).hexdigest()[:6]}" if reader else ""
        suffix = "jpg" if self._campaign.pictures else "png"
        return f"maps/{index:03}-{self._record.phases[index].commitment[:8]}{whose}.{suffix}"

    def _map(self, index: int, result: ResultRow, reader: str | None) -> bytes | None:
        path = self._folder / self._map_name(index, reader)
        if result.after is None or not self._campaign.settings.maps:
            return None
        if path.exists() and not self._redraw:
            return path.read_bytes()
        if picture := map_or_none(self._campaign, result.after, reader):
            write_whole(path, picture)
        return picture


def _page_name(index: int) -> str:
    return f"phase-{index:03}.html"


def _rows(entries: list[Entry], in_force: set[int], zone: ZoneInfo) -> Iterator[_Row]:
    for index, entry in enumerate(entries):
        counts = index in in_force or entry.kind == "abandoned"
        day = entry.at.astimezone(zone).strftime("%d %B %Y").lstrip("0") if entry.at else ""
        yield _page_name(index), entry.title, entry.kind if counts else "void", day


def _by_turn(entries: list[Entry], rows: list[_Row]) -> list[tuple[str, list[_Row]]]:
    """A phase that names no turn goes with the one before it."""
    turns: list[tuple[str, list[_Row]]] = []
    for entry, row in zip(entries, rows, strict=True):
        counts = name_of_phase(entry.title, entry.phase).counts
        unit = next((each for each in ("turn", "year", "battle") if each in counts), None)
        name = f"{unit.capitalize()} {counts[unit]}".removeprefix("Year ") if unit else None
        if not turns or name not in (None, turns[-1][0]):
            turns.append((name or "The start", []))
        turns[-1][1].append(row)
    return turns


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
