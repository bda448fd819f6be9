"""In 0.2.0 every result had a table, and none kept the experience from which it was rated."""

from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, insert, select

from barpoint.rules.seats import Pair
from barpoint.store import results
from barpoint.store.admin.check_ratings import rating_faults
from barpoint.store.db import migrate, schema
from barpoint.store.db.database import Database
from barpoint.store.db.migrate import open_database
from barpoint.table.ratings import Standing, rating_changes

# The winner, the loser, the length, and whether it is rated.
PLAYED = [(1, 2, 7, True), (2, 3, 0, True), (1, 3, 5, False), (3, 1, 25, True), (2, 1, 0, True)]


def play_as_released(connection):
    """Return the rows of `results` that were written."""
    then = MetaData()
    then.reflect(connection)
    standings, rows = dict.fromkeys((1, 2, 3), Standing(1500, 0)), []
    for at, (winner, loser, length, rated) in enumerate(PLAYED):
        changes = rating_changes(standings[winner], standings[loser], length, "gammon")
        for seat, (player, opponent), change in zip(
            ("white", "orange"), ((winner, loser), (loser, winner)), changes, strict=True
        ):
            rating, experience = standings[player]
            if rated:
                standings[player] = Standing(rating + change, experience + (length or 1))
            rows.append(
                {"table_id": str(at), "player": player, "opponent": opponent, "seat": seat, "won": player == winner}
                | {"at": at, "kind": "gammon", "how": "bear_off", "length": length, "pr": 4.5, "face_6": 3}
                | {"rating": rating + change if rated else None, "rating_change": change if rated else None}
            )
    people = [
        {"id": id_, "name": str(id_), "name_key": str(id_), "created_at": 0, "rivals": 2, **standing._asdict()}
        for id_, standing in standings.items()
    ]
    table = {"seq": 0, "kind": "match", "status": "finished", "white": 1, "opened_at": 0, "format": 1, "snapshot": b""}
    tables = [table | {"id": str(at)} for at in range(len(PLAYED))]
    for name, values in (("players", people), ("tables", tables), ("results", rows)):
        connection.execute(insert(then.tables[name]), values)
    return rows


def test_results_come_through_whole_and_their_ratings_can_be_checked(database_url):
    with closing(Database(database_url)) as old, old.transaction() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(migrate.__file__).parent / "migrations"))
        command.upgrade(config, "0015")
        written = play_as_released(connection)
    with closing(open_database(database_url)) as database, database.transaction() as connection:
        rows = connection.execute(select(schema.results).order_by(schema.results.c.id)).mappings().all()
        assert [{name: row[name] for name in written[0]} for row in rows] == written
        assert [row["experience"] for row in rows if row["player"] == 1] == [0, None, 7, 32]
        casual = results.Match(
            players=Pair(1, 2), winner="white", at=9, length=3, how="board", rated=True, pool="backgammon", casual=1
        )
        results.record(connection, [casual])
        assert list(rating_faults(connection)) == []
