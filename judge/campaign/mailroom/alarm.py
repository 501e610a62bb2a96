"""Tells the GM that the judge has had to stop, which leaves the outbox out of the question."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from judge.campaign.core import home
from judge.config import Config
from judge.errors import Refusal

DAILY_HOUR = 12
"""In UTC. With no way to note that he has been told, he is told by this hour's first run."""
_MINUTES_BETWEEN_RUNS = 10


def raise_alarm(config: Config, fault: Exception) -> None:
    # Imported late, since every run that ends well clears the alarm.
    from judge.campaign.mailroom.sending import sender
    from judge.mail.compose import compose, new_message_id
    from judge.mail.faults import MailRefused
    from judge.mail_types import Mail, Parcel

    with suppress(Refusal, MailRefused, OSError):
        if any(map(os.path.lexists, _marks(config))):
            return
        now, mark = home.wall_clock(), next(filter(_can_make, _marks(config)), None)
        if mark is None and (now.hour, now.minute // _MINUTES_BETWEEN_RUNS) != (DAILY_HOUR, 0):
            return
        mail = Mail(
            recipient=config.gm,
            subject="The judge has had to stop",
            body=f"{fault}\n\nNo letter is lost, and no phase is played, until this is cured.",
            message_id=new_message_id(None, config.address),
            date=now,
        )
        with sender(config) as send:
            send(Parcel(config.gm, compose(mail, config.address), f"alarm-{now:%Y%m%d-%H%M%S}"))
        if mark:
            mark.touch(mode=0o600, exist_ok=False)


def clear_alarm(config: Config) -> None:
    for mark in _marks(config):
        with suppress(OSError):
            mark.unlink()


def _marks(config: Config) -> list[Path]:
    """Where an empty file may say that he has been told: in the home, or else outside it."""
    name = f"pbm-judge-alarm-{hashlib.sha256(bytes(config.home)).hexdigest()[:16]}"
    folders = [os.environ.get("TMPDIR"), os.environ.get("TEMP"), "/tmp", "/dev/shm"]
    return [config.alarm, *(Path(folder, name) for folder in folders if folder)]


def _can_make(mark: Path) -> bool:
    try:
        mark.touch(mode=0o600, exist_ok=False)
        mark.unlink()
    except OSError:
        return False
    return True
