"""Helpers for a club whose limits are on."""

import asyncio
import itertools

from tests.support.clients import Client, ok

_addresses = (f"198.51.100.{n}" for n in itertools.count(1))


def visitor(club, address=None):
    """A stranger who comes through the club's trusted proxy, from an address that no other test has used."""
    client = Client(club.url)
    client.address = address or next(_addresses)
    client.headers["X-Forwarded-For"] = client.address
    return client


def signed_up(stranger, path="/api/guests", **body):
    """A new player at the stranger's address."""
    client = Client(stranger.url, **ok(stranger.post(path, body)))
    client.headers |= stranger.headers
    return client


def use_up(club, rate, *key, but=1):
    """Count requests against a rate without the time it takes to make thousands."""

    async def spend():
        for _ in range(rate.most - but):
            await club.node.limits.spend(rate, *key)

    asyncio.run(spend())
