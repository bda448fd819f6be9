"""Debian's Firefox and WebKit, which Playwright cannot drive: it needs builds of its own."""

import base64
import io
import itertools
import json
import os
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx
import psutil
from PIL import Image
from websockets.sync.client import connect

from tests.support.services import free_port
from tests.support.tools import needs_fonts, needs_program
from tests.support.waiting import until

PATIENCE = 90
_WEBKITS_WINDOW = {"width": 1024, "height": 730}
_FIREFOX_PREFERENCES = {
    # With no names to look up, updates, telemetry and the like can reach nobody.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.manage-offline-status": False,
    "dom.push.connection.enabled": False,
    # Each process takes a while to start.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "browser.backup.enabled": False,
}


@contextmanager
def _running(command, home, environment=(), **options):
    """A program with a home of its own and none of the user's desktop, which ends with all that it started."""
    program = needs_program(command[0])
    needs_fonts()
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "TMPDIR": str(home),
        "LANG": "C.UTF-8",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
        **dict(environment),
    }
    with subprocess.Popen(command, executable=program, env=environment, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                # Only Xvfb leaves anything outside its home, which it clears away if it is asked to stop.
                os.killpg(process.pid, signal.SIGTERM if command[0] == "Xvfb" else signal.SIGKILL)


def _port_of(process):
    assert process.poll() is None, f"{process.args[0]} has stopped"
    sockets = psutil.Process(process.pid).net_connections("tcp4")
    return next((each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN), None)


def _picture(encoded):
    return Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGB")


class Firefox(ExitStack):
    """Spoken to in WebDriver BiDi, since Debian has no geckodriver."""

    def start(self, home):
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in _FIREFOX_PREFERENCES.items())
        (home / "user.js").write_text("\n".join(lines))
        command = ["firefox-esr", "--headless", "--no-remote", "--profile", home, "--remote-debugging-port=0"]
        process = self.enter_context(_running([*command, "about:blank"], home))
        # Firefox writes this file once it takes sessions.
        until(lambda: process.poll() is not None or (home / "WebDriverBiDiServer.json").exists(), PATIENCE)
        address = f"ws://127.0.0.1:{_port_of(process)}/session"
        self._socket = self.enter_context(
            connect(address, proxy=None, max_size=None, open_timeout=PATIENCE, ping_interval=None, close_timeout=1)
        )
        self._ids = itertools.count()
        self._call("session.new", capabilities={})
        self._tab = {"context": self._call("browsingContext.getTree")["contexts"][0]["context"]}
        self._call("browsingContext.setViewport", **self._tab, viewport=_WEBKITS_WINDOW)

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv(PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]

    def go(self, url):
        self._call("browsingContext.navigate", **self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        as_json = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        reply = self._call("script.evaluate", expression=as_json, target=self._tab, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def act(self, source):
        self._call("input.performActions", **self._tab, actions=[source])

    def screenshot(self):
        return _picture(self._call("browsingContext.captureScreenshot", **self._tab)["data"])


class WebKit(ExitStack):
    """WebKitGTK's MiniBrowser, on a screen of its own, spoken to in WebDriver."""

    def start(self, home):
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
        screen = self.enter_context(_running(command, home, stdout=subprocess.PIPE))
        environment = {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "GIO_USE_PROXY_RESOLVER": "dummy",
            "GSETTINGS_BACKEND": "memory",
            "NO_AT_BRIDGE": "1",
        }
        port = free_port()
        command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
        driver = self.enter_context(_running(command, home, environment))
        address = f"http://127.0.0.1:{until(lambda: _port_of(driver), PATIENCE)}"
        self._http = self.enter_context(httpx.Client(base_url=address, timeout=PATIENCE, trust_env=False))
        self._session = ""
        self._session = "/session/" + self._call("/session", capabilities={})["sessionId"]

    def _call(self, path, method="POST", **body):
        reply = self._http.request(method, self._session + path, json=body or None)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def go(self, url):
        self._call("/url", url=url)

    def evaluate(self, expression):
        return self._call("/execute/sync", script=f"return ({expression})", args=[])

    def act(self, source):
        self._call("/actions", actions=[source])

    def screenshot(self):
        return _picture(self._call("/screenshot", "GET"))


_CENTRE = """((element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
})"""
_WATCH = """(() => {
  window.faults = [];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => faults.push(violatedDirective));
  addEventListener("click", ({ target }) => { window.clicked = target });
})()"""


class Page:
    """A player with a mouse, in either browser."""

    def __init__(self, browser, url, player):
        self.browser, self.url = browser, url
        browser.go(f"{url}/position")  # any page of the club can set its cookie
        browser.evaluate(f"document.cookie = 'barpoint={player.token}; path=/'")

    def go(self, path):
        self.browser.go(self.url + path)
        self.browser.evaluate(_WATCH)

    def each(self, selector, function):
        return self.browser.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map({function})")

    def has(self, selector):
        """Waits until it is on show, and the page is at rest."""
        moving = "document.getAnimations().some((each) => each.playState === 'running' && each.id !== 'settling')"
        at_rest = f"document.fonts.status === 'loaded' && !{moving}"
        until(lambda: any(self.each(selector, f"(each) => each.getClientRects().length && {at_rest}")), PATIENCE)

    def centre(self, selector):
        self.has(selector)
        return self.each(selector, _CENTRE)[0]

    def _mouse(self, start, *onward):
        first, *rest = ({"type": "pointerMove", "x": x, "y": y, "duration": 0} for x, y in (start, *onward))
        actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self.browser.act({"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": actions})

    def click(self, selector):
        self._mouse(self.centre(selector))

    def drag(self, source, target):
        start, end = self.centre(source), self.centre(target)
        self._mouse(start, [(a + b) // 2 for a, b in zip(start, end, strict=True)], end)

    def press(self, selector):
        """A button ignores a press that comes just after it has moved, so a player presses again."""

        def taken():
            self.has(f"{selector}:not([data-settling])")
            self.browser.evaluate(f"void (window.clicked = null, window.meant = document.querySelector({selector!r}))")
            self.click(selector)
            return self.browser.evaluate("meant.contains(clicked)")

        until(taken, PATIENCE)
