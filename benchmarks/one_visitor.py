"""A bystander's moves, and the server's memory, while one visitor takes all that they can. On loopback.

    python benchmarks/one_visitor.py [--seconds 10] [--cap 400] [CASE ...]

The limits are on. Each case has a server of its own, and is compared with the quiet just before it. It fails if the
server and its processes pass the cap on memory, at which they are stopped, or if a move takes 100 ms at p99.
"""

import argparse
import json
import random
import shutil
import socket
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1]))

import load_servers
import psutil
from reads import TARGET_MS, Bystanders, p99
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from barpoint.club.people.passwords import hash_token
from barpoint.club.runtime import limits
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.store import players, tournaments
from barpoint.store.db.migrate import open_database
from barpoint.tournament import events as e
from barpoint.tournament import swiss
from barpoint.tournament.state import Outcome, TournamentTerms
from tests.support.clients import Client, ok

_SWISS = "/api/tournaments/swiss"
_ROUNDS_PLAYED = 24
_READERS = 100
_BETWEEN_MOVES = 0.03
"""So that the bystanders stay under their own limits."""
_QUIET_SECONDS = 3


class Visit(NamedTuple):
    port: int
    seconds: float

    def client(self, token: str | None = None) -> Client:
        """At an address of the visitor's own, as a proxy would report it."""
        client = Client(f"http://127.0.0.1:{self.port}", token)
        client.headers["X-Forwarded-For"] = "198.51.100.1"
        return client

    def guest(self) -> Client:
        return self.client(ok(self.client().post("/api/guests"))["token"])

    def line(self) -> socket.socket:
        line = socket.socket()
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
        line.connect(("127.0.0.1", self.port))
        return line

    def ticks(self, every: float):
        end = time.perf_counter() + self.seconds
        while time.perf_counter() < end:
            yield
            time.sleep(every)


def build(url: str) -> None:
    """A Swiss of 256 at the board, whose round 24 has just been decided."""
    rng, now, numbers = random.Random(1), wall_ms(), range(1, swiss.MOST_ENTRANTS + 1)
    with closing(open_database(url)) as database, database.transaction() as connection:
        director = players.create(connection, "Director", "director", "no password", now)
        players.add_login(connection, director, hash_token("director"), now)
        created = [e.Created("Open", director, TournamentTerms(format="swiss", venue="board", rounds=32), now, None)]
        tournaments.create(connection, opened := e.first_state("swiss", created), created)
        events = [*(e.Entered(n, None) for n in numbers), e.Started()]
        for _ in range(_ROUNDS_PLAYED):
            state = e.next_state(opened, events)
            events.append(paired := swiss.next_round(state, swiss.search(state, b"")))
            events += [
                e.Decided(each.id, Outcome(rng.choice(each.entrants), "played", None, None)) for each in paired.pairings
            ]
        names = [f"Player {n}" for n in numbers]
        tournaments.commit(connection, opened, e.next_state(opened, events), events, now, names)


def _correct(director: Client) -> float:
    """Turn a result of the last decided round over, so that the next is paired again. Returns the seconds taken."""
    pairing = next(each for each in ok(director.get(_SWISS))["pairings"] if each["round"] == _ROUNDS_PLAYED)
    loser, began = pairing["white"] + pairing["orange"] - pairing["winner"], time.perf_counter()
    assert ok(director.post(f"{_SWISS}/pairings/{pairing['id']}/result", {"winner": loser}))["round"] > _ROUNDS_PLAYED
    return time.perf_counter() - began


def corrections(visit: Visit) -> str:
    took = [_correct(visit.client("director")) for _ in visit.ticks(0.2)]
    return f"{len(took)} rounds paired, the median in {statistics.median(took):.2f} s"


def slow_readers(visit: Visit) -> str:
    """They read just enough not to be taken for gone, while the tournament changes every second."""
    director, read = visit.client("director"), 0
    request = ClientProtocol(parse_uri(f"ws://127.0.0.1:{visit.port}{_SWISS}/live")).connect()
    request.headers.update(visit.client().headers)
    with ExitStack() as stack:
        lines = [stack.enter_context(visit.line()) for _ in range(_READERS)]
        for line in lines:
            line.sendall(request.serialize())
            line.setblocking(False)
        for number, _ in enumerate(visit.ticks(0.25)):
            if number % 4 == 0:
                director.post(f"{_SWISS}/announcements", {"text": f"Announcement {number}"})
            for line in lines:
                with suppress(OSError):
                    read += len(line.recv(16_384))
    return f"{_READERS} readers took {read / 1e6:.0f} MB"


