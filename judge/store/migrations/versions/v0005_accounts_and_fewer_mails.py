"""Players send accounts of battles, and a member may want the result of every minor phase."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column(
        "members", sa.Column("wants_everything", sa.Boolean, nullable=False, server_default="0")
    )
    op.create_table(
        "accounts",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("campaign_id", sa.Integer, sa.ForeignKey("campaigns.id"), nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        *(
            sa.Column(name, sa.Text, nullable=False)
            for name in ("phase_code", "battle", "seat", "author", "status", "text")
        ),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("photo", sa.LargeBinary, nullable=True),
    )
    op.create_index(
        "ix_accounts_campaign_id_number", "accounts", ["campaign_id", "number"], unique=True
    )
    op.create_index("ix_accounts_status", "accounts", ["status"])
