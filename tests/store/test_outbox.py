"""Jobs follow their commit, once it is on disk, whatever happens to the node or to other jobs."""

import asyncio
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import ClassVar

import pytest
from msgspec import json
from sqlalchemy import select, text

from barpoint.club.runtime.outbox import Handler, Outbox
from barpoint.club.runtime.tasks import Tasks
from barpoint.store import heartbeat, outbox, players
from barpoint.store.admin.backup import back_up, opened_backup
from barpoint.store.admin.copy import transfer
from barpoint.store.db import schema
from barpoint.store.db.migrate import open_database
from barpoint.store.jobs import Job
from tests.engine.situations import needs_engine
from tests.support.audit import find_faults
from tests.support.clients import Client, give_up, ok, start, step
from tests.support.club import RunningClub
from tests.support.waiting import until

NEVER = 3600


class Note(Job, frozen=True):
    """Its lane is its first letter."""

    kind: ClassVar[str] = "note"

    text: str

    @property
    def lane(self):
        return self.text[0]


class Chore(Job, frozen=True):
    kind: ClassVar[str] = "chore"


def add(connection, *notes):
    for note in notes:
        outbox.add(connection, Note(note))


def claim(connection, node="one", busy=()):
    return outbox.claim(connection, "note", node, busy)


def text_of(job):
    return job and json.decode(job.payload, type=Note).text


def waiting(database):
    with database.snapshot() as connection:
        return connection.execute(select(schema.outbox).order_by(schema.outbox.c.id)).all()


@asynccontextmanager
async def serving(database, *handlers, node="one", poll_seconds=NEVER):
    tasks = Tasks()
    box = Outbox(database, node, tasks, poll_seconds)
    for handler in handlers:
        box.serve(handler)
    try:
        async with asyncio.timeout(20):
            yield
    finally:
        await tasks.stop()


def test_lanes_take_turns(connection):
    add(connection, "a1", "a2", "a3", "a4")
    outbox.remove(connection, claim(connection))
    add(connection, "b1", "b2", "c1")
    order = []
    while job := claim(connection):
        order.append(text_of(job))
        outbox.remove(connection, job)
    assert order == ["a2", "b1", "c1", "a3", "b2", "a4"]


def test_a_claim_lasts_as_long_as_its_node(connection):
    heartbeat.beat(connection, "one", 0, alone=False, stalled=False)
    add(connection, "a")
    assert text_of(claim(connection)) == "a"
    assert claim(connection, "two") is claim(connection, busy=["a"]) is None
    lost_track_of = claim(connection)
    assert text_of(lost_track_of) == "a"
    heartbeat.retire(connection, "one")
    assert text_of(claim(connection, "two")) == "a"
    outbox.back_off(connection, lost_track_of, "one")
    assert connection.execute(select(schema.outbox.c.node, schema.outbox.c.failures)).all() == [("two", 0)]


def test_a_failing_job_waits_ever_longer_and_is_passed(connection):
    add(connection, "a1", "a2")
    outbox.back_off(connection, claim(connection), "one")
    passing = claim(connection)
    assert text_of(passing) == "a2"
    outbox.remove(connection, passing)
    for seconds in (*(2**n for n in range(12)), 3600, 3600):
        connection.execute(text("UPDATE clock SET club_ms = club_ms + :ms"), {"ms": seconds * 1000 - 1})
        assert claim(connection) is None
        connection.execute(text("UPDATE clock SET club_ms = club_ms + 1"))
        outbox.back_off(connection, claim(connection), "one")
    assert find_faults(connection)[0].endswith("it has failed 15 times; the server's log says why")


@pytest.mark.parametrize(
    ("damage", "fault"), [("kind = 'later'", "newer release"), ("payload = :junk", "cannot be read")]
)
def test_check_names_a_job_that_cannot_be_run(connection, damage, fault):
    add(connection, "a")
    assert find_faults(connection) == []
    connection.execute(text(f"UPDATE outbox SET {damage}"), {"junk": b"{"})
    assert [fault in found for found in find_faults(connection)] == [True]


def test_a_job_starts_without_polling_and_no_stuck_or_failing_one_holds_it_up(database):
    def add_and_fail(connection):
        add(connection, "undone")
        raise LookupError

    async def scene():
        started = asyncio.Queue()

        async def note(job):
            started.put_nowait(job.text)
            if job.text == "failing":
                raise OSError
            if job.text == "stuck":
                await asyncio.Event().wait()

        async def chore(_):
            await note(Note("stuck"))

        async with serving(database, Handler(Note, note, at_once=2), Handler(Chore, chore)):
            await database.write(outbox.add, Chore())
            assert await started.get() == "stuck"
            with pytest.raises(LookupError):
                await database.write(add_and_fail)
            await database.write(add, "stuck", "same lane", "failing", "fine")
            assert [await started.get() for _ in range(3)] == ["stuck", "failing", "fine"]
            await database.write(add, "later")
            assert await started.get() == "later"

    asyncio.run(scene())
    left = [(text_of(row), row.failures) for row in waiting(database) if row.kind == "note"]
    assert left[:3] == [("stuck", 0), ("same lane", 0), ("failing", 1)]


