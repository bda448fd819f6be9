"""Finding the tables and indexes whose pages are damaged. It needs no particular release's schema."""

import asyncio
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, exc, text

from barpoint.store.db.database import Database
from barpoint.store.db.db_errors import code_of, first_line, is_damage


class Damage(NamedTuple):
    kind: Literal["table", "index", "file"]
    name: str
    evidence: str

    @property
    def fault(self) -> str:
        part = "the file, outside its tables" if self.kind == "file" else f"{self.kind} {self.name}"
        return f"{part}: it is damaged ({self.evidence})"


class _Index(NamedTuple):
    name: str
    columns: str
    condition: str


def find_damage(connection: Connection) -> list[Damage]:
    """Read every table and index, and list those that are damaged.

    It blocks no writer. The connection must not be in a transaction.
    """
    found = _on_sqlite(connection) if connection.dialect.name == "sqlite" else _on_postgres(connection)
    return list({damage.name: damage for damage in found}.values())


async def find_damage_aside(database: Database) -> list[Damage]:
    """Run `find_damage` on its own thread and connection, so that no request waits. Cancelling stops the reading."""
    drivers: list[Any] = []

    def look() -> list[Damage]:
        with database.engine.connect() as connection:
            drivers.append(connection.connection.driver_connection)
            try:
                return find_damage(connection)
            finally:
                drivers.clear()

    with ThreadPoolExecutor(1, "inspection") as thread:
        looking = asyncio.get_running_loop().run_in_executor(thread, look)
        try:
            return await asyncio.shield(looking)
        finally:
            while not looking.done():  # repeated, because an interrupt between two statements does nothing
                for driver in list(drivers):
                    with suppress(database.engine.dialect.loaded_dbapi.Error):
                        driver.interrupt() if database.is_sqlite else driver.cancel_safe(timeout=1)
                await asyncio.wait([looking], timeout=0.01)
            looking.exception()


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _run(connection: Connection, statement: str) -> Any:
    return connection.exec_driver_sql(statement, execution_options={"no_parameters": True})


def _walk(source: str, index: _Index) -> str:
    """Return SQL that counts an index's entries by reading them in order."""
    ordered = f"SELECT {index.columns} FROM {source} WHERE {index.condition} ORDER BY {index.columns} LIMIT {2**62}"
    return f"SELECT count(*) FROM ({ordered}) AS entries"


def _whole_values(columns: list[str]) -> list[str]:
    """Return SQL expressions that read these columns' values to their ends.

    Concatenating makes the database fetch the part of a long value that lies on other pages.
    """
    return [f"count({_quoted(column)} || '')" for column in columns]


def _on_sqlite(connection: Connection) -> Iterator[Damage]:
    if not (overall := _complaints(connection, "PRAGMA integrity_check")):
        return
    tables = _run(connection, "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name").scalars().all()
    named = [damage for table in tables for damage in _in_sqlite_table(connection, table)]
    yield from named or [Damage("file", "freelist", overall[0])]


def _in_sqlite_table(connection: Connection, table: str) -> Iterator[Damage]:
    """Yield the damage in a table and in each of its indexes.

    SQLite's own check covers them together, and mostly names only pages, so each is then read by itself.
    """
    if not (complaints := _complaints(connection, f"PRAGMA integrity_check({_quoted(table)})")):
        return
    columns = list(connection.scalars(text("SELECT name FROM pragma_table_info(:table)"), {"table": table}))
    scan = f"SELECT {', '.join(_whole_values(columns))} FROM {_quoted(table)} NOT INDEXED"
    unreadable = _complaints(connection, scan)
    found = [Damage("table", table, unreadable[0])] if unreadable else []
    for index in _sqlite_indexes(connection, table):
        walk = _walk(f"{_quoted(table)} INDEXED BY {_quoted(index.name)}", index)
        named = [line for line in complaints if line.endswith(f"index {index.name}")]
        # When the table cannot be read, a sound index looks wrong and a partial one cannot be walked, so blame none.
        if not unreadable and (evidence := _complaints(connection, walk) or named):
            found.append(Damage("index", index.name, evidence[0]))
    yield from found or [Damage("table", table, f"it or one of its indexes: {complaints[0]}")]


def _sqlite_indexes(connection: Connection, table: str) -> Iterator[_Index]:
    listed = text("SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name = :table")
    for name, sql in connection.execute(listed, {"table": table}).all():
        columns = connection.scalars(text("SELECT name FROM pragma_index_info(:name)"), {"name": name})
        keys = ", ".join(_quoted(column) for column in columns if column)
        yield _Index(name, keys or "NULL", (sql or "").partition(" WHERE ")[2] or "true")


