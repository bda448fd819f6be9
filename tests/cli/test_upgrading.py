"""A new release's commands, given an earlier release's database."""

import os
import resource
import shutil
import signal
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest
from sqlalchemy import inspect, text

from barpoint.store.db.database import Database, StoreError
from barpoint.store.db.migrate import open_database, revisions
from tests.support.damage import OLD_CLUB

RUNNING = Path(__file__).parents[1] / "fixtures" / "running-0.1.0"


def sql(url, statement):
    with closing(Database(url)) as database, database.transaction() as connection:
        result = connection.execute(text(statement))
        return result.all() if result.returns_rows else None


def shape(url):
    with closing(Database(url)) as database:
        return sql(url, "SELECT * FROM barpoint_version"), sorted(inspect(database.engine).get_table_names())


def dump(file):
    with closing(sqlite3.connect(file)) as connection:
        return list(connection.iterdump())


@pytest.fixture
def old_url(host, database_url):
    """A club of 0.1.0, as the host's default database."""
    if database_url.startswith("sqlite"):
        shutil.copyfile(f"{RUNNING}.db", database_url.removeprefix("sqlite:///"))
    else:
        with psycopg.connect(database_url) as connection:
            connection.execute(Path(f"{RUNNING}.sql").read_text(encoding="utf-8"))
    sql(database_url, "DELETE FROM nodes")  # or each command listens for their heartbeats
    host.environment["BARPOINT_DATABASE"] = database_url
    return database_url


@pytest.fixture
def old_file(tmp_path):
    return shutil.copyfile(OLD_CLUB, tmp_path / "club [1].db")


def test_nothing_migrates_under_a_server_even_one_that_hangs(host, database_url):
    host.environment["BARPOINT_DATABASE"] = database_url
    server = host.serve()
    host.run("backup", "b.db")
    sql(database_url, f"UPDATE barpoint_version SET version_num = '{revisions()[-2]}'")  # so it is an earlier release's
    before = shape(database_url)
    for command in (("ban", "Ann"), ("serve", "--port", 0), ("restore", "b.db", "--replace")):
        assert host.refusal(*command).startswith("an earlier release's server is running on ")
    assert server.stranger.get("/healthz").is_success

    with closing(Database(database_url)) as database, database.transaction() as connection:
        connection.execute(text("UPDATE clock SET id = id"))  # so that it does not hang with this lock
        os.kill(server.process.pid, signal.SIGSTOP)
    assert host.refusal("ban", "Ann").startswith("an earlier release's server is running on ")
    assert shape(database_url) == before
    assert not list(host.home.glob("*before-upgrade*"))


def test_no_restore_goes_under_a_suspended_server_but_one_follows_its_crash(host, database_url):
    host.environment["BARPOINT_DATABASE"] = database_url
    server = host.serve()
    host.run("backup", "b.db")
    with closing(Database(database_url)) as database, database.transaction() as connection:
        connection.execute(text("UPDATE clock SET id = id"))  # so that it does not hang with this lock
        os.kill(server.process.pid, signal.SIGSTOP)
    assert host.refusal("restore", "b.db", "--replace").startswith("a server hangs on ")
    server.process.kill()
    server.process.join()
    assert host.run("restore", "b.db", "--replace").startswith("Restored")


def test_commands_that_read_do_their_job_and_migrate_nothing(host, old_url):
    before = shape(old_url)
    assert host.run("check").startswith("No faults")
    size = host.run("backup", "b.db").removeprefix("Saved ").partition(" in ")[0]
    assert host.run("copy", "--to", "sqlite:///new.db").startswith(f"Copied {size}")
    assert host.refusal("restore", "b.db").endswith("add --replace")
    assert shape(old_url) == before
    assert shape(f"sqlite:///{host.home}/b.db") == before  # the earlier release can restore it
    assert host.run("restore", "b.db", "--database", "sqlite:///other.db").startswith(f"Restored {size}")
    for name in ("new.db", "other.db"):
        assert host.run("check", "--database", f"sqlite:///{name}").startswith("No faults")
    assert not list(host.home.glob("*before-upgrade*"))


def test_a_copy_from_before_is_kept_and_named_once(host, old_file):
    before, url = dump(old_file), f"sqlite:///{old_file}"
    command = host.launch("ban", "Ann", "--database", url)
    assert (command.exit_code(), command.out) == (0, "Ann is banned.\n")
    (kept,) = host.home.glob("*.db.*")
    assert command.err == f"Upgraded the database. A copy from before is kept in {kept}\n"
    assert kept.stat().st_mode & 0o077 == 0
    assert dump(kept) == before
    host.run("unban", "Ann", "--database", url)
    assert list(host.home.glob("*.db.*")) == [kept]


def test_only_the_three_newest_copies_stay(old_file):
    for ending in ("0007", "0008", "0009", "0009.mine"):
        Path(f"{old_file}.before-upgrade-{ending}").touch()
    told = []
    open_database(f"sqlite:///{old_file}", on_copy=told.append).close()
    left = {Path(f"{old_file}.before-upgrade-{ending}") for ending in ("0008", "0009", "0009.mine")}
    assert set(old_file.parent.glob("*.db.*")) == {*left, *told} != left


def test_a_disk_without_room_for_the_copy_is_not_filled(old_file, monkeypatch):
    before = dump(old_file)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=old_file.stat().st_size))
    with pytest.raises(StoreError, match=r"was not upgraded, .* it needs 1 MB free in "):
        open_database(f"sqlite:///{old_file}")
    assert dump(old_file) == before
    assert not list(old_file.parent.glob("*.db.*"))


def test_a_copy_that_fails_midway_stops_the_upgrade(host, old_file):
    before = dump(old_file)
    quota = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (old_file.stat().st_size // 2,) * 2)
    assert "was not upgraded" in host.refusal("ban", "Ann", "--database", f"sqlite:///{old_file}", prepare=quota)
    assert dump(old_file) == before
    assert not list(host.home.glob("*.db.*"))
