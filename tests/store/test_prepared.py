"""A prepared statement fails as any other does."""

import pytest
from sqlalchemy import exc, text

from barpoint.store.db.db_errors import is_trouble
from barpoint.store.db.prepared import Prepared


@pytest.mark.parametrize(
    "sql", ["INSERT INTO changes (table_id) VALUES (NULL)", "SELECT abs(-9223372036854775807 - 1)"]
)
def test_its_errors_mean_what_sqlalchemy_s_own_do(database, sql):
    def meaning(run):
        with pytest.raises(exc.DBAPIError) as raised, database.transaction() as connection:
            run(connection)
        return isinstance(raised.value, exc.IntegrityError), is_trouble(raised.value), type(raised.value.orig)

    assert meaning(lambda each: Prepared(text(sql)).run(each, {})) == meaning(lambda each: each.execute(text(sql)))
