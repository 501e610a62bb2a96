"""Long commands say how far they are, but only to a terminal."""

import os
import pty
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("command", "doing"), [("verify", "Replaying: S651M"), ("archive", "Writing the record: ")]
)
def test_progress_is_shown_on_a_terminal_and_kept_out_of_a_pipe(club, command, doing):
    club.start()
    line = [sys.executable, "-m", "judge", "--home", club.path, command, "saxons"]
    piped = subprocess.run(line, capture_output=True, check=True)
    assert piped.stderr == b""

    screen, terminal = pty.openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "wb") as stderr:
        environment = os.environ | {"TERM": "xterm"}
        ran = subprocess.run(
            line, stdout=subprocess.PIPE, stderr=stderr, env=environment, check=True
        )
        os.set_blocking(screen, False)
        assert doing in shown.read(65536).decode()
    assert ran.stdout == piped.stdout
