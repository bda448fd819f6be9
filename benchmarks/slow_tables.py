"""What many running slow tables cost: a live move's CPU, start-up, and the home page of a player who has 100.

    python benchmarks/slow_tables.py [--slow 50000] [--tables 250] [--seconds 20]

Two SQLite clubs have the same players, and one has the slow tables. They take turns in mirrored order, so that a drift
in the machine's speed falls on both. Exits non-zero if a target is missed.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import httpx
import uvloop
from club_history import BUSY, fill, token_of
from load_hall import Hall
from load_servers import barpoint
from load_tables import Table, open_socket, request

from barpoint.club.ids import new_id
from barpoint.club.notices.occasions import time_warning
from barpoint.club.runtime.limits import SLOW_TABLES
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.rules.seats import Pair
from barpoint.store import outbox, tables
from barpoint.store.db import codec
from barpoint.store.db.migrate import open_database
from barpoint.table.commands import Join, Ready
from barpoint.table.decide import decide
from barpoint.table.seating import open_table
from barpoint.table.state import Terms
from barpoint.web.process import allow_many_sockets

HOME = ("/", "/api/lobby", "/api/me/turns")
HOME_P95_MS = 100
MOST_GROWTH = 1.1
PACE = 1
TABLES_A_PLAYER = 10


def make_club(file: Path, players: int, slow: int) -> str:
    url, rng = f"sqlite:///{file}", random.Random(1)
    with closing(open_database(url)) as database:
        fill(database, players, 0)
        with database.transaction() as connection:
            for n in range(slow):
                white, orange = rng.sample(range(BUSY + 1, players + 1), 2)
                _start_table(connection, BUSY if n < SLOW_TABLES.most else white, orange, rng)
    return url


def _start_table(connection, white: int, orange: int, rng: random.Random) -> None:
    """Its seating is stored as one change, which is much quicker to write."""
    terms = Terms(length=rng.choice((0, 5)), public=rng.random() < 0.5, turn_seconds=None, turn_days=rng.randint(1, 14))
    table_id, secret, now = new_id(), rng.randbytes(32), tables.Moment(rng.randrange(10**7), wall_ms())
    events = open_table(white, 0, 1000, terms, now.club_ms)
    for player, command in ((white, Ready(seed="w")), (orange, Join(0, Pair(1000, 1000))), (orange, Ready(seed="o"))):
        events += decide(codec.first_state(table_id, secret, events), player, command, now.club_ms)[0]
    table = codec.first_state(table_id, secret, events)
    tables.create(connection, table, events, now)
    outbox.add(connection, time_warning(table))


def start_seconds(url: str) -> float:
    started = time.perf_counter()
    with barpoint(url) as server:
        request(server.port, "/api/club")  # /healthz would also wait for the first search for damage
        return time.perf_counter() - started


async def move_cpu_us(url: str, live: int, seconds: float) -> float:
    """Someone sits in the lobby meanwhile, so that its poll runs too."""
    with barpoint(url) as server:
        hall = Hall(Table, [server])
        await hall.grow_to(live)
        async with await open_socket(server.port, "/api/lobby/live"):
            figures = await hall.play(seconds, PACE)
        await hall.empty()
    return figures.cpu_us


def home_ms(url: str, rounds: int) -> list[float]:
    headers, times = {"Authorization": f"Bearer {token_of(BUSY)}"}, []
    with (
        barpoint(url) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{server.port}", headers=headers, trust_env=False) as http,
    ):
        assert len(http.get("/api/lobby").json()["mine"]) == SLOW_TABLES.most
        http.get("/")  # the first page compiles the templates
        for _ in range(rounds):
            started = time.perf_counter()
            for path in HOME:
                http.get(path).raise_for_status()
            times.append(1000 * (time.perf_counter() - started))
    return times


def growth(name: str, unit: str, measure, clubs: list[str], turns: int) -> float:
    found = {url: [] for url in clubs}
    for turn in range(turns):
        for url in list(found)[:: -1 if turn % 2 else 1]:
            found[url].append(measure(url))
    without, with_them = map(statistics.median, found.values())
    print(
        f"{name}: {without:,.2f} {unit} without them, {with_them:,.2f} with ({with_them / without:.2f} ×)", flush=True
    )
    return with_them / without


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--slow", type=int, default=50_000, help=f"at least {SLOW_TABLES.most}")
    parser.add_argument("--tables", type=int, default=250, help="live ones, each with a move a second")
    parser.add_argument("--seconds", type=float, default=20, help="for each measurement of a move")
    parser.add_argument(
        "--turns", type=int, default=2, help="measurements of a move in each club; thrice as many starts"
    )
    parser.add_argument("--rounds", type=int, default=200, help="loads of the home page")
    options = parser.parse_args()
    if options.slow < SLOW_TABLES.most:
        parser.error(f"it takes at least {SLOW_TABLES.most} slow tables")
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as folder:
        players = 2 * options.slow // TABLES_A_PLAYER
        clubs = [make_club(Path(folder) / f"{slow}.db", players, slow) for slow in (0, options.slow)]
        print(f"{options.slow:,} slow tables among {players:,} players", flush=True)
        start = growth("Start-up", "s", start_seconds, clubs, 3 * options.turns)
        move = growth(
            "CPU a live move",
            "µs",
            lambda url: uvloop.run(move_cpu_us(url, options.tables, options.seconds)),
            clubs,
            options.turns,
        )
        times = home_ms(clubs[1], options.rounds)
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(f"Home page, lobby and turns of a player with 100: median {statistics.median(times):.1f} ms, p95 {p95:.1f}")
    met = {"start-up": start < MOST_GROWTH, "a live move": move < MOST_GROWTH, "the home page": p95 < HOME_P95_MS}
    sys.exit("\n".join(f"Missed: {target}" for target in met if not met[target]) or 0)


if __name__ == "__main__":
    main()
