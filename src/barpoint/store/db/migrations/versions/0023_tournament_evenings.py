"""Phones hold entrants' names, tables show later rulings, and notices and the log name their tournament."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.create_table(
        "name_holders",
        sa.Column("tournament", sa.Text(), sa.ForeignKey("tournaments.code"), primary_key=True),
        sa.Column("entrant", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("player", sa.Integer(), sa.ForeignKey("players.id"), nullable=False),
    )
    op.create_index("name_holders_once", "name_holders", ["player", "tournament"], unique=True)
    op.create_table(
        "verdicts",
        sa.Column("table_id", sa.Text(), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("winner", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("by_moderator", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("notices", sa.Column("rank", sa.Integer()))
    op.add_column("notices", sa.Column("prize", sa.BigInteger()))
    op.add_column("acts", sa.Column("tournament", sa.Text()))
    op.add_column("acts", sa.Column("entrant", sa.Text()))
    op.execute("UPDATE acts SET tournament = detail WHERE substr(kind, 1, 11) = 'tournament_'")
    op.add_column("tournaments", sa.Column("name", sa.Text(), nullable=False, server_default=""))
    _copy_names(op.get_bind())


def _copy_names(connection: sa.Connection) -> None:
    for code in connection.scalars(sa.text("SELECT code FROM tournaments")).all():
        snapshot = connection.scalar(sa.text("SELECT snapshot FROM tournaments WHERE code = :code"), {"code": code})
        try:
            name = str(json.loads(bytes(snapshot))["name"])
        except (ValueError, TypeError, KeyError):
            continue  # `barpoint check` reports a damaged snapshot, which must not stop the upgrade
        connection.execute(
            sa.text("UPDATE tournaments SET name = :name WHERE code = :code"), {"name": name, "code": code}
        )
