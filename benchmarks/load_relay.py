"""A bare relay on Barpoint's web stack. It group-commits one row a move and tells both players.

It uses none of Barpoint's code, so that it stays one yardstick for every release.

python benchmarks/load_relay.py FILE
"""

import asyncio
import gc
import socket
import sqlite3
import sys
import threading
from collections import defaultdict
from queue import SimpleQueue

import uvicorn
from fastapi import FastAPI, WebSocket
from msgspec import json

app = FastAPI()
tables: defaultdict[str, list[WebSocket]] = defaultdict(list)
waiting: SimpleQueue[tuple[tuple[str, int, str], asyncio.Future[None]]] = SimpleQueue()


@app.websocket("/{table}")
async def relay(mover: WebSocket, table: str) -> None:
    await mover.accept()
    tables[table].append(mover)
    async for text in mover.iter_text():
        committed = asyncio.get_running_loop().create_future()
        waiting.put(((table, json.decode(text)["seq"], text), committed))
        await committed
        for player in tables[table]:
            await player.send_text(text)


def write(path: str) -> None:
    database = sqlite3.connect(path)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
        "CREATE TABLE moves (table_id TEXT, seq INTEGER, move TEXT)"
    )
    while True:
        group = [waiting.get()]
        while not waiting.empty():
            group.append(waiting.get())
        with database:
            database.executemany("INSERT INTO moves VALUES (?, ?, ?)", [row for row, _ in group])
        group[0][1].get_loop().call_soon_threadsafe(wake, [committed for _, committed in group])


def wake(futures: list[asyncio.Future[None]]) -> None:
    for future in futures:
        future.set_result(None)


if __name__ == "__main__":
    threading.Thread(target=write, args=(sys.argv[1],), daemon=True).start()
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"The relay is at http://127.0.0.1:{listener.getsockname()[1]}")
    gc.disable()
    config = uvicorn.Config(
        app, ws="websockets-sansio", ws_per_message_deflate=False, proxy_headers=False, log_level="warning"
    )
    uvicorn.Server(config).run([listener])
