"""The games that a club has chosen not to offer."""

import sqlalchemy as sa
from alembic import op

revision = "0036"
down_revision = "0035"


def upgrade() -> None:
    op.add_column("look", sa.Column("withheld_games", sa.Text(), nullable=False, server_default=""))
