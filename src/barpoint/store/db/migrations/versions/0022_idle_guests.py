"""Guests are pruned after a year unseen, which is counted from this upgrade at the earliest."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    guests = sa.text("password_hash IS NULL")
    op.add_column("players", sa.Column("idle_since", sa.BigInteger(), nullable=True))
    seen = sa.text("UPDATE players SET idle_since = :now WHERE password_hash IS NULL")
    op.get_bind().execute(seen, {"now": time.time_ns() // 1_000_000})
    op.create_index("guests_by_idleness", "players", ["idle_since"], sqlite_where=guests, postgresql_where=guests)
