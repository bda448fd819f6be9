"""Statements for the busiest paths. Running one through SQLAlchemy costs several times what the database spends."""

from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect, exc

_ERRORS = exc.IntegrityError, exc.OperationalError, exc.InternalError, exc.InterfaceError, exc.DatabaseError
"""The errors that callers tell apart. Each stands for the driver's error of the same name, as in any statement."""


class Prepared:
    """A statement that is compiled once for each kind of database, and then given straight to the driver.

    Nothing is converted on the way, so rows are plain tuples and SQLite's booleans are 0 and 1.
    An INSERT or UPDATE sets the `columns` named, from values of the same names.
    """

    def __init__(self, statement: ClauseElement, *columns: str) -> None:
        self._statement = statement
        self._columns = list(columns)
        self._compiled: dict[str, tuple[str, dict[str, Any]]] = {}

    def rows(self, connection: Connection, values: Mapping[str, Any]) -> list[Any]:
        return list(self._execute(connection, values, fetch=True))

    def run(self, connection: Connection, values: Mapping[str, Any]) -> int:
        """Run the statement, and return how many rows it changed."""
        return int(self._execute(connection, values, fetch=False))

    def run_each(self, connection: Connection, rows: Iterable[Mapping[str, Any]]) -> None:
        for values in rows:
            self._execute(connection, values, fetch=False)

    def _execute(self, connection: Connection, values: Mapping[str, Any], *, fetch: bool) -> Any:
        dialect, dbapi = connection.dialect, connection.dialect.loaded_dbapi
        sql, constants = self._compiled.get(dialect.name) or self._compile(dialect)
        if not connection.in_transaction():
            connection.begin()  # as SQLAlchemy would, or it would not know to commit
        driver: Any = connection.connection.dbapi_connection
        try:
            cursor = driver.execute(sql, {**constants, **values} if constants else values)
            return cursor.fetchall() if fetch else cursor.rowcount
        except dbapi.Error as error:
            if dialect.is_disconnect(error, driver, None):
                connection.invalidate()
            kind = next((each for each in _ERRORS if isinstance(error, getattr(dbapi, each.__name__))), exc.DBAPIError)
            raise kind(sql, None, error) from error

    def _compile(self, dialect: Dialect) -> tuple[str, dict[str, Any]]:
        style = "named" if dialect.name == "sqlite" else "pyformat"
        compiled = self._statement.compile(dialect=type(dialect)(paramstyle=style), column_keys=self._columns)  # type: ignore[call-arg]
        constants = {name: value for name, value in (compiled.params or {}).items() if value is not None}
        self._compiled[dialect.name] = str(compiled), constants
        return self._compiled[dialect.name]
