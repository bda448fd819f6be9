"""How the soak's players reach the club: through any node that is up, and again if no answer comes."""

import asyncio
import math
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple

import aiohttp

from barpoint.store.db import schema
from tests.soak.fault import Fault, wait_for
from tests.soak.receipts import Receipts

CUT = aiohttp.ClientError, ConnectionError
"""How a connection to a killed node fails."""
_PAUSE_SECONDS = 0.02


class Player(NamedTuple):
    id: int
    name: str
    headers: dict


STRANGER = Player(0, "", {})


class NoAnswer(Exception):
    """The command may or may not have been carried out."""


class Visitors:
    def __init__(self, http, random):
        self.http = http
        self.receipts = Receipts()
        self.urls = []
        """Of the nodes that are up."""
        self.database_back_at = -math.inf
        """What was asked before this time may be answered with a 503."""
        self.closing = False
        """Nothing new is to be begun."""
        self.acknowledged = self.cut_off = self.under_way = 0
        self._random = random

    async def any_node(self):
        await wait_for(lambda: self.urls, "a node")
        return self._random.choice(self.urls)

    async def read(self, player, path):
        while True:
            with suppress(NoAnswer):
                return await self._request(await self.any_node(), player, "GET", path, repeated=False)
            await self.pause()

    async def post(self, player, path, body=None, data=None, method="POST"):
        """The reply; or None if a repeat was refused, because an attempt that had no answer was carried out."""
        repeated = False
        while True:
            url = await self.any_node()
            with suppress(NoAnswer), self.commanding():
                reply = await self._request(url, player, method, path, repeated=repeated, json=body, data=data)
                self.acknowledged += reply is not None
                return reply
            repeated = True
            await self.pause()

    async def guest(self):
        reply = await self.post(STRANGER, "/api/guests", {})
        self.receipts.add_row(schema.players, id=reply["player"]["id"], name=reply["player"]["name"])
        return player_of(reply)

    @contextmanager
    def commanding(self):
        self.under_way += 1
        try:
            yield
        except NoAnswer:
            self.cut_off += 1
            raise
        finally:
            self.under_way -= 1

    def refusal(self, problem, asked_at, what):
        """The exception to raise. The only excuse is a database that has been killed."""
        if problem.get("code") == "database_away" and asked_at < self.database_back_at:
            return NoAnswer()
        return Fault(f"refused: {what}: {problem}")

    async def pause(self):
        await asyncio.sleep(_PAUSE_SECONDS)

    async def _request(self, url, player, method, path, *, repeated, **body):
        asked_at = time.monotonic()
        try:
            async with self.http.request(method, url + path, headers=player.headers, **body) as reply:
                answer = await reply.json() if "json" in reply.content_type else {"text": await reply.text()}
        except TimeoutError:
            raise Fault(f"stalled: no answer to {method} {path}") from None
        except CUT:
            raise NoAnswer from None
        if reply.ok:
            return answer
        # Whoever has declined a challenge has no more part in its table.
        if repeated and (reply.status == 409 or answer.get("code") == "not_your_seat"):
            return None
        raise self.refusal(answer, asked_at, f"{method} {path} {body.get('json') or ''} with {reply.status}")


def player_of(login):
    return Player(login["player"]["id"], login["player"]["name"], {"Authorization": f"Bearer {login['token']}"})
