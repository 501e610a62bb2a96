"""Runs the home's `publish_command` after a record has changed."""

import subprocess
import tempfile
from datetime import timedelta

from judge.campaign.core.home import Home
from judge.decoding import decode
from judge.store.rows import FlagRow

UNPUBLISHED = "unpublished"
"""The flag that is up while a record has changes that the command has not been run for."""
COMMAND_SECONDS = 120
_FAILED = "publishing failed"
_TRY_AGAIN_AFTER = timedelta(hours=1)


def publish(home: Home) -> bool:
    """Returns whether there is word for the GM. A failure is told once, and tried again hourly."""
    with home.work() as work:
        changed, failed = work.flag(UNPUBLISHED), work.flag(_FAILED)
    command = home.config.record.publish_command
    is_resting = changed and failed and changed <= failed <= home.now < failed + _TRY_AGAIN_AFTER
    if not (command and changed) or is_resting:
        return False
    fault = _fault_of(command, home)
    with home.work() as work:
        if fault is None:
            for key in (UNPUBLISHED, _FAILED):
                work.tx.delete(FlagRow, key=key)
            return False
        work.set_flag(_FAILED)
        if failed is None:
            from judge.campaign.mailroom.notices import NotPublished
            from judge.campaign.mailroom.outbox import tell_gm

            tell_gm(work, NotPublished(*fault))
    return failed is None


def _fault_of(command: str, home: Home) -> tuple[str, list[str]] | None:
    """What went wrong, and the last that it said."""
    # A pipe would be held open by anything that the command had left running.
    with tempfile.TemporaryFile() as said:
        try:
            status = subprocess.call(
                command,
                shell=True,
                cwd=home.config.home,
                stdin=subprocess.DEVNULL,
                stdout=said,
                stderr=said,
                timeout=COMMAND_SECONDS,
            )
            what = f"failed with status {status}" if status else ""
        except subprocess.TimeoutExpired:
            what = f"took more than {COMMAND_SECONDS} seconds"
        except (OSError, ValueError) as error:
            what = f"could not be started ({error})"
        said.seek(max(0, said.tell() - 1000))
        return (what, decode(said.read()).splitlines()[-5:]) if what else None
