"""Members have names, mails belong to conversations, and a campaign keeps orders sent ahead."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("members", sa.Column("name", sa.Text, nullable=True))
    op.add_column(
        "members", sa.Column("shares_address", sa.Boolean, nullable=False, server_default="0")
    )
    op.add_column("tokens", sa.Column("thread", sa.Text, nullable=True))
    op.add_column("outbox", sa.Column("thread", sa.Text, nullable=True))
    op.add_column("campaigns", sa.Column("ahead", sa.Text, nullable=False, server_default="{}"))
