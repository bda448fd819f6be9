"""What `barpoint serve --domain` adds: the settings that follow from the name, and Caddy in front of the server."""

import logging
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit

import typer
from platformdirs import user_data_path
from uvicorn import Server

from barpoint.cli.refuse import refuse
from barpoint.club.domains import is_private
from barpoint.club.settings import Settings
from barpoint.store.db.database import Database
from barpoint.web.caddy import advice
from barpoint.web.caddy.log import Entry
from barpoint.web.caddy.process import Caddy, CaddyFailed
from barpoint.web.caddy.site import LOOPBACK, Site

log = logging.getLogger(__name__)

_NEED_A_DOMAIN = ("http_port", "https_port", "acme_directory", "acme_root")


def server_settings(given: Settings) -> Settings:
    """Return the settings of the server itself, which with a domain is behind Caddy. Exit if the options conflict."""
    if conflict := _conflict_in(given):
        refuse(conflict)
    if not given.domain:
        return given
    _program()
    return given.model_copy(update={"host": LOOPBACK, "trusted_proxy": LOOPBACK, "public_url": _public_url(given)})


def _public_url(given: Settings) -> str:
    """A public name's ports are forwarded from the usual ones. A private name is reached directly."""
    assert given.domain
    port = f":{given.https_port}" if is_private(given.domain) and given.https_port != 443 else ""
    return given.public_url or f"https://{given.domain}{port}"


def _conflict_in(given: Settings) -> str | None:
    if not given.domain:
        stray = (name for name in _NEED_A_DOMAIN if name in given.model_fields_set)
        return next((f"--{name.replace('_', '-')} is only for use with --domain" for name in stray), None)
    if sys.platform == "win32":
        return "--domain does not work on Windows; run a proxy of your own, and name it in --trusted-proxy"
    if given.broker:
        return "--domain is for a single server, and --broker for several nodes; put nginx in front of those"
    public = urlsplit(_public_url(given))
    if (public.scheme, public.hostname) != ("https", given.domain):
        return f"--domain makes the address https://{given.domain}; leave out --public-url, which may only add a port"
    if given.trusted_proxy and not _is_this_machine(given.trusted_proxy):
        return "with --domain the only proxy is Barpoint's own Caddy; leave out --trusted-proxy"
    if given.http_port == given.https_port:
        return "--http-port and --https-port must differ"
    if given.port in (given.http_port, given.https_port):
        return f"with --domain, port {given.port} is Caddy's; give Barpoint's own --port another number"
    if given.acme_root and not given.acme_directory:
        return "--acme-root is only for use with --acme-directory"
    try:
        ip_address(given.host)
    except ValueError:
        return "with --domain, --host must be an IP address; leave it out to listen on all of them"
    return None


def _is_this_machine(proxies: str) -> bool:
    # The settings follow each IPv4 network with its IPv6 form.
    networks = [ip_network(each) for each in proxies.split(",") if not each.startswith("::ffff:")]
    return all(each.is_loopback for each in networks)


def _program() -> str:
    return shutil.which("caddy") or refuse(advice.NO_CADDY)


def _site(given: Settings, server_port: int, database: Database) -> Site:
    assert given.domain
    data = Path(database.location).parent if database.is_sqlite else user_data_path("barpoint", appauthor=False)
    is_local = f".{given.domain}".endswith(".localhost")
    return Site(
        domain=given.domain,
        public_url=_public_url(given),
        host=given.host if is_local or "host" in given.model_fields_set else "",
        http_port=given.http_port,
        https_port=given.https_port,
        server_port=server_port,
        folder=data.absolute() / "caddy",
        acme_directory=given.acme_directory,
        acme_root=given.acme_root,
    )


@contextmanager
def caddy_in_front(given: Settings, server_port: int, database: Database, server: Server) -> Iterator[None]:
    """Run Caddy during the block, if there is a domain. If it cannot run, stop the server and exit.

    Otherwise the timers would go on while no player can reach the club.
    """
    if not given.domain:
        yield
        return

    def stop_server() -> None:
        server.should_exit = True

    program, site = _program(), _site(given, server_port, database)
    if taken := advice.taken_port(site):
        refuse(taken)
    try:
        with Caddy(program, site, _Reporter(site).report).running(stop_server):
            if site.signs_itself:
                typer.echo(f"{site.domain} is a private name, so Caddy signs its certificate and browsers will warn.")
            else:
                threading.Thread(target=_check_name, args=(site,), daemon=True).start()  # DNS may be slow
            yield
    except CaddyFailed as failure:
        refuse(advice.after_failure(site, program, str(failure)))


def _check_name(site: Site) -> None:
    if doubt := advice.about_name(site):
        log.warning(doubt)


class _Reporter:
    """Tells the host what Caddy logs about the certificate.

    The rest is dropped: any visitor could fill the log with it, and it quotes addresses that may hold a secret.
    """

    def __init__(self, site: Site) -> None:
        self._site = site
        self._problem = ""

    def report(self, entry: Entry) -> None:
        if entry.msg == "challenge failed":
            self._problem = entry.reason
        elif entry.msg == "certificate renewed successfully":
            self._problem = ""
        elif entry.msg == "certificate obtained successfully":
            self._problem = ""
            with suppress(OSError):  # nobody may be reading any more
                typer.echo(f"{self._site.domain} has its certificate, which renews itself.")
        elif entry.msg in ("will retry", "job failed"):
            log.error(advice.no_certificate(self._site, entry.reason, self._problem))
            self._problem = ""
