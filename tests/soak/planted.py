"""Faults to plant in the servers, to show that the soak finds them. None of them shows until a server is killed.

Each is called in a server's process before it starts, and patches it there.
"""

import asyncio
import secrets
from contextlib import asynccontextmanager
from unittest.mock import patch

from msgspec import json
from sqlalchemy import select

from barpoint.club.node import Node
from barpoint.club.runtime.outbox import Outbox
from barpoint.store import ledger, notices, outbox, tables
from barpoint.store.db import schema
from barpoint.store.db.database import Database
from barpoint.store.move_commits import MoveCommits

_GAP_SECONDS = 0.02


def early_reply():
    """A move is acknowledged first and committed a moment later. Every other query waits for that."""
    behind, write = set(), Database.write

    async def commit_later(database, earlier, change):
        await asyncio.gather(asyncio.sleep(_GAP_SECONDS), *earlier)
        await write(database, tables.write_play, *change)

    async def commit(self, *change):
        behind.add(task := asyncio.create_task(commit_later(self._database, set(behind), change)))
        task.add_done_callback(behind.discard)

    def after_the_moves(method):
        async def waiting(*arguments, **options):
            await asyncio.gather(*behind)
            return await method(*arguments, **options)

        return waiting

    patch.object(MoveCommits, "commit", commit).start()
    for name in ("read", "write"):
        patch.object(Database, name, after_the_moves(getattr(Database, name))).start()


def lost_notice():
    """A job leaves the outbox before its notices are written."""

    async def write_next(self, job, write):
        if taken := await self._database.write(outbox.take, job.kind, self._node):
            await asyncio.sleep(_GAP_SECONDS)
            await self._database.write(write, json.decode(taken.payload, type=job))
        return bool(taken)

    patch.object(Outbox, "_write_next", write_next).start()


def doubled_notice():
    """A job leaves the outbox after its notices are written, and a notice does not name its occasion."""
    add, one_at_a_time = notices.add, asyncio.Lock()

    async def write_next(self, job, write):
        async with one_at_a_time:
            if claimed := await self._database.write(outbox.claim, job.kind, self._node, ()):
                await self._database.write(write, json.decode(claimed.payload, type=job))
                await asyncio.sleep(_GAP_SECONDS)
                await self._database.write(outbox.remove, claimed)
        return bool(claimed)

    patch.object(Outbox, "_write_next", write_next).start()
    patch.object(notices, "add", lambda connection, new: add(connection, new._replace(key=secrets.token_hex()))).start()


def prize_paid_twice():
    """A server that starts pays the latest prize, in case the one before it did not."""
    running, entries = Node.running, schema.ledger.c

    def pay_again(connection):
        prizes = select(schema.ledger).where(entries.reason == "prize", entries.player.is_not(None))
        if last := connection.execute(prizes.order_by(entries.id.desc())).first():
            payment = [ledger.Entry(None, "tokens", -last.amount), ledger.Entry(last.player, "tokens", last.amount)]
            ledger.post(connection, "prize", payment, last.at, tournament=last.tournament)

    @asynccontextmanager
    async def recovering(self):
        await self.database.write(pay_again)
        async with running(self):
            yield

    patch.object(Node, "running", recovering).start()


PLANTED = {fault.__name__: fault for fault in (early_reply, lost_notice, doubled_notice, prize_paid_twice)}
