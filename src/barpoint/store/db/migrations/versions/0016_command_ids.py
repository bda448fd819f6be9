"""A change remembers the id of the command that made it."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("changes", sa.Column("command", sa.Text(), nullable=True))
