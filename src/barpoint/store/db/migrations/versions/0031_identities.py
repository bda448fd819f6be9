"""Players' identities at an OpenID Connect provider, and the host's one-time login links."""

import sqlalchemy as sa
from alembic import op

revision = "0031"
down_revision = "0030"


def upgrade() -> None:
    op.create_table(
        "identities",
        sa.Column("issuer", sa.Text(), primary_key=True),
        sa.Column("subject", sa.Text(), primary_key=True),
        sa.Column("player", sa.Integer(), sa.ForeignKey("players.id"), nullable=False),
    )
    op.create_index("identities_by_player", "identities", ["player", "issuer"], unique=True)
    op.create_table(
        "login_links",
        sa.Column("player", sa.Integer(), sa.ForeignKey("players.id"), primary_key=True, autoincrement=False),
        sa.Column("token_hash", sa.Text(), nullable=False, unique=True),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
    )
