"""A bystander's moves while every GET route is read at its limits, and while a zip is uploaded.

    python benchmarks/reads.py [--readers 4] [--seconds 0.5] [--patience 15] [TEXT ...]

With TEXT, only the addresses that hold one of them are read. It fails if a move takes 100 ms at p99, and if there is
a route that it cannot read.
"""

import argparse
import http.client
import io
import math
import random
import re
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

sys.path.insert(0, str(Path(__file__).parents[1]))

import load_servers
import psutil
import reads_club
from club_history import BUSY
from fastapi.routing import iter_route_contexts

from barpoint.club.runtime import limits
from barpoint.store.db.migrate import open_database
from barpoint.web.app import routed_app
from tests.support.clients import Client, next_command, ok, start

TARGET_MS = 100
_BETWEEN_MOVES = 0.005
_FILES = 200
# Fifteen blots and 1-1 to play.
_MOST_PLAYS = quote("XGID=---AAAAAAAAAAAAAAA------o-:0:0:1:11:0:0:0:0:10")
_A_RACE = "XGID=-BBBCCC------------cccbbb-:0:0:1:00:0:0:0:0:10"


def addresses(largest: reads_club.Largest, rollout: str) -> list[str]:
    """Every GET route of the app, each with the largest things that it can be asked for."""
    ids = {
        "tables": largest.match,
        "t": largest.match,
        "reviews": largest.upload,
        "library": largest.upload,
        "tournaments": largest.tournament,
        "seasons": largest.season,
        "players": BUSY,
        "members": BUSY,
        "against": 2,
        "rollouts": rollout,
    }
    special = {
        **{
            f"/api/tables/{{id}}/{part}": [f"/api/tables/{largest.board}/{part}"]
            for part in ("events", "chat", "visit")
        },
        **{path: [f"{path}?id={_MOST_PLAYS}"] for path in ("/position", "/api/position")},
        **{path: [f"{path}?id={_MOST_PLAYS}"] for path in ("/api/position.svg", "/api/position.png")},
        "/mistakes": [f"/mistakes?review={largest.upload}"],
        "/api/tournaments/{id}/pairings/{pairing}/correction": [
            f"/api/tournaments/{largest.tournament}/pairings/1/correction"
        ],
        "/api/seasons/{id}/next": [f"/api/seasons/{largest.league}/next"],
        "/api/moderation/members/{id}/data": [f"/api/moderation/members/{largest.unclaimed}/data"],
        "/api/plays": [f"/api/plays?position={_MOST_PLAYS}&dice=11"],
        "/api/library": ["/api/library?search=player&sort=opponent"],
        # A game's replay stays in a thread, which is the harder case for the moves beside it.
        "/api/reviews/{id}/replay": [f"/api/reviews/{each}/replay" for each in (largest.upload, "game")],
        "/static/{fingerprint}/{path:path}": ["/static/0/messages/de.js?for=table/page.js"],
    }
    found = []
    for route in iter_route_contexts(routed_app().routes):
        if "GET" in (route.methods or ()):
            usual = re.sub(r"(\w+)/\{id\}", lambda part: f"{part[1]}/{ids.get(part[1], '{id}')}", route.path)
            found += special.get(route.path, [usual])
    if unknown := [address for address in found if "{" in address]:
        sys.exit(f"Say in benchmarks/reads.py what is the largest thing to ask of {', '.join(unknown)}")
    return found


class Asked(NamedTuple):
    sizes: list[int]
    seconds: list[float]
    abandoned: bool


def ask(port: int, address: str, body: bytes | None, tokens: list[str], seconds: float, patience: float) -> Asked:
    """Each reader asks again as soon as it has its reply. It runs in a process of its own, apart from the bystander."""
    began, sizes, times = time.perf_counter(), [], []

    def keep_asking(token: str) -> bool:
        headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "gzip"}
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=patience)) as connection:
            while (asked := time.perf_counter()) < began + seconds:
                connection.request("POST" if body else "GET", address, body, headers)
                try:
                    reply = connection.getresponse()
                    content = reply.read()
                except TimeoutError:
                    return True
                if reply.status >= 300:
                    raise RuntimeError(f"{address} answered {reply.status}: {content[:200]!r}")
                times.append(time.perf_counter() - asked)
                # Gzip ends with the size of what it holds.
                sizes.append(
                    int.from_bytes(content[-4:], "little") if reply.getheader("Content-Encoding") else len(content)
                )
        return False

    with ThreadPoolExecutor(len(tokens)) as threads:
        return Asked(sizes, times, any(list(threads.map(keep_asking, tokens))))


class Bystanders:
    """Two guests who play over HTTP, where a move also has to read its caller and its table."""

    def __init__(self, url: str) -> None:
        self._pair, self._rng = (Client.guest(url), Client.guest(url)), random.Random(1)
        self._table = start(*self._pair)

    def move(self) -> float:
        if self._table["status"] != "playing":
            self._table = start(*self._pair)
        table, command = self._table, next_command(self._table, self._rng)
        mover, began = self._pair[table["awaiting"]["seat"] == "orange"], time.perf_counter()
        self._table = mover.do(table, command.pop("type"), **command)
        return 1000 * (time.perf_counter() - began)

    def play_until(self, done) -> list[float]:
        delays = [self.move()]
        while not done():
            time.sleep(_BETWEEN_MOVES)
            delays.append(self.move())
        return delays


