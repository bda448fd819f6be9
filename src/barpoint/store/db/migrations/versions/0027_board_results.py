"""A result may come from a real board or a ruling, and keeps all that its change of rating was computed from."""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"

_EXPERIENCE_BEFORE = """
    UPDATE results SET experience = earlier.experience FROM (
        SELECT id, coalesce(sum(CASE WHEN length > 0 THEN length ELSE 1 END) OVER (
            PARTITION BY player ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
        ), 0) AS experience
        FROM results WHERE rating_change IS NOT NULL
    ) AS earlier WHERE earlier.id = results.id
"""


def upgrade() -> None:
    op.drop_index("results_by_player", "results")
    with op.batch_alter_table("results") as results:
        results.alter_column("table_id", nullable=True)
        results.add_column(sa.Column("tournament", sa.Text()))
        results.add_column(sa.Column("pairing", sa.Integer()))
        results.add_column(sa.Column("casual", sa.BigInteger()))
        results.add_column(sa.Column("pool", sa.Text(), nullable=False, server_default="backgammon"))
        results.add_column(sa.Column("experience", sa.BigInteger()))
    op.execute(_EXPERIENCE_BEFORE)
    op.create_index("results_by_date", "results", ["player", "at", "id"])
    of_tournament = sa.text("tournament IS NOT NULL")
    op.create_index(
        "results_by_pairing",
        "results",
        ["tournament", "pairing", "seat"],
        unique=True,
        sqlite_where=of_tournament,
        postgresql_where=of_tournament,
    )
    op.add_column("entrants", sa.Column("newcomer", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "casual_matches",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("player", sa.Integer(), sa.ForeignKey("players.id"), nullable=False, index=True),
        sa.Column("opponent", sa.Integer(), sa.ForeignKey("players.id"), nullable=False, index=True),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("length", sa.Integer(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sqlite_autoincrement=True,
    )
