"""Names are folded across Turkish, Greek, Arabic and Persian spellings. Players who then collide all stay.

The folding is a copy of this release's `barpoint.name_keys`, which may change. It starts from the stored key.
"""

import re
import unicodedata
from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

_TWINS = str.maketrans(
    "\u0131\u0326\u06cc\u0649\u06a9\u0629\u06c1\u0671\u2018\u2019\u2010",
    "i\u0327\u064a\u064a\u0643\u0647\u0647\u0627''-",
)


def _folded(key: str) -> str:
    letters = re.sub("[\u0640\u064b-\u0652\u0670]", "", unicodedata.normalize("NFD", key)).translate(_TWINS)
    letters = re.sub("(i)\u0307+|([\u03b1-\u03c9])[\u0300-\u036f]+|(\u0627)[\u0654\u0655]+", r"\1\2\3", letters)
    letters = re.sub(r"\d", lambda digit: str(int(digit[0])), letters.replace("\u06d5\u0654", "\u0647\u0654"))
    return " ".join(unicodedata.normalize("NFC", letters).split()) or key


def upgrade() -> None:
    op.add_column("players", sa.Column("shared_key", sa.Text(), nullable=True))
    op.create_index("ix_players_shared_key", "players", ["shared_key"])
    connection = op.get_bind()
    stored = set(connection.scalars(sa.text("SELECT name_key FROM players WHERE name_key IS NOT NULL")))
    spellings = defaultdict(list)
    for key in stored:
        spellings[_folded(key)].append(key)
    for folded, keys in spellings.items():
        if keys != [folded]:
            column = "shared_key" if len(keys) > 1 or folded in stored else "name_key"
            change = sa.text(f"UPDATE players SET {column} = :folded WHERE name_key = :key")
            connection.execute(change, [{"folded": folded, "key": key} for key in keys])
