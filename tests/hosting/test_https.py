"""`barpoint serve --domain`, with a real Caddy and a real certificate authority, all on loopback."""

import socket
import ssl
from contextlib import ExitStack, contextmanager

import httpx
import psutil
import pytest
from websockets.sync.client import connect

from barpoint.club.runtime import limits
from tests.formats.matches import OPENING_ROW, mat
from tests.support.clients import Socket, ok, refused
from tests.support.pebble import domain_server, running_pebble
from tests.support.services import accepts, free_port, has_ended
from tests.support.waiting import until

NAME = "xn--wrfel-kva.example"
ROUTER = "203.0.113.7"


@contextmanager
def launched(server):
    try:
        yield server.launch()
    finally:
        server.kill()


@pytest.fixture(scope="module")
def pebble(tmp_path_factory):
    with running_pebble(tmp_path_factory.mktemp("pebble")) as running:
        yield running


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("https")


@pytest.fixture(scope="module")
def site(pebble, folder):
    """A club behind a router, whose host pasted its name from a browser."""
    ports = pebble.http_port, pebble.https_port
    server = domain_server(folder, "https://Würfel.Example/", *ports, *pebble.options, leads_to=[ROUTER])
    with launched(server):
        server.ready()
        until(lambda: "has its certificate" in server.log(), 60)
        until(lambda: answers(pebble.https_port, pebble.trust))
        yield server


def browser(port, trust, address="127.0.0.1", name=NAME):
    """A visitor at that address, for whom the name leads to the port."""

    def name_the_site(request):
        request.extensions["sni_hostname"] = name

    return httpx.Client(
        base_url=f"https://127.0.0.1:{port}",
        headers={"Host": name},
        transport=httpx.HTTPTransport(verify=trust, local_address=address),
        event_hooks={"request": [name_the_site]},
        timeout=60,
        trust_env=False,
    )


def answers(port, trust, name=NAME):
    try:
        with browser(port, trust, name=name) as visitor:
            return visitor.get("/healthz").is_success
    except httpx.TransportError:
        return False


@pytest.fixture
def visit(site, pebble):
    with ExitStack() as stack:
        yield lambda *address: stack.enter_context(browser(pebble.https_port, pebble.trust, *address))


def as_guest(visitor):
    visitor.headers["Cookie"] = visitor.post("/api/guests").headers["set-cookie"].partition(";")[0]
    return visitor


def caddy_of(server):
    return next((each for each in server.process.children() if each.name() == "caddy" and not has_ended(each)), None)


def test_the_public_address_and_secure_cookies_follow_from_the_name(site, visit):
    assert f"Barpoint is at https://{NAME}\n" in site.log()
    assert ok(visit().get("/api/club"))["invite"] == {"base": f"https://{NAME}", "local_only": False}
    assert "Secure" in visit().post("/api/guests").headers["set-cookie"]


def test_a_host_behind_a_router_gets_advice_and_no_error(site):
    until(lambda: f"leads to {ROUTER}, which this machine does not have. If that is your router" in site.log())
    assert "ERROR" not in site.log()


def test_it_offers_http_2(site, pebble):
    client = ssl.create_default_context(cadata=pebble.trust.get_ca_certs(binary_form=True)[0])
    client.set_alpn_protocols(["h2", "http/1.1"])
    plain = socket.create_connection(("127.0.0.1", pebble.https_port))
    with client.wrap_socket(plain, server_hostname=NAME) as secure:
        assert secure.selected_alpn_protocol() == "h2"


def test_plain_http_is_sent_on_to_the_public_address(site, pebble):
    reply = httpx.get(f"http://127.0.0.1:{pebble.http_port}/t/abc?seat=1", trust_env=False)
    assert (reply.status_code, reply.headers["location"]) == (308, f"https://{NAME}/t/abc?seat=1")


def test_caddy_has_no_admin_port_and_keeps_its_keys_private_beside_the_club(site, pebble, folder):
    ports = {each.laddr.port for each in caddy_of(site).net_connections() if each.status == psutil.CONN_LISTEN}
    assert ports == {pebble.http_port, pebble.https_port}
    assert len(list(folder.glob(f"caddy/certificates/*/{NAME}/*.key"))) == 1
    assert (folder / "caddy").stat().st_mode & 0o077 == 0


def test_limits_count_a_visitor_s_own_address_whatever_they_claim(visit):
    one, another = visit("127.0.0.3"), visit("127.0.0.4")

    def guess(visitor, claim):
        return visitor.post("/api/logins", json={"name": "Ann", "password": "a wrong guess"}, headers=claim)

    for count in range(limits.LOGINS_AS_NAME.most):
        assert guess(one, {"X-Forwarded-For": f"192.0.2.{count}"}).status_code == 401
    for claim in ({"X-Forwarded-For": "127.0.0.4"}, {"Forwarded": "for=127.0.0.4"}, {"Connection": "X-Forwarded-For"}):
        refused(guess(one, claim), 429, "too_fast")
    assert guess(another, {"X-Forwarded-For": "127.0.0.3"}).status_code == 401


