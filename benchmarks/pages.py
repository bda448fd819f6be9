"""What a table's page costs: the wait until a turn can be finished, its bytes, and the frame rate of a drag.

    python -m benchmarks.pages [--against REVISION] [--loads 5]

The page comes over a slow line, through nginx and HTTP/2 as deploy/nginx.conf sets them up.
Run it from the checkout, with the test extra, Chromium and nginx. Exits non-zero if a target is missed.
"""

import argparse
import itertools
import math
import statistics
import sys
import tempfile
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from benchmarks.load_servers import THIS_CHECKOUT, barpoint, checkout_of
from tests.support.browser import DESKTOP, PHONE, Visitor, launch
from tests.support.clients import Client, start
from tests.support.club import RunningClub
from tests.support.nginx import DEPLOY, serving

RELEASE = "b946adf"
SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
LONGEST_MS = 1200
MOST_BYTES = 200_000
FEWEST_FRAMES = 58
SLOWDOWN = 4
DRAG_FRAMES = 300
FRAME_MS = 1000 / 60

# A turn can be finished once checkers are ringed and OK works. The page sends the move when its socket has answered.
NOTE_TIMES = """{
  const when = (selector) => new Promise((resolve) => {
    const look = () => document.querySelector(selector) && resolve(performance.now());
    new MutationObserver(look).observe(document, { subtree: true, attributeFilter: ["data-seq", "data-listening"] });
  });
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
  window.times = Promise.all([when("#table[data-seq] .checker.movable").then(drawn), when("[data-listening]")]);
}"""
RECORD_FRAMES = """() => {
  window.frames_ = [];
  const tick = (at) => { frames_.push(at); requestAnimationFrame(tick); };
  requestAnimationFrame(tick);
}"""


class Load(NamedTuple):
    ms: float
    socket_ms: float
    requests: int
    size_bytes: int


def first_load(browser, url, proxy_url):
    """Load a table with an empty cache, and play a turn. Requests and bytes, with headers, count all that arrives."""
    players = {seat: Client.guest(url) for seat in ("white", "orange")}
    table = start(*players.values(), wager=10, turn_seconds=3600)
    seat, sizes = table["awaiting"]["seat"], []
    with closing(Visitor(browser, proxy_url, players[seat], painted=True, ignore_https_errors=True)) as visitor:
        visitor.context.add_init_script(NOTE_TIMES)
        session = visitor.context.new_cdp_session(visitor.page)
        session.on("Network.loadingFinished", lambda loaded: sizes.append(loaded["encodedDataLength"]))
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", SLOW_LINE)
        visitor.page.goto(f"{proxy_url}/t/{table['id']}", wait_until="commit")
        ms, socket_ms = visitor.page.evaluate("times")
        assert visitor.page.evaluate("performance.getEntriesByType('navigation')[0].nextHopProtocol") == "h2"
        visitor.play(table, partial(visitor.drag, colour=seat))
        visitor.press("OK")
        visitor.sees({"seq": table["seq"] + 1})
        visitor.page.wait_for_load_state("networkidle")
        return Load(ms, socket_ms, len(sizes), sum(sizes))


def compare_loads(browser, folder, checkouts, loads):
    """Each checkout's medians. They take turns, so that the machine's changes of speed fall on both."""
    with ExitStack() as stack:
        site, urls = (DEPLOY / "nginx.conf").read_text(), []
        for number, checkout in enumerate(checkouts):
            port = stack.enter_context(barpoint(f"sqlite:///{folder}/{number}.db", checkout=checkout)).port
            proxy = stack.enter_context(serving(site, {"127.0.0.1:8000;": f"127.0.0.1:{port};"}))
            urls.append((f"http://127.0.0.1:{port}", proxy.url))
        rounds = [[first_load(browser, *each) for each in urls] for _ in range(loads)]
    return [Load(*map(statistics.median, zip(*side, strict=True))) for side in zip(*rounds, strict=True)]


def frame_times(visitor, *, dragging):
    """Milliseconds between frames while the pointer circles over the board, with or without a checker."""
    (x, y), radius = visitor.centre(".pieces"), visitor[".pieces"].bounding_box()["height"] / 3
    if dragging:
        visitor.page.mouse.move(*visitor.spot(13))
        visitor.page.mouse.down()
    visitor.page.evaluate("frames_ = []")
    for step in range(DRAG_FRAMES):
        visitor.page.mouse.move(x + radius * math.cos(step / 12), y + radius * math.sin(step / 12))
    stamps = visitor.page.evaluate("frames_")
    assert visitor[".held"].count() == dragging
    visitor.page.mouse.up()
    return [later - earlier for earlier, later in itertools.pairwise(stamps)]


def drag_rate(browser, club, size, scale):
    white = club.guest()
    table = club.arrange(start(white, club.guest(), wager=10, turn_seconds=3600), dice=(1, 1))
    with closing(Visitor(browser, club.url, white, size, painted=True, device_scale_factor=scale)) as visitor:
        visitor.sit(table).page.wait_for_load_state("networkidle")
        visitor.context.new_cdp_session(visitor.page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        visitor.page.evaluate(RECORD_FRAMES)
        for name, dragging in (("bare pointer", False), ("dragging", True)):
            times = frame_times(visitor, dragging=dragging)
            rate, late = 1000 * len(times) / sum(times), sum(time > 1.5 * FRAME_MS for time in times)
            print(f"{size[0]}×{size[1]} at {scale}×, {name}: {rate:.1f} frames a second, {late} of {len(times)} late")
    return rate


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--against", default=RELEASE, help="a git revision or a folder (default: the release)")
    parser.add_argument("--loads", type=int, default=5, help="how often each page is loaded")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        try:
            against = checkout_of(options.against, Path(folder) / "against")
        except LookupError as error:
            parser.error(str(error))
        browser = launch(playwright)
        theirs, ours = compare_loads(browser, folder, (against, THIS_CHECKOUT), max(1, options.loads))
        for name, load in ((options.against, theirs), ("This checkout", ours)):
            print(f"{name}: a turn can be finished after {load.ms:.0f} ms, and sent after {load.socket_ms:.0f} ms;")
            print(f"  {load.size_bytes / 1000:.0f} KB in {load.requests:.0f} requests")
        print(f"Ratio of the waits: {ours.ms / theirs.ms:.2f}")
        club = RunningClub(f"sqlite:///{folder}/club.db")
        rates = [drag_rate(browser, club, *screen) for screen in ((DESKTOP, 1), (PHONE, 3))]
        club.stop()
    targets = {
        f"a wait of {LONGEST_MS} ms at most": ours.ms <= LONGEST_MS,
        f"a first load under {MOST_BYTES // 1000} KB": ours.size_bytes < MOST_BYTES,
        f"{FEWEST_FRAMES} frames a second or more": min(rates) >= FEWEST_FRAMES,
    }
    if missed := [target for target, met in targets.items() if not met]:
        sys.exit(f"Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
