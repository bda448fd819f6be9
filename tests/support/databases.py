"""Databases of clubs that nobody has joined yet. Each is copied from one that was migrated, which is much quicker."""

import secrets
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from sqlalchemy import update

from barpoint.store.db.database import Database
from barpoint.store.db.migrate import open_database
from barpoint.store.db.schema import push_key


def new_club(request, folder):
    """The URL of a club for a fixture whose parameter is "sqlite" or "postgres"."""
    if request.param == "sqlite":
        return new_sqlite_club(folder / "club.db")
    return new_postgres_club(request.getfixturevalue("postgres"))


def new_sqlite_club(file):
    file.touch(mode=0o600, exist_ok=False)
    file.write_bytes(_migrated_file())
    return _with_own_push_key(f"sqlite:///{file}")


def new_postgres_club(postgres):
    return _with_own_push_key(postgres.new_database(template=_migrated_database(postgres)))


@cache
def _migrated_file():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "club.db"
        open_database(f"sqlite:///{file}").close()
        return file.read_bytes()


@cache
def _migrated_database(postgres):
    with closing(open_database(postgres.new_database())) as database:
        return database.url.database


def _with_own_push_key(url):
    """The key is the one thing that migrations make at random, and tests tell clubs apart by it."""
    with closing(Database(url)) as database, database.transaction() as connection:
        connection.execute(update(push_key).values(private=b"\1" + secrets.token_bytes(31)))
    return url
