"""Barpoint under load, beside a bare relay on the same web stack. All traffic stays on loopback.

    python benchmarks/load.py [PART ...] [--tables 2500] [--seconds 20] [--pace 5] [--history FILE] [--against REVISION]

It starts every server itself. Exits non-zero if a target is missed.
"""

import argparse
import asyncio
import os
import resource
import shutil
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from pathlib import Path

import uvloop
from club_history import fill
from load_bystander import crowd_stages
from load_hall import Figures, Hall
from load_servers import THIS_CHECKOUT, barpoint, checkout_of, postgres_club, relay
from load_tables import RelayTable, Table, request

from barpoint.store.db.migrate import open_database
from barpoint.web.process import allow_many_sockets

P99_MS = 100
WATCHERS = 1000
FEWEST_TABLES = 20
OURS = "This checkout"
RELAY = "the bare relay"


class Run:
    """Each public coroutine is a part."""

    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.missed: list[str] = []
        self._tables, self._seconds, self._history = options.tables, options.seconds, options.history
        self._folder = folder
        self._checkouts = {OURS: THIS_CHECKOUT}
        if options.against:
            self._checkouts[options.against] = checkout_of(options.against, folder / "against")
        self._pace = options.pace
        self._files = (folder / f"{n}.db" for n in range(1000))

    async def move(self) -> None:
        """The CPU for a move, beside the bare relay's, with no game ending on either side.

        The servers take turns, one move at each table, so that a drift in the machine's speed falls on all.
        """
        costs: defaultdict[str, list[float]] = defaultdict(list)
        with ExitStack() as servers:
            kinds = dict.fromkeys(self._checkouts, Table) | {RELAY: RelayTable}
            halls = [(name, Hall(kind, [servers.enter_context(self._serve(name))])) for name, kind in kinds.items()]
            for _, hall in halls:
                await hall.grow_to(self._tables)
            for _ in range(round(self._seconds / self._pace)):
                halls.reverse()
                for name, hall in halls:
                    costs[name].append((await hall.play(self._pace, self._pace, endings=False)).cpu_us)
        ended = any(table.finished for name, hall in halls if name != RELAY for table in hall.tables)
        self._expect(not ended, "no game ends; ask for fewer seconds")
        cpu = {name: statistics.mean(each) for name, each in costs.items()}
        print(f"{_describe(self._tables, self._pace)}, no game ending. {OURS}: {cpu[OURS]:,.0f} µs a move")
        for name in kinds:
            if name != OURS:
                print(f"That is {cpu[OURS] / cpu[name]:.2f} × the {cpu[name]:,.0f} µs of {name}")
        self._expect(cpu[OURS] <= 1.8 * cpu[RELAY], "CPU for a move within 1.8 times the relay's")

    async def sqlite(self) -> None:
        """One process, with pings, endings and rematches."""
        for name in self._checkouts:
            with self._serve(name) as server:
                figures = await self._measure(name, Hall(Table, [server]), self._tables, self._pace, pings=True)
            self._expect(name != OURS or figures.p99_ms < P99_MS, "p99 under 100 ms on SQLite")

    async def postgres(self) -> None:
        await self._on_postgres("PostgreSQL, one node", 1)

    async def two_nodes(self) -> None:
        await self._on_postgres("PostgreSQL, two nodes", 2)

    async def growth(self) -> None:
        """Whether a move costs more with more tables."""
        with self._serve(OURS) as server:
            hall = Hall(Table, [server])
            few, many = [await self._measure(OURS, hall, n, self._pace) for n in (self._tables // 10, self._tables)]
        self._expect(many.cpu_us < 1.25 * few.cpu_us, "cost a move flat in the number of tables")

    async def history(self) -> None:
        source, copy = self._history or self._folder / "history.db", next(self._files)
        if not source.exists():
            with closing(open_database(f"sqlite:///{source}")) as database:
                fill(database, 10_000, 100_000)
        _copy_to_disk(source, copy)
        costs = []
        for name, file in (("Empty database", next(self._files)), ("100,000 finished games", copy)):
            with _on_sqlite(file) as server:
                costs.append((await self._measure(name, Hall(Table, [server]), self._tables, self._pace)).cpu_us)
        self._expect(costs[1] < 1.25 * costs[0], "cost a move flat in the size of the database")

    async def most(self) -> None:
        """More and more tables, with pings, until p99 is over its target."""
        allowed, held = resource.getrlimit(resource.RLIMIT_NOFILE)[0] // 2 - 100, Counter[str]()
        for name in self._checkouts:
            with self._serve(name) as server:
                hall = Hall(Table, [server])
                for tables in range(self._tables + 500, allowed, 1000):
                    figures = await self._measure(f"{name}, with pings", hall, tables, self._pace, pings=True)
                    if figures.p99_ms >= P99_MS:
                        break
                    held[name] = tables
        self._expect(held[OURS] >= 6000, "6,000 tables in one process")

    async def crowd(self) -> None:
        """One table pings and moves throughout, while another process seats a crowd and then takes it away."""
        for name in self._checkouts:
            with self._serve(name) as server:
                stages = await crowd_stages(server.port, self._tables)
            for stage, waits in stages.items():
                print(f"{name}, {2 * self._tables:,} sockets {stage}: {waits}", flush=True)
                if name == OURS:
                    self._expect(waits.longest_pause_ms <= 100, f"no pause over 0.1 s while sockets {stage}")

    async def watchers(self) -> None:
        with _on_sqlite(next(self._files)) as server:
            hall, pace = Hall(Table, [server]), 0.25
            table = Table([server.port], 0)
            await table.open(kind="match", length=25)
            hall.tables.append(table)
            alone = await self._measure("No watchers", hall, 1, pace)
            arguments = Path(__file__).with_name("load_watchers.py"), str(server.port), table.id, str(WATCHERS)
            pipe = asyncio.subprocess.PIPE
            crowd = await asyncio.create_subprocess_exec(sys.executable, *arguments, stdin=pipe, stdout=pipe)
            await crowd.stdout.readline()
            watched = await self._measure(f"{WATCHERS:,} watchers", hall, 1, pace)
            await asyncio.sleep(1)
            fewest = int((await crowd.communicate(b""))[0])
        self._expect(fewest >= self._seconds / pace, "every watcher is shown every move")
        self._expect(watched.median_ms < alone.median_ms + 2, "watchers do not slow the players")

    async def memory(self) -> None:
        with _on_sqlite(next(self._files)) as server:
            hall, after = Hall(Table, [server]), []
            request(server.port, "/healthz")
            print(f"Memory at the start: {server.megabytes():.0f} MB")
            for _ in range(3):
                await hall.grow_to(self._tables)
                full = server.megabytes()
                await hall.empty()
                await asyncio.sleep(15)
                after.append(server.megabytes())
                print(f"Memory with {self._tables:,} tables: {full:.0f} MB; 15 s after they finish: {after[-1]:.0f} MB")
        self._expect(after[-1] < 1.1 * after[1], "memory does not grow from one crowd to the next")

    async def start(self) -> None:
        files = [next(self._files) for _ in range(5)]
        for name in ("First start, with migration", "Later start"):
            times = []
            for file in files:
                started = time.perf_counter()
                with _on_sqlite(file) as server:
                    request(server.port, "/healthz")
                    times.append(time.perf_counter() - started)
            print(f"{name}: median {statistics.median(times):.2f} s, slowest of {len(times)} {max(times):.2f} s")
            self._expect(max(times) < 2, "start-up under 2 s")

    async def reviews(self) -> None:
        with _on_sqlite(next(self._files)) as server:
            hall = Hall(Table, [server])
            await self._measure("Before reviews", hall, self._tables, self._pace)
            finished = [(table, each) for table in hall.tables for each in table.finished]
            asked = [await table.post("white", f"/api/tables/{each}/review", {}) for table, each in finished]
            during = await self._measure("While reviews run", hall, self._tables, self._pace)
            states = [request(server.port, f"/api/reviews/{review['id']}")["status"] for review in asked]
        print(f"Reviews done meanwhile: {states.count('done')}; still queued: {states.count('queued')}")
        self._expect("done" in states and "queued" in states, "reviews ran throughout")
        self._expect(during.p99_ms < P99_MS, "p99 under 100 ms while reviews run")

    async def auto_review(self) -> None:
        """The one part in which tables are reviewed as they finish."""
        with _on_sqlite(next(self._files)) as server:
            off = await self._measure("Auto-review off", Hall(Table, [server]), self._tables, self._pace)
        with barpoint(f"sqlite:///{next(self._files)}", auto_review=True) as server:
            hall = Hall(Table, [server])
            on = await self._measure("Auto-review on", hall, self._tables, self._pace)
            finished = [request(server.port, f"/api/tables/{each}") for table in hall.tables for each in table.finished]
        states = Counter(table["review"]["status"] if table["review"] else "left to be asked" for table in finished)
        print(f"CPU a move is {on.cpu_us / off.cpu_us:.2f} × that with it off; the finished tables: {dict(states)}")
        self._expect(states["done"] > 0, "tables are reviewed as they finish")
        self._expect(on.p99_ms < P99_MS, "p99 under 100 ms with auto-review")

    async def _on_postgres(self, name: str, count: int) -> None:
        with postgres_club(count) as (nodes, services):
            figures = await self._measure(name, Hall(Table, nodes, services), self._tables, self._pace, pings=True)
        self._expect(figures.p99_ms < P99_MS, f"p99 under 100 ms on {name}")

    def _serve(self, name: str):
        file = next(self._files)
        return relay(file) if name == RELAY else barpoint(f"sqlite:///{file}", checkout=self._checkouts[name])

    async def _measure(self, name: str, hall: Hall, tables: int, pace: float, *, pings: bool = False) -> Figures:
        await hall.grow_to(tables)
        figures = await hall.play(self._seconds, pace, pings=pings)
        print(
            f"{name}, {_describe(tables, pace)}:",
            f"{figures.moves_a_second:,.0f} moves/s; CPU a move {figures.cpu_us:,.0f} µs",
            *(f"+ {service} {cost:,.0f} µs" for service, cost in figures.services_us.items()),
            f"| median {figures.median_ms:.1f} ms, p99 {figures.p99_ms:.1f}, slowest {figures.slowest_ms:.0f}",
            f"| {figures.megabytes:.0f} MB",
            flush=True,
        )
        return figures

    def _expect(self, met: bool, target: str) -> None:
        if not met and target not in self.missed:
            self.missed.append(target)


PARTS = [name for name in vars(Run) if not name.startswith("_")]


def _describe(tables: int, pace: float) -> str:
    return f"{tables:,} tables, a move every {pace:.3g} s"


def _on_sqlite(file: Path):
    return barpoint(f"sqlite:///{file}")


def _copy_to_disk(source: Path, target: Path) -> None:
    """Synced, or the server's first checkpoint would wait for all of it."""
    shutil.copyfile(source, target)
    with target.open("rb") as file:
        os.fsync(file.fileno())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--tables", type=int, default=2500)
    parser.add_argument("--seconds", type=float, default=20, help="for each measurement")
    parser.add_argument("--pace", type=float, default=5, help="seconds between a table's moves")
    parser.add_argument("--history", type=Path, help="where to keep the 100,000 games, which take minutes to make")
    parser.add_argument("--against", help="a git revision or a folder, for `move`, `sqlite`, `most` and `crowd`")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    if options.tables < FEWEST_TABLES or not 0 < options.pace <= options.seconds:
        parser.error(f"it takes at least {FEWEST_TABLES} tables, and time for one move at each")
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as folder:
        try:
            run = Run(options, Path(folder))
        except LookupError as error:
            parser.error(str(error))
        for part in options.parts or PARTS:
            uvloop.run(getattr(run, part)())
    sys.exit("\n".join(f"Missed: {target}" for target in run.missed) or 0)


if __name__ == "__main__":
    main()
