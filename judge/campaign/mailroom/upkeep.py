"""What a run does for the home itself: the daily backup, and word of a broken template."""

from pathlib import Path

from judge.campaign.core.home import Home
from judge.campaign.mailroom.fetching import report_trouble
from judge.errors import StorageFault
from judge.reports.broken_templates import take_faults
from judge.store.copies import copy_database

TEMPLATE = "template/"
"""Starts the key of the flag that says that the GM knows of a fault in this version of a file."""


def back_up_daily(home: Home) -> None:
    config = home.config
    today = config.backups / f"daily-{home.now:%Y-%m-%d}.db"
    if not config.daily_backups or today.exists() or not config.in_use.exists():
        return
    try:
        config.backups.mkdir(mode=0o700, exist_ok=True)
        copy_database(config.database, today)
        # Those that bear a later date were made under a fast clock, and are the first to go.
        kept = sorted(config.backups.glob("daily-*.db"), key=lambda path: (path <= today, path))
        for path in kept[: -config.daily_backups]:
            path.unlink()
    except (StorageFault, OSError) as fault:
        text = f"The daily backup was not made: {fault}"
        report_trouble(home, "The judge cannot back itself up", text, key="backup")


def report_broken_templates(home: Home) -> list[str]:
    """Queue word of those that this command has met, unless he has had it. Returns them all."""
    faults = take_faults(home.config.home / "templates")
    texts = [f"{fault} The shipped template is used instead." for fault in faults.values()]
    for (path, fault), text in zip(faults.items(), texts, strict=True):
        from judge.campaign.mailroom.notices import Trouble
        from judge.campaign.mailroom.outbox import tell_gm

        with home.work() as work:
            if not any(key.startswith(version_key(path)) for key in work.flag_keys()):
                work.set_flag(version_key(path) + fault)
                tell_gm(work, Trouble("One of your templates is broken", text))
    return texts


def version_key(path: Path) -> str:
    status = path.stat()
    return f"{TEMPLATE}{path}/{status.st_mtime_ns}/{status.st_size}/"
