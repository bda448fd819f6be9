"""What a table's page costs: its first load on the wire, and the frame rate of a drag on a slow processor.

Run from the checkout, with the test extra and Chromium: python -m benchmarks.pages
"""

import itertools
import math
import tempfile

from playwright.sync_api import sync_playwright

from tests.support.browser import DESKTOP, PHONE, Visitor, launch
from tests.support.clients import start
from tests.support.club import RunningClub

SLOWDOWN = 4
DRAG_FRAMES = 300
FRAME_MS = 1000 / 60

RECORD_FRAMES = """() => {
  window.frames_ = [];
  const tick = (at) => { frames_.push(at); requestAnimationFrame(tick); };
  requestAnimationFrame(tick);
}"""


def first_load(visitor, table):
    """Requests, and bytes on the wire with their headers, until the board is ready."""
    session = visitor.context.new_cdp_session(visitor.page)
    sizes = []
    session.on("Network.loadingFinished", lambda loaded: sizes.append(loaded["encodedDataLength"]))
    session.send("Network.enable")
    visitor.sit(table).page.wait_for_load_state("networkidle")
    return len(sizes), sum(sizes)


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


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        club, browser = RunningClub(f"sqlite:///{folder}/club.db"), launch(playwright)
        for size, scale in ((DESKTOP, 1), (PHONE, 3)):
            white = club.guest()
            table = club.arrange(start(white, club.guest(), wager=10, turn_seconds=3600), dice=(1, 1))
            visitor = Visitor(browser, club.url, white, size, device_scale_factor=scale)
            requests, size_bytes = first_load(visitor, table)
            print(f"{size[0]}×{size[1]} at {scale}×: first load {size_bytes / 1000:.0f} KB in {requests} requests")
            visitor.context.new_cdp_session(visitor.page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            visitor.page.evaluate(RECORD_FRAMES)
            for name, dragging in (("bare pointer", False), ("dragging", True)):
                times = frame_times(visitor, dragging=dragging)
                late = sum(time > 1.5 * FRAME_MS for time in times)
                print(f"  {name}: {1000 * len(times) / sum(times):.1f} frames a second, {late} of {len(times)} late")
            visitor.close()
        club.stop()


if __name__ == "__main__":
    main()
