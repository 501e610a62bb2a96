"""Reads the stored letters in the order that they were written, one transaction each."""

import secrets
from contextlib import suppress

from judge.campaign.commands.gm import announce_look
from judge.campaign.core.campaign import AT_ONCE, Campaign
from judge.campaign.core.guard import MOST_ATTEMPTS, PASSES_THROUGH, describe
from judge.campaign.core.home import Home, UnitOfWork
from judge.campaign.core.options import named_seat
from judge.campaign.letters.handling import Handling, Late
from judge.campaign.letters.identity import Actor
from judge.campaign.letters.receipt import send_receipt, write_receipt
from judge.campaign.mailroom.compose import with_deadline
from judge.campaign.mailroom.fetching import store_letter
from judge.campaign.mailroom.outbox import notice, put_on_record, tell_gm_once
from judge.campaign.play.filing import latest_word
from judge.mail_types import Arrival, OrderFile
from judge.store.rows import CampaignRow, LetterRow, MemberRow


def read_letters(home: Home, *, take_late: bool) -> None:
    """Unless `take_late`, orders that came after their phase's closing time are left unread."""
    tried: set[int] = set()
    # The GM's RELEASE makes an old letter new again, so look until there is none.
    while numbers := [number for number in _unread(home) if number not in tried]:
        tried.update(numbers)
        for number in numbers:
            _read(home, number, take_late)


def submit(home: Home, name: str, seat: str, content: bytes, *, check: bool) -> tuple[str, bool]:
    """File an order file, or only check it. Returns its receipt, and whether all of it was good."""
    with home.work(keep=not check) as work:
        campaign = Campaign.named(work, name)
        campaign.require_playing()
        seat = named_seat(seat, list(campaign.row.seats))
        file = OrderFile(campaign.name, seat)
        row = store_letter(
            work, Arrival(content, len(content), work.now, secrets.token_hex(), file)
        )
        assert row is not None
        actor = Actor(work=work, campaign=campaign, seat=seat)
        receipt = Handling(work, row, take_late=True).submit(
            actor, latest_word(campaign, seat), check=check
        )
        put_on_record(campaign, "gm", f"The GM handed in orders for {seat}.")
        send_receipt(actor, receipt, None)
        _, _, body = write_receipt(actor, receipt).partition("\n\n")
        text = with_deadline(body, campaign.clock.deadline, campaign.timezone)
        if not check:
            announce_look(campaign, seat, f"handed in orders for {seat}, and so saw its sheet")
    if check:
        with home.work() as work:
            announce_look(Campaign.named(work, name), seat, f"looked at the orders of {seat}")
    return text, not receipt.has_failed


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
            handling = Handling(work, row, take_late=take_late)
            if row.is_proven:
                handling.release(by=None)
            else:
                handling.handle()
    except Late as late:
        with home.work(sync=False) as work:
            work.tx.update(row, attempts=0, meant_for_phase=late.phase)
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
        work.tx.update_all(CampaignRow, {"wake_at": AT_ONCE}, id=campaign_id)
    # A seat's letter holds its campaign up, and so the digest tells of it.
    if not campaigns:
        text = notice(work, "set_aside", number=row.id, sender=sender, why=why)
        tell_gm_once(work, f"aside/{work.now.date()}", text)
