"""Measures the memory of a run, and the growth of the database, when large letters come by IMAP.

    .venv/bin/python -m benchmarks.big_letters [WORDS OF A CASE]

Each run is a process of its own, and also plays a phase and draws its map. Linux only.
"""

import base64
import random
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from tests.club import GM, RealClub, address
from tests.mailrig import MailRig

MOST_MEGABYTES = 200
# A child's own figure for its peak starts from its parent's, but that in /proc does not.
MEASURED_RUN = """
import atexit, re
from judge.__main__ import start
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]))
start()
"""


def photo(megabytes):
    data = base64.encodebytes(random.randbytes(int(megabytes * 1_000_000)))
    return b"Content-Type: image/jpeg\nContent-Transfer-Encoding: base64\n\n" + data


CASES = {
    "no attachment": lambda: [[]],
    "a photo of 25 MB": lambda: [[photo(25)]],
    "a photo of 29 MB, the most that fits": lambda: [[photo(29)]],
    "five letters, each with a photo of 25 MB": lambda: [[photo(25)]] * 5,
    "150 photos of 170 KB": lambda: [[photo(0.17)] * 150],
    "a forwarded mail with a photo of 25 MB": lambda: [
        [b"Content-Type: message/rfc822\n\n" + photo(25)]
    ],
    "25 MB of text, which is refused": lambda: [[b"\n" + b"All work and no play.\n" * 1_100_000]],
    "490,000 short lines, which are refused": lambda: [[b"\n" + b"> Ho.\n" * 490_000]],
    "4.9 MB of quoted text, which is read": lambda: [
        [b"\n" + (b"> " + b"word " * 14 + b"\n") * 67_000]
    ],
}


def measure(letters):
    with MailRig() as rig, tempfile.TemporaryDirectory() as folder:
        club = RealClub(Path(folder), rig).start("maps=yes")
        club.now = datetime.now(UTC)
        database = club.path / "state" / "judge.db"
        before = database.stat().st_size
        for number, parts in enumerate(letters):
            head = (
                f"From: {address('Scotland')}\nMessage-ID: <big{number}@example.test>\n"
                f"In-Reply-To: {club.last('Scotland').id}\n"
                "Content-Type: multipart/mixed; boundary=cut\n\n"
            )
            body = b"".join(b"--cut\n%b\n" % part for part in (b"\nA Edinburgh - Tayside", *parts))
            club.post(head.encode() + body + b"--cut--\n")
        club.write(GM, "RUN S651M")
        command = [sys.executable, "-c", MEASURED_RUN, "--home", folder, "run"]
        kilobytes = int(subprocess.check_output(command))
        growth = (database.stat().st_size - before) / 1e6
        return kilobytes * 1024 / 1e6, growth, "A Tayside" in club.units("Scotland")


if __name__ == "__main__":
    peaks = []
    for name, letters in CASES.items():
        if sys.argv[1:] and sys.argv[1] not in name:
            continue
        peak, growth, is_obeyed = measure(letters())
        print(f"{name}: {peak:.0f} MB of memory, {growth:.2f} MB of database, obeyed: {is_obeyed}")
        peaks.append(peak)
    sys.exit(max(peaks) > MOST_MEGABYTES)
