"""Pages driven with real pointer, touch and keyboard input."""

import os
import re
from contextlib import contextmanager, suppress
from functools import cache

from playwright.sync_api import Error, expect

from barpoint.languages import choice, po
from barpoint.languages.language import ENGLISH
from barpoint.rules.heuristic import plain_play
from tests.support.clients import ok, position_of
from tests.support.tools import needs_fonts, needs_program
from tests.support.waiting import until

DESKTOP, PHONE, NARROW_PHONE, PHONE_SIDEWAYS = (1366, 768), (390, 844), (360, 640), (844, 390)
# What is left of a phone's screen for the page.
SMALL_PHONES = [(390, 664), NARROW_PHONE, (375, 553), (740, 284), (844, 340)]
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# On two cores, messages between Chromium's processes are a large share of a test's time.
_FEW_PROCESSES = ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2", "--disable-site-isolation-trials"]
# The shell has the same engine, and draws no window of its own for each visitor.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# A name that is not localhost makes the page an insecure context, as it is for a friend on the network.
PLAIN_HOST = "club.test"
# The press guard's clock. Each press comes long after all that went before, or when a hurried test says.
_SETTLING_CLOCK = """{
  window.handTime = 0;
  const stamps = new WeakMap();
  Object.defineProperty(PointerEvent.prototype, "timeStamp", {
    get() {
      if (!stamps.has(this)) stamps.set(this, (handTime += this.type === "pointerdown" && !window.hurried ? 2000 : 0));
      return stamps.get(this);
    },
  });
  const { play } = Animation.prototype;
  Animation.prototype.play = function () {
    play.call(this);
    if (this.id !== "settling") return;
    Object.defineProperty(this, "startTime", { set() {} });
    if (window.hurried) this.playbackRate = 0;
    else queueMicrotask(() => this.playState === "idle" || this.finish());
  };
}"""
# With no graphics card, painting the board is among a page's largest costs. Unpainted, it still takes every press.
_NO_PAINT = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("rect[filter] { display: none } .board > * { opacity: 0 }");
  document.adoptedStyleSheets = [sheet];
}"""
# A page is drawn before its socket opens, and what happens in between reaches it with no events.
_WATCHED_SOCKETS = """window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(window.socketsFail?.() ? `${url}/not-yet` : url);
    const listen = () => document.documentElement.toggleAttribute("data-listening", true);
    if (url.includes("/tables/")) this.addEventListener("message", listen, { once: true });
  }
}"""
_PASS_TIME = """async (ms) => {
  const settling = () => document.getAnimations().filter(({ id }) => id === "settling");
  await Promise.allSettled(settling().map(({ ready }) => ready));
  window.handTime += ms;
  await Promise.all(settling().map((each) => {
    if (each.currentTime + ms < each.effect.getTiming().duration) return void (each.currentTime += ms);
    return new Promise((resolve) => {
      for (const end of ["finish", "cancel"]) each.addEventListener(end, () => resolve());
      each.playbackRate = 1;
      each.finish();
    });
  }));
}"""


def launch(playwright):
    installed = needs_program(*_BROWSERS, playwright.chromium.executable_path)
    needs_fonts()
    rules = f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    arguments = [*_QUIET, *_FEW_PROCESSES, rules, "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=installed, args=arguments, env=dict(os.environ))


class Visitor:
    """One person's browser. Points are given in the numbers of `colour`, which is theirs unless said."""

    def __init__(self, browser, url, player=None, size=DESKTOP, *, painted=False, **options):
        self.url = url
        self.colour = "white"
        self.faults = []
        self.console = []
        self.touch = size != DESKTOP
        self.hurried = False
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, has_touch=self.touch, is_mobile=self.touch, **options)
        self.context.set_default_timeout(20_000)
        # The page's seed decides the dice, so it is passed in.
        self.context.add_init_script("crypto.getRandomValues = (bytes) => bytes.fill(7)")
        self.context.add_init_script(_SETTLING_CLOCK)
        self.context.add_init_script(_WATCHED_SOCKETS)
        if not painted:
            self.context.add_init_script(_NO_PAINT)
        if player:
            self.context.add_cookies([{"name": "barpoint", "value": player.token, "url": url}])
        self.page = self.new_page()

    def new_page(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        page.on("console", self._note)
        return page

    def _note(self, line):
        self.console.append(f"{line.text} {line.location['url']}")
        if "Content Security Policy" in line.text:
            self.faults.append(line.text)

    def report(self):
        """What each tab shows, and the console with its failed requests, for the report of a failed test."""
        lines = []
        for page in self.context.pages:
            with suppress(Error):
                lines += [page.url, repr(page.locator("body").inner_text(timeout=2000)[:600])]
        return "\n".join(lines + self.console[-10:])

    def close(self):
        # Chromium can hang when it is closed in the middle of a navigation.
        for page in self.context.pages:
            with suppress(Error):
                page.goto("about:blank")
        self.context.close()

    def go(self, path):
        self.hurried = False
        self.page.goto(self.url + path)
        return self

    @contextmanager
    def before_its_sockets_open(self):
        """A page that is loaded in here has only what came with it, and what it asks for over HTTP."""
        self.page.add_init_script("window.socketsFail = () => !sessionStorage.socketsOpen")
        yield self
        self.page.evaluate("sessionStorage.socketsOpen = true")

    def sit(self, table, colour="white"):
        self.colour = colour
        return self.go(f"/t/{table['id']}").sees(table)

    def sees(self, table):
        """Waits until the page has played everything back up to this state, and will hear what follows."""
        expect(self.page.locator("[data-listening] #table")).to_have_attribute("data-seq", str(table["seq"]))
        return self

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, name):
        (self.button(name).tap if self.touch else self.button(name).click)()

    def reads(self, selector, text):
        expect(self[selector]).to_contain_text(text)

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def spot(self, point, colour=None, within=""):
        """A place on the point's first checker."""
        colour = colour or self.colour
        name = f"{colour}-{point}" if point in (0, 25) else f"point-{point if colour == 'white' else 25 - point}"
        box, board = (self[f"{within} {part}"].bounding_box() for part in (f"[data-spot={name}]", ".pieces"))
        at_top = box["y"] + box["height"] / 2 < board["y"] + board["height"] / 2
        depth = box["width"] / 2
        from_top = at_top != (point == 25)
        return box["x"] + depth, box["y"] + (depth if from_top else box["height"] - depth)

    def centre(self, selector):
        box = self[selector].first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def hurry(self):
        """Until the next page load, a control that appears has only just done so, until `pause`."""
        self.settle()
        self.hurried = True
        self.page.evaluate("window.hurried = true")
        self.pause()
        return self

    def pause(self, ms=2000):
        """The hurried player takes this long to look."""
        self.page.evaluate(_PASS_TIME, ms)

    def settle(self):
        self.page.wait_for_selector("[data-settling]", state="detached", strict=False)

    def tap_at(self, x, y):
        if not self.hurried:
            self.settle()
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)

    def tap(self, *points, **where):
        for point in points:
            self.tap_at(*self.spot(point, **where))

    def drag(self, source, target, **where):
        self.sweep(self.spot(source, **where), self.spot(target, **where))

    def sweep(self, start, end, *, release=True):
        if not self.touch:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=2)
            return self.page.mouse.up() if release else None
        session = self.context.new_cdp_session(self.page)
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        for kind, (x, y) in (("touchStart", start), ("touchMove", middle), ("touchMove", end)):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()

    def points(self, selector):
        """The point of each such element, in order."""
        return sorted(map(int, self[selector].evaluate_all("all => all.map(each => each.dataset.point)")))

    def shows(self, selector, points):
        """Waits until such elements stand on exactly these points."""
        with suppress(AssertionError):
            until(lambda: self.points(selector) == sorted(points))
        assert self.points(selector) == sorted(points)

    def freeze_time(self):
        """From the next page load on, the page's timers run only through `page.clock`."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(1)
        return self

    def play(self, table, move):
        """Make a sensible play for `table` with `move(source, target)`, short of confirming it."""
        self.sees(table)
        for source, target in sensible_steps(table):
            move(source, target)

    def table_id(self):
        self.page.wait_for_url(re.compile("/t/"))
        return {"id": self.page.url.split("/t/")[1].split("#")[0]}


def unchanged(page, player, table):
    """A chat line goes there and back after whatever the page sent before it."""
    player.do(table, "chat", text=f"still {table['seq']}?")
    page.reads("#chat-lines", f"still {table['seq']}?")
    return player.table(table)["seq"] == table["seq"]


def sensible_steps(table):
    return plain_play(position_of(table), tuple(table["dice"])).steps


@cache
def language(tag):
    return ENGLISH if tag == "en" else po.load(tag, choice.files()[tag])


def prefer(player, **preferences):
    ok(player.request("PATCH", "/api/me", {"preferences": preferences}))
    return player
