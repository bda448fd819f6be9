"""An XGID that ends in 0 beside a cube in use now means no limit. Stored ones keep their meaning."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

_RENAMES = {
    "mistakes": "UPDATE mistakes SET xgid = :new WHERE xgid = :old",
    "rollouts": "UPDATE rollouts SET xgid = :new WHERE xgid = :old",
    "drills": "UPDATE drills SET xgid = :new WHERE xgid = :old "
    "AND player NOT IN (SELECT player FROM drills WHERE xgid = :new)",
}


def upgrade() -> None:
    connection = op.get_bind()
    for table, rename in _RENAMES.items():
        xgid = sa.table(table, sa.column("xgid", sa.Text)).c.xgid
        for old in connection.scalars(sa.select(xgid).where(xgid.endswith(":0")).distinct()).all():
            fields = old.split(":")
            if doubles := int(fields[1]) + (fields[4] == "D"):
                connection.execute(sa.text(rename), {"old": old, "new": f"{old[:-1]}{doubles}"})
                if table == "drills":  # one that is left is its player's second of the same position
                    connection.execute(sa.text("DELETE FROM drills WHERE xgid = :old"), {"old": old})
