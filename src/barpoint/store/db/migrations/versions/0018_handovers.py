"""A guest's login can be handed over to a home-screen app."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("logins", sa.Column("ticket_hash", sa.Text(), nullable=True))
    op.add_column("logins", sa.Column("ticket_until", sa.BigInteger(), nullable=True))
    op.create_index("ix_logins_ticket_hash", "logins", ["ticket_hash"])
