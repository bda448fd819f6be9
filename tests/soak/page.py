"""A player's socket at a live table, which connects again whenever it is cut."""

import time
from contextlib import suppress

import aiohttp

from tests.soak.fault import PATIENCE_SECONDS, Fault
from tests.soak.receipts import Frame
from tests.soak.visitors import CUT, NoAnswer


class Page:
    def __init__(self, visitors, player, table):
        self._visitors, self._player, self._table = visitors, player, table
        self._socket = None
        self._asked_at = 0

    async def reach(self, seq, command=None):
        """The table once the page shows `seq`. Until then it sends the command, once on each connection."""
        while self._table["seq"] < seq:
            try:
                await self._try_to_reach(seq, command)
            except NoAnswer:
                await self.close()
                await self._visitors.pause()
        return self._table

    async def close(self):
        socket, self._socket = self._socket, None
        if socket:
            with suppress(*CUT):
                await socket.close()

    async def _try_to_reach(self, seq, command):
        if not self._socket:
            await self._connect()
        if command and self._table["seq"] < seq:
            with self._visitors.commanding():
                await self._send(command)
                await self._read_up_to(seq)
            self._visitors.acknowledged += 1
        await self._read_up_to(seq)

    async def _connect(self):
        url = f"{await self._visitors.any_node()}/api/tables/{self._table['id']}/live"
        self._asked_at = time.monotonic()
        try:
            self._socket = await self._visitors.http.ws_connect(url, headers=self._player.headers)
        except CUT:
            raise NoAnswer from None
        while await self._read() != "table":
            pass

    async def _send(self, command):
        self._asked_at = time.monotonic()
        try:
            await self._socket.send_json(command)
        except CUT:
            raise NoAnswer from None

    async def _read_up_to(self, seq):
        while self._table["seq"] < seq:
            await self._read()

    async def _read(self):
        name = f"a page of table {self._table['id']}"
        try:
            message = await self._socket.receive(PATIENCE_SECONDS)
        except TimeoutError:
            raise Fault(f"stalled: {name} is shown nothing after change {self._table['seq']}") from None
        except CUT:  # in answering a ping
            raise NoAnswer from None
        if message.type != aiohttp.WSMsgType.TEXT:
            raise NoAnswer
        frame = message.json()
        # A repeat is refused in these ways if the attempt before it was carried out after all.
        if frame["type"] == "error" and frame["code"] not in ("stale_seq", "already_ready"):
            raise self._visitors.refusal(frame, self._asked_at, name)
        if frame["type"] == "table":
            table = frame["table"]
            if table["seq"] < self._table["seq"]:
                raise Fault(f"{name} went back from change {self._table['seq']} to {table['seq']}")
            if frame["events"]:
                self._visitors.receipts.add(Frame(table["id"], table["seq"], frame["events"]))
            self._table = table
        return frame["type"]
