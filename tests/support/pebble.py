"""Pebble, a certificate authority for tests, and `barpoint serve --domain` set up to reach nothing else."""

import json
import os
import socket
import ssl
import subprocess
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import httpx

from tests.support.certificates import write_certificate
from tests.support.names import name_server
from tests.support.processes import Server
from tests.support.services import accepts, free_port
from tests.support.tools import needs_program
from tests.support.waiting import until


class Pebble(NamedTuple):
    options: list[str]
    trust: ssl.SSLContext
    """Trusts only the certificates that Pebble gives."""
    http_port: int
    https_port: int


@contextmanager
def running_pebble(folder):
    """It takes every name to lead to 127.0.0.1, and checks a claim to one at its `http_port` or `https_port`."""
    program, root, key = needs_program("pebble"), folder / "pebble.pem", folder / "pebble.key"
    write_certificate(root, key)
    port, management, http_port, https_port = (free_port() for _ in range(4))
    settings = {
        "listenAddress": f"127.0.0.1:{port}",
        "managementListenAddress": f"127.0.0.1:{management}",
        "certificate": str(root),
        "privateKey": str(key),
        "httpPort": http_port,
        "tlsPort": https_port,
    }
    (file := folder / "pebble.json").write_text(json.dumps({"pebble": settings}))
    with name_server(["127.0.0.1"]) as names:
        command = [program, "-config", file, "-dnsserver", f"127.0.0.1:{names}"]
        no_chance = {"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0", "PEBBLE_AUTHZREUSE": "0"}
        with subprocess.Popen(command, env=no_chance, stdout=subprocess.DEVNULL) as process:
            try:
                until(lambda: accepts(port) and accepts(management), 60)
                own = ssl.create_default_context(cafile=root)
                issuer = httpx.get(f"https://127.0.0.1:{management}/roots/0", verify=own, trust_env=False).text
                options = ["--acme-directory", f"https://127.0.0.1:{port}/dir", "--acme-root", str(root)]
                yield Pebble(options, ssl.create_default_context(cadata=issuer), http_port, https_port)
            finally:
                process.kill()


def resolver_of(addresses, getaddrinfo=socket.getaddrinfo):
    """A stand-in for `socket.getaddrinfo` that asks nobody, and gives these addresses for every name."""

    def resolve(host, *arguments, **options):
        hosts = [host] if host.replace(".", "").isdigit() else addresses
        if not hosts:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return [found for each in hosts for found in getaddrinfo(each, *arguments, **options)]

    return resolve


def _confine(programs, addresses):
    socket.getaddrinfo = resolver_of(addresses)
    # Caddy sends whatever is not for loopback to this proxy, unresolved, and nothing listens there.
    proxy = f"http://127.0.0.1:{free_port()}"
    os.environ.update(PATH=programs, HTTPS_PROXY=proxy, HTTP_PROXY=proxy, NO_PROXY="", no_proxy="")


def domain_server(folder, domain, http_port, https_port, *options, leads_to=("127.0.0.1",)):
    """A server that is not started yet. For it, the domain has the addresses `leads_to`."""
    programs = str(Path(needs_program("caddy")).parent)
    ports = ["--host", "127.0.0.1", "--http-port", str(http_port), "--https-port", str(https_port)]
    options = ["--database", f"sqlite:///{folder / 'club.db'}", "--domain", domain, *ports, *options]
    return Server(folder / "log", *options, prepare=partial(_confine, programs, leads_to))
