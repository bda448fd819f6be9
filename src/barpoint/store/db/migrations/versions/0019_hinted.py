"""A table remembers that its player had the engine's help."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("tables", sa.Column("hinted", sa.Boolean(), nullable=False, server_default=sa.false()))
