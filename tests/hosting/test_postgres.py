"""The ways to reach PostgreSQL: directly, with a host's own parameters, and through PgBouncer."""

import os
from contextlib import closing

import pytest
from sqlalchemy import event

from barpoint.store.admin.backup import back_up, opened_backup
from barpoint.store.admin.copy import transfer
from barpoint.store.db.database import Database
from barpoint.store.db.migrate import open_database
from tests.cli.host import Host
from tests.support.audit import find_faults
from tests.support.clients import give_up, purses, start, step
from tests.support.club import RunningClub
from tests.support.services import PgBouncer

TIMEOUTS = "SELECT current_setting('lock_timeout'), current_setting('idle_in_transaction_session_timeout')"


@pytest.fixture(scope="module", params=["session", "transaction"])
def pooler(request, postgres):
    # In turn, so that a transaction seldom gets the session of the one before.
    with closing(PgBouncer(postgres, pool_mode=request.param, server_round_robin=1)) as running:
        yield running


def timeouts_at(url):
    with closing(Database(url)) as database, database.transaction() as connection:
        return tuple(connection.exec_driver_sql(TIMEOUTS).one())


def test_a_club_is_played_in_saved_and_restored_through_pgbouncer(pooler, tmp_path):
    club = RunningClub(pooler.new_database())
    try:
        ann, bob = club.guest(), club.guest()
        before = purses(ann, bob)
        table = start(ann, bob, wager=3)
        for _ in range(12):  # the driver prepares a statement that it has run five times
            table = step(table, ann, bob)
        give_up(table, ann, bob)
        assert purses(ann, bob) != before
        size = back_up(club.database, tmp_path / "backup.db", replace=False)
    finally:
        club.stop()
    with opened_backup(tmp_path / "backup.db") as backup, closing(Database(club.settings.database)) as database:
        assert transfer(backup, database, replace=True) == size
        with database.snapshot() as connection:
            assert find_faults(connection) == []


def test_the_timeouts_hold_in_whichever_session_pgbouncer_gives(pooler, postgres):
    expected = timeouts_at(postgres.new_database())
    assert "0" not in expected
    with closing(Database(pooler.new_database())) as database:
        with database.engine.connect(), database.engine.connect():
            pass  # one after the other: under transaction pooling, both were set up in the same session
        with database.transaction() as one, database.transaction() as another:
            assert [tuple(each.exec_driver_sql(TIMEOUTS).one()) for each in (one, another)] == [expected] * 2


def elsewhere(url):
    """The same server under another host's name. With `hostaddr`, libpq looks no name up."""
    return url.replace("127.0.0.1", "db.example") + "?hostaddr=127.0.0.1"


def test_every_command_refuses_another_host_without_tls_unless_the_url_allows_it(postgres, tmp_path):
    host, url, file = Host(tmp_path), elsewhere(postgres.new_database()), tmp_path / "club.db"
    open_database(f"sqlite:///{file}").close()
    copy = ("copy", "--database", f"sqlite:///{file}", "--to")
    others = [("serve", "--port", 0), ("check",), ("ban", "Ann"), ("backup", tmp_path / "b.db"), ("restore", file)]
    try:
        for command in (copy, *((*each, "--database") for each in others)):
            assert "add ?sslmode=disable" in host.refusal(*command, url)
        host.run(*copy, f"{url}&sslmode=disable")
    finally:
        host.clean_up()


class _Stopped(Exception):
    pass


@pytest.mark.parametrize(
    ("address", "variables", "added"),
    [
        ("db.example/club", {}, "require"),
        ("/club?host=localhost:1&host=db.example:2", {}, "require"),
        ("localhost/club?hostaddr=10.0.0.5", {}, "require"),
        ("/club", {"PGHOST": "db.example"}, "require"),
        ("/club?service=lax", {}, "require"),
        ("db.example/club", {"PGSSLMODE": "prefer"}, "require"),
        ("db.example/club", {"PGSSLMODE": "verify-full"}, None),
        ("/club?service=strict", {}, None),
        ("db.example/club?sslrootcert=system", {}, None),  # which means verify-full
        ("db.example/club?sslmode=prefer", {}, "prefer"),
        ("/club", {}, None),
        ("/club?host=/run/postgresql", {"PGHOST": "db.example"}, None),
        ("localhost/club", {}, None),
        ("[::1]/club", {}, None),
    ],
)
def test_tls_is_required_wherever_libpq_would_leave_this_machine(monkeypatch, tmp_path, address, variables, added):
    def stop_before_connecting(*arguments):
        raise _Stopped(arguments[-1].get("sslmode"))

    pytest.importorskip("psycopg")
    (tmp_path / "services").write_text("[lax]\nhost=db.example\n[strict]\nhost=db.example\nsslmode=verify-ca\n")
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    for name, value in (variables | {"PGSERVICEFILE": str(tmp_path / "services")}).items():
        monkeypatch.setenv(name, value)
    with closing(Database(f"postgresql://barpoint@{address}")) as database:
        event.listen(database.engine, "do_connect", stop_before_connecting)
        with pytest.raises(_Stopped) as stopped:
            database.engine.connect()
    assert stopped.value.args == (added,)


def test_a_host_s_own_options_win(postgres):
    _, idle = timeouts_at(url := postgres.new_database())
    assert timeouts_at(f"{url}?options=-c%20lock_timeout%3D1234") == ("1234ms", idle)


@pytest.mark.parametrize(
    ("query", "variable", "expected"),
    [
        ("", "", ("3", "10000")),
        ("", "20", ("20", "10000")),
        ("?connect_timeout=30&tcp_user_timeout=0", "20", ("30", "0")),
    ],
)
def test_a_host_s_own_connection_timeouts_win(postgres, monkeypatch, query, variable, expected):
    url, given = postgres.new_database() + query, {}
    monkeypatch.delenv("PGCONNECT_TIMEOUT", raising=False)
    if variable:
        monkeypatch.setenv("PGCONNECT_TIMEOUT", variable)
    with closing(Database(url)) as database:
        event.listen(database.engine, "do_connect", lambda *arguments: given.update(arguments[-1]))
        database.engine.connect().close()
    assert (str(given["connect_timeout"]), str(given["tcp_user_timeout"])) == expected
