"""A clock holds each seat's open questions, and a token says which of them its mail asked."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tokens", sa.Column("asking", sa.Integer, nullable=True))
