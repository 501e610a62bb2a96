"""Reads the stored letters in the order that they were written, one transaction each."""

from contextlib import suppress

from judge.campaign.core.guard import MOST_ATTEMPTS, PASSES_THROUGH, describe
from judge.campaign.core.home import Home, UnitOfWork
from judge.campaign.core.stored_campaign import StoredCampaign
from judge.campaign.letters.fates import Late
from judge.campaign.letters.handling import handle
from judge.campaign.mailroom import notices
from judge.campaign.mailroom.outbox import tell_gm_once
from judge.store.rows import CampaignRow, LetterRow, MemberRow


def read_letters(home: Home, *, take_late: bool) -> None:
    """Unless `take_late`, orders that came after their phase's closing time are left unread."""
    tried: set[int] = set()
    # The GM's RELEASE makes an old letter new again, so look until there is none.
    while numbers := [number for number in _unread(home) if number not in tried]:
        tried.update(numbers)
        for number in numbers:
            _read(home, number, take_late)


def _unread(home: Home) -> list[int]:
    with home.work() as work:
        numbers = work.tx.column(LetterRow, "id", status="new")
        written = work.tx.column(LetterRow, "written_at", status="new") if numbers else []
    return [number for _, number in sorted(zip(written, numbers, strict=True))]


def _read(home: Home, number: int, take_late: bool) -> None:
    """Nothing here waits for the disk: the letter is safe, and the run syncs before it sends."""
    with home.work(sync=False) as work:
        row = work.tx.one(LetterRow, id=number)
        if row.attempts >= MOST_ATTEMPTS:
            _set_aside(work, row, f"{MOST_ATTEMPTS} runs in a row stopped in the middle of it")
            return
        work.tx.update(row, attempts=row.attempts + 1)
    try:
        with home.work(sync=False) as work:
            if isinstance(fate := handle(work, row, take_late=take_late), Late):
                work.tx.roll_back()
                work.tx.update(row, attempts=0, meant_for_phase=fate.phase)
    except PASSES_THROUGH:
        with suppress(*PASSES_THROUGH), home.work(sync=False) as work:
            work.tx.update(row, attempts=0)
        raise
    except Exception as error:
        with home.work(sync=False) as work:
            _set_aside(work, row, describe(home, error))


def _set_aside(work: UnitOfWork, row: LetterRow, why: str) -> None:
    work.tx.update(row, status="aside", attempts=0)
    sender = row.sender or (
        f"{row.file_campaign}/{row.file_seat}.txt" if row.file_seat else "nobody"
    )
    work.home.troubles.append(f"Letter {row.id}, from {sender}, was set aside ({why}).")
    campaigns = work.tx.column(MemberRow, "campaign_id", address=row.sender, role="player")
    campaigns += work.tx.column(CampaignRow, "id", name=(row.file_campaign or "").lower())
    for campaign_id in campaigns:
        StoredCampaign(work, work.tx.one(CampaignRow, id=campaign_id)).wake()
    # A seat's letter holds its campaign up, and so the digest tells of it.
    if not campaigns:
        text = notices.SetAside(row.id, sender, why)
        tell_gm_once(work, f"aside/{work.now.date()}", text)
