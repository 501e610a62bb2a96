"""What is slow to make and the same each time, kept between runs in the user's cache folder.

Nothing depends on it: the folder may be deleted, full or forbidden, and a run is only slower.
"""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

MOST_BYTES = 200_000_000
_BLOCK = 4096


def read(key: str) -> bytes | None:
    with suppress(OSError):
        digest, _, content = _path(key).read_bytes().partition(b"\n")
        return content if digest == _digest(content) else None
    return None


def write(key: str, content: bytes) -> None:
    path = file_for(key)
    with suppress(OSError):
        path.write_bytes(_digest(content) + b"\n" + content)
        # Counting the folder is slow, so only one write in 256 does it.
        if path.name.endswith("00"):
            prune()


def file_for(key: str) -> Path:
    """For a library that keeps and checks its own."""
    with suppress(OSError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return _path(key)


def prune() -> None:
    """The oldest go first."""
    room = MOST_BYTES
    for entry in sorted(os.scandir(folder()), key=lambda each: -each.stat().st_mtime_ns):
        if (room := room - max(entry.stat().st_size, _BLOCK)) < 0:
            Path(entry).unlink()


@cache
def folder() -> Path:
    return user_cache_path("pbm-judge", appauthor=False)


def _path(key: str) -> Path:
    return folder() / hashlib.sha256(key.encode(errors="replace")).hexdigest()[:40]


def _digest(content: bytes) -> bytes:
    """It shows up a file that was cut short, or that two runs wrote at once."""
    return hashlib.sha256(content).hexdigest().encode()
