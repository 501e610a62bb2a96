"""Writes a campaign's record to a folder: a site, a mailbox and `record.json`."""

import os
from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.guard import PASSES_THROUGH, describe
from judge.campaign.core.home import Home
from judge.campaign.record.entries import FORMAT, Entry, entry_of, record_of
from judge.campaign.record.publishing import UNPUBLISHED
from judge.campaign.record.secrecy import secrets_of
from judge.campaign.record.site import INDEX, Site, write_whole
from judge.errors import Refusal
from judge.store.rows import CampaignRow, PhaseRow, ResultRow

RECORD, MAILBOX = "record.json", "results.mbox"
_PROGRESS = ".progress.json"
_RECORD_END = b"]}"


class _Progress(Struct, frozen=True):
    """Removed first and written last, so that after a killed run all is written again."""

    outlines: list[Entry]
    """The last is whole, since its page has yet to get a link to the next."""
    sizes: list[int]
    withheld: list[str]
    format: int


def update_archives(home: Home) -> None:
    with home.work() as work:
        stale = work.tx.column(CampaignRow, "id", is_recorded=False)
    for campaign_id in stale:
        with home.work() as work:
            row = work.tx.one(CampaignRow, id=campaign_id)
            try:
                write_archive(Campaign(work, row), home.config.archive / row.name, afresh=False)
            except (*PASSES_THROUGH, OSError):
                raise
            except Exception as error:
                why = describe(home, error)
                home.troubles.append(f"The record of {row.name} was not written ({why}).")
            work.tx.update(row, is_recorded=True)
            work.set_flag(UNPUBLISHED)


def write_archive(
    campaign: Campaign,
    folder: Path,
    *,
    afresh: bool,
    show: Callable[[str], None] = lambda phase: None,
) -> Path:
    """Returns the page to open. Unless `afresh`, only what is new is written."""
    ids = campaign.work.tx.column(ResultRow, "id", campaign_id=campaign.id)
    if not ids:
        raise Refusal(f"{campaign.name} has not started, so it has no record yet.")
    (folder / "maps").mkdir(parents=True, exist_ok=True)
    progress = None if afresh else _progress(campaign, folder, ids)
    old = progress.outlines if progress else []
    results = [campaign.one(ResultRow, id=each) for each in ids[len(old) :]]
    withheld = progress.withheld if progress else []
    if campaign.outcome is None and (more := secrets_of(campaign, results) - set(withheld)):
        if progress:
            # What was written before the game's first secret has to be covered too.
            (folder / _PROGRESS).unlink()
            return write_archive(campaign, folder, afresh=False, show=show)
        withheld = sorted(more)
    new = [entry_of(campaign, result, withheld) for result in results]
    record = record_of(campaign, old + new, withheld)
    site = Site(campaign, folder, record, redraw=afresh)
    (folder / _PROGRESS).unlink(missing_ok=True)
    with (folder / MAILBOX).open("ab" if old else "wb") as mailbox:
        for index, result in enumerate(results, start=len(old)):
            show(record.phases[index].phase)
            mailbox.write(site.add(index, result))
    if old:
        site.write_page(len(old) - 1, campaign.one(ResultRow, id=ids[len(old) - 1]))
        _append(folder / RECORD, new)
    else:
        site.remove_stale_pages()
        write_whole(folder / RECORD, msgspec.json.encode(record))
    site.write_front(first_new=len(old))
    # An ending uncovers the secrets, and undoing it covers them, so neither is ever added to.
    if campaign.outcome is None:
        *earlier, last = old[-1:] + new
        outlines = [*old[:-1], *map(_outline, earlier), last]
        progress = _Progress(outlines, _sizes(folder), withheld, FORMAT)
        write_whole(folder / _PROGRESS, msgspec.json.encode(progress))
    return folder / INDEX


def _progress(campaign: Campaign, folder: Path, ids: list[int]) -> _Progress | None:
    """What is there already, if it is still true."""
    try:
        progress = msgspec.json.decode((folder / _PROGRESS).read_bytes(), type=_Progress)
        last = progress.outlines[-1]
        result = campaign.one(ResultRow, id=ids[len(progress.outlines) - 1])
        is_whole = (progress.sizes, progress.format) == (_sizes(folder), FORMAT)
    except (FileNotFoundError, IndexError, msgspec.DecodeError):
        return None
    seed = campaign.one(PhaseRow, number=result.phase).seed
    is_same = (last.seed, last.kind, last.at) == (seed, result.kind, result.at)
    return progress if is_same and is_whole and campaign.outcome is None else None


def _sizes(folder: Path) -> list[int]:
    return [(folder / name).stat().st_size for name in (RECORD, MAILBOX)]


def _outline(entry: Entry) -> Entry:
    """No more than the index needs."""
    return replace(
        entry, rolls=[], edits=[], snapshot=None, inputs=None, events=[], journal=[], position=None
    )


def _append(path: Path, entries: list[Entry]) -> None:
    """The phases are the record's last key, so new ones go just before its closing brackets."""
    added = b"".join(b"," + msgspec.json.encode(entry) for entry in entries)
    with path.open("r+b") as file:
        file.seek(-len(_RECORD_END), os.SEEK_END)
        file.write(added + _RECORD_END)
