"""Which tables are a league's arranged matches."""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    op.add_column("tables", sa.Column("arranged", sa.Boolean(), nullable=False, server_default=sa.false()))
