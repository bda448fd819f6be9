"""Telling whether a server is using a database. It reads only what every release has written."""

import sqlite3
import time
from contextlib import closing
from typing import NamedTuple

from sqlalchemy import Connection, select, text

from barpoint.store.db import postgres
from barpoint.store.db.database import Database
from barpoint.store.db.db_errors import is_locked
from barpoint.store.db.schema import clock, nodes
from barpoint.store.heartbeat import SILENT_MS

_POLL_SECONDS = 0.1
# Sessions that may be a server's. Tools such as psql set their own application name, and a server that has only just
# been started connected after the last heartbeat, so both are left out.
_SESSIONS_FROM_BEFORE = text("""
    SELECT pid FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND pid <> pg_backend_pid()
        AND application_name = current_setting('application_name') AND backend_type = 'client backend'
        AND backend_start < to_timestamp(:last_beat / 1000.0)
    ORDER BY pid
""")


class HeartbeatReading(NamedTuple):
    """What the database shows of its servers at one moment."""

    last_beat: int
    listed: bool
    """Whether some server has not recorded that it stopped. It may be running, hung or crashed."""


def read_heartbeat(database: Database) -> HeartbeatReading:
    with database.snapshot() as connection:
        listed = connection.scalar(select(nodes.c.id).limit(1)) is not None
        return HeartbeatReading(connection.execute(select(clock.c.wall_ms)).scalar_one(), listed)


def wait_for_heartbeat(database: Database, first: HeartbeatReading) -> bool:
    """Whether a heartbeat comes within the time that a live server can be silent.

    Waiting for one, and not comparing times, works even if machines' clocks disagree.
    """
    latest, deadline = first, time.monotonic() + SILENT_MS / 1000
    while latest.listed and latest.last_beat == first.last_beat and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
        latest = read_heartbeat(database)
    return latest.last_beat != first.last_beat


def has_beaten_since(connection: Connection, first: HeartbeatReading) -> bool:
    """Whether a server has had a heartbeat since `first`. It also blocks heartbeats until this transaction ends."""
    return bool(connection.scalar(select(clock.c.wall_ms).with_for_update()) != first.last_beat)


def sign_of_server(database: Database, first: HeartbeatReading) -> str | None:
    """Return the evidence that a listed server is still there, even a hung one, or None if there is none."""
    if not first.listed:
        return None
    if database.is_sqlite:
        return "another process has the file open" if _is_open_elsewhere(database) else None
    if wait_for_heartbeat(database, first):
        return "its heartbeat goes on"
    with database.engine.connect() as connection:
        if postgres.is_pooled(connection):  # a pooler's sessions outlive its clients
            return None
        sessions = connection.scalars(_SESSIONS_FROM_BEFORE, {"last_beat": first.last_beat}).all()
    return f"it is silent, but PostgreSQL has its sessions {', '.join(map(str, sessions))}" if sessions else None


def _is_open_elsewhere(database: Database) -> bool:
    """Whether another process has the SQLite file open, found by trying for an exclusive lock.

    In WAL mode every connection holds a shared lock on the file until it closes, or its process ends.
    """
    database.engine.dispose()
    with closing(sqlite3.connect(database.location, timeout=1, isolation_level=None)) as probe:
        probe.execute("PRAGMA locking_mode = EXCLUSIVE")
        try:
            probe.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if not is_locked(error):
                raise
            return True
    return False
