"""Many tables playing at once, and what a stretch of their play cost."""

import asyncio
import gc
import random
import statistics
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import NamedTuple

import psutil
from load_servers import Server, cpu_seconds
from load_tables import RelayTable, Table

_AT_ONCE = 32
_MOVES_INTO_THE_GAME = 16


class Figures(NamedTuple):
    moves_a_second: float
    cpu_us: float
    """The nodes' CPU time for each move."""
    services_us: dict[str, float]
    median_ms: float
    p99_ms: float
    slowest_ms: float
    megabytes: float


class Hall:
    def __init__(
        self, kind: type[Table | RelayTable], nodes: list[Server], services: Mapping[str, psutil.Process] = {}
    ) -> None:
        self.tables: list[Table | RelayTable] = []
        self.nodes = nodes
        self._kind = kind
        self._services = services
        self._random = random.Random(0)

    async def grow_to(self, count: int) -> None:
        async def open_table(table: Table | RelayTable) -> None:
            await table.open()
            for _ in range(self._random.randrange(_MOVES_INTO_THE_GAME)):
                await table.move()

        ports = [node.port for node in self.nodes]
        new = [self._kind(ports, number) for number in range(len(self.tables), count)]
        await _a_few_at_a_time(open_table, new)
        self.tables += new

    async def cut_off(self) -> None:
        """All in one instant, as when a proxy restarts."""
        for table in self.tables:
            table.cut_off()

    async def reconnect(self) -> None:
        await _a_few_at_a_time(lambda table: table.connect(), self.tables)

    async def empty(self) -> None:
        tables, self.tables = self.tables, []
        await _a_few_at_a_time(lambda table: table.close(), tables)

    async def play(self, seconds: float, pace: float, *, pings: bool = False, endings: bool = True) -> Figures:
        """Each table moves every `pace` seconds, from a random start.

        With `pings` the mover pings twice meanwhile, as a page does after every two silent seconds.
        With `endings`, games are given up as often as real ones end, and followed by a rematch.
        """
        delays: list[float] = []

        async def keep_moving(table: Table | RelayTable, due: float) -> None:
            while due < started + seconds:
                for share in (0.6, 0.2) if pings else ():
                    if (wait := due - share * pace - time.perf_counter()) > 0:
                        await asyncio.sleep(wait)
                        await table.ping()
                await asyncio.sleep(due - time.perf_counter())
                delays.append(await table.move(may_give_up=endings))
                due += pace

        await self._come_to_rest()
        gc.collect()
        gc.disable()  # the players' own pauses would count as the server's
        before, started = self._cpu(), time.perf_counter()
        await asyncio.gather(*(keep_moving(table, started + self._random.uniform(0, pace)) for table in self.tables))
        elapsed = time.perf_counter() - started
        spent = {name: (cpu - before[name]) * 1e6 / len(delays) for name, cpu in self._cpu().items()}
        gc.enable()
        percentiles = statistics.quantiles(delays, n=100, method="inclusive")
        return Figures(
            len(delays) / elapsed,
            spent.pop("nodes"),
            spent,
            *(1000 * delay for delay in (percentiles[49], percentiles[98], max(delays))),
            max(node.megabytes() for node in self.nodes),
        )

    async def _come_to_rest(self) -> None:
        """Seating the tables leaves notices to be written, which are no part of a move."""
        for _ in range(120):
            before = self._cpu()["nodes"]
            await asyncio.sleep(0.25)
            if self._cpu()["nodes"] - before < 0.025:
                return

    def _cpu(self) -> dict[str, float]:
        services = {name: cpu_seconds(process, with_children=True) for name, process in self._services.items()}
        return {"nodes": sum(cpu_seconds(node.process) for node in self.nodes), **services}


async def _a_few_at_a_time(work: Callable[..., Awaitable[None]], tables: Iterable[object]) -> None:
    queue = iter(tables)

    async def work_through_queue() -> None:
        for table in queue:
            await work(table)

    await asyncio.gather(*(work_through_queue() for _ in range(_AT_ONCE)))
