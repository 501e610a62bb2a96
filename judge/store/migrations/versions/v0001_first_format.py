"""The first format."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_HISTORY = (
    "scenarios",
    "snapshots",
    "phases",
    "amendments",
    "filings",
    "claims",
    "results",
    "journal",
)

# A "?" marks a column that may be null. Values with a structure of their own are JSON text.
_TABLES: dict[str, dict[str, Any]] = {
    "campaigns": {
        "name": sa.Text,
        "game": sa.Text,
        "stage": sa.Text,
        "options": sa.Text,
        "next_options": sa.Text,
        "seats": sa.Text,
        "wanted_players": sa.Integer,
        "seed_text?": sa.Text,
        "hidden_seed": sa.Text,
        "phase": sa.Integer,
        "snapshot?": sa.Integer,
        "clock": sa.Text,
        "paused_at?": sa.DateTime,
        "verdict?": sa.Text,
        "wake_at?": sa.DateTime,
        "attempts": sa.Integer,
        "fault?": sa.Text,
        "is_recorded": sa.Boolean,
    },
    "scenarios": {
        "campaign_id": sa.Integer,
        "text": sa.Text,
    },
    "snapshots": {
        "campaign_id": sa.Integer,
        "number": sa.Integer,
        "data": sa.Text,
    },
    "phases": {
        "campaign_id": sa.Integer,
        "number": sa.Integer,
        "code": sa.Text,
        "title": sa.Text,
        "seed": sa.Text,
        "commitment": sa.Text,
        "snapshot?": sa.Integer,
        "follows?": sa.Integer,
        "opened_at": sa.DateTime,
    },
    "amendments": {
        "campaign_id": sa.Integer,
        "phase": sa.Integer,
        "position": sa.Text,
        "options?": sa.Text,
        "snapshot": sa.Integer,
    },
    "filings": {
        "campaign_id": sa.Integer,
        "phase": sa.Integer,
        "seat": sa.Text,
        "written_at": sa.DateTime,
        "arrived_at": sa.DateTime,
        "typed": sa.Text,
        "steps": sa.Text,
        "had_refusals": sa.Boolean,
    },
    "claims": {
        "campaign_id": sa.Integer,
        "phase": sa.Integer,
        "seat?": sa.Text,
        "claim": sa.Text,
        "written_at": sa.DateTime,
        "read_at": sa.DateTime,
    },
    "results": {
        "campaign_id": sa.Integer,
        "phase": sa.Integer,
        "kind": sa.Text,
        "rules_version": sa.Integer,
        "before?": sa.Integer,
        "after?": sa.Integer,
        "inputs": sa.Text,
        "rolls": sa.Text,
        "hidden_rolls": sa.Text,
        "events": sa.Text,
        "at": sa.DateTime,
    },
    "journal": {
        "campaign_id": sa.Integer,
        "phase": sa.Integer,
        "kind": sa.Text,
        "text": sa.Text,
        "rolls": sa.Text,
        "at": sa.DateTime,
    },
    "members": {
        "campaign_id": sa.Integer,
        "address": sa.Text,
        "role": sa.Text,
        "seat?": sa.Text,
        "wishes": sa.Text,
        "replaces?": sa.Text,
        "not_before?": sa.DateTime,
    },
    "passwords": {
        "address": sa.Text,
        "salt": sa.Text,
        "digest": sa.Text,
    },
    "tokens": {
        "token": sa.Text,
        "address": sa.Text,
        "campaign_id?": sa.Integer,
        "phase?": sa.Integer,
        "seat?": sa.Text,
        "letter_id?": sa.Integer,
        "issued_at": sa.DateTime,
    },
    "letters": {
        "fingerprint": sa.Text,
        "size": sa.Integer,
        "arrived_at": sa.DateTime,
        "written_at": sa.DateTime,
        "sender?": sa.Text,
        "file_campaign?": sa.Text,
        "file_seat?": sa.Text,
        "status": sa.Text,
        "attempts": sa.Integer,
        "read_at?": sa.DateTime,
        "is_proven": sa.Boolean,
        "campaign_id?": sa.Integer,
        "seat?": sa.Text,
        "meant_for_phase?": sa.Integer,
        "raw": sa.LargeBinary,
    },
    "outbox": {
        "campaign_id?": sa.Integer,
        "phase?": sa.Integer,
        "seat?": sa.Text,
        "kind": sa.Text,
        "topic?": sa.Text,
        "recipient": sa.Text,
        "subject": sa.Text,
        "body": sa.Text,
        "token?": sa.Text,
        "message_id": sa.Text,
        "in_reply_to?": sa.Text,
        "caused_by?": sa.Text,
        "deadline?": sa.DateTime,
        "sets_deadline": sa.Boolean,
        "map_snapshot?": sa.Integer,
        "created_at": sa.DateTime,
        "status": sa.Text,
        "not_before?": sa.DateTime,
        "first_refused_at?": sa.DateTime,
        "done_at?": sa.DateTime,
    },
    "cursors": {
        "folder": sa.Text,
        "uidvalidity": sa.Integer,
        "last_uid": sa.Integer,
    },
    "holdups": {
        "campaign_id": sa.Integer,
        "recipient": sa.Text,
        "text": sa.Text,
        "told_at?": sa.DateTime,
    },
    "flags": {
        "key": sa.Text,
        "at": sa.DateTime,
    },
}
_UNIQUE = (
    ("campaigns", "name"),
    ("scenarios", "campaign_id"),
    ("snapshots", "campaign_id", "number"),
    ("phases", "campaign_id", "number"),
    ("passwords", "address"),
    ("tokens", "token"),
    ("letters", "fingerprint"),
    ("outbox", "message_id"),
    ("cursors", "folder"),
    ("flags", "key"),
)
_INDEXED = (
    ("campaigns", "is_recorded"),
    ("campaigns", "wake_at"),
    ("amendments", "campaign_id", "phase"),
    ("filings", "campaign_id", "phase"),
    ("claims", "campaign_id", "phase"),
    ("results", "campaign_id", "phase"),
    ("journal", "campaign_id", "phase"),
    ("members", "address"),
    ("members", "campaign_id"),
    ("tokens", "address", "campaign_id", "phase"),
    ("letters", "sender", "read_at"),
    ("letters", "status"),
    ("outbox", "campaign_id", "phase"),
    ("outbox", "caused_by", "created_at"),
    ("outbox", "kind", "created_at"),
    ("outbox", "status"),
    ("outbox", "token"),
    ("holdups", "campaign_id"),
)


def upgrade() -> None:
    for table, columns in _TABLES.items():
        identity = sa.Column("id", sa.Integer, primary_key=True)
        op.create_table(table, identity, *(_column(*each) for each in columns.items()))
    for index in (*_UNIQUE, *_INDEXED):
        op.create_index("_".join(("ix", *index)), index[0], index[1:], unique=index in _UNIQUE)
    for table in _HISTORY:
        for action in ("update", "delete"):
            op.execute(
                f"CREATE TRIGGER no_{action}_of_{table} BEFORE {action} ON {table} "
                "BEGIN SELECT RAISE(ABORT, 'history is append-only'); END"
            )


def _column(marked: str, kind: Any) -> sa.Column[Any]:
    name = marked.rstrip("?")
    references = [sa.ForeignKey("campaigns.id")] if name == "campaign_id" else []
    return sa.Column(name, kind, *references, nullable=name != marked)
