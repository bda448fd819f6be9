"""What to tell a host when something stands between the club and HTTPS."""

import errno
import socket
from ipaddress import ip_address

import ifaddr

from barpoint.web.caddy.site import Site
from barpoint.web.server import listen

NO_CADDY = (
    "--domain needs Caddy 2.6 or later, and there is no caddy on the PATH. On Debian or Ubuntu, run "
    "`apt-get install caddy` and `systemctl mask --now caddy`; elsewhere see https://caddyserver.com/docs/install"
)


def taken_port(site: Site) -> str | None:
    """Return advice if one of Caddy's ports is in use. Caddy itself would silently share it with another Caddy."""
    for option, port in (("--http-port", site.http_port), ("--https-port", site.https_port)):
        try:
            listen(site.host or "0.0.0.0", port).close()
        except OSError as error:
            # Any other error is for Caddy to find, since it may be permitted a port that Python is not.
            if error.errno == errno.EADDRINUSE:
                return (
                    f"port {port} is already in use. Stop the web server that has it (for Caddy's own service, "
                    f"`systemctl mask --now caddy`), or forward the port to another and name that in {option}"
                )
    return None


def after_failure(site: Site, program: str, reason: str) -> str:
    """Return advice for Caddy's reason for not running."""
    if "bind: permission denied" in reason:
        return (
            f"this user may not listen on ports {site.http_port} and {site.https_port}. Run Barpoint with "
            f"deploy/barpoint.service, or allow it with `sudo setcap cap_net_bind_service=+ep {program}`"
        )
    if "bind: address already in use" in reason:
        return (
            f"port {site.http_port} or {site.https_port} is already in use. Stop the web server that has it "
            "(for Caddy's own service, `systemctl mask --now caddy`)"
        )
    if "bind: cannot assign requested address" in reason:
        return f"{site.host} is not an address of this machine. Leave out --host to listen on all of them"
    if "unknown field" in reason:
        return f"--domain needs Caddy 2.6 or later; upgrade {program}, which said: {reason}"
    return f"Caddy cannot run: {reason}"


def about_name(site: Site) -> str | None:
    """Look the name up, and return advice unless it is known to lead here.

    This is never a reason to refuse. From behind a router, a name that is right looks just like one that is wrong.
    """
    try:
        found = {str(each[4][0]) for each in socket.getaddrinfo(site.domain, None, type=socket.SOCK_STREAM)}
    except OSError:
        return f"{site.domain} was not found in DNS. Give it an A record with this machine's public address."
    own = {ip.ip if isinstance(ip.ip, str) else ip.ip[0] for adapter in ifaddr.get_adapters() for ip in adapter.ips}
    elsewhere = sorted(each for each in found - own if not ip_address(each).is_loopback)
    if not elsewhere or site.has_certificate():
        return None
    return (
        f"{site.domain} leads to {' and '.join(elsewhere)}, which this machine does not have. If that is your router, "
        f"have it forward {_ports(site)}. Otherwise correct the name's DNS record."
    )


def no_certificate(site: Site, error: str, problem: str) -> str:
    """Return advice for a failure to get or renew the certificate. `problem` is what the authority found here."""
    if problem:
        check = f"Check that the name's DNS records lead to this machine, and that the internet reaches {_ports(site)}"
    elif "acme:error:" in error:
        check = "The certificate authority refused"
    else:
        check = "Check that this machine can reach the certificate authority"
    return f"Caddy got no certificate for {site.domain}, and will try again. {check}.\nThe reason: {problem or error}"


def _ports(site: Site) -> str:
    if (site.http_port, site.https_port) == (80, 443):
        return "ports 80 and 443"
    return f"ports 80 and 443 (here {site.http_port} and {site.https_port})"
