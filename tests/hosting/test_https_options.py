"""The options around `--domain`, and the advice that a host gets. No Caddy runs here."""

import socket

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from barpoint.cli import app, https
from barpoint.club.domains import is_private
from barpoint.club.settings import Settings
from barpoint.web.caddy import advice
from barpoint.web.caddy.site import Site, configuration
from tests.support.pebble import resolver_of


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    """What `barpoint serve` says to these options, on a machine without Caddy."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*options):
        result = CliRunner().invoke(app, ["serve", "--database", f"sqlite:///{tmp_path / 'club.db'}", *options])
        assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
        [line] = result.stderr.splitlines()
        return line

    return run


@pytest.fixture
def site(tmp_path):
    return Site(
        domain="club.example",
        public_url="https://club.example",
        host="",
        http_port=80,
        https_port=443,
        server_port=8000,
        folder=tmp_path,
        acme_directory=None,
        acme_root=None,
    )


@pytest.mark.parametrize(
    ("given", "name"),
    [
        (" Club.Example. ", "club.example"),
        ("HTTP://www.club.example/", "www.club.example"),
        ("straße.example", "xn--strae-oqa.example"),
        ("ｃｌｕｂ。example", "club.example"),
        ("xn--wrfel-kva.example", "xn--wrfel-kva.example"),
        ("64.cafe", "64.cafe"),
    ],
)
def test_a_name_is_taken_as_people_write_it(given, name):
    assert Settings(domain=given).domain == name


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        *((each, "not an IP address") for each in ("192.0.2.1", "https://[2001:db8::1]/", "::1")),
        *((each, "no port or path") for each in ("club.example:8443", "https://club.example/lobby")),
        *((each, "with its ending") for each in ("club", "club.1")),
        *((each, "one name") for each in ("", "*.club.example", "a.example,b.example", "a b.example", "a..example")),
        *((each, "one name") for each in ("{env.HOME}.example", "a.example\nb", "ann@a.example", "a" * 64 + ".de")),
    ],
)
def test_what_is_no_name_is_refused(refusal, given, cause):
    line = refusal("--domain", given)
    assert line.startswith("barpoint: --domain (BARPOINT_DOMAIN): ")
    assert cause in line


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--broker redis://127.0.0.1", "put nginx in front"),
        ("--public-url https://other.example", "leave out --public-url"),
        ("--public-url http://club.example", "leave out --public-url"),
        ("--trusted-proxy 127.0.0.1,10.0.0.2", "leave out --trusted-proxy"),
        ("--port 443", "port 443 is Caddy's"),
        ("--http-port 443", "must differ"),
        ("--host club.example", "--host must be an IP address"),
        ("--acme-directory http://127.0.0.1/dir", "--acme-directory (BARPOINT_ACME_DIRECTORY): it must be"),
        ("--acme-root missing.pem", "--acme-root (BARPOINT_ACME_ROOT): "),
        # With nothing else in the way, it looks for Caddy.
        ("", "apt-get install caddy"),
        ("--public-url https://Club.example:8443 --trusted-proxy 127.0.0.1 --host ::", "apt-get install caddy"),
    ],
)
def test_what_stands_in_the_way_is_named(refusal, options, cause):
    assert cause in refusal("--domain", "club.example", *options.split())


def test_caddy_s_options_need_a_domain(refusal):
    assert refusal("--https-port", "8443") == "barpoint: --https-port is only for use with --domain"


def test_the_server_itself_stays_on_loopback(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: name)
    settings = https.server_settings(Settings(domain="club.example", host="0.0.0.0"))
    assert (settings.host, settings.trusted_proxy) == ("127.0.0.1", "127.0.0.1")


def test_only_reserved_names_are_private():
    assert all(map(is_private, ["localhost", "club.localhost", "pi.local", "club.internal", "pi.home.arpa"]))
    assert not any(map(is_private, ["club.example", "local.example", "club.international"]))


def test_by_default_caddy_uses_its_usual_authority_and_every_address_and_leaves_the_trust_store(site):
    apps = configuration(site)["apps"]
    issuers = [issuer for policy in apps["tls"]["automation"]["policies"] for issuer in policy["issuers"]]
    assert {(each["module"], each.get("ca")) for each in issuers} == {("acme", None)}
    assert [each["listen"] for each in apps["http"]["servers"].values()] == [[":80"], [":443"]]
    assert apps["pki"]["certificate_authorities"]["local"]["install_trust"] is False
    assert configuration(replace(site, host="::1"))["apps"]["http"]["servers"]["http"]["listen"] == ["[::1]:80"]


def test_a_name_is_not_doubted_if_it_leads_here_or_has_had_a_certificate(site, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", resolver_of(["127.0.0.1"]))
    assert advice.about_name(site) is None
    monkeypatch.setattr(socket, "getaddrinfo", resolver_of(["127.0.0.1", "2001:db8::7"]))
    assert "leads to 2001:db8::7, which this machine does not have" in advice.about_name(site)
    (folder := site.folder / "certificates/authority/club.example").mkdir(parents=True)
    (folder / "club.example.crt").touch()
    assert advice.about_name(site) is None


def test_ports_that_are_not_permitted_are_explained(site):
    reason = "Error: loading initial config: http app module: start: listen tcp :80: bind: permission denied"
    assert "setcap cap_net_bind_service=+ep /usr/bin/caddy" in advice.after_failure(site, "/usr/bin/caddy", reason)
