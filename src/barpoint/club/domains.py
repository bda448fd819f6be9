"""The name that a host gives to `--domain`."""

import re

import idna

_PRIVATE_ENDINGS = (".localhost", ".local", ".internal", ".home.arpa")


def domain_in(text: str) -> str:
    """Return the name as DNS and certificates write it, or raise ValueError. It may be pasted as an address.

    >>> domain_in("https://Würfel.Example/")
    'xn--wrfel-kva.example'
    """
    name = re.sub(r"(?i)^https?://", "", text.strip()).removesuffix("/")
    if re.fullmatch(r"[\d.]+|\[?[\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:.]*\]?", name):
        raise ValueError("it must be a name such as club.example, not an IP address")
    if re.search(r"[:/?#]", name):
        raise ValueError("it must be only the name, such as club.example, with no port or path")
    try:
        name = idna.encode(name, uts46=True).decode().removesuffix(".")
    except UnicodeError:
        raise ValueError("it must be one name such as club.example: letters, digits and hyphens, with dots") from None
    if name != "localhost" and not re.search(r"\.[a-z][^.]+$", name):
        raise ValueError("it must be a whole name with its ending, such as club.example")
    return name


def is_private(domain: str) -> bool:
    """Whether the name is reserved for private networks, so that no public authority gives it a certificate."""
    return f".{domain}".endswith(_PRIVATE_ENDINGS)
