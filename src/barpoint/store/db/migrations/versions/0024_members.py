"""The roster: who is a member, who has no login yet, where their ratings began, and links that claim a name."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    for flag in ("member", "unclaimed"):
        op.add_column("players", sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("players", sa.Column("first_rating", sa.Double(), nullable=False, server_default="1500"))
    op.add_column("players", sa.Column("first_experience", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("players", sa.Column("merged_into", sa.Integer()))
    op.create_index("players_on_roster", "players", ["member", "name_key"])
    op.create_table(
        "claim_links",
        sa.Column("token_hash", sa.Text(), primary_key=True),
        sa.Column("player", sa.Integer(), sa.ForeignKey("players.id"), nullable=False, index=True),
        sa.Column("moderator", sa.Integer(), sa.ForeignKey("players.id"), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
    )
