"""Keeps one bad letter or campaign from stopping the others."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import OperationalError

from judge.campaign.core.home import Home
from judge.errors import GameFault, Refusal, StorageFault

# Each try is counted before it starts, so that even one which kills the process is counted.
MOST_ATTEMPTS = 3

# A storage fault is nobody's letter's doing, and ends the run.
PASSES_THROUGH = (StorageFault, OperationalError)


def describe(home: Home, error: Exception) -> str:
    """A few words for the GM. Where it happened goes to a log, for whoever mends it."""
    home.faults.append(error)
    if isinstance(error, Refusal):
        return str(error).rstrip(".")
    log = home.config.state / "faults.log"
    # The error's own message is left out, as it may quote a letter with a password in it.
    origin = (error.__cause__ if isinstance(error, GameFault) else None) or error
    frames = "".join(traceback.format_tb(origin.__traceback__))
    with open(log, "a", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(f"{home.now.isoformat()} {type(origin).__name__}\n{frames}\n")
    if isinstance(error, GameFault):
        return str(error)
    return f"a fault in the judge: {type(error).__name__}, logged in {log}"


@contextmanager
def contained(home: Home, consequence: str) -> Iterator[None]:
    """For a step that the run can do without. An error in it becomes one of the run's troubles."""
    try:
        yield
    except PASSES_THROUGH:
        raise
    except Exception as error:
        home.troubles.append(f"{consequence} ({describe(home, error)}).")


def in_full(error: Exception) -> str:
    """With the error's own message: for a terminal, when no letter is being read."""
    if isinstance(error, GameFault):
        return error.told(with_cause=True)
    return str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
