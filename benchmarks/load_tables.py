"""One table's two players: at Barpoint, playing legal games as the pages do, or at the bare relay."""

import asyncio
import random
import secrets
import time
from contextlib import closing
from http.client import HTTPConnection
from typing import Any

from msgspec import json
from websockets.asyncio.client import ClientConnection, connect

COMMANDS_A_GAME = 90
"""At a human pace no game would end within a measurement, so one is given up in this many commands, on average."""


def request(port: int, path: str, token: str | None = None, body: object = None) -> Any:
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        method, data = ("GET", None) if body is None else ("POST", json.encode(body))
        connection.request(method, path, data, headers)
        reply = connection.getresponse()
        text = reply.read()
    assert reply.status < 300, text
    return json.decode(text)


async def open_socket(port: int, path: str, token: str | None = None) -> ClientConnection:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    url = f"ws://127.0.0.1:{port}{path}"
    return await connect(url, additional_headers=headers, proxy=None, ping_interval=None, open_timeout=60)


class RelayTable:
    def __init__(self, ports: list[int], number: int) -> None:
        self._port, self._seq = ports[0], 0

    async def open(self) -> None:
        path = f"/{secrets.token_hex(6)}"
        self._sockets = [await open_socket(self._port, path) for _ in range(2)]

    async def move(self, *, may_give_up: bool = False) -> float:
        self._seq += 1
        mover, opponent = self._sockets = self._sockets[::-1]
        started = time.perf_counter()
        await mover.send(json.encode({"type": "move", "seq": self._seq, "steps": [[24, 18], [18, 13]]}), text=True)
        await opponent.recv()
        seconds = time.perf_counter() - started
        await mover.recv()
        return seconds

    async def close(self) -> None:
        for socket in self._sockets:
            await socket.close()


class Table:
    """Wagered games with no cube, so nearly every command is a checker play and brings the opponent a step graph.

    With two nodes the players are always on different ones, which is the worst case.
    """

    def __init__(self, ports: list[int], number: int) -> None:
        self.finished: list[str] = []
        self._ports = {"white": ports[number % len(ports)], "orange": ports[(number + 1) % len(ports)]}
        self._tokens: dict[str, str] = {}
        self._random = random.Random(number)

    async def open(self, **options: object) -> None:
        for seat in self._ports:
            self._tokens[seat] = (await self.post(seat, "/api/guests", {}))["token"]
        table = await self.post("white", "/api/tables", {"wager": 1, "cube": False, "turn_seconds": 3600, **options})
        await self.post("orange", f"/api/tables/{table['id']}/join", {})
        await self._sit_down(table["id"])

    async def move(self, *, may_give_up: bool = False) -> float:
        """Seconds from sending a command to the opponent's frame. A game that ends is followed by a rematch."""
        seconds = await self._send(self._table["awaiting"]["seat"], self._decide(may_give_up))
        if self._table["offer"]:
            await self._send(self._table["awaiting"]["seat"], {"type": "accept"})
        if self._table["status"] == "finished":
            self.finished.append(self.id)
            for seat in self._ports:
                rematch = await self.post(seat, f"/api/tables/{self.id}/rematch", {})
            await self._hang_up()
            await self._sit_down(rematch["id"])
        return seconds

    async def ping(self) -> None:
        await self._sockets[self._table["awaiting"]["seat"]].send('{"type":"ping"}')

    async def echo(self) -> float:
        """Seconds from a ping to its pong, which needs only the server's event loop."""
        socket, started = self._sockets["white"], time.perf_counter()
        await socket.send('{"type":"ping"}')
        while json.decode(await socket.recv(decode=False))["type"] != "pong":
            pass
        return time.perf_counter() - started

    async def close(self) -> None:
        """Finish the game, and leave."""
        await self._send(self._table["awaiting"]["seat"], {"type": "give_up", "kind": "normal"})
        await self._send(self._table["awaiting"]["seat"], {"type": "accept"})
        await self._hang_up()

    async def post(self, seat: str, path: str, body: object) -> Any:
        return await asyncio.to_thread(request, self._ports[seat], path, self._tokens.get(seat), body)

    def cut_off(self) -> None:
        for socket in self._sockets.values():
            socket.transport.abort()

    async def connect(self) -> None:
        path = f"/api/tables/{self.id}/live"
        self._sockets = {seat: await open_socket(port, path, self._tokens[seat]) for seat, port in self._ports.items()}
        for seat in self._ports:
            await self._read(seat, 0)

    async def _sit_down(self, table_id: str) -> None:
        self.id = table_id
        await self.connect()
        for seat in self._ports:
            await self._send(seat, {"type": "ready", "seed": seat})

    async def _hang_up(self) -> None:
        for socket in self._sockets.values():
            await socket.close()

    def _decide(self, may_give_up: bool) -> dict[str, Any]:
        if may_give_up and self._random.randrange(COMMANDS_A_GAME) == 0:
            return {"type": "give_up", "kind": "normal"}
        steps, node = [], 0
        while node is not None:
            source, target, _, node = self._random.choice(self._graph[node]["steps"])
            steps.append((source, target))
        return {"type": "move", "steps": steps}

    async def _send(self, seat: str, command: dict[str, Any]) -> float:
        seq, started = self._table["seq"], time.perf_counter()
        await self._sockets[seat].send(json.encode(command | {"seq": seq, "command_id": f"c{seq}"}), text=True)
        await self._read("orange" if seat == "white" else "white", seq + 1)
        seconds = time.perf_counter() - started
        await self._read(seat, seq + 1)
        return seconds

    async def _read(self, seat: str, seq: int) -> None:
        while True:
            frame = json.decode(await self._sockets[seat].recv(decode=False))
            assert frame["type"] != "error", frame
            if frame["type"] == "table" and frame["table"]["seq"] >= seq:
                self._table = frame["table"]
                if "graph" in frame:
                    self._graph = frame["graph"]
                return
