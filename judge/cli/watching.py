"""The judge that stays up."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import click

from judge.cli.base import home_path, main

GRACE_SECONDS = 10


@main.command()
def watch() -> None:
    """Stay up, and answer each letter as it comes. Ctrl-C ends it."""
    from judge.campaign.watch import watch

    path, log = home_path().resolve(), _Log()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    if sys.stdout.isatty():
        click.echo(f"Watching {path}. Ctrl-C ends it.")
    with suppress(KeyboardInterrupt):
        watch(path, lambda: _run(path, log), lambda fault: log.tell(f"Error: {fault}"))


class _Log:
    """A fault is shown once, however many runs meet it."""

    def __init__(self) -> None:
        self._told: set[str] = set()

    def tell(self, text: str) -> None:
        lines = [line for line in text.splitlines() if line not in self._told]
        if self._told and not text:
            self._told, lines = set(), ["All is well again."]
        else:
            self._told.update(lines)
        for line in lines:
            click.echo(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {line}", err=True)


def _run(path: Path, log: _Log) -> bool:
    """In a process of its own, as from cron: it sees edited templates, and frees its memory."""
    command = [sys.executable, "-P", "-m", "judge", "--home", str(path), "run"]
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(sys.path),
        "PYTHONIOENCODING": "utf-8",
    }
    with TemporaryFile() as output:
        child = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env=environment,
            start_new_session=True,
        )
        try:
            child.wait()
        finally:
            # Told to stop, it lets the run finish if that is quick. A killed run loses nothing.
            with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
                child.wait(GRACE_SECONDS)
            child.kill()
        output.seek(0)
        text = output.read().decode(errors="replace")
    log.tell(
        text or (f"Error: A run ended with status {child.returncode}." * bool(child.returncode))
    )
    return child.returncode == 0
