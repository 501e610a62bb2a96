"""Keeps one bad letter or campaign from stopping the others."""

import os
import traceback

from sqlalchemy.exc import OperationalError

from judge.campaign.home import Home
from judge.errors import Refusal
from judge.store.database import StorageFault

# Each try is counted before it starts, so that even one which kills the process is counted.
MOST_ATTEMPTS = 3

# A storage fault is nobody's letter's doing, and ends the run.
PASSES_THROUGH = (StorageFault, OperationalError)


def describe(home: Home, error: Exception) -> str:
    """A few words for the GM. Where it happened goes to a log, for whoever mends the judge."""
    if isinstance(error, Refusal):
        return str(error).rstrip(".")
    log = home.config.state / "faults.log"
    # The error's own message is left out, as it may quote a letter with a password in it.
    frames = "".join(traceback.format_tb(error.__traceback__))
    with open(log, "a", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(f"{home.now.isoformat()} {type(error).__name__}\n{frames}\n")
    return f"a fault in the judge: {type(error).__name__}, logged in {log}"
