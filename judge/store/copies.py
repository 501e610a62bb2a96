"""Copies of a database. Each is private, and is either whole or not there at all."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from judge.errors import StorageFault

RESTORE = "Put back a copy with `judge restore`."
_SUFFIXES = ("", "-wal", "-shm", "-journal")


def make_private(path: Path) -> None:
    """Create the file if need be, and see that only its owner can read it."""
    os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
    if path.stat().st_mode & 0o077:
        path.chmod(0o600)


def remove_database(path: Path) -> None:
    for suffix in _SUFFIXES:
        Path(f"{path}{suffix}").unlink(missing_ok=True)


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """A file to write a database in. It becomes `target` only if the block ends well."""
    draft = target.with_name(f".{target.name}.part")
    remove_database(draft)
    try:
        make_private(draft)
        yield draft
        draft.replace(target)
    finally:
        remove_database(draft)


def copy_files(source: Path, target: Path) -> None:
    """Byte for byte, with its log, which works even if it is damaged. Nobody may be writing."""
    for suffix in _SUFFIXES[:2]:
        if Path(f"{source}{suffix}").exists():
            make_private(Path(f"{target}{suffix}"))
            shutil.copyfile(f"{source}{suffix}", f"{target}{suffix}")


def copy_database(source: Path, target: Path) -> None:
    """Writes nothing beside `source` if its disk is full or read-only."""
    with drafted(target) as draft:
        try:
            with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(draft)) as new:
                old.backup(new)
        except sqlite3.Error:
            # SQLite must write beside a database even to read it. If it cannot, nor can others.
            remove_database(draft)
            copy_files(source, draft)
        try:
            with closing(sqlite3.connect(draft)) as new:
                is_sound = new.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
                new.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            raise storage_fault(source if _is_damage(error) else target, error) from error
        if not is_sound:
            raise StorageFault(f"The database {source} is damaged. {RESTORE}")


def count_campaigns(path: Path) -> int:
    """In a sound copy of any format, which opening it in the usual way might migrate."""
    with closing(sqlite3.connect(path)) as connection, suppress(sqlite3.OperationalError):
        return int(connection.execute("SELECT count(*) FROM campaigns").fetchone()[0])
    return 0


def storage_fault(path: Path, error: BaseException | None) -> StorageFault:
    if _is_damage(error):
        cure = f"It is damaged. {RESTORE}"
    elif getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
        cure = "Close any other program that has it open."
    else:
        cure = "Check that the disk is not full, and that the judge may write there."
    return StorageFault(f"The database {path} cannot be used ({error}). {cure}")


def _is_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
