"""Every upload gets a library entry. `POST /api/reviews` made none for a second version of a match."""

from alembic import op

revision = "0023"
down_revision = "0022"

_UNLISTED_UPLOADS = """
INSERT INTO library (player, review_id, length, at, played_at, size, stale)
SELECT player, id, 0, at, at, length(record), true FROM reviews
WHERE table_id IS NULL AND player IS NOT NULL AND NOT EXISTS (SELECT 1 FROM library WHERE review_id = reviews.id)
ORDER BY at
"""


def upgrade() -> None:
    op.execute(_UNLISTED_UPLOADS)
