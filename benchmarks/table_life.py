"""The server's CPU for a table's life without its moves: open, join, two sockets, confirm, end.

    python benchmarks/table_life.py [--against REVISION] [--pairs 30] [--tables 8] [--notices]

It starts each server itself, on SQLite and on loopback. With --against, both servers run at the same time, so that
other load on the machine falls on both, and it exits non-zero if this checkout takes more than half of the other's CPU.
"""

import argparse
import asyncio
import random
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import uvloop
from load_servers import THIS_CHECKOUT, Server, barpoint, checkout_of, cpu_seconds
from load_tables import open_socket, request
from msgspec import json
from websockets.asyncio.client import ClientConnection

OURS = "This checkout"
TARGET = 0.5
IDLE_SECONDS = 5
# Longer than a node's tick, so that presence is written and notices are sent, as they are for people.
PAUSE_SECONDS = 0.5, 1.0


class Pair:
    """Two players, who open one wagered table after another and give each up at once."""

    def __init__(self, port: int, number: int) -> None:
        self._port = port
        self._random = random.Random(number)
        self._tokens = [request(port, "/api/guests", body={})["token"] for _ in range(2)]

    async def follow_notices(self) -> None:
        """Hold each player's notice socket open, as a page does."""

        async def follow(token: str) -> None:
            async for _ in await open_socket(self._port, "/api/me/live?unread=true", token):
                pass

        await asyncio.gather(*map(follow, self._tokens))

    async def play(self, tables: int) -> None:
        for _ in range(tables):
            await self._pause()
            path = f"/api/tables/{(await self._post(0, '/api/tables', {'wager': 1}))['id']}"
            await self._post(1, f"{path}/join", {})
            sockets = [await open_socket(self._port, f"{path}/live", token) for token in self._tokens]
            await self._pause()
            await _command(sockets, 0, {"type": "ready", "seed": "white", "seq": 1})
            table = await _command(sockets, 1, {"type": "ready", "seed": "orange", "seq": 2})
            await self._pause()
            mover = ("white", "orange").index(table["awaiting"]["seat"])
            await _command(sockets, mover, {"type": "give_up", "kind": "normal", "seq": 3})
            table = await _command(sockets, 1 - mover, {"type": "accept", "seq": 4})
            assert table["status"] == "finished"
            for socket in sockets:
                await socket.close()

    async def _pause(self) -> None:
        await asyncio.sleep(self._random.uniform(*PAUSE_SECONDS))

    async def _post(self, player: int, path: str, body: object) -> dict:
        return await asyncio.to_thread(request, self._port, path, self._tokens[player], body)


async def _command(sockets: list[ClientConnection], sender: int, command: dict) -> dict:
    """Send a command, and return the table once both sockets have been shown its change."""
    await sockets[sender].send(json.encode(command), text=True)
    for socket in sockets:
        frame = {}
        while frame.get("table", {}).get("seq", 0) <= command["seq"]:
            frame = json.decode(await socket.recv(decode=False))
            assert frame["type"] != "error", frame
    return frame["table"]


async def cpu_ms_a_table(server: Server, options: argparse.Namespace) -> float:
    """Return the server's CPU for one table, less what it takes when idle for as long."""
    pairs = await asyncio.to_thread(lambda: [Pair(server.port, number) for number in range(options.pairs)])
    following = [asyncio.create_task(pair.follow_notices()) for pair in pairs if options.notices]

    async def measure(*work) -> tuple[float, float]:
        clock = asyncio.get_running_loop().time
        cpu, began = cpu_seconds(server.process), clock()
        await asyncio.gather(*work)
        await asyncio.sleep(1)  # for the work that follows the last table's end
        return cpu_seconds(server.process) - cpu, clock() - began

    await measure(*(pair.play(1) for pair in pairs))  # to warm up
    idle_cpu, idle_seconds = await measure(asyncio.sleep(IDLE_SECONDS))
    cpu, seconds = await measure(*(pair.play(options.tables) for pair in pairs))
    for task in following:
        task.cancel()
    return 1000 * (cpu - idle_cpu * seconds / idle_seconds) / (options.pairs * options.tables)


async def compare(checkouts: dict[str, Path], folder: Path, options: argparse.Namespace) -> dict[str, float]:
    with ExitStack() as stack:
        servers = [
            stack.enter_context(barpoint(f"sqlite:///{folder / f'{number}.db'}", checkout=checkout))
            for number, checkout in enumerate(checkouts.values())
        ]
        costs = await asyncio.gather(*(cpu_ms_a_table(server, options) for server in servers))
    return dict(zip(checkouts, costs, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--against", help="a git revision or a folder to compare with")
    parser.add_argument("--pairs", type=int, default=30, help="how many pairs of players there are at once")
    parser.add_argument("--tables", type=int, default=8, help="how many tables each pair plays")
    parser.add_argument("--notices", action="store_true", help="each player also holds a notice socket")
    options = parser.parse_args()
    if min(options.pairs, options.tables) < 1:
        parser.error("it takes at least one pair and one table")
    with tempfile.TemporaryDirectory() as folder:
        checkouts = {OURS: THIS_CHECKOUT}
        if options.against:
            try:
                checkouts[options.against] = checkout_of(options.against, Path(folder) / "against")
            except LookupError as error:
                parser.error(str(error))
        costs = uvloop.run(compare(checkouts, Path(folder), options))
    for name, cost in costs.items():
        print(f"{name}: {cost:.1f} ms of CPU a table")
    if options.against:
        ratio = costs[OURS] / costs[options.against]
        print(f"{OURS} takes {ratio:.2f} × the CPU of {options.against}")
        sys.exit(0 if ratio <= TARGET else f"Missed: {TARGET} × the CPU of {options.against}")


if __name__ == "__main__":
    main()
