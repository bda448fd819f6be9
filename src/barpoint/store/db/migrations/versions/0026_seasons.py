"""Seasons, the season and date of an official tournament, and the wins of a season's entrants."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.create_table(
        "seasons",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("code", sa.Text(), nullable=False, unique=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("previous", sa.Text(), unique=True),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("terms", sa.LargeBinary(), nullable=False),
    )
    op.add_column("tournaments", sa.Column("season", sa.Text()))
    op.create_index("ix_tournaments_season", "tournaments", ["season"])
    op.add_column("tournaments", sa.Column("official_date", sa.BigInteger()))
    for name in ("wins", "length_won"):
        op.add_column("entrants", sa.Column(name, sa.BigInteger(), nullable=False, server_default="0"))
