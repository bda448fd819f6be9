"""A crowd at one table, in a process of its own so that its reading is not counted as the players' waiting.

python benchmarks/load_watchers.py PORT TABLE COUNT

It prints a line once all are in. When its input closes, it prints the fewest table frames that any watcher got.
"""

import asyncio
import os
import sys

from load_tables import open_socket


async def watch(port: int, table: str, count: int) -> None:
    frames = [0] * count

    async def read(number: int, socket) -> None:
        async for text in socket:
            frames[number] += text.startswith('{"type":"table"')

    sockets = [await open_socket(port, f"/api/tables/{table}/live") for _ in range(count)]
    readers = [asyncio.create_task(read(*each)) for each in enumerate(sockets)]
    print("watching", flush=True)
    await asyncio.to_thread(sys.stdin.read)
    assert not any(reader.done() for reader in readers), "a watcher was dropped"
    print(min(frames), flush=True)


if __name__ == "__main__":
    os.nice(19)  # real watchers read on their own machines
    asyncio.run(watch(int(sys.argv[1]), sys.argv[2], int(sys.argv[3])))
