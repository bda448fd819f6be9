"""A club of 2,000 members, 500 events and 100,000 matches: its pages, an import, a refused import, and `check`.

    python benchmarks/members.py [--file club.db] [--times 20] [TEXT ...]

The club is built in the file unless that exists, and a copy of it is served. A page's time is that of all its requests,
one after another. With TEXT, only the pages whose names hold one of them are read. It fails if a target is missed.
"""

import argparse
import io
import math
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import httpx
import load_servers
import members_club
import psutil
from members_club import EVENTS, MEMBERS, REGULAR, RIVAL
from xlsxwriter import Workbook

from barpoint.store.db.migrate import open_database

PAGE_MS, IMPORT_SECONDS = 200, 5
_DIVISIONS, _DIVISION_SIZE = 16, 12
_IMPORT = "/api/moderation/members/import"


def arrange(http: httpx.Client) -> dict[str, list[str]]:
    """Add a league in play and tonight's event, allow the embeds, and return each page's requests."""

    def post(path: str, **body: object) -> dict:
        return http.post(f"/api{path}", json=body).raise_for_status().json()

    starts = range(1, _DIVISIONS * _DIVISION_SIZE, _DIVISION_SIZE)
    divisions = [{"name": f"From {n}", "players": list(range(n, n + _DIVISION_SIZE))} for n in starts]
    league = "/seasons/" + post("/leagues", name="League", divisions=divisions, terms={"venue": "board"})["id"]
    post(f"{league}/start")
    tonight = "/tournaments/" + post("/tournaments", name="Tonight", format="swiss", venue="board")["id"]
    shared = {
        "Tournament": f"/tournaments/evening{EVENTS - 1}",
        "Season of 50 events": "/seasons/year5",
        "Season of 200 events": "/seasons/long",
        "League": league,
        "Rating list": "/leaderboard",
    }
    pages = {
        "Home": ["/", "/api/lobby", "/api/tournaments?status=current", "/api/me/arranged-matches"],
        "Roster": ["/moderation/roster", "/api/moderation/roster"],
        "Roster, searched": ["/api/moderation/roster?name=zas"],
        "Tick list": [tonight, f"/api{tonight}/members"],
        "Own profile": [f"/players/{REGULAR}", f"/api/players/{REGULAR}", f"/api/players/{REGULAR}/games"],
        "Profile with head-to-head": [
            *(f"/players/{RIVAL}", f"/api/players/{RIVAL}", f"/api/players/{RIVAL}/games", f"/api/me/against/{RIVAL}")
        ],
        "Tournaments": ["/tournaments", "/api/tournaments?status=current", "/api/tournaments?status=finished"],
        "Seasons": ["/seasons", "/api/seasons"],
    }
    for name, page in shared.items():
        http.put(f"/api{page}/embed").raise_for_status()
        pages[name] = [page, "/api/leaderboard"] if page == "/leaderboard" else [page]
        pages[f"{name}, embedded"] = [f"/embed{page}"]
        pages[f"{name}, for a chat"] = [f"/api{page}/sharing"]
        pages[f"{name}, as .xlsx"] = [f"/api{page}/standings.xlsx"]
    return pages


def time_page(http: httpx.Client, server: load_servers.Server, name: str, paths: list[str], times: int) -> bool:
    """Print a page's times, and return whether it meets the target. Its first load may have to start a process."""

    def load() -> float:
        began = time.perf_counter()
        for path in paths:
            http.get(path).raise_for_status()
        return 1000 * (time.perf_counter() - began)

    first, used = load(), load_servers.cpu_seconds(server.process, with_children=True)
    loads = sorted(load() for _ in range(times))
    cpu = 1000 * (load_servers.cpu_seconds(server.process, with_children=True) - used) / times
    p95 = loads[math.ceil(0.95 * times) - 1]
    print(f"{name:36}{first:7.0f}{loads[times // 2]:7.0f}{p95:7.0f}{cpu:7.0f}{'  too slow' * (p95 > PAGE_MS)}")
    return p95 <= PAGE_MS


def roster_workbook(rows: list[list[object]]) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["Name", "Rating", "Experience"], *rows]):
            sheet.write_row(number, 0, row)
    return file.getvalue()


def too_large() -> dict[str, bytes]:
    """Return a spreadsheet past each limit."""
    swollen = io.BytesIO(roster_workbook([["Ann"]]))
    with zipfile.ZipFile(swollen, "a", zipfile.ZIP_DEFLATED) as files:
        files.writestr("xl/media/image1.bmp", bytes(200_000_000))
    return {
        "100,000 rows": roster_workbook([[f"Member {n}", 1500] for n in range(100_000)]),
        "one cell a million rows down": roster_workbook([["Ann"], *[[]] * 1_000_000, [*[None] * 16_000, "Bo"]]),
        "200 MB once unpacked": swollen.getvalue(),
        "11 MB of CSV": b"Ann,1500\n" * 1_250_000,
    }


def time_import(http: httpx.Client, server: load_servers.Server, name: str, file: bytes, status: int) -> bool:
    """Print an import's time and how far the server's processes grew, and return whether it went as it should."""

    def megabytes() -> float:
        total = server.megabytes()
        for child in server.process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                total += child.memory_info().rss / 1e6
        return total

    before = peak = megabytes()
    with ThreadPoolExecutor(1) as thread:
        sent = thread.submit(http.post, _IMPORT, content=file)
        while not sent.done():
            peak = max(peak, megabytes())
            time.sleep(0.01)
    reply = sent.result()
    seconds, outcome = reply.elapsed.total_seconds(), reply.json().get("detail") or len(reply.json()["added"])
    print(f"Import of {name}: {seconds:.2f} s, {peak - before:.0f} MB more at the peak, {reply.status_code}: {outcome}")
    return seconds < IMPORT_SECONDS and reply.status_code == status


def time_check(url: str) -> bool:
    began = time.perf_counter()
    status = subprocess.run([sys.executable, "-m", "barpoint", "check", "--database", url]).returncode
    print(f"barpoint check: {time.perf_counter() - began:.1f} s")
    return status == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--file", type=Path)
    parser.add_argument("--times", type=int, default=20)
    parser.add_argument("texts", nargs="*", metavar="TEXT")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        file = options.file or Path(scratch, "built.db")
        if not file.exists():
            with closing(open_database(f"sqlite:///{file}")) as database:
                members_club.build(database)
        url = f"sqlite:///{shutil.copy(file, Path(scratch, 'served.db'))}"
        headers = {"Authorization": f"Bearer {members_club.TOKEN}"}
        with (
            load_servers.barpoint(url) as server,
            httpx.Client(base_url=f"http://127.0.0.1:{server.port}", headers=headers, timeout=60) as http,
        ):
            print(f"{'In milliseconds':36}  first median    p95    CPU")
            met = [
                time_page(http, server, name, paths, options.times)
                for name, paths in arrange(http).items()
                if any(text in name for text in options.texts or [""])
            ]
            if not options.texts:
                newcomers = roster_workbook([[name, 1600.5, 40] for name in members_club.names(MEMBERS, skip=MEMBERS)])
                met += [time_import(http, server, name, newcomers, 201) for name in ("2,000 new", "2,000 known")]
                met += [time_import(http, server, name, file, 413) for name, file in too_large().items()]
                met.append(time_check(url))
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
