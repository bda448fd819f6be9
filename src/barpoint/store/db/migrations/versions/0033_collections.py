"""Notes on positions, collections of positions, and drills that come from a deck."""

import sqlalchemy as sa
from alembic import op

revision = "0033"
down_revision = "0032"

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "notes",
        sa.Column("id", _SERIAL, primary_key=True),
        sa.Column("player", sa.Integer(), sa.ForeignKey("players.id"), nullable=False),
        sa.Column("xgid", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("position_key", sa.Text(), nullable=False),
        sa.Column("search_key", sa.Text(), nullable=False),
        sa.Column("source", sa.Text()),
        sa.Column("at", sa.BigInteger(), nullable=False),
    )
    op.create_index("notes_by_position", "notes", ["player", "position_key"], unique=True)
    op.create_table(
        "collections",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("player", sa.Integer(), sa.ForeignKey("players.id"), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("single", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("link", sa.Text(), unique=True),
        sa.Column("taken_down", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("changed_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_collections_player", "collections", ["player"])
    op.create_table(
        "collected",
        sa.Column("collection", sa.Text(), sa.ForeignKey("collections.id"), primary_key=True),
        sa.Column("xgid", sa.Text(), primary_key=True),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("has_decision", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("explanation", sa.Text(), nullable=False),
    )
    op.add_column("drills", sa.Column("deck", sa.Text()))
    op.add_column("reports", sa.Column("link", sa.Text()))
    op.add_column("reports", sa.Column("quoted", sa.Text()))
