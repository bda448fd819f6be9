"""The address to put in an invite, so that the link works for the friend."""

from ipaddress import IPv4Address, ip_address, ip_network

import ifaddr
from msgspec import Struct
from starlette.requests import HTTPConnection

from barpoint.club.settings import Settings

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")
_HOME_NETWORK = ip_network("192.168.0.0/16")


class InviteBase(Struct, frozen=True):
    base: str
    local_only: bool


def is_local(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def network_host(listening_on: str) -> str | None:
    """Return the address at which other machines reach a server that listens on this one, or None if they cannot."""
    if listening_on not in ("0.0.0.0", "::"):
        return None if is_local(listening_on) else listening_on
    found = [
        (adapter.name.startswith(_VIRTUAL), address not in _HOME_NETWORK, not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not address.is_loopback and not address.is_link_local
    ]
    return min(found)[-1] if found else None


def origin(host: str, port: int | None, scheme: str = "http") -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}{f':{port}' if port else ''}"


def invite_for(connection: HTTPConnection, settings: Settings) -> InviteBase:
    if settings.public_url:
        return InviteBase(settings.public_url, local_only=False)
    used = f"{connection.url.scheme}://{connection.url.netloc}"
    if not is_local(connection.url.hostname or "localhost"):
        return InviteBase(used, local_only=False)
    if host := network_host(settings.host):
        return InviteBase(origin(host, connection.scope["server"][1]), local_only=False)
    return InviteBase(used, local_only=True)
