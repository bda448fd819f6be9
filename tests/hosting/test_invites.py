"""The address in an invite. The machine's adapters are made up, and the server really listens only on loopback."""

import ifaddr
import pytest
from msgspec.structs import astuple
from starlette.requests import HTTPConnection

from barpoint.club.settings import Settings
from barpoint.web.invites import invite_for
from tests.support.clients import ok

LAPTOP = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "tun0": "192.168.0.9",
    "eth0": "10.0.0.5",
    "wlan0": "192.168.1.20",
}


@pytest.fixture
def adapters(monkeypatch):
    found = dict(LAPTOP)

    def listed():
        link_local = ifaddr.IP(("fe80::1", 0, 0), 64, "")
        return [ifaddr.Adapter(name, name, [link_local, ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]

    monkeypatch.setattr(ifaddr, "get_adapters", listed)
    return found


def invite(typed, scheme="http", **settings):
    scope = {"type": "http", "scheme": scheme, "path": "/", "headers": [(b"host", typed.encode())]}
    return astuple(invite_for(HTTPConnection(scope | {"server": ("127.0.0.1", 8000)}), Settings(**settings)))


@pytest.mark.parametrize(
    ("listening", "typed", "expected"),
    [
        ("127.0.0.1", "127.0.0.1:8000", ("http://127.0.0.1:8000", True)),
        ("localhost", "localhost:8000", ("http://localhost:8000", True)),
        ("::1", "[::1]:8000", ("http://[::1]:8000", True)),
        ("0.0.0.0", "localhost:8000", ("http://192.168.1.20:8000", False)),
        ("0.0.0.0", "0.0.0.0:8000", ("http://192.168.1.20:8000", False)),
        ("::", "[::1]:8000", ("http://192.168.1.20:8000", False)),
        ("0.0.0.0", "10.0.0.5:8000", ("http://10.0.0.5:8000", False)),
        ("0.0.0.0", "laptop.local:8000", ("http://laptop.local:8000", False)),
        ("2001:db8::5", "localhost:8000", ("http://[2001:db8::5]:8000", False)),
    ],
)
def test_the_invite_is_one_that_a_friend_can_use(adapters, listening, typed, expected):
    assert invite(typed, host=listening) == expected


def test_real_networks_come_before_virtual_ones_and_none_is_admitted(adapters):
    del adapters["wlan0"]
    assert invite("localhost:8000", host="0.0.0.0")[0] == "http://10.0.0.5:8000"
    adapters.clear()
    adapters |= {"lo": "127.0.0.1", "eth0": "169.254.7.7"}
    assert invite("localhost:8000", host="0.0.0.0") == ("http://localhost:8000", True)


def test_behind_a_proxy_it_is_the_visitor_s_address_unless_the_host_names_one():
    assert invite("club.example", "https") == ("https://club.example", False)
    assert invite("localhost:8000", public_url="https://club.example/") == ("https://club.example", False)


def test_pages_and_the_qr_code_get_it(adapters, own_club):
    club = own_club(host="0.0.0.0")
    guest = club.guest()
    assert ok(guest.get("/api/club"))["invite"] == {"base": f"http://192.168.1.20:{club.port}", "local_only": False}
    qr = f"/api/tables/{guest.open()['id']}/qr.svg"
    codes = [guest.get(qr, headers={"Host": f"{host}:{club.port}"}).text for host in ("localhost", "192.168.1.20", "x")]
    assert codes[0] == codes[1] != codes[2]


def test_a_qr_code_has_a_quiet_zone_of_four_modules(own_club):
    guest = own_club().guest()
    picture = guest.get(f"/api/tables/{guest.open()['id']}/qr.svg").text
    # The first dark stroke is the top of the corner's square: 7 modules long, along the middle of its row.
    assert 'd="M4 4.5h7' in picture
