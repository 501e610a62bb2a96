"""Reads and writes rows. A filter is `column=value`, or `column__from=` or `column__until=`."""

import operator
from collections import defaultdict
from functools import lru_cache
from typing import Any, TypeVar

import sqlalchemy as sa
from msgspec.structs import asdict

from judge.store.rows import Row
from judge.store.tables import TABLES

R = TypeVar("R", bound=Row)

_COMPARISONS = {"from": operator.ge, "until": operator.le}


class Transaction:
    def __init__(self, connection: sa.Connection) -> None:
        self._connection = connection
        # Nobody else can write during a transaction, so an answer holds until we change its table.
        self._answers: defaultdict[type[Row], dict[object, list[Any]]] = defaultdict(dict)

    def add(self, row: R) -> R:
        values = asdict(row)
        del values["id"]
        self._answers.pop(type(row), None)
        row.id = self._connection.execute(TABLES[type(row)].insert(), values).lastrowid
        return row

    def update(self, row: Row, **changes: object) -> None:
        for name, value in changes.items():
            setattr(row, name, value)
        self.update_all(type(row), changes, id=row.id)

    def roll_back(self) -> None:
        """Undo all that has been done so far, and go on."""
        self._connection.rollback()
        self._answers.clear()

    def update_all(self, kind: type[Row], changes: dict[str, object], /, **where: object) -> None:
        self._answers.pop(kind, None)
        self._run(kind, "update", where, changes)

    def delete(self, kind: type[Row], /, **where: object) -> None:
        self._answers.pop(kind, None)
        self._run(kind, "delete", where)

    def all(self, kind: type[R], /, **where: object) -> list[R]:
        """In the order that they were added."""
        return list(self._rows(kind, "all", where))

    def last(self, kind: type[R], /, **where: object) -> R | None:
        return next(iter(self._rows(kind, "last", where)), None)

    def one(self, kind: type[R], /, **where: object) -> R:
        row = self.last(kind, **where)
        if row is None:
            raise LookupError(f"no {kind.__name__} has {where}")
        return row

    def column(self, kind: type[Row], name: str, /, **where: object) -> list[Any]:
        """One field of each row, for rows that are too large to load together."""
        return list(self._run(kind, f"column {name}", where).scalars())

    def count(self, kind: type[Row], /, **where: object) -> int:
        return int(self._run(kind, "count", where).scalar_one())

    def _rows(self, kind: type[R], verb: str, where: dict[str, object]) -> list[R]:
        answers, question = self._answers[kind], (verb, *where.items())
        if question not in answers:
            found = self._run(kind, verb, where)
            names = tuple(found.keys())
            answers[question] = [kind(**dict(zip(names, row, strict=True))) for row in found.all()]
        return answers[question]

    def _run(
        self,
        kind: type[Row],
        verb: str,
        where: dict[str, object],
        changes: dict[str, object] | None = None,
    ) -> sa.CursorResult[Any]:
        values = {f"where_{key}": value for key, value in where.items()}
        statement = _statement(kind, verb, tuple(where))
        return self._connection.execute(statement, values | (changes or {}))


@lru_cache(maxsize=512)
def _statement(kind: type[Row], verb: str, filters: tuple[str, ...]) -> sa.Executable:
    table = TABLES[kind]
    conditions = [_condition(table, key) for key in filters]
    match verb.split():
        case ["update"]:
            return table.update().where(*conditions)
        case ["delete"]:
            return table.delete().where(*conditions)
        case ["count"]:
            return sa.select(sa.func.count()).select_from(table).where(*conditions)
        case ["last"]:
            return table.select().where(*conditions).order_by(table.c.id.desc()).limit(1)
        case ["column", name]:
            return sa.select(table.c[name]).where(*conditions).order_by(table.c.id)
    return table.select().where(*conditions).order_by(table.c.id)


def _condition(table: sa.Table, key: str) -> sa.ColumnElement[bool]:
    name, _, comparison = key.partition("__")
    column = table.c[name]
    value = sa.bindparam(f"where_{key}", type_=column.type)
    # Unlike "=", IS also matches a null.
    compare = _COMPARISONS[comparison] if comparison else sa.Column.is_not_distinct_from
    condition: sa.ColumnElement[bool] = compare(column, value)
    return condition
