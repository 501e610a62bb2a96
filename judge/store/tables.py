"""The SQLAlchemy table of each kind of row, with a column for each field."""

from datetime import UTC, datetime
from functools import cached_property
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import msgspec
import sqlalchemy as sa

from judge.errors import StorageFault
from judge.store import rows

metadata = sa.MetaData()


class Moment(sa.TypeDecorator[datetime]):
    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class TypedJson(sa.TypeDecorator[Any]):
    impl = sa.Text
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind

    @cached_property
    def _decoder(self) -> msgspec.json.Decoder[Any]:
        return msgspec.json.Decoder(self.kind)

    def process_bind_param(self, value: object, dialect: sa.Dialect) -> str | None:
        return None if value is None else msgspec.json.encode(value).decode()

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Any:
        try:
            return None if value is None else self._decoder.decode(value)
        except msgspec.DecodeError as error:
            raise StorageFault(
                f"The database holds something that this judge cannot read ({error}). Use the "
                "judge that wrote it, or put back a copy with `judge restore`."
            ) from error


_PLAIN: dict[object, type[sa.types.TypeEngine[Any]]] = {
    bool: sa.Boolean,
    int: sa.Integer,
    str: sa.Text,
    bytes: sa.LargeBinary,
    datetime: Moment,
}


def _column(name: str, kind: Any) -> sa.Column[Any]:
    nullable = get_origin(kind) in (Union, UnionType) and NoneType in get_args(kind)
    kind = get_args(kind)[0] if nullable else kind
    plain = sa.Text if get_origin(kind) is Literal else _PLAIN.get(kind)
    references = [sa.ForeignKey("campaigns.id")] if name == "campaign_id" else []
    return sa.Column(
        name, plain or TypedJson(kind), *references, nullable=nullable, primary_key=name == "id"
    )


def _table(name: str, row: type[rows.Row], *indexes: str, unique: str = "") -> sa.Table:
    fields = msgspec.structs.fields(row)
    # The long columns go last, where SQLite need not read through them to reach the others.
    columns = [_column(f.name, f.type) for f in sorted(fields, key=lambda f: f.type is bytes)]
    table = sa.Table(name, metadata, *columns)
    for index in filter(None, (unique, *indexes)):
        keys = index.split()
        sa.Index(
            "_".join(("ix", name, *keys)), *(table.c[key] for key in keys), unique=index == unique
        )
    return table


_OF_A_PHASE = "campaign_id phase"

TABLES: dict[type[rows.Row], sa.Table] = {
    rows.CampaignRow: _table(
        "campaigns", rows.CampaignRow, "wake_at", "is_recorded", unique="name"
    ),
    rows.ScenarioRow: _table("scenarios", rows.ScenarioRow, unique="campaign_id"),
    rows.SnapshotRow: _table("snapshots", rows.SnapshotRow, unique="campaign_id number"),
    rows.PhaseRow: _table("phases", rows.PhaseRow, unique="campaign_id number"),
    rows.AmendmentRow: _table("amendments", rows.AmendmentRow, _OF_A_PHASE),
    rows.FilingRow: _table("filings", rows.FilingRow, _OF_A_PHASE),
    rows.ClaimRow: _table("claims", rows.ClaimRow, _OF_A_PHASE),
    rows.ResultRow: _table("results", rows.ResultRow, _OF_A_PHASE),
    rows.JournalRow: _table("journal", rows.JournalRow, _OF_A_PHASE),
    rows.AccountRow: _table("accounts", rows.AccountRow, "status", unique="campaign_id number"),
    rows.MemberRow: _table("members", rows.MemberRow, "campaign_id", "address"),
    rows.PasswordRow: _table("passwords", rows.PasswordRow, unique="address"),
    rows.TokenRow: _table("tokens", rows.TokenRow, "address campaign_id phase", unique="token"),
    rows.LetterRow: _table(
        "letters", rows.LetterRow, "status", "sender read_at", unique="fingerprint"
    ),
    rows.MailRow: _table(
        "outbox",
        rows.MailRow,
        "status",
        "token",
        "kind created_at",
        "caused_by created_at",
        _OF_A_PHASE,
        unique="message_id",
    ),
    rows.CursorRow: _table("cursors", rows.CursorRow, unique="folder"),
    rows.HoldupRow: _table("holdups", rows.HoldupRow, "campaign_id"),
    rows.FlagRow: _table("flags", rows.FlagRow, unique="key"),
}

# Triggers refuse to change or delete these.
HISTORY: tuple[type[rows.Row], ...] = (
    rows.ScenarioRow,
    rows.SnapshotRow,
    rows.PhaseRow,
    rows.AmendmentRow,
    rows.FilingRow,
    rows.ClaimRow,
    rows.ResultRow,
    rows.JournalRow,
)
