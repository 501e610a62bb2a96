"""Opens the database, keeping it private and bringing it up to this release's format."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from judge.errors import Refusal, StorageFault
from judge.store.copies import RESTORE, copy_database, drafted, make_private, storage_fault
from judge.store.transaction import Transaction

MIGRATIONS = Path(__file__).with_name("migrations")
# The newest migration. Comparing with it here spares most runs the import of Alembic.
REVISION = "0005"


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        make_private(path)
        self._pool = sa.StaticPool(lambda: _connect(path), dialect=_engine().dialect)
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path) -> None:
        """Whole or not at all, so that an empty file can only be one that was emptied."""
        with drafted(path) as draft, closing(cls(draft)) as database:
            database.checkpoint()

    def close(self) -> None:
        self._pool.dispose()

    @contextmanager
    def transaction(self, *, keep: bool = True, sync: bool = True) -> Iterator[Transaction]:
        """Commits at the end of the block, unless it raises or `keep` is false.

        Without `sync`, it does not wait for the disk. A power cut may then undo it, whole, until a
        later one that does wait has written something.
        """
        with self._connection() as connection:
            connection.connection.execute(f"PRAGMA synchronous={'FULL' if sync else 'NORMAL'}")
            yield Transaction(connection)
            if keep:
                connection.commit()

    @contextmanager
    def rewriting_history(self) -> Iterator[Transaction]:
        """A transaction without the triggers, for a copy that is being made ready for use."""
        with self._connection() as connection:
            query = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"
            triggers = connection.exec_driver_sql(query).all()
            for name, _ in triggers:
                connection.exec_driver_sql(f'DROP TRIGGER "{name}"')
            yield Transaction(connection)
            for _, statement in triggers:
                connection.exec_driver_sql(statement)
            connection.commit()

    def checkpoint(self) -> None:
        """Before the file is moved. Closing it would do this too, but says nothing if it fails."""
        with self._connection() as connection:
            connection.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def check_integrity(self) -> None:
        with self._connection() as connection:
            verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
        if verdict != "ok":
            raise StorageFault(f"The database {self.path} is damaged. {RESTORE}")

    @contextmanager
    def _connection(self) -> Iterator[sa.Connection]:
        try:
            with sa.Connection(_engine(), self._pool.connect()) as connection:
                yield connection
        except sqlite3.Error as error:
            raise storage_fault(self.path, error) from error
        except sa.exc.DBAPIError as error:
            if isinstance(error, sa.exc.IntegrityError | sa.exc.ProgrammingError):
                raise
            raise storage_fault(self.path, error.orig) from error

    def _migrate(self) -> None:
        with self._connection() as connection:
            found = _revision(connection)
        if found == REVISION:
            return
        if found is not None and found > REVISION:
            raise Refusal(f"{self.path} was written by a newer judge. Upgrade this one to use it.")
        if found is not None:
            copy_database(self.path, self.path.with_name(f"{self.path.name}.before-{REVISION}"))

        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        with self._connection() as connection:
            config.attributes["connection"] = connection
            connection.begin()
            command.upgrade(config, REVISION)
            connection.commit()


@cache
def _engine() -> sa.Engine:
    """It connects to nothing itself. One serves every database, so a statement is compiled once."""
    engine = sa.create_engine("sqlite://", poolclass=sa.NullPool)
    sa.event.listen(engine, "begin", lambda db: db.exec_driver_sql("BEGIN IMMEDIATE"))
    return engine


def _connect(path: Path) -> Any:
    connection = sqlite3.connect(path, timeout=30, check_same_thread=False)
    try:
        _configure(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _revision(connection: sa.Connection) -> str | None:
    tables = connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars().all()
    if "alembic_version" not in tables:
        if tables:
            raise Refusal("That is some other program's database, not the judge's.")
        return None
    return str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())


def _configure(connection: sqlite3.Connection) -> None:
    # The driver's own BEGIN comes too late to cover reads and changes of schema.
    connection.isolation_level = None
    # secure_delete: a letter's password is struck out, and must not linger in a free page.
    for pragma in ("journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