def _complaints(connection: Connection, statement: str) -> list[str]:
    """Run a statement, and return the lines in which SQLite reports damage."""
    try:
        said = _run(connection, statement).scalars().all()
    except exc.DBAPIError as error:
        if not is_damage(error):
            raise
        return [first_line(error)]
    lines = (line for each in said if isinstance(each, str) for line in each.splitlines())
    return [line for line in lines if line != "ok" and not line.startswith("***")]


_POSTGRES_TABLES = text("""
    SELECT relname, ARRAY(
        SELECT CAST(attname AS text) FROM pg_attribute
        WHERE attrelid = pg_class.oid AND atttypid IN (to_regtype('text'), to_regtype('bytea')))
    FROM pg_class WHERE relkind = 'r' AND relnamespace = to_regnamespace(quote_ident(current_schema())) ORDER BY relname
""")
_POSTGRES_INDEXES = text("""
    SELECT indexed.relname, own.relname, pg_relation_filepath(own.oid),
        (SELECT string_agg(pg_get_indexdef(own.oid, n, true), ', ' ORDER BY n) FROM generate_series(1, indnkeyatts) n),
        coalesce(pg_get_expr(indpred, indrelid), 'true')
    FROM pg_index JOIN pg_class own ON own.oid = indexrelid JOIN pg_class indexed ON indexed.oid = indrelid
    WHERE indisvalid AND own.relnamespace = to_regnamespace(quote_ident(current_schema()))
""")
# PostgreSQL cannot be told to use an index, but does so if every other kind of plan is switched off.
_BY_TABLE = "enable_indexscan", "enable_indexonlyscan"
_BY_INDEX = "enable_seqscan", "enable_sort", "enable_incremental_sort"


def _on_postgres(connection: Connection) -> Iterator[Damage]:
    indexes = connection.execute(_POSTGRES_INDEXES).all()
    for table, long_columns in connection.execute(_POSTGRES_TABLES).all():
        own = {path: _Index(name, columns, where) for of, name, path, columns, where in indexes if of == table}
        yield from _in_postgres_table(connection, table, long_columns, own)


def _in_postgres_table(
    connection: Connection, table: str, long_columns: list[str], indexes: dict[str, _Index]
) -> Iterator[Damage]:
    """Yield the damage in a table and its indexes, found by reading each and comparing their counts.

    `indexes` are keyed by the path of their file.
    """
    counts = [f"count(*) FILTER (WHERE {index.condition})" for index in indexes.values()]
    scan = f"SELECT {', '.join([*counts, *_whole_values(long_columns), 'count(*)'])} FROM {_quoted(table)}"
    found: list[Damage] = []

    @contextmanager
    def reading(part: Damage, unwanted_plans: tuple[str, ...]) -> Iterator[None]:
        switches = (f"SET LOCAL {name} = off" for name in (*unwanted_plans, "enable_bitmapscan", "jit"))
        _run(connection, "; ".join(["SAVEPOINT part", "SET LOCAL max_parallel_workers_per_gather = 0", *switches]))
        try:
            yield
        except exc.DBAPIError as error:
            if not (is_damage(error) or code_of(error).startswith("XX")):
                raise
            # Planning any query looks into each of the table's indexes, so the error may be another part's.
            words = re.findall(r"[\w/]+", evidence := first_line(error))
            blamed = (index.name for path, index in indexes.items() if path in words or index.name in words)
            name = next(blamed, None)
            found.append(Damage("index", name, evidence) if name else part._replace(evidence=evidence))
        _run(connection, "ROLLBACK TO part")

    # A transaction for each table, so that no lock is held while another is awaited.
    try:
        _run(connection, "BEGIN ISOLATION LEVEL REPEATABLE READ")
        rows: tuple[int, ...] = ()
        with reading(Damage("table", table, ""), _BY_TABLE):
            rows = _run(connection, scan).one()
        for index, wanted in zip(indexes.values(), rows, strict=False):
            with reading(Damage("index", index.name, ""), _BY_INDEX):
                if (entries := _run(connection, _walk(_quoted(table), index)).scalar_one()) < wanted:
                    found.append(Damage("index", index.name, f"it finds {entries} of {wanted} rows"))
                elif entries > wanted:
                    found.append(Damage("table", table, f"it has {wanted} rows, but {index.name} lists {entries}"))
        _run(connection, "ROLLBACK")
    except Exception:
        connection.invalidate()  # SQLAlchemy does not know of the transaction, and would hand it on
        raise
    yield from found
