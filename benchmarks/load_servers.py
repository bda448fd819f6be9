"""The processes that the load command starts on loopback, and what they use."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

_HERE = Path(__file__).parent


class Server(NamedTuple):
    port: int
    process: psutil.Process

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6


@contextmanager
def _started(*arguments: str | Path) -> Iterator[Server]:
    with subprocess.Popen([sys.executable, "-u", *arguments], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(int(process.stdout.readline().rpartition(":")[2]), psutil.Process(process.pid))
        finally:
            process.kill()


def floor(file: Path):
    return _started(_HERE / "load_floor.py", file)


def barpoint(database: str, *options: str):
    """With no limits per caller, since every player has the same address."""
    return _started("-m", "barpoint", "serve", "--port", "0", "--no-rate-limits", "--database", database, *options)


@contextmanager
def postgres_club(nodes: int) -> Iterator[tuple[list[Server], dict[str, psutil.Process]]]:
    """The nodes, and the services behind them by name."""
    sys.path.insert(0, str(_HERE.parent))
    from tests.support.services import Postgres, Redis

    with ExitStack() as stack:
        postgres = stack.enter_context(closing(Postgres()))
        url, options = postgres.new_database(), []
        services = {"PostgreSQL": psutil.Process(int((postgres.folder / "data/postmaster.pid").read_text().split()[0]))}
        if nodes > 1:
            redis = Redis()
            stack.callback(redis.stop)
            options, services["Redis"] = ["--broker", redis.url], psutil.Process(redis.process.pid)
        yield [stack.enter_context(barpoint(url, *options)) for _ in range(nodes)], services


def cpu_seconds(process: psutil.Process, *, with_children: bool = False) -> float:
    """User and system time, of all threads."""
    if not with_children:
        return sum(process.cpu_times()[:2])
    total = sum(process.cpu_times()[:4])
    for child in process.children():
        with suppress(psutil.NoSuchProcess):
            total += cpu_seconds(child)
    return total
