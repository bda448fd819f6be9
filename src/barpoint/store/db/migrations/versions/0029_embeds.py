"""The pages that other websites may embed."""

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    op.create_table("embeds", sa.Column("page", sa.Text(), primary_key=True))
