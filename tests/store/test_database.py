import shutil
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from msgspec import inspect

from judge.errors import Refusal
from judge.store import database
from judge.store.database import Database
from judge.store.rows import CursorRow
from judge.store.tables import HISTORY, TABLES, TypedJson, metadata


def cursor(folder="INBOX"):
    return CursorRow(folder=folder, uidvalidity=1, last_uid=2)


@pytest.fixture
def path(tmp_path):
    with closing(Database(tmp_path / "judge.db")) as db, db.transaction() as tx:
        tx.add(cursor())
    return tmp_path / "judge.db"


def test_the_migrations_give_exactly_the_tables_that_the_code_uses(path):
    assert ScriptDirectory(database.MIGRATIONS).get_heads() == [database.REVISION]
    engine = sa.create_engine(f"sqlite:///{path}", poolclass=sa.NullPool)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        triggers = connection.exec_driver_sql(
            "SELECT tbl_name FROM sqlite_master WHERE type = 'trigger'"
        )
        assert sorted(triggers.scalars()) == sorted(2 * [TABLES[kind].name for kind in HISTORY])


def test_a_transaction_that_raises_leaves_nothing(path):
    with closing(Database(path)) as db:
        with pytest.raises(sa.exc.IntegrityError), db.transaction() as tx:  # noqa: PT012
            tx.add(cursor("Junk"))
            tx.add(cursor("Junk"))
        with db.transaction() as tx:
            assert tx.column(CursorRow, "folder") == ["INBOX"]


def test_a_newer_format_is_refused_untouched(path):
    with closing(sqlite3.connect(path)) as raw, raw:
        raw.execute("UPDATE alembic_version SET version_num = '9999'")
    before = path.read_bytes()
    with pytest.raises(Refusal, match="newer judge"):
        Database(path)
    assert path.read_bytes() == before


def test_an_older_format_is_backed_up_and_then_migrated(path, tmp_path, monkeypatch):
    scripts = shutil.copytree(database.MIGRATIONS, tmp_path / "migrations")
    (scripts / "versions" / "next.py").write_text(
        f"from alembic import op\nrevision = '9000'\ndown_revision = '{database.REVISION}'\n"
        "def upgrade():\n    op.execute('UPDATE cursors SET last_uid = 3')\n"
    )
    monkeypatch.setattr(database, "MIGRATIONS", scripts)
    monkeypatch.setattr(database, "REVISION", "9000")
    with closing(Database(path)) as db, db.transaction() as tx:
        assert tx.column(CursorRow, "last_uid") == [3]
    with closing(sqlite3.connect(tmp_path / "judge.db.before-9000")) as backup:
        assert backup.execute("SELECT last_uid FROM cursors").fetchall() == [(2,)]


def structs_in(kind):
    if isinstance(kind, inspect.StructType):
        yield kind
    parts = [getattr(kind, name, None) for name in ("item_type", "value_type")]
    parts += [*getattr(kind, "types", ()), *(f.type for f in getattr(kind, "fields", ()))]
    for part in filter(None, parts):
        yield from structs_in(part)


def test_no_json_column_can_drop_an_unknown_field():
    columns = [c for table in TABLES.values() for c in table.c if isinstance(c.type, TypedJson)]
    structs = [each for c in columns for each in structs_in(inspect.type_info(c.type.kind))]
    lenient = {each.cls.__name__ for each in structs if not each.forbid_unknown_fields}
    assert (len(structs) >= 8, lenient) == (True, set())


def test_an_unknown_field_in_a_json_column_stops_the_judge_and_is_kept(saxons):
    with closing(sqlite3.connect(saxons.path / "state" / "judge.db")) as raw, raw:
        raw.execute("UPDATE campaigns SET clock = json_set(clock, '$.snooze', 3)")
    assert "unknown field `snooze`" in saxons.judge("pause", "saxons", code=1)
    with closing(sqlite3.connect(saxons.path / "state" / "judge.db")) as raw:
        assert "snooze" in raw.execute("SELECT clock FROM campaigns").fetchone()[0]
