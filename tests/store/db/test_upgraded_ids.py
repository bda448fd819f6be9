"""Drills are looked up by their XGID, so one that was stored must still be written as it is read."""

from contextlib import closing

from sqlalchemy import text

from barpoint.formats.ids import parse_id, xgid
from barpoint.store.db import migrate
from barpoint.store.db.database import Database

ID = "XGID=-BDB------------------bdc-:{}:1:21:0:0:0:7:{}"


def test_a_drill_whose_id_ends_in_0_can_still_be_found(database_url):
    stored = [ID.format(*fields) for fields in (("0:0", 0), ("1:1", 0), ("2:1", 0), ("2:1", 2), ("1:1", 10))]
    with closing(Database(database_url)) as old, old.transaction() as connection:
        migrate._upgrade(connection, "0015")
        columns = "players (name, name_key, password_hash, created_at, rating)"
        ann = connection.scalar(text(f"INSERT INTO {columns} VALUES ('Ann', 'ann', 'a hash', 0, 1500) RETURNING id"))
        insert = text("INSERT INTO drills (player, xgid, kind, position_type) VALUES (:ann, :id, 'checker', 'race')")
        connection.execute(insert, [{"ann": ann, "id": each} for each in stored])
    with closing(migrate.open_database(database_url)) as database, database.snapshot() as connection:
        kept = set(connection.scalars(text("SELECT xgid FROM drills")))
    assert kept == {ID.format(*fields) for fields in (("0:0", 0), ("1:1", 1), ("2:1", 2), ("1:1", 10))}
    assert {xgid(parse_id(each)) for each in kept} == kept