def test_metrics_are_only_for_this_machine_s_direct_requests(site, visit):
    drop = {"Connection": "X-Forwarded-For, X-Forwarded-Proto, X-Forwarded-Host, Via"}
    refused(visit().get("/metrics"), 403, "private")
    refused(visit().get("/%6detrics", headers=drop), 403, "private")
    assert site.stranger.get("/metrics").is_success


def test_a_table_s_socket_passes(visit, pebble):
    ann, bob = as_guest(visit()), as_guest(visit())
    table = ok(ann.post("/api/tables"))["id"]
    line = socket.create_connection(("127.0.0.1", pebble.https_port))
    headers = {"Cookie": ann.headers["Cookie"], "Origin": f"https://{NAME}"}
    address = f"wss://{NAME}/api/tables/{table}/live"
    with Socket(connect(address, sock=line, ssl=pebble.trust, additional_headers=headers, proxy=None)) as page:
        assert page.next("table")["you"] == "white"
        ok(bob.post(f"/api/tables/{table}/join"))
        ok(bob.post(f"/api/tables/{table}/commands", json={"type": "ready", "seed": "b"}))
        page.send(type="ready", seed="a")
        page.next("table", lambda frame: frame["table"]["status"] == "playing")


def test_a_large_upload_passes_and_the_library_comes_back(visit):
    ann, file = as_guest(visit()), (b";" + b" " * 998 + b"\n") * 4999 + mat(OPENING_ROW).encode()
    assert ann.post("/api/library", content=file.ljust(5_000_000)).status_code == 201
    refused(ann.post("/api/library", content=file.ljust(5_000_001)), 413, "too_large")
    assert ann.get("/api/library.zip").content.startswith(b"PK")


def test_a_second_club_does_not_share_the_ports(site, pebble, tmp_path):
    with launched(domain_server(tmp_path, NAME, free_port(), pebble.https_port, *pebble.options)) as second:
        assert second.exit_code() == 1
    assert second.log().startswith(f"barpoint: port {pebble.https_port} is already in use. Stop the web server")


def restart_caddy(site, pebble):
    before = site.log().count("is being started again")
    caddy_of(site).kill()
    until(lambda: site.log().count("is being started again") > before and answers(pebble.https_port, pebble.trust))


def test_caddy_is_started_again_with_the_certificate_that_it_had(site, pebble):
    restart_caddy(site, pebble)
    assert site.log().count("has its certificate") == 1


def test_a_visitor_cannot_write_to_the_log(site, pebble):
    """Caddy logs this request as an error. The restart shows that all of its log has been read."""
    path = "/.well-known/acme-challenge/graffiti"
    httpx.get(f"http://127.0.0.1:{pebble.http_port}{path}", headers={"Host": "graffiti.example"}, trust_env=False)
    restart_caddy(site, pebble)
    assert "graffiti" not in site.log()


def test_a_name_that_leads_elsewhere_is_explained_and_caddy_ends_with_a_killed_server(tmp_path):
    with running_pebble(tmp_path) as pebble:
        wrong_ports = free_port(), free_port()
        with launched(domain_server(tmp_path, "lost.example", *wrong_ports, *pebble.options, leads_to=[])) as server:
            until(lambda: "Caddy got no certificate for lost.example" in server.log(), 60)
            assert "lost.example was not found in DNS. Give it an A record" in server.log()
            assert "Check that the name's DNS records lead to this machine" in server.log()
            caddy = caddy_of(server)
    until(lambda: has_ended(caddy))


def test_a_private_name_needs_no_authority_and_a_clean_stop_takes_caddy_first(tmp_path):
    port = free_port()
    with launched(domain_server(tmp_path, "club.internal", free_port(), port)) as server:
        assert "browsers will warn" in server.ready().log()
        assert f"Barpoint is at https://club.internal:{port}\n" in server.log()
        trust = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")
        until(lambda: answers(port, trust, "club.internal"))
        caddy = caddy_of(server)
        server.terminate()
        assert server.exit_code() == 0
        assert has_ended(caddy)
    assert "WARNING" not in server.log()
    assert "ERROR" not in server.log()


def test_the_server_stops_if_caddy_keeps_ending(tmp_path):
    port = free_port()
    with launched(domain_server(tmp_path, "localhost", free_port(), port)) as server:
        server.ready()
        for _ in range(4):
            until(lambda: accepts(port))
            (caddy := caddy_of(server)).kill()
            until(lambda: has_ended(caddy) and not psutil.pid_exists(caddy.pid))
        assert server.exit_code() == 1
    assert "barpoint: Caddy cannot run: it ended 4 times within a minute" in server.log()


def test_caddy_s_reason_for_not_starting_is_passed_on(pebble, tmp_path):
    (root := tmp_path / "root.pem").write_text("no certificate")
    options = *pebble.options, "--acme-root", str(root)
    with launched(domain_server(tmp_path, NAME, free_port(), free_port(), *options)) as server:
        assert server.exit_code() == 1
    [line] = server.log().splitlines()
    assert line.startswith("barpoint: Caddy cannot run: ")
    assert str(root) in line
