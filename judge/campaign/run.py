"""One run: fetch, read, play what is due, send. A run that is killed is finished by the next.

Most runs find nothing to do. Each step is imported only if it has work, which halves their cost.
"""

from datetime import datetime
from pathlib import Path

from judge.campaign.core.home import Busy, Home, forget_cured_faults, open_home
from judge.campaign.core.jumps import LAST_RUN, doubted_gap, jump_back, note_gap
from judge.campaign.core.loss import require_no_forgotten_players
from judge.campaign.mailroom.alarm import clear_alarm, raise_alarm
from judge.campaign.mailroom.fetching import fetch
from judge.campaign.mailroom.upkeep import back_up_daily, report_broken_templates
from judge.config import load_config
from judge.errors import StorageFault
from judge.store.rows import AccountRow, CampaignRow, HoldupRow, LetterRow, MailRow, Row


def run_home(path: Path, now: datetime | None) -> list[str]:
    """The cron job. Returns what went wrong. It does nothing while another run is at work."""
    try:
        with open_home(path, now, wait=0) as home:
            run(home)
    except Busy:
        return []
    except (StorageFault, OSError) as fault:
        raise_alarm(load_config(path), fault)
        raise
    clear_alarm(home.config)
    return home.troubles


def run(home: Home) -> None:
    is_clock_trusted = _check_clock(home)
    is_complete = fetch(home)
    _read_letters(home, take_late=False)
    if is_complete and is_clock_trusted:
        if _has(home, CampaignRow, wake_at__until=home.now):
            from judge.campaign.play.tick import keep_time

            keep_time(home)
        # Those left are late. Their phase has been played, unless it is waiting for just them.
        _read_letters(home, take_late=True)
    if _has(home, AccountRow, status="waiting"):
        from judge.campaign.play.chronicle import publish_those_that_have_waited

        publish_those_that_have_waited(home)
    # This commit also waits until all before it is on the disk, as it must be before mail leaves.
    with home.work() as work:
        if work.tx.count(HoldupRow):
            from judge.campaign.mailroom.digest import send_digests

            send_digests(work)
        if has_mail := work.tx.count(MailRow, status="queued"):
            from judge.campaign.mailroom.spares import keep_spares

            keep_spares(work, since=min(work.flag(LAST_RUN) or home.real_now, home.now))
        work.set_flag(LAST_RUN)
    if has_mail:
        _deliver(home)
    if _has(home, CampaignRow, is_recorded=False):
        from judge.campaign.record.archive import update_archives

        update_archives(home)
    if home.config.record.publish_command:
        from judge.campaign.record.publishing import publish

        if publish(home):
            _deliver(home)
    _look_after(home)


def _check_clock(home: Home) -> bool:
    """Whether phases may be played by it."""
    with home.work() as work:
        if jump := jump_back(work):
            from judge.campaign.play.wrong_clock import put_right, slow_clock

            if jump.sound is None:
                raise slow_clock(work, jump.ahead)
            put_right(work, jump)
        note_gap(work)
        if since := doubted_gap(work):
            from judge.campaign.play.wrong_clock import hesitates

            if hesitates(work, since):
                return False
        if work.tx.count(MailRow, status="queued"):
            from judge.campaign.play.fair_warning import renew_late_warnings

            renew_late_warnings(work)
    return True


def _read_letters(home: Home, *, take_late: bool) -> None:
    if _has(home, LetterRow, status="new"):
        from judge.campaign.letters.intake import read_letters

        with home.work() as work:
            require_no_forgotten_players(home.config, work.tx)
        read_letters(home, take_late=take_late)


def _deliver(home: Home) -> None:
    from judge.campaign.mailroom.sending import deliver

    deliver(home)


def _look_after(home: Home) -> None:
    was_well = not home.troubles
    back_up_daily(home)
    home.troubles += report_broken_templates(home)
    if not home.troubles:
        with home.work() as work:
            forget_cured_faults(work)
    elif was_well:
        # Word of these need not wait for the next run, unless sending may be what has failed.
        _deliver(home)
        report_broken_templates(home)


def _has(home: Home, kind: type[Row], **where: object) -> bool:
    with home.work() as work:
        return work.tx.count(kind, **where) > 0
