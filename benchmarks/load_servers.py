"""The processes that the load command starts on loopback, and what they use."""

import io
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

_HERE = Path(__file__).parent
THIS_CHECKOUT = _HERE.resolve().parent


class Server(NamedTuple):
    port: int
    process: psutil.Process

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6


@contextmanager
def _started(*arguments: str | Path, checkout: Path = THIS_CHECKOUT, **variables: str) -> Iterator[Server]:
    command, env = [sys.executable, "-u", *arguments], os.environ | variables | {"PYTHONPATH": str(checkout / "src")}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(int(process.stdout.readline().rpartition(":")[2]), psutil.Process(process.pid))
        finally:
            process.kill()


def relay(file: Path):
    return _started(_HERE / "load_relay.py", file)


def barpoint(
    database: str, *options: str, checkout: Path = THIS_CHECKOUT, auto_review: bool = False, limits: bool = False
):
    """By default with no limits per caller, since every player has the same address."""
    serve = "-m", "barpoint", "serve", "--port", "0", "--database", database, *([] if limits else ["--no-rate-limits"])
    # As variables, since an older checkout would refuse the flags.
    switches = {"BARPOINT_NO_AUTO_REVIEW": str(not auto_review), "BARPOINT_NO_BACKUPS": str("--backups" not in options)}
    return _started(*serve, *options, checkout=checkout, **switches)


def checkout_of(name: str, scratch: Path) -> Path:
    """A folder as it is, or a git revision unpacked into `scratch`. Raises LookupError if it is neither."""
    if (Path(name) / "src/barpoint").is_dir():
        return Path(name).resolve()
    archive = subprocess.run(
        ["git", "archive", "--end-of-options", name, "src"], cwd=THIS_CHECKOUT, capture_output=True
    )
    if archive.returncode:
        raise LookupError(f"{name} is neither a git revision nor a folder that holds src/barpoint")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(scratch, filter="data")
    return scratch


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
