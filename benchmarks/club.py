"""How quickly the lobby, the leaderboard and a busy player's profile answer in a large club.

python benchmarks/club.py [--players 10000] [--games 100000] [--database URL]

An empty database is filled first; one that this has filled before is used again. Then a real server gets a live crowd,
and each page's requests are timed over HTTP, one after another.
"""

import argparse
import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, closing, contextmanager

import httpx
from club_history import BUSY, fill, token_of
from sqlalchemy import func, select
from websockets.asyncio.client import connect

from barpoint.store.admin.copy import size_of
from barpoint.store.db import schema
from barpoint.store.db.migrate import open_database

PROFILE = (f"/api/players/{BUSY}", f"/api/players/{BUSY}/games", "/api/me/statement")
PAGES = {"Lobby": ("/api/lobby",), "Leaderboard": ("/api/leaderboard",), "Profile, history and statement": PROFILE}
RUNNING, WAITING, ONLINE = 200, 100, 500


def prepare(url: str, players: int, games: int) -> None:
    with closing(open_database(url)) as database:
        with database.snapshot() as connection:
            names = set(connection.scalars(select(schema.players.c.name).where(schema.players.c.id == BUSY)))
        if not names:
            fill(database, players, games)
        elif names != {f"Player {BUSY}"}:
            sys.exit(f"{database.location} holds a real club")
        with database.snapshot() as connection:
            busy = connection.scalar(select(func.count()).where(schema.results.c.player == BUSY))
            print(f"{size_of(connection)}; the busy player has finished {busy:,}")


@contextmanager
def serving(url: str):
    command = [sys.executable, "-um", "barpoint", "serve", "--port", "0", "--no-rate-limits", "--database", url]
    with subprocess.Popen([*command, "--no-backups"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()
            server.communicate()


def _as(player: int) -> dict[str, str]:
    return {"Authorization": f"Bearer {token_of(player)}"}


async def gather_crowd(http: httpx.AsyncClient, sockets: AsyncExitStack) -> None:
    async def post(player, path, **body):
        return (await http.post(path, json=body, headers=_as(player))).raise_for_status().json()

    for n in range(RUNNING + WAITING):
        white, orange = 2 * n + 1, 2 * n + 2
        path = "/api/tables/" + (await post(white, "/api/tables", public=True, turn_seconds=3600))["id"]
        if n < RUNNING:
            await post(orange, f"{path}/join")
            for player in (white, orange):
                await post(player, f"{path}/commands", type="ready", seed="s")
        live = f"ws://{http.base_url.netloc.decode()}{path}/live"
        for player in (white, orange) if n < RUNNING else (white,):
            await sockets.enter_async_context(connect(live, additional_headers=_as(player), proxy=None))
    while (await http.get("/api/lobby")).json()["online_count"] < ONLINE:  # noqa: ASYNC110  # another process
        await asyncio.sleep(0.1)


async def measure(address: str, rounds: int) -> None:
    async with httpx.AsyncClient(base_url=address, trust_env=False, timeout=30) as http, AsyncExitStack() as sockets:
        await gather_crowd(http, sockets)
        print("| Page | ms: median | p95 | slowest |\n| --- | --- | --- | --- |")
        for name, paths in {"Floor: /api/me": ("/api/me",), **PAGES}.items():
            times = []
            for _ in range(rounds):
                started = time.perf_counter()
                for path in paths:
                    (await http.get(path, headers=_as(BUSY))).raise_for_status()
                times.append(1000 * (time.perf_counter() - started))
            p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
            print(f"| {name} | {statistics.median(times):.1f} | {p95:.1f} | {max(times):.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--players", type=int, default=10_000, help=f"at least {2 * (RUNNING + WAITING)}")
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--database", help="default: a temporary SQLite file")
    options = parser.parse_args()
    if options.players < 2 * (RUNNING + WAITING):
        parser.error(f"the crowd needs {2 * (RUNNING + WAITING)} players")
    with tempfile.TemporaryDirectory() as folder:
        url = options.database or f"sqlite:///{folder}/club.db"
        prepare(url, options.players, options.games)
        with serving(url) as address:
            asyncio.run(measure(address, options.rounds))


if __name__ == "__main__":
    main()
