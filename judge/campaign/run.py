"""One run: fetch, read, play what is due, send. A run that is killed is finished by the next.

Most runs find nothing to do. Each step is imported only if it has work, which halves their cost.
"""

from datetime import datetime
from pathlib import Path

from judge.campaign.core.home import Busy, Home, forget_cured_faults, open_home
from judge.campaign.mailroom.fetching import fetch
from judge.config import load_config
from judge.errors import StorageFault
from judge.store.rows import CampaignRow, HoldupRow, LetterRow, MailRow, Row

LAST_RUN = "last run"


def run_home(path: Path, now: datetime | None) -> list[str]:
    """The cron job. Returns what went wrong. It does nothing while another run is at work."""
    try:
        with open_home(path, now, wait=0) as home:
            run(home)
    except Busy:
        return []
    except (StorageFault, OSError) as fault:
        from judge.campaign.mailroom.alarm import raise_alarm

        raise_alarm(load_config(path), fault)
        raise
    home.config.alarm.unlink(missing_ok=True)
    return home.troubles


def run(home: Home) -> None:
    is_complete = fetch(home)
    _read_letters(home, take_late=False)
    if is_complete:
        if _has(home, CampaignRow, wake_at__until=home.now):
            from judge.campaign.play.tick import keep_time

            keep_time(home)
        # Those left are late. Their phase has been played, unless it is waiting for just them.
        _read_letters(home, take_late=True)
    # This commit also waits until all before it is on the disk, as it must be before mail leaves.
    with home.work() as work:
        if work.tx.count(HoldupRow):
            from judge.campaign.mailroom.digest import send_digests

            send_digests(work)
        work.set_flag(LAST_RUN)
    if _has(home, MailRow, status="queued"):
        from judge.campaign.mailroom.sending import deliver

        deliver(home)
    if _has(home, CampaignRow, is_recorded=False):
        from judge.campaign.record.archive import update_archives

        update_archives(home)
    if not home.troubles:
        with home.work() as work:
            forget_cured_faults(work)


def _read_letters(home: Home, *, take_late: bool) -> None:
    if _has(home, LetterRow, status="new"):
        from judge.campaign.letters.intake import read_letters

        read_letters(home, take_late=take_late)


def _has(home: Home, kind: type[Row], **where: object) -> bool:
    with home.work() as work:
        return work.tx.count(kind, **where) > 0
