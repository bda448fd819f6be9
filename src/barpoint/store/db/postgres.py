"""Connections to PostgreSQL, direct or through a pooler such as PgBouncer."""

import os
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event

from barpoint.store.db.lock_waits import LOCK_WAIT_MS

_TIMEOUTS_MS = {
    # A frozen node must not keep its row locks: PostgreSQL ends its transaction after this long.
    "idle_in_transaction_session_timeout": 4000,
    "lock_timeout": LOCK_WAIT_MS,
}
# A setting whose source is the client came from `options` in the URL or from PGOPTIONS, so the host chose it.
_SET_UNLESS_GIVEN = "SELECT set_config(name, %s, false) FROM pg_settings WHERE name = %s AND source <> 'client'"
_POOLED = "pooled"
_MODES_WITH_TLS = ("require", "verify-ca", "verify-full")


def create(url: URL, connections: int) -> Engine:
    defaults = {"connect_timeout": os.environ.get("PGCONNECT_TIMEOUT") or 3, "tcp_user_timeout": 10_000}
    engine = create_engine(
        url,
        connect_args={name: defaults[name] for name in defaults.keys() - url.query} | {"client_encoding": "utf8"},
        isolation_level="AUTOCOMMIT",
        skip_autocommit_rollback=True,
        pool_size=connections,
        hide_parameters=True,
    )
    if "sslmode" not in url.query:
        event.listen(engine, "do_connect", _require_tls_of_other_hosts)
    event.listen(engine, "connect", _configure)
    event.listen(engine, "do_executemany", _execute_one_by_one)
    return engine


def begin(connection: Connection, isolation_level: str) -> None:
    connection.execution_options(isolation_level=isolation_level)
    if is_pooled(connection):  # each transaction may get another session
        connection.exec_driver_sql("; ".join(f"SET {name} = {ms}" for name, ms in _TIMEOUTS_MS.items()))


def is_pooled(connection: Connection) -> bool:
    return bool(connection.info[_POOLED])


def bound_statements(connection: Connection) -> None:
    """Limit each statement of this transaction to the lock timeout.

    `lock_timeout` alone is not enough: it starts again when a statement reaches the head of a row's queue.
    """
    connection.exec_driver_sql("SELECT set_config('statement_timeout', current_setting('lock_timeout'), true)")


def _execute_one_by_one(cursor: Any, statement: str, rows: Iterable[Any], _context: Any) -> bool:
    """Run a statement once for each row, in place of psycopg's `executemany`.

    That ends with a Flush message, which stops PostgreSQL's idle timer, so a node frozen then would keep its locks.
    """
    for row in rows:
        cursor.execute(statement, row)
    return True


def _require_tls_of_other_hosts(_dialect: Any, _record: Any, _arguments: Any, parameters: dict[str, Any]) -> None:
    """Require TLS unless the database is on this machine.

    By itself libpq would send everything in the clear to a server, or an impostor, that offers no TLS.
    """
    settings = _as_libpq_reads(parameters)
    hosts = f"{settings['host']},{settings['hostaddr']}".split(",")
    if settings["sslmode"] not in _MODES_WITH_TLS and not all(map(_is_this_machine, hosts)):
        parameters["sslmode"] = "require"


def _as_libpq_reads(parameters: dict[str, Any]) -> dict[str, str]:
    """Return the settings in force, with those that libpq takes from PG… variables and a service file."""
    from psycopg import pq
    from psycopg.conninfo import make_conninfo

    given: dict[str, Any] = {name: parameters.get(name) for name in ("host", "hostaddr", "service", "sslrootcert")}
    # libpq reveals its settings only on a connection. The invalid value ends this one before it uses the network.
    attempt = pq.PGconn.connect_start(make_conninfo(target_session_attrs="invalid", **given).encode())
    try:
        return {option.keyword.decode(): os.fsdecode(option.val or b"") for option in attempt.info}
    finally:
        attempt.finish()


def _is_this_machine(host: str) -> bool:
    """Whether a host is a loopback address or a Unix socket: empty, a path, or a name after `@`.

    >>> [_is_this_machine(host) for host in ("", "/run/pg", "localhost", "::1", "10.0.0.5", "localhost.example")]
    [True, True, True, True, False, False]
    """
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower() in ("", "localhost") or host.startswith(("/", "@"))


def _configure(driver: Any, record: Any) -> None:
    # A pooler makes up the process ID that it reports on connecting, so it differs from the real one.
    record.info[_POOLED] = driver.execute("SELECT pg_backend_pid()").fetchone()[0] != driver.info.backend_pid
    if record.info[_POOLED]:
        driver.prepare_threshold = None  # a prepared statement would be left in a session that others then get
    for name, ms in _TIMEOUTS_MS.items():  # PgBouncer refuses them as start-up parameters
        driver.execute(_SET_UNLESS_GIVEN, (str(ms), name))
