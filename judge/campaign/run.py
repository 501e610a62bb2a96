"""One run: fetch, read, play what is due, send. A run that is killed is finished by the next."""

from datetime import datetime
from pathlib import Path

from judge.campaign.adjudication import dry_run, play_phase, require_playable
from judge.campaign.alarm import raise_alarm, stand_down
from judge.campaign.archive import update_archives
from judge.campaign.campaign import Campaign
from judge.campaign.commands.desk import announce_look
from judge.campaign.delivery import deliver
from judge.campaign.fetching import fetch
from judge.campaign.holdups import send_digests
from judge.campaign.home import Busy, Home, open_home
from judge.campaign.letters.intake import read_letters
from judge.campaign.mailing import forget_cured_faults, put_on_record
from judge.campaign.timekeeping import keep_time
from judge.config import load_config
from judge.errors import Refusal
from judge.store.database import StorageFault

LAST_RUN = "last run"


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
    stand_down(home.config)
    return home.troubles


def run(home: Home) -> None:
    is_complete = fetch(home)
    has_late_letters = read_letters(home, take_late=False)
    if is_complete:
        keep_time(home)
        # Their phase has been played by now, unless it is waiting for just such letters.
        if has_late_letters:
            read_letters(home, take_late=True)
    with home.work() as work:
        send_digests(work)
        work.set_flag(LAST_RUN)
    deliver(home)
    update_archives(home)
    if not home.troubles:
        with home.work() as work:
            forget_cured_faults(work)


def adjudicate(home: Home, name: str, *, dry: bool) -> str:
    """Fetch, then play the open phase whatever the clock says. Returns what to tell the GM."""
    with home.work() as work:
        Campaign.named(work, name).require_playing()
    if not fetch(home):
        raise Refusal(home.troubles.pop())
    read_letters(home, take_late=True)
    with home.work() as work:
        campaign = Campaign.named(work, name)
        title = campaign.phase.title
        if dry:
            announce_look(campaign, None, f"made a dry run of {title}, which shows all orders")
            return dry_run(campaign)
        require_playable(campaign, home.config.gm)
        put_on_record(campaign, "gm", f"The GM had {title} played without waiting for the clock.")
        play_phase(campaign)
        campaign.row.fault = None
        campaign.save()
        following = f"{campaign.phase.title} is open" if campaign.is_playing else "that is the end"
        return f"{title} is played, and {following}. The results leave with the next `judge run`."
