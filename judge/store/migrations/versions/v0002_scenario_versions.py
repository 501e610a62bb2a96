"""A scenario has a version. Snapshots, events and clocks gain forms that format 1 cannot read."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("scenarios", sa.Column("version", sa.Integer, nullable=False, server_default="1"))
    # So that an order which no longer reads is found by the next run.
    op.execute(
        "UPDATE campaigns SET wake_at = '1970-01-01 00:00:00.000000' WHERE stage = 'playing'"
    )