def test_a_job_that_only_writes_is_done_once_or_not_at_all(database):
    def join(connection, job):
        players.create(connection, job.text, job.text, None, 0)
        if job.text == "failing":
            raise OSError

    async def scene():
        tasks = Tasks()
        for node in ("one", "two"):
            Outbox(database, node, tasks, NEVER).serve_write(Note, join)
        await database.write(add, "failing", *"abcdefghij")
        await asyncio.to_thread(
            until, lambda: [(text_of(row), row.failures) for row in waiting(database)] == [("failing", 1)]
        )
        await tasks.stop()

    asyncio.run(scene())
    with database.snapshot() as connection:
        assert sorted(connection.scalars(select(schema.players.c.name))) == list("abcdefghij")


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_handler_that_hangs_counts_as_failing(database):
    async def scene():
        async with serving(database, Handler(Chore, lambda _: asyncio.Event().wait(), timeout_seconds=0)):
            await database.write(outbox.add, Chore())
            await asyncio.to_thread(until, lambda: waiting(database)[0].failures == 1)

    asyncio.run(scene())


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_two_nodes_share_the_jobs_and_run_each_once(database):
    notes, done = [f"{lane}{n}" for lane in "abcd" for n in range(5)], []

    async def scene():
        both_working = asyncio.Barrier(2)

        def node(name):
            async def note(job):
                if name not in dict(done):
                    await both_working.wait()
                done.append((name, job.text))

            return serving(database, Handler(Note, note), node=name, poll_seconds=0.01)

        async with node("one"), node("two"):
            with database.transaction() as connection:  # as a third would, which wakes neither
                connection.execute(text("INSERT INTO nodes (id) VALUES ('one'), ('two')"))
                add(connection, *notes)
            await asyncio.to_thread(until, lambda: not waiting(database))

    asyncio.run(scene())
    assert sorted(note for _, note in done) == notes


def test_a_backup_keeps_the_jobs_and_frees_their_claims(database, tmp_path):
    with database.transaction() as connection:
        heartbeat.beat(connection, "one", 0, alone=False, stalled=False)
        add(connection, "a")
        claim(connection)
    back_up(database, file := tmp_path / "backup.db", replace=False)
    with opened_backup(file) as saved, closing(open_database(f"sqlite:///{tmp_path / 'new.db'}")) as restored:
        transfer(saved, restored, replace=False)
        with restored.transaction() as connection:
            assert text_of(claim(connection, "two")) == "a"


def test_a_tables_changes_add_their_follow_ups_and_moves_only_when_asked(club, pair, monkeypatch):
    def statuses(before, after):
        return [Note(after.status)] if before is None or before.status != after.status else []

    monkeypatch.setattr(club.node.dispatcher, "follow_ups", follow_ups := [statuses])
    table = step(start(*pair, cube=False), *pair)
    follow_ups.append(lambda before, after: [Note("move")])
    table = step(table, *pair)
    follow_ups.pop()
    give_up(table, *pair)
    assert [text_of(row) for row in waiting(club.database)] == ["waiting", "playing", "move", "finished"]


@needs_engine
def test_reviews_that_the_release_left_waiting_are_done(database_url, tmp_path):
    old = shutil.copy(Path(__file__).parents[1] / "fixtures/club-0.1.0.db", tmp_path / "old.db")
    with closing(sqlite3.connect(old, isolation_level=None)) as release:
        release.execute("UPDATE reviews SET status = 'running', node = 'gone', result = NULL WHERE table_id IS NULL")
        release.execute("UPDATE reviews SET status = 'queued', result = NULL WHERE table_id IS NOT NULL")
        # Shortened to its first moves, to keep the engine's part small.
        ((record,),) = release.execute("SELECT record FROM reviews WHERE record IS NOT NULL")
        match = json.decode(record)
        match["games"] = [match["games"][0] | {"actions": match["games"][0]["actions"][:2]}]
        release.execute("UPDATE reviews SET record = ?, table_id = NULL", [json.encode(match)])
    with opened_backup(old) as saved, closing(open_database(database_url)) as database:
        transfer(saved, database, replace=False)
        with database.transaction() as connection:
            assert find_faults(connection) == []
            connection.execute(text("DELETE FROM outbox"))
            assert ["has no job in the outbox" in fault for fault in find_faults(connection)] == [True, True]
            connection.rollback()
    club = RunningClub(database_url)
    try:
        until(lambda: not waiting(club.database), seconds=60)
        reviews = ok(Client(club.url, "sample-ann").get("/api/me/data"))["uploads"]
    finally:
        club.stop()
    assert [review["status"] for review in reviews] == ["done", "done"]
