"""Checking where push messages may go. A push address comes from a stranger, so only a plain URL is accepted."""

import re

BROWSER_MAKERS = (
    "fcm.googleapis.com:443,jmt17.google.com:443,*.push.services.mozilla.com:443,"
    "*.push.apple.com:443,*.notify.windows.com:443"
)
LONGEST = 2048
# The contact of a club with no public name. Its domain is reserved for examples, so it names nobody.
NO_CONTACT = "mailto:nobody@example.com"
_PRIVATE_ENDINGS = {
    "localhost",
    "localdomain",
    "local",
    "lan",
    "home",
    "internal",
    "arpa",
    "test",
    "example",
    "invalid",
}

_HOST = r"(?P<host>[a-z0-9_-]+(?:\.[a-z0-9_-]+)*)(?::(?P<port>[1-9][0-9]{0,4}))?"
_LISTED = re.compile(rf"(?P<below>\*\.)?{_HOST}", re.ASCII | re.IGNORECASE)
_ADDRESS = re.compile(rf"https://{_HOST}(?:[/?][\w.~%!$&'()*+,;=:@/?-]*)?", re.ASCII | re.IGNORECASE)


def is_host(text: str) -> bool:
    """Whether the text is a valid entry in a list of hosts: NAME, NAME:PORT or *.NAME."""
    return bool(_LISTED.fullmatch(text))


def accepted_contact(club: str) -> str:
    """Return the club's address if it is a public name, else a placeholder. Apple refuses a contact such as
    `localhost`.

    >>> accepted_contact("https://club.org:8443"), accepted_contact("https://localhost:8000")
    ('https://club.org:8443', 'mailto:nobody@example.com')
    """
    address = _ADDRESS.fullmatch(club)
    name, _, ending = (address["host"].lower() if address else "").rpartition(".")
    return club if name and not ending.isdigit() and ending not in _PRIVATE_ENDINGS else NO_CONTACT


def allowed_origin(endpoint: str, hosts: str | None) -> str | None:
    """The address's origin, if it is HTTPS and on the list. A host that is listed with no port may use any.

    >>> allowed_origin("https://a.push.example:443/x", "*.push.example")
    'https://a.push.example'
    """
    if len(endpoint) > LONGEST or not (address := _ADDRESS.fullmatch(endpoint)):
        return None
    host, port = address["host"].lower(), int(address["port"] or 443)
    for listed in filter(None, map(_LISTED.fullmatch, (hosts or BROWSER_MAKERS).lower().split(","))):
        named = host.endswith("." + listed["host"]) if listed["below"] else host == listed["host"]
        if named and port == int(listed["port"] or port) and port < 2**16:
            return f"https://{host}" if port == 443 else f"https://{host}:{port}"
    return None
