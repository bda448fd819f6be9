"""Drafts of matches from a real board, and the records that tournaments' pairings link to."""

import sqlalchemy as sa
from alembic import op

revision = "0032"
down_revision = "0031"


def upgrade() -> None:
    op.create_table(
        "recordings",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("player", sa.Integer(), sa.ForeignKey("players.id"), nullable=False, index=True),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("draft", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "pairing_records",
        sa.Column("tournament", sa.Text(), sa.ForeignKey("tournaments.code"), primary_key=True),
        sa.Column("pairing", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("white_entrant", sa.Integer(), nullable=False),
        sa.Column("orange_entrant", sa.Integer(), nullable=False),
        sa.Column("review_id", sa.Text(), sa.ForeignKey("reviews.id", ondelete="CASCADE"), nullable=False, index=True),
    )
