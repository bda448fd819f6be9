"""A bystander's computer move, analysis and review, while others flood an engine of one worker.

    python benchmarks/bystander_engine.py [--against REVISION] [--rounds 9] [--patience 20]

Each figure is a median, and a ratio to the same server's when nothing else is asked of it. It fails if the bystander
waits longer than `--patience`, or the server and its workers pass `--megabytes`.
"""

import argparse
import itertools
import random
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import httpx
import load_servers
import psutil

from tests.hosting.limited import signed_up, visitor
from tests.support.clients import Client, next_command, ok

_POSITION = {"id": "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"}
_HEAVY_POSITION = {"id": "XGID=-b----E-C---eE---c-e----B-:0:0:1:22:0:0:0:0:10"}
_MOVES = (
    "  1) 31: 8/5 6/5                42: 8/4 6/4",
    "  2) 61: 13/7 8/7               53: 8/3 6/3",
    "      Wins 1 point",
)
_POLL_SECONDS = 0.01
_BUILD_UP_SECONDS = 1
_names = itertools.count()


class Club:
    def __init__(self, server: load_servers.Server, patience: float) -> None:
        self.url, self._process, self._patience = f"http://127.0.0.1:{server.port}", server.process, patience
        self._player = signed_up(visitor(self))
        self.most_megabytes = 0.0

    def computers_move(self) -> float:
        player, awaiting = self._player, lambda: self._player.table(table)["awaiting"]["seat"]
        while (table := player.do(player.open(computer=1, cube=False), "ready", seed="w"))["awaiting"][
            "seat"
        ] != "white":
            pass
        player.do(table, "move", steps=next_command(table, random.Random(1))["steps"])
        return self._wait_for(lambda: awaiting() == "white")

    def analysis(self) -> float:
        began = time.perf_counter()
        ok(self._player.post("/api/analysis", _POSITION, timeout=self._patience))
        return time.perf_counter() - began

    def review(self) -> float:
        began = time.perf_counter()
        (review,) = ok(self._player.post("/api/library", content=session(games=1), timeout=self._patience))["added"]
        self._wait_for(lambda: ok(self._player.get(f"/api/reviews/{review}"))["status"] == "done")
        return time.perf_counter() - began

    def medians(self, rounds: int) -> list[float | None]:
        return [self._median(each, rounds) for each in (self.computers_move, self.analysis, self.review)]

    def stop_workers(self) -> None:
        for worker in self._process.children():
            with suppress(psutil.NoSuchProcess):
                worker.kill()

    def _median(self, measure: Callable[[], float], rounds: int) -> float | None:
        try:
            return statistics.median(measure() for _ in range(rounds))
        except (TimeoutError, httpx.TimeoutException):
            return None
        finally:
            with suppress(psutil.NoSuchProcess):
                used = sum(each.memory_info().rss for each in (self._process, *self._process.children()))
                self.most_megabytes = max(self.most_megabytes, used / 1e6)

    def _wait_for(self, done: Callable[[], bool]) -> float:
        began = time.perf_counter()
        while not done():
            if time.perf_counter() - began > self._patience:
                raise TimeoutError
            time.sleep(_POLL_SECONDS)
        return time.perf_counter() - began


def session(games: int) -> bytes:
    name, lines = f"Ann{next(_names)}", [" 0 point match"]
    for game in range(games):
        lines += ["", f" Game {game + 1}", f" {name} : {game}".ljust(32) + "Bob : 0", *_MOVES]
    return "\n".join(lines).encode()


@contextmanager
def analyses(club: Club, guests: int, each: int) -> Iterator[None]:
    """They share an address, and ask again as soon as they are answered."""
    stranger, ready, over = visitor(club), threading.Barrier(guests * each + 1), threading.Event()

    def keep_asking(guest: Client) -> None:
        headers = dict(guest.headers)
        with (
            suppress(httpx.HTTPError),
            httpx.Client(base_url=club.url, headers=headers, timeout=None, verify=False) as own,
        ):
            ready.wait()
            while not over.is_set():
                own.post("/api/analysis", json=_HEAVY_POSITION)

    for guest in [signed_up(stranger) for _ in range(guests)] * each:
        threading.Thread(target=keep_asking, args=(guest,), daemon=True).start()
    ready.wait()
    time.sleep(_BUILD_UP_SECONDS)
    try:
        yield
    finally:
        over.set()


@contextmanager
def uploads(club: Club, guests: int) -> Iterator[None]:
    stranger = visitor(club)
    for guest in [signed_up(stranger) for _ in range(guests)]:
        (review,) = ok(guest.post("/api/library", content=session(games=200), timeout=None))["added"]
        ok(guest.get(f"/api/reviews/{review}", timeout=None))  # opened, it competes with the bystander's
    yield


CASES = {
    "One guest keeps 119 analyses waiting": lambda club: analyses(club, guests=1, each=119),
    "60 guests at one address keep one each waiting": lambda club: analyses(club, guests=60, each=1),
    "16 guests upload 800 moves each": lambda club: uploads(club, guests=16),
}


def cell(alone: float | None, beside: float | None) -> str:
    return f"{beside / alone:.1f} × {1000 * alone:.0f} ms" if alone and beside else "no answer"


def measure(case: str, checkout: Path, database: Path, options: argparse.Namespace) -> bool:
    serve = "--engine-workers", "1", "--trusted-proxy", "127.0.0.1"
    with load_servers.barpoint(f"sqlite:///{database}", *serve, checkout=checkout) as server:
        club = Club(server, options.patience)
        try:
            club.medians(1)  # the worker starts
            alone = club.medians(options.rounds)
            with CASES[case](club):
                beside = club.medians(options.rounds)
        finally:
            club.stop_workers()
    print(f"| {case} | {' | '.join(map(cell, alone, beside))} | {club.most_megabytes:.0f} MB |", flush=True)
    return None not in beside and club.most_megabytes <= options.megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--against", metavar="REVISION", help="to measure in place of this checkout")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--patience", type=float, default=20, help="in seconds")
    parser.add_argument("--megabytes", type=float, default=800)
    options = parser.parse_args()
    print("| Beside | The computer's move | An analysis | A review of four moves | Memory |\n|" + " --- |" * 5)
    with tempfile.TemporaryDirectory() as folder:
        scratch, checkout = Path(folder), load_servers.THIS_CHECKOUT
        if options.against:
            checkout = load_servers.checkout_of(options.against, scratch)
        met = [measure(case, checkout, scratch / f"{n}.db", options) for n, case in enumerate(CASES)]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
