"""A real nginx on loopback, serving a site such as deploy/nginx.conf with a self-signed certificate."""

import ssl
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx

from tests.support.certificates import write_certificate
from tests.support.services import accepts, free_port
from tests.support.tools import needs_program
from tests.support.waiting import until

DEPLOY = Path(__file__).parents[2] / "deploy"
SECOND_ADDRESS = "127.0.0.6"  # in place of IPv6, which a machine may lack


class Proxy(NamedTuple):
    url: str
    plain_url: str
    certificate: Path

    @property
    def trust(self):
        return ssl.create_default_context(cafile=self.certificate)

    def browser(self, address="127.0.0.2"):
        transport = httpx.HTTPTransport(verify=self.trust, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, headers={"Origin": self.url}, timeout=30)


def _configuration(site, folder, changes):
    for old, new in changes.items():
        assert old in site
        site = site.replace(old, new)
    scratch = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    return f"daemon off; pid {folder}/pid; events {{}} http {{ access_log off; {scratch}\n{site}}}"


@contextmanager
def serving(site, changes):
    nginx = needs_program("nginx")
    port, plain_port = free_port(), free_port()
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)  # started by root, its workers run as nobody
        write_certificate(folder / "fullchain.pem", folder / "privkey.pem")
        changes |= {
            "listen 80;": f"listen 127.0.0.1:{plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{port} ",
            "[::]:80;": f"{SECOND_ADDRESS}:{plain_port};",
            "[::]:443 ": f"{SECOND_ADDRESS}:{port} ",
            "/etc/ssl/barpoint": name,
        }
        (folder / "nginx.conf").write_text(_configuration(site, folder, changes))
        with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
            try:
                until(lambda: accepts(port))
                yield Proxy(f"https://127.0.0.1:{port}", f"http://127.0.0.1:{plain_port}", folder / "fullchain.pem")
            finally:
                process.terminate()
