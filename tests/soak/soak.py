"""One soak: play goes on while parts of the club are killed, and then the club is audited."""

import asyncio
import math
import time
from collections import Counter
from random import Random

import aiohttp
from sqlalchemy import func, select

from barpoint.store.db import schema
from barpoint.store.jobs import RunBacklogReview, WarnOfTime
from tests.soak.audit import faults_of, totals_of
from tests.soak.fault import PATIENCE_SECONDS, Fault, wait_for
from tests.soak.tables import Regulars
from tests.soak.tournaments import Director
from tests.soak.uploads import Uploader
from tests.soak.visitors import STRANGER, Visitors, player_of
from tests.support.clients import PASSWORD

_LIVE_TABLES = 3
_SLOW_TABLES = 2
_DIRECTORS = 2
_LONGEST_WAIT_SECONDS = 0.2
"""Between the moment at which every table has gone on, and the kill."""
_LONGEST_OUTAGE_SECONDS = 1
_HOUR_MS = 3_600_000


def soak(cluster, kills, *, seed, postgres=None, broker=None, on_kill=lambda done: None):
    """What was done, in figures; or a Fault. The cluster's nodes must be running."""
    try:
        return asyncio.run(_Soak(cluster, postgres, broker, seed).run(kills, on_kill))
    except* Fault as faults:
        fault = faults.exceptions[0]
    raise fault  # not above, where Python before 3.11.4 would wrap it in a group again


class _Soak:
    def __init__(self, cluster, postgres, broker, seed):
        self._cluster, self._postgres, self._broker = cluster, postgres, broker
        self._random = Random(seed)
        self._kills = Counter()

    async def run(self, kills, on_kill):
        timeout = aiohttp.ClientTimeout(PATIENCE_SECONDS)
        async with aiohttp.ClientSession(timeout=timeout, cookie_jar=aiohttp.DummyCookieJar()) as http:
            self._visitors = visitors = Visitors(http, self._own_random())
            self._offer(self._cluster.nodes)
            paces = [False] * _LIVE_TABLES + [True] * _SLOW_TABLES
            self._regulars = [Regulars(visitors, self._own_random(), slow=slow) for slow in paces]
            uploader = Uploader(visitors, self._own_random())
            directors = [await self._director(number) for number in range(_DIRECTORS)]
            async with asyncio.TaskGroup() as playing:
                for each in (*self._regulars, *directors, uploader):
                    playing.create_task(each.run())
                for done, kill in zip(range(kills), self._victims(), strict=False):
                    await self._tables_go_on()
                    await asyncio.sleep(self._random.uniform(0, _LONGEST_WAIT_SECONDS))
                    self._kills["kills with a command under way"] += visitors.under_way > 0
                    await kill()
                    on_kill(done + 1)
                await self._tables_go_on()
                visitors.closing = True
        await self._come_to_rest()
        visitors.receipts.check(self._cluster.database, again=True)
        if faults := list(faults_of(self._cluster, uploader.names)):
            raise Fault("\n".join(faults))
        commands = {"commands acknowledged": visitors.acknowledged, "attempts left unanswered": visitors.cut_off}
        return dict(sorted(self._kills.items())) | commands | totals_of(self._cluster)

    def _own_random(self):
        return Random(self._random.random())

    async def _director(self, number):
        login = await self._visitors.post(STRANGER, "/api/accounts", {"name": f"Ann{number}", "password": PASSWORD})
        return Director(self._visitors, self._own_random(), player_of(login))

    def _victims(self):
        """In shuffled rounds, so that a short soak has every kind."""
        kinds = [self._kill_every_node]
        if self._postgres:
            kinds += [self._kill_one_node, self._kill_one_node, self._kill_database, self._kill_broker]
        while True:
            yield from self._random.sample(kinds, len(kinds))

    async def _kill_every_node(self):
        nodes = self._cluster.nodes
        self._kills["kills of both nodes" if len(nodes) > 1 else "kills of the server"] += 1
        self._kill(nodes)
        await self._restart(nodes)

    async def _kill_one_node(self):
        self._kills["kills of one node"] += 1
        victim = self._random.choice(self._cluster.nodes)
        self._kill([victim])
        await self._tables_go_on()
        await self._restart([victim])

    async def _kill_database(self):
        self._kills["kills of the database"] += 1
        self._visitors.database_back_at = math.inf
        await asyncio.to_thread(self._postgres.kill)
        try:
            await asyncio.sleep(self._random.uniform(0, _LONGEST_OUTAGE_SECONDS))
        finally:
            await asyncio.to_thread(self._postgres.start)
        await self._check_receipts()
        for node in self._cluster.nodes:
            await wait_for(node.is_healthy, "a node to find its database again")
        await self._tables_go_on()
        self._visitors.database_back_at = time.monotonic()

    async def _kill_broker(self):
        self._kills["kills of the broker"] += 1
        self._broker.stop()
        await self._tables_go_on()
        await asyncio.to_thread(self._broker.start)
        await self._check_receipts()

    def _kill(self, nodes):
        self._offer([node for node in self._cluster.nodes if node not in nodes])
        for node in nodes:
            node.kill()

    async def _restart(self, nodes):
        """The players wait for the check, or they might make a lost move again before it is missed."""
        await asyncio.gather(*(asyncio.to_thread(node.start) for node in nodes))
        await self._check_receipts()
        self._offer(self._cluster.nodes)

    def _offer(self, nodes):
        self._visitors.urls = [node.url for node in nodes]

    async def _check_receipts(self):
        await asyncio.to_thread(self._visitors.receipts.check, self._cluster.database)

    async def _tables_go_on(self):
        before = {each: each.steps for each in self._regulars}
        await wait_for(lambda: all(each.steps > steps for each, steps in before.items()), "every table to go on")

    async def _come_to_rest(self):
        """Until the forgotten slow tables have an hour left, and the outbox holds nothing but reviews."""
        cluster, tables = self._cluster, schema.tables.c
        await self._drain_all_but(RunBacklogReview.kind, WarnOfTime.kind)
        ((deadline,),) = cluster.rows(select(func.min(tables.deadline)).where(tables.status == "playing"))
        if deadline is not None:
            ((now,),) = cluster.rows(select(schema.clock.c.club_ms))
            cluster.skip((deadline - _HOUR_MS - now) / 1000)
        await self._drain_all_but(RunBacklogReview.kind)

    async def _drain_all_but(self, *kinds):
        """It is patient for as long as jobs are being done."""

        def count():
            return self._cluster.rows(select(func.count()).where(schema.outbox.c.kind.not_in(kinds)))[0][0]

        while waiting := count():
            await wait_for(lambda: count() < waiting, f"the outbox's last {waiting} jobs")
