"""Ratings in the pools other than backgammon's, and the game of a casual match."""

import sqlalchemy as sa
from alembic import op

revision = "0035"
down_revision = "0034"


def upgrade() -> None:
    op.create_table(
        "pool_ratings",
        sa.Column("player", sa.Integer(), sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("pool", sa.Text(), primary_key=True),
        sa.Column("rating", sa.Double(), nullable=False),
        sa.Column("experience", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("rivals", sa.BigInteger(), nullable=False, server_default="0"),
    )
    op.create_index("pool_ratings_by_rating", "pool_ratings", ["pool", "rating"])
    op.add_column("casual_matches", sa.Column("variant", sa.Text(), nullable=False, server_default="standard"))