def p99(delays: list[float]) -> float:
    return sorted(delays)[math.ceil(0.99 * len(delays)) - 1]


class Bench:
    def __init__(self, database: str, options: argparse.Namespace) -> None:
        self._database, self._options, self._serving = database, options, ExitStack()
        self._asker = ProcessPoolExecutor(1)
        self._asker.submit(int).result()
        self.restart()

    def restart(self) -> None:
        self._serving.close()
        self.server = self._serving.enter_context(load_servers.barpoint(self._database))
        self._serving.callback(_kill_children, self.server.process)
        self.url = f"http://127.0.0.1:{self.server.port}"
        self.bystanders = Bystanders(self.url)

    def close(self) -> None:
        self._serving.close()
        self._asker.shutdown()

    def beside(self, address: str, tokens: list[str], patience: float, body: bytes | None = None):
        asking = self._asker.submit(ask, self.server.port, address, body, tokens, self._options.seconds, patience)
        delays = self.bystanders.play_until(asking.done)
        if asking.result().abandoned:
            self.restart()  # or the next route would be measured beside what is left of this one
        return asking.result(), delays


def _kill_children(server: psutil.Process) -> None:
    for child in server.children():
        with suppress(psutil.NoSuchProcess):
            child.kill()


def furnish(owner: Client, others: list[Client]) -> str:
    """Fill the short lists through the API. Returns a rollout's id."""
    for n in range(limits.SLOW_TABLES.most):
        start(owner, others[n % len(others)], turn_days=1)
    for n in range(limits.KEYS.most):
        ok(owner.post("/api/me/keys", {"name": f"Key {n}"}))
    for _ in range(limits.OPEN_LINKS.most):
        ok(owner.post("/api/moderation/links", {"reason": "A new member"}))
    for other in others:
        ok(other.post("/api/reports", {"player": 2, "reason": "Rude"}))
    return ok(owner.post("/api/rollouts", {"id": _A_RACE, "trials": 1}))["id"]


def zip_of(text: str) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for n in range(_FILES):
            archive.writestr(f"{n}.mat", text.partition(" Game 6")[0].replace("Player 2", f"Rival {n}"))
    return packed.getvalue()


def report(address: str, asked: Asked, alone: list[float], together: list[float]) -> bool:
    reply = f"{max(asked.sizes) / 1000:,.0f} KB | {1000 * max(asked.seconds):,.0f}" if asked.sizes else "| unfinished"
    met = max(p99(alone), p99(together)) < TARGET_MS
    figures = f"{p99(alone):.0f} | {p99(together):.0f} | {max(*alone, *together):.0f}"
    print(f"| {address.partition('?')[0]} | {reply} | {figures} |{'' if met else ' MISSED'}", flush=True)
    return met


def measure(bench: Bench, largest: reads_club.Largest, options: argparse.Namespace) -> bool:
    tokens, met = reads_club.logins(options.readers), []
    rollout = furnish(Client(bench.url, tokens[0]), [Client.guest(bench.url) for _ in range(20)])
    quiet = [bench.bystanders.move() for _ in range(200)]
    print(f"With nobody reading, a move takes {p99(quiet):.0f} ms at p99.\n")
    print(f"| Route | Reply | Its ms | A move's ms: p99, 1 reader | p99, {options.readers} | slowest |")
    print("| --- | --- | --- | --- | --- | --- |")
    for address in addresses(largest, rollout):
        if not options.only or any(text in address for text in options.only):
            asked, alone = bench.beside(address, tokens[:1], options.patience)
            met.append(report(address, asked, alone, bench.beside(address, tokens, options.patience / 6)[1]))
    if not options.only or any(text in "POST /api/library" for text in options.only):
        senders = [Client.guest(bench.url).token for _ in range(1 + options.readers)]
        asked, alone = bench.beside("/api/library", senders[:1], options.patience, packed := zip_of(largest.file))
        together = bench.beside("/api/library", senders[1:], options.patience / 3, packed)[1]
        met.append(report("POST /api/library", asked, alone, together))
    print(f"\n{sum(met)} of {len(met)} stay under {TARGET_MS} ms at p99.")
    return all(met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("only", nargs="*", metavar="TEXT")
    parser.add_argument("--readers", type=int, default=4)
    parser.add_argument("--seconds", type=float, default=0.5, help="for which readers keep asking")
    parser.add_argument("--patience", type=float, default=15, help="seconds for which a lone reader awaits a reply")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/club.db"
        with closing(open_database(url)) as database:
            largest = reads_club.build(database, options.readers)
        with closing(Bench(url, options)) as bench:
            sys.exit(not measure(bench, largest, options))


if __name__ == "__main__":
    main()
