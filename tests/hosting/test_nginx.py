"""deploy/nginx.conf, with only its addresses and file names changed, under a real nginx."""

import queue
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from websockets.sync.client import connect

from barpoint.club.runtime import limits
from tests.formats.matches import OPENING_ROW, mat
from tests.hosting.limited import use_up
from tests.support.clients import Socket, ok, refused
from tests.support.names import name_server
from tests.support.nginx import DEPLOY, SECOND_ADDRESS, serving
from tests.support.services import free_port
from tests.support.tools import needs_program
from tests.support.waiting import until


@pytest.fixture(scope="module")
def proxy(limited):
    nodes = f"server 127.0.0.1:{free_port()}; server 127.0.0.1:{limited.port};"
    with serving((DEPLOY / "nginx.conf").read_text(), {"server 127.0.0.1:8000;": nodes}) as running:
        yield running


@pytest.mark.parametrize("address", ["127.0.0.1", SECOND_ADDRESS])
def test_each_address_offers_http_2(proxy, address):
    client = proxy.trust
    client.set_alpn_protocols(["h2", "http/1.1"])
    with (
        socket.create_connection((address, httpx.URL(proxy.url).port)) as plain,
        client.wrap_socket(plain, server_hostname="127.0.0.1") as secure,
    ):
        assert secure.selected_alpn_protocol() == "h2"


def test_the_compose_file_s_proxy_follows_its_nodes_to_new_addresses(limited):
    needs_program("sed")
    site = subprocess.check_output([needs_program("sh"), DEPLOY / "compose-site.sh"], text=True)
    addresses = ["127.0.0.7"]
    with name_server(addresses) as port:
        changes = {"127.0.0.11 valid=5s": f"127.0.0.1:{port} valid=1s", "node:8000": f"node:{limited.port}"}
        with serving(site, changes) as proxy, proxy.browser() as browser:
            assert browser.get("/healthz").status_code == 502
            addresses.append("127.0.0.1")
            until(lambda: browser.get("/healthz").is_success)
            for _ in range(6):  # whichever address comes first
                ok(browser.get("/healthz"))


def test_a_browser_plays_over_https_though_one_node_is_down(proxy):
    with proxy.browser() as ann, proxy.browser() as bob:
        ok(ann.post("/api/guests"))
        ok(bob.post("/api/guests"))
        table = ok(ann.post("/api/tables"))["id"]
        address = f"{proxy.url.replace('https', 'wss')}/api/tables/{table}/live"
        headers = {"Cookie": f"barpoint={ann.cookies['barpoint']}", "Origin": proxy.url}
        with Socket(connect(address, ssl=proxy.trust, additional_headers=headers, proxy=None)) as page:
            assert page.next("table")["you"] == "white"
            ok(bob.post(f"/api/tables/{table}/join"))
            ok(bob.post(f"/api/tables/{table}/commands", json={"type": "ready", "seed": "b"}))
            page.send(type="ready", seed="a")
            page.next("table", lambda frame: frame["table"]["status"] == "playing")


def test_the_scheme_and_the_visitor_s_own_address_reach_the_node(proxy, limited):
    use_up(limited, limits.NEW_PLAYERS, "127.0.0.3")
    with proxy.browser("127.0.0.3") as one, proxy.browser("127.0.0.4") as another:
        del one.headers["Origin"]
        assert "Secure" in one.post("/api/guests").headers["set-cookie"]
        refused(one.post("/api/guests", headers={"X-Forwarded-For": "192.0.2.1"}), 429, "too_fast")
        ok(another.post("/api/guests"))


def test_a_file_of_5_mb_passes_and_a_larger_one_gets_barpoint_s_message(proxy):
    match = mat(OPENING_ROW).encode()
    padding = (b";" + b" " * 998 + b"\n") * 4999
    with proxy.browser() as browser:
        ok(browser.post("/api/guests"))
        assert browser.post("/api/library", content=(padding + match).ljust(5_000_000)).status_code == 201
        refused(browser.post("/api/library", content=(padding + match).ljust(5_000_001)), 413, "too_large")


def test_a_roster_s_file_reaches_the_node(proxy):
    with proxy.browser() as browser:
        refused(browser.post("/api/moderation/members/import", content=b"Ann\n" * 500_000), 401, "unknown_caller")


def test_only_a_file_s_route_takes_a_large_body(proxy):
    with proxy.browser() as browser:
        ok(browser.post("/api/guests", content=b"{}".ljust(16 * 1024)))
        refused(browser.post("/api/tables", content=b"{}".ljust(16 * 1024 + 1)), 413, "too_large")
        stopped = browser.post("/api/tables", content=b"{}".ljust(40_000))
        assert (stopped.status_code, stopped.headers["content-type"]) == (413, "text/html")


def test_metrics_stay_private_and_plain_http_is_sent_on(proxy):
    with proxy.browser() as browser:
        ok(browser.get("/healthz"))
        assert {browser.get(path).status_code for path in ("/metrics", "/metrics/", "/%6detrics")} == {404}
        assert browser.get(f"{proxy.plain_url}/t/abc").headers["location"] == "https://127.0.0.1/t/abc"


def test_a_whole_library_or_account_may_take_longer_than_other_replies():
    """nginx's own 60 s are made 100 ms, and the node answers a download only once a later request has been given up."""
    downloads, asked, given_up = ("/api/library.zip", "/api/me/data"), queue.Queue(), threading.Event()

    class SlowNode(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.put(self.path)
            given_up.wait()
            if self.path in downloads:
                self.send_response(204)
                self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), SlowNode) as node, ThreadPoolExecutor() as threads:
        threads.submit(node.serve_forever, 0.05)
        changes = {"1:8000;": f"1:{node.server_port};", "proxy_connect_timeout 2s;": "proxy_read_timeout 100ms;"}
        try:
            with serving((DEPLOY / "nginx.conf").read_text(), changes) as proxy, proxy.browser() as browser:
                replies = [threads.submit(browser.get, path) for path in downloads]
                assert {asked.get(timeout=30) for _ in downloads} == set(downloads)
                assert browser.get("/api/me").status_code == 504
                given_up.set()
                assert [reply.result().status_code for reply in replies] == [204, 204]
        finally:
            given_up.set()
            node.shutdown()
