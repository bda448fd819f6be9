"""What Caddy is to serve, and its configuration for that."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from barpoint.club.domains import is_private

LOOPBACK = "127.0.0.1"


class Site(Struct, frozen=True, kw_only=True):
    domain: str
    public_url: str
    host: str
    """The address that Caddy listens on. Empty means all of them."""
    http_port: int
    https_port: int
    server_port: int
    """Barpoint's own port, on loopback."""
    folder: Path
    acme_directory: str | None
    acme_root: Path | None

    @property
    def signs_itself(self) -> bool:
        return is_private(self.domain) and not self.acme_directory

    def has_certificate(self) -> bool:
        return any(self.folder.glob(f"certificates/*/{self.domain}/*.crt"))


def configuration(site: Site) -> dict[str, Any]:
    """Return Caddy's JSON configuration."""
    issuer = {"module": "internal"} if site.signs_itself else _acme_issuer(site)
    return {
        "admin": {"disabled": True, "config": {"persist": False}},
        "storage": {"module": "file_system", "root": str(site.folder)},
        "apps": {
            "pki": {"certificate_authorities": {"local": {"install_trust": False}}},
            # Without either policy, Caddy would add one with issuers of its own choice.
            "tls": {
                "automation": {"policies": [{"subjects": [site.domain], "issuers": [issuer]}, {"issuers": [issuer]}]}
            },
            "http": {
                "http_port": site.http_port,
                "https_port": site.https_port,
                "grace_period": "1s",
                "servers": {
                    "http": _server(site, site.http_port, [_redirect(site)]),
                    "https": _server(site, site.https_port, [_proxy(site), {"handle": [_answer(421)]}]),
                },
            },
        },
    }


def _acme_issuer(site: Site) -> dict[str, Any]:
    issuer: dict[str, Any] = {
        "module": "acme",
        "challenges": {
            "bind_host": site.host,
            "http": {"alternate_port": site.http_port},
            "tls-alpn": {"alternate_port": site.https_port},
        },
    }
    if site.acme_directory:
        # After a failure Caddy tries its test authority first, which must not be another one.
        issuer |= {"ca": site.acme_directory, "test_ca": site.acme_directory}
    if site.acme_root:
        issuer["trusted_roots_pem_files"] = [str(site.acme_root)]
    return issuer


def _server(site: Site, port: int, routes: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "listen": [f"[{site.host}]:{port}" if ":" in site.host else f"{site.host}:{port}"],
        # HTTP/3 would need a UDP port too, and would advertise the wrong one behind a port forward.
        "protocols": ["h1", "h2"],
        # Bodies and replies get no limit here, because Barpoint has its own for their size and pace.
        "read_header_timeout": "30s",
        "automatic_https": {"disable_redirects": True},
        "routes": routes,
    }


def _answer(status: int) -> dict[str, Any]:
    return {"handler": "static_response", "status_code": status}


def _redirect(site: Site) -> dict[str, Any]:
    return {"handle": [_answer(308) | {"headers": {"Location": [site.public_url + "{http.request.uri}"]}}]}


def _proxy(site: Site) -> dict[str, Any]:
    """The route to Barpoint. Caddy trusts no proxy before it, so it replaces a visitor's X-Forwarded headers."""
    handler = {
        "handler": "reverse_proxy",
        "upstreams": [{"dial": f"{LOOPBACK}:{site.server_port}"}],
        # Uvicorn closes an idle connection after 5 s, and a request sent on it just then would be lost.
        "transport": {"protocol": "http", "compression": False, "keep_alive": {"idle_timeout": "2s"}},
    }
    return {"match": [{"host": [site.domain]}], "handle": [handler]}
