"""A real server in a thread of the test's process."""

import asyncio
import hashlib
import itertools
import threading
from datetime import date
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace
from sqlalchemy import update

from barpoint.club.node import Node
from barpoint.club.people.passwords import hash_password
from barpoint.club.settings import Settings
from barpoint.store import players, tables
from barpoint.store.db import schema
from barpoint.store.db.database import parse_url
from barpoint.store.db.migrate import open_database
from barpoint.web.server import create_server, listen
from tests.support.clients import PASSWORD, Client, ok
from tests.support.databases import new_sqlite_club
from tests.support.tables import arranged
from tests.support.waiting import running_clubs, until

_FREQUENT_SECONDS = 1
_hashed = cache(hash_password)


class RunningClub:
    def __init__(self, database_url, *, auto_review=False, **settings):
        settings = {"no_backups": True, **settings, "no_auto_review": not auto_review}
        self.settings = Settings(**{"database": database_url, "no_rate_limits": True, "engine_workers": 1, **settings})
        if (url := parse_url(database_url)).drivername == "sqlite" and not Path(url.database).exists():
            new_sqlite_club(Path(url.database))
        self.port = 0
        self._secrets = (hashlib.sha256(b"%d" % n).digest() for n in itertools.count())
        self._names = itertools.count(1)
        self.start()

    def start(self):
        self.database = open_database(self.settings.database)
        self.node = Node(self.settings, self.database, lambda: next(self._secrets))
        self.node.puzzles.today = partial(self.node.puzzles.of_day, date(2027, 3, 1))
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.stranger = Client(self.url)
        self._server = create_server(self.node)
        self.config = self._server.config
        self._thread = threading.Thread(target=self._serve, args=(listener,), daemon=True)
        self._thread.start()
        until(lambda: self._server.started)
        running_clubs.add(self)

    def _serve(self, listener):
        with asyncio.Runner(loop_factory=self.config.get_loop_factory()) as runner:
            self._loop = runner.get_loop()
            runner.run(self._server.serve([listener]))

    def stop(self):
        running_clubs.discard(self)
        self._server.should_exit = True
        self._thread.join()
        self.database.close()

    def restart(self, **settings):
        self.stop()
        self.settings = self.settings.model_copy(update=settings)
        self.start()

    def run_chores(self):
        """Does every periodic chore once, and returns when all are done."""
        asyncio.run_coroutine_threadsafe(self.node.tasks.run_chores(), self._loop).result()

    def hurry(self):
        """Starts the chores that would come round within a second anyway, such as the sweep for timeouts."""
        tasks = self.node.tasks
        self._loop.call_soon_threadsafe(lambda: tasks.start(tasks.run_chores(_FREQUENT_SECONDS)))

    def guest(self, name=None):
        return Client.guest(self.url, name)

    def account(self, name=None):
        """Its password is hashed once for all tests. `Client.account` registers the slow, real way."""
        member = self.guest(name or f"Member {next(self._names)}")
        with self.database.transaction() as connection:
            players.set_password(connection, member.id, _hashed(PASSWORD))
        return member

    def sql(self, statement):
        with self.database.transaction() as connection:
            result = connection.exec_driver_sql(statement)
            return result.all() if result.returns_rows else None

    def skip(self, seconds):
        """Let club time pass at once."""
        clock, nodes = schema.clock, schema.nodes
        with self.database.transaction() as connection:
            connection.execute(update(clock).values(club_ms=clock.c.club_ms + int(seconds * 1000)))
            connection.execute(update(nodes).values(seen_ms=nodes.c.seen_ms + int(seconds * 1000)))
        for _ in range(2):  # a health check beats; the first may share a beat that began earlier
            ok(self.stranger.get("/healthz"))

    def run_out(self, table):
        """The table once its timer has run out."""
        table = self.stranger.table(table)
        self.skip(table["awaiting"]["ms_left"] / 1000 + 0.1)
        return self.changed(table)

    def changed(self, table):
        return until(lambda: (now := self.stranger.table(table))["seq"] > table["seq"] and now)

    def finds_present(self, player, table):
        """Waits until the player's socket is open. A confirmation before that is followed by `away` and `back`."""
        until(lambda: self.sql(f"SELECT 1 FROM presence WHERE place = '{table['id']}' AND player = {player.id}"))

    def arrange(self, table, **changes):
        """See `arranged`. Do it before pages or sockets open."""
        with self.database.transaction() as connection:
            before = tables.load(connection, table["id"]).state
            after = replace(arranged(before, **changes), seq=before.seq + 1)
            tables.commit(connection, before, after, [], tables.Moment(self.node.keeper.now(), 0))
        return self.stranger.table(table)
