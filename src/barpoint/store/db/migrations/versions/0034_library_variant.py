"""The game of each match in a library."""

import sqlalchemy as sa
from alembic import op

revision = "0034"
down_revision = "0033"


def upgrade() -> None:
    op.add_column("library", sa.Column("variant", sa.Text(), nullable=False, server_default="standard"))