def stalled_uploads(visit: Visit) -> str:
    """It lasts until the address can upload again."""
    sender, began = visit.guest(), time.perf_counter()
    head = "".join(f"{name}: {value}\r\n" for name, value in sender.headers.items())
    with ExitStack() as stack:
        for _ in range(limits.UPLOADS_AT_ONCE.most):
            request = f"POST /api/library HTTP/1.1\r\nHost: x\r\n{head}Content-Length: 5000000\r\n\r\n"
            stack.enter_context(visit.line()).sendall(request.encode() + bytes(4_000_000))
        while sender.post("/api/library", content=b"no match", timeout=60).status_code == 429:
            if time.perf_counter() - began > 60:
                raise RuntimeError("the stalled uploads still hold their places")
            time.sleep(1)
    return f"places free again after {time.perf_counter() - began:.0f} s"


def free_boards(visit: Visit) -> str:
    """One guest throws dice on four boards, as fast as each socket may."""
    guest, answers = visit.guest(), []
    with ExitStack() as stack:
        pages = [stack.enter_context(guest.live(guest.open(kind="free"))) for _ in range(4)]
        for page in pages:
            page.next("table")
        for _ in visit.ticks(1 / limits.FRAMES_A_SECOND):
            for page in pages:
                page.send(type="throw", die=0)
            for page in pages:
                while (kind := json.loads(page.connection.recv(timeout=20))["type"]) not in ("table", "error"):
                    pass
                answers.append(kind)
    return f"{answers.count('table'):,} changes stored, {answers.count('error'):,} refused"


CASES = {case.__name__: case for case in (slow_readers, corrections, stalled_uploads, free_boards)}


def _megabytes(server: psutil.Process) -> float:
    total = server.memory_info().rss
    for child in server.children():
        with suppress(psutil.NoSuchProcess):
            total += child.memory_info().rss
    return total / 1e6


def measure(name: str, file: Path, options: argparse.Namespace, apart: ProcessPoolExecutor) -> bool:
    with load_servers.barpoint(f"sqlite:///{file}", "--trusted-proxy", "127.0.0.1", limits=True) as server:
        bystanders, memory = Bystanders(f"http://127.0.0.1:{server.port}"), [0.0]

        def play_until(done) -> list[float]:
            delays = []
            while not done() and memory[-1] < options.cap:
                delays.append(bystanders.move())
                memory.append(_megabytes(server.process))
                time.sleep(_BETWEEN_MOVES)
            return delays

        end = time.perf_counter() + _QUIET_SECONDS
        quiet, before = play_until(lambda: time.perf_counter() > end), memory[-1]
        visiting = apart.submit(CASES[name], Visit(server.port, options.seconds))
        beside = play_until(visiting.done)
        for child in server.process.children():
            with suppress(psutil.NoSuchProcess):
                child.kill()
    capped = memory[-1] >= options.cap
    met = not capped and p99(beside) < TARGET_MS
    print(
        f"| {name} | {'stopped at the cap' if capped else visiting.result()} "
        f"| {max(memory):.0f} MB, {max(memory) / before:.1f} times "
        f"| {statistics.median(beside) / statistics.median(quiet):.1f} times "
        f"| {p99(beside):.0f} ms, {p99(beside) / p99(quiet):.1f} times |{'' if met else ' MISSED'}",
        flush=True,
    )
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--cap", type=float, default=400, help="megabytes, for the server and its processes")
    options = parser.parse_args()
    if unknown := set(options.cases) - CASES.keys():
        parser.error(f"there is no case {', '.join(unknown)}")
    print("| Case | The visitor | Most memory | A move's median | Its p99 |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as apart:
        apart.submit(build, f"sqlite:///{folder}/club.db").result()
        met = [
            measure(name, shutil.copy(f"{folder}/club.db", f"{folder}/{name}.db"), options, apart)
            for name in options.cases or CASES
        ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
