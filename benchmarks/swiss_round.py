"""How long a large Swiss round takes to be paired and seated, and what other tables feel of it. On loopback.

    python benchmarks/swiss_round.py [--entrants 256] [--tables 1000] [--seconds 10]

It first measures the server's CPU for one result, in the last round of a small Swiss and of this one. Then it times
the first round and the last, each amid play, unless `--tables` is 0. Exits non-zero if a target is missed.
"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from typing import Any

import uvloop
from load import P99_MS
from load_hall import Hall
from load_servers import Server, barpoint, cpu_seconds
from load_tables import Table, request

from barpoint.web.process import allow_many_sockets

PACE = 5
"""The seconds between moves at each of the other tables."""
ROUND_SECONDS = 3
RESULT_MS = 20
SMALL_SWISS = 26


class Director:
    def __init__(self, port: int, entrants: int, name: str = "Director") -> None:
        self._port, self._random = port, random.Random(0)
        self._token = request(port, "/api/accounts", None, {"name": name, "password": "correct horse"})["token"]
        options = {"name": "Open", "format": "swiss", "fee": 10, "show_seconds": 3600}
        self.tournament = request(port, "/api/tournaments", self._token, options)
        self._path = f"/api/tournaments/{self.tournament['id']}"
        for _ in range(entrants):
            self.tournament = request(
                port, f"{self._path}/entries", request(port, "/api/guests", None, {})["token"], {}
            )

    @property
    def undecided(self) -> list[dict[str, Any]]:
        return [pairing for pairing in self.tournament["pairings"] if pairing["how"] is None]

    def step(self) -> None:
        """Start the tournament, or rule one match. The reply has whatever round that brings, with its tables."""
        part, body = "/start", {}
        for pairing in self.undecided[:1]:
            winner = pairing[self._random.choice(["white", "orange"])]
            part, body = f"/pairings/{pairing['id']}/result", {"winner": winner}
        self.tournament = request(self._port, self._path + part, self._token, body)

    def go_to_the_brink_of(self, number: int) -> None:
        while number > 1 and (self.tournament["round"] < number - 1 or len(self.undecided) > 1):
            self.step()


def settled_cpu(server: Server) -> float:
    """Return the CPU seconds of the server and its workers, once the jobs that follow a change are done."""
    before, now = -1.0, cpu_seconds(server.process, with_children=True)
    while now - before > 0.02:
        time.sleep(0.3)
        before, now = now, cpu_seconds(server.process, with_children=True)
    return now


def result_ms(server: Server, entrants: int) -> float:
    """Return the CPU for one ruling in the last round, with its reply and its notices."""
    director = Director(server.port, entrants, f"Director of {entrants}")
    while director.tournament["round"] < director.tournament["rounds"]:
        director.step()
    results, before = len(director.undecided) - 1, settled_cpu(server)
    for _ in range(results):
        director.step()
    took = 1000 * (settled_cpu(server) - before) / results
    print(f"One result among {entrants} entrants: {took:.1f} ms of the server's CPU")
    return took


async def measure(hall: Hall, director: Director, number: int, seconds: float) -> bool:
    await asyncio.to_thread(director.go_to_the_brink_of, number)
    playing = asyncio.create_task(hall.play(seconds, min(PACE, seconds)))
    await asyncio.sleep(seconds / 4)
    started = time.perf_counter()
    await asyncio.to_thread(director.step)
    took, figures = time.perf_counter() - started, await playing
    assert all(pairing["round"] == number and pairing["table"] for pairing in director.undecided)
    print(
        f"Round {number}: {len(director.undecided)} tables seated in {took:.2f} s. Meanwhile at {len(hall.tables):,} "
        f"others: median {figures.median_ms:.1f} ms, p99 {figures.p99_ms:.1f} ms, slowest {figures.slowest_ms:.1f} ms"
    )
    return took < ROUND_SECONDS and figures.p99_ms < P99_MS


async def main(options: argparse.Namespace) -> bool:
    with tempfile.TemporaryDirectory() as folder, barpoint(f"sqlite:///{folder}/club.db") as server:
        result_ms(server, SMALL_SWISS)
        met = [result_ms(server, options.entrants) <= RESULT_MS]
    if options.tables:
        with tempfile.TemporaryDirectory() as folder, barpoint(f"sqlite:///{folder}/club.db") as server:
            director, hall = Director(server.port, options.entrants), Hall(Table, [server])
            await hall.grow_to(options.tables)
            numbers = sorted({1, director.tournament["rounds"]})
            met += [await measure(hall, director, number, options.seconds) for number in numbers]
    targets = f"a result within {RESULT_MS} ms of CPU, a round within {ROUND_SECONDS} s, and p99 under {P99_MS} ms"
    print("Met:" if all(met) else "MISSED:", targets)
    return all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--entrants", type=int, default=256)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=10)
    allow_many_sockets()
    sys.exit(not uvloop.run(main(parser.parse_args())))
