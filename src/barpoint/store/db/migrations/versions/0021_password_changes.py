"""A player's passwords are counted, so that a restore can tell which of two is the newer."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.add_column("players", sa.Column("password_changes", sa.BigInteger(), nullable=False, server_default="0"))
