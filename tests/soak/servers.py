"""The soak's servers: `barpoint serve`, less what would take up most of a life that lasts half a second."""

import asyncio
from functools import partial
from unittest.mock import patch

from barpoint.engine.pool import Engine
from barpoint.processes.pool import Pool


def started(cluster, nodes, planted=None):
    return cluster.grown_to(nodes, prepare=partial(_prepare, planted))


def _prepare(planted):
    _use_prepared_routes()
    _start_no_workers()
    if planted:
        planted()


def _use_prepared_routes():
    from tests.support.preload import PREPARED_APP

    def routed_app(lifespan):
        PREPARED_APP.router.lifespan_context = lifespan
        return PREPARED_APP

    patch("barpoint.web.app.routed_app", routed_app).start()


def _start_no_workers():
    """Files are read in a thread, and their reviews stay queued, as on a machine that has no engine."""

    async def ask(self, function, *arguments, **_):
        return await asyncio.to_thread(function, *arguments)

    async def unavailable_reason(self):
        return "The soak runs no engine."

    patch.object(Pool, "ask", ask).start()
    patch.object(Engine, "unavailable_reason", unavailable_reason).start()
