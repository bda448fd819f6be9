"""One person's page: what it shows, and the finger, mouse or keyboard that works it."""

import asyncio
import json
import time
from contextlib import suppress
from pathlib import Path

from playwright.async_api import Error

PATIENCE = 30
"""Seconds after which something that has not happened never will. No game waits for them unless it has a fault."""

_HOLD = 0.04
# With no graphics card, painting is most of a game's cost. Layout, input, timers and animations run all the same.
_UNPAINTED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("body:not([data-painted]) { opacity: 0 }");
  document.adoptedStyleSheets = [sheet];
}"""
# The page's seed goes into the dice. Later loads get real random numbers, since they must not repeat the first's.
_SEEDED = """if (location.host && !sessionStorage.seeded) {
  sessionStorage.seeded = true;
  let state = %d;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 24;
  crypto.getRandomValues = (bytes) => (bytes.forEach((_, index) => (bytes[index] = next())), bytes);
}"""


class Fault(Exception):
    """The page has let its player down, and the game cannot go on."""


class Screen:
    def __init__(self, page, session, address, touch):
        self.page, self.address = page, address
        self._session, self._touch = session, touch
        self._known = None
        self.view = None
        self.presses, self.notes, self.errors = [], [], []
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))

    @classmethod
    async def open(cls, browser, address, token, habits, *, seed, script):
        touch, (width, height) = habits.hand == "touch", habits.size
        viewport = {"width": width, "height": height}
        context = await browser.new_context(viewport=viewport, has_touch=touch, is_mobile=touch)
        context.set_default_timeout(2000 * PATIENCE)
        await context.add_init_script(path=Path(__file__).with_name("watcher.js"))
        for each in (_SEEDED % seed, _UNPAINTED, script):
            await context.add_init_script(each or ";")
        await context.add_cookies([{"name": "barpoint", "value": token, "url": address.split("/t/")[0]}])
        page = await context.new_page()
        return cls(page, await context.new_cdp_session(page), address, touch)

    async def load(self):
        await self.page.goto(self.address)
        await self.look()

    async def close(self):
        # Chromium can hang when it is closed in the middle of a navigation.
        with suppress(Error):
            await self.page.goto("about:blank")
        await self.page.context.close()

    async def photograph(self, path):
        await self.page.evaluate("document.body.dataset.painted = true")
        await self.page.screenshot(path=path)

    async def look(self, wait=0):
        """Return what is on show, once that has changed or `wait` seconds have passed."""
        seen = await self.page.evaluate("([known, ms]) => watcher.look(known, ms)", [self._known, 1000 * wait])
        self._known, self.view = seen["view"], json.loads(seen["view"])
        self.presses += seen["presses"]
        self.notes += seen["notes"]
        return self.view

    async def until(self, condition, fault):
        """Wait for a condition on the view, which may be asynchronous. Patience starts over when the checkers move."""
        deadline, wait = time.monotonic() + PATIENCE, 0
        while True:
            late, board = time.monotonic() > deadline, self.view["board"]
            met = condition(await self.look(wait))
            if met := await met if asyncio.iscoroutine(met) else met:
                return met
            if self.view["board"] != board:
                deadline = time.monotonic() + PATIENCE
            elif late:
                raise Fault(fault)
            wait = 0.3

    async def centre(self, control):
        return await self.page.evaluate("name => watcher.centre(name)", control)

    async def spot(self, seat, point, variant):
        """Return where the first checker on a point stands. The point is in that seat's numbers."""
        name = f"{seat}-{point}" if point in (0, 25) else f"point-{point if seat == 'white' else variant.across(point)}"
        return await self.page.evaluate("name => watcher.spot(name)", name)

    async def tap(self, place):
        """Tap or click, and return the press as the page measured it."""
        return await self.drag(place)

    async def drag(self, start, end=None):
        (x, y), (to_x, to_y) = start, end or start
        await self._send("down", x, y)
        for share in (0.3, 0.7, 1) if end else ():
            await asyncio.sleep(_HOLD)
            await self._send("move", x + share * (to_x - x), y + share * (to_y - y))
        await asyncio.sleep(_HOLD)
        await self._send("up", to_x, to_y)
        return await self._last_press()

    async def _send(self, what, x, y):
        if self._touch:
            kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[what]
            points = [] if what == "up" else [{"x": x, "y": y}]
            await self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        elif what == "up":
            await self.page.mouse.up()
        else:
            await self.page.mouse.move(x, y)
            if what == "down":
                await self.page.mouse.down()

    async def type(self, *keys):
        """Press keys at a typist's pace, and return the last press as the page measured it."""
        for key in keys:
            await self.page.keyboard.press(key)
            await asyncio.sleep(0.08)
        return await self._last_press()

    async def _last_press(self):
        await self.look()
        return self.presses[-1]
