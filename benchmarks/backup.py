"""How much the daily backup of a large club delays a move.

python benchmarks/backup.py [--players 10000] [--games 100000] [--rounds 3] [--database URL]

One table plays all the time. Each backup is deleted once made, so the server makes another within ten seconds, and the
moves during backups are compared with those between them.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from club import prepare
from load_servers import barpoint
from load_tables import Table

_EVERY_SECONDS = 0.01


def backups_are_under_way(folder: Path) -> bool:
    return any(folder.glob(".*-unfinished-*"))


def took_backup(folder: Path) -> bool:
    """Delete the finished backup, and return whether there was one."""
    if file := next(folder.glob("*.db"), None):
        file.unlink()
    return bool(file)


async def measure(port: int, folder: Path, rounds: int) -> None:
    table = Table([port], 0)
    await table.open()
    delays: dict[bool, list[float]] = {False: [], True: []}
    seconds, left = 0.0, rounds
    while left:
        began, during = time.perf_counter(), backups_are_under_way(folder)
        delays[during].append(1000 * await table.move())
        await asyncio.sleep(_EVERY_SECONDS)
        seconds += during * (time.perf_counter() - began)
        left -= took_backup(folder)
    between, during = ((statistics.median(ms), statistics.quantiles(ms, n=100)[98], max(ms)) for ms in delays.values())
    print(f"A backup and its check take {seconds / rounds:.0f} s")
    print("| A move, in ms | Between backups | During them | Ratio |\n| --- | --- | --- | --- |")
    for name, usual, slowed in zip(("median", "p99", "slowest"), between, during, strict=True):
        print(f"| {name} | {usual:.1f} | {slowed:.1f} | {slowed / usual:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--database", help="default: a temporary SQLite file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        url, folder = options.database or f"sqlite:///{scratch}/club.db", Path(scratch) / "backups"
        prepare(url, options.players, options.games)
        with barpoint(url, "--backups", str(folder)) as server:
            asyncio.run(measure(server.port, folder, options.rounds))


if __name__ == "__main__":
    main()
