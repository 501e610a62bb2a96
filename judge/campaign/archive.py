"""Writes a campaign's record to a folder: a site, a mailbox and `record.json`."""

from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec import Struct

from judge.campaign.briefs import last_played, story
from judge.campaign.campaign import Campaign
from judge.campaign.guard import PASSES_THROUGH, describe
from judge.campaign.home import Home
from judge.campaign.mailing import words
from judge.campaign.maps import map_or_none
from judge.campaign.record import Entry, Record, entry_of, record_of, without_addresses
from judge.errors import Refusal
from judge.mail.compose import mbox_entry
from judge.post import Mail
from judge.reports.chart import chart
from judge.reports.html_mail import as_html, map_attachment
from judge.store.rows import CampaignRow, PhaseRow, ResultRow

RECORD, MAILBOX, INDEX = "record.json", "results.mbox", "index.html"
_PROGRESS = ".progress.json"


class _Progress(Struct, frozen=True):
    """Written last, so whatever a killed run added beyond it is simply written again."""

    entries: int = 0
    mailbox_bytes: int = 0
    has_hidden_things: bool = False
    is_over: bool = False


def update_archives(home: Home) -> None:
    with home.work() as work:
        stale = work.tx.column(CampaignRow, "id", is_recorded=False)
    for campaign_id in stale:
        with home.work() as work:
            campaign = Campaign.with_id(work, campaign_id)
            try:
                write_archive(campaign, home.config.archive / campaign.name, afresh=False)
            except (*PASSES_THROUGH, OSError):
                raise
            except Exception as error:
                why = describe(home, error)
                home.troubles.append(f"The record of {campaign.name} was not written ({why}).")
            work.tx.update(campaign.row, is_recorded=True)


def write_archive(
    campaign: Campaign,
    folder: Path,
    *,
    afresh: bool,
    show: Callable[[str], None] = lambda phase: None,
) -> Path:
    """Returns the page to open. Unless `afresh`, only what is new is written."""
    ids = campaign.work.tx.column(ResultRow, "id", campaign_id=campaign.row.id)
    if not ids:
        raise Refusal(f"{campaign.name} has not started, so it has no record yet.")
    (folder / "maps").mkdir(parents=True, exist_ok=True)
    progress, entries = (_Progress(), []) if afresh else _written(campaign, folder, ids)
    results = [campaign.one(ResultRow, id=each) for each in ids[len(entries) :]]
    hidden = progress.has_hidden_things or any(result.hidden_rolls for result in results)
    first_new = len(entries)
    entries += [entry_of(campaign, result, hidden) for result in results]
    record = record_of(campaign, entries)
    site = _Site(campaign, folder, record, redraw=afresh)
    with (folder / MAILBOX).open("ab") as mailbox:
        mailbox.truncate(progress.mailbox_bytes)
        for index, result in enumerate(results, start=first_new):
            show(entries[index].phase)
            mailbox.write(site.add(index, result))
    if first_new:
        # Its link to the next page is new.
        site.add(first_new - 1, campaign.one(ResultRow, id=ids[first_new - 1]))
    site.write_index()
    _write(folder / RECORD, msgspec.json.encode(record))
    size, is_over = (folder / MAILBOX).stat().st_size, record.outcome is not None
    _write(folder / _PROGRESS, msgspec.json.encode(_Progress(len(entries), size, hidden, is_over)))
    return folder / INDEX


def _written(campaign: Campaign, folder: Path, ids: list[int]) -> tuple[_Progress, list[Entry]]:
    """What is there already, if it is still true. The end of a campaign uncovers its secrets."""
    try:
        progress = msgspec.json.decode((folder / _PROGRESS).read_bytes(), type=_Progress)
        entries = msgspec.json.decode((folder / RECORD).read_bytes(), type=Record).phases
        last, result = (
            entries[progress.entries - 1],
            campaign.one(ResultRow, id=ids[progress.entries - 1]),
        )
        has_mailbox = (folder / MAILBOX).stat().st_size >= progress.mailbox_bytes
    except (FileNotFoundError, IndexError, msgspec.DecodeError):
        return _Progress(), []
    seed = campaign.one(PhaseRow, number=result.phase).seed
    is_same = (last.seed, last.kind, last.at) == (seed, result.kind, result.at)
    if is_same and has_mailbox and not progress.is_over and campaign.outcome is None:
        return progress, entries[: progress.entries]
    return _Progress(), []


class _Site:
    def __init__(self, campaign: Campaign, folder: Path, record: Record, redraw: bool) -> None:
        self._campaign = campaign
        self._folder = folder
        self._record = record
        self._redraw = redraw
        self._words = words(campaign.work)
        self._facts = {"r": record, "title": campaign.game.title, "timezone": campaign.timezone}

    def add(self, index: int, result: ResultRow) -> bytes:
        """Write a result's page and map, and return its mail."""
        campaign, entry = self._campaign, self._record.phases[index]
        position = ""
        if result.after is not None:
            view = campaign.game.view(campaign.state_at(result.after), None)
            position = self._words.text(f"{campaign.game.name}/position.txt", view=view)
        facts = self._facts | {
            "entry": entry,
            "index": index,
            "events": story(campaign, result, None).events,
            "position": position,
        }
        picture = self._map(index, result)
        page = self._words.text("record/phase.html", map=picture and self._map_name(index), **facts)
        _write(self._folder / f"phase-{index:03}.html", page.encode())
        subject, _, body = self._words.text("record/result.txt", **facts).partition("\n\n")
        pictures = (map_attachment(picture),) if picture else ()
        mail = Mail(
            recipient="players@judge.invalid",
            subject=subject,
            body=without_addresses(body),
            message_id=f"<{index}.{entry.commitment[:16]}@judge.invalid>",
            date=result.at,
            html=as_html(campaign.work.config.home, subject, without_addresses(body), pictures),
            pictures=pictures,
        )
        return mbox_entry(mail, "judge@judge.invalid")

    def write_index(self) -> None:
        entries, game = self._record.phases, self._campaign.game
        standing = _still_standing(entries, self._campaign)
        series = [(entries[index].phase, entries[index].fortunes) for index in standing]
        scene = game.picture(self._campaign.view(None), [])
        latest = self._map_name(standing[-1])
        page = self._words.text(
            "record/index.html",
            standing=standing,
            measure=game.fortunes(self._campaign.view(None)).measure,
            chart=chart(series, scene.sides),
            map=latest if (self._folder / latest).exists() else None,
            **self._facts,
        )
        _write(self._folder / INDEX, page.encode())
        for stale in self._folder.glob("phase-*.html"):
            if stale.stem[6:].isdigit() and int(stale.stem[6:]) >= len(entries):
                stale.unlink()

    def _map_name(self, index: int) -> str:
        return f"maps/{index:03}-{self._record.phases[index].commitment[:8]}.png"

    def _map(self, index: int, result: ResultRow) -> bytes | None:
        path = self._folder / self._map_name(index)
        if result.after is None or not self._campaign.settings.maps:
            return None
        if path.exists() and not self._redraw:
            return path.read_bytes()
        if picture := map_or_none(self._campaign, result.after, None):
            _write(path, picture)
        return picture


def _still_standing(entries: list[Entry], campaign: Campaign) -> list[int]:
    """The indexes of the results that have been neither undone nor corrected."""
    latest = {entry.number: index for index, entry in enumerate(entries)}
    standing, number = [], last_played(campaign)
    while number is not None:
        standing.append(latest[number])
        number = entries[latest[number]].follows
    return standing[::-1]


def _write(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.tmp")
    draft.write_bytes(content)
    draft.replace(path)
