"""A member who is renamed or merged is still found by the name that the club's lists have."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.create_table(
        "former_names",
        sa.Column("name_key", sa.Text(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("player", sa.Integer(), sa.ForeignKey("players.id"), nullable=False, index=True),
    )
