"""Another process holds a lock. Whoever waits for it, or behind someone who does, is refused after one wait."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from barpoint.errors import Unavailable
from barpoint.store.db import postgres, writer
from barpoint.store.db.batches import Batches
from barpoint.store.db.database import Database
from barpoint.store.db.lock_waits import LOCK_WAIT_MS
from tests.support.clients import next_command, refused, start, step
from tests.support.club import RunningClub
from tests.support.waiting import until


@contextmanager
def locked(url, rows):
    """On SQLite the transaction itself locks everything."""
    with closing(Database(url)) as other, other.transaction() as connection:
        if not other.is_sqlite:
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            connection.exec_driver_sql(f"SELECT 1 FROM {rows} FOR UPDATE")
        yield


def codes(outcomes):
    return {getattr(outcome, "code", outcome) for outcome in outcomes}


def test_moves_are_refused_and_stay_unmade(database_url):
    """At the real limit, which must be under the 5 seconds that the manual promises."""
    assert postgres._TIMEOUTS_MS["lock_timeout"] == LOCK_WAIT_MS < 5000
    club = RunningClub(database_url)
    try:
        ann, bob = club.guest(), club.guest()
        tables = [start(ann, bob) for _ in range(12)]

        def move(table):
            command = next_command(table)
            return (ann if table["awaiting"]["seat"] == "white" else bob).send(table, command.pop("type"), **command)

        with locked(database_url, "tables"), ThreadPoolExecutor(len(tables)) as threads:
            for reply in threads.map(move, tables):
                assert "locked" in refused(reply, 503, "database_away")["detail"]
        until(lambda: club.stranger.get("/healthz").is_success)
        assert [step(table, ann, bob)["seq"] for table in tables] == [table["seq"] + 1 for table in tables]
    finally:
        club.stop()


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_sqlite_waits_once_for_a_lock_and_again_for_the_next(database, database_url, monkeypatch):
    monkeypatch.setattr(writer, "LOCK_WAIT_MS", 50)

    def patience():
        return database._writer._connection.connection.driver_connection.execute("PRAGMA busy_timeout").fetchone()[0]

    async def write():
        return codes(await asyncio.gather(database.write(lambda _: "written"), return_exceptions=True)), patience()

    assert asyncio.run(write()) == ({"written"}, 50)
    with locked(database_url, "clock"):
        assert asyncio.run(write()) == ({"database_away"}, 0)
    assert asyncio.run(write()) == ({"written"}, 50)


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_jobs_queued_behind_a_lock_on_postgres_are_never_begun(database, database_url):
    queued, limits = threading.Event(), []

    def change(connection):
        queued.wait(20)
        limits.append(connection.scalar(text("SHOW statement_timeout")))
        connection.execute(text("UPDATE clock SET revocations = 99"))

    async def crowd(node):
        writes = [asyncio.ensure_future(node.write(change)) for _ in range(100)]
        await asyncio.sleep(0)  # one turn of the loop, in which each is submitted
        queued.set()
        return await asyncio.gather(*writes, return_exceptions=True)

    with closing(Database(f"{database_url}?options=-c%20lock_timeout%3D300")) as node, locked(database_url, "clock"):
        assert codes(asyncio.run(crowd(node))) == {"database_away"}
    assert set(limits) == {"300ms"}
    assert len(limits) <= node.engine.pool.size()


def test_those_behind_a_batch_that_found_no_database_are_refused_with_it():
    tried = []

    async def ask():
        begun, ended = asyncio.Event(), asyncio.Event()

        async def answer(questions):
            tried.append(questions)
            begun.set()
            await ended.wait()
            raise Unavailable("database_away", "locked")

        batches = Batches(answer)
        first = batches.ask("first")
        await begun.wait()
        second = batches.ask("second")
        ended.set()
        return await asyncio.gather(first, second, return_exceptions=True)

    assert codes(asyncio.run(ask())) == {"database_away"}
    assert tried == [["first"]]


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_a_node_that_freezes_after_writing_many_rows_loses_its_locks(database):
    slowly = text("UPDATE clock SET revocations = :count WHERE pg_sleep(0.05) IS NOT NULL")
    with suppress(DBAPIError), database.transaction() as frozen:
        frozen.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 1000")
        frozen.execute(slowly, [{"count": 1}, {"count": 2}])
        with database.transaction() as other:
            other.exec_driver_sql("UPDATE clock SET revocations = 7")
    with database.transaction() as connection:
        assert connection.scalar(text("SELECT revocations FROM clock")) == 7
